"""The site's own words, in French and in English."""

import tomllib
from functools import cache
from pathlib import Path

from arbitre_kb.errors import ArbitreError

LANGUAGES = ("fr", "en")

Words = dict[str, str]


@cache
def _sections() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))


@cache
def words(lang: str, section: str | None = None) -> Words:
    """The wording of one section, or of all."""
    if lang not in LANGUAGES:
        raise ArbitreError(f"unknown language {lang!r}. Known languages: {', '.join(LANGUAGES)}")
    return {
        key: versions[LANGUAGES.index(lang)]
        for name, entries in _sections().items()
        if section in (None, name)
        for key, versions in entries.items()
    }


def counted(lang: str, key: str, number: int) -> str:
    """A number with its noun, whose wording is `singular|plural`."""
    one, many = words(lang)[key].split("|")
    singular = number == 1 or (number == 0 and lang == "fr")
    digits = f"{number:,}".replace(",", "\u00a0" if lang == "fr" else ",")
    return f"{digits}\u00a0{one if singular else many}"


def date(lang: str, iso: str | None) -> str:
    """An ISO date in words, as precise as it was given; anything else as it is."""
    year, *rest = (iso or "").split("-")
    if len(rest) not in (1, 2) or not all(part.isdecimal() for part in rest) or not 1 <= int(rest[0]) <= 12:
        return iso or ""
    month = words(lang)["months"].split()[int(rest[0]) - 1]
    day = [str(int(part)) for part in rest[1:]]
    return " ".join([*(["1er"] if day == ["1"] and lang == "fr" else day), month, year])


def file_size(lang: str, size: int) -> str:
    kilobytes, megabytes = words(lang)["size_units"].split()
    if size < 1_000_000:
        return f"{max(1, round(size / 1000))}\u00a0{kilobytes}"
    return f"{size / 1_000_000:.1f}\u00a0{megabytes}".replace(".", "," if lang == "fr" else ".")
