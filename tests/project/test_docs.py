"""The manual names all that exists, and its examples run."""

import inspect
import re
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import click
import pytest

import arbitre
from arbitre.cli import COMMANDS, main
from arbitre_kb.schema import TABLES, columns
from club import RULEBOOK, run, write

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "ARCHITECTURE.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
OWN_FILES = {
    "livret.md": RULEBOOK,
    "livret-v2.md": RULEBOOK.replace("cinq phares", "six phares"),
    "faq.md": "# FAQ\n\n## Règle 2.1 : la marée monte-t-elle à la première manche ?\n\nOui.\n",
}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    introduction, *sections = page("commands.md").split("\n## ")
    [section] = [section for section in sections if section.startswith(f"{name}\n")]
    command = main.get_command(click.Context(main), name)
    options = {
        flag
        for parameter in command.params
        if isinstance(parameter, click.Option)
        for flag in (*parameter.opts, *parameter.secondary_opts)
    }
    documented = set(re.findall(r"--[a-z][a-z-]*", section))
    assert documented == options - {"--db", "--json"}
    assert "--db" in introduction and "--json" in introduction


def test_every_table_column_and_public_field_is_documented():
    lines = {line.split("`")[1]: line for line in page("api.md").splitlines() if line.startswith("| `")}
    for model, table in TABLES.items():
        assert [column for column in columns(model) if f"`{column}`" not in lines[table]] == []
    for model in (arbitre.Hit, arbitre.Passage, arbitre.Answer):
        text = lines[model.__name__] + lines["Hit"]
        assert [field.name for field in fields(model) if f"`{field.name}`" not in text] == []


def test_every_method_of_the_library_is_documented():
    calls = " ".join(line.split(" | ")[0] for line in page("api.md").splitlines() if line.startswith("| `"))
    methods = {name for name, _ in inspect.getmembers(arbitre.Library, inspect.isfunction) if name[0] != "_"}
    assert methods - set(re.findall(r"[`.](\w+)\(", calls)) == set()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', prose)
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize(
    "path", [path for path in PAGES if EXAMPLE.search(path.read_text("utf-8"))], ids=lambda path: path.name
)
def test_examples_run(path, empty_folder, made_once):
    """`console` and `python` blocks run in order, in a folder that has the bundled corpus built."""
    for name, text in OWN_FILES.items():
        write(name, text)
    built = made_once("bundled", lambda folder: arbitre.build(db=folder / "kb.db"))
    shutil.copytree(built, empty_folder, dirs_exist_ok=True)
    run("build")
    ran = 0
    for language, code in EXAMPLE.findall(path.read_text(encoding="utf-8")):
        if language == "python":
            exec(code, {})
            ran += 1
        for line in re.findall(r"^\$ arbitre (?!serve)(.*)", code, re.MULTILINE):
            assert "No result" not in run(*shlex.split(line, comments=True)).stdout, line
            ran += 1
    assert ran
