"""Rulings by event, general ones, edits and pins: through the library, the command and the desk."""

import datetime
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre import ArbitreError, KnowledgeBase
from arbitre_ingest.amend.rulings import RulingsFile, one_line, record_ruling
from arbitre_ingest.corpus import digests
from arbitre_ingest.read import read
from club import rows, rule_id, run, run_json, write

from .shelf import HOSTILE, STORM, Person


def prevailing(library):
    found = KnowledgeBase(library.db).show("2.2", "phares").amendments
    return [each.text.split("\n")[-1] for each in found]


def stored(library, columns):
    return rows(f"select {columns} from rulings where game = 'phares'", db=library.db)


def test_the_same_ruling_is_recorded_once_and_a_plain_file_stays_in_format_1(library):
    for _ in range(2):
        file = library.record_ruling("2.2", "Même à quai.", author="Camille", game="phares").file
    assert prevailing(library) == ["Même à quai."]
    assert "format: 1" in file.read_text()
    library.record_ruling("2.2", "Même à quai.", author="Camille", game="phares", table="4")
    library.record_ruling("2.2", "Tout compte fait, non.", game="phares")
    assert prevailing(library) == ["Tout compte fait, non.", "Même à quai.", "Même à quai."]
    assert "format: 2" in file.read_text()
    file.write_text(file.read_text().replace("format: 2", "format: 3"))
    with pytest.raises(ArbitreError, match="newer Arbitre"):
        library.record_ruling("2.2", "Non.", game="phares")


def test_an_edit_or_a_withdrawal_touches_only_its_entry(library):
    file = library.record_ruling("2.2", "Premier avis.", game="phares", event="Open").file
    by_hand = "\n## Notes du club\n\n*Rien* à  voir.\n"
    file.write_text(file.read_text() + by_hand)
    library.record_ruling("2.2", "Second avis.", game="phares")
    (first,), (second,) = stored(library, "key")
    for _ in range(2):
        library.edit_ruling("phares", first, "Avis revu.\nEn deux lignes.", by="Alix")
        library.withdraw_ruling("phares", second, by="Alix")
    assert stored(library, "text, event, state") == [
        ("Avis revu.\nEn deux lignes.", "Open", "in force"),
        ("Second avis.", None, "withdrawn"),
    ]
    assert prevailing(library) == ["En deux lignes."]
    assert not KnowledgeBase(library.db).search("second avis", "phares")[1:]
    assert all(words in file.read_text() for words in (by_hand, "Second avis.", '"withdrawn"'))
    with pytest.raises(ArbitreError, match="may have been edited"):
        library.edit_ruling("phares", first, "Trop tard.")


def test_a_closed_event_stops_prevailing_in_every_game_until_it_is_reopened(library):
    library.record_ruling("2.2", "On peut ramer.", game="phares", event="Jurassique")
    library.record_ruling(None, "Règle 2.2 : la tempête excuse un retard.", game="phares", event="JURASSIQUE")
    assert prevailing(library) == ["On peut ramer."]
    assert stored(library, "about, event") == [("Tempête", "Jurassique"), (None, "Jurassique")]
    assert not rows("select * from findings where game = 'phares'", db=library.db)
    assert library.close_event("jurassique") == ["phares", "zorglub"]
    assert not rows("select * from amendments", db=library.db)
    assert not KnowledgeBase(library.db).search('"peut ramer"')
    assert stored(library, "state, target") == [
        ("closed", KnowledgeBase(library.db).show("2.2", "phares").rule),
        ("closed", None),
    ]
    with pytest.raises(ArbitreError, match="is closed"):
        library.record_ruling("2.1", "Oui.", game="phares", event="Jurassique")
    library.close_event("Jurassique", reopen=True)
    assert prevailing(library) == ["On peut ramer."]


def test_the_command_has_the_desks_options(library, monkeypatch):
    monkeypatch.chdir(library.db.parent)
    run("ruling", "--general", "Dix minutes.", "--game", "phares", "--event", "Open", "--table", "4")
    [listed] = run_json("ruling", "--list", "--event", "open")["rulings"]
    run("ruling", "--edit", listed["key"], "Cinq minutes.")
    run("ruling", "--close", "Open")
    key, *_ = (said := run("ruling", "--list", "--game", "phares").stdout).split()
    assert "Open · table 4 · closed" in said and "Cinq minutes." in said
    run("ruling", "--withdraw", key)
    assert stored(library, "state") == [("withdrawn",)]
    assert "takes REF TEXT" in run("ruling", "2.1", status=2).stderr
    assert "which game" in run("ruling", "--general", "Oui.", status=1).stderr


PIECES = [
    "-->",
    "<!--",
    "--",
    "`",
    '"',
    "\\",
    "}",
    "\n",
    "\u2028",
    "\x00",
    "## [a](rule:b)",
    "mot",
    " ",
    "$$",
]


@given(st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces) + "é"))
def test_an_events_name_stays_text(name):
    with tempfile.TemporaryDirectory() as folder:
        path = record_ruling(Path(folder), None, "Oui.", name, False, datetime.date(2025, 1, 2), name, name)
        [entry] = RulingsFile(path).entries
        assert [block.text for block in read(path).blocks[1:]] == ["Oui."]
    assert (entry.author, dict(entry.marks)) == (
        one_line(name),
        dict.fromkeys(("event", "table"), one_line(name)),
    )


def test_judges_at_once_all_succeed_even_while_a_book_is_being_read(library, desk, datasette):
    judges = [Person(datasette, desk, "judge", name) for name in ("Camille", "Alix", HOSTILE)]
    ref = rule_id(STORM, library.db)
    with ThreadPoolExecutor(6) as phones:
        is_read = Event()
        desk.builder.queue.submit(is_read.wait, 60)
        replies = phones.map(
            lambda judge: judge.post("rulings/give", game="phares", ref=ref, text=HOSTILE), judges * 2
        )
        assert [reply.status_code for reply in replies] == [200] * 6
        news = Person(datasette).get("/desk/news").json()
        assert {(item["text"], item["built"]) for item in news} == {(HOSTILE, None)}
        assert len({item["id"] for item in news}) == 3
        is_read.set()
    desk.builder.queue.submit(int).result()
    assert sorted(stored(library, "author, text")) == sorted(
        (each.invitation.name, HOSTILE) for each in judges
    )
    assert not judges[0].page("/desk/rulings").cssselect("main img")


def test_the_news_of_a_private_game_reaches_members_only(desk, datasette):
    judge = Person(datasette, desk, "judge")
    judge.post("rulings/give", game="zorglub", text="Silence.")
    assert [len(each.get("/desk/news").json()) for each in (judge, Person(datasette))] == [1, 0]


def test_a_pinned_question_gets_its_rule_first(library, desk, datasette):
    question, ref = "Mon bateau a le droit de sortir ?", rule_id("cinq phares", library.db)
    assert [hit.id for hit in KnowledgeBase(library.db).ask(question, "phares").passages][:1] != [ref]
    judge = Person(datasette, desk, "judge")
    for _ in range(2):
        assert (
            judge.post("pin", game="phares", ref=ref, question=question, line="qui allume").status_code == 200
        )
    desk.builder.queue.submit(int).result()
    _, line = (library.corpus / "phares/anticipated.jsonl").read_text().splitlines()
    assert json.loads(line)["by"] == "Camille"
    assert "cinq phares" in KnowledgeBase(library.db).ask(question, "phares").passages[0].text


def test_a_large_book_is_read_again_only_when_it_has_changed(tmp_path, monkeypatch):
    read, digest = [], digests._digest
    monkeypatch.setattr(digests, "_digest", lambda path: read.append(path) or digest(path))
    monkeypatch.setattr(digests, "_CLOCK_GRAIN_SECONDS", -1)
    book = write(tmp_path / "livre.md", "a" * 1_000_000)
    first = digests.sha256(book)
    assert (digests.sha256(book), len(read)) == (first, 1)
    write(tmp_path / "autre.md", "b" * 1_000_000).replace(book)
    assert digests.sha256(book) != first
