"""Write a library of invented, damaged French rulebooks. The same seed gives the same files.

    python bench/generate.py FOLDER GAMES

Sentences come from a small grammar of rules French. Their nouns follow Zipf's law: common tabletop words,
then each game's own, drawn from a real dictionary, so that the vocabulary keeps growing with the library.
A third of the games are Markdown. The others are text as a PDF extraction leaves it.
"""

import random
import sys
import textwrap
from functools import cache
from itertools import accumulate
from pathlib import Path

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

PASSAGES = 250
CHAPTERS = 10
SECTIONS = 5

NOUNS = (
    "carte joueur tour unité jeton action plateau point dé case phase partie pion main ressource marqueur "
    "combat effet tuile zone réserve adversaire valeur paquet piste manche dégât région personnage attaque "
    "défausse bâtiment objectif capacité coût bonus figurine déplacement ouvrier armée navire cité mission "
    "événement victoire défense bataille territoire compétence équipement blessure enchère marchandise"
)
VERBS = (
    "placer piocher jouer défausser déplacer gagner lancer retirer révéler utiliser payer ajouter attaquer "
    "activer déployer mélanger retourner échanger récupérer dépenser contrôler occuper avancer capturer "
    "recruter marquer annuler cibler éliminer améliorer protéger traverser conserver comparer désigner"
)
ADJECTIVES = "adjacent adverse visible neutre disponible supplémentaire libre actif secret spécial allié vide"
OPENINGS = (
    *[""] * 5,
    "Au début de la phase de {n}, ",
    "Si votre {n} est {a}, ",
    "Pendant l'étape de {n}, ",
    "À la fin du tour, ",
    "Lorsqu'un {n} est {p}, ",
    "Après avoir {p} un {n}, ",
    "Cependant, ",
)
CLAUSES = (
    "chaque joueur peut {v} {q} {n}s de son {n}",
    "vous devez {v} le {n} {a} sur la case du {n}",
    "il est interdit de {v} un {n} déjà {p}",
    "les {n}s {t} tous les {n}s {a}s",
    "le propriétaire du {n} ne peut pas {v} plus de {q} {n}s",
    "{i} un « {N} » et {i} ensuite {q} {n}s",
    "tout {n} {p} rapporte {q} points de {n}",
)
ENDINGS = (*[""] * 6, ", sauf si un {n} est {a}", " (voir {r})", " dans l'ordre du tour", ", puis {v} un {n}")


@cache
def dictionary() -> tuple[list[str], list[str]]:
    """Nouns and adjectives, then regular verbs."""
    forms = DefaultDictionaryFactory().get_dictionary("fr")
    lemmas = sorted({lemma for lemma in forms.values() if lemma.isalpha() and lemma.islower()})
    lemmas = [lemma for lemma in lemmas if 4 < len(lemma) < 12]
    verbs = [lemma for lemma in lemmas if lemma.endswith("er") and forms.get(lemma[:-1] + "nt") == lemma]
    return [lemma for lemma in lemmas if forms.get(lemma + "s") == lemma], verbs


class Writer:
    """One game's words. A template's slot, such as `{n}`, is filled anew each time."""

    def __init__(self, number: int) -> None:
        self.chance = chance = random.Random(number)
        nouns, verbs = dictionary()
        self.own_nouns = chance.sample(nouns, 700)
        common = NOUNS.split()
        head = [*common[8:], *self.own_nouns[:30]]
        self.nouns = [*common[:8], *chance.sample(head, len(head)), *self.own_nouns[30:]]
        self.verbs = [*VERBS.split(), *chance.sample(verbs, 120)]
        self.weights = list(accumulate(1 / (rank + 3) for rank in range(len(self.nouns))))

    def _zipf(self, words: list[str]) -> str:
        return self.chance.choices(words, cum_weights=self.weights[: len(words)])[0]

    def __getitem__(self, slot: str) -> str:
        if slot == "n":
            return self._zipf(self.nouns)
        if slot == "N":
            return self.chance.choice(self.own_nouns[:20]).capitalize()
        if slot == "a":
            return self.chance.choice(ADJECTIVES.split())
        if slot == "q":
            return self.chance.choice(["deux", "trois", "2", "3", "4", "6"])
        if slot == "r":
            return f"{self.chance.randint(1, CHAPTERS)}.{self.chance.randint(1, SECTIONS)}"
        return self._zipf(self.verbs)[:-2] + {"v": "er", "p": "é", "t": "ent", "i": "ez"}[slot]

    def sentence(self) -> str:
        text = "".join(map(self.chance.choice, (OPENINGS, CLAUSES, ENDINGS))).format_map(self)
        return f"{text[0].upper()}{text[1:]}."

    def paragraph(self, length: int = 290) -> str:
        text = self.sentence()
        while len(text) < length:
            text += " " + self.sentence()
        return text

    def blocks(self) -> list[tuple[int, str]]:
        """Each block's heading level, 0 for a paragraph, and its text."""
        blocks = []
        for chapter in range(1, CHAPTERS + 1):
            blocks.append((2, f"{chapter}. " + "Phase de {n}".format_map(self)))
            for section in range(1, SECTIONS + 1):
                blocks.append((3, f"{chapter}.{section} " + "{v} un {n}".format_map(self).capitalize()))
                for _ in range(PASSAGES // CHAPTERS // SECTIONS):
                    draw = self.chance.random()
                    if draw < 0.12:
                        blocks.append((0, "Pour {v} un {n}, suivez ces étapes :".format_map(self)))
                        blocks += [(0, f"- {self.sentence()}") for _ in range(3)]
                    else:
                        lead = "Un {N} est un {n} {a}. ".format_map(self) if draw < 0.2 else ""
                        blocks.append((0, lead + self.paragraph(290 - len(lead))))
        return blocks

    def extracted(self, title: str) -> str:
        """Hard wraps, cut words, ligatures, stray blank lines, and a footer on each page."""
        lines = [title.upper(), ""]
        for _, text in self.blocks():
            wrapped = textwrap.wrap(text.replace("fi", "ﬁ").replace("- ", "• "), 72, break_on_hyphens=False)
            for place, line in enumerate(wrapped[:-1]):
                word = wrapped[place + 1].split()[0]
                if len(word) > 7 and word.isalpha() and word.islower() and self.chance.random() < 0.3:
                    line, wrapped[place + 1] = f"{wrapped[place]} {word[:4]}-", wrapped[place + 1][4:]
                else:
                    line = wrapped[place] + ("\n" if self.chance.random() < 0.04 else "")
                lines.append(line)
            lines += [wrapped[-1], ""]
        pages = [lines[start : start + 55] for start in range(0, len(lines), 55)]
        return "\f".join("\n".join([*page, "", f"{title} - page {n}\n"]) for n, page in enumerate(pages, 1))


def game_id(number: int) -> str:
    return f"jeu-{number:04}"


def generate(folder: Path, games: int) -> None:
    for number in range(games):
        writer = Writer(number)
        title = f"Les {writer.own_nouns[0]}s"
        if number % 3:
            name, text = "regles.txt", writer.extracted(title)
        else:
            blocks = (f"{'#' * level} {text}".strip() for level, text in [(1, title), *writer.blocks()])
            name, text = "regles.md", "\n\n".join(blocks)
        (folder / game_id(number)).mkdir(parents=True, exist_ok=True)
        (folder / game_id(number) / name).write_text(text, encoding="utf-8")


def queries(games: int, count: int, template: str | None = None) -> list[tuple[str, str]]:
    """Pairs of a game and a query: one to three keywords, a typo one time in ten, or a question."""
    chance = random.Random(count)
    found = []
    for place in range(count):
        number = chance.randrange(games)
        writer = Writer(number)
        writer.chance.seed(place)
        shapes = ["{n}", "{N}", "{v} {n}", "{n} {a}", "{v} {n} {n}", "Peut-on {v} un {n} {a} ?"]
        text = (template or chance.choice(shapes)).format_map(writer)
        if place % 10 == 9 and len(text) > 6:
            text = text[:3] + text[4:]
        found.append((game_id(number), text))
    return found


if __name__ == "__main__":
    generate(Path(sys.argv[1]), int(sys.argv[2]))
