"""What a file is by its first bytes, to tell people when its name says otherwise."""

import re
from dataclasses import dataclass

from arbitre_kb.errors import ArbitreError


@dataclass(frozen=True, slots=True)
class _Format:
    name: str
    suffixes: tuple[str, ...] = ()
    advice: str = ""
    """What to do with a format that has no reader."""


_TEXT = _Format("plain text", (".txt",))
_PDF = _Format("a PDF", (".pdf",))
_HTML = _Format("an HTML page", (".html", ".htm", ".xhtml", ".md", ".markdown"))
_DOCX = _Format("a Word document", (".docx",))
_XLSX = _Format("an Excel workbook", (".xlsx",))
_ODT = _Format("an OpenDocument text", (".odt",))
_ODS = _Format("an OpenDocument spreadsheet", (".ods",))
_ZIP = _Format("a ZIP archive", advice="unpack it")
_OLD_OFFICE = _Format("an Office 97-2003 file", advice="save it as .docx or .xlsx")
_RTF = _Format("an RTF document", advice="save it as .docx")
_PICTURE = _Format("a picture", advice="to read its text, print it to a PDF")
_ARCHIVE = _Format("a compressed archive", advice="unpack it")
_PACKAGES = (_DOCX, _XLSX, _ODT, _ODS)
_PACKAGE_SUFFIXES = {package.suffixes[0] for package in _PACKAGES}

_OPENINGS = (
    (re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-\d"), _PDF),
    (re.compile(rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument\.text", re.S), _ODT),
    (re.compile(rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument\.spreadsheet", re.S), _ODS),
    (re.compile(rb"PK\x03\x04|PK\x05\x06"), _ZIP),
    (re.compile(rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), _OLD_OFFICE),
    (re.compile(rb"\{\\rtf"), _RTF),
    (re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*", re.S), _PICTURE),
    (re.compile(rb"\x1f\x8b\x08|Rar!\x1a|7z\xbc\xaf"), _ARCHIVE),
    (re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype\s+html|html[\s>])", re.I), _HTML),
)
ENCRYPTED = "it is encrypted: save a copy without the password"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_GIT_LFS_POINTER = b"version https://git-lfs"


def check_signature(data: bytes, suffix: str, supported: bool) -> None:
    """Refuse a file that is not what its suffix says, or that has no reader."""
    if data.startswith(_GIT_LFS_POINTER):
        raise ArbitreError("it is a Git LFS pointer, not the file itself: run `git lfs pull`")
    found = _format(data, suffix)
    if found is _OLD_OFFICE and _ENCRYPTED_STREAM in data:
        raise ArbitreError(ENCRYPTED)
    if found is None or suffix in found.suffixes:
        return
    remedy = found.advice or f"rename it to end in {found.suffixes[0]}"
    if supported:
        raise ArbitreError(f"it is misnamed: it is {found.name}, not a {suffix} file; {remedy}")
    raise ArbitreError(f"it is {found.name}: {remedy}")


def _format(data: bytes, suffix: str) -> _Format | None:
    """None leaves the verdict to the suffix's own reader."""
    head = data[:1024]
    found = next((candidate for opening, candidate in _OPENINGS if opening.match(head)), None)
    if found is _ZIP:
        if b"word/document" in data:
            return _DOCX
        if b"xl/workbook.xml" in data:
            return _XLSX
        return None if suffix in _PACKAGE_SUFFIXES else _ZIP
    if found is None and suffix in {*_PACKAGE_SUFFIXES, ".pdf"} and b"%PDF" not in head:
        is_text = len(head) > 4 and all(byte >= 0x20 or byte in b"\t\n\r\f" for byte in head)
        return _TEXT if is_text else None
    return found
