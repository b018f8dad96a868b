"""What users stored with each released format still opens whole, and released calls still work."""

import inspect
import shutil
from pathlib import Path

import pytest

import arbitre
from arbitre import KnowledgeBase
from club import rows, run, run_json

FIXTURES = sorted(Path(__file__).parent.glob("format-*"))
FIRST_ADDRESS = "phares/livret/chaque-gardien-recoit-trois-d13c26"


@pytest.fixture(params=FIXTURES, ids=lambda path: path.name)
def stored(request, empty_folder):
    shutil.copytree(request.param, empty_folder, dirs_exist_ok=True)


def assert_whole():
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


@pytest.mark.usefixtures("stored")
def test_the_database_opens_without_its_corpus():
    shutil.rmtree("corpus")
    assert_whole()


@pytest.mark.usefixtures("stored")
@pytest.mark.parametrize("keep_database", [True, False])
def test_the_corpus_builds_and_every_address_lasts(keep_database):
    published = rows("select id from rules union select id from addresses")
    if not keep_database:
        Path("kb.db").unlink()
    run("build")
    assert_whole()
    assert set(published) <= set(rows("select id from rules union select id from addresses"))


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
