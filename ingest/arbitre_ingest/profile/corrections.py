"""Apply a game.toml's headings, card starts and tables to a document's blocks."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

from arbitre_ingest.blocks import Block, Reading, joined
from arbitre_ingest.profile import CardEntry, DocumentProfile, HeadingEntry, TableEntry
from arbitre_ingest.profile.pointing import Lost, Place, Pointer
from arbitre_ingest.provenance import combined
from arbitre_kb.folding import plain

_NUMBER_OR_BULLET = re.compile(r"\W{0,4}(?:\w{1,4}(?:\.\d+)*[.)/]|\d+)?\W{0,4}")
_CLOSERS = re.compile(r"(?:\s?[»”)\].:!?])*")

Cut = tuple[int, int]
"""A block's index, and an offset into its text."""


@dataclass(slots=True)
class _Marks:
    headings: dict[Cut, HeadingEntry] = field(default_factory=dict)
    cards: dict[Cut, CardEntry] = field(default_factory=dict)
    tables: dict[Cut, TableEntry] = field(default_factory=dict)
    card_ends: set[Cut] = field(default_factory=set)
    heading_ends: set[Cut] = field(default_factory=set)
    respelt: dict[Cut, str] = field(default_factory=dict)

    def stops(self) -> set[Cut]:
        return {*self.headings, *self.cards, *self.tables, *self.card_ends}


def curate(reading: Reading, entry: DocumentProfile | None) -> Reading:
    if entry is None or not (entry.headings or entry.tables or any(card.at for card in entry.cards)):
        return reading
    marks, lost = _locate(reading.blocks, entry)
    stops = marks.stops()
    pieces = _cut(reading.blocks, stops | marks.heading_ends)
    blocks: list[Block] = []
    index = 0
    while index < len(pieces):
        cut, block = pieces[index]
        if cut in marks.respelt:
            block = replace(block, text=marks.respelt[cut])
        heading, length = marks.headings.get(cut), 1
        if heading and heading.title and heading.level:
            blocks.append(
                Block(
                    "heading",
                    heading.title,
                    heading.level,
                    source=replace(block.source, printed=block.source.printed[:1]),
                )
            )
        if card := marks.cards.get(cut):
            run = _run(pieces, index, stops)
            made, length = [_record(card, run)], len(run)
        elif table := marks.tables.get(cut):
            try:
                made, length = _table(table, _run(pieces, index, stops, through_headings=True))
            except Lost as problem:
                made = [block]
                lost.append((table.line, str(problem)))
        elif heading and not heading.title:
            made = [_ranked(block, heading.level or 0)]
        else:
            made = [block]
        blocks += made
        index += length
    findings = [entry.finding(line, message) for line, message in lost]
    return replace(reading, blocks=blocks, findings=[*reading.findings, *findings])


def _wording(block: Block) -> str:
    return " ".join(filter(None, (block.title, block.text, *block.cells)))


def _is_whole(text: str, place: Place) -> bool:
    first, start, last, end = place
    return first == last and bool(_NUMBER_OR_BULLET.fullmatch(text[:start])) and not plain(text[end:])


def _locate(blocks: list[Block], entry: DocumentProfile) -> tuple[_Marks, list[tuple[int | None, str]]]:
    pointer = Pointer([_wording(block) for block in blocks])
    marks, lost = _Marks(), []

    def place_of(item: HeadingEntry | CardEntry | TableEntry, phrase: str) -> Place:
        """A heading's words recur in the text below it: an entry that mends one need not say more."""
        if isinstance(item, HeadingEntry):
            found = [place for place in pointer.every(phrase) if blocks[place[0]].kind == "heading"]
            whole = [place for place in found if _is_whole(blocks[place[0]].text, place)]
            for fitting in (whole, [] if item.level else found):
                if len(fitting) == 1:
                    return fitting[0]
        return pointer.one(phrase)

    def start_of(place: Place) -> Cut:
        index, start, _, _ = place
        block = blocks[index]
        before = block.text[:start]
        if block.title or block.cells or block.kind == "heading" or _NUMBER_OR_BULLET.fullmatch(before):
            return index, 0
        return index, len(before.rstrip("«“([ "))

    def end_of(place: Place) -> Cut:
        _, _, index, end = place
        closers = _CLOSERS.match(blocks[index].text, end)
        return index, closers.end() if closers else end

    def respelt(place: Place, title: str) -> str:
        index, start, last, end = place
        block = blocks[index]
        if block.kind != "heading" or last != index:
            raise Lost(f"« {title} » respells no heading: give it a level, to add it as one")
        return block.text[:start] + title + block.text[end:]

    items: list[HeadingEntry | CardEntry | TableEntry] = [*entry.headings, *entry.cards, *entry.tables]
    for item in items:
        if item.at is None:
            continue
        try:
            place = place_of(item, item.at)
            cut = start_of(place)
            if isinstance(item, TableEntry):
                marks.tables[cut] = item
            elif isinstance(item, CardEntry):
                marks.cards[cut] = item
                if item.until:
                    marks.card_ends.add(start_of(pointer.one(item.until)))
            elif item.title and item.level is None:
                marks.respelt[cut] = respelt(place, item.title)
            elif item.title and plain(item.title) == plain(item.at) and blocks[cut[0]].kind == "heading":
                marks.respelt[cut], marks.headings[cut] = (
                    respelt(place, item.title),
                    replace(item, title=None),
                )
            else:
                marks.headings[cut] = item
                if item.level and not item.title and blocks[cut[0]].kind in ("paragraph", "item"):
                    marks.heading_ends.add(end_of(place))
        except Lost as problem:
            lost.append((item.line, str(problem)))
    return marks, lost


def _cut(blocks: list[Block], cuts: set[Cut]) -> list[tuple[Cut, Block]]:
    offsets = defaultdict(set)
    for index, offset in cuts:
        if 0 < offset < len(blocks[index].text) and not blocks[index].title:
            offsets[index].add(offset)
    pieces = []
    for index, block in enumerate(blocks):
        if index not in offsets:
            pieces.append(((index, 0), block))
            continue
        for start, end in pairwise([0, *sorted(offsets[index]), len(block.text)]):
            if (piece := block.part(start, end)).text:
                later = replace(piece, kind="paragraph", level=0, number=None)
                pieces.append(((index, start), later if start else piece))
    return pieces


def _run(
    pieces: list[tuple[Cut, Block]], first: int, stops: set[Cut], through_headings: bool = False
) -> list[Block]:
    end = first + 1
    while end < len(pieces) and pieces[end][0] not in stops:
        if pieces[end][1].kind in ("heading", "record") and not through_headings:
            break
        end += 1
    return [block for _, block in pieces[first:end]]


def _ranked(block: Block, level: int) -> Block:
    if level:
        return replace(block, kind="heading", level=level, text=_wording(block), title=None, cells=())
    return replace(block, kind="paragraph", level=0) if block.kind == "heading" else block


def _record(card: CardEntry, run: list[Block]) -> Block:
    lines = [
        f"{block.number or '•'} {_wording(block)}" if block.kind == "item" else _wording(block)
        for block in run
    ]
    if plain(lines[0]) == plain(card.name):
        del lines[0]
    whole = joined(run, "\n".join(lines))
    fields = (("Type", card.type),) if card.type else ()
    markup = replace(whole.markup.without("bold"), fields=fields, guessed=card.guessed)
    title = f"{card.name} (titre probable)" if card.guessed else card.name
    return Block("record", whole.text, title=title, source=whole.source, markup=markup)


def _table(table: TableEntry, run: list[Block]) -> tuple[list[Block], int]:
    """The rows, and how many blocks they replace. They must hold the same words, so that nothing is lost."""
    wanted = Counter(plain(" ".join(cell for column in table.columns for cell in column)).split())
    length = 0
    for block in run:
        if wanted.total() <= 0:
            break
        wanted.subtract(plain(f"{block.number or ''} {_wording(block)}").split())
        length += 1
    if odd := sorted(word for word, count in wanted.items() if count):
        raise Lost(f"the table's cells and the document differ by these words: {', '.join(odd[:8])}")
    rows = zip(*table.columns, strict=True)
    return [
        Block(
            "row" if number else "header",
            cells=cells,
            source=combined(block.source for block in run[:length]),
        )
        for number, cells in enumerate(rows)
    ], length
