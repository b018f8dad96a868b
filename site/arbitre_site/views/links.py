"""The links of one page, and the texts that they open in place."""

from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from arbitre_kb.citation import label, shorten
from arbitre_kb.model import ICON, Card, Rule, Term
from arbitre_site import paths, wording
from arbitre_site.book import Book, grouped
from arbitre_site.chapters import MAX_INLINE_BACKLINKS, MAX_PREVIEW_CHARS
from arbitre_site.views import pictures
from arbitre_site.views.citing import Citing, citing_a_rule, described, naming_an_entry
from arbitre_site.views.previews import entry_preview


@dataclass(frozen=True, slots=True)
class Link:
    href: str
    label: str


@dataclass(frozen=True, slots=True)
class Backlinks:
    documents: dict[str, list[Citing]]
    """The first of the citing rules, by the title of their document."""
    total: int
    others: int
    cited: str
    """The id under which `all_backlinks` has the others too."""


class Linker:
    def __init__(self, book: Book, page: str, root: str, lang: str) -> None:
        self.book = book
        self.lang = lang
        self.words = wording.words(lang)
        self.previews: dict[str, dict[str, str]] = {}
        self.page = page
        self.root = root

    def href(self, path: str) -> str:
        return path[len(self.page) :] if path.startswith(f"{self.page}#") else self.root + path

    def plain(self, rule: Rule) -> Link:
        return Link(self.href(self.book.path(rule)), self.book.place(rule))

    def distinct(self, rule: Rule) -> Link:
        """A link whose label tells the rule from the others of its section."""
        found = described(self.book, rule, self.href(self.book.path(rule)))
        numbered = rule.number or not found.opening
        return Link(found.href, found.label if numbered else f"{found.label} › {shorten(rule.text, 40)}")

    def rule(self, rule: Rule) -> Link:
        """A link that can open the rule's text in place."""
        book, link = self.book, self.plain(rule)
        if link.href not in self.previews:
            self.previews[link.href] = {
                "title": label(rule) if rule.title else link.label,
                "tag": self._tags(rule.id, rule.id in book.guessed),
                "text": book.quotation(rule, MAX_PREVIEW_CHARS),
                **self._source(rule),
            }
        return link

    def entry(self, entry: Term | Card) -> Link:
        """A link that can open a definition or a card in place."""
        link = Link(self.href(paths.entry(entry.id)), entry.title if isinstance(entry, Card) else entry.name)
        if link.href not in self.previews:
            is_mention = isinstance(entry, Card) and entry.from_prose
            rule = None if is_mention else self.book.rules.get(entry.rule or "")
            text = entry_preview(self.book, entry, self.lang)
            self.previews[link.href] = {
                "title": link.label,
                "aliases": " · ".join(entry.aliases),
                "tag": self._tags(entry.rule, isinstance(entry, Card) and entry.guessed),
                "text": text if len(text) <= 2 * MAX_PREVIEW_CHARS else shorten(text, 2 * MAX_PREVIEW_CHARS),
                **(self._source(rule) if rule else {}),
            }
        return link

    def _source(self, rule: Rule) -> dict[str, str]:
        printed = self.printed(rule)
        return {
            "rule": rule.id,
            "source": self.book.citation(rule),
            **({"printed": printed} if printed else {}),
        }

    def printed(self, rule: Rule) -> str | None:
        path = self.book.printed_path(rule)
        return path and self.root + path

    @cached_property
    def _icons(self) -> dict[str, list[pictures.Icon]]:
        return pictures.illustrations(self.book).icons

    def illustrated(self, html: Markup, rule: str | None) -> Markup:
        """A quotation of a rule and of those under it, with its icons."""
        if ICON not in html or rule not in self.book.rules:
            return html
        quoted = (step.id for step in self.book.subtree(self.book.rules[rule]))
        return pictures.illustrated(html, quoted, self._icons, self.root)

    def cited_by(self, rule: Rule) -> Backlinks:
        return self._backlinks(citing_a_rule(self.book, rule.id), rule.id)

    def uses(self, entry: Term | Card) -> Backlinks:
        return self._backlinks(naming_an_entry(self.book, entry), entry.id)

    def _backlinks(self, rules: list[Rule], cited: str) -> Backlinks:
        book, first = self.book, rules[:MAX_INLINE_BACKLINKS]
        documents = {
            title: [described(book, rule, self.href(book.path(rule))) for rule in own]
            for title, own in grouped(first, lambda rule: book.documents[rule.document].title).items()
        }
        return Backlinks(documents, len(rules), len(rules) - len(first), cited)

    def _tags(self, rule: str | None, guessed: bool) -> str:
        tags = {"guessed": guessed, "amended": rule in self.book.amendments_of}
        return " · ".join(self.words[tag] for tag, applies in tags.items() if applies)
