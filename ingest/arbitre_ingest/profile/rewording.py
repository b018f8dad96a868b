"""Apply a game.toml's `text` entries to a document's blocks: replace words, and drop passages."""

import re
from dataclasses import replace

from rapidfuzz.distance import Prefix

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.mend.cuts import join_cut_sentences
from arbitre_ingest.profile import DocumentProfile, TextEntry
from arbitre_ingest.profile.pointing import BRACKETED, Lost, Place, Pointer
from arbitre_kb.folding import plain

_SIGNS_AROUND_WORDS = re.compile(r"([\W_]*).*?([\W_]*)", re.DOTALL)
_SENTENCE_START = re.compile(r"(?:^|[.!?…»”)]\s|\n)([«“(\s]*)$")
_SENTENCE_END = re.compile(r"(?:\s?[.!?…»”)])+")


def reword(reading: Reading, entry: DocumentProfile) -> Reading:
    """Entries apply in order, so each points at the text as the earlier ones left it."""
    if not entry.texts:
        return reading
    before = [_texts(block) for block in reading.blocks]
    texts = [text for its_texts in before for text in its_texts]
    findings = []
    for item in entry.texts:
        try:
            for place in reversed(_places(texts, item)):
                _rewrite(texts, place, item.to or "")
        except Lost as problem:
            findings.append(entry.finding(item.line, str(problem)))
    blocks, remaining = [], iter(texts)
    for block, old in zip(reading.blocks, before, strict=True):
        new = [next(remaining) for _ in old]
        if new == old:
            blocks.append(block)
        elif any(map(plain, new)):
            blocks.append(_with_texts(block, new))
    if len(blocks) < len(before):
        blocks = join_cut_sentences(blocks)
    return replace(reading, blocks=blocks, findings=[*reading.findings, *findings])


def _own_fields(block: Block) -> list[tuple[str, str]]:
    """A card's text is also one of its fields, and must not count twice."""
    return [(name, value) for name, value in block.markup.fields if value != block.text]


def _texts(block: Block) -> list[str]:
    return [block.title or "", block.text, *block.cells, *(value for _, value in _own_fields(block))]


def _with_texts(block: Block, texts: list[str]) -> Block:
    title, text, *rest = texts
    cells, values = rest[: len(block.cells)], iter(rest[len(block.cells) :])
    fields = tuple(
        (name, text if value == block.text else next(values)) for name, value in block.markup.fields
    )
    markup = replace(block.markup, fields=fields)
    return replace(block, title=title or None, text=text, cells=tuple(cells), markup=markup)


def _places(texts: list[str], item: TextEntry) -> list[Place]:
    pointer = Pointer(texts)
    places: list[Place] = []
    for place in (item.every and pointer.every(item.at)) or [pointer.one(item.at)]:
        if not places or place[:2] >= places[-1][2:]:
            places.append(place)
    words, inner = item.at, BRACKETED.search(item.at)
    # Brackets that the text has too, as in a note's call, are no more than its own signs.
    if inner and plain(inner[1]) and inner[0] not in texts[places[0].first]:
        words = inner[1]
        skipped = len(Pointer([item.at[: inner.start()]]).every(words))
        candidates = pointer.every(words)
        places = [_within(place, candidates, skipped) for place in places]
    places = [_with_signs(texts, place, words) for place in places]
    return places if item.to else [_whole_sentences(texts, place) for place in places]


def _within(outer: Place, candidates: list[Place], skipped: int) -> Place:
    inside = [place for place in candidates if outer[:2] <= place[:2] and place[2:] <= outer[2:]]
    if len(inside) <= skipped:
        raise Lost("put whole words between the brackets")
    return inside[skipped]


def _with_signs(texts: list[str], place: Place, words: str) -> Place:
    """Pointing ignores punctuation. The signs that the entry has around its words are replaced too."""
    signs = _SIGNS_AROUND_WORDS.fullmatch(words)
    opening, closing = signs.groups() if signs else ("", "")
    before = opening[::-1][: Prefix.similarity(texts[place.first][: place.start][::-1], opening[::-1])]
    after = closing[: Prefix.similarity(texts[place.last][place.end :], closing)]
    return place._replace(start=place.start - len(before.rstrip()), end=place.end + len(after.rstrip()))


def _whole_sentences(texts: list[str], place: Place) -> Place:
    """A sentence that is dropped takes its quotes and its full stop with it."""
    opening = _SENTENCE_START.search(texts[place.first][: place.start])
    closing = _SENTENCE_END.match(texts[place.last], place.end)
    return place._replace(start=opening.start(1), end=closing.end()) if opening and closing else place


def _rewrite(texts: list[str], place: Place, words: str) -> None:
    first, start, last, end = place
    head, tail = texts[first][:start], texts[last][end:]
    texts[first : last + 1] = [""] * (last + 1 - first)
    if first != last:
        texts[first], texts[last] = (head + words).strip(), tail.strip()
    elif words:
        texts[first] = head + words + tail
    else:
        texts[first] = (head.rstrip(" ") + tail if tail[:1] in " .,\n" else head + tail).strip()
