import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre_search import KnowledgeBase
from arbitre_site.live import MOST_HITS
from arbitre_site.serve import application

from .samples import Writer, store
from .web import Client


def as_json(value):
    return json.loads(json.dumps(asdict(value)))


def test_the_api_gives_what_python_gives(client, db):
    kb = KnowledgeBase(db)
    found = client.get("/api/search?q=navire&game=Les Phares du Ponant&type=card&limit=1").json()
    assert found["hits"]
    assert found == as_json(kb.results("navire", "phares", 1, "card"))
    assert client.get("/api/search?q=crépu&typing=1").json() == as_json(kb.results("crépu", typing=True))
    question = "Où répare-t-on un canot ?"
    assert client.get("/api/ask", params={"q": question}).json() == as_json(kb.ask(question))
    assert client.get("/api/ask", params={"q": question, "lang": "fr"}).json() == as_json(
        kb.ask(question, lang="fr")
    )
    assert client.get("/api/show?ref=2.1&game=phares").json() == as_json(kb.show("phares/livret/radoub"))


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("/api/search", 400, "q is missing"),
        ("/api/search?q=canot&limit=dix", 400, "limit"),
        ("/api/search?q=canot&limit=-1", 400, "limit"),
        ("/api/search?q=canot&limit=²", 400, "limit"),
        ("/api/search?q=canot&type=pion", 400, "type"),
        ("/api/search?q=canot&game=dames", 404, "phares"),
        pytest.param("/api/search?q=" + "a" * 2001, 400, "2,000", id="long"),
        ("/api/ask?q=canot&lang=de", 400, "language"),
        ("/api/show", 400, "ref is missing"),
        ("/api/show?ref=99.9&game=phares", 404, "99.9"),
        ("/api/nothing", 404, "/api/search"),
    ],
)
def test_errors_are_json_and_name_their_cause(client, url, status, cause):
    response = client.get(url)
    assert response.status_code == status
    assert cause in response.json()["error"]


@given(
    st.sampled_from(["/api/search", "/api/ask", "/api/show", "/", "/ask.html"]),
    st.dictionaries(st.sampled_from(["q", "ref", "game", "limit", "type"]), st.text(max_size=20)),
)
def test_no_parameter_breaks_the_server(client, route, parameters):
    assert client.get(route, params={"q": "canot"} | parameters).status_code in (200, 400, 404)


def test_the_limit_is_capped(tmp_path):
    w = Writer("alpage", "Alpage")
    w.document("regles", "Règles")
    for number in range(MOST_HITS + 20):
        w.rule(f"pre-{number}", f"Le berger mène {number} brebis.", title=f"Pré {number}")
    client = Client(application(store(tmp_path / "kb.db", w.content)))
    assert len(client.get("/api/search?q=berger&limit=" + "9" * 30).json()["hits"]) == MOST_HITS


@pytest.mark.parametrize("url", ["/api/search?q=canot", "/index.html"])
def test_nothing_can_be_posted(client, url):
    assert client.get(url, method="POST").status_code == 405


def test_an_unchanged_page_is_not_sent_twice(client):
    first = client.get("/games/phares/")
    assert first.headers["content-encoding"] == "gzip"
    assert client.get("/games/phares/", headers={"if-none-match": first.headers["etag"]}).status_code == 304


def test_every_route_is_documented(client):
    manual = (Path(__file__).parents[2] / "docs/http.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"`(?:GET )?(/[^`? ]*)`", manual))
    assert set(client.datasette.arbitre_routes.views()) | {"/assets/FILE"} <= documented
