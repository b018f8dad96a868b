"""Which errata replace words of which rule."""

from collections import defaultdict

from markupsafe import Markup

from arbitre_kb.model import Rule, by_precedence
from arbitre_kb.revision import REVISING_KINDS, Revision, revised
from arbitre_site.book import Book
from arbitre_site.prose import Wrap

_CHANGED = Markup("<ins>{}</ins>")
_MAX_ERRATUM_CHARS = 5000


class Errata:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._by_rule: dict[str, list[str]] = defaultdict(list)
        for amendment in reversed(by_precedence(book.content.amendments)):
            if amendment.kind in REVISING_KINDS:
                source = book.rules[amendment.source]
                erratum = f"{source.title or ''}\n{book.quotation(source, _MAX_ERRATUM_CHARS)}"
                rules = book.subtree(book.rules[amendment.target])
                # An erratum on a section replaces nothing if two of its rules have the words.
                if len(changed := [rule for rule in rules if self._changes(rule, erratum)]) == 1:
                    self._by_rule[changed[0].id].append(erratum)

    def _changes(self, rule: Rule, erratum: str) -> bool:
        earlier = self._by_rule.get(rule.id, [])
        return revised(rule.text, earlier) != revised(rule.text, [*earlier, erratum])

    def of_rule(self, rule: Rule) -> Revision | None:
        return revised(rule.text, self._by_rule.get(rule.id, ()))

    def of_quotation(self, text: str, rule_id: str | None) -> Revision | None:
        """Of a card's text or a definition, which a rule holds with those under it."""
        if not self._by_rule or rule_id not in self._book.rules:
            return None
        rules = self._book.subtree(self._book.rules[rule_id])
        return revised(text, [erratum for rule in rules for erratum in self._by_rule.get(rule.id, ())])


def revised_wraps(revision: Revision, printed: str, wraps: list[Wrap]) -> list[Wrap]:
    """The marks of the changes, and the printed text's wraps on the same words where these have stayed."""
    kept = [(start, end, _CHANGED) for start, end in revision.marks]
    for start, end, element in wraps:
        words = printed[start:end]
        shifted = start + len(revision.text) - len(printed)
        place = next((at for at in (start, shifted) if at >= 0 and revision.text.startswith(words, at)), None)
        if place is not None and all(
            high <= place or place + len(words) <= low for low, high in revision.marks
        ):
            kept.append((place, place + len(words), element))
    return kept
