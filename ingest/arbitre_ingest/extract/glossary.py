"""Terms that a document lists as such: under a glossary's heading, or in alphabetical order."""

import re
from collections.abc import Iterator
from itertools import pairwise

from arbitre_ingest.extract.draft import Origin, TermDraft, opening
from arbitre_ingest.extract.tree import Tree, labelled
from arbitre_ingest.french.language import only_english
from arbitre_ingest.french.words import MODES, PARENTHESIS, REMARKS, bare, key, without_article
from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

_GLOSSARY_TITLE = re.compile(
    r"(?:(?:annexe|appendice|appendix) \w+ )?(?:l[ea]s? |petit |quelques )?"
    r"(?:glossaire|lexique|definitions|vocabulaire|terminologie|mots? cles|glossary|keywords)\b"
)
_GLOSSARY_COLUMNS = re.compile(r"(?:termes?|terms?|mots?(?: cles?)?|keywords?) (?:.* )?(?:defin|sens|signif)")
_ENGLISH_COLUMN = re.compile(r"\b(?:anglais|english|vo|alias|synonymes?|abreviation)\b")
_NAME_THEN_DASH = re.compile(r"(.{1,80}?)\s[–—-]\s+")
_ALIAS_SEPARATOR = re.compile(r"\s?[,;]\s?|\s/\s|\sou\s")
_IN_ENGLISH = re.compile(r"(?:en anglais|angl\.|VO|abrégé en|ou)\s?:?\s")
_VARIANTS = re.compile(r"(\w{4,})(?:, | ?/ ?)(\w{4,})|(\w{4,}) X")
_PART = re.compile(r"(?:annexe|appendice|appendix|chapitre)\b", re.IGNORECASE)
_MAX_NAME_WORDS = 8
_MIN_ALPHABETICAL_SECTIONS = 12
_SHARE_IN_ORDER = 0.8


def glossary(tree: Tree) -> list[TermDraft]:
    drafts: dict[str | None, TermDraft] = {}
    end = 0
    for place, rule in enumerate(tree.rules):
        if place >= end and (_GLOSSARY_TITLE.match(plain(rule.title or "")) or _lists_terms(rule)):
            parent = tree.parent(rule) if rule.kind == "header" else rule
            end = tree.span(parent).stop
            drafts |= {draft.rule: draft for draft in _entries(tree, tree.children(parent))}
    for siblings in tree.families.values():
        for rule in _alphabet(siblings):
            if rule.id not in drafts and (draft := _entry(tree, rule, trusted=False)):
                drafts[rule.id] = draft
    return list(drafts.values())


def _lists_terms(rule: Rule) -> bool:
    return rule.kind == "header" and bool(_GLOSSARY_COLUMNS.match(plain(rule.text)))


def _entries(tree: Tree, siblings: list[Rule]) -> Iterator[TermDraft]:
    for rule in siblings:
        inner = tree.children(rule)
        is_group = rule.kind == "table" or (
            rule.kind == "section" and not rule.text and _all_entries(tree, inner)
        )
        if not is_group and (draft := _entry(tree, rule, trusted=True)):
            yield draft
        else:
            yield from _entries(tree, inner)


def _all_entries(tree: Tree, siblings: list[Rule]) -> bool:
    return len(siblings) > 0 and all(rule.kind == "table" or _split(tree, rule) for rule in siblings)


def _alphabet(siblings: list[Rule]) -> list[Rule]:
    """The sections of a siblings, from the first to the last that stand in a long alphabetical run."""
    sections = [
        rule
        for rule in siblings
        if rule.kind == "section" and rule.title and not rule.number and not _PART.match(rule.title)
    ]
    if len(sections) < _MIN_ALPHABETICAL_SECTIONS:
        return []
    initials = [plain(without_article(rule.title or ""))[:1] for rule in sections]
    near = [b.isalpha() and 0 <= ord(b) - ord(a or " ") <= 4 for a, b in pairwise(initials)]
    window = 3
    starts = [place for place in range(len(near)) if near[place : place + window] == [True] * window]
    if not starts:
        return []
    first, last = starts[0], starts[-1] + window
    is_long = last - first + 1 >= _MIN_ALPHABETICAL_SECTIONS and len(set(initials[first : last + 1])) >= 6
    in_order = sum(near[first:last]) >= _SHARE_IN_ORDER * (last - first)
    return sections[first : last + 1] if is_long and in_order else []


def _split(tree: Tree, rule: Rule) -> tuple[str, str] | None:
    if rule.kind == "row":
        return (rule.cells[0], max(rule.cells[1:], key=len)) if len(rule.cells) > 1 else None
    if rule.kind in ("header", "table", "question"):
        return None
    strong = tree.markup(rule).strong[:1]
    if (parts := labelled(rule)) and (not strong or len(parts[0]) < len(strong[0]) + 60 or rule.title):
        return parts
    if dashed := _NAME_THEN_DASH.match(rule.text):
        return dashed[1], rule.text[dashed.end() :]
    if strong and rule.text.startswith(strong[0]):
        return strong[0], rule.text[len(strong[0]) :].lstrip(" .,")
    return None


def _entry(tree: Tree, rule: Rule, trusted: bool) -> TermDraft | None:
    """In a section called a glossary, a parenthesis after a name is trusted to be another name."""
    if not (parts := _split(tree, rule)):
        return None
    label, text = parts
    name = bare(PARENTHESIS.sub("", label))
    words = key(name)
    definition = opening(tree, rule, text)
    if (
        not definition
        or not 0 < len(words) <= _MAX_NAME_WORDS
        or (len(words) == 1 and _is_remark(words[0], rule))
    ):
        return None
    aliases = [
        alias
        for inside in PARENTHESIS.findall(label)
        for part in _ALIAS_SEPARATOR.split(_IN_ENGLISH.sub("", inside))
        if len(alias := bare(part)) > 1 and not MODES.issuperset(key(alias))
        if (trusted and rule.kind != "section") or only_english(alias)
    ]
    header = tree.children(tree.parent(rule))[0]
    if rule.kind == "row" and header.kind == "header":
        columns = zip(header.cells[1:], rule.cells[1:], strict=False)
        aliases += [cell for title, cell in columns if cell and _ENGLISH_COLUMN.search(plain(title))]
    if variants := _VARIANTS.fullmatch(name):
        aliases += [form for form in variants.groups() if form]
    return TermDraft(name, Origin.GLOSSARY, definition, rule.id, tuple(aliases))


def _is_remark(word: str, rule: Rule) -> bool:
    return word in REMARKS and rule.kind == "paragraph"
