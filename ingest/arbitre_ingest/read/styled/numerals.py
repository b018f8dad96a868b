"""A list counter, as it is printed."""

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_MAX_SPELLED_NUMBER = 3999
# The names that Word and CSS give to the styles which HTML and OpenDocument show by their first value.
_STYLES = {
    "lowerLetter": "a", "lower-alpha": "a", "lower-latin": "a",
    "upperLetter": "A", "upper-alpha": "A", "upper-latin": "A",
    "lowerRoman": "i", "lower-roman": "i",
    "upperRoman": "I", "upper-roman": "I",
    "decimalZero": "01", "decimal-leading-zero": "01", "01, 02, 03, ...": "01",
    "ordinal": "1st", "ordinalText": "First", "cardinalText": "One",
}  # fmt: skip
_SERIES = {
    "One": "Un Deux Trois Quatre Cinq Six Sept Huit Neuf Dix Onze Douze Treize Quatorze Quinze Seize "
    "Dix-sept Dix-huit Dix-neuf Vingt",
    "First": "Premier Deuxième Troisième Quatrième Cinquième Sixième Septième Huitième Neuvième Dixième "
    "Onzième Douzième Treizième Quatorzième Quinzième Seizième Dix-septième Dix-huitième Dix-neuvième "
    "Vingtième",
    "lower-greek": "α β γ δ ε ζ η θ ι κ λ μ ν ξ ο π ρ σ τ υ φ χ ψ ω",
    "chicago": "* † ‡ §",
}


def numeral(count: int, style: str) -> str:
    style = _STYLES.get(style, style)
    if style == "01":
        return f"{count:02}"
    if style in _SERIES and 0 < count <= len(series := _SERIES[style].split()):
        return series[count - 1]
    if style in ("1st", "First"):
        return "1er" if count == 1 else f"{count}e"
    if style == "decimalEnclosedParen":
        return f"({count})"
    if style not in ("a", "A", "i", "I") or not 0 < count <= _MAX_SPELLED_NUMBER:
        return str(count)
    spelled = _letters(count) if style in "aA" else _roman(count)
    return spelled.upper() if style.isupper() else spelled


def whole_number(text: str | None, default: int) -> int:
    """An attribute's value as a count, whatever the file put there."""
    text = (text or "").strip()
    return int(text) if text.isdecimal() and len(text) < 10 else default


def _letters(count: int) -> str:
    repeats, letter = divmod(count - 1, 26)
    return chr(ord("a") + letter) * (repeats + 1)


def _roman(count: int) -> str:
    spelled = ""
    for value, letters in _ROMAN:
        repeats, count = divmod(count, value)
        spelled += letters * repeats
    return spelled
