import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MAY_IMPORT = {
    "kb/arbitre_kb": {"arbitre_kb"},
    "search/arbitre_search": {"arbitre_search", "arbitre_kb"},
    "ingest/arbitre_ingest": {"arbitre_ingest", "arbitre_kb"},
    "site/arbitre_site": {"arbitre_site", "arbitre_search", "arbitre_kb"},
}
BELOW_THE_STAGES = "illustration provenance look markup french blocks atomic parallel cache"
STAGES = """read mend recognise profile outline editions extract link corpus amend anticipated pictures
pipeline build"""
INGEST = [*BELOW_THE_STAGES.split(), *STAGES.split()]
"""Each imports only from those before it."""


def statements(node):
    """Those inside functions too, but not those that only a type checker runs."""
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield child
            if not isinstance(child, ast.expr):
                yield from statements(child)


@cache
def imports():
    """By module, the project's modules that it imports."""
    paths = {
        ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for folder in (ROOT / package for package in ("arbitre", *MAY_IMPORT))
        for path in folder.rglob("*.py")
    }

    def imported(path):
        for node in statements(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path}: a relative import"
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in paths else node.module for name in names)

    return {module: set(imported(path)) & paths.keys() - {module} for module, path in paths.items()}


@pytest.mark.parametrize(("package", "allowed"), MAY_IMPORT.items())
def test_imports_run_one_way(package, allowed):
    own = (names for module, names in imports().items() if module.split(".")[0] == Path(package).name)
    assert {name.split(".")[0] for names in own for name in names} == allowed


def test_no_module_imports_itself_through_others():
    assert set(TopologicalSorter(imports()).static_order()) == imports().keys()


def test_no_stage_of_ingest_imports_a_later_one():
    def rank(module):
        return INGEST.index(module.split(".")[1]) if module.startswith("arbitre_ingest.") else -1

    ingest = {module: names for module, names in imports().items() if rank(module) >= 0}
    assert {module.split(".")[1] for module in ingest} == set(INGEST)
    assert [(module, name) for module in ingest for name in ingest[module] if rank(name) > rank(module)] == []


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


def test_compiling_whoosh_prints_no_warning(tmp_path):
    command = [sys.executable, "-W", "always", "-X", f"pycache_prefix={tmp_path}", "-c"]
    script = "from arbitre_search.parsing import parse; print(parse('phare SAUF port').condition.kind)"
    done = subprocess.run([*command, script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("all\n", "")
