"""The Markdown files of a game's rulings and house rules.

An entry is a heading whose link holds the rule's address, then the decision. It leaves out the
rule's number, which the next edition may give to another, unless the rule has nothing else.
A general ruling's address is empty.

    ## Sur [Blessures](rule:regles/blessures-1f3a) — 2025-03-14, Camille

    <!-- {"event": "Open", "table": "4", "withdrawn": "2025-03-15, Camille"} -->

Format 2 added general rulings and that comment. A file that has neither stays in format 1.
"""

import datetime
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.blocks import Outline
from arbitre_ingest.corpus.layout import HOUSE_RULES, RULINGS
from arbitre_ingest.markup import Markup
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.citation import shorten
from arbitre_kb.errors import ArbitreError, RefusalError
from arbitre_kb.folding import fold
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import Rule, RulingState

FORMAT = 2
SCHEME = "rule:"
_GENERAL = "Décision générale"
_MAX_LABEL_CHARACTERS = 40
_FRONT_MATTER = {
    RULINGS: "---\nformat: 1\nkind: ruling\ntitle: Décisions d'arbitrage\n---",
    HOUSE_RULES: "---\nformat: 1\nkind: house\ntitle: Règles maison\n---",
}
_STAMP = re.compile(r"\A(---\n(?:(?!---).*\n)*?format: *)(\d{1,6})\b")
_HEADING = re.compile(r"(#{1,6}) ")
_RULE_LINK = re.compile(rf"\[((?:\\.|[^\]\\])*)\]\({SCHEME}([^)\s]*)\)")
_SIGNATURE = re.compile(r"[—–-] (\d[\d/-]{7,9})(?:, (.+))?$")
_MARKS = re.compile(r"\s*<!--\s*(\{.*\})\s*-->\s*")
_MEANT_AS_MARKS = re.compile(r"\s*<!--\s*\{.*\b(?:event|table|edited|withdrawn|closed)\b")
_TYPOGRAPHIC_QUOTE = re.compile(r"[“”]|« ?| ?»")
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>#|$~{}]|=(?==)|&(?=#?\w+;)")
_BLOCK_MARKUP = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[-+=:!?]))")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_AUTHOR = re.compile(r".*[—–-] \d[\d/-]{7,9}, (.+)")


@dataclass(frozen=True, slots=True)
class Entry:
    heading: str
    marks: Mapping[str, str]
    """`event` and `table`; then `edited`, `withdrawn` and `closed`, each with its date and who did it."""
    body: str
    """As Markdown."""
    lines: range = range(0)
    """Where it stands in its file, counted from 1."""

    @property
    def address(self) -> str:
        return unquote(self._link[2])

    @property
    def about(self) -> str | None:
        return _ESCAPE.sub(r"\1", self._link[1]) if self.address else None

    @property
    def date(self) -> str | None:
        return found[1] if (found := self._signature) else None

    @property
    def author(self) -> str | None:
        return _ESCAPE.sub(r"\1", found[2]) if (found := self._signature) and found[2] else None

    @property
    def state(self) -> RulingState:
        return (
            "withdrawn" if "withdrawn" in self.marks else "closed" if "closed" in self.marks else "in force"
        )

    @property
    def content(self) -> tuple[str | None, ...]:
        """What two entries share when they are the same ruling."""
        return (
            self.address,
            self.author,
            self.body,
            self.marks.get("event"),
            self.marks.get("table"),
        )

    @property
    def key(self) -> str:
        return hashlib.sha256(repr((self.date, *self.content)).encode()).hexdigest()[:10]

    @property
    def _link(self) -> re.Match[str]:
        return next(_RULE_LINK.finditer(self.heading))

    @property
    def _signature(self) -> re.Match[str] | None:
        return _SIGNATURE.search(self.heading, self._link.end())

    def marked(self, **changes: str | None) -> "Entry":
        """None, or no text, removes a mark."""
        marks = {name: one_line(value or "") for name, value in {**self.marks, **changes}.items()}
        return replace(self, marks={name: value for name, value in marks.items() if value})

    def markdown(self) -> str:
        marks = json.dumps(dict(self.marks), ensure_ascii=False)
        safe = marks.replace("--", "-\\u002d").replace("<", "\\u003c").replace(">", "\\u003e")
        safe = safe.replace("`", "\\u0060")
        return "\n\n".join(filter(None, [self.heading, f"<!-- {safe} -->" if self.marks else "", self.body]))


class RulingsFile:
    """Changes the lines of one entry, and leaves all the others as they were typed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = load_text(path) if path.exists() and path.stat().st_size else ""
        text = re.sub(r"\r\n?", "\n", text).rstrip() or _FRONT_MATTER[path.name]
        if (stamp := _STAMP.match(text)) and int(stamp[2]) > FORMAT:
            raise ArbitreError(f"{path}: written by a newer Arbitre (format {stamp[2]}): upgrade Arbitre")
        self._lines = text.split("\n")

    @property
    def entries(self) -> list[Entry]:
        return list(_entries(self._lines, self.path))

    def of_event(self, event: str) -> list[Entry]:
        """Whatever its case and accents."""
        wanted = fold(one_line(event))
        return [each for each in self.entries if wanted and fold(each.marks.get("event", "")) == wanted]

    def open_event(self, event: str | None) -> str | None:
        """Its name, as it was first spelt. One that is closed is refused."""
        known = self.of_event(event or "")
        if any("closed" in each.marks for each in known):
            raise RefusalError(f"{self.path}: the event {event!r} is closed", "closed_event")
        return known[0].marks["event"] if known else event

    def append(self, entry: Entry) -> None:
        self._lines += ["", *entry.markdown().split("\n")]

    def put(self, entry: Entry) -> None:
        """In place of the entry that has its `lines`, which moves those of the entries below."""
        self._lines[entry.lines.start - 1 : entry.lines.stop - 1] = entry.markdown().split("\n")

    def save(self) -> None:
        """The caller holds the lock of the game's folder."""
        text = "\n".join(self._lines) + "\n"
        if any(entry.marks or not entry.address for entry in self.entries):
            text = _STAMP.sub(rf"\g<1>{FORMAT}", text)
        write_bytes(self.path, text.encode())


def _entries(lines: list[str], path: Path) -> Iterator[Entry]:
    for start, line in enumerate(lines):
        if not (heading := _HEADING.match(line)) or not _RULE_LINK.search(line):
            continue
        ends = (end for end in range(start + 1, len(lines)) if _ends_entry(lines[end], len(heading[1])))
        end = next(ends, len(lines))
        while not lines[end - 1].strip():
            end -= 1
        marks: dict[str, str] = {}
        body = []
        for number, below in enumerate(lines[start + 1 : end], start + 2):
            if (found := _marks_in(below)) is None:
                if _MEANT_AS_MARKS.match(below):  # passed over, it would put a withdrawn ruling back in force
                    raise ArbitreError(
                        f"{path}: the comment of line {number} is damaged. "
                        'Write it on one line, as <!-- {"event": "Open", "table": "4"} -->'
                    )
                body.append(below)
            marks |= found or {}
        yield Entry(line.rstrip(), marks, "\n".join(body).strip("\n"), range(start + 1, end + 1))


def _ends_entry(line: str, level: int) -> bool:
    heading = _HEADING.match(line)
    return bool(heading and (len(heading[1]) <= level or _RULE_LINK.search(line)))


def _marks_in(line: str) -> dict[str, str] | None:
    """A word processor may have curled its quotation marks."""
    if comment := _MARKS.fullmatch(line):
        for text in (comment[1], _TYPOGRAPHIC_QUOTE.sub('"', comment[1])):
            with suppress(ValueError, RecursionError):
                return {name: one_line(str(value)) for name, value in json.loads(text).items() if value}
    return None


def ruled_address(markup: Markup) -> str | None:
    """The id, without its game, of the rule that an entry's link names."""
    hrefs = (unquote(link.href) for link in markup.links)
    return next((href.removeprefix(SCHEME) for href in hrefs if href.startswith(SCHEME)), None)


def author_in(title: str) -> str | None:
    return found[1] if (found := _AUTHOR.fullmatch(title)) else None


def without_ruling_links(tree: Outline) -> Outline:
    """A ruling's link makes an amendment. It is not a reference too."""
    unlinked = {
        key: markup.without("link", SCHEME)
        for key, markup in tree.markup.items()
        if ruled_address(markup) is not None
    }
    return replace(tree, markup=tree.markup | unlinked) if unlinked else tree


def one_line(text: str) -> str:
    return " ".join(_CONTROL_CODES.sub(" ", text).split())


def _as_text(line: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", one_line(line))


def as_body(text: str) -> str:
    paragraphs = [_BLOCK_MARKUP.sub(r"\g<0>\\", line) for line in map(_as_text, text.splitlines()) if line]
    if not paragraphs:
        raise RefusalError("a ruling needs a text", "empty_ruling")
    return "\n\n".join(paragraphs)


def _subject(rule: Rule | None) -> str:
    if rule is None:
        return f"[{_GENERAL}]({SCHEME})"
    label = _as_text(shorten(rule.title or rule.text or rule.number or "", _MAX_LABEL_CHARACTERS))
    link = f"[{label}]({SCHEME}{rule.id.partition('/')[2]})"
    return f"Sur « {link} »" if rule.text and not rule.title else f"Sur {link}"


def record_ruling(
    folder: Path,
    rule: Rule | None,
    text: str,
    author: str | None,
    house: bool,
    date: datetime.date,
    event: str | None = None,
    table: str | None = None,
) -> Path:
    """Once: not if the same was given that day, or is still the last word on its rule."""
    signature = ", ".join(filter(None, (date.isoformat(), _as_text(author or ""))))
    entry = Entry(f"## {_subject(rule)} — {signature}", {}, as_body(text))
    with locked_folder(folder):
        file = RulingsFile(folder / (HOUSE_RULES if house else RULINGS))
        entry = entry.marked(event=file.open_event(event), table=table)
        others = [each for each in file.entries if each.address == entry.address and each.state == "in force"]
        recent = [each for each in others if each.date == entry.date or each is others[-1]]
        if all(each.content != entry.content for each in recent):
            file.append(entry)
            file.save()
    return file.path
