"""Invented games, and queries drawn from a database's own sentences."""

import random
import sqlite3
from contextlib import closing

from club import RULEBOOK, write

MORE_RULES = """
## 4. Pêche

### 4.1 Filets

Un filet rapporte deux poissons. Cependant, un filet posé sur un récif se déchire. Voir le guide, p. 12.

### 4.2 Criée

- SI la cale est pleine :
  - vendez trois poissons au port (voir 4.1) ;
  - gagnez une lanterne.
- SINON :
  - gardez vos poissons jusqu'à la marée suivante.

### 4.3 Hiver

Un filet ne rapporte pas de poissons en hiver, sauf près du port.
"""
ERRATA = """# Errata

## Mise à jour du 3 mars 2025

- Règle 2.1 : la marée monte de deux cases et non d'une.
- Règle 3 : il faut allumer six phares pour gagner.

## Mise à jour du 9 juin 2025

- Règle 2.1 : la marée monte de trois cases en hiver.
"""
FAQ = """# FAQ

## Une barque peut-elle fuir la tempête ? (2.2)

Non, elle attend au port, sauf si le Vieux Pilote est à bord.

## La marée monte-t-elle à la première manche ? (2.1)

Oui, dès la première.
"""
RULINGS = "# Décisions\n\n## Tempête (2.2) — 2026-03-14\n\nUne barque à quai compte comme au port.\n"
HOUSE_RULES = "# Règles maison\n\n## Victoire (3.)\n\nQuatre phares suffisent pour gagner à deux gardiens.\n"
ANTICIPATED = """
{"question": "Ma barque peut sortir quand ça souffle ?", "at": "ne peut pas quitter le port", "by": "Léa"}
{"question": "L’eau monte de combien de cases ?", "at": "d'une case au début"}
{"question": "Que rapporte un filet 🎲 ?", "at": "Un filet rapporte"}
{"question": "Mon filet casse sur les rochers ?", "at": "se déchire"}
"""
CARDS = "nom;type;texte\nVieux Pilote;Allié;Ignore un récif.\nBrume;Événement;Personne ne navigue.\n"

AWKWARD = """# \\_\\_proto\\_\\_

## constructor

Écrivez `</script><script>window.broken = 1</script>` puis `<!--` sur la fiche.\u2028Le `__proto__` du
constructor appelle toString, valueOf et hasOwnProperty ; `{words}`, `$&` et `\\` restent écrits.

## 🎲 Dés 🎲

🎲🎲 Lancez 𝐝𝐞𝐮𝐱 osselets. 🎲 Le plus fort rafle la mise, sauf 🎲 en cas d’égalité.

- 🂡 Un atout :
  - 🂡 coupe le pli ;
  - 🂡 rapporte ½ jeton ou 3² fèves.

## Straße İzmir ΟΔΟΣ

L’ŒUF du Cœur donne un béné\ufb01ce : le dépla\u00adcement est libre, ÉQUIPEMENT compris. 将棋 et ǅ aussi.
Aujourd’hui, JUSQU’À l’aube, quelqu’un garde le contre-espion. Un as bat le Maître d’armes.

## Weather

The players are moving their ships when the wind blows, and the sails are counted at the end of the turn.
"""

NOUNS = ["navire", "cheval", "marché", "carte", "tuile", "jeton", "forêt", "pont", "rivière", "trésor"]
VERBS = ["déplace", "achète", "pioche", "défausse", "construit", "échange", "retourne", "attaque", "protège"]
LIBRARY_SIZE = 24


def write_amended(folder):
    texts = {"regles.md": RULEBOOK + MORE_RULES, "errata.md": ERRATA, "faq.md": FAQ, "cartes.csv": CARDS}
    for name, text in (texts | {"rulings.md": RULINGS, "house-rules.md": HOUSE_RULES}).items():
        write(folder / name, text)
    write(folder / "anticipated.jsonl", ANTICIPATED)


def write_awkward(folder):
    write(folder / "regles.md", AWKWARD)
    write(folder / "game.toml", 'title = "__proto__\\u2028</script>"\n')


def own_word(number):
    """No other game of the library prints it."""
    return f"{'bcdfgklmnprs'[number % 12]}ou{'vz'[number // 12] * 2}ibule"


def write_library(folder):
    for number in range(LIBRARY_SIZE):
        pick = random.Random(number).choice
        sections = [
            f"## {pick(NOUNS).title()}\n\nLe {pick(NOUNS)} {pick(VERBS)} un {pick(NOUNS)}." for _ in range(4)
        ]
        last = f"## Fin\n\nLe joueur garde sa {own_word(number)}."
        write(folder / f"jeu-{number:02}" / "regles.md", "\n\n".join([f"# Jeu {number}", *sections, last]))


def _slip(chance, word):
    place = chance.randrange(len(word))
    return word[:place] + chance.choice(["", word[place] * 2, "e"]) + word[place + 1 :]


def sample_queries(db, count, game=None):
    """Pairs of a game and a query: keywords, names, typos, operators, questions and disputes."""
    chance = random.Random(count)
    with closing(sqlite3.connect(db)) as connection:
        sql = "select game, coalesce(title, ''), text, coalesce(number, '4.2') from rules order by id"
        rules = [row for row in connection.execute(sql) if row[2].split() and game in (None, row[0])]

    def words(text, most):
        start = chance.randrange(len(text.split()))
        return " ".join(text.split()[start : start + chance.randint(1, most)])

    for _ in range(count):
        name, title, text, number = chance.choice(rules)
        other = chance.choice([row[2] for row in rules if row[0] == name])
        one, two = words(text, 1), words(other, 1)
        shapes = [
            words(text, 4),
            title or one,
            f"règle {number}",
            f"{_slip(chance, one)} {two}",
            _slip(chance, words(text, 3)),
            f'"{words(text, 4)}"',
            f"{one[:4]}* {chance.choice(['ET', 'OU', 'SAUF'])} {two}",
            f"{words(text, 3)} -{two} type:{chance.choice(['carte', 'règles', 'term'])}",
            f"Peut-on {_slip(chance, words(text, 9))} ?",
            f"Léa dit que {words(text, 12)}, mais mon adversaire pense que {words(other, 12)}.",
        ]
        yield name, chance.choice(shapes)
