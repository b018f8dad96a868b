"""One game's pictures and printed pages, as far as their files exist."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from arbitre_kb.model import GameContent, Picture, Region, Sheet
from arbitre_kb.pictures import folder

FileSizes = Mapping[str, int]
"""In bytes, by the name of a picture's file."""

# No way out of the folder, whatever a database says.
_FILE_NAME = re.compile(r"[0-9a-z-]+\.(?:webp|svg)")


def stored_file(db: Path, name: str | None) -> Path | None:
    if name and _FILE_NAME.fullmatch(name):
        with suppress(OSError):
            if (file := folder(db) / name).is_file():
                return file
    return None


def stored_sizes(db: Path, content: GameContent) -> FileSizes:
    """Of the game's pictures that are beside this database."""
    names = {picture.file for picture in content.pictures} | {sheet.file for sheet in content.sheets}
    sizes = {}
    for name in names:
        if file := stored_file(db, name):
            with suppress(OSError):
                sizes[file.name] = file.stat().st_size
    return dict(sorted(sizes.items()))


def page_numbers(sheets: Sequence[Sheet], rank: int) -> list[int]:
    """Those printed on one of a document's sheets. A wide sheet two pages from its neighbour is a spread."""
    sheet = sheets[rank]
    if not sheet.page:
        return []
    neighbours = [each.page for each in sheets[max(rank - 1, 0) : rank + 2]]
    is_spread = sheet.width > sheet.height and not {sheet.page - 2, sheet.page + 2}.isdisjoint(neighbours)
    return [sheet.page, sheet.page + 1] if is_spread and sheet.page + 1 not in neighbours else [sheet.page]


class Gallery:
    def __init__(self, content: GameContent, files: FileSizes) -> None:
        self.files = files
        self.figures: dict[str, list[Picture]] = defaultdict(list)
        """By rule, with those whose file is missing: their captions are text."""
        self.icons: dict[str, list[Picture]] = defaultdict(list)
        """By rule, in reading order."""
        for picture in sorted(content.pictures, key=lambda each: (each.part != "title", each.start)):
            if picture.rule and picture.kind in ("figure", "icon"):
                (self.figures if picture.kind == "figure" else self.icons)[picture.rule].append(picture)
        covers = (each for each in content.pictures if each.kind == "cover" and each.file in files)
        self.cover = next(covers, None)
        self.sheets: dict[str, list[Sheet]] = {}
        """By document, for those whose pages can be shown."""
        shown = {sheet.document for sheet in content.sheets if sheet.file in files}
        for sheet in sorted(content.sheets, key=lambda sheet: sheet.sheet):
            if sheet.document in shown:
                self.sheets.setdefault(sheet.document, []).append(sheet)
        self.regions: dict[str, list[Region]] = {}
        for region in content.regions:
            self.regions.setdefault(region.rule, []).append(region)
