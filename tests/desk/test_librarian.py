"""Uploads, corrections, the bin and downloads, through the desk."""

import ast
import asyncio
import io
import os
import re
import tomllib
import zipfile
from operator import methodcaller
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from arbitre import ArbitreError, Library
from arbitre_ingest.profile import load_profile
from arbitre_ingest.profile.editing import add_correction, set_keys
from arbitre_kb.model import Finding
from arbitre_site.desk import french
from arbitre_site.desk.builder import Builder
from arbitre_site.desk.views.uploads import safe_name
from club import RULEBOOK, rows, rule_id, write

from ..site.web import files, texts
from .shelf import HOSTILE, PRIVATE_WORDS, Person, picture

ROOT = Path(__file__).parents[2]
PROFILE = """\
# Relu par le club.
title   = "Les Phares"   # le vrai titre

[[document]]
file = "regles.md"
term = [
  { name = "Amer", aliases = ["Balise"] },  # vu p. 3
]
"""


@pytest.fixture
def librarian(desk, datasette):
    return Person(datasette, desk, "librarian")


def succeeded(response):
    assert response.status_code == 200, response.text
    return response.json()


def test_an_upload_lands_in_its_game_and_overwrites_nothing(library, librarian):
    first = succeeded(
        librarian.post("upload", b"Un pion avance.", name="../../x/a.md", title="../NEUF", private="on")
    )
    assert "Ajouté" in first["message"] and (library.corpus / "neuf/a.md").exists()
    assert rows("select title, private from games where id = 'neuf'", db=library.db) == [("../NEUF", 1)]
    assert (
        "déjà" in succeeded(librarian.post("upload", b"Un pion avance.", name="a.md", game="neuf"))["message"]
    )
    assert (
        "de ce nom" in librarian.post("upload", b"Un pion recule.", name="a.md", game="neuf").json()["error"]
    )
    succeeded(librarian.post("upload", b"Un pion recule.", name="a.md", game="neuf", replaces="neuf/a"))
    assert (library.corpus / "neuf/a.md").read_bytes() == b"Un pion avance."
    assert rows("select superseded_by from documents where id = 'neuf/a'", db=library.db) == [("neuf/a-2",)]


def test_a_refused_upload_leaves_nothing_and_says_why_in_french(library, desk, librarian, monkeypatch):
    async def without_a_length():
        yield b"Un texte. " * 200

    monkeypatch.setattr("arbitre_site.desk.views.uploads.MAX_DOCUMENT_BYTES", 1000)
    before = files(library.corpus)
    for name, content, why in [
        ("vide.md", b"", "vide"),
        ("jeu.exe", b"MZ\0\0", "ne lit pas ce format"),
        ("game.toml", b"private = false", "ne lit pas ce format"),
        ("faux.pdf", b"%PDF-1.4 rien", "abîmé"),
        ("faux.docx", b"Du texte.", "extension"),
        ("gros.md", b"a" * 1001, "trop lourd"),
        ("gros.md", without_a_length(), "trop lourd"),
    ]:
        assert why in librarian.post("upload", content, name=name, title="Neuf").json()["error"], name
    assert "image lisible" in librarian.post("games/phares/cover", b"Non.", name="a.png").json()["error"]
    assert files(library.corpus) == before and not (library.corpus / "neuf").exists()
    assert not list(desk.transfers.iterdir())
    succeeded(librarian.post("upload", b"Un texte. " * 100, name="juste.md", title="Neuf"))


def test_a_half_sent_upload_leaves_nothing(library, desk, datasette, librarian):
    token = librarian.get("/desk/session").json()["csrftoken"]
    cookie = "; ".join(f"{name}={value}" for name, value in librarian.cookies.items())
    scope = {"type": "http", "method": "POST", "path": "/desk/upload", "raw_path": b"/desk/upload"}
    scope |= {"query_string": b"name=a.md&title=Neuf", "scheme": "http"}
    scope["headers"] = [(b"cookie", cookie.encode()), (b"x-csrftoken", token.encode())]
    messages = [{"type": "http.disconnect"}, {"type": "http.request", "body": b"Un pion.", "more_body": True}]
    sent = []

    async def receive():
        return messages.pop()

    async def send(message):
        sent.append(message)

    asyncio.run(datasette.app()(scope, receive, send))
    assert b"interrompu" in sent[-1]["body"]
    assert not (library.corpus / "neuf").exists() and not list(desk.transfers.iterdir())


@given(st.lists(st.sampled_from(["..", "/", "\\", "C:", "\0", ".", " ", "con", "é" * 200, ".md", "\ud800"])))
def test_any_name_gives_one_plain_file_name(pieces):
    name = safe_name("".join(pieces))
    assert re.fullmatch(r"[^/\\:\0. ][^/\\:\0]*", name) and len(name.encode()) < 200
    assert name.partition(".")[0] != "con"


def test_corrections_keep_the_files_comments_and_the_last_can_be_undone(library, librarian):
    path = write(library.corpus / "phares/game.toml", PROFILE)
    library.remove("zorglub")

    def correct(what, words, /, **form):
        return librarian.post(f"games/phares/correct/{what}", rule=rule_id(words, library.db), **form)

    succeeded(correct("words", "quitter le port", wrong="barque", right="chaloupe"))
    succeeded(correct("passage", "La marée monte"))
    assert not rows("select * from rules where text like '%marée monte%'", db=library.db)
    succeeded(correct("title", "Glossaire", title="Mots"))
    succeeded(correct("title", "Mots", title="Lexique"))
    succeeded(correct("level", "Lexique", level="3"))
    succeeded(librarian.post("games/phares/correct/entry", id="phares/card:brume"))
    succeeded(librarian.post("games/phares/correct/entry", id="phares/term:recif"))
    edited = path.read_text()
    assert [line for line in PROFILE.splitlines() if line not in edited.splitlines()] == []
    assert rule_id("une chaloupe ne peut", library.db) and rule_id("une barque de sa couleur", library.db)
    assert rows("select parent from rules where title = 'Lexique'", db=library.db) == [
        (rule_id("Victoire", library.db),)
    ]
    entries = (
        "select name from terms where game = 'phares' union select name from cards where game = 'phares'"
    )
    assert rows(entries, db=library.db) == [("Amer",)]
    assert "pas dans ce passage" in correct("words", "lanternes", wrong="absent", right="a").json()["error"]
    assert "ne se trouvent pas" in correct("level", "lanternes", words="absent", level="2").json()["error"]
    assert "ne change rien" in correct("level", "Victoire", level="2").json()["error"]
    assert path.read_text() == edited
    succeeded(librarian.post("games/phares/undo"))
    assert rows(entries, db=library.db) == [("Amer",), ("Récif",)]
    assert "plus rien" in librarian.post("games/phares/undo").json()["error"]


@pytest.mark.parametrize(
    "layout",
    [
        '[[document]]\nfile = "a.md"\n\n[[document.term]] # un\nname = "Un"\n\n[words]\nun = ["deux"]\n',
        'document = [{ file = "a.md", term = [{ name = "Un" }] }] # un\n',
        '[document] # un\r\nfile = "a.md"\r\nterm = { name = "Un" }\r\n',
        '[[document]] # un\nfile = "v1.md"\nterm = [{ name = "Un" }]\n'
        '[[document]]\nfile = "a.md"\nreplaces = "v1"\n',
        '[[document]] # un\nfile = "a.md"\n[[document.term]]\nname = "Un"\n[[document]]\nfile = "b.md"\n',
    ],
)
def test_an_edit_fits_any_layout_and_any_text(tmp_path, layout):
    path = tmp_path / "game.toml"
    path.write_bytes(layout.encode())
    add_correction(path, "a", "a.md", "term", {"name": HOSTILE, "drop": True})
    add_correction(path, "a", "a.md", "heading", {"at": "mot", "level": 0})
    set_keys(path, {"title": HOSTILE, "private": True})
    set_keys(path, {"1f": "eau"}, "icons")
    profile = load_profile(path)
    assert (profile.title, profile.private, profile.icons, profile.findings) == (
        HOSTILE,
        True,
        {"1f": "eau"},
        (),
    )
    assert [term.name for term in profile.entry("jeu/a").terms] == ["Un", HOSTILE]
    assert len(profile.entry("jeu/a").headings) == 1 and b"# un" in path.read_bytes()


def test_one_of_two_headings_of_the_same_name_is_renamed(library, librarian):
    write(library.corpus / "phares/regles.md", "# Jeu\n\n## Exemple\n\nUn pion.\n\n## Exemple\n\nDeux dés.\n")
    library.refresh()
    sections = "select id, title from rules where game = 'phares' and kind = 'section'"
    succeeded(
        librarian.post("games/phares/correct/title", rule=rows(sections, db=library.db)[-1][0], title="Cas")
    )
    assert [title for _, title in rows(sections, db=library.db)][-2:] == ["Exemple", "Cas"]


def test_an_erratum_is_given_its_rule(library, librarian):
    errata = "# Errata\n\n## Gros temps\n\nLes bateaux peuvent sortir malgré tout.\n"
    succeeded(librarian.post("upload", errata.encode(), name="errata.md", game="phares", kind="errata"))
    review = librarian.page("/desk/games/phares/review", params={"kind": "unattached"})
    assert texts(review, ".point h3") == ["Aucune règle n’a été trouvée pour « Gros temps »."]
    page = librarian.page(review.cssselect(".point a.button")[0].get("href") + "&q=tempête")
    [form] = page.cssselect("form[data-post$=amendment]")
    form = {"rule": form.fields["rule"], "to": form.cssselect("[name=to]")[0].get("value")}
    succeeded(librarian.post("games/phares/correct/amendment", **form))
    assert rows("select target from amendments where game = 'phares'", db=library.db) == [(form["to"],)]
    assert "tempete" in form["to"]


def test_a_correction_that_was_lost_is_reported_in_french(library, librarian):
    write(library.corpus / "phares/game.toml", PROFILE.replace("Amer", "Bouée"))
    library.refresh()
    said = texts(librarian.page("/desk/games/phares/review?kind=profile"), ".point h3")
    assert said == ["La correction qui vise « Bouée » ne correspond plus au texte."]


def test_a_mistake_in_game_toml_is_reported_in_french(library, librarian):
    write(library.corpus / "phares/game.toml", 'titel = "x"\n[[document]]\nfile = "absent.md"')
    library.refresh()
    page = librarian.page("/desk/games/phares/review?kind=profile")
    said = " ".join(texts(page, ".point h3"))
    assert "ne connaît pas le réglage" in said and "ne peut pas s’appliquer" in said
    assert "absent.md" in texts(page, ".point details [lang=en]")[0]


def test_an_icon_is_named(library, librarian):
    Image.new("RGB", (20, 20), "blue").save(library.corpus / "phares/eau.png")
    write(library.corpus / "phares/regles.md", "Chaque barque dépense 1 ![](eau.png) par tour.")
    library.refresh()
    [form] = librarian.page("/desk/games/phares/icons").cssselect("form.inline")
    succeeded(librarian.post("games/phares/correct/icon", key=form.fields["key"], name="goutte"))
    assert rows("select name from pictures where kind = 'icon'", db=library.db) == [("goutte",)]


def test_the_model_writes_a_private_games_questions_only_once_allowed(library, librarian, monkeypatch):
    def reply(_, prompt, *__):
        codes = re.findall(r"\b[0-9a-f]{7}\b", prompt.partition("# Passages")[2])
        return f"{codes[0]}.1 | Est-ce que la bête peut me voler mon bateau ?"

    monkeypatch.setenv("ARBITRE_LLM_URL", "http://127.0.0.1:9/v1")
    monkeypatch.setenv("ARBITRE_LLM_MODEL", "petit")
    monkeypatch.setattr("arbitre.library.anticipating.complete", reply)
    assert not librarian.page("/desk/games/zorglub/questions").cssselect("textarea")
    assert "ne doit pas être envoyé" in librarian.post("games/zorglub/questions/ask").json()["error"]
    succeeded(librarian.post("games/zorglub/questions/allow"))
    assert "127.0.0.1:9" in librarian.get("/desk/games/zorglub/questions").text
    assert "1\xa0question ajoutée" in succeeded(librarian.post("games/zorglub/questions/ask"))["message"]


def test_the_home_page_shows_the_club_and_what_describes_a_game(library, datasette, librarian):
    succeeded(librarian.post("club", name=HOSTILE))
    succeeded(librarian.post("games/phares/describe", title="Phares", players="2-4", duration="45"))
    succeeded(librarian.post("games/phares/cover", picture("blue"), name="boîte.PNG"))
    visitor = Person(datasette)
    home = visitor.page("/")
    assert texts(home, "h1, .tiles small") == [HOSTILE, "2 à 4 joueurs · 45 min"]
    assert visitor.get(home.cssselect(".tiles img")[0].get("src")).status_code == 200
    assert tomllib.loads((library.corpus / "club.toml").read_text()) == {"format": 1, "name": HOSTILE}
    assert "club.toml" not in str(library.refresh().skipped)


def test_the_bin_gives_back_a_document_with_its_corrections_and_a_game_whole(library, librarian):
    write(library.corpus / "phares/game.toml", PROFILE)
    library.add(write(library.db.with_name("aide.md"), "Un résumé."), game="phares")
    before = files(library.corpus / "zorglub")
    succeeded(librarian.post("games/phares/remove", document="phares/regles"))
    succeeded(librarian.post("games/zorglub/remove"))
    assert rows("select id from documents", db=library.db) == [("phares/aide",)]
    library.describe_game("phares", players="3")
    taken = write(library.corpus / "phares/regles.md", "Un autre.")
    [document] = [each for each in library.bin() if each.document]
    assert "du même nom" in librarian.post("bin/restore", id=document.id).json()["error"]
    taken.unlink()
    for each in library.bin():
        succeeded(librarian.post("bin/restore", id=each.id))
    assert files(library.corpus / "zorglub") == before and library.bin() == []
    assert rows("select aliases from terms where name = 'Amer' and aliases like '%Balise%'", db=library.db)
    assert rows("select players, private from games order by id", db=library.db) == [("3", 0), (None, 1)]
    library.remove("zorglub")
    assert librarian.post("bin/delete", id="../phares").status_code == 404
    succeeded(librarian.post("bin/delete", id=library.bin()[0].id))
    assert "wombat" not in repr(files(library.corpus))


def test_downloads(library, desk, librarian):
    library.remove("zorglub/aide")
    site, backup = (
        zipfile.ZipFile(io.BytesIO(librarian.get(f"/desk/{name}.zip").content)) for name in ("site", "backup")
    )
    assert b"trois lanternes" in site.read("games/phares/rules/regles.html")
    assert not [name for name in site.namelist() if any(word in name for word in PRIVATE_WORDS)]
    kept = {f"corpus/{name}": content for name, content in files(library.corpus).items() if name[0] != "."}
    assert {name: backup.read(name) for name in backup.namelist()} == kept
    assert "adresse complète" in librarian.get("/desk/site.zip?address=club").text
    assert not list(desk.transfers.iterdir())


def test_every_finding_and_refusal_has_its_french():
    sources = [path for top in ("arbitre", "ingest", "site") for path in (ROOT / top).rglob("*.py")]
    code = "\n".join(path.read_text(encoding="utf-8") for path in sources)
    topics = french.section("topics").keys()
    assert set(re.findall(r'topic="(\w+)"', code)) - topics == set()
    assert [topic for topic in topics if f'"{topic}"' not in code] == []
    assert set(get_args(get_type_hints(Finding)["kind"])) - french.section("findings").keys() == set()
    # Only these kinds have a sentence for a finding without a topic.
    made = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    for call in (each for each in made if ast.unparse(each.func) == "Finding"):
        has_topic = any(keyword.arg in ("topic", None) for keyword in call.keywords)
        assert has_topic or call.args[0].value in french.section("unworded"), ast.unparse(call)
    reasons = set(re.findall(r'RefusalError\((?:[^\n]|\n(?! *\n))*?"([a-z_]+)",?\s*\)', code))
    assert len(reasons) > 15 and reasons - french.section("refusals").keys() == set()


def test_the_builder_is_another_process_and_comes_back_after_a_crash(tmp_path):
    builder = Builder(Library(tmp_path / "corpus", tmp_path / "kb.db"))
    try:
        with pytest.raises(ArbitreError, match="no such file"):
            builder.run(methodcaller("add", tmp_path / "absent.md"))
        process = builder._running[0]
        assert process.pid != os.getpid()
        process.kill()
        process.join()
        assert builder.run(methodcaller("add", write(tmp_path / "a.md", RULEBOOK))).report.games
    finally:
        builder.close()
