"""The heading that names a document."""

import re
from dataclasses import replace

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.french.labels import in_capitals
from arbitre_ingest.french.markers import typed_numbers
from arbitre_kb.folding import plain

_FIRST_SECTION = re.compile(
    r"(?:le |la )?(?:introduction|presentation|contenu|materiel|but|principe|mise en place|preparation)\b.*"
)
_LATEST_TITLE = 20
_LONGEST_TITLE = 200


def with_title(reading: Reading) -> Reading:
    """A lone top heading is the document's title. It heads its own text, and not the sections that follow."""
    blocks = reading.blocks
    places = [index for index, block in enumerate(blocks) if block.kind == "heading"]
    headings = [blocks[index] for index in places]
    if not places or places[0] > _LATEST_TITLE or len(headings[0].text) > _LONGEST_TITLE:
        return reading
    place, top = places[0], headings[0]
    is_empty = places[1:2] == [place + 1]
    if not top.level:
        is_title = place == 0 and _stands_alone(top, headings[1:], is_empty)
        return replace(reading, metadata={"title": top.text} | reading.metadata) if is_title else reading
    if top.level != 1 or any(heading.level == 1 for heading in headings[1:]) or top.number:
        return reading
    metadata = {"title": top.text} | reading.metadata
    is_spent = is_empty and plain(metadata["title"]) == plain(top.text)
    level = next((heading.level for heading in headings[1:] if heading.level), 1)
    kept = [] if is_spent else [replace(top, level=level)]
    return replace(reading, blocks=[*blocks[:place], *kept, *blocks[place + 1 :]], metadata=metadata)


def _stands_alone(top: Block, others: list[Block], is_empty: bool) -> bool:
    """Where only looks rank the headings, a title stands right above its like, or has none."""
    alike = (other for other in others if in_capitals(other.text) == in_capitals(top.text))
    if _FIRST_SECTION.fullmatch(plain(top.text)):
        return False
    is_above_peer = is_empty and in_capitals(others[0].text) >= in_capitals(top.text)
    return is_above_peer or not any(not typed_numbers(other.text) for other in alike)
