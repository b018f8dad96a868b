"""Names and switches, as every XML format writes them."""

from lxml.etree import _Element


def without_namespace(name: object) -> str:
    return str(name).rpartition("}")[2]


def local_name(element: _Element) -> str:
    return without_namespace(element.tag)


def is_true(value: str | None) -> bool:
    return value in ("1", "true")
