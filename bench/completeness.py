"""How often `check` notices a loss, and how often it cries wolf.

    python bench/completeness.py FILE...

Each trial takes a number, a negation or six words out of one rule, after the file has been read.
"""

import random
import re
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from arbitre_ingest.outline import outline
from arbitre_ingest.pipeline.completeness import missing_text
from arbitre_ingest.read import read
from arbitre_ingest.recognise import recognise
from arbitre_kb.model import Document

LOSSES = {
    "number": re.compile(r"(?<!\S)\d+(?!\S)"),
    "negation": re.compile(r"\b(?:pas|jamais|aucune?|sans)\b"),
    "six words": re.compile(r"(?<!\S)(?:[^\W\d]+ ){6}"),
}
TRIALS_PER_FILE = 10


def main(paths: list[Path]) -> None:
    chance = random.Random(0)
    tried: Counter[str] = Counter()
    noticed: Counter[str] = Counter()
    for path in paths:
        reading = read(path)
        recognised = recognise(reading)
        title = recognised.metadata.get("title", "")
        tree = outline(recognised, Document("game/book", "game", title, "rulebook", None, path.name, ""))
        alarms = set(missing_text(reading, tree))
        print(f"{path.name}: {len(alarms)} findings with nothing taken out")
        for name, pattern in LOSSES.items():
            places = [(rule, found.span()) for rule in tree.rules for found in pattern.finditer(rule.text)]
            for rule, (start, end) in chance.sample(places, min(TRIALS_PER_FILE, len(places))):
                cut = replace(rule, text=rule.text[:start] + rule.text[end:])
                damaged = replace(tree, rules=[cut if each is rule else each for each in tree.rules])
                tried[name] += 1
                noticed[name] += bool(set(missing_text(reading, damaged)) - alarms)
    for name, count in tried.items():
        print(f"{name}: {noticed[name]} of {count} noticed")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
