"""What does this file say? One reader a format, each imported only when it is needed."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.bbcode import without_bbcode
from arbitre_ingest.read.conflicts import both_sides
from arbitre_ingest.read.data.field_names import announced_by
from arbitre_ingest.read.decoding import decode, load_bytes
from arbitre_ingest.read.signatures import check_signature
from arbitre_ingest.read.tesseract import transcript_path
from arbitre_kb.errors import ArbitreError
from arbitre_kb.memory import NO_MEMORY, is_lack_of_memory

Progress = Callable[[int, int], None]

# Each takes the file's bytes.
_DOCUMENT_READERS = {
    ".docx": "office.docx:read_docx",
    ".htm": "web.page:read_page",
    ".html": "web.page:read_page",
    ".odt": "office.odt:read_odt",
    ".xhtml": "web.page:read_page",
}
# These also take what the file's name announces, as cards and rules can have the very same fields.
_DATA_READERS = {
    ".csv": "data.csv:read_csv",
    ".json": "data.json:read_json",
    ".jsonl": "data.json:read_json",
    ".ods": "data.ods:read_ods",
    ".tsv": "data.csv:read_csv",
    ".xlsx": "data.xlsx:read_xlsx",
    ".yaml": "data.yaml:read_yaml",
    ".yml": "data.yaml:read_yaml",
}
_TEXT_SUFFIXES = (".markdown", ".md", ".txt")
SUFFIXES = frozenset({*_DOCUMENT_READERS, *_DATA_READERS, *_TEXT_SUFFIXES, ".pdf"})

_EMBEDDED_PICTURE = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=]+")


class NoTextError(ArbitreError):
    """The file is sound, but says nothing."""


def read(path: Path, progress: Progress | None = None) -> Reading:
    """A file's blocks. `progress(done, total)` is called for each page of a PDF."""
    try:
        reading = _read(path, progress)
        limits.check_text(sum(len(block.text) + sum(map(len, block.cells)) for block in reading.blocks))
        has_text = any(block.text.strip() or block.title or block.cells for block in reading.blocks)
        if not has_text and not reading.findings:
            raise NoTextError("it holds no text")
    except Exception as error:
        if is_lack_of_memory(error):
            raise ArbitreError(f"{path}: {NO_MEMORY}") from None
        if isinstance(error, NoTextError):
            raise NoTextError(f"{path}: {error}") from error
        if isinstance(error, ArbitreError):
            raise ArbitreError(f"{path}: {error}") from error
        raise
    return reading


def _read(path: Path, progress: Progress | None) -> Reading:
    suffix = path.suffix.lower()
    data = load_bytes(path)
    if not data:
        raise NoTextError("the file is empty")
    check_signature(data, suffix, supported=suffix in SUFFIXES)
    if suffix == ".pdf":
        from arbitre_ingest.read.pdf import read_pdf

        return read_pdf(data, path.name, progress, _transcript(path))
    if suffix in _TEXT_SUFFIXES:
        return _read_prose(data, suffix)
    if suffix in _DOCUMENT_READERS:
        return _reader(_DOCUMENT_READERS[suffix])(data)
    if suffix in _DATA_READERS:
        return _reader(_DATA_READERS[suffix])(data, announced_by(path.stem))
    raise ArbitreError(f"unsupported format; Arbitre reads {', '.join(sorted(SUFFIXES))}")


def _transcript(pdf: Path) -> bytes:
    path = transcript_path(pdf)
    try:
        return load_bytes(path) if os.path.isfile(path) else b""  # noqa: PTH113 (the name may be too long)
    except ArbitreError as error:
        raise ArbitreError(f"{path.name}: {error}") from error


def _reader(name: str) -> Callable[..., Reading]:
    reader: Callable[..., Reading] = resolve_name(f"{__name__}.{name}")
    return reader


def _read_prose(data: bytes, suffix: str) -> Reading:
    from arbitre_ingest.read.markdown import read_markdown
    from arbitre_ingest.read.text import has_markdown_signs, looks_like_markdown, read_text

    if len(data) > limits.MAX_TEXT_CHARACTERS:
        data = _EMBEDDED_PICTURE.sub(b"", data)
    text = without_bbcode(both_sides(decode(data), suffix))
    is_markdown = looks_like_markdown(text) if suffix == ".txt" else has_markdown_signs(text)
    return read_markdown(text) if is_markdown else read_text(text)
