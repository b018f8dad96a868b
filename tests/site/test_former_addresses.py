"""In a browser: addresses that are kept only as fingerprints, under the former id of their game."""

import pytest
from playwright.sync_api import expect

from arbitre import Library
from arbitre_site import chapters
from arbitre_site.publish import publish
from club import RULEBOOK, rule_id, write

from .web import served


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited")
    library = Library(folder / "corpus", folder / "kb.db")
    book = write(library.corpus / "phares/regles.md", f"{RULEBOOK}\n## Local\n\nCode de la porte : 4471B.")
    library.build()
    anchors = [rule_id(words, library.db).rpartition("/")[2] for words in ("4471B", "trois lanternes")]
    write(book, RULEBOOK.replace("gardien reçoit", "gardien prend"))
    book.parent.rename(library.corpus / "feux")
    library.build()
    return library.db, *anchors


def assert_both_arrive(visit, root, removed, reworded):
    page = visit(f"{root}games/phares/rules/regles.html#{removed}")
    banner = page.locator(".forward", has_text="Cette règle a été supprimée").locator("visible=true")
    expect(banner).to_be_in_viewport()
    assert "games/feux/" in page.url and "4471" not in page.content().replace("q=code+de+la+porte+4471b", "")
    page.goto(f"{root}games/phares/rules/regles.html#{reworded}")
    expect(page.locator(":target")).to_contain_text("Chaque gardien prend")


def test_on_the_server(visit, edited):
    db, *anchors = edited
    with served(db, "/regles/") as root:
        assert_both_arrive(visit, root, *anchors)


@pytest.mark.parametrize("is_long", [False, True])
def test_on_a_published_site(visit, edited, tmp_path, monkeypatch, is_long):
    db, *anchors = edited
    if is_long:
        monkeypatch.setattr(chapters, "MAX_WHOLE_BYTES", 1)
    assert_both_arrive(visit, f"{publish(db, tmp_path / 'site').folder.as_uri()}/", *anchors)
