"""`club.toml`, at the top of a corpus: what is true of no one game."""

from pathlib import Path

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.corpus.layout import CLUB
from arbitre_ingest.profile.editing import set_keys
from arbitre_ingest.profile.table import open_table
from arbitre_kb.locking import locked_folder

FORMAT = 1


def club_name(corpus: Path) -> str | None:
    if not (corpus / CLUB).is_file():
        return None
    table = open_table(corpus / CLUB)
    if (version := table.integer("format") or FORMAT) > FORMAT:
        raise table.error(
            "format", f"this version of Arbitre reads format {FORMAT}, not {version}: upgrade it"
        )
    return table.text("name")


def write_club_name(corpus: Path, name: str) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    with locked_folder(corpus):
        if not (corpus / CLUB).exists():
            write_bytes(corpus / CLUB, f"format = {FORMAT}\n".encode())
        club_name(corpus)  # a damaged file is reported, and left alone
        set_keys(corpus / CLUB, {"name": name or None})
