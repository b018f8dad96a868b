"""Pages at real size beside small ones, in Chromium: `python bench/reading.py [--pages 300]`.

Each address is opened on a phone's screen with an empty cache, over loopback, until what it names is in view.
"""

import argparse
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Mapping
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from generate import Writer
from measure import from_tests, machine

from arbitre import build
from arbitre_site import paths
from arbitre_site.publish import publish

browsers, parity = from_tests("browsers"), from_tests("engine.parity")
platypus, styles = import_module("reportlab.platypus"), import_module("reportlab.lib.styles")

SMALL_BOOK_PAGES = 12
PAGES_A_CHAPTER, SECTIONS_A_PAGE, PARAGRAPHS_A_SECTION = 12, 2, 5
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "service_workers": "block"}
IN_VIEW = """(selector) => {
    const found = document.readyState === "complete" && document.querySelector(selector);
    const box = found && found.getBoundingClientRect();
    const pictures = [...(found?.parentElement?.querySelectorAll(":scope > img") ?? [])];
    const seen = box?.height && box.top < innerHeight && box.bottom > 0;
    return seen && pictures.every((each) => each.naturalWidth);
}"""


class View(NamedTuple):
    path: str
    ready: str
    """The selector of what the reader came for."""


def write_book(file: Path, pages: int) -> None:
    writer, style = Writer(pages), styles.getSampleStyleSheet()
    story = []
    for page in range(pages):
        chapter, within = divmod(page, PAGES_A_CHAPTER)
        if not within:
            title = "Phase de {n}".format_map(writer)
            story.append(platypus.Paragraph(f"{chapter + 1}. {title}", style["Heading1"]))
        for section in range(SECTIONS_A_PAGE):
            number = f"{chapter + 1}.{within * SECTIONS_A_PAGE + section + 1}"
            title = "{v} un {n}".format_map(writer).capitalize()
            story.append(platypus.Paragraph(f"{number} {title}", style["Heading2"]))
            story += [
                platypus.Paragraph(writer.paragraph(), style["BodyText"]) for _ in range(PARAGRAPHS_A_SECTION)
            ]
        story.append(platypus.PageBreak())
    file.parent.mkdir(parents=True)
    platypus.SimpleDocTemplate(str(file)).build(story)


def book_views(db: Path, game: str) -> dict[str, View]:
    with closing(sqlite3.connect(db)) as connection:
        sql = "select id from rules where game = ? and kind = 'paragraph' order by position"
        rules = [rule for (rule,) in connection.execute(sql, (game,))]
    rule = rules[len(rules) * 2 // 3]
    document = paths.document_of(rule)
    return {
        "a rule, by its permanent address": View(paths.entry(rule), ".rule:target"),
        "a rule on its printed page": View(
            paths.at(paths.viewer(document), paths.anchor(rule)), ".leaves mark"
        ),
        "the book's first page": View(paths.document(document), "h1"),
        "the game's page": View(paths.game(game), "h1"),
    }


def milliseconds(browser: Any, root: str, view: View) -> float:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        # The first navigation of a tab starts a process, which no page is to blame for.
        page.goto(f"{root}assets/icon.svg")
        start = time.perf_counter()
        page.goto(root + view.path, wait_until="commit")
        page.wait_for_function(IN_VIEW, arg=view.ready)
        return 1000 * (time.perf_counter() - start)


def compare(
    browser: Any, site: Path, small: Mapping[str, View], large: Mapping[str, View], runs: int
) -> None:
    """The two take turns, so that a machine whose speed drifts treats them alike."""
    with parity.hosted(site) as root:
        for name in small:
            pairs = [
                [milliseconds(browser, root, views[name]) for views in (small, large)] for _ in range(runs)
            ]
            quick, slow = map(statistics.median, zip(*pairs, strict=True))
            print(f"| {name} | {quick:.0f} ms | {slow:.0f} ms | {slow / quick:.2f} |", flush=True)


def heaviest_page(site: Path) -> str:
    page = max(site.rglob("*.html"), key=lambda page: page.stat().st_size)
    return f"Heaviest page: {page.stat().st_size / 1000:.0f} kB, {page.relative_to(site)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=300, help="of the long book")
    parser.add_argument("--runs", type=int, default=9, help="of each address; the median is given")
    parser.add_argument("--keep", type=Path, help="a folder to build in, and to reuse")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        for game, pages in (("court", SMALL_BOOK_PAGES), ("long", options.pages)):
            if not (book := folder / "corpus" / game / "livret.pdf").exists():
                write_book(book, pages)
        build([folder / "corpus"], db=folder / "kb.db")
        site = publish(folder / "kb.db", folder / "site").folder
        print(f"{machine()}\n\n| until usable | {SMALL_BOOK_PAGES} pages | {options.pages} pages | ratio |")
        print("|---|---|---|---|")
        with browsers.chromium() as browser:
            small, large = (book_views(folder / "kb.db", game) for game in ("court", "long"))
            compare(browser, site, small, large, options.runs)
        print(f"\n{heaviest_page(site)}")


if __name__ == "__main__":
    main()
