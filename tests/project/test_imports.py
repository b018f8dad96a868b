import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAY_IMPORT = {
    "kb/arbitre_kb": {"arbitre_kb"},
    "search/arbitre_search": {"arbitre_search", "arbitre_kb"},
    "ingest/arbitre_ingest": {"arbitre_ingest", "arbitre_kb"},
    "site/arbitre_site": {"arbitre_site", "arbitre_search", "arbitre_kb"},
}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize(("package", "allowed"), MAY_IMPORT.items())
def test_imports_run_one_way(package, allowed):
    used = {name for path in (ROOT / package).rglob("*.py") for name in imported_packages(path)}
    assert {name for name in used if name.startswith("arbitre")} == allowed


@pytest.mark.usefixtures("club")
def test_a_plain_search_loads_nothing_heavy():
    script = (
        "import sys; from arbitre.cli import main; "
        "main(['search', 'lanternes'], standalone_mode=False); print(*sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "trois lanternes" in output
    heavy = {"arbitre_ingest", "arbitre_site", "datasette", "numpy", "rich", "simplemma", "torch", "whoosh"}
    assert heavy.isdisjoint(output.split())
