"""Images that Markdown holds in `data:` addresses. The parser only sees a short name for each."""

import re
from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.read.styled.pictures import image_at

_DATA_ADDRESS = re.compile(r"data:image/[\w.+-]{1,20};base64,[\w+/=%]*+")


def set_aside(text: str) -> tuple[str, dict[str, str]]:
    """The text with a name in the place of each address, and the addresses by name."""
    addresses: dict[str, str] = {}

    def named(address: re.Match[str]) -> str:
        addresses[name := f"embedded:{len(addresses)}"] = address[0]
        return name

    return _DATA_ADDRESS.sub(named, text), addresses


def put_back(blocks: list[Block], addresses: dict[str, str]) -> list[Block]:
    if not addresses:
        return blocks
    images = {name: image_at(address) or Illustration() for name, address in addresses.items()}

    def whole(image: Illustration) -> Illustration:
        return replace(image, path="", data=images[image.path].data) if image.path in images else image

    def restored(block: Block) -> Block:
        spans = tuple(span._replace(icon=span.icon and whole(span.icon)) for span in block.markup.spans)
        figures = tuple(map(whole, block.markup.figures))
        return replace(block, markup=replace(block.markup, spans=spans, figures=figures))

    return list(map(restored, blocks))
