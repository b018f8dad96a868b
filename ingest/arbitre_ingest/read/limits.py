"""How large and how deep a document may be. docs/formats.md states the same figures."""

from arbitre_kb.errors import ArbitreError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 250 * MEGABYTE
MAX_PAGES = 2_000
MAX_TEXT_CHARACTERS = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_DEPTH = 64
MAX_ALIASED_VALUES = 200_000
"""Values that YAML aliases may add to a document."""
MAX_CELLS = 2_000_000
"""Cells of one table, the empty and the merged ones included."""
MAX_PIXELS = 60_000_000
"""Of one image."""
MAX_SVG_BYTES = 5 * MEGABYTE


def check_file(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ArbitreError(f"the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB: split it")


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise ArbitreError(f"its {count:,} pages are over the limit of {MAX_PAGES:,}: split it")


def check_text(length: int) -> None:
    if length > MAX_TEXT_CHARACTERS:
        raise ArbitreError(f"its text is over the limit of {MAX_TEXT_CHARACTERS // MEGABYTE} MB: split it")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise ArbitreError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep()


def too_deep() -> ArbitreError:
    return ArbitreError(f"its nesting is deeper than the limit of {MAX_DEPTH} levels")


def check_aliased(count: int) -> None:
    if count > MAX_ALIASED_VALUES:
        raise ArbitreError(f"its YAML aliases expand to more than the limit of {MAX_ALIASED_VALUES:,} values")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise ArbitreError(f"a table is over the limit of {MAX_CELLS:,} cells: split it")
