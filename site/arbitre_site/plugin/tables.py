"""What Datasette says of Arbitre's tables, and its canned queries."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _frozen(section: str) -> str:
    return json.dumps(
        tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))[section]
    )


# Datasette changes what it is given, so each caller gets a copy.
def description() -> dict[str, Any]:
    return dict(json.loads(_frozen("database")))


def queries() -> dict[str, Any]:
    return dict(json.loads(_frozen("queries")))
