"""What users stored with each released format still opens whole, and released calls still work."""

import inspect
import shutil
from pathlib import Path

import pytest
from lxml import html
from PIL import Image

import arbitre
from arbitre import KnowledgeBase
from arbitre_kb import index
from club import rows, run, run_json

FIXTURES = sorted(Path(__file__).parent.glob("format-*"))
FIGURES_RULE = "lagune/regles/au-port-le-marin-vend-autant-de-9790ef"
RULINGS = 'select key, text, event, "table", state from rulings'
FIRST_ADDRESS = "phares/livret/chaque-gardien-recoit-trois-d13c26"


@pytest.fixture(params=FIXTURES, ids=lambda path: path.name)
def stored(request, empty_folder):
    """Gives the number of its format."""
    shutil.copytree(request.param, empty_folder, dirs_exist_ok=True)
    return int(request.param.name.removeprefix("format-"))


def assert_whole(stored):
    kb = KnowledgeBase("kb.db")
    [hit] = kb.search("allume", type="rule", limit=1)
    assert "six phares" in hit.text and "(v2)" in hit.citation
    assert kb.search("reef")[0].title == "Récif"
    assert kb.show("Vieux Pilote").fields["Type"] == "Allié"
    assert "trois lampes" in kb.show(FIRST_ADDRESS).text
    kinds = [(amendment.kind, amendment.author) for amendment in kb.show("Tempête").amendments]
    assert kinds == [("house", None), ("ruling", "Table 4"), ("errata", None)]
    assert kb.ask("Une barque peut-elle quitter le port pendant une tempête ?").passages[0].role == "amends"
    assert len(run_json("diff", "phares/livret", "phares/livret-v2")["changed"]) == 1
    assert run_json("check") == {"findings": []}
    run("publish")
    assert "six phares" in Path("_site/games/phares/rules/livret-v2.html").read_text("utf-8")
    if stored >= 2:
        assert_format_2_whole(kb)


def assert_format_2_whole(kb):
    [ruling] = kb.show("Marée", "phares").amendments
    assert (ruling.author, "Deux cases" in ruling.text) == ("Camille", True)
    assert "Open de printemps, table 4" in published("games/phares/rules/livret-v2.html").text_content()
    assert kb.search("forfait") == []
    assert "Ludothèque du Port" in published("index.html").findtext(".//h1")
    assert "deux perles" in kb.show(FIGURES_RULE).text
    # One word is only in an anticipated question, and the other only in the figure.
    for word in ("criée", "chenal"):
        assert FIGURES_RULE in kb.search(word, "lagune")[0].rules
    [figure] = published("games/lagune/rules/regles.html").cssselect("main figure img")
    [sheet] = published("games/lagune/pages/regles.html").cssselect("li > img")
    for image in (figure, sheet):
        with Image.open(Path("_site/games/lagune/pictures", Path(image.get("src")).name)) as picture:
            assert picture.size == (int(image.get("width")), int(image.get("height")))


def published(path):
    return html.fromstring(Path("_site", path).read_text("utf-8"))


@pytest.mark.parametrize("newer_index", [False, True])
def test_the_database_opens_without_its_corpus(stored, newer_index, monkeypatch):
    monkeypatch.setattr(index, "VERSION", index.VERSION + newer_index)
    shutil.rmtree("corpus")
    before = Path("kb.db").read_bytes()
    assert_whole(stored)
    assert Path("kb.db").read_bytes() == before


@pytest.mark.parametrize("keep_database", [True, False])
def test_the_corpus_builds_and_every_address_lasts(stored, keep_database):
    rulings = rows(RULINGS) if stored >= 2 else []
    addresses = rows("select id from rules union select id from addresses")
    if not keep_database:
        Path("kb.db").unlink()
    run("build")
    assert_whole(stored)
    assert set(rulings) <= set(rows(RULINGS))
    assert set(addresses) <= set(rows("select id from rules union select id from addresses"))


@pytest.mark.parametrize(
    ("function", "positional", "named"),
    [
        (arbitre.build, ["paths", "db"], ["game", "profiles", "semantic"]),
        (KnowledgeBase, ["path"], ["wait_for_models"]),
        (KnowledgeBase.search, ["self", "query", "game", "limit", "type"], []),
        (KnowledgeBase.results, ["self", "query", "game", "limit", "type", "typing"], []),
        (KnowledgeBase.ask, ["self", "question", "game", "lang"], []),
        (KnowledgeBase.show, ["self", "ref", "game"], []),
    ],
)
def test_released_calls_still_bind(function, positional, named):
    bound = inspect.signature(function).bind(*positional, **{name: name for name in named})
    assert bound.arguments == {name: name for name in (*positional, *named)}
