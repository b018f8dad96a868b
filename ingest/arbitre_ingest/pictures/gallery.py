"""One game's pictures: each is made once, and found again by what it was made from."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from contextlib import nullcontext
from pathlib import Path

from arbitre_ingest.corpus.discover import SourceFile
from arbitre_ingest.illustration import UNCROPPED, Illustration, Margins
from arbitre_ingest.parallel import in_parallel
from arbitre_ingest.pictures.folder import Record, StoredPicture, load_record, save_record, store
from arbitre_ingest.pictures.images import MAX_SIDE_PIXELS, converted
from arbitre_ingest.pictures.rendering import Batch, Crop, render
from arbitre_ingest.read.image_files import load_first, named_files
from arbitre_ingest.read.pdf.document import page_workers

_SHEETS_PER_BATCH = 3


class Gallery:
    def __init__(self, folder: Path, game: str, is_open: bool) -> None:
        self.is_open = is_open
        """False when pictures are off: nothing is then stored."""
        self._folder = folder
        self._game = game
        self._earlier = load_record(folder, game).made
        self._made: dict[str, StoredPicture] = {}
        self._sources: set[Path] = set()

    def load(self, illustration: Illustration, beside: Path, root: Path) -> bytes:
        """An embedded image, or the file that a document in the folder `beside` names, if `root` holds it."""
        if not illustration.path:
            return illustration.data
        paths = named_files(illustration.path, beside, root)
        self._sources.update(paths)
        return load_first(paths)

    def add(
        self, data: bytes, side: int = MAX_SIDE_PIXELS, cropped: Margins = UNCROPPED
    ) -> StoredPicture | None:
        """Store an image file. An `ArbitreError` says why it cannot be shown."""
        if not self.is_open:
            return None
        key = _cache_key(hashlib.sha256(data).hexdigest(), side, cropped)
        if key not in self._made:
            self._made[key] = self._earlier.get(key) or store(self._folder, converted(data, side, cropped))
        return self._made[key]

    def add_crops(
        self, pdf: SourceFile, crops: Iterable[Crop], progress: Callable[[int, int], None] | None
    ) -> dict[Crop, StoredPicture]:
        """Store parts of a PDF's pages. Those that cannot be drawn are left out."""
        keys = {crop: _cache_key(pdf.sha256, crop) for crop in crops if self.is_open}
        stored = {crop: self._earlier[key] for crop, key in keys.items() if key in self._earlier}
        by_sheet = defaultdict(list)
        for crop in keys:
            if crop not in stored:
                by_sheet[crop.area.sheet].append(crop)
        sheets = list(by_sheet.values())
        batches = [
            Batch(pdf.path, self._folder, sheets[start : start + _SHEETS_PER_BATCH])
            for start in range(0, len(sheets), _SHEETS_PER_BATCH)
        ]
        count = min(page_workers(len(sheets)), len(batches))
        with (
            in_parallel(render, batches, count) if count > 1 else nullcontext(map(render, batches)) as results
        ):
            for done, made in enumerate(results, 1):
                stored |= made
                if progress:
                    progress(min(done * _SHEETS_PER_BATCH, len(sheets)), len(sheets))
        self._made |= {keys[crop]: picture for crop, picture in stored.items()}
        return stored

    def close(self, used: Container[str | None]) -> None:
        """The files that are not `used` will be removed."""
        made = {key: picture for key, picture in self._made.items() if picture.file in used}
        save_record(self._folder, self._game, Record(made, self._sources))


def _cache_key(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:24]
