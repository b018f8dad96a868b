"""In Chromium: Back, shared addresses, unknown anchors, and what cites or changed a rule."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from arbitre_kb.model import Amendment, Change
from arbitre_site.publish import publish

from .samples import BOOK, Writer, small, store
from .web import served

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)


def box(page):
    return page.locator("[role=search] [name=q]")


@pytest.fixture(scope="module")
def siege(tmp_path_factory):
    w = Writer("siege", "Le Siège")
    w.document("ancien", "Livret de 2001", superseded_by="siege/livret")
    w.rule("vieux", "Ancien texte.")
    w.document("livret", "Livret")
    turn = w.rule("tour", title="Tour de jeu", number="1")
    steps = {
        name: w.rule(name, f"Étape {name}.", under=turn, number=f"{name.upper()})", kind="item")
        for name in "knp"
    }
    for name in "kp":
        w.ref(w.rule(f"{name}-1", f"Sans {name}, voir N.", under=steps[name], kind="item"), "N", steps["n"])
    for name in ("Douves", "Donjon"):
        fight = w.rule(f"combat-{name}", title="Combat", under=w.rule(name, title=name))
        for count in ("un dé", "deux dés"):
            rule = w.rule(f"{name}-{count[0]}", f"Lancez {count}.", under=fight)
            w.content.changes.append(
                Change("siege", "siege/livret", "added", None, rule, "", f"\nLancez {count}.")
            )
    w.rule("rebord", "La base du rebord protège l'archer.", title="Rebord")
    w.rule("reb", "Sur sa base, un reb vaut un écu.", title="Monnaie")
    holder = w.rule("assaut", number="3.7", kind="item")
    last = w.rule("assaut-a", "Dressez une échelle.", under=holder, number="a)", kind="item")
    sally = w.rule("sortie", "Une sortie annule 3.7, sauf a).")
    w.ref(sally, "3.7", holder)
    w.ref(sally, "a)", last)
    w.rule("long", "Une catapulte tire " + "sur un mur, sur une tour, " * 4 + "mais jamais de nuit.")
    w.document("errata", "Errata du siège", kind="errata")
    entry = w.rule("e1", title="Étape K")
    w.ref(w.rule("e1-texte", "Faites N deux fois.", under=entry), "N", steps["n"])
    w.content.amendments.append(Amendment(entry, steps["k"], "siege", "errata", "number"))
    w.content.rules[:] = [replace(rule, position=rank) for rank, rule in enumerate(w.content.rules)]
    folder = tmp_path_factory.mktemp("siege")
    db = store(folder / "kb.db", w.content, small("alpage"))
    with served(db) as live:
        yield {"live": live, "file": f"{publish(db, folder / 'site').folder.as_uri()}/"}


def test_every_citing_rule_is_listed_with_its_document_under_a_quiet_mark(visit, siege):
    page = visit(f"{siege['file']}games/siege/rules/livret.html")
    cited = page.locator("#n .backlinks")
    assert cited.bounding_box()["height"] < 12
    cited.get_by_text("Cité par 3").tap()
    expect(cited.locator("p, a")).to_have_text(
        ["Livret", "1 Tour de jeu › K)", "1 Tour de jeu › P)", "Errata du siège", "Étape K"]
    )


def test_a_rule_that_is_only_a_number_is_marked_whole_and_its_citers_stand_apart(visit, siege):
    page = visit(f"{siege['file']}games/siege/rules/livret.html#assaut")
    expect(page.locator("#assaut")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    own, last = (each.bounding_box() for each in page.locator("#assaut .backlinks summary").all())
    assert own["y"] + own["height"] < last["y"]


def test_an_unsure_answer_shows_its_first_sentence_to_the_end(visit, siege):
    page = visit(f"{siege['file']}games/siege/ask.html?q=La catapulte tire-t-elle sur un dragon volant ?")
    first = page.locator(".uncertain .candidate .preview").first
    expect(first).to_contain_text("jamais de nuit")
    assert first.evaluate("node => node.scrollHeight <= node.clientHeight + 1")


def test_each_change_is_told_from_the_others(visit, siege):
    page = visit(f"{siege['file']}games/siege/changes/livret.html")
    expect(page.locator(".change .crumbs")).to_have_text(["Douves", "Douves", "Donjon", "Donjon"])
    expect(page.locator(".change h3")).to_have_text(
        ["Combat › Lancez un dé.", "Combat › Lancez deux dés."] * 2
    )


def test_canned_queries_show_an_amendments_words_and_take_a_games_title(visit, siege):
    page = visit(f"{siege['live']}kb/amended_rules", width=1280, tolerating="404")
    expect(page.locator("td.col-amendment")).to_contain_text("Faites N deux fois.")
    page.goto(f"{siege['live']}kb/most_cited?game=le Siège")
    expect(page.locator("td.col-id").first).to_have_text("siege/livret/n")


@pytest.mark.parametrize("place", ["live", "file"])
def test_an_address_shared_in_mid_word_shows_what_its_sender_saw(visit, siege, place):
    page = visit(f"{siege[place]}index.html")
    box(page).fill("base reb")
    expect(page.locator(".hit", has_text="l'archer").locator("mark")).to_have_text(["base", "rebord"])
    page.wait_for_url("**reb*")
    expect(visit(page.url).locator(".hit")).to_have_text(page.locator(".hit").all_text_contents())


def test_back_closes_the_sheet_or_the_contents_and_moves_nothing(visit, file):
    page = visit(f"{file}{BOOK}#nuit")
    for opener, opened in (("#brouillard a.ref", ".popover"), (".contents summary", ".contents ol")):
        page.locator(opener).tap()
        expect(page.locator(opened).first).to_be_visible()
        place = page.evaluate("scrollBy(0, 30), scrollY")
        page.go_back()
        expect(page.locator(opened).first).to_be_hidden()
        page.wait_for_function("history.scrollRestoration === 'auto'")
        assert (page.url, page.evaluate("scrollY")) == (f"{file}{BOOK}#nuit", place)


@pytest.mark.parametrize("width", [360, 1280])
def test_contents_then_a_reference_then_back_keeps_the_readers_place(visit, file, width):
    page = visit(f"{file}{BOOK}", width=width)
    if width == 360:
        page.locator(".contents summary").click()
    page.locator(".contents").get_by_role("link", name="Le jour").click()
    expect(page).to_have_url(f"{file}{BOOK}#jour")
    reference = page.locator("#brouillard a.ref")
    reference.tap() if width == 360 else reference.hover()
    expect(page.get_by_role("dialog")).to_be_visible()
    place = page.evaluate("scrollY")
    (page.get_by_role("link", name="Ouvrir") if width == 360 else reference).click()
    expect(page).to_have_url(f"{file}{BOOK}#radoub")
    page.go_back()
    page.wait_for_function(f"scrollY === {place}")
    expect(reference).to_be_in_viewport()
    expect(page).to_have_url(f"{file}{BOOK}#jour")


@pytest.mark.parametrize("view", ["index.html?q=canot", "ask.html?q=Où se répare un canot ?"])
def test_an_unknown_game_is_refused_and_a_title_is_taken(visit, file, view):
    page = visit(f"{file}{view}&game=inconnu")
    expect(page.get_by_text("Aucun jeu ne s’appelle « inconnu »")).to_be_visible()
    page.goto(f"{file}{view}&game=les phares du ponant")
    expect(page.locator("main")).to_contain_text("se répare au port")
    expect(page.get_by_label("Jeu", exact=True)).to_have_value("phares")


def test_an_unknown_anchor_is_searched_for_with_its_accents(visit, file):
    page = visit(f"{file}{BOOK}#canot-échoué-3f09ab")
    expect(box(page)).to_have_value("canot échoué")
    expect(page.locator(".hit").first).to_contain_text("se répare")


def test_the_live_not_found_page_searches_for_the_anchor(visit, live):
    page = visit(f"{live}games/phares/rules/parti.html#crépuscule", tolerating="404")
    expect(page.locator(".hit").first).to_contain_text("Allumez trois lanternes")
