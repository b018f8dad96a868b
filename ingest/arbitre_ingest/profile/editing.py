"""Writing in a game.toml, keeping the user's comments and layout."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import AoT, InlineTable

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.profile import CORRECTION_KEYS, load_profile
from arbitre_ingest.profile.table import open_table
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.folding import plain

_INHERITED = ("replaces", *CORRECTION_KEYS)


def _documents(profile: TOMLDocument) -> list[Any]:
    tables = profile.get("document", [])
    return [tables] if isinstance(tables, dict) else list(tables)


def _set(table: Any, keys: Mapping[str, object]) -> None:
    for key, value in keys.items():
        if value is None:
            table.pop(key, None)
        elif table.get(key) != value:
            table[key] = value


def _save(path: Path, text: str, edited: str) -> None:
    """A file that Windows saved keeps its line ends."""
    if "\r\n" in text:
        edited = edited.replace("\r\n", "\n").replace("\n", "\r\n")
    if edited != text:
        write_bytes(path, edited.encode())


def set_keys(path: Path, keys: Mapping[str, object], table: str | None = None) -> None:
    """At the top of the file, or in one of its tables. None removes a key."""
    text = load_text(path)
    open_table(path)  # reports a damaged file with its line
    profile = tomlkit.parse(text)
    _set(profile.setdefault(table, {}) if table else profile, keys)
    _save(path, text, tomlkit.dumps(profile))


def describe_document(path: Path, own_id: str, file: str, keys: Mapping[str, object]) -> None:
    """Set keys in a document's table, which is added at the end if there is none. None removes a key."""
    text = load_text(path)
    ids = [entry.id for entry in load_profile(path).documents]
    profile = tomlkit.parse(text)
    tables = profile.get("document", [])
    new = {"file": file, "id": own_id, **{key: value for key, value in keys.items() if value is not None}}
    if own_id in ids:
        table = _documents(profile)[ids.index(own_id)]
        # Without a file or an id, a table's id comes from its title.
        _set(table, {"id": own_id, **keys} if "title" in keys and "file" not in table else keys)
        edited = tomlkit.dumps(profile)
    elif isinstance(tables, dict) or (tables and "[[document]]" not in text.replace(" ", "")):
        others = profile.unwrap()["document"]
        profile["document"] = [*(others if isinstance(others, list) else [others]), new]
        edited = tomlkit.dumps(profile)
    else:
        edited = f"{text.rstrip()}\n\n{tomlkit.dumps({'document': [new]})}"
    _save(path, text, edited)


def _subject(entry: Mapping[str, object]) -> tuple[object, ...]:
    """A later correction of the same thing takes the place of the earlier one."""
    if "name" in entry:
        return (plain(str(entry["name"])),)
    return plain(str(entry.get("at", ""))), "title" in entry, "level" in entry


def add_correction(path: Path, own_id: str, file: str, key: str, entry: Mapping[str, object]) -> None:
    """A list that the document took from its older edition becomes its own, so that it loses nothing."""
    describe_document(path, own_id, file, {})
    text, documents = load_text(path), load_profile(path).documents
    profile = tomlkit.parse(text)
    tables = dict(zip((each.id for each in documents), _documents(profile), strict=True))
    older = {each.id: each.replaces for each in documents}
    table, holder = tables[own_id], own_id
    while key not in tables[holder] and (previous := older.pop(holder, None)) in tables:
        holder = str(previous)
    if not isinstance(table.get(key), list) or holder != own_id:
        held = tables[holder].unwrap().get(key, [])
        table[key] = tomlkit.array().multiline(not isinstance(table, InlineTable))
        table[key].extend(map(_inline, held if isinstance(held, list) else [held]))
    entries = table[key]
    if key == "heading":
        # A heading that was renamed is still pointed at by the words that the document has.
        renamed = {each.get("title"): each.get("at") for each in entries if "level" not in each}
        entry = {**entry, "at": renamed.get(entry.get("at"), entry.get("at"))}
    # Corrections of the text apply one after the other, so none takes the place of another.
    if same := [each for each in entries if key != "text" and _subject(each) == _subject(entry)]:
        _set(same[0], {**({} if "name" in entry else dict.fromkeys(same[0])), **entry})
    else:
        entries.append(dict(entry) if isinstance(entries, AoT) else _inline(entry))
    _save(path, text, tomlkit.dumps(profile))


def _inline(entry: Mapping[str, object]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(entry)
    return table


def restore_document(path: Path, saved: Path, own_id: str) -> None:
    """Undo `forget_document`. `saved` is the file as it was, and `path` may have been edited since."""
    before = load_text(saved)
    if not path.exists() or load_text(path) == _without_document(saved, own_id):
        return write_bytes(path, saved.read_bytes())
    present = {entry.id for entry in load_profile(path).documents}
    for entry, table in zip(load_profile(saved).documents, _documents(tomlkit.parse(before)), strict=True):
        if entry.id == own_id and own_id not in present:
            describe_document(path, own_id, entry.file or "", table.unwrap())
        elif entry.id and entry.id in present and own_id in (entry.replaces, *entry.amends):
            links = {key: table.unwrap()[key] for key in ("replaces", "amends") if key in table}
            describe_document(path, entry.id, entry.file or "", links)


def forget_document(path: Path, own_id: str) -> None:
    """Take out a document's table. Its next edition keeps what it inherited, and follows the one before."""
    write_bytes(path, _without_document(path, own_id).encode())


def _without_document(path: Path, own_id: str) -> str:
    ids = [entry.id for entry in load_profile(path).documents]
    profile = tomlkit.parse(load_text(path))
    tables = profile.get("document", [])
    listed = _documents(profile)
    gone = listed[ids.index(own_id)] if own_id in ids else {}
    for table in listed:
        if table.get("replaces") == own_id:
            del table["replaces"]
            table.update({key: gone[key] for key in _INHERITED if key in gone and key not in table})
        if own_id in (amends := table.get("amends", [])):
            table["amends"] = [] if isinstance(amends, str) else [each for each in amends if each != own_id]
    if own_id in ids and len(listed) == 1:
        del profile["document"]
    elif own_id in ids:
        del tables[ids.index(own_id)]
    return tomlkit.dumps(profile)
