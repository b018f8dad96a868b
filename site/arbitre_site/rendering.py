"""The templates, and what every page is given."""

import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from operator import attrgetter
from pathlib import Path

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from arbitre_kb.llm.settings import is_configured
from arbitre_site import paths, wording
from arbitre_site.prose import lines, typeset
from arbitre_site.views import entries, library

TEMPLATES = Path(__file__).with_name("templates")
ASSETS = Path(__file__).with_name("assets")


@dataclass(frozen=True, slots=True)
class Site:
    """Where and how the pages are shown."""

    lang: str
    address: str | None = None
    """The full URL of the root, where it is known."""
    root: str | None = None
    """The path of the root. Without it, links are relative."""
    tables: str | None = None
    """The path of Datasette's tables: only a live site has one."""
    version: str = ""
    """Of the content that a static page loads. It stands in URLs, so that no cache serves an older one."""
    desk: bool = False

    @property
    def version_query(self) -> str:
        return f"?v={self.version}" if self.version else ""

    def root_of(self, page: str) -> str:
        return self.root or paths.root_from(page)


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling takes longer than republishing a game. As with .pyc files, keeping the result is optional."""

    def __init__(self) -> None:
        settings = zlib.crc32(Path(__file__).read_bytes() + jinja2.__version__.encode())
        super().__init__(str(TEMPLATES / "__pycache__"), f"{settings:x}-%s.cache")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def _environment(lang: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        bytecode_cache=_CompiledTemplates(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {
        "typeset": typeset,
        "lines": lines,
        "date": partial(wording.date, lang),
        "file_size": partial(wording.file_size, lang),
        "play": partial(library.play, lang),
        "hue": library.hue,
        "initials": library.initials,
    }
    environment.globals |= {
        "lang": lang,
        "t": wording.words(lang),
        "wording": partial(wording.words, lang),
        "counted": partial(wording.counted, lang),
        "by_letter": partial(entries.by_letter, name=attrgetter("title")),
        "has_reader": is_configured,
        "paths": paths,
        "blank": defaultdict(str),
        "most_tiles": library.MOST_TILES,
    }
    return environment


@cache
def _assets_version() -> str:
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in assets().values())):x}"


def render(site: Site, template: str, page: str, **context: object) -> str:
    defaults = {"game": None, "tabs": (), "tiles": (), "previews": None, "search": None, "answer": None}
    defaults["club"] = None
    shared = {"site": site, "page": page, "root": site.root_of(page), "live": site.tables is not None}
    shared["asset"] = lambda name: f"{site.root_of(page)}assets/{name}?v={_assets_version()}"
    return _environment(site.lang).get_template(template).render(defaults | shared | context)


def assets() -> dict[str, Path]:
    return {f"assets/{file.name}": file for file in sorted(ASSETS.iterdir()) if not file.name.startswith(".")}
