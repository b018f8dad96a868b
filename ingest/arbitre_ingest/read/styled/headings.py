"""The headings that a document shows without declaring them: large, bold or underlined lines."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from arbitre_ingest.blocks import Block
from arbitre_ingest.read.styled.runs import Look, Styled
from arbitre_ingest.read.web.css import DEFAULT_SIZE
from arbitre_kb.folding import plain

_LONGEST_TITLE = 90
_LONGEST_QUESTION = 400
_LARGER = 1.12
_CALLOUT = re.compile(
    r"(?:attention|important|exemples?|examples?|notes?|remarques?|rappel|nb|n b|astuce|conseil|exception"
    r"|warning|tip|reponse|answer|ou|et|soit|fig|figure|tableau \d+|illustration \d+)(?: \d+)?"
)
_OPENING_SECTION = re.compile(r"introduction|preambule|avant propos|preface")
_TYPED_NUMBER = re.compile(r"\d+(?:\.\d+)*")
_LABELLED_VALUE = re.compile(r"\S ?: \d")


class _Rank(NamedTuple):
    """Sorts the highest headings first."""

    smallness: float
    depth: int
    lower_case: bool
    light: bool
    bare: bool


def with_headings(found: list[Styled]) -> list[Styled]:
    found = _with_chapters(found)
    body = _body_look(found)
    declared = _declared_sizes(found)
    has_declared = sum(styled.block.kind == "heading" for styled in found) > 1
    ranks = [_rank(styled, body, has_declared) for styled in found]
    ranks = _without_emphatic_runs(ranks)
    ranks = _with_asking_titles(found, ranks, body)
    order = {rank: place for place, rank in enumerate(sorted({rank for rank in ranks if rank}))}
    below_declared = max(declared, default=0) + 1
    result: list[Styled] = []
    for styled, rank, following in zip(found, ranks, [*found[1:], None], strict=False):
        block = styled.block
        if following and not rank and _is_question(styled, body):
            styled = replace(styled, block=replace(block, kind="question", level=0))
        elif following and rank:
            peers = (level for level, size in declared.items() if body.size < size <= styled.look.size)
            styled = _as_heading(styled, min(peers, default=below_declared + order[rank]))
        result.append(styled)
    return _with_lists_lifted(found, result)


def _as_heading(styled: Styled, level: int) -> Styled:
    block = replace(styled.block, kind="heading", level=level, text=styled.block.text.rstrip(" :"))
    return replace(styled, block=block)


def _body_look(found: list[Styled]) -> Look:
    """The look of most of the text."""
    lengths: Counter[Look] = Counter()
    for styled in found:
        if styled.block.kind in ("paragraph", "item"):
            size = styled.look.size or DEFAULT_SIZE
            lengths[Look(styled.look.bold, styled.look.underlined, size)] += len(styled.block.text) ** 2
    return max(lengths, key=lengths.__getitem__, default=Look(size=DEFAULT_SIZE))


def _declared_sizes(found: list[Styled]) -> dict[int, float]:
    return {styled.block.level: styled.look.size for styled in found if styled.block.kind == "heading"}


def _is_larger(look: Look, body: Look) -> bool:
    return (look.size or DEFAULT_SIZE) >= body.size * _LARGER


def _stands_out(styled: Styled, body: Look) -> bool:
    look = styled.look
    if styled.role == "label":
        return True
    if styled.role != "body" or look.href or (look.size or DEFAULT_SIZE) * _LARGER < body.size:
        return False
    return look.bold > body.bold or look.underlined > body.underlined or _is_larger(look, body)


def _is_question(styled: Styled, body: Look) -> bool:
    block = styled.block
    asks = block.text.endswith("?") and len(block.text) <= _LONGEST_QUESTION
    return asks and block.kind in ("paragraph", "item") and block.level <= 1 and _stands_out(styled, body)


def _reads_as_title(text: str) -> bool:
    return (
        len(text) <= _LONGEST_TITLE
        and (text[0].isupper() or text[0].isdigit() or text[0] in '«“"' or text[1:3] in (") ", ". "))
        and text[-1] not in ".,;?"
        and not _LABELLED_VALUE.search(text)
        and any(map(str.isalpha, text))
    )


def _rank(styled: Styled, body: Look, has_declared: bool) -> _Rank | None:
    block, look = styled.block, styled.look
    is_free = block.kind == "paragraph" and not block.level
    shouts = is_free and not has_declared and styled.role == "body" and not look.href and block.text.isupper()
    if not (is_free or (block.kind == "item" and block.number)) or not (shouts or _stands_out(styled, body)):
        return None
    if styled.role == "label" and len(block.text) <= _LONGEST_TITLE and not block.text.endswith("."):
        return _Rank(-(look.size or DEFAULT_SIZE), 2, True, False, True)
    larger = _is_larger(look, body)
    text = block.text.rstrip(".") if larger and len(block.text) > 3 else block.text
    if not text or not _reads_as_title(text):
        return None
    if not larger:
        opening = plain(text.partition(":")[0])
        is_lead_in = text.endswith(":") and (has_declared or text.count(" ") > 6)
        if is_lead_in or text.endswith("!") or _CALLOUT.fullmatch(opening):
            return None
    typed = _TYPED_NUMBER.match(text)
    depth = block.level or (typed[0].count(".") + 1 if typed else 1)
    return _Rank(-(look.size or DEFAULT_SIZE), depth, not text.isupper(), not look.bold, not look.underlined)


def _with_asking_titles(found: list[Styled], ranks: list[_Rank | None], body: Look) -> list[_Rank | None]:
    """« Qui gagne ? » is a chapter if it looks like the others, and they are more than bold."""
    peers = {
        (styled.look, styled.block.text.isupper()): rank
        for styled, rank in reversed(list(zip(found, ranks, strict=True)))
        if rank and (_is_larger(styled.look, body) or not (rank.lower_case and rank.bare))
    }
    return [
        peers.get((styled.look, styled.block.text.isupper()))
        if _is_question(styled, body) and len(styled.block.text) <= _LONGEST_TITLE
        else rank
        for styled, rank in zip(found, ranks, strict=True)
    ]


def _without_emphatic_runs(ranks: list[_Rank | None]) -> list[_Rank | None]:
    """Three like lines in a row head nothing: they are a list in bold."""
    kept: list[_Rank | None] = []
    for rank, group in groupby(ranks):
        count = len(list(group))
        kept += [rank if count < 3 else None] * count
    return kept


def _with_chapters(found: list[Styled]) -> list[Styled]:
    """Where a whole rulebook is one list, `4.` over `4.1.` and `4.2.`, its top items are its chapters."""
    result: list[Styled] = []
    previous: Block | None = None
    for is_heading, group in groupby(found, lambda styled: styled.block.kind == "heading"):
        section = list(group)
        if is_heading:
            previous = section[-1].block
        elif chapters := _chapters(section):
            is_peer = previous is None or _OPENING_SECTION.fullmatch(plain(previous.text))
            level = (previous.level if previous else 1) + (not is_peer)
            raised = [_as_heading(s, level) if i in chapters else s for i, s in enumerate(section)]
            section = _with_lists_lifted(section, raised)
        result += section
    return result


def _chapters(section: list[Styled]) -> set[int]:
    blocks = [styled.block for styled in section]
    tops = {i: block.number for i, block in enumerate(blocks) if block.level == 1 and block.number}
    titled = {index for index in tops if _reads_as_title(blocks[index].text)}
    subdivided = sum(
        (blocks[index + 1].number or "").startswith(f"{tops[index].rstrip('.')}.")
        for index in titled
        if index + 1 < len(blocks) and not blocks[index].text.endswith(":")
    )
    return titled if subdivided >= max(2, 0.6 * len(tops)) else set()


def _with_lists_lifted(before: list[Styled], after: list[Styled]) -> list[Styled]:
    """What stood inside an item that became a heading or a question now stands below it."""
    result: list[Styled] = []
    lift = 0
    for old, styled in zip(before, after, strict=True):
        block = styled.block
        if block.kind in ("heading", "question"):
            lift = old.block.level if old.block.kind == "item" else 0
        elif lift and block.level:
            lift = min(lift, block.level - (block.kind == "item"))
            styled = replace(styled, block=replace(block, level=block.level - lift))
        result.append(styled)
    return result
