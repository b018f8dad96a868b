"""What pictures cost, and how many cores a PDF keeps busy, on books such as ../shared/rulebooks/*.pdf.

Each figure is a whole `arbitre build` of one book, the median of several rounds in fresh folders. Scans
are read once beforehand, so OCR is no part of it.
"""

import argparse
import os
import shutil
import sqlite3
import statistics
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from measure import machine
from writes import timed

MAX_RATIO = 3


def _build(folder: Path, db: str, pictures: bool) -> tuple[float, float]:
    os.environ["ARBITRE_PICTURES"] = "1" if pictures else "0"
    return timed(folder, "build", "--db", db)


def _dates(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("*.webp")}


def _round(corpus: Path, folder: Path) -> Iterator[tuple[str, float]]:
    shutil.copytree(corpus, folder / "corpus")
    text, _ = _build(folder, "text.db", pictures=False)
    full, cpu = _build(folder, "kb.db", pictures=True)
    before = _dates(folder / "kb.pictures")
    (folder / "corpus/game/game.toml").write_text('title = "Autre"')
    again, _ = _build(folder, "kb.db", pictures=True)
    with closing(sqlite3.connect(folder / "kb.db")) as connection:
        pages = [folder / "kb.pictures" / file for (file,) in connection.execute("select file from sheets")]
    yield "pages", len(pages)
    yield "text only, s", text
    yield "with pictures, s", full
    yield f"ratio (at most {MAX_RATIO})", full / text
    yield "busy cores", cpu / full
    yield "rebuild, s", again
    yield "pictures written again", len(_dates(folder / "kb.pictures").items() - before.items())
    yield "kB a page", statistics.fmean(page.stat().st_size for page in pages) / 1000


def _measure(book: Path, rounds: int) -> dict[str, float]:
    figures = defaultdict(list)
    with TemporaryDirectory() as scratch:
        first = Path(scratch, "first")
        (first / "corpus/game").mkdir(parents=True)
        shutil.copyfile(book, first / "corpus/game" / book.name)
        _build(first, "kb.db", pictures=False)
        for number in range(rounds):
            for name, value in _round(first / "corpus", Path(scratch, str(number))):
                figures[name].append(value)
    return {name: statistics.median(values) for name, values in figures.items()}


def _bound_together(books: list[Path], path: Path) -> Path:
    whole = pypdfium2.PdfDocument.new()
    for book in books:
        whole.import_pages(pypdfium2.PdfDocument(book))
    whole.save(path)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print(machine(), end="\n\n")
    with TemporaryDirectory() as scratch:
        long = [_bound_together(options.books, Path(scratch, "all-as-one.pdf"))] if options.books[1:] else []
        for rank, book in enumerate([*options.books, *long]):
            figures = _measure(book, options.rounds)
            if not rank:
                print("| book |", " | ".join(figures), "|\n" + "|---" * (len(figures) + 1) + "|")
            print(f"| {book.name} |", " | ".join(f"{value:.3g}" for value in figures.values()), "|")


if __name__ == "__main__":
    main()
