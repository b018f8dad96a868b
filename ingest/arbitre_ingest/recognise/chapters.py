"""Chapters that a file sets as something else: titles, or the top items of a list."""

import re
from dataclasses import replace
from itertools import groupby, takewhile

from arbitre_ingest.blocks import COVER_BLOCKS, Block
from arbitre_ingest.french.labels import is_title_like
from arbitre_ingest.french.sentences import starts_small
from arbitre_kb.folding import plain

_OPENING_SECTION = re.compile(r"introduction|preambule|avant propos|preface")
_MIN_CHAPTER_HEADINGS = 20
_MIN_SUBDIVIDED_SHARE = 0.6


def from_title_style(blocks: list[Block]) -> list[Block]:
    """Some people head every chapter with the Title style."""
    titles = [index for index, block in enumerate(blocks) if block.setting.role == "title"]
    if len(titles) < 2 or titles[-1] < COVER_BLOCKS:
        return blocks

    def ranked(block: Block) -> Block:
        if block.setting.role == "title":
            return replace(block, kind="heading", level=1, setting=block.setting._replace(role="body"))
        return replace(block, level=block.level + 1) if block.kind == "heading" else block

    return list(map(ranked, blocks))


def from_list(blocks: list[Block]) -> list[Block]:
    """Where a whole rulebook is one list, `4.` over `4.1.` and `4.2.`, its top items are its chapters."""
    result: list[Block] = []
    for is_heading, group in groupby(blocks, lambda block: block.kind == "heading"):
        section = list(group)
        if not is_heading and (chapters := _chapters(section)):
            is_peer = not result or _OPENING_SECTION.fullmatch(plain(result[-1].text))
            level = (result[-1].level if result else 1) + (not is_peer)
            raised = [
                replace(block, kind="heading", level=level) if index in chapters else block
                for index, block in enumerate(section)
            ]
            section = with_lists_lifted(section, raised)
        result += section
    return result


def after_preface(blocks: list[Block]) -> list[Block]:
    """A preface does not hold the chapters that follow its text, whatever level the file gives it."""
    places = [index for index, block in enumerate(blocks) if block.kind == "heading"]
    if len(places) < 2 or places[1] == places[0] + 1:
        return blocks
    first, *others = (blocks[index] for index in places)
    inside = list(takewhile(lambda heading: heading.level > first.level, others))
    if len(inside) < _MIN_CHAPTER_HEADINGS or not _OPENING_SECTION.fullmatch(plain(first.text)):
        return blocks
    return [replace(block, level=inside[0].level) if block is first else block for block in blocks]


def with_lists_lifted(before: list[Block], after: list[Block]) -> list[Block]:
    """What stood inside an item that became a heading or a question now stands below it."""
    result: list[Block] = []
    lift = 0
    for old, block in zip(before, after, strict=True):
        if block.kind in ("heading", "question"):
            lift = old.level if old.kind == "item" else 0
        elif lift and block.level:
            lift = min(lift, block.level - (block.kind == "item"))
            block = replace(block, level=block.level - lift)
        result.append(block)
    return result


def _chapters(blocks: list[Block]) -> set[int]:
    tops = {index: block.number for index, block in enumerate(blocks) if block.level == 1 and block.number}
    words = {index: blocks[index].text.rstrip(" :!") for index in tops}
    titled = {index for index in tops if is_title_like(words[index]) and not starts_small(words[index])}
    subdivided = sum(
        (blocks[index + 1].number or "").startswith(f"{tops[index].rstrip('.')}.")
        for index in titled
        if index + 1 < len(blocks) and not blocks[index].text.endswith(":")
    )
    return titled if subdivided >= max(2, _MIN_SUBDIVIDED_SHARE * len(tops)) else set()
