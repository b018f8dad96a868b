"""The cards page and the glossary at real size, in Chromium: `python bench/entries.py [--keep FOLDER]`.

A game of 20,000 invented cards and 5,000 terms is published beside one of 50 and 50, and opened from disk.
"""

import argparse
import json
import random
import shutil
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from generate import dictionary
from measure import from_tests, machine

from arbitre import build
from arbitre_kb.folding import slug
from arbitre_site.publish import publish

SIZES = {"petit": (50, 50), "grand": (20_000, 5_000)}
"""Cards and terms."""
RUNS = 7
# From the first byte until the entry's text is laid out on the screen.
SHOWN = """(selector) => new Promise((done) => {
    const look = () => {
        const box = document.querySelector(selector)?.getBoundingClientRect();
        const isReady = window.Arbitre?.entries && box?.height && box.top >= 0 && box.top < innerHeight;
        isReady ? done(performance.now()) : setTimeout(look, 2);
    };
    look();
})"""
TYPED = """async (text) => {
    const form = document.querySelector("[data-filter]");
    const shown = new Promise((done) => new MutationObserver(done)
        .observe(form.querySelector(".status"), {childList: true}));
    const start = performance.now();
    form.elements.text.value = text;
    form.elements.text.dispatchEvent(new Event("input", {bubbles: true}));
    await shown;
    document.querySelector("[data-entries]").getBoundingClientRect();
    return performance.now() - start;
}"""


def write_game(folder: Path, cards: int, terms: int) -> tuple[str, str]:
    """Gives the names of a card and of a term from the end of their lists."""
    chance = random.Random(18)
    words = [word for word in dictionary()[0] if word.isalpha() and len(word) > 3][:4000]

    def sentence(length: int) -> str:
        return " ".join(chance.choices(words, k=length)).capitalize() + "."

    def names(count: int) -> list[str]:
        drawn = {slug(name): name for name in (sentence(2)[:-1] for _ in range(2 * count))}
        return sorted(list(drawn.values())[:count], key=slug)

    card_names, term_names = names(cards), names(terms)
    listed = [
        {
            "code": f"{number:05}",
            "nom": name,
            "type": chance.choice(words[:8]).title(),
            "coût": chance.randrange(9),
            "puissance": chance.randrange(12),
            "traits": [word.title() for word in chance.sample(words[8:208], 2)],
            "extension": chance.choice(words[208:268]).title(),
            "texte": f"[action] : {sentence(14)} {sentence(10)}",
            "ambiance": sentence(12),
            "invoque": chance.choice(card_names),
        }
        for number, name in enumerate(card_names)
    ]
    folder.mkdir(parents=True)
    (folder / "cartes.json").write_text(json.dumps(listed, ensure_ascii=False), encoding="utf-8")
    glossary = "".join(f"- **{name}** : {sentence(25)}\n" for name in term_names)
    (folder / "regles.md").write_text(f"# Règles\n\n## Glossaire\n\n{glossary}", encoding="utf-8")
    return card_names[-2], term_names[-2]


def timings(browser: Any, folder: Path, card: str, term: str) -> dict[str, float]:
    def median(measure: Callable[[Any], float], address: str) -> float:
        times = []
        for _ in range(RUNS):
            with browser.new_page(viewport={"width": 360, "height": 740}) as page:
                page.goto(f"{folder.as_uri()}/{address}", wait_until="commit")
                times.append(measure(page))
        return statistics.median(times)

    def shown(selector: str) -> Callable[[Any], float]:
        return lambda page: page.evaluate(SHOWN, selector)

    def typed(*texts: str) -> Callable[[Any], float]:
        def last(page: Any) -> float:
            page.wait_for_load_state()
            return [float(page.evaluate(TYPED, text)) for text in texts][-1]

        return last

    found = {}
    for name, entry in (("cards.html", card), ("glossary.html", term)):
        found[name] = median(shown("[data-entries] [data-slot=name]"), name)
        anchor = slug(entry)
        found[f"{name}#name"] = median(shown(f'[id="{anchor}"] .quoted'), f"{name}#{anchor}")
        found[f"{name}, the filter's first key"] = median(typed(entry[:1]), name)
        found[f"{name}, a later key"] = median(typed(entry[:3], entry[:4]), name)
    return found


def run(folder: Path) -> None:
    shutil.rmtree(folder / "games", ignore_errors=True)
    names = {game: write_game(folder / "games" / game, *sizes) for game, sizes in SIZES.items()}
    build([folder / "games"], db=folder / "kb.db")
    games = publish(folder / "kb.db", folder / "site").folder / "games"
    print(f"{machine()}\n")
    with from_tests("browsers").chromium() as browser:
        small, large = (timings(browser, games / game, *names[game]) for game in SIZES)
    print("| | 50 of each | 20,000 cards, 5,000 terms | ratio |\n|---|---|---|---|")
    for what in small:
        print(f"| {what} | {small[what]:.0f} ms | {large[what]:.0f} ms | {large[what] / small[what]:.1f} |")
    for pattern in ("cards.html", "glossary.html", "**/*.html"):
        sizes = (max(page.stat().st_size for page in (games / game).glob(pattern)) for game in SIZES)
        print(f"| largest {pattern} | {' | '.join(f'{size / 1000:.0f} kB' for size in sizes)} | |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build there, and keep the site")
    with tempfile.TemporaryDirectory() as scratch:
        run((parser.parse_args().keep or Path(scratch)).resolve())


if __name__ == "__main__":
    main()
