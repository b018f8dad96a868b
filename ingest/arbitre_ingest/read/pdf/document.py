"""Opening a PDF, and taking from it all that the later steps need."""

import math
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pypdfium2

from arbitre_ingest.parallel import can_fork, in_parallel, workers
from arbitre_ingest.read.limits import check_pages, check_text
from arbitre_ingest.read.pdf import engine
from arbitre_ingest.read.pdf.loading import load_page
from arbitre_ingest.read.pdf.page import Page

_MAX_BOOKMARKS = 20_000
_MIN_PAGES_PER_FORK = 4
_MIN_PAGES_PER_SPAWN = 20
_BATCHES_PER_WORKER = 8


@dataclass(frozen=True, slots=True)
class Bookmark:
    title: str
    depth: int
    page: int


@dataclass(frozen=True, slots=True)
class Contents:
    pages: list[Page]
    bookmarks: list[Bookmark]
    title: str
    """As the file's properties give it."""
    damaged: list[int]
    """The indexes of the pages that could not be loaded."""
    truncated: bool


def load(data: bytes, progress: Callable[[int, int], None] | None) -> Contents:
    with engine.opened(data) as document:
        count = len(document)
        check_pages(count)
        title = engine.readable(lambda: document.get_metadata_value("Title"))
        bookmarks = _bookmarks(document)
    pages, damaged, length = [], [], 0
    for index, page in enumerate(_all_pages(data, count)):
        if page:
            pages.append(page)
            check_text(length := length + sum(len(line.text) for line in page.lines))
        else:
            damaged.append(index)
        if progress:
            progress(index + 1, count)
    return Contents(pages, bookmarks, title, damaged, engine.is_truncated(data))


def page_workers(pages: int) -> int:
    """As many as are worth starting."""
    return max(1, min(workers(), pages // (_MIN_PAGES_PER_FORK if can_fork() else _MIN_PAGES_PER_SPAWN)))


def _all_pages(data: bytes, count: int) -> Iterator[Page | None]:
    cores = page_workers(count)
    step = math.ceil(max(count, 1) / (cores * _BATCHES_PER_WORKER))
    batches = [(data, range(start, min(start + step, count))) for start in range(0, count, step)]
    with in_parallel(_pages, batches, cores) if cores > 1 else nullcontext(map(_pages, batches)) as results:
        for pages in results:
            yield from pages


def _pages(batch: tuple[bytes, range]) -> list[Page | None]:
    """None for a page that cannot be loaded."""
    data, indexes = batch
    pages: list[Page | None] = []
    with engine.opened(data) as document:
        for index in indexes:
            try:
                pages.append(load_page(document, index))
            except pypdfium2.PdfiumError:
                pages.append(None)
    return pages


def _bookmarks(document: Any) -> list[Bookmark]:
    found = []
    for bookmark in islice(document.get_toc(), _MAX_BOOKMARKS):
        destination = bookmark.get_dest()
        if destination and (index := destination.get_index()) is not None:
            found.append(Bookmark(engine.readable(bookmark.get_title), bookmark.level, index))
    return found
