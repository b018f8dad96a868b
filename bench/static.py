"""The static site's search, in Chromium: `python bench/static.py [--games 50]`.

Parity and the first figures of weight need ../shared. The rest runs anywhere.
"""

import argparse
import gzip
import json
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from generate import generate, queries
from measure import Spread, from_tests, machine

from arbitre import build
from arbitre_kb.database import connect
from arbitre_site.publish import publish
from arbitre_site.static_index import site_files

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
browsers, parity, samples = map(from_tests, ("browsers", "engine.parity", "engine.games"))

TIMED = """async (requests) => {
    const times = [];
    for (const [verb, text, options] of requests) {
        const start = performance.now();
        await engine[verb](text, options);
        times.push(performance.now() - start);
    }
    return times;
}"""
# From the key to the new list of hits, laid out.
TYPED = """async (texts) => {
    const [box, times] = [document.querySelector("input[name=q]"), []];
    for (const text of texts) {
        const shown = new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect()))
            .observe(document.querySelector(".status"), {childList: true}));
        const start = performance.now();
        box.value = text;
        box.dispatchEvent(new Event("input"));
        await shown;
        document.querySelector(".hits").getBoundingClientRect();
        times.push(performance.now() - start);
        await new Promise(requestAnimationFrame);
    }
    return times;
}"""


def row(what: str, figure: object) -> None:
    print(f"| {what} | {figure} |", flush=True)


def published(browser: Any, sources: Path, folder: Path) -> tuple[Any, Path]:
    folder.mkdir(exist_ok=True)
    build([sources], db=folder / "kb.db")
    site = publish(folder / "kb.db", folder / "site").folder
    return parity.Pair(browser, folder / "kb.db", f"{site.as_uri()}/"), site


def timed(page: Any, script: str, steps: Sequence[object]) -> str:
    """The clock's figures, then one that a busy machine does not inflate."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    times = page.evaluate(script, steps)
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    clock = f"{Spread.of(times)} ms (median / p95)" if len(times) > 1 else f"{times[0]:.0f} ms"
    return f"{clock}; {1000 * metrics['TaskDuration'] / len(times):.1f} ms of CPU on the main thread"


def keys(texts: Sequence[str]) -> list[str]:
    return [text[:end] for text in texts for end in range(1, len(text) + 1) if text[:end].strip()]


def measure_game(browser: Any, name: str, site: Path, game: str, texts: Sequence[str]) -> None:
    paths = parity.scripts_until_a_result(browser, site, game, texts[0])
    weight = sum(len(gzip.compress((site / path).read_bytes(), 6)) for path in paths)
    row(f"{name}: scripts and index up to the first result, gzipped", f"{weight / 1000:.1f} kB")
    with browser.new_page() as page:
        page.goto((site / "games" / game / "index.html").as_uri())
        first, *others = keys(texts)
        row(f"{name}: the first key, loading included", timed(page, TYPED, [first]))
        row(f"{name}: each of {len(others)} keys, to hits laid out", timed(page, TYPED, others))


def measure_sources(browser: Any, folder: Path, game: str) -> None:
    pair, site = published(browser, SHARED / "sources", folder)
    cases = list(map(json.loads, (SHARED / "checks/queries.jsonl").read_text(encoding="utf-8").splitlines()))
    for verb, found in ((parity.search, "hits"), (parity.ask, "passages")):
        answers = pair.answers([verb(case["query"], game=case["game"]) for case in cases])
        first = sum(parity.same(ours[found][:1], theirs[found][:1]) for _, ours, theirs in answers)
        whole = sum(parity.same(ours, theirs) for _, ours, theirs in answers)
        row(f"{verb.__name__}: as Python, of {len(cases)} (first result / whole JSON)", f"{first} / {whole}")
    measure_game(
        browser, "source", site, game, [case["query"] for case in cases if case["game"] == game][::3]
    )


def measure_library(browser: Any, folder: Path, games: int) -> None:
    generate(folder / "games", games)
    pair, _ = published(browser, folder / "games", folder)
    texts = [text for _, text in queries(games, 60)]
    first, *others = map(parity.search, texts)
    typed = [parity.search(text, typing=True) for text in keys(texts[:20])]
    row(f"{games} games: the first search in all, loading included", timed(pair.page, TIMED, [first]))
    row(f"{games} games: each of the next {len(others)}", timed(pair.page, TIMED, others))
    row(f"{games} games: each key, in the engine", timed(pair.page, TIMED, typed))
    with closing(connect(folder / "kb.db")) as connection:
        ids = [game for (game,) in connection.execute("select id from games")]
        start = time.process_time()
        site_files(connection, ids)
    row(
        f"{games} games: `site_files`, at each publish",
        f"{1000 * (time.process_time() - start):.0f} ms of CPU",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="size of the generated library")
    parser.add_argument("--game", help="the game to weigh; by default, the one with the longest digest")
    options = parser.parse_args()
    longest = max((ROOT / "corpus").glob("*/digest.md"), key=lambda digest: digest.stat().st_size)
    game = options.game or longest.parent.name
    print(f"{machine()}\n\n| static search, {game} | figure |\n|---|---|")
    with tempfile.TemporaryDirectory() as scratch, browsers.chromium() as browser:
        folder = Path(scratch)
        if SHARED.is_dir():
            measure_sources(browser, folder / "sources", game)
        _, site = published(browser, ROOT / "corpus", folder / "digests")
        texts = [text for _, text in samples.sample_queries(folder / "digests/kb.db", 15, game)]
        measure_game(browser, "digest", site, game, texts)
        measure_library(browser, folder / "library", options.games)


if __name__ == "__main__":
    main()
