"""The links of one page, and the texts that they open in place."""

from collections.abc import Iterable
from dataclasses import dataclass

from arbitre_kb.citation import label, shorten
from arbitre_kb.model import Card, Ref, Rule, Term
from arbitre_site import paths, wording
from arbitre_site.book import Book

_PREVIEW_LENGTH = 600
_MOST_BACKLINKS = 24


@dataclass(frozen=True, slots=True)
class Link:
    href: str
    label: str


@dataclass(frozen=True, slots=True)
class Backlinks:
    links: list[Link]
    total: int


class Linker:
    def __init__(self, book: Book, page: str, root: str, lang: str) -> None:
        self.book = book
        self.lang = lang
        self.words = wording.words(lang)
        self.previews: dict[str, dict[str, str]] = {}
        self._here = f"{page}#"
        self._root = root

    def href(self, path: str) -> str:
        return path[len(self._here) - 1 :] if path.startswith(self._here) else self._root + path

    def plain(self, rule: Rule) -> Link:
        return Link(self.href(self.book.path(rule)), self.book.place(rule))

    def rule(self, rule: Rule) -> Link:
        """A link that can open the rule's text in place."""
        book, link = self.book, self.plain(rule)
        if link.href not in self.previews:
            self.previews[link.href] = {
                "title": label(rule) if rule.title else link.label,
                "tag": self._tags(rule.id, rule.id in book.guessed),
                "text": book.quotation(rule, _PREVIEW_LENGTH),
                "source": book.citation(rule),
            }
        return link

    def entry(self, entry: Term | Card) -> Link:
        """A link that can open a definition or a card in place."""
        link = Link(self.href(paths.entry(entry.id)), entry.name)
        if link.href not in self.previews:
            rule = self.book.rules.get(entry.rule or "")
            if isinstance(entry, Term):
                lines = [entry.definition or self.words["undefined"]]
            else:
                fields = (
                    f"{name} : {value}" for name, value in entry.fields.items() if value not in entry.text
                )
                lines = [*fields, entry.text]
            text = "\n".join(filter(None, lines))
            self.previews[link.href] = {
                "title": entry.name,
                "aliases": " · ".join(entry.aliases),
                "tag": self._tags(entry.rule, isinstance(entry, Card) and entry.guessed),
                "text": text if len(text) <= 2 * _PREVIEW_LENGTH else shorten(text, 2 * _PREVIEW_LENGTH),
                "source": self.book.citation(rule) if rule else "",
            }
        return link

    def backlinks(self, refs: Iterable[Ref], besides: str | None) -> Backlinks:
        """One link for each place that these references come from, explicit ones first."""
        book = self.book
        places: dict[str, Rule] = {}
        for ref in sorted(refs, key=lambda ref: ref.kind != "explicit"):
            source = book.rules[ref.source]
            explicit = ref.kind == "explicit"
            if source.id != besides and (
                explicit or all(step.id != besides for step in book.lineage(source))
            ):
                places.setdefault(
                    source.id if explicit and source.number else book.section(source).id, source
                )
        return Backlinks([self.plain(rule) for rule in list(places.values())[:_MOST_BACKLINKS]], len(places))

    def _tags(self, rule: str | None, guessed: bool) -> str:
        tags = {"guessed": guessed, "amended": rule in self.book.amendments_of}
        return " · ".join(self.words[tag] for tag, applies in tags.items() if applies)
