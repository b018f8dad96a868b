"""How the headings that a document does not declare rank among themselves."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mode

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.markers import typed_numbers
from arbitre_ingest.look import Look
from arbitre_kb.folding import plain

_DOTTED_NUMBER = re.compile(r"\d+((?:\.\d+)*)")
_SERIES_MEMBER = re.compile(r"([^\W\d_]{4,}|pp?\.) ?\d+\b")
_MIN_SERIES_HEADINGS = 3
_BACK_MATTER = re.compile(r"f ?a ?q|foire aux questions|questions frequentes|glossaire|lexique|index|credits")
_BACK_SHARE = 0.7
_MAX_FAMILIES = 30
_MAX_NEAR_SIZE_RATIO = 1.15
_SIZE_TOLERANCE, _SCANNED_SIZE_TOLERANCE = 0.035, 0.2

_Rank = tuple[Look, int]
"""A family of looks, and a depth."""


def levels_of(blocks: list[Block], headings: list[int]) -> dict[int, int]:
    """By index. They rank below the declared headings, unless they are as large as one."""
    declared = [block for block in blocks if block.kind == "heading"]
    sizes = {block.level: block.setting.size for block in declared}
    levels = _by_look([blocks[index] for index in headings])
    ranked, below_declared = {}, max(sizes, default=0)
    for index, level in zip(headings, levels, strict=True):
        own = blocks[index].setting.size
        peers = (level for level, size in sizes.items() if 1 < size <= own and len(declared) > 1)
        ranked[index] = min(peers, default=below_declared + level)
    return _with_back_matter(blocks, _by_series(blocks, _by_sequence(blocks, ranked)))


def _with_back_matter(blocks: list[Block], levels: dict[int, int]) -> dict[int, int]:
    """A FAQ or a glossary that closes a book is no part of its last chapter, however small its title."""
    named = [index for index in levels if _BACK_MATTER.fullmatch(plain(blocks[index].text))]
    names = Counter(plain(blocks[index].text) for index in named)
    uses = Counter(levels.values())
    top = min((level for level in uses if uses[level] > 1), default=max(uses, default=0))
    return levels | {
        index: min(top, levels[index])
        for index in named
        if names[plain(blocks[index].text)] == 1 and index > _BACK_SHARE * len(blocks)
    }


def _by_look(headings: list[Block]) -> list[int]:
    """A depth that a bookmark or a number such as 4.2 states counts more than a look."""
    looks = [block.look or Look(block.setting.size) for block in headings]
    is_scanned = any(block.setting.scanned for block in headings)
    families = _families(Counter(looks), _SCANNED_SIZE_TOLERANCE if is_scanned else _SIZE_TOLERANCE)
    keys = [(families[look], _depth(block)) for look, block in zip(looks, headings, strict=True)]
    ranks = sorted(set(keys), key=lambda key: (key[0], -key[1]), reverse=True)
    ranks = _by_first_use(ranks, keys)
    stated = {key for key, block in zip(keys, headings, strict=True) if key[1] or block.setting.depth == 0}
    by_depth = iter(sorted((rank for rank in ranks if rank in stated), key=lambda rank: rank[1]))
    levels = {next(by_depth) if rank in stated else rank: level for level, rank in enumerate(ranks, 1)}
    return [levels[key] for key in keys]


def _by_first_use(ranks: list[_Rank], uses: list[_Rank]) -> list[_Rank]:
    """Sizes do not compare across faces. Of two near ones, that which the book uses first is the higher."""
    first = {rank: place for place, rank in reversed(list(enumerate(uses)))}
    ordered: list[_Rank] = []
    for rank in ranks:
        place, look = len(ordered), rank[0]
        while place and first[above := ordered[place - 1]] > first[rank]:
            if (
                above[0].face == look.face
                or above[0].size > _MAX_NEAR_SIZE_RATIO * look.size
                or not look.large
            ):
                break
            place -= 1
        ordered.insert(place, rank)
    return ordered


def _by_sequence(blocks: list[Block], levels: dict[int, int]) -> dict[int, int]:
    """Headings numbered one after the other, in about one size, have the rank that most of them have."""
    sequences: list[list[int]] = []
    awaited: dict[tuple[str, tuple[int, ...]], list[int]] = {}
    for index in levels:
        for number in typed_numbers(blocks[index].text)[:1]:
            sequence = awaited.pop((number.style, number.path), [])
            sizes = sorted(blocks[place].setting.size for place in (index, *sequence[-1:]))
            if not sequence or sizes[-1] > _MAX_NEAR_SIZE_RATIO * sizes[0]:
                sequences.append(sequence := [])
            sequence.append(index)
            awaited[number.style, (*number.path[:-1], number.path[-1] + 1)] = sequence
    ranked = dict(levels)
    for sequence in sequences:
        if len(sequence) >= _MIN_SERIES_HEADINGS:
            ranked |= dict.fromkeys(sequence, mode(levels[index] for index in sequence))
    return ranked


def _depth(heading: Block) -> int:
    number = _DOTTED_NUMBER.match(heading.text)
    return heading.setting.depth or max(heading.level - 1, number[1].count(".") if number else 0)


def _families(uses: Counter[Look], tolerance: float) -> dict[Look, Look]:
    """Each look, and the commoner one that it varies: a title shrunk to fit, or an acronym among titles."""
    families: dict[Look, Look] = {}
    heads: list[Look] = []
    for look, count in uses.most_common():
        is_rare = count == 1 and look.large
        for head in heads[:_MAX_FAMILIES]:
            same_type = _type(look) == _type(head)
            same_size = abs(look.size - head.size) <= tolerance * max(look.size, head.size)
            is_shrunk = is_rare and look.face and 0.86 * head.size < look.size < head.size
            same_case = look.capitals == head.capitals or (is_rare and uses[head] > 2)
            if same_type and same_case and (same_size or is_shrunk):
                families[look] = head
                break
        else:
            families[look] = look
            heads.append(look)
    return families


def _type(look: Look) -> object:
    return look.bold, look.upright, look.face, look.underlined and not look.large


def _by_series(blocks: list[Block], levels: dict[int, int]) -> dict[int, int]:
    """« Page 4 », « Page 9 »… have one rank. What opens one of them goes under it, in whatever size."""
    series: dict[str, list[int]] = defaultdict(list)
    for index in levels:
        if member := _SERIES_MEMBER.match(blocks[index].text):
            series[member[1].lower().rstrip("s")].append(index)
    for members in series.values():
        if len(members) >= _MIN_SERIES_HEADINGS:
            levels = _as_series(set(members), levels)
    return levels


def _as_series(members: set[int], levels: dict[int, int]) -> dict[int, int]:
    level = mode(levels[index] for index in sorted(members))
    opening = {after for index, after in pairwise(levels) if index in members and after == index + 1}
    quoted = {levels[index] for index in opening - members}
    first, last = min(members), max(members)
    ranked = {index: own + (own > level) for index, own in levels.items()}
    for index, own in levels.items():
        if index in members:
            ranked[index] = level
        elif own <= level and (index in opening or (own in quoted and first < index < last)):
            ranked[index] = level + 1
    return ranked
