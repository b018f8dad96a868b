import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre import KnowledgeBase, build
from arbitre_kb.semantic import models
from arbitre_search.meaning import lender
from club import write

OWN_WORDS = "Un youyou sous un ouragan ?"


@pytest.fixture
def kb(stand_in):
    build(semantic=True)
    stand_in.loads = 0
    return KnowledgeBase("kb.db")


@pytest.fixture
def words_alone(corpus):
    build(db="words.db")
    return KnowledgeBase("words.db")


@pytest.mark.parametrize("game", ["phares", None])
def test_a_question_finds_a_rule_that_shares_no_word_with_it(kb, words_alone, game):
    assert words_alone.search(OWN_WORDS, game) == []
    assert kb.search(OWN_WORDS, game)[0].text.startswith("Pendant une tempête")
    assert kb.ask(OWN_WORDS, game).passages[0].text.startswith("Pendant une tempête")


def test_each_game_is_compared_with_its_own_vectors(kb):
    assert [hit.game for hit in kb.search("Et les fruits alors ?")] == ["vergers"]


def test_a_question_about_something_else_still_finds_nothing(kb):
    assert kb.search("Où dorment les zèbres ?") == []
    assert kb.ask("Où dorment les zèbres ?").status == "not_found"


def test_meaning_settles_between_passages_that_have_the_words(kb, words_alone):
    question = "Quel gardien a des loupiotes ?", "Quel gardien cartonne ?"
    assert [kb.search(each)[0].title for each in question] == ["1. Mise en place", "3. Victoire"]
    assert len({words_alone.search(each)[0].title for each in question}) == 1


@pytest.mark.parametrize("favourite", ["lanternes", "cinq phares"])
def test_ask_reranks_and_search_does_not(kb, stand_in, favourite):
    stand_in.favourite = favourite
    kb.search("Que fait un gardien ?")
    assert stand_in.reranked == []
    assert favourite in kb.ask("Que fait un gardien ?").passages[0].text


def test_the_models_count_for_less_beside_anticipated_questions(stand_in):
    def gain():
        build(semantic=True)
        build(db="words.db")
        first, second = (KnowledgeBase(db).search(question, "phares")[0] for db in ("kb.db", "words.db"))
        assert first.id == second.id
        return first.score - second.score

    question = "Une barque sort-elle pendant une tempête ?"
    alone = gain()
    entries = [
        json.dumps({"question": "Où dorment les zèbres ?", "at": at})
        for at in ("Pendant une tempête", "La marée monte", "cinq phares", "trois lanternes")
    ]
    write("corpus/phares/anticipated.jsonl", "\n".join(entries))
    assert 0 < gain() < 0.75 * alone


def test_only_a_convinced_reranker_lifts_not_found(kb, stand_in):
    question = "Mon youyou vogue sous ouragan ?"
    assert kb.ask(question, "phares").status == "not_found"
    stand_in.favourite = "Pendant une tempête"
    assert kb.ask(question, "phares").status != "not_found"


def test_a_rule_asked_for_by_its_number_stays_first(kb, stand_in):
    stand_in.favourite = "Pendant une tempête"
    assert kb.ask("la règle 2.1", "phares").passages[0].text.startswith("La marée monte")


def test_keywords_and_typing_never_load_a_model(kb, words_alone, stand_in):
    for query in ("barque", "barque tempête", "mise en place"):
        assert kb.search(query) == words_alone.search(query) != []
    for query in ("Une barque peut-elle quitter le po", "Une barque peut-elle quitter le port ? "):
        assert kb.results(query, typing=True) == words_alone.results(query, typing=True)
    assert kb.ask("barque") == words_alone.ask("barque")
    assert stand_in.loads == 0


def test_operators_and_filters_still_hold(kb, stand_in):
    def titles(query, **options):
        return [hit.title for hit in kb.search(query, **options)]

    assert "2.2 Tempête" in titles("Un youyou, un ouragan ?")
    assert "2.2 Tempête" not in titles("Un youyou, un ouragan ? SAUF port")
    assert stand_in.questions[-1] == "Un youyou un ouragan"
    assert titles('Et un youyou ? "sa couleur"') == ["1. Mise en place"]
    assert titles("Un youyou, un ouragan ? type:carte") == titles("Un youyou, un ouragan ? jeu:vergers") == []
    assert {hit.type for hit in kb.search("Où une barque s'échoue ?", type="term")} == {"term"}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("extra", "arbitre[semantic]"), ("model", models.RERANKER.name), ("weights", "another model")],
)
def test_without_the_models_one_message_and_the_word_ranking(
    kb, words_alone, stand_in, uninstall, caplog, fault, cause
):
    if fault == "extra":
        uninstall()
    elif fault == "model":
        stand_in.remove(models.RERANKER)
    else:
        write(stand_in.path(models.ENCODER, "model.safetensors"), "other weights")
    question = "Une barque peut-elle quitter le port ?"
    assert kb.search(question) == words_alone.search(question) != []
    assert kb.ask(question) == words_alone.ask(question)
    [message] = caplog.messages
    assert message.startswith("Searching by words alone") and cause in message


def test_threads_load_once_and_get_the_same_answers(kb, stand_in):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(kb.ask, [OWN_WORDS] * 32))
    assert answers[0].passages and answers == answers[:1] * 32
    assert stand_in.loads == 2


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.usefixtures("kb")
def test_a_server_loads_by_itself_and_answers_by_words_meanwhile(stand_in):
    stand_in.may_load.clear()
    server = KnowledgeBase("kb.db", wait_for_models=False)
    assert server.search(OWN_WORDS) == []
    stand_in.may_load.set()
    until(lambda: server.search(OWN_WORDS))
    assert stand_in.loads == 2


@pytest.mark.usefixtures("kb")
@pytest.mark.parametrize(("seconds", "places"), [(0.01, 1), (600, 0)])
def test_a_server_waits_neither_long_nor_in_a_full_line(stand_in, monkeypatch, seconds, places):
    server = KnowledgeBase("kb.db", wait_for_models=False)
    until(lambda: server.search(OWN_WORDS))
    stand_in.may_answer.clear()
    stand_in.answering.clear()
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(server.search, OWN_WORDS)
        assert stand_in.answering.wait(30)
        monkeypatch.setattr(lender, "_SECONDS_IN_LINE", seconds)
        monkeypatch.setattr(lender, "_line", threading.Semaphore(places))
        meanwhile = server.search(OWN_WORDS)
        stand_in.may_answer.set()
    assert meanwhile == [] != slow.result()


def test_vectors_that_a_later_build_adds_are_used(stand_in):
    build()
    kb = KnowledgeBase("kb.db")
    assert kb.search(OWN_WORDS) == []
    build(semantic=True)
    assert kb.search(OWN_WORDS)


WORDS = [
    "youyou",
    "ouragan",
    "barque",
    "fruits",
    "gardien",
    "SAUF",
    "OU",
    '"',
    "?",
    "2.1",
    "type:règle",
    "\ud800",
]


def test_any_question_gets_quotations_in_order(kb):
    @given(st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=9).map(" ".join))
    def check(question):
        scores = [hit.score for hit in kb.search(question, "phares")]
        assert scores == sorted(scores, reverse=True)
        answer = kb.ask(question)
        assert answer.passages or answer.status == "not_found"

    check()


@pytest.mark.usefixtures("corpus")
def test_by_default_nothing_of_the_extra_is_even_looked_for():
    script = """
import sys
class Watch:
    def find_spec(self, name, path, target=None):
        print(name)
sys.meta_path.insert(0, Watch())
import arbitre
arbitre.build("corpus/phares")
kb = arbitre.KnowledgeBase("kb.db", wait_for_models=False)
assert kb.ask("Une barque peut-elle quitter le port ?").passages
"""
    sought = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "arbitre_search.meaning" in sought.split()
    assert {"torch", "transformers", "tokenizers", "huggingface_hub"}.isdisjoint(sought.split())
