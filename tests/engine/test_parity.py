"""The browser gives the same JSON as Python. A change to either side alone fails here."""

import json
import random
import tomllib
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre_search.results import Role
from club import write
from engine.conftest import published
from engine.games import AWKWARD, LIBRARY_SIZE, own_word, sample_queries
from engine.parity import ask, search

pytestmark = pytest.mark.browser

SYNTAX = [
    *'()"*-:«» ',
    " ",
    " ",
    " ET ",
    " OU ",
    " SAUF ",
    "NOT ",
    " OR ",
    "jeu:",
    "Type:",
    "carte",
    "phares",
]
SYNTAX += ["marée", "barq", "port", " tempête ", "une barque", "4.1", "🎲", "\n"]


def marked(hit):
    return [hit["text"][start:end] for start, end in hit["highlights"]]


def test_searches_in_one_game_and_in_all(bundled, bundled_site):
    queries = list(sample_queries(bundled_site[0], 500))
    requests = [search(text, game=game if rank % 4 else None) for rank, (game, text) in enumerate(queries)]
    found = bundled.agreed(requests)
    assert {hit["type"] for each in found for hit in each["hits"]} == {"rule", "term", "card"}
    assert any(each["suggestion"] for each in found)


def test_each_key_of_a_query(bundled, bundled_site):
    requests = [
        search(text[:end], game=game, typing=True)
        for game, text in sample_queries(bundled_site[0], 20)
        for end in range(1, min(len(text), 30))
    ]
    assert sum(bool(each["hits"]) for each in bundled.agreed(requests)) > len(requests) / 2


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_disputes_with_every_role_and_status(bundled, bundled_site, lang):
    db = bundled_site[0]
    queries = [*sample_queries(db, 120 + (lang == "fr")), *sample_queries(db, 120 + (lang == "fr"), "phares")]
    requests = [
        ask(text, game=game if rank % 4 else None, lang=lang) for rank, (game, text) in enumerate(queries)
    ]
    requests.append(ask("Que rapporte un filet, deux poissons ?", game="phares"))
    answers = bundled.agreed([*requests, ask("Quel port vend le plutonium du cosmonaute ?", game="phares")])
    passages = [passage for answer in answers for passage in answer["passages"]]
    assert {passage["role"] for passage in passages} == set(get_args(Role))
    assert {answer["status"] for answer in answers} == {"found", "uncertain", "not_found"}
    assert {each["kind"] for passage in passages for each in passage["amended"]} >= {
        "errata",
        "faq",
        "ruling",
        "house",
    }
    assert any(passage["conditions"] for passage in passages)
    assert any(answer["games"] for answer in answers) and any(answer["elsewhere"] for answer in answers)


def test_types_limits_and_games_by_title(bundled):
    types, limits = (None, "rule", "terme", "card"), (0, 1, 50)
    requests = [search("barque récif", type=type, limit=limit) for type in types for limit in limits]
    requests += [
        search("type:carte", limit=9999),
        search("jeu:nulle-part port"),
        search("port", game="PHARES"),
    ]
    *_, cards, nowhere, by_title = bundled.agreed(requests)
    assert len(cards["hits"]) > 50 and not nowhere["hits"] and by_title["hits"]


def test_what_python_refuses_is_refused(bundled):
    requests = [search("a" * 2001), search("port", game="toString"), search("port", type="constructor")]
    requests += [search("port", limit=-1), ask("port", lang="de"), ask("port", game="valueOf")]
    assert bundled.agreed(requests) == [{"error": "refused"}] * len(requests)


def test_the_query_language_however_it_is_jumbled(bundled):
    chance = random.Random(0)
    texts = ["".join(chance.choices(SYNTAX, k=chance.randint(1, 12))) for _ in range(1500)]
    found = bundled.agreed([search(text, game="phares", limit=3, typing=True) for text in texts])
    assert 300 < sum(bool(each["hits"]) for each in found) < 1400


@given(st.lists(st.text(st.characters(max_codepoint=0x2FFF) | st.sampled_from("🎲𝐝\ud800")), max_size=5))
def test_no_text_throws(bundled, pieces):
    text = " barque ".join(pieces)
    assert all("error" not in each for each in bundled.agreed([search(text, typing=True), ask(text)]))


def test_the_longest_queries(bundled):
    texts = ["a" * 2000, "🎲" * 2000, "port " * 400, "(" * 2000, "-a " * 666, "p* " * 666, "SAUF " * 400]
    texts += ["(port OU " * 200, "port ET " * 250, '"' + "la " * 600 + '"']
    answers = bundled.agreed([verb(text, game="phares") for text in texts for verb in (search, ask)])
    assert all("error" not in each for each in answers)


def test_awkward_text_stays_text(bundled):
    pieces = AWKWARD.split() + AWKWARD.splitlines()
    bundled.agreed([verb(text, game="constructor") for text in pieces for verb in (search, ask)])
    script, proto, dice = bundled.agreed(
        [
            search("fiche", game="constructor"),
            search("__proto__ constructor", game="__proto__ </script>"),
            search("osselets"),
        ]
    )
    assert any("</script><script>window.broken = 1</script>" in hit["text"] for hit in script["hits"])
    assert marked(proto["hits"][0]) == ["proto", "constructor"]
    assert marked(dice["hits"][0]) == ["osselets"]
    assert bundled.page.evaluate("window.broken") is None


def test_a_large_library(from_disk, library_site):
    library = from_disk(*library_site)
    texts = [text for _, text in sample_queries(library_site[0], 120)] + [
        "",
        "le",
        "将棋",
        "type:règle",
        "zzz",
    ]
    library.agreed(
        [search(text, limit=40, typing=len(text) % 2 == 0) for text in texts] + list(map(ask, texts))
    )
    found = library.agreed([search(own_word(number)[:-1]) for number in range(LIBRARY_SIZE)])
    assert [each["hits"][0]["game"] for each in found] == [f"jeu-{n:02}" for n in range(LIBRARY_SIZE)]


@pytest.mark.shared
def test_the_shared_queries(from_disk, sources_site, shared):
    lines = (shared / "checks/queries.jsonl").read_text(encoding="utf-8").splitlines()
    cases = list(map(json.loads, lines))
    requests = [verb(case["query"], game=case["game"]) for verb in (search, ask) for case in cases]
    found = from_disk(*sources_site).agreed(requests + [ask(case["query"]) for case in cases[::4]])
    assert sum(bool(each["hits"]) for each in found[: len(cases)]) > 0.8 * len(cases)


@pytest.mark.shared
def test_the_shared_french_faults(from_disk, shared, tmp_path):
    check = tomllib.loads((shared / "checks/french.toml").read_text(encoding="utf-8"))
    write(tmp_path / "games/marches/regles.md", check["rulebook"])
    texts = [text for text, _ in check["first"] + check["never"]] + check["harmless"]
    found = from_disk(*published(tmp_path / "games", tmp_path)).agreed(list(map(search, texts)))
    assert all(each["hits"] for each in found[: len(check["first"])])
