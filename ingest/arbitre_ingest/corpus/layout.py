"""The layout of a corpus folder, and the corpus that ships with Arbitre."""

import hashlib
import os
from functools import cache
from pathlib import Path

from arbitre_ingest.profile import Profile, load_profile
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import slug

CORPUS = Path("corpus")
PROFILE = "game.toml"
RULINGS = "rulings.md"
HOUSE_RULES = "house-rules.md"
CLUB = "club.toml"
SITE_MANIFEST = ".arbitre-site.json"
LEDGER = "addresses.jsonl"
ANTICIPATED = "anticipated.jsonl"


def bundled_corpus() -> Path:
    here = Path(__file__).resolve()
    installed = here.parents[2] / "arbitre" / "corpus"
    return installed if installed.is_dir() else here.parents[3] / "corpus"


def own_corpus() -> Path:
    """`./corpus`, which may not exist yet. From inside a corpus, that would be a second one."""
    here = Path.cwd()
    for folder, way_out in ((here, ".."), (here.parent, "../..")):
        if folder.name == CORPUS.name and not CORPUS.is_dir():
            raise ArbitreError(
                f"{here}: this is inside a corpus. Run the command from above it: cd {way_out}"
            )
    return CORPUS


@cache
def bundled_profiles() -> dict[str, tuple[Path, Profile]]:
    paths = sorted(bundled_corpus().glob(f"*/{PROFILE}"))
    return {path.parent.name: (path, load_profile(path)) for path in paths}


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)


def is_game_folder(folder: Path, corpus: Path | None) -> bool:
    parent = absolute(folder).parent
    return (
        parent.name == CORPUS.name or parent == (corpus and absolute(corpus)) or (folder / PROFILE).exists()
    )


def make_id(name: str) -> str:
    """A slug, even for a name without a Latin letter."""
    return slug(name) or "x" + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:6]
