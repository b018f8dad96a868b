"""How large and how deep a document may be. docs/formats.md states the same figures."""

from arbitre_kb.errors import ArbitreError

MEGABYTE = 1_000_000
LARGEST_FILE = 250 * MEGABYTE
MOST_PAGES = 2_000
LONGEST_TEXT = 20 * MEGABYTE
LARGEST_UNPACKED = 200 * MEGABYTE
DEEPEST = 64
MOST_ALIASED = 200_000
"""Values that YAML aliases may add to a document."""
MOST_CELLS = 2_000_000
"""Cells of one table, the empty and the merged ones included."""
MOST_PIXELS = 60_000_000
"""Of one image."""
LARGEST_SVG = 5 * MEGABYTE


def check_file(size: int) -> None:
    if size > LARGEST_FILE:
        raise ArbitreError(f"the file is over the limit of {LARGEST_FILE // MEGABYTE} MB: split it")


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise ArbitreError(f"its {count:,} pages are over the limit of {MOST_PAGES:,}: split it")


def check_text(length: int) -> None:
    if length > LONGEST_TEXT:
        raise ArbitreError(f"its text is over the limit of {LONGEST_TEXT // MEGABYTE} MB: split it")


def check_unpacked(size: int) -> None:
    if size > LARGEST_UNPACKED:
        raise ArbitreError(f"it unpacks to more than the limit of {LARGEST_UNPACKED // MEGABYTE} MB")


def check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise too_deep()


def too_deep() -> ArbitreError:
    return ArbitreError(f"its nesting is deeper than the limit of {DEEPEST} levels")


def check_aliased(count: int) -> None:
    if count > MOST_ALIASED:
        raise ArbitreError(f"its YAML aliases expand to more than the limit of {MOST_ALIASED:,} values")


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise ArbitreError(f"a table is over the limit of {MOST_CELLS:,} cells: split it")
