"""One game's content, indexed for the questions that its pages ask."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from arbitre_kb.citation import citation, label, lineage, shorten
from arbitre_kb.model import Address, Card, GameContent, Rule, Term, by_precedence
from arbitre_site import paths
from arbitre_site.chapters import Chapter, chapters
from arbitre_site.gallery import FileSizes, Gallery

Item = TypeVar("Item")
Key = TypeVar("Key")

# A superseded rule gives up its anchor, which forwards to the rule in force.
_FORMER = "was:"


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


class Book:
    def __init__(self, content: GameContent, files: FileSizes | None = None) -> None:
        """`files` are the game's pictures that exist."""
        self.content = content
        self.game = content.game
        self.documents = {document.id: document for document in content.documents}
        self.rules = {rule.id: rule for rule in content.rules}
        self.entries: dict[str, Term | Card] = {term.id: term for term in content.terms}
        self.entries.update((card.id, card) for card in content.cards)
        self.addresses = {address.id: address for address in content.addresses}
        self.refs_from = grouped(content.refs, lambda ref: ref.source)
        in_force = [ref for ref in content.refs if self.in_force(ref.source)]
        self.refs_to = grouped(in_force, lambda ref: ref.target)
        self.mentions = grouped(in_force, lambda ref: ref.entry)
        by_authority = by_precedence(content.amendments)
        self.amendments_of = grouped(by_authority, lambda amendment: amendment.target)
        self.amendments_by = grouped(by_authority, lambda amendment: amendment.source)
        self.guessed = {card.rule for card in content.cards if card.guessed}
        self._unattached = {(each.path, each.line) for each in content.findings if each.kind == "unattached"}
        self._children = grouped(content.rules, lambda rule: rule.parent or rule.document)
        former = (address for address in content.addresses if not self.in_force(address.id))
        self._former = grouped(former, lambda address: paths.document_of(address.id))
        self.gallery = Gallery(content, files or {})
        self._chapters: dict[str, list[Chapter]] = {}
        self._chapter_paths: dict[str, str] = {}
        self._derived: dict[tuple[object, ...], Any] = {}

    def derived(self, make: Callable[..., Item], *arguments: str) -> Item:
        """`make(self, *arguments)`, made once: a live site keeps a book between requests."""
        if (name := (make, *arguments)) not in self._derived:
            self._derived[name] = make(self, *arguments)
        made: Item = self._derived[name]
        return made

    def children(self, parent: str) -> list[Rule]:
        """The rules just under a rule or a document."""
        return self._children.get(parent, [])

    def subtree(self, rule: Rule) -> Iterator[Rule]:
        yield rule
        for child in self.children(rule.id):
            yield from self.subtree(child)

    def reading_order(self, document: str) -> list[Rule]:
        return [rule for top in self.children(document) for rule in self.subtree(top)]

    def former_addresses(self, document: str) -> list[Address]:
        return self._former.get(document, [])

    def chapters(self, document: str) -> list[Chapter]:
        """Empty if the document fits one page."""
        if document not in self._chapters:
            found = chapters(self, document)
            self._chapter_paths.update({rule.id: each.path for each in found for rule in each.rules})
            self._chapters[document] = found
        return self._chapters[document]

    def is_stray_ruling(self, rule: Rule) -> bool:
        document = self.documents[rule.document]
        return (
            document.kind in ("ruling", "house")
            and rule.kind == "section"
            and (document.path, rule.line) in self._unattached
        )

    def lineage(self, rule: Rule) -> list[Rule]:
        return lineage(rule, self.rules.__getitem__)

    def section(self, rule: Rule) -> Rule:
        """The nearest rule with a title, from this one up; else this one."""
        return next((step for step in reversed(self.lineage(rule)) if step.title), rule)

    def title_rule(self, document: str) -> Rule | None:
        """The first rule, if it only stands for the document: it holds all the rest, or repeats its title."""
        top = self.children(document)
        if not top or top[0].kind != "section" or top[0].number:
            return None
        alone = len(top) == 1 and any(child.title for child in self.children(top[0].id))
        return top[0] if alone or top[0].title == self.documents[document].title else None

    def top(self, document: str) -> list[Rule]:
        """The rules that a reader sees as the document's first level."""
        top = self.children(document)
        title = self.title_rule(document)
        return [*self.children(title.id), *top[1:]] if title else top

    def in_force(self, rule_id: str) -> bool:
        return rule_id in self.rules and not self.documents[self.rules[rule_id].document].superseded_by

    def anchor(self, rule: Rule) -> str:
        forwarded = rule.id in self.addresses and not self.in_force(rule.id)
        return _FORMER * forwarded + paths.anchor(rule.id)

    def page_of(self, rule: Rule) -> str:
        chapter = self.chapters(rule.document) and self._chapter_paths.get(rule.id)
        return chapter or paths.document(rule.document)

    def path(self, rule: Rule) -> str:
        """Straight to the rule. Its permanent address, `paths.entry`, may take one step more."""
        return paths.at(self.page_of(rule), self.anchor(rule))

    def printed_path(self, rule: Rule) -> str | None:
        """To the rule's lines on its printed page, if that can be shown."""
        if rule.document not in self.gallery.sheets:
            return None
        return paths.at(paths.viewer(rule.document), self.anchor(rule))

    def citation(self, rule: Rule) -> str:
        return citation(self.game, self.documents[rule.document], self.lineage(rule))

    def place(self, rule: Rule) -> str:
        """A short name that tells a reader where a rule stands."""
        section = self.section(rule)
        return f"{label(section)} › {rule.number}" if rule.number and section is not rule else label(section)

    def quotation(self, rule: Rule, longest: int) -> str:
        """A rule's text and its children's, one a line, cut near `longest` characters."""
        lines = []
        depth = len(self.lineage(rule))
        for step in self.subtree(rule):
            marker = step.number or ("•" if step.kind == "item" else None)
            parts = (
                [step.text]
                if step is rule
                else [marker, step.title, step.title and step.text and "—", step.text]
            )
            line = " ".join(filter(None, parts))
            indent = "  " * sum(above.kind == "item" for above in self.lineage(step)[depth:-1])
            if len(line) > longest:
                lines.append(shorten(line, longest) if longest > 40 else "…")
                break
            lines.append(line and indent + line)
            longest -= len(line)
        return "\n".join(filter(None, lines))

    def notices(self, rule_ids: Iterable[str | None]) -> list[str]:
        """The notices of the documents that these rules come from."""
        sources = {self.rules[rule].document for rule in rule_ids if rule in self.rules}
        documents = (document for document in self.content.documents if document.id in sources)
        return list(dict.fromkeys(document.notice for document in documents if document.notice))
