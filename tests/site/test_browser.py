"""The site in Chromium. A test that takes `root` runs live, under a subfolder, and from file://."""

import gzip
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from accessibility import serious_violations
from arbitre_site.publish import publish

from .samples import BOOK, HOSTILE, NOTICE, small, store

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)

QUESTION = "Combien de lanternes faut-il allumer au crépuscule ?"
TRAP = quote(f"chausse-trape {HOSTILE}")
# Each view, with what shows that it is ready.
VIEWS = {
    "index.html": ".tiles",
    "index.html?q=lanternes": ".hit",
    "index.html?q=zzzyxw": ".advice",
    f"ask.html?q={quote(QUESTION)}": ".passage",
    "games/phares/index.html": ".chapters",
    f"{BOOK}?mark=canot#radoub": "mark",
    f"{BOOK}?q=navire": ".hit",
    "games/phares/rules/ancien.html#baleine": ".forward:target",
    "games/phares/changes/livret.html": "ins",
    "games/phares/glossary.html": "dfn",
    "games/phares/cards.html": ".card",
    "games/phares/map.html": ".map",
    "games/phares/qr.html": ".insert",
}
TRAPS = {
    f"index.html?q={TRAP}": ".hit",
    f"games/piege/ask.html?q={TRAP}": ".passage",
    **{f"games/piege/{name}.html": "h1" for name in ("index", "glossary", "cards", "map", "qr")},
    f"games/piege/rules/texte.html?mark={TRAP}#autre": "mark",
}


# For what differs between the server and the static site, but not with where that site lies.
live_and_static = pytest.mark.parametrize("root", ["live", "file"], indirect=True)


def box(page):
    return page.locator("[role=search] [name=q]")


@live_and_static
def test_every_view_fits_a_phone_and_users_text_never_runs(visit, root):
    page = visit(f"{root}index.html")
    for view, ready in (VIEWS | TRAPS).items():
        page.goto(root + view)
        expect(page.locator(ready).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
        assert page.evaluate("[window.pwned, document.images.length]") == [None, 0], view
        assert view not in TRAPS or "<script>window.pwned=1</script>" in page.inner_text("body"), view
    page.locator("a.term").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text(HOSTILE)


@pytest.mark.parametrize(
    ("place", "width", "scheme"),
    [("live", 360, "light"), ("file", 1280, "dark")],
)
def test_axe_finds_nothing_serious(visit, request, place, width, scheme):
    root = request.getfixturevalue(place)
    page = visit(f"{root}index.html", width=width, color_scheme=scheme)
    for view, ready in VIEWS.items():
        page.goto(root + view)
        expect(page.locator(ready).first).to_be_visible()
        assert serious_violations(page) == [], view
    page.goto(root + BOOK)
    page.locator("a.term").first.press("Enter")
    assert serious_violations(page) == []


def test_typing_finds_a_rule_and_the_keyboard_opens_it_with_its_words_marked(visit, root):
    page = visit(f"{root}index.html", width=1280)
    page.keyboard.press("/")
    page.keyboard.type("canot echou")
    expect(page.locator(".hit").first.locator("mark")).to_have_text(["canot", "échoué"])
    expect(page.locator(".hit .crumbs").first).to_contain_text("Les Phares du Ponant")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    expect(box(page)).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#radoub mark")).to_have_text(["canot", "échoué"])
    expect(page.locator("#radoub")).to_be_in_viewport()
    expect(page.locator(".contents [aria-current]")).to_have_text("2 Le jour")
    page.go_back()
    expect(box(page)).to_have_value("canot echou")
    expect(page.locator(".hit").first).to_contain_text("échoué")


@live_and_static
def test_filters_narrow_a_search_whose_address_can_be_shared(visit, root):
    page = visit(f"{root}index.html?q=navire")
    expect(page.locator(".hit", has_text="Récif").first).to_be_visible()
    page.get_by_label("Cartes").check()
    page.get_by_label("Jeu", exact=True).select_option("phares")
    expect(page).to_have_url(f"{root}index.html?q=navire&game=phares&type=card")
    other = visit(page.url)
    expect(other.locator(".hit")).to_have_count(2)
    expect(other.locator(".hit", has_text="titre probable")).to_contain_text("Sirène")
    other.get_by_label("Jeu", exact=True).select_option("alpage")
    other.get_by_role("link", name="Chercher partout").click()
    expect(other.locator(".hit", has_text="Récif").first).to_be_visible()


@live_and_static
def test_a_typo_gets_a_suggestion_to_tap(visit, root):
    page = visit(f"{root}games/phares/index.html?q=brouilard")
    page.get_by_role("link", name="brouillard", exact=True).tap()
    expect(box(page)).to_have_value("brouillard")
    expect(page.locator(".suggestion")).to_be_hidden()


@live_and_static
def test_searching_from_a_document_keeps_the_readers_place(visit, root):
    page = visit(f"{root}{BOOK}#veille-6")
    box(page).fill("kraken")
    expect(page.locator(".hit").first).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator("#veille-6")).to_be_in_viewport()
    expect(page.locator("#veille-6")).to_be_visible()


def test_a_dispute_is_laid_out_shared_and_printed(visit, root):
    page = visit(f"{root}ask.html")
    page.get_by_label("La question").fill(QUESTION)
    page.keyboard.press("Enter")
    expect(page.locator(".passage.governs mark").first).to_contain_text("Allumez trois lanternes")
    other = visit(page.url)
    other.emulate_media(media="print")
    answer = other.locator(".answer")
    for expected in (QUESTION, "Livret du gardien (2024)", "par la commission", NOTICE):
        expect(answer).to_contain_text(expected)
    expect(answer).to_be_visible()
    expect(other.locator("textarea")).to_be_hidden()


@live_and_static
def test_a_tapped_line_decides_and_the_link_and_the_copy_follow(visit, root):
    page = visit(f"{root}games/phares/ask.html?q=lanternes du gardien, récif et canot")
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => (window.copied = text); }")
    candidate = page.locator(".candidate", has_not_text="mèche").last
    candidate.locator("summary").first.tap()
    line = candidate.locator(".choice").last
    words = line.inner_text().removeprefix("• ")
    line.tap()
    for sheet in (page, visit(page.url)):
        expect(sheet.locator(".verdict h2")).to_have_text("Ligne choisie par un joueur")
        expect(sheet.locator(".passage.governs mark")).to_contain_text(words)
    page.locator(".passage.governs [data-copy]").tap()
    assert words in page.evaluate("copied")
    page.go_back()
    expect(page.locator(".verdict h2")).not_to_have_text("Ligne choisie par un joueur")


def test_a_copied_citation_carries_what_overrides_it(visit, file):
    stub = "() => { navigator.clipboard.writeText = async (text) => (window.copied = text); }"
    page = visit(f"{file}games/phares/ask.html?q={QUESTION}")
    page.evaluate(stub)
    page.locator(".sheet", has_text="Allumez trois lanternes").last.locator("[data-copy]").tap()
    citation, override = page.evaluate("copied").split("\n\n")[:2]
    assert "Allumez trois lanternes" in citation and "par la commission" in override
    page.goto(citation.split("\n")[-1])
    page.evaluate(stub)
    page.locator(":target .permalink").first.tap()
    page.get_by_role("button", name="Copier la citation").tap()
    assert "Une mèche mouillée" in page.evaluate("copied")


def test_an_unsure_answer_is_a_short_list_and_no_rule(visit, file):
    page = visit(
        f"{file}games/phares/ask.html?q=Le dragon vole-t-il les lanternes du gardien, ou son canot ?"
    )
    expect(page.locator(".candidate").last).to_be_in_viewport()
    assert page.locator(".candidate").count() >= 5 and not page.locator(".passage").count()
    expect(page.get_by_role("button", name="Partager")).to_be_in_viewport()


def test_choosing_a_game_asks_again_and_a_slow_server_shows_progress(visit, live):
    page = visit(f"{live}ask.html?q={QUESTION}")
    held = []
    page.route("**/api/ask*", lambda route: held.append(route))
    page.get_by_label("Jeu", exact=True).select_option("alpage")
    expect(page.get_by_text("Recherche dans les textes")).to_be_visible()
    expect(page.locator(".answer")).to_be_hidden()
    held[0].continue_()
    expect(page.locator(".answer [data-slot=game]").first).to_have_text("Jeu alpage")


@pytest.mark.parametrize(
    ("view", "part", "ready"),
    [
        *(
            (f"index.html?q={query}", ".results", ".status")
            for query in ("crépuscule récif", "navire", "carnet cale 17", "mèche", "brouilard", "zzzyxw")
        ),
        (f"games/phares/ask.html?q={QUESTION}", ".answer", ".passage"),
        ("ask.html?q=Le dragon crache-t-il sur le canot ?", ".answer", ".verdict"),
    ],
)
def test_scripts_show_what_the_server_shows_without_them(visit, live, file, view, part, ready):
    def shown(page):
        expect(page.locator(f"{part} {ready}").first).to_be_visible()
        links = page.locator(f"{part} [data-link]").all()
        marks = page.locator(f"{part} mark").all_inner_texts()
        words = page.inner_text(part).replace("Copier la citation", "").split()
        buttons = ("Chercher", "Partager", "Imprimer")
        return (
            [word for word in words if word not in buttons],
            " ".join(marks).split(),
            [link.get_attribute("href").partition("games/")[2] for link in links],
        )

    assert shown(visit(file + view)) == shown(visit(live + view, java_script_enabled=False))


def test_the_live_site_works_without_scripts(visit, live):
    page = visit(live, java_script_enabled=False)
    box(page).fill("corne de brume")
    page.keyboard.press("Enter")
    page.locator(".hit h2 a").first.click()
    expect(page.locator("#sinon")).to_be_in_viewport()
    page.goto(f"{live}games/phares/rules/brouillon.html#corne")
    page.get_by_role("link", name="Règle en vigueur").click()
    expect(page).to_have_url(f"{live}{BOOK}#brouillard")


def test_a_term_or_a_reference_opens_in_place_by_tap_hover_and_keyboard(visit, root):
    phone = visit(root + BOOK)
    phone.locator("#lanternes a.term").tap()
    expect(phone.get_by_role("dialog", name="Récif")).to_contain_text("Case rocheuse")
    phone.get_by_role("link", name="Ouvrir").tap()
    expect(phone).to_have_url(f"{root}games/phares/glossary.html#recif")

    desk = visit(root + BOOK, width=1280)
    reference, popover = desk.locator("#brouillard a.ref"), desk.get_by_role("dialog")
    reference.hover()
    expect(popover).to_contain_text("Un canot échoué")
    desk.mouse.move(0, 0)
    expect(popover).to_be_hidden()
    reference.press("Enter")
    expect(popover).to_be_focused()
    desk.keyboard.press("Escape")
    expect(popover).to_be_hidden()
    expect(reference).to_be_focused()


def test_a_citation_is_copied_with_its_permanent_link(visit, live):
    page = visit(f"{live}{BOOK}?mark=canot#radoub", permissions=["clipboard-read", "clipboard-write"])
    page.locator("#radoub .permalink").tap()
    page.get_by_role("button", name="Copier la citation").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Copié")
    citation, link = page.evaluate("navigator.clipboard.readText()").split("\n")
    assert ("2 Le jour › 2.1" in citation, link) == (True, f"{live}{BOOK}#radoub")


def test_a_paragraph_shows_its_sign_once_it_is_touched(visit, file):
    page = visit(f"{file}{BOOK}#veille-2")
    sign = page.locator("#veille-3 .permalink")
    expect(sign).to_have_css("opacity", "0")
    page.locator("#veille-3").tap()
    expect(sign).to_have_css("opacity", "1")


def test_the_contents_follow_the_reader_on_a_phone(visit, file):
    page = visit(f"{file}{BOOK}#veille-6")
    expect(page.locator(".contents summary")).to_contain_text("La nuit")
    page.locator(".contents summary").tap()
    page.locator(".contents").get_by_role("link", name="Le jour").tap()
    expect(page.locator(".contents summary")).to_contain_text("Le jour")
    expect(page.locator(".contents ol").first).to_be_hidden()


def test_old_addresses_reach_the_rule_in_force(visit, root):
    page = visit(f"{root}index.html")
    for old, new in [
        ("livret.html#reparation", "radoub"),
        ("ancien.html#allumage", "lanternes"),
        ("brouillon.html#corne", "brouillard"),
    ]:
        page.goto(f"{root}games/phares/rules/{old}")
        expect(page).to_have_url(f"{root}{BOOK}#{new}")
        expect(page.locator(f"#{new}")).to_be_in_viewport()
    page.goto(f"{root}{BOOK}#pirates")
    expect(page.locator("#pirates").get_by_text("Cette règle a été supprimée")).to_be_in_viewport()
    page.goto(f"{root}games/phares/rules/ancien.html#baleine")
    page.get_by_role("link", name="Lire son ancien texte").click()
    expect(page.get_by_text("La baleine renverse")).to_be_in_viewport()


def test_among_many_games_one_is_found_and_chosen_by_typing(visit, tmp_path):
    db = store(tmp_path / "kb.db", *(small(f"n{number}") for number in range(30)))
    page = visit(f"{publish(db, tmp_path / 'site').folder.as_uri()}/index.html")
    page.get_by_label("Trouver un jeu").fill("n17")
    expect(page.locator(".shelf a:visible")).to_have_text(["Jeu n17"])
    box(page).fill("berger")
    page.get_by_label("Jeu", exact=True).fill("jeu N12")
    page.get_by_label("Jeu", exact=True).blur()
    expect(page.locator(".hit h2 a")).to_have_attribute("href", re.compile("games/n12/"))


def test_a_search_in_one_game_loads_nothing_of_the_others(visit, subfolder):
    page = visit(f"{subfolder}games/phares/index.html?q=canot", service_workers="block")
    expect(page.locator(".hit").first).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert {url.split("/games/")[1].split("/")[0] for url in loaded if "/games/" in url} == {"phares"}


def test_the_scripts_of_a_search_page_are_light(published):
    scripts = re.findall(r'<script src="([^"?]+)', (published / BOOK).read_text(encoding="utf-8"))
    assert len(scripts) > 3
    sizes = [
        len(gzip.compress((published / BOOK).parent.joinpath(script).read_bytes())) for script in scripts
    ]
    assert sum(sizes) < 18_000
