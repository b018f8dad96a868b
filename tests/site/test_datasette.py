"""The plugin inside Datasette: tables, permissions, prefixes, neighbours and rebuilds."""

import asyncio
import csv
import io
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import urljoin

import pytest
from datasette.app import Datasette
from hypothesis import given
from hypothesis import strategies as st

from arbitre_kb.errors import ArbitreError
from arbitre_kb.schema import TABLES
from arbitre_site.plugin.spreadsheets import as_text
from arbitre_site.serve import application, prefix, serve

from .samples import BOOK, lighthouses, small, store
from .web import Client, crawl, texts


@pytest.fixture
def neighbour(tmp_path):
    path = tmp_path / "games.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "create table rules (text); insert into rules values ('=1+1 lanternes');"
            'CREATE VIRTUAL TABLE rules_fts USING FTS5 (text, content="rules");'
            "insert into rules_fts (rules_fts) values ('rebuild'); create table builds (id);"
        )
    return path


def test_plain_datasette_finds_the_plugin(db):
    assert "Les Phares du Ponant" in texts(Client(Datasette([str(db)])).page("/"), ".tiles b")


def test_listing_the_tables_prints_no_error(client, capsys):
    assert client.get("/kb").status_code == 200
    assert capsys.readouterr().err == ""


def test_without_an_arbitre_database_the_plugin_loads_almost_nothing(neighbour):
    script = (
        "import sys; from datasette.app import Datasette; Datasette([sys.argv[1]]).app();"
        "print(*sorted(name for name in sys.modules if name.startswith(('arbitre_site', 'arbitre_search'))))"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script, neighbour], capture_output=True, text=True, check=True
    )
    assert loaded.stdout.split() == ["arbitre_site", "arbitre_site.plugin"]


@pytest.mark.parametrize("beside_arbitre", [False, True])
def test_other_databases_are_left_alone(db, neighbour, beside_arbitre):
    client = Client(Datasette([str(neighbour), *[str(db)] * beside_arbitre]))
    assert "games" in texts(client.page("/"), "h2")
    described = client.get("/games.json").json()
    assert described["queries"] == []
    assert [table["name"] for table in described["tables"] if not table["hidden"]] == ["builds", "rules"]
    assert client.get("/games/rules.csv?_search=lanternes").text.splitlines()[1] == "1,=1+1 lanternes"
    assert client.get("/api/search?q=canot").status_code == (200 if beside_arbitre else 404)


def test_a_database_from_a_newer_arbitre_says_so_and_breaks_no_other(tmp_path, neighbour):
    db = store(tmp_path / "kb.db", small("alpage"))
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("pragma user_version = 99")
    client = Client(Datasette([str(db), str(neighbour)]))
    assert client.get("/games/rules").status_code == 200
    assert "newer Arbitre" in client.get("/api/search?q=berger").json()["error"]


def test_public_tables_are_described_and_the_rest_hidden(client):
    tables = client.get("/kb.json").json()["tables"]
    assert {table["name"] for table in tables if not table["hidden"]} == set(TABLES.values())
    for table in TABLES.values():
        assert texts(client.page(f"/kb/{table}"), ".metadata-description")[0]
    assert set(client.get("/kb/cards.json").json()["facet_results"]) == {"game", "type"}


def test_every_canned_query_runs(client):
    rows = {
        query["name"]: client.get(f"/kb/{query['name']}.json?game=phares").json()["rows"]
        for query in client.get("/kb.json").json()["queries"]
    }
    assert [name for name in rows if not rows[name]] == ["exceptions"]


@pytest.mark.parametrize(
    ("table", "query", "found"),
    [
        ("rules", "reparer les canots echoues", "phares/livret/radoub"),
        ("terms", "recifs", "phares/term:recif"),
        ("cards", "l'attirer", "phares/card:sirene"),
    ],
)
def test_table_search_knows_french(client, table, query, found):
    rows = client.get(f"/kb/{table}.json", params={"_search": query, "_shape": "array"}).json()
    assert [row["id"] for row in rows] == [found]


@pytest.mark.parametrize(
    "url",
    [
        "/kb/rules.csv?game=piege",
        "/kb/rules.csv?_stream=1&_dl=1",
        "/kb.csv?sql=select * from rules",
    ],
)
def test_an_export_holds_no_formula(client, url):
    cells = [cell for row in csv.reader(io.StringIO(client.get(url).text)) for cell in row]
    assert any(cell.startswith("'=SOMME(A1)") for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]


@given(st.lists(st.text('=+@-,"\r\né', max_size=6), min_size=2, max_size=5))
def test_guarding_a_row_only_adds_apostrophes(cells):
    written = io.StringIO()
    csv.writer(written).writerow([*cells, -3])
    [[*guarded, number]] = csv.reader(io.StringIO(as_text(written.getvalue().encode()).decode(), newline=""))
    assert ([cell.removeprefix("'") for cell in guarded], number) == (cells, "-3")
    assert not any(cell.lstrip().startswith(tuple("=+@-")) for cell in guarded)


JUDGE = {"allow": {"id": "judge"}}


@pytest.mark.parametrize(
    "metadata", [JUDGE, {"databases": {"kb": JUDGE}}, {"databases": {"kb": {"tables": {"rules": JUDGE}}}}]
)
def test_permissions_are_obeyed(db, metadata):
    client = Client(Datasette([str(db)], metadata=metadata))
    judge = {"cookie": f"ds_actor={client.datasette.sign({'a': {'id': 'judge'}}, 'actor')}"}
    for url in [
        "/",
        f"/{BOOK}",
        "/games/phares/notes.js",
        "/api/search?q=canot",
        "/api/ask?q=canot",
        "/api/show?ref=canot",
    ]:
        assert client.get(url, headers=judge).status_code == 200
        assert client.get(url).status_code == 403
    assert "échoué" not in client.get("/canot").text


def test_under_a_prefix_every_link_has_it_once(db):
    client = Client(application(db, "/regles/"))
    pages = crawl("http://localhost/regles/", lambda url: client.get(url).raise_for_status().content)
    assert len(pages) > 20
    for url in [
        "/?q=canot",
        "/ask.html?q=canot",
        "/kb",
        "/kb/rules",
        "/kb/rules?game=phares&_size=5",
        "/kb/cards?_search=navire",
        "/kb/overview",
        "/kb/games/phares",
    ]:
        # A proxy may pass the prefix on, or remove it.
        for asked in (f"/regles{url}", url):
            for link in client.page(asked).xpath("(//@href | //@src | //@action)[not(ancestor::template)]"):
                target = urljoin(f"http://localhost/regles{url}", link)
                if target.startswith("http://localhost"):
                    assert target.startswith("http://localhost/regles/"), (asked, link)
                    assert "/regles/regles/" not in target, (asked, link)


def test_a_rebuild_under_load_gives_no_error_and_no_mix(tmp_path):
    builds = {
        "trois": store(tmp_path / "a.db", lighthouses("trois")).read_bytes(),
        "deux": store(tmp_path / "b.db", small("alpage"), lighthouses("deux")).read_bytes(),
    }
    db = tmp_path / "kb.db"
    db.write_bytes(builds["trois"])
    client = Client(application(db))
    urls = ["/api/search?q=crépuscule", "/?q=crépuscule", f"/{BOOK}", "/kb/rules.json?_search=crépuscule"]

    def rebuild(word):
        (tmp_path / "next").write_bytes(builds[word])
        (tmp_path / "next").replace(db)

    async def read():
        for _ in range(4):
            for url in urls:
                response = await client.fetch(url)
                assert response.status_code == 200, (url, response.text)
            home = (await client.fetch("/?q=crépuscule")).text
            assert ("Jeu alpage" in home) == ("Allumez deux" in home)
            table = (await client.fetch("/kb/rules.json?_size=max")).json()
            facet = sum(value["count"] for value in table["facet_results"]["game"]["results"])
            assert len(table["rows"]) == table["filtered_table_rows_count"] == facet

    async def run():
        readers = asyncio.gather(*(read() for _ in range(4)))
        for turn in range(40):
            rebuild(["deux", "trois"][turn % 2])
            await asyncio.sleep(0.03)
        await readers
        for word in builds:
            rebuild(word)
            for url in urls:
                assert f"Allumez {word}" in (await client.fetch(url)).text

    asyncio.run(run())


def test_a_database_that_goes_missing_is_reported_until_it_is_back(tmp_path):
    db = store(tmp_path / "kb.db", small("alpage"))
    client = Client(application(db))
    assert client.get("/api/search?q=berger").status_code == 200
    db.unlink()
    response = client.get("/api/search?q=berger")
    assert (response.status_code, response.json()["error"]) == (
        503,
        "kb.db cannot be read. Run `arbitre build`.",
    )
    store(db, small("alpage"))
    assert client.get("/api/search?q=berger").json()["hits"]


@pytest.mark.parametrize("url", ["/api/search?q=berger", "/"])
def test_a_damaged_schema_is_reported(tmp_path, url):
    db = store(tmp_path / "kb.db", small("alpage"))
    client = Client(application(db))
    assert client.get("/-/versions.json").status_code == 200
    data = db.read_bytes()
    db.write_bytes(data[:100] + bytes(len(data) - 100))
    response = client.get(url)
    assert response.status_code == 503
    assert "Delete it and run `arbitre build`" in response.text


@pytest.mark.parametrize("url", ["/api/search?q=berger", "/api/ask?q=berger", "/?q=berger"])
def test_a_damaged_index_is_reported_without_the_servers_folder(tmp_path, url):
    db = store(tmp_path / "kb.db", small("alpage"))
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("update index_games set postings = x'0000'")
    response = Client(application(db)).get(url)
    assert response.status_code == 503
    assert "kb.db: the database seems damaged" in response.text
    assert str(tmp_path) not in response.text


def test_a_busy_port_gets_one_clear_line(db):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(ArbitreError, match="already in use"):
        serve(db, "127.0.0.1", taken.getsockname()[1], "/", "fr")


def test_a_base_url_is_taken_as_people_write_it():
    assert {prefix(url) for url in ("regles", "/regles", "/regles/", "https://club.example/regles/")} == {
        "/regles/"
    }
    with pytest.raises(ArbitreError, match="--base-url"):
        prefix('/"><script>')
