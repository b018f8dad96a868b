"""A published site on a host: installed, offline, republished, and asked for a missing page."""

import pytest
from playwright.sync_api import expect

from arbitre_site import site_files
from arbitre_site.publish import publish

from .samples import BOOK, lighthouses, small, store
from .web import hosted, installed, unplug

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)

UPDATE = """async () => {
  const changed = new Promise((done) => navigator.serviceWorker.oncontrollerchange = done);
  await (await navigator.serviceWorker.ready).update();
  await changed;
}"""


@pytest.fixture
def club(tmp_path):
    def republish(*games, base_url=None):
        publish(store(tmp_path / "kb.db", *games), tmp_path / "www/club", base_url)

    with hosted(tmp_path / "www") as server:
        server.republish = republish
        server.root = f"{server.url}club/"
        yield server


def test_it_installs_picks_up_a_new_publication_and_works_with_no_network(visit, club):
    club.republish(lighthouses("trois"), small("alpage"))
    page = installed(visit(club.root))
    session = page.context.new_cdp_session(page)
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
    assert session.send("Page.getAppManifest")["url"] == f"{club.root}manifest.webmanifest"

    club.republish(lighthouses("deux"), small("alpage"))
    club.requested.clear()
    page.evaluate(UPDATE)
    assert not [path for path in club.requested if "alpage" in path]

    unplug(club)
    page.goto(f"{club.root}?q=crépuscule")
    page.locator(".hit", has_text="Allumez deux lanternes").first.click()
    expect(page).to_have_title("Livret du gardien · Les Phares du Ponant")
    expect(page.locator("#lanternes")).to_contain_text("Allumez deux lanternes")
    page.goto(f"{club.root}games/alpage/ask.html?q=Que compte le berger ?")
    expect(page.locator(".passage, .candidate").first).to_contain_text("moutons")


def test_a_new_publication_shows_at_the_first_reload(visit, club):
    club.republish(lighthouses("trois"))
    page = installed(visit(club.root + BOOK))
    club.republish(lighthouses("deux"))
    page.reload()
    expect(page.locator("#lanternes")).to_contain_text("Allumez deux lanternes")


def test_of_a_large_site_the_games_that_were_opened_are_kept(visit, club, monkeypatch):
    monkeypatch.setattr(site_files, "_MAX_KEPT_WHOLE_BYTES", 0)
    club.republish(lighthouses(), small("alpage"))
    page = installed(visit(f"{club.root}games/phares/", tolerating="503"))
    page.evaluate("""async () => {
      while (!(await caches.match("offline.json"))) await new Promise((done) => setTimeout(done, 50));
    }""")
    assert not [path for path in club.requested if "alpage" in path]
    unplug(club)
    page.goto(f"{club.root}{BOOK}?q=kraken")
    expect(page.locator(".hit").first).to_contain_text("Engloutit")
    page.goto(f"{club.root}games/alpage/")
    expect(page.get_by_role("heading")).to_have_text("Pas de réseau")
    page.get_by_role("link", name="Tous les jeux").click()
    expect(page.locator(".tiles")).to_be_visible()


@pytest.mark.parametrize("address_known", [False, True])
def test_a_missing_page_searches_for_what_was_asked(visit, club, address_known):
    club.republish(lighthouses(), small("alpage"), base_url=club.root if address_known else None)
    page = visit(f"{club.root}games/phares/rules/corne-de-brume.html", tolerating="404")
    expect(page.locator(".hit").first).to_contain_text("corne de brume")
    expect(page.get_by_label("Jeu", exact=True)).to_have_value("phares")
    expect(page.get_by_role("heading", level=1)).to_have_text("Page introuvable")
