"""The files that go with a document: the text that OCR found in it, and the pictures that it names."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arbitre_ingest.atomic import replacing, write_bytes
from arbitre_ingest.blocks import Reading
from arbitre_ingest.corpus.discover import Discovery, GameSource, SourceFile
from arbitre_ingest.read.image_files import named_files
from arbitre_ingest.read.tesseract import transcript_path
from arbitre_kb.errors import ArbitreError

_IMAGE_SUFFIXES = {".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".tif", ".tiff", ".webp"}


def keep_transcript(file: SourceFile, reading: Reading, source: GameSource) -> None:
    if reading.transcript and _may_write(file.path, source):
        write_bytes(transcript_path(file.path), reading.transcript)


def settle_transcripts(found: Discovery) -> None:
    """A transcript follows a PDF that was renamed, and leaves with one that has left: it holds its text."""
    sources = [*found.games.values(), *found.emptied]
    for path in found.transcripts:
        if not any(_may_write(path, source) for source in sources):
            continue
        with suppress(OSError, ValueError, KeyError, TypeError):  # its PDF's reading reports a damaged one
            with path.open("rb") as file:
                digest = json.loads(file.readline())["sha256"]
            places = [
                transcript_path(file.path)
                for source in sources
                for file in source.files
                # A file that cannot be opened has no hash.
                if file.sha256 == digest or (not file.sha256 and transcript_path(file.path) == path)
                if _may_write(file.path, source)
            ]
            if path not in places:
                free = [place for place in places if not place.exists()]
                if free:
                    path.rename(free[0])
                else:
                    path.unlink()


def _may_write(path: Path, source: GameSource) -> bool:
    return bool(source.home and path.is_relative_to(source.home) and os.access(path.parent, os.W_OK))


def copy_companions(original: Path, copy: Path, reading: Reading) -> None:
    """Pictures keep their place beside the document. None takes the place of another file."""
    stored = transcript_path(original)
    if transcript := reading.transcript or (stored.read_bytes() if stored.is_file() else b""):
        write_bytes(transcript_path(copy), transcript)
    beside = original.parent.resolve()
    for picture in _named_pictures(reading, beside):
        if not (target := copy.parent / picture.relative_to(beside)).exists():
            with replacing(target) as draft:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(picture, draft)


def _named_pictures(reading: Reading, beside: Path) -> Iterator[Path]:
    for block in reading.blocks:
        for picture in (*block.markup.figures, *(span.icon for span in block.markup.spans)):
            with suppress(ArbitreError):  # the build reports it
                paths = named_files(picture.path, beside, beside) if picture and picture.path else []
                images = (path for path in paths if path.suffix.lower() in _IMAGE_SUFFIXES)
                yield from filter(os.path.isfile, images)
