"""A language model chooses among Arbitre's own lines, and words alone answer when it fails."""

import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import asdict, replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arbitre import KnowledgeBase, build
from arbitre_kb.llm.settings import ModelError, from_environment
from arbitre_search.reader.quota import Quota
from club import ARBITRE, RULEBOOK, run, run_json, write

QUESTION = "Mon bateau a le droit de sortir quand ça souffle fort, avec mes lanternes ?"
STORM = "Pendant une tempête"


@pytest.fixture
def kb(empty_folder):
    write("corpus/phares/regles.md", RULEBOOK)
    build()
    return KnowledgeBase("kb.db")


def naming(*words, verdict="sure", **more):
    """Replies with the numbers of the lines that hold these words."""

    def respond(prompt):
        quotes = []
        for each in words:
            before = prompt[: prompt.index(each, prompt.index("# Textes"))]
            passage, line = (
                re.findall(mark, before, re.MULTILINE)[-1] for mark in (r"^\[(\d+)", r"^\((\d+)")
            )
            quotes.append({"passage": int(passage), "line": int(line), "role": "rule", **more})
        return f"Voici :\n```json\n{json.dumps({'verdict': verdict, 'quotes': quotes, **more})}\n```"

    return respond


def deciding(passage):
    return passage.text[slice(*passage.deciding)]


def test_the_model_chooses_and_arbitre_quotes(kb, model):
    model.respond = naming(STORM, "Le premier gardien", text="INVENTÉ", reason="INVENTÉ")
    answer = kb.ask(QUESTION)
    assert (answer.status, answer.chosen_by) == ("found", "model")
    assert [each.role for each in answer.passages[:3]] == ["governs", "governs", "cites"]
    assert deciding(answer.passages[0]).startswith(STORM)
    assert "INVENTÉ" not in json.dumps(asdict(answer), ensure_ascii=False)
    assert model.headers[0]["authorization"] == f"Bearer {model.key}"
    assert "language model" in run("ask", QUESTION).stdout
    assert run_json("ask", QUESTION, "--no-reader")["chosen_by"] == "words"


@pytest.mark.parametrize(("verdict", "status"), [("silent", "not_found"), ("unsure", "uncertain")])
def test_the_model_may_doubt_or_find_the_text_silent(kb, model, verdict, status):
    model.respond = naming(STORM, verdict=verdict)
    answer = kb.ask(QUESTION)
    assert (answer.status, answer.chosen_by) == (status, "model")
    assert bool(answer.passages[0].deciding) == (verdict == "unsure")


def test_arbitres_order_of_authority_still_decides(kb, model):
    run("ruling", "2.2", "Une barque peut quitter le port même pendant la tempête.")
    model.respond = naming(STORM)
    assert [each.role for each in kb.ask(QUESTION).passages[:2]] == ["amends", "governs"]


def test_an_answer_is_cached_until_the_book_changes(kb, model):
    model.respond = naming(STORM)
    assert kb.ask(QUESTION) == kb.ask(QUESTION) and len(model.prompts) == 1
    write("corpus/phares/regles.md", RULEBOOK.replace("## 1.", "## Avant\n\nOn salue.\n\n## 1."))
    build()
    assert deciding(kb.ask(QUESTION).passages[0]).startswith(STORM) and len(model.prompts) == 2


def test_a_book_over_the_budget_sends_its_best_passages_with_their_amendments(kb, model, monkeypatch):
    run("ruling", "2.2", "Sauf le dimanche.")
    monkeypatch.setenv("ARBITRE_LLM_BUDGET", "330")
    model.respond = naming(STORM)
    assert kb.ask("Quitter le port pendant une tempête ?").chosen_by == "model"
    texts = model.prompts[0].partition("# Textes (extraits)\n\n")[2].partition("\n\n# Question")[0]
    assert len(texts) <= 330 and "Sauf le dimanche" in texts and "cinq phares" not in texts


def completion(**message):
    return {"choices": [{"message": {"content": '{"verdict": "silent"}', **message}}]}


def quoting(passage, line):
    return json.dumps({"verdict": "sure", "quotes": [{"passage": passage, "line": line}]})


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {"error": {"message": "Incorrect API key: sk-never-shown-4471"}}), "key was refused"),
        ((429, {}), "too many requests"),
        ((400, {"error": {"message": "maximum context length is 4096"}}), "ARBITRE_LLM_BUDGET"),
        ((200, completion() | {"usage": {"prompt_tokens": 50}}), "ARBITRE_LLM_BUDGET"),
        ((500, "<h1>INVENTÉ</h1>"), "status 500"),
        ((200, "<h1>INVENTÉ</h1>"), "not a chat completion"),
        ((200, '{"choices": ['), "not a chat completion"),
        ((200, {"choices": []}), "not a chat completion"),
        ((200, completion(content=None)), "not a chat completion"),
        ((200, completion(refusal="INVENTÉ")), "refused"),
        ("La règle dit INVENTÉ.", "not in the form"),
        ('{"verdict": "sure", "quotes": []}', "no line"),
        *(
            (quoting(*numbers), "not given")
            for numbers in ((99, 1), (0, 1), (-1, 1), (1, 9), (1, 0), (True, 1))
        ),
    ],
)
def test_any_fault_falls_back_to_words_with_one_line(kb, model, caplog, reply, cause):
    model.respond = lambda _: reply
    assert kb.ask(QUESTION) == kb.ask(QUESTION, reader=False)
    [line] = [record.getMessage() for record in caplog.records if record.name == "arbitre"]
    assert cause in line and "INVENTÉ" not in line and model.key not in caplog.text
    assert len(model.prompts) == 1


def test_a_model_that_hangs_is_absent_or_is_set_wrongly_falls_back_too(kb, model, caplog, monkeypatch):
    model.respond = lambda _: model.released.wait() and ""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        faults = [
            ("TIMEOUT", "1", "no answer within 1 s"),
            ("URL", f"http://me:{model.key}@127.0.0.1:{deaf.getsockname()[1]}/v1", "cannot be reached"),
            ("BUDGET", "beaucoup", "whole number"),
            ("URL", "localhost:11434", "must be an address"),
        ]
        for name, value, cause in faults:
            monkeypatch.setenv(f"ARBITRE_LLM_{name}", value)
            assert kb.ask(QUESTION).chosen_by == "words"
            assert cause in caplog.messages[-1] and model.key not in caplog.text


@settings(max_examples=25, suppress_health_check=list(HealthCheck), deadline=None, derandomize=True)
@given(
    st.fixed_dictionaries(
        {
            "verdict": st.sampled_from(["sure", "unsure", ["sure"]]),
            "quotes": st.lists(
                st.dictionaries(
                    st.sampled_from(["passage", "line", "role"]),
                    st.integers(0, 4) | st.sampled_from(["1", "rule", "exception", None, [], 1.5]),
                    min_size=2,
                )
            ),
        }
    )
)
def test_whatever_the_reply_only_the_books_words_are_shown(kb, model, reply):
    model.respond = lambda _: json.dumps(reply)
    book = RULEBOOK.replace("*", "")
    for passage in kb.ask(f"{QUESTION} {len(model.prompts)}").passages:
        assert all(line.strip(" •") in book for line in passage.text.split("\n"))


def test_another_accounts_key_is_never_sent(kb, model, monkeypatch):
    monkeypatch.delenv("ARBITRE_LLM_KEY")
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "other-account")
    kb.ask(QUESTION)
    assert "other-account" not in str(model.headers[0])


@pytest.mark.parametrize(
    ("keys", "sent"), [("private = true", 0), ("private = true\nllm = true", 1), ("llm = false", 0)]
)
def test_a_private_game_is_sent_only_if_it_allows_it(kb, model, keys, sent):
    write("corpus/phares/game.toml", keys)
    build()
    kb.ask(QUESTION)
    assert len(model.prompts) == sent


def test_a_servers_calls_are_capped(kb, model, monkeypatch, caplog):
    monkeypatch.setenv("ARBITRE_LLM_PER_MINUTE", "2")
    model.respond = naming(STORM)
    served = KnowledgeBase("kb.db", wait_for_models=False)
    chosen = [served.ask(f"{QUESTION} {number}").chosen_by for number in (1, 2, 3, 1)]
    assert chosen == ["model", "model", "words", "model"] and "2 calls a minute" in caplog.text


@pytest.mark.usefixtures("model")
def test_the_caps_lift_with_time_and_bound_the_calls_at_once():
    now = [0]
    quota, caps = Quota(lambda: now[0]), replace(from_environment(), calls_per_minute=3, calls_per_day=4)

    def allowed():
        try:
            with quota.call(caps):
                return True
        except ModelError:
            return False

    with quota.call(caps), quota.call(caps):
        assert not allowed()
    results = []
    for now[0] in (1, 2, 61, 122, 86_401):
        results.append(allowed())
    assert results == [True, False, True, False, True]


@pytest.mark.usefixtures("kb")
def test_without_a_url_nothing_of_the_extra_is_loaded():
    script = (
        "import sys, arbitre; arbitre.Library().build(); arbitre.KnowledgeBase('kb.db').ask('tempête ?'); "
        "print(*sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert {"openai", "arbitre_search.reader"}.isdisjoint(output.split())


@contextmanager
def served():
    with subprocess.Popen([ARBITRE, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(word for line in server.stdout for word in line.split() if word.startswith("http://"))
        finally:
            server.terminate()


@pytest.mark.browser
@pytest.mark.usefixtures("kb")
def test_the_sheet_shows_the_words_ranking_then_the_models_choice(model):
    from playwright.sync_api import expect

    from browsers import chromium

    model.respond = lambda prompt: model.released.wait() and naming(STORM)(prompt)
    with served() as root, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{root}games/phares/ask.html?q={QUESTION}")
        expect(page.get_by_text("Le modèle lit")).to_be_visible()
        expect(page.locator(".answer")).to_contain_text("lanternes et une barque")
        model.released.set()
        expect(page.locator(".verdict h2")).to_contain_text("modèle", timeout=60_000)
        expect(page.locator(".passage.governs mark")).to_contain_text(STORM)
        assert model.key not in page.content()
