import errno
import os
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import segno
from lxml import etree, html
from PIL import Image

import arbitre
from arbitre_kb.cards.text import TOKEN
from arbitre_kb.database import Database
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import ICON, Rule
from arbitre_kb.schema import select
from arbitre_site import paths, site_files, staging
from arbitre_site.publish import publish
from decks import write_deck

from .samples import BOOK, small, store
from .web import crawl_folder, files, text, texts

PUBLISH = """
import os, signal, sys
from pathlib import Path
from arbitre_site import publish, staging
{}
publish.publish(Path(sys.argv[1]), Path(sys.argv[2]))
"""
KILL = "lambda *_: os.kill(os.getpid(), signal.SIGKILL)"


def start(db, out, change=""):
    return subprocess.Popen([sys.executable, "-c", PUBLISH.format(change), db, out])


@pytest.fixture
def last(tmp_path):
    """A site, and a database that has changed since."""
    db, out = store(tmp_path / "kb.db", small("alpage"), small("verger")), tmp_path / "www/site"
    publish(db, out)
    store(db, small("alpage"), small("verger", "Le jardinier cueille des poires."))
    return db, out


def test_a_crawl_finds_no_dead_link_and_every_page(published):
    reached = {
        url.partition("?")[0].removeprefix(f"{published.as_uri()}/") for url in crawl_folder(published)
    }
    assert {path for path in files(published) if path.endswith(".html")} - reached == {
        "404.html",
        "games/phares/rules/brouillon.html",
        "games/phares/map.html",
        "games/piege/map.html",
    }


def test_static_and_live_pages_say_the_same(client, published):
    for path in [BOOK, "games/phares/index.html", "games/phares/cards.html", "games/piege/glossary.html"]:
        static = html.fromstring((published / path).read_text(encoding="utf-8"))
        etree.strip_elements(static, "noscript", "aside", with_tail=False)
        live = client.page(f"/{path}")
        etree.strip_elements(live, "noscript", "aside", with_tail=False)
        assert texts(static, "main") == texts(live, "main")


def test_the_same_corpus_gives_the_same_bytes_wherever_it_lies(tmp_path):
    sites = []
    for name in ("ici", "ailleurs"):
        game = tmp_path / name / "corpus/alpage"
        game.mkdir(parents=True)
        (game / "<b onclick=x>{{ 7*7 }}.md").write_text(
            "## But\n\nLe berger compte ses moutons.\n", encoding="utf-8"
        )
        arbitre.build(game.parent, tmp_path / name / "kb.db")
        assert start(tmp_path / name / "kb.db", tmp_path / name / "site").wait() == 0
        sites.append(files(tmp_path / name / "site"))
    assert sites[0] == sites[1]
    everything = b"".join(sites[0].values())
    for secret in (f"{tmp_path}/", f"{Path(arbitre.__file__).parents[1]}/"):
        assert secret.encode() not in everything
    assert not [
        path for path, content in sites[0].items() if path.endswith(".html") and b"<b onclick" in content
    ]


def test_republishing_reuses_unchanged_games_and_equals_a_full_run(last, tmp_path):
    db, out = last
    kept = (out / "games/alpage/index.html").stat().st_ino
    publish(db, out)
    assert (out / "games/alpage/index.html").stat().st_ino == kept
    assert files(out) == files(publish(db, tmp_path / "fresh").folder)


def test_republishing_mends_files_that_were_edited_or_deleted(last, tmp_path):
    db, out = last
    publish(db, out)
    expected = files(out)
    (out / "games/alpage/index.html").unlink()
    page = out / "games/verger/rules/regles.html"
    page.write_bytes(page.read_bytes().replace(b"poires", b"pommes"))
    os.utime(page, (0, page.stat().st_mtime + 5))
    publish(db, out)
    assert files(out) == expected


def test_workers_write_what_one_process_writes(tmp_path):
    db = store(tmp_path / "kb.db", *(small(f"n{number}") for number in range(10)))
    assert start(db, tmp_path / "many").wait() == 0
    assert start(db, tmp_path / "one", "publish._FEWEST_FOR_WORKERS = 99").wait() == 0
    assert files(tmp_path / "many") == files(tmp_path / "one")


def test_a_worker_republishes_one_game_of_many(tmp_path):
    others = [small(f"n{number}") for number in range(9)]
    assert start(store(tmp_path / "old.db", *others), tmp_path / "site").wait() == 0
    db = store(tmp_path / "kb.db", *others, small("verger"))
    assert start(db, tmp_path / "site").wait() == 0
    assert files(tmp_path / "site") == files(publish(db, tmp_path / "fresh").folder)


def test_clearing_the_last_site_follows_no_link(last, tmp_path):
    db, out = last
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos/boite.jpg").write_text("mine")
    for link in ("games/photos", "games/verger/photos"):
        (out / link).symlink_to(tmp_path / "photos")
    publish(db, out)
    assert (out / "games/photos/boite.jpg").read_text() == "mine"


def test_a_subset_drops_stale_files_and_keeps_the_users_own(last):
    db, out = last
    (out / "CNAME").write_text("club.example")
    (out / ".git/refs").mkdir(parents=True)
    publication = publish(db, out, games=["Jeu alpage"], lang="en")
    assert publication.games == ["alpage"]
    assert [path.name for path in (out / "games").iterdir()] == ["alpage"]
    assert not [path for path, content in files(out).items() if b"verger" in content]
    assert (out / "CNAME").read_text() == "club.example"
    assert (out / ".git/refs").is_dir()
    assert b'<html lang="en"' in (out / "games/alpage/index.html").read_bytes()


def test_a_users_file_is_never_overwritten(last):
    db, out = last
    (out / "sitemap.xml").write_text("mine")
    with pytest.raises(ArbitreError, match=r"sitemap\.xml"):
        publish(db, out, "https://club.example/")
    assert (out / "sitemap.xml").read_text() == "mine"


def test_what_arbitre_did_not_write_is_refused(db, tmp_path):
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos/index.html").write_text("mine")
    for out in (tmp_path / "photos", tmp_path / "photos/index.html"):
        with pytest.raises(ArbitreError, match="photos"):
            publish(db, out)
    assert files(tmp_path) == {"photos/index.html": b"mine"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": ["dames"]}, "Known games"),
        ({"base_url": "javascript:x()"}, "full address"),
        ({"lang": "de"}, "language"),
    ],
)
def test_bad_options_write_nothing(db, tmp_path, options, cause):
    with pytest.raises(ArbitreError, match=cause):
        publish(db, tmp_path / "site", **options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("step", ["publish._write_game", "staging.carry_others", "staging._exchange"])
def test_a_killed_run_leaves_the_last_site_and_the_next_cleans_up(last, step):
    db, out = last
    before = files(out)
    assert start(db, out, f"{step} = {KILL}").wait() == -signal.SIGKILL
    assert files(out) == before
    publish(db, out)
    assert list(out.parent.iterdir()) == [out]
    assert b"poires" in (out / "games/verger/rules/regles.html").read_bytes()


def test_without_an_atomic_swap_a_site_set_aside_is_recovered(last, monkeypatch):
    db, out = last
    (out / "CNAME").write_text("club.example")
    (out.parent / ".site.publishing").mkdir()
    out.rename(out.parent / ".site.publishing/old")
    monkeypatch.setattr(staging, "_exchange", lambda *_: False)
    publish(db, out)
    assert list(out.parent.iterdir()) == [out]
    assert (out / "CNAME").exists()
    assert b"poires" in (out / "games/verger/rules/regles.html").read_bytes()


def test_a_full_disk_leaves_the_last_site(last, monkeypatch):
    db, out = last
    before, write = files(out), Path.write_bytes

    def fill_up(path, content):
        if path.name == "sw.js":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(ArbitreError, match="No space left"):
        publish(db, out)
    assert (files(out), list(out.parent.iterdir())) == (before, [out])


def test_runs_at_once_all_succeed(last, tmp_path):
    db, out = last
    assert [run.wait() for run in [start(db, out) for _ in range(3)]] == [0, 0, 0]
    assert files(out) == files(publish(db, tmp_path / "fresh").folder)


def test_the_sitemap_and_the_qr_code_use_the_public_address(published):
    listed = etree.parse(published / "sitemap.xml").xpath("//*[local-name() = 'loc']/text()")
    assert f"https://club.example/club/{BOOK}" in listed
    assert not [url for url in listed if "ancien" in url]
    assert all((published / url.removeprefix("https://club.example/club/")).exists() for url in listed)
    code = segno.make("https://club.example/club/games/phares/", error="m").svg_inline(border=4)
    page = html.fromstring((published / "games/phares/qr.html").read_text(encoding="utf-8"))
    assert page.xpath("//figure//path/@d")[-1] == html.fromstring(code).xpath("//path/@d")[-1]


def test_a_long_sitemap_is_split(tmp_path, monkeypatch):
    monkeypatch.setattr(site_files, "_MAX_SITEMAP_URLS", 3)
    out = publish(
        store(tmp_path / "kb.db", small("alpage")), tmp_path / "site", "https://club.example"
    ).folder
    parts = etree.parse(out / "sitemap.xml").xpath("//*[local-name() = 'loc']/text()")
    assert [len(etree.parse(out / url.rpartition("/")[2]).getroot()) for url in parts] == [3, 1]


def _as_shown(words):
    """Without spaces, and with `[ancre_d_or]` as its badge reads."""
    return "".join(TOKEN.sub(lambda token: token[0][1:-1].replace("_", " "), words).split())


def _check_every_word_is_shown(db, out):
    """Gives the number of rules."""
    pages = crawl_folder(publish(db, out).folder)
    with Database(db).reading() as connection:
        rules = select(connection, Rule)
    ids = {url: {each.get("id"): each for each in page.xpath("//*[@id]")} for url, page in pages.items()}
    for icon in (each for page in pages.values() for each in page.cssselect("img.glyph")):
        icon.text = ICON

    @cache
    def chapters(page):
        """A long document's rule stands in one of them."""
        start = f"{out.as_uri()}/{page.removesuffix('.html')}"
        return [found for url, found in ids.items() if url.startswith(start) and "?" not in url]

    for rule in rules:
        page, _, anchor = paths.entry(rule.id).partition("#")
        [element] = [chapter[anchor] for chapter in chapters(page) if anchor in chapter]
        shown = _as_shown(text(element.getparent() if element.tag == "header" else element))
        assert all(_as_shown(part) in shown for part in rule.cells or [rule.text]), rule.id
    return len(rules)


def test_the_bundled_corpus_tokens_and_icons_are_published_whole(tmp_path):
    games = shutil.copytree(Path(__file__).parents[2] / "corpus", tmp_path / "games")
    (write_deck(games / "halage") / "errata.md").unlink()
    (games / "halage/aide.md").write_text(
        "## Péage\n\nPayez un ![écu](ecu.png) par écluse.\n", encoding="utf-8"
    )
    Image.new("RGB", (24, 24), "gold").save(games / "halage/ecu.png")
    arbitre.build(games, tmp_path / "kb.db")
    assert _check_every_word_is_shown(tmp_path / "kb.db", tmp_path / "site") > 1000


@pytest.mark.shared
def test_real_documents_are_published_whole(real_db, tmp_path):
    counts = [_check_every_word_is_shown(real_db(name), tmp_path / name) for name in ("sources", "outside")]
    assert sum(counts) > 1000
