"""What counts as a letter."""

CAPITALS = "A-ZÀ-ÖØ-ÞŒ"
"""For a character class."""


def letter_count(text: str) -> int:
    return sum(map(str.isalpha, text))


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
