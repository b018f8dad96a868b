"""Where pictures are kept: in files named by their content, beside the database and not inside it."""

from pathlib import Path


def folder(db: Path) -> Path:
    """`kb.pictures` for `kb.db`. It may be absent: a database without it still serves all its text."""
    return db.with_name(f"{db.name.removesuffix('.db')}.pictures")
