"""The Markdown files of a game's rulings and house rules.

An entry is a heading whose link holds the rule's address, then the decision. It leaves out the
rule's number, which the next edition may give to another:

    ## Sur [Blessures](rule:regles/blessures-1f3a) — 2025-03-14, Camille
"""

import datetime
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.blocks import Markup, Outline
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.citation import shorten
from arbitre_kb.errors import ArbitreError
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import Rule

FORMAT = 1
SCHEME = "rule:"
_LONGEST_NAME = 40
_FILES = {
    False: ("rulings.md", "ruling", "Décisions d'arbitrage"),
    True: ("house-rules.md", "house", "Règles maison"),
}
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>#|$~{}]|=(?==)|&(?=#?\w+;)")
_BLOCK_MARKUP = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[-+=:!?]))")
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_AUTHOR = re.compile(r".*[—–-] \d[\d/-]{7,9}, (.+)")


def ruled_address(markup: Markup) -> str | None:
    """The id, without its game, of the rule that an entry's link names."""
    hrefs = (unquote(link.href) for link in markup.links)
    return next((href.removeprefix(SCHEME) for href in hrefs if href.startswith(SCHEME)), None)


def author_in(title: str) -> str | None:
    return found[1] if (found := _AUTHOR.fullmatch(title)) else None


def without_ruling_links(tree: Outline) -> Outline:
    """A ruling's link makes an amendment. It is not a reference too."""
    mended = {
        key: markup.without("link", SCHEME) for key, markup in tree.markup.items() if ruled_address(markup)
    }
    return replace(tree, markup=tree.markup | mended) if mended else tree


def _as_text(line: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", " ".join(_CONTROL_CODES.sub(" ", line).split()))


def record_ruling(
    folder: Path, rule: Rule, text: str, author: str | None, house: bool, date: datetime.date
) -> Path:
    paragraphs = [_BLOCK_MARKUP.sub(r"\g<0>\\", line) for line in map(_as_text, text.splitlines()) if line]
    name, kind, title = _FILES[house]
    path = folder / name
    if not paragraphs:
        raise ArbitreError(f"{path}: a ruling needs a text")
    signature = ", ".join(filter(None, (date.isoformat(), _as_text(author or ""))))
    about = _as_text(shorten(rule.title or rule.text, _LONGEST_NAME))
    heading = f"## Sur [{about}]({SCHEME}{rule.id.partition('/')[2]}) — {signature}"
    with locked_folder(folder):
        before = load_text(path).rstrip() if path.exists() and path.stat().st_size else ""
        opening = before or f"---\nformat: {FORMAT}\nkind: {kind}\ntitle: {title}\n---"
        write_bytes(path, ("\n\n".join([opening, heading, *paragraphs]) + "\n").encode())
    return path
