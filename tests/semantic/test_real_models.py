"""With the extra installed: `pytest -m models`. The first run downloads the models."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from arbitre import KnowledgeBase, build
from club import RULEBOOK, rows, write

pytestmark = pytest.mark.models

MONSTER = "\n## 4. Le monstre\n\nChaque nuit, le monstre dévore le personnage le plus proche de son antre.\n"


@pytest.fixture
def kb(corpus, monkeypatch):
    write("corpus/phares/regles.md", RULEBOOK + MONSTER)
    build(semantic=True)
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("it went to the network"))
    return KnowledgeBase("kb.db")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Qui se fait croquer par le dragon ?", "le monstre dévore"),
        ("How many apples can I pick?", "deux pommes"),
    ],
)
def test_a_question_in_other_words_finds_its_rule_offline(kb, question, answer, caplog):
    assert answer in kb.search(question)[0].text
    assert answer in kb.ask(question).passages[0].text
    assert caplog.messages == []
    build(db="words.db")
    assert not any(answer in hit.text for hit in KnowledgeBase("words.db").search(question))


def test_the_reranker_overrules_a_heading_that_the_question_happens_to_name(kb):
    # « navigue » names « Navigation », which favours that section's first rule.
    question = "Mon bateau navigue-t-il par mauvais temps ?"
    assert {hit.title for hit in kb.search(question)[:2]} == {"2.1 Marée", "2.2 Tempête"}
    assert "Pendant une tempête" in kb.ask(question).passages[0].text


@pytest.mark.usefixtures("kb")
def test_an_updated_database_has_the_vectors_of_a_fresh_one():
    write("corpus/phares/regles.md", RULEBOOK + MONSTER.replace("nuit", "soir"))
    assert build().embedded == 1
    build(db="fresh.db", semantic=True)
    sql = "select * from index_vectors order by game"
    assert rows(sql) == rows(sql, db="fresh.db")


def test_threads_and_the_longest_questions(kb):
    questions = ["La bestiole bouffe qui ?", "qui mange le gardien " * 95, "la barque ? " + "😀" * 1900] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(kb.ask, questions)) == list(map(kb.ask, questions))


@pytest.mark.shared
def test_the_models_raise_the_scores_on_real_texts(shared, empty_folder, monkeypatch):
    monkeypatch.syspath_prepend(shared / "checks")
    monkeypatch.delitem(sys.modules, "quality", raising=False)
    from quality import score

    scores = []
    for semantic in (False, True):
        build(shared / "sources", semantic=semantic)
        scores.append(score(KnowledgeBase("kb.db"), shared / "checks" / "queries.jsonl"))
    without, with_models = scores
    assert with_models["question first"] >= max(0.76, without["question first"])
    for name in ("keyword first", "typo first", "question screen"):
        assert with_models[name] >= without[name]
