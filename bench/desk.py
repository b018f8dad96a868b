"""How soon another phone has a ruling, on one book such as ../shared/rulebooks/echecs.pdf.

A real `arbitre serve --desk` takes the rulings. An open page asks for news every 0.7 s, which comes on top.
"""

import argparse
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

import httpx
from measure import PROGRAMS


def _round(judge: httpx.Client, player: httpx.Client, rule: str, text: str) -> Iterator[tuple[str, float]]:
    headers = {"x-csrftoken": judge.get("desk/session").json()["csrftoken"]}
    start = time.perf_counter()
    form = {"game": "jeu", "ref": rule, "text": text}
    judge.post("desk/rulings/give", json=form, headers=headers).raise_for_status()
    yield "saved", time.perf_counter() - start
    assert text in player.get("desk/news").text
    yield "announced to other phones", time.perf_counter() - start
    slowest = 0.0
    while True:
        asked = time.perf_counter()
        is_built = text in player.get("api/show", params={"ref": rule}).raise_for_status().text
        slowest = max(slowest, time.perf_counter() - asked)
        if is_built:
            break
        time.sleep(0.05)
    yield "under its rule", time.perf_counter() - start
    yield "a reader's slowest request meanwhile", slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    seconds = defaultdict(list)
    with TemporaryDirectory() as folder:
        Path(folder, "corpus/jeu").mkdir(parents=True)
        shutil.copy(options.book, Path(folder, "corpus/jeu"))
        command = [PROGRAMS / "arbitre", "serve", "--desk", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                link = next(line.strip() for line in server.stdout or () if "/desk/enter/" in line)
                judge, player = (httpx.Client(base_url=link.partition("desk/")[0], timeout=60) for _ in "ab")
                judge.get(link)
                with closing(sqlite3.connect(Path(folder, "kb.db"))) as connection:
                    rules = [rule for (rule,) in connection.execute("select id from rules where text != ''")]
                # The first round also waits for the process that builds to start.
                for number, rule in enumerate(rules[: options.rounds + 1]):
                    for name, taken in list(_round(judge, player, rule, f"Avis {number}.")):
                        seconds[name].append(taken)
            finally:
                server.terminate()
    for name, taken in seconds.items():
        print(f"{name}: {statistics.median(taken[1:]):.2f} s")


if __name__ == "__main__":
    main()
