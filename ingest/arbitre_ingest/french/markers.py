"""What people type at the start of a paragraph: numbers, bullets, footnote stars and FAQ letters."""

import re
from dataclasses import dataclass

from arbitre_ingest.french.letters import CAPITALS


class Style:
    """A way of numbering. The group `n` of its pattern is what counts, and the rest is punctuation.

    It is `doubtful` if ordinary sentences start so too: only a sequence then shows that it is a number.
    """

    def __init__(self, name: str, pattern: str, doubtful: bool = False) -> None:
        self.name, self.doubtful = name, doubtful
        self.pattern = re.compile(
            pattern + rf"(?= \S|$|(?:(?<=\d[.)])|(?<=\.\d\d)|(?<=\d -)){_CAPITAL}[a-zà-ÿ'’])"
        )


HUNDREDS = 100
_MAX_MARKER_CHARACTERS = 16
_ROMAN = "(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})"
_CAPITAL = f"[{CAPITALS}]"
_DIGITS = r"\d{1,3}"
_DOTTED = rf"{_DIGITS}(?:\.{_DIGITS}){{1,7}}"
STYLES = (
    Style("decimal", rf"(?P<n>{_DOTTED}(?:\.?[a-z])?)(?:\.?\)|[./]| [-–—:])"),
    Style("decimal", rf"(?P<n>{_DOTTED}(?:\.?[a-z])?)(?= [^a-zà-ÿ%€×+=-])"),
    Style("decimal", rf"(?P<n>{_DOTTED}(?:\.?[a-z])?)", doubtful=True),
    Style("decimal", rf"(?P<n>{_DIGITS}[a-z]?)(?:°?[.)/]|°)"),
    Style("decimal", rf"(?P<n>{_DIGITS}) ?[•●]"),
    Style("decimal", rf"\((?P<n>{_DIGITS})\)", doubtful=True),
    Style("decimal", rf"(?P<n>{_DIGITS}) ?[-–—·]", doubtful=True),
    Style("decimal", rf"(?P<n>{_DIGITS})(?= [{CAPITALS}«“\"])", doubtful=True),
    Style("decimal", rf"§ ?(?P<n>{_DOTTED}|{_DIGITS})\.?"),
    Style("annex", rf"(?P<n>[A-Z]\.?{_DIGITS}(?:\.{_DIGITS}){{1,6}}|[A-Z]\.{_DIGITS})[.)]?"),
    Style("annex", rf"(?P<n>[A-Z]{_DIGITS})[.)]", doubtful=True),
    Style("article", rf"(?i:article|art\.) (?P<n>{_DOTTED}|{_DIGITS})(?:er)?(?:\.| ?[-–—:])"),
    Style("article", rf"(?:Article|ARTICLE) (?P<n>{_DOTTED}|{_DIGITS})(?:er)?(?= {_CAPITAL})"),
    Style("rule", rf"(?i:règle|rule) (?:n° ?)?(?P<n>{_DIGITS})(?:\.| ?[-–—:])", doubtful=True),
    Style("chapter", rf"(?i:chapitre|chapter) (?P<n>{_DIGITS})(?:\.| ?[-–—:])"),
    Style("ROMAN chapter", rf"(?i:chapitre|chapter) (?P<n>{_ROMAN})(?:\.| ?[-–—:])"),
    Style("chapter", rf"(?:Chapitre|CHAPITRE) (?P<n>{_DIGITS})(?= {_CAPITAL})"),
    Style("ROMAN chapter", rf"(?:Chapitre|CHAPITRE) (?P<n>{_ROMAN})(?= {_CAPITAL})"),
    Style("ROMAN", rf"\(?(?P<n>{_ROMAN})(?:[.)/]| ?[-–—])"),
    Style("roman", rf"\(?(?P<n>{_ROMAN.lower()})[.)/]"),
    Style("LETTER", r"\(?(?P<n>[A-Z])[)/]"),
    Style("LETTER", r"(?P<n>[A-Z])(?:\.| ?[-–—])", doubtful=True),
    Style("letter", r"\(?(?P<n>[a-z])[.)/]"),
    Style("letter", r"\[(?P<n>[a-h])\]"),
)
_COUNTER = re.compile(r"\d+|[A-Za-z]")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10}

_BULLET = re.compile(
    r"([•◦‣⁃∙●○■□▪▫◆◇❖►▶▸▹➢➣➤➔✓✔✦✧★☆♦☐❑⚠\uf020-\uf0ff])\ufe0f? *(?=\S)|([-–—−*>·o]) +(?=\S)"
    # These are also signs, as in « + 4 dés » or « -X points ».
    rf"|(-{{1,2}}>|=>|[+→⇒]) (?={_CAPITAL}[a-zà-ÿ'’])|(-)(?=[^\W\d_][a-zà-ÿ'’])(?!\w+-$)"
)
_STARS = re.compile(r"(\*{1,3}|†{1,2}|‡|\(\*{1,3}\))(?![^\s*][^*]{0,600}(?<=\S)\*) ?(?=[^\s*])")
_QUESTION = re.compile(r"(?:Q|Question|QUESTION) ?(?:n° ?)?(\d{1,3})? ?[:.)/–—-] *(?=\S)")
_ANSWER = re.compile(r"(?:R|A|Rép\.?|Réponse|RÉPONSE|REPONSE|Answer) ?\d{0,3} ?[:.)/–—-] *(?=\S)")


@dataclass(frozen=True, slots=True)
class Number:
    """One way to read a typed number."""

    printed: str
    style: str
    punctuation: str
    path: tuple[int, ...]
    """`4.2` is (4, 2), `2b)` is (2, 2), and `C)` is (3,)."""
    doubtful: bool

    @property
    def is_first(self) -> bool:
        return self.path[-1] <= 1

    def contains(self, other: "Number") -> bool:
        """`4` contains `4.2` and `4b`, and `402.` where rules are numbered by hundreds."""
        chapter = other.path[0] // HUNDREDS
        if chapter and self.style == other.style and self.path == (chapter,):
            return True
        related = other.style == self.style or (self.style, other.style) in (
            ("LETTER", "annex"),
            ("article", "decimal"),
            ("chapter", "decimal"),
        )
        return related and len(self.path) < len(other.path) and other.path[: len(self.path)] == self.path


def typed_numbers(text: str) -> list[Number]:
    """Each reading of the number that opens a text: `I)` is a letter, or a roman numeral."""
    readings: dict[str, Number] = {}
    for style in STYLES:
        if style.name not in readings and (found := style.pattern.match(text)):
            counter = found["n"]
            path = (_roman(counter),) if "roman" in style.name.lower() else _path(counter)
            is_named = text[:3].isalpha() and found.start("n") > 0
            punctuation = "." if is_named else text[found.end("n") : found.end()].strip()
            readings[style.name] = Number(found[0], style.name, punctuation, path, style.doubtful)
    return list(readings.values())


def opening_number(text: str) -> str:
    """The number that opens a text, if its punctuation or its dots show that it is no quantity."""
    numbers = typed_numbers(text)
    return next((number.printed for number in numbers if number.punctuation or len(number.path) > 1), "")


def is_lone_marker(text: str) -> bool:
    """A bullet, a number or a FAQ's letter, without its text."""
    if len(text) > _MAX_MARKER_CHARACTERS:
        return False
    item = f"{text} Texte"
    opened = typed_bullet(item) or typed_question(item)
    return "Texte" in (opened and opened[1], typed_answer(item)) or opening_number(item) == text


def typed_bullet(text: str) -> tuple[str, str] | None:
    """The bullet, and the text after it. « - Titre - » has none."""
    found = _BULLET.match(text)
    if found and found[2] and text.endswith(f" {found[2]}"):
        return None
    return ("".join(found.groups("")), text[found.end() :]) if found else None


def typed_stars(text: str) -> tuple[str, str] | None:
    """A footnote's mark, and the text after it."""
    found = _STARS.match(text)
    return (found[1], text[found.end() :]) if found else None


def typed_question(text: str) -> tuple[str | None, str] | None:
    """The number in « Q3 : », if any, and the question."""
    found = _QUESTION.match(text)
    return (found[1] and f"Q{found[1]}", text[found.end() :]) if found else None


def typed_answer(text: str) -> str | None:
    """The text after « R : »."""
    found = _ANSWER.match(text)
    return text[found.end() :] if found else None


def is_marked(text: str) -> bool:
    """The text opens with a mark that no sentence starts with."""
    if _BULLET.match(text) or _STARS.match(text) or _QUESTION.match(text):
        return True
    return any(not number.doubtful and number.printed != text for number in typed_numbers(text))


def _path(counter: str) -> tuple[int, ...]:
    return tuple(
        int(part) if part.isdigit() else ord(part.lower()) - 96 for part in _COUNTER.findall(counter)
    )


def _roman(counter: str) -> int:
    values = [_ROMAN_DIGITS[letter] for letter in counter.lower()]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )
