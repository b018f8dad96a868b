"""Cards that a document sets out in full: records, sections with fields, and rows of a card table."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.extract.draft import CardDraft
from arbitre_ingest.extract.entries import displayed
from arbitre_ingest.extract.footnotes import Footnotes
from arbitre_ingest.extract.tree import Tree, labelled, wording
from arbitre_ingest.french.language import only_english
from arbitre_ingest.french.words import CAPITAL, PARENTHESIS, REMARKS, bare, key, without_article
from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

_PROBABLE = re.compile(r"\s?\((?:titre probable|probable title)\)", re.IGNORECASE)
_LABEL = re.compile(rf"(?:^|(?<=\n)|(?<= [/|–—] ))([{CAPITAL}][\w'’]*(?: [\w'’]+){{0,2}}) ?: ?")
_END_OF_NAME = re.compile(r"\s?[*†(]|\s[–—|-]\s|\s?:")
_CODE = re.compile(r"\(([A-Z]{0,3} ?\d{1,3})\)")
_STARS = re.compile(r"\*+|†")
_CARDS_OF = re.compile(r"(?:liste des |description des )?(?:cartes? (?:de |d['’])?)?", re.IGNORECASE)
_NAME_COLUMN = re.compile(r"(?:nom de la )?cartes?|cards?(?: name)?")
_NO_VALUE = ("", "-", "–", "—")
_UNKNOWN = ("", "non precise", "inconnu", "unknown")
_MIN_SERIES_RULES = 3
_MAX_NAME_WORDS = 6
_COMMON_SHARE = 0.6


def records(tree: Tree) -> list[CardDraft]:
    cards = [card for rule in tree.rules if (card := _declared(tree, rule))]
    taken = {card.rule for card in cards}
    footnotes = Footnotes(tree)
    for siblings in tree.families.values():
        if siblings[0].kind == "header":
            cards += _rows(siblings)
        else:
            cards += _repeated(tree, [rule for rule in siblings if rule.id not in taken], footnotes)
    return sorted(cards, key=lambda card: tree.place[card.rule or ""])


def _type(fields: dict[str, str]) -> str | None:
    value = next((value for name, value in fields.items() if name.lower() == "type"), "")
    return None if plain(value) in _UNKNOWN else value


def _declared(tree: Tree, rule: Rule) -> CardDraft | None:
    """A record from a card list, or a heading whose first item is « Type : … »."""
    if not rule.title:
        return None
    aliases: tuple[str, ...] = ()
    name, probable = _PROBABLE.subn("", rule.title)
    if rule.kind == "record":
        fields = dict(tree.markup(rule).fields)
        aliases = tuple(value for field, value in fields.items() if field.lower() == "alias")
    elif rule.kind == "section" and (fields := _listed_fields(tree, rule)):
        aliases = tuple(bare(alias) for inside in PARENTHESIS.findall(name) for alias in inside.split(" / "))
        name = PARENTHESIS.sub("", name).strip() or name
    else:
        return None
    guessed = bool(probable) or tree.markup(rule).guessed
    links = dict(tree.markup(rule).addresses)
    return CardDraft(name, rule.id, tree.body(rule), _type(fields), aliases, fields, guessed, links)


def _listed_fields(tree: Tree, section: Rule) -> dict[str, str]:
    fields: dict[str, str] = {}
    for rule in tree.children(section):
        parts = labelled(rule) if rule.kind == "item" else None
        if not parts or (not fields and plain(parts[0]) != "type"):
            break
        value = "\n".join(filter(None, (parts[1], *map(wording, tree.below(rule)))))
        fields[bare(parts[0])] = value if fields else value.rstrip(".")
    return fields


def _rows(siblings: list[Rule]) -> Iterator[CardDraft]:
    header, *rows = siblings
    if len(header.cells) < 2 or not _NAME_COLUMN.fullmatch(plain(header.cells[0])):
        return
    for row in rows:
        if row.cells and 0 < len(key(row.cells[0])) <= _MAX_NAME_WORDS and not row.cells[0].isdigit():
            fields = {name: cell for name, cell in zip(header.cells[1:], row.cells[1:], strict=False) if cell}
            text = "\n".join(f"{name} : {cell}" for name, cell in fields.items())
            yield CardDraft(row.cells[0], row.id, text, _type(fields), fields=fields)


def _repeated(tree: Tree, siblings: list[Rule], footnotes: Footnotes) -> list[CardDraft]:
    """Sections side by side, with short titles, that fill in the same labels."""
    sections = [rule for rule in siblings if rule.title and rule.kind != "question" and _is_leaf(tree, rule)]
    if len(sections) < _MIN_SERIES_RULES:
        return []
    drafts = [(rule, _fields(f"{rule.title}\n{tree.body(rule)}")) for rule in sections]
    counts = Counter(label for _, fields in drafts for label in fields if key(label)[0] not in REMARKS)
    most = max(counts.values(), default=0)
    common = {
        label for label, count in counts.items() if count >= max(_MIN_SERIES_RULES, _COMMON_SHARE * most)
    }
    cards = [
        card
        for rule, fields in drafts
        if len(common.intersection(fields)) > 1
        if (card := _section_card(tree, rule, fields, footnotes))
    ]
    if len(cards) < _MIN_SERIES_RULES:
        return []
    parent = tree.parent(sections[0])
    kind = type_from_heading(parent.title) if parent and parent.title else None
    return [replace(card, type=card.type or kind) for card in cards]


def _is_leaf(tree: Tree, rule: Rule) -> bool:
    return all(inner.kind != "section" for inner in tree.children(rule))


def _fields(text: str) -> dict[str, str]:
    """A value runs to the next label. Those of the title, and the last one, stop with their line."""
    labels = [match for match in _LABEL.finditer(text) if match.start()] if text.count(":") > 1 else []
    ends = [following.start() for following in labels[1:]] + [len(text)]
    fields: dict[str, str] = {}
    for label, end in zip(labels, ends, strict=False):
        value = text[label.end() : end].strip()
        if end == len(text) or label.start() < text.find("\n"):
            value = value.partition("\n")[0]
        fields.setdefault(label[1], value.rstrip(" /|–—"))
    return fields


def _section_card(tree: Tree, rule: Rule, fields: dict[str, str], footnotes: Footnotes) -> CardDraft | None:
    title, probable = _PROBABLE.subn("", rule.title or "")
    name = bare(_END_OF_NAME.split(title)[0])
    if not 0 < len(key(name)) <= _MAX_NAME_WORDS:
        return None
    marks = {}
    if code := _CODE.search(title):
        marks["Code"] = code[1]
    if (stars := _STARS.search(title)) and (note := footnotes.after(rule, stars[0])):
        marks["Note"] = wording(note).lstrip("*† =:")
    aliases = tuple(inside for inside in PARENTHESIS.findall(title) if not code and only_english(inside))
    values = {label: value for label, value in (marks | fields).items() if value not in _NO_VALUE}
    return CardDraft(
        displayed(name), rule.id, tree.body(rule), _type(fields), aliases, values, bool(probable)
    )


def type_from_heading(title: str) -> str | None:
    """« LES CARTES SORTILÈGES » gives « Sortilège »."""
    title = without_article(bare(PARENTHESIS.sub("", title)))
    prefix = _CARDS_OF.match(title)
    words = displayed(title[prefix.end() if prefix else 0 :]).split()
    if len(words) == 1 and len(words[0]) > 3:
        return re.sub(r"(?<![so])s$|(?<=eau)x$", "", words[0])
    return " ".join(words) if 0 < len(words) <= 3 else None
