"""Is all that the file shows in the rules? Its plain lines are compared with them, word by word.

A word is accounted for if some rule has it between the same neighbours. What is not is reported only where it
may change a meaning, and only if the rules also have it less often than the file does, or close up over it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from arbitre_ingest.blocks import Outline, Reading, wording
from arbitre_ingest.french.labels import LEADER
from arbitre_ingest.illustration import Area
from arbitre_ingest.mend.contacts import contact_details
from arbitre_ingest.provenance import ShownLine
from arbitre_kb.folding import fold
from arbitre_kb.model import Finding, Rule

_TOKEN = re.compile(r"[^\W\d_]+|\d+|(?<![\w)%-])[-+](?=\d)|(?<=\d)[+%](?!\w)|(?<=\d)[*/](?=\d)|[±×÷≤≥≠]")
_MINUS = str.maketrans("−–⁄", "--/")
_NEGATIONS = frozenset(
    {"ne", "pas", "non", "ni", "jamais", "aucun", "aucune", "sans", "sauf", "not", "no", "never"}
)
_FIGURES = re.compile(r"\d+")
_CONTEXT_WORDS = 3
_MIN_RUN_WORDS = 4
_MIN_LOST_SHARE = 0.6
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
    index: int
    """Of its line."""
    lost: list[str]
    rule: str | None


def missing_text(reading: Reading, tree: Outline) -> list[Finding]:
    """`reading` is as its reader left it."""
    lines = _content(_shown(reading), tree)
    tokens = [_tokens(line.text) for line in lines]
    kept = _Kept(tree, reading, tokens)
    gaps = (gap for index, words in enumerate(tokens) for gap in kept.gaps(index, words))
    findings = []
    last = None
    for gap in gaps:
        follows = (
            last and gap.topic == last.topic and gap.index - last.index <= (gap.topic == "missing_words")
        )
        if not follows:
            findings.append(_finding(gap, lines[gap.index]))
        last = gap
    return list(islice(findings, _MAX_FINDINGS))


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
            if not any(_holds(figure.area, area) for figure in sheet.figures)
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


def _content(lines: list[ShownLine], tree: Outline) -> list[ShownLine]:
    """Less what is left out on purpose: page furniture, a table of contents, and personal details."""
    if any(finding.kind == "withheld" for finding in tree.findings):
        lines = _after_header(lines)
    sheets = defaultdict(set)
    for line in lines:
        if line.sheet is not None:
            sheets[_FIGURES.sub("0", line.text.strip())].add(line.sheet)

    def is_furniture(line: ShownLine) -> bool:
        if (numbers := _FIGURES.findall(line.text)) and line.is_outer and _is_folio(line, numbers):
            return True
        pattern = _FIGURES.sub("0", line.text.strip())
        return pattern != "0" and len(sheets.get(pattern, ())) >= _MIN_PAGES_OF_A_HEADER

    return [
        line
        for line in lines
        if not (is_furniture(line) or LEADER.search(line.text[-40:]))
        if not (("@" in line.text or _FIGURES.search(line.text)) and any(contact_details(line.text[:300])))
    ]


def _after_header(lines: list[ShownLine]) -> list[ShownLine]:
    length = 0
    for index, line in enumerate(lines):
        if (length := length + len(line.text)) > _HEADER_CHARACTERS:
            return lines[index + 1 :]
    return []


def _is_folio(line: ShownLine, numbers: list[str]) -> bool:
    return line.page is not None and bool(
        {str(line.page), str(line.page + 1)} & {each.lstrip("0") for each in numbers}
    )


class _Kept:
    """The words of the rules, and of the figures and the title that were taken out of the text."""

    def __init__(self, tree: Outline, reading: Reading, shown: Iterable[list[str]]) -> None:
        figures = [
            *(figure for sheet in reading.sheets for figure in sheet.figures),
            *(figure for markup in tree.markup.values() for figure in markup.figures),
        ]
        titles = (block.text for block in reading.blocks[:20] if block.kind == "heading")
        texts: list[tuple[str | None, str]] = [
            *((rule.id, _printed(rule)) for rule in tree.rules),
            *((None, f"{figure.name}\n{figure.words}") for figure in figures),
            *((None, text) for text in (tree.document.title, *reading.metadata.values(), *islice(titles, 1))),
        ]
        owned = [(rule, word) for rule, text in texts for word in _tokens(text)]
        words = [word for _, word in owned]
        self._rules = dict(
            zip(zip(words, words[1:], words[2:], strict=False), (r for r, _ in owned[1:]), strict=False)
        )
        self._pairs = set(pairwise(words))
        self._joined = "".join(words)
        self._titles = {_letters(_tokens(rule.title)) for rule in tree.rules if rule.title} - {""}
        self._lacking = Counter(word for line in shown for word in line)
        self._lacking.subtract(words)

    def gaps(self, index: int, words: list[str]) -> Iterator[_Gap]:
        found = [False] * len(words)
        for start, triple in enumerate(zip(words, words[1:], words[2:], strict=False)):
            if triple in self._rules:
                found[start : start + _CONTEXT_WORDS] = [True] * _CONTEXT_WORDS
        if all(found) or tuple(words) in self._pairs or self._is_entry(words):
            return
        for is_found, group in groupby(range(len(words)), found.__getitem__):
            places = list(group)
            if not is_found and (gap := self._gap(index, words, places[0], places[-1] + 1)):
                yield gap

    def _is_entry(self, words: list[str]) -> bool:
        """Of a table of contents: a title, then its page."""
        return words[-1].isdecimal() and _letters(words) in self._titles

    def _gap(self, index: int, words: list[str], start: int, end: int) -> _Gap | None:
        run = words[start:end]
        before, after = words[max(start - _CONTEXT_WORDS, 0) : start], words[end : end + _CONTEXT_WORDS]
        rule = self._rule_of(before) or self._rule_of(after)
        closed = (
            before
            and after
            and self._rule_of([*before[-2:], after[0]])
            and self._rule_of([before[-1], *after[:2]])
        )
        lost = run if closed else [word for word in run if self._lacking[word] > 0]
        if len(lost) >= max(_MIN_RUN_WORDS, _MIN_LOST_SHARE * len(run)) and sum(map(str.isalpha, lost)) > 2:
            # Letters that were set wide apart, or cut by a hyphen, have been joined.
            return None if "".join(run) in self._joined else _Gap("missing_words", index, lost, rule)
        if negations := [word for word in lost if word in _NEGATIONS]:
            is_syllable = len(words) > 1 and "".join(words[max(start - 1, 0) : end + 1]) in self._joined
            return None if is_syllable else _Gap("missing_negation", index, negations, rule)
        if numbers := [word for word in lost if not word.isalpha()]:
            return _Gap("missing_number", index, numbers, rule)
        return None

    def _rule_of(self, words: Sequence[str]) -> str | None:
        return self._rules.get((words[0], words[1], words[2])) if len(words) == _CONTEXT_WORDS else None


def _printed(rule: Rule) -> str:
    return f"{rule.number or ''} {wording(rule.title, rule.text)}"


def _letters(words: list[str]) -> str:
    return "".join(filter(str.isalpha, words))


def _finding(gap: _Gap, line: ShownLine) -> Finding:
    text = " ".join(line.text.split())
    middle = re.search(rf"(?<![^\W_]){re.escape(gap.lost[0])}(?![^\W_])", fold(text).translate(_MINUS))
    start = text.rfind(" ", 0, max((middle.start() if middle else 0) - _MAX_QUOTED_CHARACTERS // 3, 0)) + 1
    quoted = text[start:]
    if len(quoted) > _MAX_QUOTED_CHARACTERS:
        quoted = quoted[:_MAX_QUOTED_CHARACTERS].rpartition(" ")[0]
    lost = "" if gap.topic == "missing_words" else " ".join(gap.lost[:_MIN_RUN_WORDS])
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
