"""Is all that the file shows in the rules? Its plain lines are compared with them, word by word.

A word is accounted for if some rule has it between the same neighbours. What is not is reported only where it
may change a meaning, and only if the rules also have it less often than the file does.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, groupby, islice, repeat
from typing import NamedTuple

from arbitre_ingest.blocks import Outline, Reading, wording
from arbitre_ingest.french.labels import has_leader, is_contents_label, labelled_page
from arbitre_ingest.illustration import Area
from arbitre_ingest.markup import STRUCK_OPENING
from arbitre_ingest.mend.contacts import contact_details
from arbitre_ingest.provenance import ShownLine
from arbitre_kb.folding import fold, plain
from arbitre_kb.model import Finding, Rule

_TOKEN = re.compile(r"[^\W\d_]+|\d+|(?<![\w)%-])[-+](?=\d)|(?<=\d)[+%](?!\w)|(?<=\d)[*/](?=\d)|[±×÷≤≥≠]")
_MINUS = str.maketrans("−–⁄", "--/")
_NEGATIONS = frozenset(
    {"ne", "pas", "non", "ni", "jamais", "aucun", "aucune", "sans", "sauf", "not", "no", "never"}
)
_FIGURES = re.compile(r"\d+")
_CONTEXT_WORDS = 6
_MIN_PROSE_WORDS = 4
_MIN_RUN_WORDS = 3
_COVER_BLOCKS = 20
_MIN_LOST_SHARE = 0.4
_MIN_PAGES_OF_A_HEADER = 2
_HEADER_CHARACTERS = 1200
_MAX_QUOTED_CHARACTERS = 90
_MAX_FINDINGS = 100
_MESSAGES = {
    "missing_number": "the number or sign {lost} of « {quoted} » is missing from the rules",
    "missing_negation": "the word « {lost} » of « {quoted} » is missing from the rules",
    "missing_words": "« {quoted} » is missing from the rules",
}


class _Gap(NamedTuple):
    topic: str
    line: int
    """Its index."""
    lost: list[str]
    rule: str | None


def missing_text(reading: Reading, tree: Outline) -> list[Finding]:
    """`reading` is as its reader left it."""
    shown = [line for line in _shown(reading) if not _is_folio(line)]
    tokens = {line: _tokens(line.text) for line in shown}
    lines = _content(shown, tree, reading)
    comparison = _Comparison(
        tree, reading, [tokens[line] for line in shown], [tokens[line] for line in lines]
    )
    gaps: list[_Gap] = []
    for gap in comparison.gaps():
        if not gaps or gap[:2] != gaps[-1][:2]:
            gaps.append(gap)
    return [_finding(gap, lines[gap.line]) for gap in gaps[:_MAX_FINDINGS]]


def still_missing(findings: list[Finding], corrected: Outline) -> list[Finding]:
    """Less those whose words game.toml has put back."""
    text = f" {' '.join(word for rule in corrected.rules for word in _tokens(_printed(rule)))} "
    return [finding for finding in findings if f" {' '.join(_tokens(finding.subject))} " not in text]


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(fold(text).translate(_MINUS))


def _shown(reading: Reading) -> list[ShownLine]:
    if reading.sheets:
        return [
            ShownLine(text, page=sheet.page, sheet=sheet.sheet, is_outer=min(area.y0, 1 - area.y1) < 0.15)
            for sheet in reading.sheets
            for text, area in sheet.lines
        ]
    return reading.shown or [
        ShownLine(text, block.line, block.page, block.page, is_outer=block.page is not None)
        for block in reading.blocks
        for text in (block.title, block.text, *block.cells)
        if text
    ]


def _holds(figure: Area | None, line: Area) -> bool:
    x, y = (line.x0 + line.x1) / 2, (line.y0 + line.y1) / 2
    return figure is not None and figure.x0 <= x <= figure.x1 and figure.y0 <= y <= figure.y1


def _content(lines: list[ShownLine], tree: Outline, reading: Reading) -> list[ShownLine]:
    """Less what is left out on purpose: page furniture, a table of contents, labels, personal details."""
    if any(finding.kind == "withheld" for finding in tree.findings):
        lines = _after_header(lines)
    labels = {
        (sheet.sheet, text)
        for sheet in reading.sheets
        for text, area in sheet.lines
        if any(_holds(figure.area, area) for figure in sheet.figures)
    }
    sheets = defaultdict(set)
    for line in lines:
        if line.sheet is not None:
            sheets[_FIGURES.sub("0", line.text.strip())].add(line.sheet)

    def is_furniture(line: ShownLine) -> bool:
        pattern = _FIGURES.sub("0", line.text.strip())
        return pattern != "0" and len(sheets.get(pattern, ())) >= _MIN_PAGES_OF_A_HEADER

    scanned = {block.page for block in reading.blocks if block.setting.scanned}

    def is_speck(line: ShownLine) -> bool:
        return line.page in scanned and len(line.text.strip()) == 1

    return [
        line
        for line in lines
        if not (
            (line.sheet, line.text) in labels
            or is_furniture(line)
            or is_speck(line)
            or has_leader(line.text)
            or is_contents_label(line.text)
        )
        if not (("@" in line.text or _FIGURES.search(line.text)) and any(contact_details(line.text[:300])))
    ]


def _after_header(lines: list[ShownLine]) -> list[ShownLine]:
    length = 0
    for index, line in enumerate(lines):
        if (length := length + len(line.text)) > _HEADER_CHARACTERS:
            return lines[index + 1 :]
    return []


def _is_folio(line: ShownLine) -> bool:
    """A page's number, with a few words at most. A spread has two."""
    if labelled_page(line.text) is not None:
        return True
    if not line.is_outer or line.page is None or len(line.text.split()) >= _MIN_PROSE_WORDS:
        return False
    return any(
        each.lstrip("0") in (str(line.page), str(line.page + 1)) for each in _FIGURES.findall(line.text)
    )


class _Comparison:
    """The words of the content's lines, end to end, against those of the rules."""

    def __init__(
        self, tree: Outline, reading: Reading, shown: list[list[str]], content: list[list[str]]
    ) -> None:
        owned = [(rule.id, word) for rule in tree.rules for word in _tokens(_printed(rule))]
        kept = [word for _, word in owned] + _tokens(" ".join(_set_apart(tree, reading)))
        self._rules = dict(
            zip(_windows(kept), chain((rule for rule, _ in owned[1:]), repeat(None)), strict=False)
        )
        self._joined = "".join(kept)
        self._titles = {_letters(_tokens(rule.title)) for rule in tree.rules if rule.title} - {""}
        # A list set in columns is read in another order than its lines are stored in.
        whole = Counter(tuple(_tokens(wording(rule.title, rule.text))) for rule in tree.rules)
        self._whole_lines = {
            line for line, uses in Counter(map(tuple, content)).items() if uses <= whole[line]
        }
        self._content = content
        self._words = list(chain.from_iterable(content))
        self._lines = [index for index, words in enumerate(content) for _ in words]
        # Automatic numbers and page numbers are on one side only, and would hide a loss or feign one.
        numbers = (_tokens(block.number) for block in reading.blocks if block.number)
        self._kept = Counter(kept)
        self._lacking = Counter(chain.from_iterable((*shown, *numbers))) - self._kept
        self._surely_lacking = Counter(self._words) - self._kept

    def gaps(self) -> Iterator[_Gap]:
        is_found = [False] * len(self._words)
        for start, window in enumerate(_windows(self._words)):
            if window in self._rules:
                is_found[start : start + _CONTEXT_WORDS] = [True] * _CONTEXT_WORDS
        for found, group in groupby(range(len(is_found)), is_found.__getitem__):
            if not found and (gap := self._gap(list(group))):
                yield gap

    def _is_lost(self, place: int) -> bool:
        word, index = self._words[place], self._lines[place]
        line = self._content[index]
        if tuple(line) in self._whole_lines:
            return False
        if line[-1].isdecimal() and _letters(line) in self._titles:
            return False  # an entry of a table of contents
        is_in_prose = len(line) >= _MIN_PROSE_WORDS and self._lines[place - 1 : place] == [index]
        return word in (self._lacking if word.isalpha() or is_in_prose else self._surely_lacking)

    def _gap(self, places: list[int]) -> _Gap | None:
        start, end = places[0], places[-1] + 1
        before = tuple(self._words[max(start - _CONTEXT_WORDS, 0) : start])
        rule = self._rules.get(before) or self._rules.get(tuple(self._words[end : end + _CONTEXT_WORDS]))
        lost = [place for place in places if self._is_lost(place) and not self._is_syllable(place)]
        words = [place for place in lost if self._words[place].isalpha()]
        is_run = len(words) >= max(_MIN_RUN_WORDS, _MIN_LOST_SHARE * len(places))
        for topic, found in (
            ("missing_words", words * (is_run and "".join(self._words[start:end]) not in self._joined)),
            ("missing_negation", [place for place in words if self._words[place] in _NEGATIONS]),
            ("missing_number", [place for place in lost if place not in words]),
        ):
            if found:
                line = self._lines[found[0]]
                return _Gap(topic, line, [self._words[at] for at in found if self._lines[at] == line], rule)
        return None

    def _is_syllable(self, place: int) -> bool:
        """The rules have it joined to its neighbour, as a hyphen had cut the word."""
        pairs = (self._words[max(place - 1, 0) : place + 1], self._words[place : place + 2])
        return any(
            len(pair) > 1 and all(map(str.isalpha, pair)) and "".join(pair) in self._kept for pair in pairs
        )


def _windows(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(_CONTEXT_WORDS)), strict=False)


def _set_apart(tree: Outline, reading: Reading) -> Iterator[str]:
    """What is taken out of the text and kept: the words of a PDF's figures, and the title."""
    yield from (f"{figure.name} {figure.words}" for sheet in reading.sheets for figure in sheet.figures)
    openings = {plain(wording(rule.title, rule.text)) for rule in tree.rules[:_COVER_BLOCKS]}
    heads = (
        block.text
        for block in reading.blocks[:_COVER_BLOCKS]
        if block.kind == "heading" or block.setting.role == "title"
    )
    titles = {plain(title): title for title in (*islice(heads, 1), tree.document.title)}
    yield from (title for words, title in titles.items() if words not in openings)


def _printed(rule: Rule) -> str:
    return f"{rule.number or ''} {wording(rule.title, rule.text)}".replace(STRUCK_OPENING, " ")


def _letters(words: list[str]) -> str:
    return "".join(filter(str.isalpha, words))


def _finding(gap: _Gap, line: ShownLine) -> Finding:
    text = " ".join(line.text.split())
    middle = re.search(rf"(?<![^\W_]){re.escape(gap.lost[0])}(?![^\W_])", fold(text).translate(_MINUS))
    start = text.rfind(" ", 0, max((middle.start() if middle else 0) - _MAX_QUOTED_CHARACTERS // 3, 0)) + 1
    quoted = text[start:]
    if len(quoted) > _MAX_QUOTED_CHARACTERS:
        quoted = quoted[:_MAX_QUOTED_CHARACTERS].rpartition(" ")[0]
    lost = "" if gap.topic == "missing_words" else " ".join(gap.lost[:_CONTEXT_WORDS])
    message = _MESSAGES[gap.topic].format(lost=lost, quoted=quoted)
    return Finding(
        "missing",
        message,
        line.line,
        line.page,
        topic=gap.topic,
        subject=quoted,
        suggestion=lost,
        rule=gap.rule,
    )
