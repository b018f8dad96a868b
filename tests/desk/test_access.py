"""Who sees what, and who may write. The routes are taken from the server, so that a new one is walked too."""

import datetime
import itertools
import json
import re
import shutil
import stat
import tomllib
from contextlib import suppress
from urllib.parse import quote

import pytest
from datasette.app import Datasette

from arbitre import ArbitreError, Library
from arbitre_kb.database import read_once
from arbitre_kb.private import write_public_copy
from arbitre_site.desk.access import LOWEST_ROLE
from arbitre_site.desk.invitations import ROLES
from arbitre_site.desk.routes import ROUTES
from arbitre_site.desk.state import Desk
from arbitre_site.live import LiveSite
from arbitre_site.serve import application
from club import rows, run, write

from ..site.web import files
from .shelf import PRIVATE_WORDS, TOMORROW, Person

QUERIES = ["", "?q=barque+tempete&ref=1&limit=50", "?q=wonbat&typing=1", "?q=barque&game=inconnu"]
_GROUP = re.compile(r"\((?:\?P<(\w+)>)?([^()]*)\)\??|\[\^/\]\+")


def leaks(response, url=""):
    """What the request itself names may be repeated."""
    said = (response.content.decode("latin-1") + str(response.headers)).lower()
    return [word for word in PRIVATE_WORDS if word in said and word not in url.lower()]


def addresses(datasette, db, tables):
    """Each route's pattern, filled with the names of all that the database holds."""
    names = {
        "database": ["kb"],
        "table": tables,
        "pks": ["zorglub"],
        "game": ["zorglub"],
    }
    pictures = [name for (name,) in rows("select file from pictures union select file from sheets", db=db)]
    for pattern, _ in datasette._routes():
        path = getattr(pattern, "pattern", pattern).rstrip("$").replace(r"(\.(?P<format>", "(?P<format>")
        path = re.sub(r"\(\?P<format>[^()]*\)\)\?", "(?P<format>)", path)
        parts, choices = _GROUP.split(path)[::3], []
        for before, group in zip(parts, _GROUP.finditer(path), strict=False):
            if before.endswith("games/"):
                choices.append(["zorglub", "phares"])
            elif group[1] == "format":
                choices.append([""] if "<pks>" in path else [".json"] if "<table>" in path else ["", ".json"])
            else:
                choices.append(
                    names.get(group[1], ["x"]) if group[1] else pictures if "pictures" in path else ["aide"]
                )
        for chosen in itertools.product(*choices):
            yield "".join(itertools.chain(*zip(parts, (*chosen, ""), strict=True))).replace("\\", "")


def walk(person, db):
    """Each table would take a tenth of a second. Two are asked for, and a test reads the whole file."""
    urls = [
        url
        for url in addresses(person.datasette, db, ["games", "findings"])
        if "assets/" not in url and ".zip" not in url
    ]
    searching = [url for url in urls if re.search(r"^/api/|^/(games/phares/)?(index|ask).html", url)]
    urls += [url + query for url in searching for query in QUERIES[1:]]
    urls += [
        "/games/zorglub",
        "/games/barque.html",
        "/kb/rules.csv?_stream=on",
        "/kb/rules.json?_search=barque",
    ]
    urls += ["/kb/overview.json", "/kb.json?sql=" + quote("select * from index_vocabulary")]
    return {url: person.get(url) for url in dict.fromkeys(urls)}


@pytest.fixture(scope="module")
def open_desk(built, tmp_path_factory):
    folder = shutil.copytree(built.db.parent, tmp_path_factory.mktemp("desk"), dirs_exist_ok=True)
    desk = Desk(Library(folder / "corpus", folder / "kb.db"))
    yield application(desk.writer.db, desk=desk), desk
    desk.builder.close()


@pytest.mark.parametrize("role", ROLES)
def test_each_role_sees_the_private_game_wherever_the_walk_goes(open_desk, role):
    seen = walk(Person(*open_desk, role), open_desk[1].writer.db)
    assert [url for url, each in seen.items() if each.status_code >= 500] == []
    showing = {url for url, response in seen.items() if leaks(response, url)}
    assert showing >= {"/", "/kb/games.json", "/kb/findings.json", "/desk/rulings", "/games/zorglub/notes.js"}
    assert showing >= {f"/api/search{QUERIES[1]}", f"/api/search{QUERIES[2]}", f"/api/ask{QUERIES[3]}"}
    pictures = [url for url, each in seen.items() if each.headers["content-type"] == "image/webp"]
    assert len(pictures) >= 2 and all(url.startswith("/games/zorglub/") for url in pictures)


@pytest.mark.parametrize("server", ["desk", "datasette"])
def test_a_visitor_gets_nothing_of_a_private_game_on_any_route(server, open_desk):
    db = open_desk[1].writer.db
    datasette = {"desk": open_desk[0], "datasette": Datasette(immutables=[str(db)])}
    seen = walk(Person(datasette[server]), db)
    assert {url: found for url, response in seen.items() if (found := leaks(response, url))} == {}
    assert [
        url for url, each in seen.items() if url.startswith("/games/zorglub/") and each.status_code != 404
    ] == []
    assert [url for url, each in seen.items() if each.headers["content-type"] == "image/webp"] == []
    assert [url for url, each in seen.items() if each.status_code >= 500] == []
    assert seen["/kb/games.json"].json()["filtered_table_rows_count"] == 1
    assert seen[f"/api/search{QUERIES[1]}"].json()["hits"]
    assert seen["/kb.db"].status_code == (200 if server == "datasette" else 403)
    if server != "datasette":
        assert [
            url for url, each in seen.items() if str(db.parent) in each.text or "/site/" in each.text
        ] == []


@pytest.mark.parametrize("role", [None, *ROLES])
def test_each_route_of_the_desk_needs_its_role(open_desk, role):
    person, corpus = Person(*open_desk, role, name=f"Test {role}"), open_desk[1].writer.corpus
    before = files(corpus)
    assert all(route.permission for route in ROUTES if route.method == "POST")
    for route in (each for each in ROUTES if each.permission and each.path != "sign-out"):
        path = re.sub(r"<\w+>", "inconnu", route.path)
        allowed = role and ROLES.index(role) >= ROLES.index(LOWEST_ROLE[route.permission])
        if not (allowed and route.builds and "<" not in route.path):
            response = person.post(path) if route.method == "POST" else person.get(f"/desk/{path}")
            assert (response.status_code in (200, 400, 404)) if allowed else response.status_code == 403, path
    assert person.get("/games/zorglub/").status_code == (200 if role else 404)
    assert files(corpus) == before


def test_the_public_copy_keeps_no_byte_of_a_private_game(built, tmp_path):
    with read_once(built.db) as connection:
        write_public_copy(connection, tmp_path / "public.db")
    whole, public = (path.read_bytes().lower() for path in (built.db, tmp_path / "public.db"))
    assert [word for word in PRIVATE_WORDS if word.encode() not in whole] == []
    assert [word for word in PRIVATE_WORDS if word.encode()[1:] in public] == []


def test_the_public_copys_tables_are_still_searched(library):
    library.describe_game("phares", private=True)
    library.describe_game("zorglub", private=None)
    found = Person(application(library.db)).get("/kb/rules.json?_search=kidnappe&_shape=array").json()
    assert found and all("kidnappe" in f"{row['title']} {row['text']}" for row in found)


def test_a_game_that_turns_private_is_gone_at_once_even_from_a_reply_under_way(library, monkeypatch):
    library.describe_game("zorglub", private=None)
    visitor = Person(application(library.db))
    assert leaks(visitor.get("/api/ask?q=barque+kidnappe&game=zorglub"))
    ask = LiveSite._game

    def overtaken(*arguments):
        monkeypatch.undo()
        library.describe_game("zorglub", private=True)
        return ask(*arguments)

    monkeypatch.setattr(LiveSite, "_game", overtaken)
    assert visitor.get("/api/ask?q=barque+kidnappe&game=zorglub").status_code == 503
    assert visitor.get("/games/zorglub/").status_code == 404


def test_visitors_get_nothing_if_the_copy_cannot_be_made(built, monkeypatch, capsys):
    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("arbitre_site.plugin.audience.write_public_copy", full)
    visitor = Person(application(built.db))
    assert visitor.get("/api/search?q=barque").status_code == 503
    assert not leaks(visitor.get("/kb/rules.json"))
    assert "No space left" in capsys.readouterr().err


def test_publish_leaves_a_private_game_out_and_says_so(library, monkeypatch):
    monkeypatch.chdir(library.db.parent)
    library.describe_game("zorglub", private=None)
    run("publish")
    assert (library.db.parent / "_site/games/zorglub").exists()
    library.undo("zorglub")
    assert "Left out, as private: zorglub" in run("publish").stdout
    site = repr(files(library.db.parent / "_site")).lower()
    assert [word for word in PRIVATE_WORDS if word in site] == []
    assert "zorglub is private" in run("publish", "--game", "zorglub", status=1).stderr


@pytest.mark.parametrize("is_alone", [True, False])
@pytest.mark.parametrize(("rest", "book"), [("", b""), ("title = Les Phares", None), ("format = 9", None)])
def test_a_game_turns_private_even_if_it_cannot_be_built(tmp_path, rest, book, is_alone):
    library = Library(tmp_path / "corpus", tmp_path / "kb.db")
    rules = write(library.corpus / "phares/regles.md", "Chaque barque avance.")
    if not is_alone:
        write(library.corpus / "vergers/regles.md", "Chaque pommier fleurit.")
    library.build()
    profile = write(library.corpus / "phares/game.toml", f"private = true\n{rest}")
    if book is not None:
        rules.write_bytes(book)
    with suppress(ArbitreError):
        assert library.build().kept == ["phares"]
    assert rows("select id, llm from games where private", db=library.db) == [("phares", 0)]
    profile.unlink()
    write(rules, "Chaque barque avance.")
    library.build()
    assert rows("select id from games where private", db=library.db) == []


def test_describing_a_game_that_cannot_be_built_still_makes_it_private(library):
    (library.corpus / "phares/regles.md").write_bytes(b"")
    with pytest.raises(ArbitreError, match="private all the same"):
        library.describe_game("phares", title="Autre", private=True)
    assert rows("select private from games where id = 'phares'", db=library.db) == [(1,)]
    assert tomllib.loads((library.corpus / "phares/game.toml").read_text()) == {"format": 1, "private": True}


def test_the_terminals_link_serves_once_and_a_restart_keeps_people_signed_in(library, desk, datasette):
    link = f"/desk/enter/{desk.invitations.first_token}"
    first, second = Person(datasette), Person(datasette)
    assert "HttpOnly" in first.get(link).headers["set-cookie"]
    assert "plus valable" in second.get(link).text and not second.cookies
    restarted = Person(application(library.db, desk=Desk(library)))
    restarted.cookies = first.cookies
    assert restarted.get("/desk/session").json()["manages"]
    read_only = Person(application(library.db))
    read_only.cookies = first.cookies
    assert [read_only.get(url).status_code for url in ("/desk/session", "/games/zorglub/")] == [404, 404]


def test_an_invitation_ends_when_revoked_or_past_its_date(desk, datasette):
    librarian, judge = Person(datasette, desk, "librarian", "Dominique"), Person(datasette, desk, "judge")
    link = f"/desk/enter/{desk.invitations.token(judge.invitation)}"
    librarian.get(link)
    assert librarian.post("invitations/revoke", id=judge.invitation.id).status_code == 200
    assert judge.get("/games/zorglub/").status_code == 404
    assert judge.get(link).status_code == 403
    today = datetime.date.today()
    for until, status in ((today, 302), (today - datetime.timedelta(days=1), 403)):
        token = desk.invitations.token(desk.invitations.invite("Alix", "member", until))
        assert judge.get(f"/desk/enter/{token}").status_code == status
    assert (
        "passée"
        in librarian.post("invitations/make", name="A", role="judge", until="2020-01-01").json()["error"]
    )


def test_a_write_needs_the_csrf_token(desk, datasette):
    judge = Person(datasette, desk, "judge")
    form = {"game": "phares", "text": "Non."}
    assert judge.get("/desk/rulings/give", method="POST", data=form).status_code == 403
    assert judge.get("/desk/rulings/give", method="POST", json=form).status_code == 403
    assert judge.get("/desk/rulings/give", params=form).status_code == 405
    assert not (desk.writer.corpus / "phares/rulings.md").exists()


def test_an_invitations_code_holds_an_address_that_phones_can_reach(library, monkeypatch):
    desk = Desk(library, "0.0.0.0")
    monkeypatch.setattr("arbitre_site.desk.views.people.network_addresses", lambda _: ["192.168.1.7"])
    librarian = Person(application(library.db, desk=desk), desk, "librarian")
    page = librarian.post("invitations/make", name="Alix", role="judge", until=str(TOMORROW)).json()["go"]
    assert "http://192.168.1.7:80/desk/enter/" in librarian.get(page).text


@pytest.mark.parametrize("db", ["kb.db", "corpus/kb.db"])
def test_secrets_are_outside_the_corpus_and_for_their_owner_only(tmp_path, db):
    write(tmp_path / "corpus/jeu/regles.md", "Un texte.")
    library = Library(tmp_path / "corpus", tmp_path / db)
    Desk(library)
    file = tmp_path / ".kb.db.desk/invitations.json"
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file.parent, file)] == [0o700, 0o600]
    file.write_text(json.dumps({"format": 1}))
    with pytest.raises(ArbitreError, match=r"invitations\.json: damaged"):
        Desk(library)


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("select hex(zeroblob(100000000))", "too big"),
        ("select length(hex(zeroblob(249999)))", "499998"),
        ("select printf('%.*c', 400000, 'a') from rules, rules", "over 5 MB"),
        ("select " + ", ".join("1" * 101), "too many columns"),
        ("select name, file from pragma_database_list", '[["main", null]'),
        ("select count(*) from PRAGMA_DATABASE_LIST where file like '/%'", "[[0]]"),
    ],
)
def test_sql_is_bounded_and_shows_no_path(open_desk, sql, said):
    assert said in Person(*open_desk, "member").get("/kb.json", params={"sql": sql}).text
