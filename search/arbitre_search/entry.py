"""One rule, term or card, with its links both ways."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from arbitre_kb.citation import citation, label, lineage
from arbitre_kb.database import game_id
from arbitre_kb.model import (
    Amendment,
    Document,
    DocumentKind,
    Game,
    Ref,
    Rule,
    Term,
    by_precedence,
)
from arbitre_kb.revision import REVISING_KINDS, revised
from arbitre_kb.schema import select
from arbitre_search.locate import locate
from arbitre_search.results import HitType

_MOST_SUBRULES = 1000
_CORRECTED = "Texte corrigé : il diffère du document d'origine."


@dataclass(frozen=True, slots=True)
class Subrule:
    id: str
    depth: int
    number: str | None
    title: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Connection:
    """The other end of a reference. `id` is None unless the reference is resolved."""

    id: str | None
    title: str
    label: str
    kind: str
    status: str


@dataclass(frozen=True, slots=True)
class Amending:
    id: str
    kind: DocumentKind
    date: str | None
    author: str | None
    text: str
    citation: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    id: str
    game: str
    type: HitType
    title: str
    text: str
    rule: str | None = None
    path: list[str] = field(default_factory=list)
    citation: str = ""
    notice: str | None = None
    """What a reader must be told: an unofficial text, a superseded edition, a probable title."""
    aliases: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    subrules: list[Subrule] = field(default_factory=list)
    cites: list[Connection] = field(default_factory=list)
    cited_by: list[Connection] = field(default_factory=list)
    amendments: list[Amending] = field(default_factory=list)
    """The one that prevails comes first."""
    current_text: str | None = None
    """`text` as its errata leave it, where they replace words that they quote."""
    from_prose: bool = False
    """No document sets this card out: `text` is the rules that mention it."""


def show(connection: sqlite3.Connection, ref: str, game: str | None = None) -> Entry:
    """Look up an id, an old address, a rule's number or title, or the name of a term or a card."""
    found = locate(connection, ref, game_id(connection, game) if game else None)
    if isinstance(found, Rule):
        return _rule_entry(connection, found)
    rules = select(connection, Rule, "id = ?", found.rule)
    mentions = _cited_by(connection, select(connection, Ref, "game = ? and entry = ?", found.game, found.id))
    if rules:
        entry = _rule_entry(connection, rules[0])
    else:
        entry = Entry(id=found.id, game=found.game, type="rule", title="", text="")
    entry = replace(
        entry,
        id=found.id,
        title=found.name,
        aliases=list(found.aliases),
        cited_by=list({other.id: other for other in (*entry.cited_by, *mentions)}.values()),
    )
    if isinstance(found, Term):
        return replace(entry, type="term", text=found.definition or "", current_text=None)
    return replace(
        entry,
        type="card",
        title=found.title,
        text=found.text,
        current_text=None if found.from_prose else _current(found.text, entry.amendments),
        from_prose=found.from_prose,
        subrules=[],
        fields={**({"Type": found.type} if found.type else {}), **found.fields, **found.links},
        notice=_joined("Titre probable." if found.guessed else None, entry.notice),
    )


def _current(text: str, amendments: list[Amending]) -> str | None:
    revision = revised(text, (each.text for each in reversed(amendments) if each.kind in REVISING_KINDS))
    return revision.text if revision else None


def _joined(*sentences: str | None) -> str | None:
    return " ".join(filter(None, sentences)) or None


def _rule_entry(connection: sqlite3.Connection, rule: Rule) -> Entry:
    steps, document, cited = _placed(connection, rule)
    subrules = _subrules(connection, rule)
    inside = [rule.id, *(subrule.id for subrule in subrules)]
    outgoing = [ref for source in inside for ref in select(connection, Ref, "source = ?", source)]
    incoming = [ref for ref in select(connection, Ref, "target = ?", rule.id) if ref.source not in inside]
    amendments = by_precedence(
        found for target in inside for found in select(connection, Amendment, "target = ?", target)
    )
    own = [_amending(connection, amendment) for amendment in amendments if amendment.target == rule.id]
    return Entry(
        id=rule.id,
        game=rule.game,
        type="rule",
        title=label(rule) if rule.title else rule.number or "",
        text=rule.text,
        current_text=_current(rule.text, own),
        rule=rule.id,
        path=[label(step) for step in steps[:-1]],
        citation=cited,
        notice=_joined(_CORRECTED if rule.corrected else None, document.notice),
        subrules=subrules,
        cites=list(
            {(other.id or other.label): other for other in _cites(connection, outgoing, inside)}.values()
        ),
        cited_by=_cited_by(connection, incoming),
        amendments=[
            _amending(connection, amendment) for amendment in {a.source: a for a in amendments}.values()
        ],
    )


def _rule(connection: sqlite3.Connection, rule_id: str) -> Rule:
    return select(connection, Rule, "id = ?", rule_id)[0]


def _placed(connection: sqlite3.Connection, rule: Rule) -> tuple[list[Rule], Document, str]:
    steps = lineage(rule, lambda parent: _rule(connection, parent))
    [document] = select(connection, Document, "id = ?", rule.document)
    [game] = select(connection, Game, "id = ?", rule.game)
    return steps, document, citation(game, document, steps)


def _subrules(connection: sqlite3.Connection, rule: Rule) -> list[Subrule]:
    """A subtree is a run of positions, which ends at the first rule whose parent is outside it."""
    depths = {rule.id: 0}
    subrules = []
    rows = connection.execute(
        "select id, parent, number, title, text from rules where document = ? and position > ? "
        "order by position limit ?",
        (rule.document, rule.position, _MOST_SUBRULES),
    )
    for rule_id, parent, number, title, text in rows:
        if parent not in depths:
            break
        depths[rule_id] = depths[parent] + 1
        subrules.append(Subrule(rule_id, depths[rule_id], number, title, text))
    rows.close()
    return subrules


def _cites(connection: sqlite3.Connection, refs: Iterable[Ref], inside: list[str]) -> Iterator[Connection]:
    for ref in refs:
        if ref.target not in inside:
            title = label(_rule(connection, ref.target)) if ref.target and not ref.entry else ref.label
            yield Connection(ref.entry or ref.target, title, ref.label, ref.kind, ref.status)


def _cited_by(connection: sqlite3.Connection, refs: Iterable[Ref]) -> list[Connection]:
    by_source = {ref.source: ref for ref in sorted(refs, key=lambda ref: ref.kind == "explicit")}
    return [
        Connection(source, label(_rule(connection, source)), ref.label, ref.kind, ref.status)
        for source, ref in sorted(by_source.items(), key=lambda item: item[1].kind != "explicit")
    ]


def _amending(connection: sqlite3.Connection, amendment: Amendment) -> Amending:
    source = _rule(connection, amendment.source)
    parts = [source.title, source.text]
    parts += [part for subrule in _subrules(connection, source) for part in (subrule.title, subrule.text)]
    text = "\n".join(filter(None, parts))
    cited = _placed(connection, source)[2]
    return Amending(source.id, amendment.kind, amendment.date, amendment.author, text, cited)
