"""What a phone downloads, and what happens when it cannot."""

import gzip
import shutil

import pytest

from engine.games import own_word
from engine.parity import Pair, ask, hosted, scripts_until_a_result, search

pytestmark = pytest.mark.browser

MOST_BYTES = 130_000


def fetched(pair, *requests):
    paths = []
    pair.page.on("request", lambda request: paths.append(request.url.removeprefix(pair.root)))
    return paths, pair.in_browser(requests)


def weight(browser, site):
    paths = scripts_until_a_result(browser, site, "voidfall", "Comment retirer une corruption ?")
    assert {"games/voidfall/search.js", "games/voidfall/related.js", "assets/site.js"} <= set(paths)
    return sum(len(gzip.compress((site / path).read_bytes(), 6)) for path in paths)


def test_the_first_result_in_the_largest_digest_is_light(browser, bundled_site):
    assert weight(browser, bundled_site[1]) <= MOST_BYTES


@pytest.mark.shared
def test_the_first_result_in_the_largest_source_is_light(browser, sources_site):
    assert weight(browser, sources_site[1]) <= MOST_BYTES


def test_under_a_subfolder_one_game_is_fetched_once(browser, bundled_site):
    db, site = bundled_site
    with hosted(site.parent) as address:
        pair = Pair(browser, db, f"{address}{site.name}/")
        paths, found = fetched(pair, search("port", game="phares"), search("marée", game="phares"))
    assert paths == ["games/phares/search.js"] and all(each["hits"] for each in found)


def test_a_large_library_fetches_only_the_likely_games(from_disk, library_site):
    paths, _ = fetched(from_disk(*library_site), search(own_word(15)))
    assert paths == ["search/library.js", "search/words-f.js", "games/jeu-15/search.js"]


@pytest.mark.parametrize("damage", [None, "", "document.currentScript.deliver({})"])
def test_a_file_that_did_not_come_is_reported_then_asked_for_again(from_disk, library_site, tmp_path, damage):
    site = shutil.copytree(library_site[1], tmp_path / "site")
    pair, index = from_disk(library_site[0], site), site / "games/jeu-03/search.js"
    index.rename(tmp_path / "whole.js")
    if damage is not None:
        index.write_text(damage)
    assert pair.page.evaluate("engine.prepare('jeu-03').catch((error) => error.message)") == "unavailable"
    (tmp_path / "whole.js").replace(index)
    assert pair.agreed([ask(own_word(3), game="jeu-03")])[0]["passages"]
