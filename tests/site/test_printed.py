"""Printed pages, figures, icons and chapters in Chromium: live, under a subfolder, and from file://."""

import re

import pytest
from playwright.sync_api import expect

from accessibility import serious_violations
from arbitre_site.publish import publish

from .illustrated import COVER, HONEY, LEAVES, LONG, PAGES, PLAN, TEXT, WAX, atlas, hive, store_with_pictures
from .samples import HOSTILE
from .web import hosted, served

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def roots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    db = store_with_pictures(folder / "kb.db", hive(), atlas())
    site = publish(db, folder / "www/club").folder
    with served(db, "/regles/") as live, hosted(site.parent) as host:
        yield {"live": live, "subfolder": f"{host.url}club/", "file": f"{site.as_uri()}/"}


@pytest.fixture(params=["live", "file"])
def root(roots, request):
    return roots[request.param]


@pytest.fixture
def file(roots):
    return roots["file"]


@pytest.fixture
def live(roots):
    return roots["live"]


def shown_files(locator):
    return [image.get_attribute("src").rpartition("/")[2] for image in locator.all()]


def width(locator):
    return locator.first.bounding_box()["width"]


def pinch(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, apart in [("touchStart", start), ("touchMove", (start + end) / 2), ("touchMove", end)]:
        fingers = [{"x": 180 + side * apart / 2, "y": 300, "id": side + 1} for side in (-1, 1)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_rule_opens_its_page_zoomed_on_its_lines_and_back_returns(visit, root):
    page = visit(f"{root}{TEXT}#vol", service_workers="block")
    place = page.evaluate("scrollBy(0, -60), scrollY")
    page.locator("#vol .on-page").tap()
    expect(page).to_have_url(f"{root}{PAGES}#vol")
    first, second = page.locator("mark").first, page.locator("mark").last
    expect(first).to_be_in_viewport(ratio=1)
    assert 300 < width(first) < 360
    expect(page.locator("[data-place]")).to_have_text("Butinage › 2.1")
    page.wait_for_function("document.querySelector('li:has(mark) img').naturalWidth === 700")
    assert not page.evaluate("document.querySelector('.leaves img').naturalWidth")

    page.get_by_role("button", name="Voir la suite (1/2)").tap()
    expect(second).to_be_in_viewport(ratio=1)
    expect(first).not_to_be_in_viewport()
    page.get_by_label("Page suivante").tap()
    expect(page).to_have_url(f"{root}{PAGES}#p=6")
    page.get_by_label("Retour").tap()
    expect(page).to_have_url(f"{root}{TEXT}#vol")
    page.wait_for_function(f"scrollY === {place}")


def test_a_rule_over_two_pages_is_marked_on_both_and_says_that_it_was_amended(visit, file):
    page = visit(f"{file}{PAGES}#essaim")
    assert page.eval_on_selector_all("mark", "all => all.map(each => each.parentElement.id)") == [
        "p=5",
        "p=6",
    ]
    page.get_by_role("link", name="amendée").tap()
    expect(page.locator("#essaim .amendment")).to_be_in_viewport()


def test_a_pinch_zooms_around_the_fingers(visit, file):
    page = visit(f"{file}{PAGES}#prix")
    before = page.locator("mark").bounding_box()
    pinch(page, 100, 200)
    page.wait_for_function(f"document.querySelector('mark').offsetWidth > {1.9 * before['width']}")
    after = page.locator("mark").bounding_box()
    assert after["y"] - 300 == pytest.approx(2 * (before["y"] - 300), abs=6)
    assert page.evaluate("visualViewport.scale") == 1


def test_the_book_is_leafed_through_and_each_page_has_its_link(visit, file):
    page = visit(f"{file}games/ruche/index.html")
    page.get_by_role("link", name="Feuilleter").first.tap()
    expect(page.get_by_label("Page précédente")).to_be_disabled()
    page.get_by_label("Aller à la page").select_option("p. 6")
    expect(page).to_have_url(f"{file}{PAGES}#p=7")
    page.reload()
    expect(page.locator(f"img[src$='{LEAVES[6][0]}']")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("link", name="Texte").tap()
    expect(page).to_have_url(f"{file}{TEXT}#troc")


def test_the_page_of_an_edited_or_removed_rule_is_still_an_address(visit, file):
    page = visit(f"{file}{PAGES}#envol")
    expect(page.locator("mark")).to_have_count(2)
    page.goto(f"{file}{PAGES}#saisons")
    expect(page.locator("[id='p=8'] mark")).to_be_in_viewport()
    page.goto(f"{file}{PAGES}#guepes")
    expect(page.locator("#guepes").get_by_text("supprimée")).to_be_visible()


def test_a_scan_with_no_text_can_still_be_looked_at(visit, file):
    page = visit(f"{file}games/ruche/rules/scan.html")
    expect(page.get_by_text("Aucun texte")).to_be_visible()
    page.get_by_role("link", name="Feuilleter").tap()
    page.wait_for_function("document.querySelector('.leaves img')?.naturalWidth === 700")
    expect(page.get_by_alt_text("p. 1")).to_be_in_viewport()


def test_the_page_in_a_citation_leads_to_the_printed_one(visit, file):
    page = visit(f"{file}{TEXT}#reine")
    page.locator("#reine .permalink").tap()
    page.get_by_role("dialog").get_by_role("link", name="p. 1").tap()
    expect(page).to_have_url(f"{file}{PAGES}#reine")
    page.go_back()
    page.locator("#cadres a.ref").tap()
    page.get_by_role("dialog").get_by_role("link", name="p. 6").tap()
    expect(page).to_have_url(f"{file}{PAGES}#troc")


def test_figures_icons_and_covers_show_and_a_figure_opens_larger(visit, root):
    page = visit(f"{root}index.html")
    assert shown_files(page.locator(".tiles img")) == [COVER[0]]
    page.goto(f"{root}{TEXT}#cadres")
    assert shown_files(page.locator("#prix img, #ete img")) == [HONEY[0], WAX[0], WAX[0], HONEY[0]]
    assert 17 < page.get_by_alt_text("miel").first.bounding_box()["height"] < 23
    figure = page.locator("#cadres figure img")
    page.wait_for_function("document.querySelector('figure img').naturalWidth === 1200")
    expect(page.locator("figcaption")).to_contain_text(HOSTILE)
    assert page.evaluate("[document.documentElement.scrollWidth, window.pwned]") == [360, None]
    figure.tap()
    large = page.get_by_role("dialog").locator("img")
    assert (shown_files(large), width(large) > 1.5 * width(figure)) == ([PLAN[0]], True)
    page.go_back()
    expect(large).to_have_count(0)
    expect(figure).to_be_in_viewport()


def test_a_hit_shows_its_own_icons_and_opens_its_page(visit, root):
    page = visit(f"{root}games/ruche/index.html")
    for insect, icon in (("Frelon", HONEY), ("Bourdon", WAX)):
        page.locator("[name=q]").fill(insect)
        expect(page.locator(".hit", has_text=insect).locator("img")).to_have_attribute(
            "src", re.compile(icon[0])
        )
    page.goto(f"{root}games/ruche/index.html?q=marchand")
    expect(page.locator(".hit img")).to_have_count(2)
    assert shown_files(page.locator(".hit img")) == [HONEY[0], WAX[0]]
    expect(page.locator(".hit")).to_contain_text("le signe ◆ est une puce")
    page.goto(f"{root}games/ruche/index.html?q=reine")
    page.get_by_role("link", name="Voir sur la page").tap()
    expect(page.locator("[id='p=2'] mark")).to_have_count(3)
    page.go_back()
    expect(page.locator(".hit")).to_contain_text("La reine")


def test_the_first_result_waits_for_no_picture(visit, roots):
    page = visit(
        f"{roots['subfolder']}games/ruche/index.html", service_workers="block", tolerating="ERR_FAILED"
    )
    page.route(re.compile("/(pictures|data)/"), lambda route: route.abort())
    page.locator("[name=q]").fill("marchand")
    expect(page.locator(".hit")).to_contain_text("échange 2 ◆ contre 1 ◆")


def test_a_quotation_brings_its_figure_and_its_page(visit, file):
    page = visit(f"{file}games/ruche/ask.html?q=Où pose-t-on les huit cadres ?")
    page.locator(".sheet").first.wait_for(state="attached")
    page.evaluate("document.querySelector('.candidate details')?.setAttribute('open', '')")
    quoted = page.locator(".sheet").first
    assert shown_files(quoted.locator("figure img")) == [PLAN[0]]
    quoted.locator("figure img").tap()
    page.get_by_role("button", name="Fermer").tap()
    quoted.locator("cite").get_by_role("link", name="p. 1").tap()
    expect(page.locator("[id='p=2'] mark").first).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".question")).to_contain_text("huit cadres")


def test_axe_finds_nothing_serious(visit, roots):
    root = roots["subfolder"]
    page = visit(root + TEXT, color_scheme="dark", service_workers="block")
    for view in (f"{TEXT}#vol", f"{PAGES}#essaim", LONG):
        page.goto(root + view)
        assert serious_violations(page) == [], view


def test_every_address_of_a_long_book_reaches_its_chapter(visit, root):
    page = visit(f"{root}games/atlas/index.html")
    page.goto(f"{root}{LONG}?mark=octroi#c3-37-2")
    expect(page.locator("#c3-37-2 mark").first).to_be_in_viewport()
    expect(page.locator("#c1")).to_have_count(0)
    page.go_back()
    expect(page).to_have_url(f"{root}games/atlas/index.html")
    for old, new in [
        ("tome.html#frontiere", "#c5-2-1"),
        ("tome--c2.html#c6-1-1", "#c6-1-1"),
        ("tome.html#gabelle", "#gabelle"),
    ]:
        page.goto(f"{root}games/atlas/rules/{old}")
        expect(page.locator(new)).to_be_in_viewport()
    page.goto(f"{root}games/atlas/rules/tome--c2.html#péage")
    expect(page.locator(".hit").first).to_contain_text("péage")


@pytest.mark.parametrize("place", ["live", "subfolder"])
def test_a_chapter_that_was_cut_anew_or_a_page_that_is_gone_is_still_an_address(visit, roots, place):
    page = visit(f"{roots[place]}games/atlas/rules/tome--c4-2.html#c4-3-1", tolerating="404")
    expect(page.locator("#c4-3-1")).to_be_in_viewport()
    page.goto(f"{roots[place]}games/atlas/pages/tome.html#c1-2")
    expect(page.locator("#c1-2")).to_be_in_viewport()


def test_a_long_book_reads_from_chapter_to_chapter_and_cites_its_own_address(visit, file):
    page = visit(file + LONG)
    page.locator(".contents").get_by_role("link", name="2 Province 2").tap()
    page.get_by_role("link", name="Chapitre suivant").tap()
    expect(page.locator(".contents summary")).to_contain_text("Province 3")
    page.get_by_role("link", name="Chapitre suivant").tap()
    expect(page.locator(".running")).to_contain_text("3 Province 3 (suite)")
    page.evaluate("navigator.clipboard.writeText = (text) => (window.copied = text); null")
    page.locator(".heading .permalink").first.tap()
    page.get_by_role("button", name="Copier le lien").tap()
    assert re.fullmatch(rf"{re.escape(file + LONG)}#c3-\d+", page.evaluate("copied"))


def test_a_long_list_of_citing_rules_opens_whole(visit, live):
    page = visit(f"{live}{LONG}#c1-1-0")
    cited = page.locator("#c1-1-0 .backlinks")
    cited.get_by_text("Cité par 20").tap()
    cited.get_by_role("button", name="et 8 autres").tap()
    expect(cited.get_by_role("link")).to_have_count(20)
    expect(cited).to_contain_text("Tome des marches")
    cited.get_by_role("link", name="6.4 Canton 4").tap()
    expect(page.locator("#c6-4-5")).to_be_in_viewport()


def test_back_returns_to_the_place_that_a_reference_was_followed_from(visit, file):
    page = visit(f"{file}{LONG}#c2")
    page.locator(".contents summary").tap()
    page.locator(".contents").get_by_role("link", name="Canton 2").tap()
    expect(page).to_have_url(re.compile("#c2-2$"))
    reference = page.locator("#c2-3-5 a.ref")
    reference.tap()
    place = page.evaluate("scrollY")
    page.get_by_role("link", name="Ouvrir").tap()
    expect(page.locator("#c1-1-0")).to_be_in_viewport()
    page.go_back()
    expect(reference).to_be_in_viewport()
    assert page.evaluate("scrollY") == pytest.approx(place, abs=2)
