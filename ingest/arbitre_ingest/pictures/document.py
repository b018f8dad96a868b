"""The rows of one document's pictures."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from arbitre_ingest.blocks import Outline, wording
from arbitre_ingest.corpus.discover import SourceFile
from arbitre_ingest.illustration import ICON_KEY_LENGTH, Area, Illustration, PrintedSheet
from arbitre_ingest.pictures.blanking import blanks
from arbitre_ingest.pictures.folder import FolderError, StoredPicture
from arbitre_ingest.pictures.gallery import Gallery
from arbitre_ingest.pictures.images import MAX_SIDE_PIXELS
from arbitre_ingest.pictures.rendering import COVER_SIDE_PIXELS, Crop, CropKind, crop_of
from arbitre_ingest.pictures.uses import Use, ornaments
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.model import Finding, Sheet

_ICON_SIDE_PIXELS = 128
_SIDE_PIXELS = {"cover": COVER_SIDE_PIXELS, "icon": _ICON_SIDE_PIXELS}
_MAX_NAMED_IN_FINDING = 3
_MAX_ADDRESS_CHARACTERS = 80


@dataclass(slots=True)
class Made:
    use: Use
    picture: StoredPicture | None = None
    """None when pictures are off, or this one cannot be shown."""
    key: str = ""
    """An icon's, by which game.toml names it."""


@dataclass(slots=True)
class DocumentPictures:
    sheets: list[Sheet] = field(default_factory=list)
    made: list[Made] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def from_pdf(
    tree: Outline,
    file: SourceFile,
    printed: Sequence[PrintedSheet],
    uses: Sequence[Use],
    gallery: Gallery,
    progress: Callable[[int, int], None] | None,
) -> DocumentPictures:
    document = tree.document
    texts = [
        document.title,
        *(f"{rule.number or ''} {wording(rule.title, rule.text)}" for rule in tree.rules),
    ]
    published = plain(" ".join(texts))
    by_number = {sheet.sheet: sheet for sheet in printed}
    hidden = {sheet.sheet: blanks(sheet, published) for sheet in printed}

    def crop(kind: CropKind, area: Area) -> Crop:
        return crop_of(kind, by_number[area.sheet], area, hidden[area.sheet])

    pages = {sheet.sheet: crop("sheet", Area(sheet.sheet, 0, 0, 1, 1)) for sheet in printed}
    first_of_key: dict[str, Crop] = {}
    crops = {}
    for use in uses:
        if (area := use.illustration.area) and use.kind != "card":
            own = crop(use.kind, area)
            crops[use] = first_of_key.setdefault(key, own) if (key := use.illustration.key) else own
    stored = gallery.add_crops(file, [*pages.values(), *crops.values()], progress)
    result = DocumentPictures(
        made=[Made(use, stored.get(each), use.illustration.key) for use, each in crops.items()]
    )
    for sheet in printed:
        picture = stored.get(pages[sheet.sheet])
        name, width, height = picture or (None, *pages[sheet.sheet].whole)
        result.sheets.append(Sheet(document.id, document.game, sheet.sheet, sheet.page, name, width, height))
        if gallery.is_open and not picture:
            message = f"page {sheet.sheet} of the file cannot be drawn, so it has no picture"
            result.findings.append(
                Finding(
                    "picture",
                    message,
                    page=sheet.page,
                    path=file.relative,
                    topic="page_not_drawn",
                    subject=str(sheet.sheet),
                )
            )
    return result


def from_images(
    uses: Sequence[Use], path: str, beside: Path, root: Path, gallery: Gallery
) -> DocumentPictures:
    """Of image files that the file `path` embeds, or names from the folder `beside`."""
    made = []
    failures: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        made.append(each := Made(use))
        try:
            data = gallery.load(use.illustration, beside, root)
            each.key = hashlib.sha256(data).hexdigest()[:ICON_KEY_LENGTH] if use.kind == "icon" else ""
            side = _SIDE_PIXELS.get(use.kind, MAX_SIDE_PIXELS)
            each.picture = gallery.add(data, side, use.illustration.cropped)
        except FolderError:
            raise
        except ArbitreError as error:
            failures[str(error)].append(use)
    unwanted = ornaments([each.picture for each in made if each.picture and each.use.kind == "figure"])
    kept = [each for each in made if each.use.kind != "figure" or each.picture not in unwanted]
    return DocumentPictures([], kept, list(_findings(failures, path)) if gallery.is_open else [])


def _findings(failures: dict[str, list[Use]], path: str) -> Iterator[Finding]:
    for cause, uses in failures.items():
        first, *others = dict.fromkeys(_label(use.illustration) for use in uses)
        also = ", ".join(others[:_MAX_NAMED_IN_FINDING]) + ", …" * (len(others) > _MAX_NAMED_IN_FINDING)
        message = f"{first} is left out: {cause}" + (f" (and {len(others)} more: {also})" if others else "")
        rule = uses[0].rule
        yield Finding(
            "picture",
            message,
            rule.line if rule else None,
            path=path,
            topic="picture_left_out",
            subject=uses[0].illustration.path,
            rule=rule.id if rule else None,
        )


def _label(illustration: Illustration) -> str:
    name = (illustration.path or illustration.name)[:_MAX_ADDRESS_CHARACTERS]
    return f"the picture {name!r}" if name else "an embedded picture"
