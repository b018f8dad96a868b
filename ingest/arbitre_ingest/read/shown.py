"""A file's lines as it shows them, taken as plainly as can be, to check that its reader lost nothing."""

import html
import re
from collections.abc import Callable, Container, Iterator

from lxml import etree
from lxml.etree import _Element

from arbitre_ingest.provenance import ShownLine
from arbitre_ingest.read.elements import local_name

_MARKDOWN_SYNTAX = re.compile(
    r"^ {0,3}\[[^\]\n^]{1,200}\]: ?\S{1,500}(?: [\"'(].*)?$|^[ >]*(?:1[.)] |```.*)|\{#[^{}\n]{1,200}\}"
    r"|!\[[^\]\n]{0,300}\]|(?<=\])(?:\([^()]{0,2000}(?:\([^()\n]{0,100}\)[^()\n]{0,100})?\)|\[[^\]\n^]{0,100}\])"
    r"|\$\$[^$]{1,2000}\$\$|\$[^$\n]{1,300}\$|<(math|script|style)\b(?s:.{0,20000}?)</\1>"
    r"|^.*(?:display: ?none|hidden).*$"
    r"|</?[a-zA-Z][^<>]{0,2000}>|\[![A-Za-z]{3,12}\]",
    re.MULTILINE,
)
_JOINING_TAG = re.compile(r"</?(?:su[pb]|[biu]|em|strong)>|(?<![\d*])\*+|\*+(?![\d*])")


def markdown_lines(source: str) -> list[ShownLine]:
    text = _MARKDOWN_SYNTAX.sub(lambda found: " " + "\n" * found[0].count("\n"), _JOINING_TAG.sub("", source))
    lines = enumerate(html.unescape(text).replace("\\", "").split("\n"), 1)
    return [ShownLine(line, number) for number, line in lines if line.strip()]


def element_lines(
    root: _Element,
    line_ends: Container[str],
    own_text: Callable[[_Element, str], str | None],
    numbered: bool = False,
) -> list[ShownLine]:
    """Every text of a tree, whatever its tags.

    `own_text` gives what an element shows in place of its content, such as nothing; or None.
    """
    return [
        ShownLine(text, line if numbered else None)
        for text, line in _lines(root, line_ends, own_text)
        if text.strip()
    ]


def _lines(
    root: _Element, line_ends: Container[str], own_text: Callable[[_Element, str], str | None]
) -> Iterator[tuple[str, int | None]]:
    parts: list[str] = []
    line = None
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        name = local_name(element)
        if name in line_ends:
            yield "".join(parts), line
            parts, line = [], element.sourceline
        if event == "end":
            parts.append(element.tail or "" if element is not root else "")
        elif (text := own_text(element, name)) is not None:
            parts.append(text)
            walker.skip_subtree()
        else:
            parts.append(element.text or "")
    yield "".join(parts), line
