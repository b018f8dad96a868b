"""What the rules say of a card that no document sets out."""

from typing import NamedTuple

from arbitre_kb.analysis.tokens import sentences
from arbitre_kb.model import Card, Ref, Rule, Span
from arbitre_site.book import Book

_MAX_SECTION_CHARS = 900
_MAX_WHOLE_RULE_CHARS = 320
_MAX_QUOTED_MENTIONS = 8


class Mention(NamedTuple):
    rule: Rule
    text: str
    name: list[Span]
    """Where the text names the card."""


def mentions(book: Book, card: Card) -> list[Mention]:
    """First the rule that is most about it, with those under it."""
    refs = {ref.source: ref for ref in reversed(book.mentions.get(card.id, ())) if ref.part == "text"}
    found = []
    if own := book.rules.get(card.rule or ""):
        if own.id in refs and not book.children(own.id):
            found.append(_in_context(own, refs[own.id]))
        else:
            found.append(Mention(own, book.quotation(own, _MAX_SECTION_CHARS), []))
        for rule in book.subtree(own):
            refs.pop(rule.id, None)
    found += [_in_context(book.rules[ref.source], ref) for ref in reversed(refs.values())]
    return found[:_MAX_QUOTED_MENTIONS]


def _in_context(rule: Rule, ref: Ref) -> Mention:
    """A long rule is cut to the sentence that names the card."""
    start, end = 0, len(rule.text)
    if end > _MAX_WHOLE_RULE_CHARS:
        around = [(low, high) for low, high in sentences(rule.text) if low < ref.end and ref.start < high]
        start, end = (around[0][0], around[-1][1]) if around else (start, end)
    before, after = "… " * (start > 0), " …" * (end < len(rule.text))
    shift = len(before) - start
    return Mention(rule, before + rule.text[start:end] + after, [(ref.start + shift, ref.end + shift)])
