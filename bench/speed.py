"""Time Arbitre and its peers in one run, on the same passages and queries. Needs Linux and `.[bench]`.

    python bench/speed.py [--games 4 200 2000] [--work FOLDER]

Whoosh, Pagefind, the servers and the rebuilds are measured at the middle size.
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from urllib.parse import urlencode

import peers
from generate import game_id, generate, queries
from measure import (
    Trial,
    in_browser,
    latencies,
    machine,
    process,
    process_with_memory,
    seconds,
    server,
    throughput,
)

from arbitre import KnowledgeBase

QUERIES = 305
DISPUTE = "Peut-on {v} un {n} {a} pendant la phase de {n} ?"
PAGEFIND = """const pagefind = await import("/pagefind/pagefind.js");
    return async (words, game) => {
        const found = await pagefind.search(words, {filters: {game}});
        await Promise.all(found.results.slice(0, 10).map((result) => result.data()));
    };"""
ARBITRE = """await new Promise((onload) => document.head.append(
        Object.assign(document.createElement("script"), {src: "/assets/engine.js", onload})));
    const engine = await ArbitreEngine.open(location.origin + "/");
    return (words, game) => engine.search(words, {game, limit: 10});"""


def row(what: str, figure: object) -> None:
    print(f"| {what} | {figure} |", flush=True)


def searches(name: str, search: Callable[[str, str | None], object], games: int) -> dict[str, Trial]:
    return {
        f"{name}, {games} games: one game, another each time": (search, queries(games, QUERIES)),
        f"{name}, {games} games: all games": (lambda words, _: search(words, None), queries(games, 65)),
    }


def print_latencies(trials: dict[str, Trial]) -> None:
    for name, spread in latencies(trials).items():
        row(name, spread)


def slowest(kb: KnowledgeBase) -> float:
    """Queries of the greatest length allowed, with the greatest limit."""
    words = [words for _, words in queries(4, 400, "{n}")]
    shapes = (" ".join(words), " ".join(f"{word[:2]}*" for word in words), " OU ".join(words), "e* " * 600)
    shapes += (
        " ".join(word[::-1] for word in words),
        " ".join(f'"{word} de"' for word in words),
        "-carte",
        "de",
    )
    texts = [shape[:2000] for shape in shapes]
    calls = [partial(kb.search, text, limit=500) for text in texts] + [
        partial(kb.ask, text) for text in texts
    ]
    return max(map(seconds, calls))


def measure_size(folder: Path, games: int, few: int, in_full: bool) -> dict[str, Trial]:
    """Returns the searches, which are timed together once every size is built."""
    print(f"\n| {games} games | figure |\n|---|---|")
    db = folder / "kb.db"
    generate(folder / "corpus", games)
    built, memory = process_with_memory("arbitre", "build", folder / "corpus", "--db", db)
    rows = list(peers.passages(db))
    row("passages", f"{len(rows):,}")
    row(
        "Arbitre: full build",
        f"{built:.1f} s, {memory:.0f} MB of memory, {db.stat().st_size / 1e6:.0f} MB on disk",
    )
    kb = KnowledgeBase(db)
    questions = queries(few, QUERIES, DISPUTE)
    print_latencies(
        {"Arbitre: search on questions": (kb.search, questions), "Arbitre: ask": (kb.ask, questions)}
    )
    row("Arbitre: slowest outsized query, all games", f"{slowest(kb):.2f} s")

    trials = searches("Arbitre", KnowledgeBase(db).search, games)
    engines = {"tantivy": peers.Tantivy, "FTS5": peers.Fts5, **({"Whoosh": peers.Whoosh} if in_full else {})}
    for name, kind in engines.items():
        start = perf_counter()
        engine = kind(folder / f"{name}.db", rows)
        row(f"{name}: indexing alone", f"{perf_counter() - start:.1f} s")
        trials |= searches(name, engine.search, games)
        if isinstance(engine, peers.Whoosh):
            trials |= searches("Whoosh with highlights", engine.search_and_highlight, games)
    if in_full:
        measure_processes(folder, games)
        measure_servers(folder, games)
        measure_publishing(folder, built, few, rows)
    return trials


def measure_processes(folder: Path, games: int) -> None:
    ours, theirs = [], []
    for game, words in queries(games, 21):
        ours.append(process("arbitre", "search", words, "--game", game, "--db", folder / "kb.db"))
        theirs.append(
            process("sqlite-utils", "search", folder / "FTS5.db", "passages", words, "--quote", "--limit", 10)
        )
    row("`arbitre search`, whole process (median)", f"{1000 * statistics.median(ours):.0f} ms")
    row("`sqlite-utils search`", f"{1000 * statistics.median(theirs):.0f} ms")


def measure_servers(folder: Path, games: int) -> None:
    asked = queries(games, 2000)
    with server("arbitre", "serve", "--db", folder / "kb.db", "--port") as port:
        paths = [f"/api/search?{urlencode({'q': words, 'game': game})}" for game, words in asked]
        row("`/api/search`, 20 clients", "{:.0f} requests/s, {} errors".format(*throughput(port, paths)))
    with server("datasette", folder / "FTS5.db", "--port") as port:
        lean = {"_size": 10, "_nocount": 1, "_nofacet": 1, "_nosuggest": 1}
        paths = [
            f"/FTS5/passages.json?{urlencode({'_search': words, 'game': game, **lean})}"
            for game, words in asked
        ]
        row("Datasette's `?_search=` JSON", "{:.0f} requests/s, {} errors".format(*throughput(port, paths)))


def measure_publishing(folder: Path, built: float, few: int, rows: list[peers.Passage]) -> None:
    db, site, pages = folder / "kb.db", folder / "site", folder / "pages"
    published = process("arbitre", "publish", site, "--db", db)
    row("Arbitre: full publish", f"{published:.1f} s")
    rebuilds, republishes = [], []
    for number in range(3):
        [file] = (folder / "corpus" / game_id(number)).glob("regles.*")
        file.write_text(file.read_text(encoding="utf-8").replace("trois", "deux", 1), encoding="utf-8")
        rebuilds.append(process("arbitre", "build", folder / "corpus", "--db", db))
        republishes.append(process("arbitre", "publish", site, "--db", db))
    for name, times, full in (("rebuild", rebuilds, built), ("republish", republishes, published)):
        time = statistics.median(times)
        row(f"Arbitre: {name} after one edit (median of 3)", f"{time:.2f} s, {time / full:.1%} of a full one")
    peers.write_pages(pages, rows)
    row("Pagefind: indexing alone", f"{seconds(lambda: peers.run_pagefind(pages)):.1f} s")
    row("Pagefind: one game, in Chromium", in_browser(pages, PAGEFIND, queries(few, 65)))
    row("Arbitre's static search: the same", in_browser(site, ARBITRE, queries(few, 65)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, nargs="+", default=[4, 200, 2000])
    parser.add_argument("--work", type=Path, help="where to make the temporary folders")
    arguments = parser.parse_args()
    sizes = sorted(arguments.games)
    print(machine())
    trials: dict[str, Trial] = {}
    with tempfile.TemporaryDirectory(dir=arguments.work) as folder:
        for games in sizes:
            trials |= measure_size(Path(folder, str(games)), games, sizes[0], games == sizes[len(sizes) // 2])
        print("\n| search | ms, median / p95 |\n|---|---|")
        for scope in ("one game", "all games"):
            print_latencies({name: trial for name, trial in trials.items() if scope in name})


if __name__ == "__main__":
    main()
