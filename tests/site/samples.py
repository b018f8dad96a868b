"""Invented games that use everything a page can show, and a way to store them as a build would."""

import hashlib
import sqlite3
from contextlib import closing
from dataclasses import replace

from arbitre_kb import index
from arbitre_kb.model import Address, Amendment, Card, Change, Document, Game, GameContent, Ref, Rule, Term
from arbitre_kb.schema import create_tables, game_rows, insert_game

NOTICE = "Texte non officiel, écrit par un modèle."
HOSTILE = (
    "<script>window.pwned=1</script> <img src=x onerror=window.pwned=1> {{ 7*7 }} {% x %} {} \"'&amp; ]]>"
)
SCRIPT_LINK = "[ici](javascript:window.pwned=1) <a href='javascript:window.pwned=1'>là</a>"
BOOK = "games/phares/rules/livret.html"


class Writer:
    def __init__(self, game, title):
        self.id = game
        self.content = GameContent(Game(game, title), [], [])

    def document(self, name, title, kind="rulebook", edition=None, **more):
        self.current = f"{self.id}/{name}"
        document = Document(self.current, self.id, title, kind, edition, f"{name}.md", "0", **more)
        self.content.documents.append(document)

    def rule(self, anchor, text="", *, under=None, title=None, number=None, kind=None, cells=()):
        kind = kind or ("section" if title else "paragraph")
        place, name = len(self.content.rules), f"{self.current}/{anchor}"
        text = " | ".join(cells) or text
        self.content.rules.append(
            Rule(name, self.id, self.current, under, place, number, title, text, None, place + 1, kind, cells)
        )
        return name

    def ref(self, source, label, target, kind="explicit", entry=None, after=0):
        start = next(rule for rule in self.content.rules if rule.id == source).text.index(label, after)
        status = "resolved" if target else "external"
        self.content.refs.append(
            Ref(source, target, label, kind, status, self.id, "text", start, start + len(label), entry)
        )

    def card(self, name, title, type, fields, text, under, guessed=False):
        rule = self.rule(name, text, under=under, title=title, kind="record")
        self.content.cards.append(
            Card(f"{self.id}/card:{name}", self.id, title, (), type, fields, text, rule, guessed)
        )


def lighthouses(lamps="trois"):
    w = Writer("phares", "Les Phares du Ponant")
    w.document("ancien", "Livret du gardien", edition="2019", superseded_by="phares/livret")
    old_lamps = w.rule("allumage", "Allumez cinq lanternes au crépuscule.", title="Allumage")
    old_whale = w.rule("baleine", "La baleine renverse un canot.", title="Baleine")

    w.document("livret", "Livret du gardien", edition="2024", date="2024-05", notice=NOTICE)
    night = w.rule("nuit", title="La nuit", number="1")
    lighting = w.rule(
        "lanternes",
        f"Allumez {lamps} lanternes 🕯 au crépuscule. "
        "Un récif coûte une lanterne, et chaque récif voisin une autre.",
        under=night,
        number="1.1",
        kind="item",
    )
    fog = w.rule(
        "brouillard", "Lancez le dé de brouillard (voir 2.1) :", under=night, number="1.2", kind="item"
    )
    w.rule("si-clair", "SI le ciel est clair, avancez le chalutier.", under=fog, kind="item")
    w.rule("sinon", "SINON sonnez la corne de brume.", under=fog, kind="item")
    for number in range(12):
        w.rule(
            f"veille-{number}",
            f"Le gardien note la marée {number} dans son carnet de quart. " * 4,
            under=night,
        )
    day = w.rule("jour", title="Le jour", number="2")
    repair = w.rule(
        "radoub",
        "Un canot échoué se répare au port, selon la p. 9 de l'Almanach.",
        under=day,
        number="2.1",
        kind="item",
    )
    table = w.rule("vents", under=day, title="Vents", kind="table")
    w.rule(
        "vents-titres", under=table, kind="header", cells=("Dé", "Nord", "Sud", "Est", "Ouest", "Tourbillon")
    )
    row = w.rule(
        "vents-1",
        under=table,
        kind="row",
        cells=("1", "bourrasque", "un récif", "accalmie", "giboulées", "tramontane"),
    )
    deep = day
    for depth in range(24):
        deep = w.rule(
            f"cale-{depth}", f"Descendez à la cale numéro {depth}.", under=deep, number="a)", kind="item"
        )
    w.rule("long", "Mot" + "interminable" * 20, under=day)
    words = w.rule("mots", title="Vocabulaire", number="3")
    reef = w.rule(
        "recif", "Case rocheuse qui arrête un navire.", under=words, title="Récif", kind="paragraph"
    )
    deck = w.rule("cartes", title="Cartes", number="4")
    w.card("sirene", "Sirène", "Créature", {"Coût": "2"}, "Attire un navire.", deck, guessed=True)
    w.card("kraken", "Kraken", "Créature", {"Coût": "5"}, "Engloutit un navire.", deck)
    w.card("bouee", "Bouée", "Objet", {"Coût": "2"}, "Sauve un marin.", deck)

    w.document("decisions", "Décisions du club", kind="ruling")
    ruling = w.rule("mouille", "Une mèche mouillée ne s'allume pas.")

    content = w.content
    content.terms.append(
        Term("phares/term:recif", "phares", "Récif", ("Reef",), "Case rocheuse qui arrête un navire.", reef)
    )
    content.terms.append(Term("phares/term:canot", "phares", "Canot", ("Dinghy",), None, None))
    for source, after in ((lighting, 0), (lighting, 70), (row, 0)):
        w.ref(source, "récif", reef, "term", "phares/term:recif", after)
    w.ref(repair, "canot", None, "term", "phares/term:canot")
    w.ref(fog, "2.1", repair)
    w.ref(repair, "p. 9 de l'Almanach", None)
    content.amendments.append(
        Amendment(ruling, lighting, "phares", "ruling", "address", "2025-03-01", "la commission")
    )
    for former, target, label in [
        (old_lamps, lighting, "Allumage"),
        (old_whale, None, "Baleine"),
        ("phares/livret/reparation", repair, "Réparation"),
        ("phares/livret/pirates", None, "Pirates"),
        ("phares/brouillon/corne", fog, "Corne"),
    ]:
        content.addresses.append(Address(former, "phares", target, label))
    change = Change("phares", "phares/livret", "changed", old_lamps, lighting)
    content.changes.extend(
        [
            replace(
                change,
                old_text="\nAllumez cinq lanternes",
                new_text="\nAllumez trois lanternes",
                old_marks=((9, 13),),
                new_marks=((9, 14),),
            ),
            replace(
                change,
                kind="removed",
                old=old_whale,
                new=None,
                old_text="Baleine\nLa baleine renverse un canot.",
            ),
            replace(change, kind="added", old=None, new=repair, new_text="\nUn canot échoué se répare."),
        ]
    )
    return content


def hostile():
    """Markup in every place that takes a user's text."""
    w = Writer("piege", HOSTILE)
    w.document("texte", HOSTILE, edition=HOSTILE, notice=HOSTILE, date=HOSTILE)
    top = w.rule("chausse-trape", f"chausse-trape {HOSTILE} {SCRIPT_LINK}", title=HOSTILE, number=HOSTILE)
    other = w.rule("autre", f"=SOMME(A1) {HOSTILE}", title=f"@autre {HOSTILE}")
    table = w.rule("tableau", under=other, title=HOSTILE, kind="table")
    w.rule("ligne", under=table, kind="row", cells=(HOSTILE, SCRIPT_LINK))
    w.card("carte", HOSTILE, HOSTILE, {HOSTILE: HOSTILE}, HOSTILE, other)
    w.content.terms.append(Term("piege/term:x", "piege", HOSTILE, (SCRIPT_LINK,), HOSTILE, top))
    w.ref(top, HOSTILE, other)
    w.ref(other, HOSTILE, top, "term", "piege/term:x")
    w.content.amendments.append(Amendment(other, top, "piege", "errata", "place", HOSTILE, HOSTILE))
    w.content.addresses.append(Address("piege/texte/parti", "piege", None, HOSTILE))
    return w.content


def small(name, text="Le berger compte ses moutons."):
    w = Writer(name, f"Jeu {name}")
    w.document("regles", "Règles")
    w.rule("but", text, title="But du jeu")
    return w.content


def store(db, *games):
    draft = db.with_suffix(".draft")
    with closing(sqlite3.connect(draft)) as connection:
        connection.execute("pragma synchronous = off")
        create_tables(connection)
        connection.execute("create table builds (game text primary key, fingerprint text)")
        index.create(connection)
        for content in games:
            insert_game(connection, game_rows(content))
            index.write(connection, index.prepare(content))
            fingerprint = hashlib.sha256(repr(content).encode()).hexdigest()
            connection.execute("insert into builds values (?, ?)", (content.game.id, fingerprint))
        index.finish(connection)
        connection.commit()
    return draft.replace(db)
