"""The ZIP package of an office file. Nothing is unpacked to disk, and no entity or link is followed."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree
from lxml.etree import _Element

from arbitre_ingest.read import limits
from arbitre_ingest.read.metadata import stated
from arbitre_ingest.read.signatures import ENCRYPTED
from arbitre_kb.errors import ArbitreError

_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    ValueError,
    OverflowError,
)
_ENCRYPTED_FLAG = 0x1
_DOCTYPE = re.compile(rb"<!DOCTYPE|<\x00!\x00D\x00O\x00C")
_STRICT_NAMESPACES = (
    (b"purl.oclc.org/ooxml/wordprocessingml/main", b"schemas.openxmlformats.org/wordprocessingml/2006/main"),
    (
        b"purl.oclc.org/ooxml/officeDocument/relationships",
        b"schemas.openxmlformats.org/officeDocument/2006/relationships",
    ),
)
_PROPERTY_NAMES = ("title", "category", "version")


class Package:
    def __init__(self, data: bytes) -> None:
        with _unpacking():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        members = self._archive.infolist()
        # zipfile never yields more than a member's declared size, so the sum can be trusted.
        limits.check_unpacked(sum(member.file_size for member in members))
        if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
            raise ArbitreError(ENCRYPTED)
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise ArbitreError("it is damaged: no office program packs a file this way")
        self.names = frozenset(self._archive.namelist())
        self._images: dict[str, bytes] = {}

    def part(self, name: str) -> bytes:
        """Empty if there is no such part."""
        if name not in self.names:
            return b""
        with _unpacking(), self._archive.open(name) as member:
            return member.read(self._archive.getinfo(name).file_size)

    def image(self, name: str) -> bytes:
        """Unpacked once, however often it is shown."""
        if name not in self._images:
            self._images[name] = self.part(name)
        return self._images[name]

    def stream(self, name: str, *tags: str) -> Iterator[_Element]:
        """The elements of these local names, in a part too large to be kept whole."""
        source, wanted = io.BytesIO(self._source(name)), [f"{{*}}{tag}" for tag in tags]
        with _parsing(name):
            for _, element in etree.iterparse(source, tag=wanted, resolve_entities=False, huge_tree=True):
                yield element
                element.clear()

    def _source(self, name: str) -> bytes:
        """An XML part that is safe to give to any parser."""
        data = self.part(name)
        if _DOCTYPE.search(data):
            raise ArbitreError("it declares XML entities, which no office program does: save it again")
        return data

    def xml(self, name: str) -> _Element:
        """An empty element if there is no such part."""
        data = self._source(name) or b"<absent/>"
        for strict, usual in _STRICT_NAMESPACES:
            data = data.replace(strict, usual)
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
        )
        with _parsing(name):
            root = etree.fromstring(data, parser)
        if len(data) > limits.MAX_TEXT_CHARACTERS:
            limits.check_text(int(root.xpath("string-length()")))
        return root

    def properties(self, name: str) -> dict[str, str]:
        """Without dates and language: they are those of the last save and of the spelling checker."""
        root = self.xml(name)
        custom = (*root.iter("{*}user-defined"), *self.xml("docProps/custom.xml"))
        named = [(key, root.findtext(f".//{{*}}{key}") or "") for key in _PROPERTY_NAMES]
        for element in custom:
            key = next((value for key, value in element.items() if str(key).endswith("name")), "")
            named.append((key, "".join(element.itertext())))
        return stated(named)


@contextmanager
def _parsing(name: str) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise limits.too_deep() from error
        raise ArbitreError(f"it is damaged: {name} is not well-formed XML") from error


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except _ZIP_ERRORS as error:
        raise ArbitreError("it is truncated or damaged: download or save it again") from error
