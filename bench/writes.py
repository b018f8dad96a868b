"""What a write costs beside a full build of one book, such as ../shared/rulebooks/echecs.pdf.

Each figure is a whole `arbitre` process, the median of several rounds in fresh folders.
"""

import argparse
import os
import resource
import shutil
import sqlite3
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import PROGRAMS

TARGETS = {"add": 1.2, "ruling": 0.25, "game.toml edit": 0.25}
"""As shares of a full build."""


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(folder: Path, *arguments: object) -> tuple[float, float]:
    """Seconds on the clock, and of CPU."""
    start, cpu = time.perf_counter(), _cpu_seconds()
    command = [PROGRAMS / "arbitre", *map(str, arguments)]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start, _cpu_seconds() - cpu


def _round(book: Path, folder: Path) -> Iterator[tuple[str, tuple[float, float]]]:
    built, added = folder / "built", folder / "added"
    (built / "corpus/game").mkdir(parents=True)
    shutil.copy(book, built / "corpus/game")
    yield "full build", timed(built, "build")
    added.mkdir()
    yield "add", timed(added, "add", book, "--game", "game")
    with closing(sqlite3.connect(added / "kb.db")) as connection:
        rule, text = connection.execute("select id, text from rules where length(text) > 200").fetchone()
    yield "ruling", timed(added, "ruling", rule, "Ainsi jugé.")
    profile = added / "corpus/game/game.toml"
    words = " ".join(text.replace('"', " ").split()[:8])
    correction = f'heading = [{{ at = "{words}", level = 3, title = "Ajout" }}]\n'
    profile.write_text(profile.read_text("utf-8") + correction, "utf-8")
    yield "game.toml edit", timed(added, "build")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-pictures", action="store_true")
    options = parser.parse_args()
    if options.no_pictures:
        os.environ["ARBITRE_PICTURES"] = "0"
    times = defaultdict(list)
    for _ in range(options.rounds):
        with TemporaryDirectory() as folder:
            for name, seconds in _round(options.book.absolute(), Path(folder)):
                times[name].append(seconds)
    medians = {name: list(map(statistics.median, zip(*each, strict=True))) for name, each in times.items()}
    full_clock, full_cpu = medians["full build"]
    print("| write | seconds | share of a build | CPU seconds | share | target |\n|---|---|---|---|---|---|")
    for name, (clock, cpu) in medians.items():
        shares = f"{clock:.2f} | {clock / full_clock:.2f} | {cpu:.2f} | {cpu / full_cpu:.2f}"
        print(f"| {name} | {shares} | {TARGETS.get(name, '')} |")


if __name__ == "__main__":
    main()
