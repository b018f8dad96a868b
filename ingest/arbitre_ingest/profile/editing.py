"""Writing in a game.toml, keeping the user's comments and layout."""

from collections.abc import Mapping
from pathlib import Path

import tomlkit

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.profile import CORRECTION_KEYS, load_profile
from arbitre_ingest.read.decoding import load_text

_INHERITED = ("replaces", *CORRECTION_KEYS)


def describe_document(path: Path, own_id: str, file: str, keys: Mapping[str, object]) -> None:
    """Set keys in a document's table, which is added at the end if there is none."""
    text = load_text(path)
    ids = [entry.id for entry in load_profile(path).documents]
    profile = tomlkit.parse(text)
    tables = profile.get("document", [])
    new = {"file": file, "id": own_id, **keys}
    if own_id in ids:
        (tables if isinstance(tables, dict) else tables[ids.index(own_id)]).update(keys)
        edited = tomlkit.dumps(profile)
    elif isinstance(tables, dict) or (tables and "[[document]]" not in text.replace(" ", "")):
        others = profile.unwrap()["document"]
        profile["document"] = [*(others if isinstance(others, list) else [others]), new]
        edited = tomlkit.dumps(profile)
    else:
        table = tomlkit.dumps({"document": [new]})
        edited = f"{text.rstrip()}\n\n{table}"
    if edited != text:
        write_bytes(path, edited.encode())


def forget_document(path: Path, own_id: str) -> None:
    """Take out a document's table. Its next edition keeps what it inherited, and follows the one before."""
    ids = [entry.id for entry in load_profile(path).documents]
    profile = tomlkit.parse(load_text(path))
    tables = profile.get("document", [])
    listed = [tables] if isinstance(tables, dict) else list(tables)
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
    write_bytes(path, tomlkit.dumps(profile).encode())
