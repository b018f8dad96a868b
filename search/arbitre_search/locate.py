"""Which rule, term or card does a person mean by an id, a number or a name?"""

import json
import re
import sqlite3
from collections.abc import Sequence

from arbitre_kb.addresses import concealed
from arbitre_kb.citation import label, shorten
from arbitre_kb.database import renamed_game
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.model import AMENDING_KINDS, Address, Card, Document, Rule, Term
from arbitre_kb.schema import TABLES, select

Located = Rule | Term | Card

_ID = re.compile(r"[a-z0-9-]+/[a-z0-9-]+[/:]\S+")
_NUMBER_PREFIX = re.compile(r"^(?:regle|rule|etape|section|article) ")
_CHOICES_LISTED = 8
_MOST_GAMES_SCANNED = 50


def locate(connection: sqlite3.Connection, ref: str, game: str | None, titles_first: bool = False) -> Located:
    """An old address, or a rule of a superseded edition, leads to the rule in force.

    A term comes before a section of the same name, unless `titles_first`.
    """
    ref = ref.encode(errors="replace").decode().strip().strip("[]")
    if found := _by_id(connection, ref):
        return found
    games = [game] if game else [key for (key,) in connection.execute("select id from games order by id")]
    if len(games) > _MOST_GAMES_SCANNED and not _ID.fullmatch(ref):
        raise ArbitreError(f"say which game {shorten(ref)!r} is in, with --game")
    choices = (
        []
        if _ID.fullmatch(ref)
        else [one for key in games for one in _by_name(connection, ref, key, titles_first)]
    )
    if not choices:
        raise ArbitreError(f"no rule, term or card is called {shorten(ref)!r}. Try `arbitre search`.")
    if len(choices) > 1:
        raise ArbitreError(_ambiguity(ref, choices))
    return choices[0]


def _by_id(connection: sqlite3.Connection, ref: str) -> Located | None:
    game, slash, rest = ref.partition("/")
    if slash and (renamed := renamed_game(connection, game)):
        ref = f"{renamed}/{rest}"
    addresses = select(connection, Address, "id = ?", ref)
    if slash and not addresses and not select(connection, Rule, "id = ?", ref):
        addresses = select(connection, Address, "id = ?", concealed(ref))
    if addresses and addresses[0].target:
        ref = addresses[0].target
    found: list[Located] = [
        *select(connection, Rule, "id = ?", ref),
        *select(connection, Term, "id = ?", ref),
        *select(connection, Card, "id = ?", ref),
    ]
    if addresses and not found:
        raise ArbitreError(f"{ref}: this rule was removed")
    return found[0] if found else None


def _by_name(connection: sqlite3.Connection, ref: str, game: str, titles_first: bool) -> Sequence[Located]:
    wanted = plain(ref)
    if not wanted:
        return []
    current = select(connection, Document, "game = ? and superseded_by is null", game)
    # An annotation has a number of its own, but "4.2" means the rulebook's.
    ranks = {document.id: document.kind in AMENDING_KINDS for document in current}
    rows = connection.execute(
        "select id, document, number, title from rules where game = ? and (number notnull or title notnull)",
        (game,),
    ).fetchall()

    def rules(matching: list[tuple[str, str]]) -> list[Rule]:
        ranked = [(ranks[document], rule) for rule, document in matching if document in ranks]
        best = min(ranked)[0] if ranked else False
        return [select(connection, Rule, "id = ?", rule)[0] for rank, rule in ranked if rank == best]

    def titled() -> list[Rule]:
        return rules(
            [
                row[:2]
                for row in rows
                if row[3] and wanted in (plain(row[3]), plain(f"{row[2] or ''} {row[3]}"))
            ]
        )

    def terms() -> Sequence[Located]:
        return _named(connection, Term, ref, game)

    number = _NUMBER_PREFIX.sub("", wanted)
    return (
        rules([row[:2] for row in rows if row[2] and plain(row[2]) == number])
        or _named(connection, Card, ref, game)
        or ((titled() or terms()) if titles_first else (terms() or titled()))
        or select(connection, Rule, "game = ? and substr(id, length(document) + 2) = ?", game, ref)
    )


def _named(
    connection: sqlite3.Connection, model: type[Term] | type[Card], name: str, game: str
) -> list[Located]:
    """By its exact name; or else in the plural, by an alias, with its qualifier, or with « et » for « & »."""
    qualifier = "qualifier" if model is Card else "null"
    sql = f"select id, name, aliases, {qualifier} from {TABLES[model]} where game = ?"
    rows = connection.execute(sql, (game,)).fetchall()
    exact, loose = plain(name), _loosely(name)
    ids = [key for key, own, *_ in rows if plain(own) == exact] or [
        key
        for key, own, aliases, qualifier in rows
        if loose and loose in map(_loosely, (own, f"{own} {qualifier or ''}", *json.loads(aliases)))
    ]
    return [found for key in ids if (found := _by_id(connection, key))]


def _loosely(name: str) -> list[str]:
    return [word.removesuffix("s") for word in plain(name).split() if word not in ("et", "and")]


def _title(found: Located) -> str:
    return label(found) if isinstance(found, Rule) else found.title if isinstance(found, Card) else found.name


def _ambiguity(ref: str, choices: Sequence[Located]) -> str:
    listed = [f"  {one.id}  {_title(one)}" for one in choices]
    more = [f"  … and {len(listed) - _CHOICES_LISTED} more"] if len(listed) > _CHOICES_LISTED else []
    way = "--game, or " if len({one.game for one in choices}) > 1 else ""
    head = f"{shorten(ref)!r} could mean {len(choices)} things. Give {way}one of these ids:"
    return "\n".join([head, *listed[:_CHOICES_LISTED], *more])
