"""Bytes to text, whichever way an editor, a spreadsheet or an old computer saved them."""

import base64
import codecs
import re
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path

from arbitre_ingest.read import limits
from arbitre_ingest.read.conflicts import both_sides
from arbitre_kb.errors import ArbitreError

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY_ENCODINGS = ("cp1252", "mac_roman", "iso8859_15", "cp850")
_SAMPLE_CHARACTERS = 200_000

_BINARY_CODE = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NON_ASCII = re.compile("[^\x00-\x7f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_LIKELY_FRENCH = re.compile(
    r"[éèàêçù«»\xa0…–—“”•€°]|(?<=[a-zA-Z])[’âîôûëïœ]|(?<![a-zA-Z])[ÉÈÊÀÇÔÎŒœâîô]|(?<=[A-Z])[ÉÈÊÔÎŒ](?![a-z])"
)
_UNLIKELY_FRENCH = re.compile(
    r"(?<=[a-zA-Z])[«»…–—“”•€°](?=[a-zA-Z])|(?<![^\W\d])[èê](?![^\W\d])|(?<![a-zA-Z])ç(?![a-z])|\ufffd"
)
_UTF8_READ_AS_WINDOWS = re.compile("[ÂÃ][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|Å[’“]|â[€†‚][^\x00-\x7f]")
_LINE_END = re.compile("\r\r\n|\r\n?|[\x0b\x85\u2028\u2029]")
_FIXED_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_OPENING_FENCE = re.compile(r"\s*```\w*(?=\n)")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff]")


def load_text(path: Path) -> str:
    """The decoded text of a file, with both sides of a git conflict. Its errors name the file."""
    try:
        return both_sides(decode(load_bytes(path)), path.suffix.lower())
    except ArbitreError as error:
        raise ArbitreError(f"{path}: {error}") from error


def load_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise ArbitreError("it is a folder, not a file")
        if not stat.S_ISREG(status.st_mode):
            raise ArbitreError("it is not an ordinary file")
        limits.check_file(status.st_size)
        return path.read_bytes()
    except FileNotFoundError as error:
        raise ArbitreError("no such file") from error
    except OSError as error:
        raise ArbitreError(f"cannot be read: {error.strerror}") from error


def decode(data: bytes, declared: str | None = None, *, marked_up: bool = False) -> str:
    """Text with composed accents, `\\n` line ends and ordinary spaces.

    `declared` is the encoding that the file names. Editors leave it stale, so Unicode is tried first.
    The reader of a `marked_up` file checks the length of its text, which is less than the file's.
    """
    text = _characters(data, declared).rstrip("\x00\x1a")
    if not marked_up:
        limits.check_text(len(text))
    sample = text[:_SAMPLE_CHARACTERS]
    if len(_BINARY_CODE.findall(sample)) > 2 + len(sample) // 20:
        raise ArbitreError("it holds binary data, not text")
    if "Ã" in text or "â€" in text:
        text = _UTF8_READ_AS_WINDOWS.sub(_encoded_once, text)
    text = _FIXED_SPACE.sub(" ", _LINE_END.sub("\n", _TERMINAL_COLOUR.sub("", text)))
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\x00", ""))


def unfenced(text: str) -> str:
    """Data copied from a forum or a chat comes in a Markdown code block. Lines keep their numbers."""
    if (fence := _OPENING_FENCE.match(text)) and text.rstrip().endswith("\n```"):
        return "\n" * fence[0].count("\n") + text.rstrip()[fence.end() : -len("```")]
    return text


def data_of_base64(text: str) -> bytes:
    """Empty if it is damaged."""
    try:
        return base64.b64decode(f"{text}==")
    except ValueError:
        return b""


def tidy(text: str) -> str:
    """One line of visible, composed characters between single spaces."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", _TERMINAL_COLOUR.sub("", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _characters(data: bytes, declared: str | None) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            if data.startswith(tuple(mark for mark, _ in _MARKS)):
                raise ArbitreError(f"its {encoding.upper()} text is truncated or damaged") from error
            raise ArbitreError("it holds binary data, not text") from error
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        cut_short = error.reason == "unexpected end of data"
        if cut_short and not data[: error.start].isascii() and data[error.start] in b"\xc2\xc3\xc5\xe2":
            raise ArbitreError("it is truncated: its text stops in the middle of a character") from error
    mixed = data.decode(errors="surrogateescape")
    if len(_STRAY_BYTE.findall(mixed, 0, _SAMPLE_CHARACTERS)) < 0.8 * len(
        _NON_ASCII.findall(mixed, 0, _SAMPLE_CHARACTERS)
    ):
        return _STRAY_BYTE.sub(lambda stray: _as_windows(ord(stray[0]) - 0xDC00), mixed)
    # Browsers read a page that declares Latin-1 as Windows-1252, which the guess below tries first.
    with suppress(LookupError, ValueError):
        if declared and codecs.lookup(declared).name.startswith(("cp", "iso8859-1", "mac")):
            return data.decode(declared.lower().replace("iso-8859-1", "cp1252"))
    return data.decode(_legacy_encoding(data[:_SAMPLE_CHARACTERS]), errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:2000]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) * 0.3 and min(even, odd) < len(head) * 0.02:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _legacy_encoding(sample: bytes) -> str:
    """Statistical detectors confuse these encodings on short texts; French spelling does not."""

    def frenchness(encoding: str) -> int:
        text = sample.decode(encoding, errors="replace")
        return len(_LIKELY_FRENCH.findall(text)) - 2 * len(_UNLIKELY_FRENCH.findall(text))

    if sum(byte > 0x7F for byte in sample) > 10 + len(sample) * 0.35:
        raise ArbitreError("it holds binary data, or text in an unknown encoding: save it as UTF-8")
    return max(_LEGACY_ENCODINGS, key=frenchness)


def _as_windows(byte: int) -> str:
    return bytes([byte]).decode("cp1252", errors="replace")


def _encoded_once(garbled: re.Match[str]) -> str:
    data = b"".join(bytes([ord(c)]) if ord(c) < 256 else c.encode("cp1252", "replace") for c in garbled[0])
    try:
        return data.decode()
    except UnicodeDecodeError:
        return garbled[0]
