import pytest

from arbitre_site.publish import publish
from arbitre_site.serve import application
from browsers import chromium

from .samples import hostile, lighthouses, small, store
from .web import Client, hosted, served


@pytest.fixture(scope="session")
def db(tmp_path_factory):
    return store(tmp_path_factory.mktemp("site") / "kb.db", lighthouses(), hostile(), small("alpage"))


@pytest.fixture(scope="session")
def client(db):
    return Client(application(db))


@pytest.fixture(scope="session")
def published(db, tmp_path_factory):
    return publish(db, tmp_path_factory.mktemp("www") / "club", "https://club.example/club/").folder


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a URL on a phone. The test fails on any console error, or request to another host."""
    contexts, faults = [], []

    def visit(url, *, width=360, tolerating="\0", **options):
        phone = {"has_touch": True, "is_mobile": True} if width < 600 else {}
        context = browser.new_context(viewport={"width": width, "height": 740}, **phone, **options)
        context.set_default_timeout(15_000)
        contexts.append(context)
        page = context.new_page()
        origin = "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console",
            lambda note: note.type == "error" and tolerating not in note.text and faults.append(note.text),
        )
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page.goto(url)
        return page

    yield visit
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture(scope="session")
def live(db):
    with served(db, "/regles/") as url:
        yield url


@pytest.fixture(scope="module")
def subfolder(published):
    with hosted(published.parent) as server:
        yield f"{server.url}club/"


@pytest.fixture(scope="session")
def file(published):
    return f"{published.as_uri()}/"


@pytest.fixture(params=["live", "subfolder", "file"])
def root(request):
    return request.getfixturevalue(request.param)
