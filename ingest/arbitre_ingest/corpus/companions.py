"""The files that go with a document: the text that OCR found in it, and the pictures that it names."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arbitre_ingest.atomic import replacing, write_bytes
from arbitre_ingest.blocks import Reading
from arbitre_ingest.corpus.layout import is_game_folder
from arbitre_ingest.illustration import named_files
from arbitre_ingest.read.tesseract import transcript_path
from arbitre_kb.errors import ArbitreError

_IMAGE_SUFFIXES = {".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".tif", ".tiff", ".webp"}


def keep_transcript(pdf: Path, transcript: bytes, folder: Path | None) -> None:
    """Only a game's folder in a corpus gets one: a build leaves other folders as it found them."""
    if folder and is_game_folder(folder) and pdf.is_relative_to(folder) and os.access(pdf.parent, os.W_OK):
        write_bytes(transcript_path(pdf), transcript)


def copy_companions(original: Path, copy: Path, reading: Reading) -> None:
    """Pictures keep their place beside the document. None takes the place of another file."""
    if transcript_path(original).is_file():
        write_bytes(transcript_path(copy), transcript_path(original).read_bytes())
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
