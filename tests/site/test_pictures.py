"""Pictures as files, and long books as pages of a bounded size: no script has run."""

import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from arbitre_kb.model import Address, Change, GameContent, Picture
from arbitre_kb.pictures import folder
from arbitre_site import chapters, paths
from arbitre_site.book import Book
from arbitre_site.desk.printed import excerpt
from arbitre_site.pages import GamePages
from arbitre_site.publish import publish
from arbitre_site.rendering import Site, render
from arbitre_site.serve import application
from arbitre_site.views import pictures, printed
from arbitre_site.views.library import Tile

from .illustrated import COVER, FILES, HONEY, LONG, PAGES, PLAN, TEXT, WAX, atlas, hive, store_with_pictures
from .samples import Writer, small
from .web import Client, crawl_folder, files, text, texts

MAX_PAGE_BYTES = 500_000


@pytest.fixture
def db(tmp_path):
    return store_with_pictures(tmp_path / "kb.db", hive(), small("alpage"))


def rendered(content: GameContent, sizes=None):
    pages = GamePages(Site("fr"), Book(content, sizes))
    return {path: renderer(path) for path, renderer in pages.renderers.items() if path.endswith(".html")}


def test_a_picture_is_served_for_good_but_only_under_its_own_game(db):
    client = Client(application(db))
    response = client.get(f"/games/ruche/pictures/{PLAN[0]}")
    assert (response.content, response.headers["content-type"]) == (FILES[PLAN[0]], "image/webp")
    assert "immutable" in response.headers["cache-control"]
    assert "sandbox" in response.headers["content-security-policy"]
    for path in (f"alpage/pictures/{PLAN[0]}", "ruche/pictures/absent.webp", "ruche/pictures/..%2Fkb.db"):
        assert client.get(f"/games/{path}").status_code == 404


def test_a_database_cannot_name_a_file_outside_its_pictures(tmp_path):
    content = hive()
    content.pictures[:] = [replace(picture, file="../notes.webp") for picture in content.pictures]
    (tmp_path / "notes.webp").write_text("code de la porte")
    site = publish(store_with_pictures(tmp_path / "kb.db", content), tmp_path / "site").folder
    assert b"code de la porte" not in b"".join(files(site).values())


def test_every_picture_is_lazy_sized_and_published_once_and_unused_ones_leave(db, tmp_path):
    site = publish(db, tmp_path / "site").folder
    images = [image for page in crawl_folder(site).values() for image in page.iter("img")]
    assert len(images) > 15
    assert all(each.get("loading") == "lazy" and each.get("width") and each.get("height") for each in images)
    assert {file.name for file in site.glob("games/*/pictures/*")} == FILES.keys()
    assert not [
        path
        for path in json.loads((site / "games/ruche/offline.json").read_text())["files"]
        if "webp" in path
    ]
    publish(store_with_pictures(db, replace(hive(), pictures=[], sheets=[])), site)
    assert not list(site.rglob("*.webp"))


def test_without_its_picture_files_a_database_still_serves_all_its_text(db, tmp_path):
    shutil.move(folder(db), tmp_path / "aside")
    site, client = publish(db, tmp_path / "site").folder, Client(application(db))
    for page in (html.parse(site / TEXT).getroot(), client.page(f"/{TEXT}")):
        assert "échange 2 miel contre 1 ◆" in text(page)
        assert "Nord · Sud" in texts(page, "figure")[0] and "Les cadres" in texts(page, "figcaption")[0]
    assert not [url for url, page in crawl_folder(site).items() if page.cssselect("img, .on-page")]
    assert not client.page("/?q=marchand").cssselect("img, .printed:not([hidden])")
    shutil.move(tmp_path / "aside", folder(db))
    assert (publish(db, site).folder / PAGES).exists()
    assert COVER[0] in (site / "index.html").read_text(encoding="utf-8")


def test_the_server_gives_hits_and_quotations_their_pictures_without_scripts(db):
    client = Client(application(db))
    found = client.page("/?q=marchand")
    assert [image.get("src").rpartition("/")[2] for image in found.cssselect(".hit img")] == [
        HONEY[0],
        WAX[0],
    ]
    assert found.cssselect(".hit .printed")[0].get("href") == f"/{PAGES}?from=troc#prix"
    sheet = client.page("/games/ruche/ask.html?q=Où pose-t-on les huit cadres ?")
    assert sheet.cssselect(".sheet figure img")[0].get("src").endswith(PLAN[0])
    assert texts(sheet, ".sheet cite a")[0] == "p. 1"


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.text("ab ◆\n:", min_size=1, max_size=20), min_size=1, max_size=4))
def test_a_quotation_of_whole_rules_gets_each_icon_back(bodies):
    w = Writer("g", "G")
    w.document("d", "D")
    rules = [w.rule(f"r{rank}", body) for rank, body in enumerate(bodies)]
    for rule, body in zip(rules, bodies, strict=True):
        for at in (at for at, sign in enumerate(body) if sign == "◆"):
            name = str(len(w.content.pictures))
            w.content.pictures.append(Picture(name, "g", rule, "icon", name, 1, 1, name, start=at))
    known = pictures.illustrations(Book(w.content)).icons
    found = pictures.icons_of_quotation("\n".join(f"• {body}" for body in bodies), rules, known)
    assert [icon.name for icon in found] == [picture.name for picture in w.content.pictures]


def test_an_icon_that_could_be_either_of_two_stays_a_sign():
    known = pictures.illustrations(Book(hive(), dict.fromkeys(FILES, 1))).icons
    assert pictures.icons_of_quotation("Coût : ◆", [], known) == [None]
    assert pictures.icons_of_quotation("… échange 2 ◆ contre …", [], known)[0].name == "miel"


def test_chapters_hold_each_rule_once_and_all_their_links_lead_somewhere(tmp_path):
    content = atlas()
    site = publish(store_with_pictures(tmp_path / "kb.db", content), tmp_path / "site").folder
    pages = {url: page for url, page in crawl_folder(site).items() if "/tome--" in url}
    shown = [rule.get("id") for page in pages.values() for rule in page.cssselect(".rule")]
    assert sorted(shown) == sorted(paths.anchor(rule.id) for rule in content.rules)
    assert {f"tome--c{chapter}.html" for chapter in range(1, 7)} < {url.rpartition("/")[2] for url in pages}
    assert texts(html.parse(site / LONG).getroot(), ".contents > ol > li > a")[2] == "3 Province 3"


def flat_list():
    w = Writer("liste", "Liste")
    w.document("cartes", "Cartes")
    for number in range(1500):
        w.rule(f"n{number}", "L'as d'écu & l'<or>.\n" * 3, title=f"Carte n° {number}", kind="record")
    return w.content


def one_table(rows=1800):
    w = Writer("table", "Table")
    w.document("prix", "Prix")
    table = w.rule("t", title="Prix", kind="table")
    w.rule("titres", under=table, kind="header", cells=("Denrée", *"ABCDEFG"))
    for number in range(rows):
        w.rule(f"n{number}", under=table, kind="row", cells=tuple(f"{number} écus" for _ in range(8)))
    return w.content


def long_names():
    """Each short line carries a long citation, and a long link to its page."""
    w = Writer("un-jeu-au-nom-tres-long-" * 2 + "x", "Épopée d'été " * 6)
    w.document("des-regles-au-nom-tres-long-" * 2 + "x", "L'été à l'île " * 6)
    w.content.sheets.append(replace(hive().sheets[0], document=w.current))
    under = None
    for depth in range(3):
        under = w.rule(f"t{depth}", title=f"L'été à l'île n° {depth}, " * 5, under=under)
    for number in range(600):
        w.rule(f"une-ancre-de-quarante-lettres-{number:09}", "Oui.", under=under, kind="item")
    return w.content


def rewritten():
    content = small("refait")
    content.documents.append(replace(content.documents[0], id="refait/v1", superseded_by="refait/regles"))
    for number in range(2500):
        content.addresses.append(Address(f"refait/parti/n{number}", "refait", None, "Une règle retirée " * 3))
        content.changes.append(
            Change("refait", "refait/regles", "removed", None, None, "Ancien texte. " * 15)
        )
    return content


@pytest.mark.parametrize("content", [flat_list, one_table, long_names, rewritten])
def test_no_page_grows_with_its_document(content):
    sizes = [len(page.encode()) for page in rendered(content(), dict.fromkeys(FILES, 1)).values()]
    assert sum(sizes) > MAX_PAGE_BYTES
    assert max(sizes) < 1.25 * chapters.MAX_CHAPTER_BYTES


def test_a_table_that_runs_over_chapters_repeats_its_header():
    pages = [page for path, page in rendered(one_table(900)).items() if "prix--" in path]
    assert len(pages) > 1
    assert all(texts(html.fromstring(page), "th")[0] == "Denrée" for page in pages)


def test_the_viewer_of_a_thousand_pages_and_the_home_of_two_thousand_games_are_light():
    content = hive()
    content.sheets[:] = [replace(content.sheets[1], sheet=sheet, page=sheet) for sheet in range(1, 1001)]
    viewer = rendered(content, dict.fromkeys(FILES, 1))[PAGES]
    tiles = [Tile(f"un-jeu-au-nom-long-{number}", f"Un jeu au nom long {number}") for number in range(2000)]
    home = render(Site("fr"), "home.html", paths.HOME, tiles=tiles)
    assert (viewer.count("<img"), home.count("data-item")) == (1000, 2000)
    assert max(len(viewer.encode()), len(home.encode())) < MAX_PAGE_BYTES


def test_a_spread_is_named_and_found_by_both_its_pages():
    content = hive()
    content.sheets[:] = [
        replace(content.sheets[1], sheet=sheet, page=page, width=width)
        for sheet, (page, width) in enumerate([(1, 700), (2, 1400), (4, 1400), (6, 700)], 1)
    ]
    sizes = dict.fromkeys(FILES, 1)
    viewer = html.fromstring(rendered(content, sizes)[PAGES])
    assert texts(viewer, "nav option") == ["p. 1", "p. 2-3", "p. 4-5", "p. 6"]
    shown = excerpt(Book(content, sizes), "ruche/livret", None, 5)
    assert (shown.sheet.sheet, shown.page) == (3, 5)


def test_a_rule_that_is_only_a_number_is_marked_with_the_rules_under_it():
    content = hive()
    holder = content.rules[0] = replace(content.rules[0], title=None, number="3.7", kind="item")
    marked = {each.rule for each in printed.regions_of(Book(content), holder)}
    assert marked >= {holder.id, "ruche/livret/cadres"}
