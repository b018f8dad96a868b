"""A published site on hosts and networks that behave as real ones do."""

import re
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from arbitre_site.publish import publish

from .illustrated import LEAVES, PAGES, PLAN, TEXT, atlas, hive, store_with_pictures
from .samples import BOOK, lighthouses
from .web import Host, hosted, installed, unplug

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)

LOGIN = "<!doctype html><html><title>Wi-Fi</title><h1>Connectez-vous</h1>"
IPHONE = "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"
TRY_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((done) => (worker.onstatechange = done));
  }
  return worker?.state;
}"""
KEPT = """async () => {
  const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return all.flat().map(({ url }) => url.split("/").pop());
}"""


class Replying(Host):
    def reply(self, status, body="", **headers):
        self.send_response(status)
        for name, value in {"content-type": "text/html", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body.encode())


class CleanAddresses(Replying):
    """Redirects x.html to x, and gives the not-found page its own status wherever it is asked for."""

    def send_head(self):
        url = urlsplit(self.path)
        if url.path.endswith(".html") and Path(self.translate_path(url.path)).is_file():
            clean = url._replace(path=re.sub(r"(index)?\.html$", "", url.path))
            return self.reply(308, location=clean.geturl())
        if url.path.endswith("/404"):
            return self.send_error(404)
        if Path(self.translate_path(f"{url.path}.html")).is_file():
            self.path = f"{url.path}.html"
        return super().send_head()


class Caching(Host):
    def end_headers(self):
        self.send_header("cache-control", "max-age=600")
        super().end_headers()


class Portal(Replying):
    """Once `server.portal` is set, it answers for the addresses that `server.captured` matches."""

    def send_head(self):
        if self.path == "/connexion":
            return self.reply(200, LOGIN)
        if getattr(self.server, "portal", None) and re.search(self.server.captured, self.path):
            return self.reply(self.server.portal, LOGIN, location="/connexion")
        return super().send_head()


@pytest.fixture
def club_on(tmp_path):
    with ExitStack() as stack:

        def club_on(host, *games):
            def republish(*games):
                publish(store_with_pictures(tmp_path / "kb.db", *games), tmp_path / "www/club")

            republish(*games)
            server = stack.enter_context(hosted(tmp_path / "www", host))
            server.root, server.republish = f"{server.url}club/", republish
            return server

        yield club_on


def test_where_addresses_lose_their_ending_dead_links_search_and_pages_open_offline(visit, club_on):
    club = club_on(CleanAddresses, lighthouses(), atlas(chapters=3))
    page = visit(f"{club.root}games/phares/rules/corne-de-brume", tolerating="404")
    expect(page.locator(".hit").first).to_contain_text("corne de brume")
    installed(page).goto(f"{club.root}games/phares/rules/parti#crépuscule")
    expect(page.locator(".hit").first).to_contain_text("crépuscule")
    unplug(club)
    page.goto(f"{club.root}{BOOK.removesuffix('.html')}#radoub")
    page.reload()
    expect(page.locator("#radoub")).to_be_in_viewport()
    page.goto(f"{club.root}games/phares?q=kraken")
    expect(page.locator(".hit").first).to_contain_text("Engloutit")
    page.goto(f"{club.root}games/atlas/rules/tome--c2-7#c2-7-1")
    expect(page.locator("#c2-7-1")).to_be_in_viewport()


def test_a_login_page_neither_hides_nor_replaces_the_copy(visit, club_on):
    club = club_on(Portal, lighthouses("trois"))
    page = installed(visit(club.root, tolerating="script"))
    club.captured = ""
    for club.portal in (200, 302, 403, 511):
        page.goto(f"{club.root}games/phares/?q=crépuscule&status={club.portal}")
        expect(page.locator(".hit").first).to_contain_text("trois lanternes")
    expect(page.locator("footer")).to_contain_text("la copie gardée")

    # The network closes while a new publication is being fetched.
    club.republish(lighthouses("deux"))
    for club.portal, club.captured in ((302, "livret|search.js"), (200, "search.js")):
        assert page.evaluate(TRY_UPDATE) == "redundant"
    club.portal = None
    assert page.evaluate(TRY_UPDATE) == "activated"
    unplug(club)
    page.goto(f"{club.root}{BOOK}?q=crépuscule")
    expect(page.locator(".hit").first).to_contain_text("deux lanternes")


@pytest.mark.parametrize("workers", ["allow", "block"])
def test_a_reload_quotes_the_new_publication_however_long_the_host_lets_files_be_kept(
    visit, club_on, workers
):
    club = club_on(Caching, lighthouses("trois"))
    question = "ask.html?q=Combien de lanternes faut-il allumer au crépuscule ?"
    pages = [
        visit(club.root + folder + question, service_workers=workers) for folder in ("", "games/phares/")
    ]
    for page in pages:
        if workers == "allow":
            installed(page).reload()
        expect(page.locator(".answer")).to_contain_text("trois lanternes")
    club.republish(lighthouses("deux"))
    for page in pages:
        page.reload()
        expect(page.locator(".answer")).to_contain_text("deux lanternes")


def test_pictures_are_kept_only_on_request_and_leave_with_their_publication(visit, club_on, tmp_path):
    club = club_on(Host, hive())
    page = installed(visit(f"{club.root}games/ruche/", tolerating="ERR_FAILED"))
    size = sum(file.stat().st_size for file in (tmp_path / "kb.pictures").iterdir())
    keep = page.get_by_role("button", name=f"Garder aussi les images ({round(size / 1000)} ko)")
    expect(keep).to_be_visible()
    expect(page.get_by_text("Safari")).to_be_hidden()
    assert not [name for name in page.evaluate(KEPT) if name.endswith(".webp")]
    keep.tap()
    expect(page.get_by_text("Ses images y sont aussi")).to_be_visible()
    assert PLAN[0] in page.evaluate(KEPT)

    redrawn = hive()
    redrawn.pictures[:] = [picture for picture in redrawn.pictures if picture.kind != "figure"]
    club.republish(redrawn)
    assert page.evaluate(TRY_UPDATE) == "activated"
    assert PLAN[0] not in page.evaluate(KEPT)
    unplug(club)
    page.goto(f"{club.root}{PAGES}#vol")
    page.wait_for_function(f"document.querySelector(\"[src$='{LEAVES[4][0]}']\").naturalWidth === 700")
    page.goto(f"{club.root}games/ruche/")
    page.get_by_role("button", name="Retirer les images").tap()
    expect(page.get_by_text("demandent encore du réseau")).to_be_visible()
    assert not [name for name in page.evaluate(KEPT) if name.endswith(".webp")]


def test_with_no_network_and_no_pictures_the_text_is_whole_and_says_what_is_missing(visit, club_on):
    club = club_on(Host, hive())
    page = installed(visit(f"{club.root}ask.html", tolerating="ERR_FAILED"))
    unplug(club)
    page.goto(f"{club.root}{TEXT}#prix")
    expect(page.locator("#prix")).to_contain_text("échange 2 miel contre 1 ◆")
    expect(page.locator("#cadres")).to_contain_text("Illustration indisponible")
    page.locator("#prix .on-page").tap()
    expect(page.locator("[id='p=7']")).to_have_attribute("data-missing", re.compile("pas disponible"))


def test_safari_is_told_to_put_the_site_on_the_home_screen(visit, club_on):
    page = visit(club_on(Host, lighthouses()).root)
    page.add_init_script(IPHONE)
    page.reload()
    expect(page.get_by_text("Safari efface cette copie après sept jours")).to_be_visible()
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(page.get_by_text("reste sur cet appareil")).to_be_visible()
    expect(page.get_by_text("Safari efface")).to_be_hidden()
