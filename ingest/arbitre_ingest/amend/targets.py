"""Finding the rules that a text cites: by number, page, quoted wording or name."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Literal

from rapidfuzz import fuzz

from arbitre_ingest.amend import subject
from arbitre_ingest.amend.cards import CardNames, meant
from arbitre_kb.folding import plain
from arbitre_kb.model import AUTHORITY, Card, Document, Rule

Via = Literal["address", "number", "page", "name", "wording"]
Cited = tuple[Via, list[str]]

_DOTTED = r"\d+(?:\.\d+)+(?:\.?[a-z]\b)?"
_NUMBER = re.compile(rf"{_DOTTED}|\d+")
_NUMBER_RANGE = re.compile(rf"({_DOTTED})\.?\s*(?:[-–]|à)\s*({_DOTTED})")
_NUMBERS_IN_BRACKETS = re.compile(r"[(\[]\s*(\d+\.(?:[\d\s.,;&–-]|et|à)*)(?:[)\]]|$)")
_NUMBERS_AFTER_A_WORD = re.compile(
    rf"(?:\b(?:r[èe]gles?|rules?|articles?|art\.|sections?|paragraphes?)\s+|\bpoints?\s+(?=\d+\.\d)|§\s*)"
    rf"(?:n[°o]\s*)?((?:{_DOTTED}|\d+)(?:\.?\s*(?:,|et|à)\s*{_DOTTED})*)",
    re.IGNORECASE,
)
_OPENING_NUMBER = re.compile(rf"\s*({_DOTTED})")
_PAGE = re.compile(r"\b(?:pages?|pp?\.?)\s*(\d{1,4})\b", re.IGNORECASE)
_NAME_END = re.compile(r"\s*(?::|\(|\.\s|\s[-–—]\s)")
_CLAUSE_END = re.compile(r"[,;:()]|\s[-–—]\s")
_PART_CALLED = re.compile(
    r"\b(?i:section|paragraphe|chapitre|rubrique|encadré|encart|règle|entrée)\s+(?:[«“\"]\s*)?(?=[A-ZÀ-Ý])"
)
_NAME_OPENING = re.compile(r"^(?:(?:la )?carte|errat\w+|faq|precision|correction)s? ")
_ANY_DOCUMENTS_TITLE = re.compile(
    r"introduction|presentation|preambule|preface|avant propos|conclusion|"
    r"credits|remerciements|notes?|tableau|table"
)
_SUBJECTLESS = re.compile(
    r"\b(?:\w{1,3}|\w*\d\w*|errat\w+|correct\w+|precisions?|clarifications?|modifications?|coquilles?|"
    r"regles?|livret|livre|pages?|entree|mises?|jour|version|divers|generale?s?|importante?s?)\b"
)

_STEM_LETTERS = 5
_MIN_QUOTATION_WORDS = 3
_MIN_LOOSE_QUOTATION_WORDS = 6
_LOOSE_QUOTATION_SCORE = 88
_MAX_NAME_WORDS = 8
_MIN_SHARED_WORDS = 3


def cites_numbers(title: str) -> bool:
    return bool(_NUMBERS_IN_BRACKETS.search(title))


def cites_page(title: str) -> bool:
    return bool(_PAGE.search(title))


class Targets:
    """The rules that can be amended, in the editions that an entry cites."""

    def __init__(self, documents: Sequence[Document], rules: Sequence[Rule], cards: Sequence[Card]) -> None:
        self.rules = {rule.id: rule for rule in rules}
        # A number or a page that several documents have means the rulebook's.
        self._ranks = {d.id: (d.kind != "rulebook", AUTHORITY.index(d.kind)) for d in documents}
        self._numbers = defaultdict(list)
        self._pages = defaultdict(list)
        self._titles = defaultdict(list)
        self._cards = CardNames(card for card in cards if card.rule in self.rules and self._is_own_rule(card))
        for rule in rules:
            if rule.number:
                self._numbers[plain(rule.number)].append(rule.id)
            if rule.title and not _ANY_DOCUMENTS_TITLE.fullmatch(plain(rule.title)):
                self._titles[plain(rule.title)].append(rule.id)
            self._pages[rule.page].append(rule.id)

    def _is_own_rule(self, card: Card) -> bool:
        """A card known only from prose points at a rule that mentions it, which its erratum leaves alone."""
        title = f" {plain(self.rules[card.rule or ''].title or '')} "
        return not card.from_prose or any(f" {plain(name)} " in title for name in (card.name, *card.aliases))

    @cached_property
    def _words(self) -> dict[str, str]:
        return {key: f" {plain(rule.title or '')} {plain(rule.text)} " for key, rule in self.rules.items()}

    @cached_property
    def _holding(self) -> dict[str, list[str]]:
        holding = defaultdict(list)
        for key, words in self._words.items():
            for word in set(words.split()):
                holding[word].append(key)
        return holding

    def _foremost(self, ids: Sequence[str]) -> list[str]:
        best = min((self._ranks[key.rpartition("/")[0]] for key in ids), default=None)
        return [key for key in dict.fromkeys(ids) if self._ranks[key.rpartition("/")[0]] == best]

    def _only(self, ids: Sequence[str]) -> list[str]:
        foremost = self._foremost(ids)
        return foremost if len(foremost) == 1 else []

    def numbered(self, number: str) -> list[str]:
        return self._only(self._numbers.get(plain(number), []))

    def cited(self, head: str, body: str, titled: bool, own_number: str | None = None) -> Cited | None:
        """An entry's subject. `head` is its title, or else its opening sentence."""
        whole, about = f"{head}\n{body}", head if titled else subject.in_sentence(head)
        if found := self._by_number(about, True) or (self.numbered(own_number) if own_number else []):
            return "number", found
        if named := self._named_cards(about, titled):
            # An entry on a card that cannot be told from its namesakes is on no other rule.
            found = self._card_rules(named, head, body)
            return ("name", found) if found else None
        if (page := _PAGE.search(about)) and (found := self._on_page(int(page[1]), head, whole)):
            return "page", found
        if found := self._by_name(about):
            return "name", found
        rest = subject.in_body(body.strip())
        if (found := self.quoted(f"{about}\n{rest}")) and (not titled or self._fits_title(head, found[0])):
            return "wording", found
        if found := self._by_number(rest, False):
            return "number", found
        if (page := _PAGE.search(rest)) and (found := self._on_page(int(page[1]), head, whole)):
            return "page", found
        if found := self._by_part_called(rest) or self._titled(subject.quotations(about)):
            return "name", found
        return None

    def announced(self, sentence: str) -> Cited | None:
        """The subject of an erratum that a sentence announces: the only rule or cards that it names.

        After the label « Erratum », it is the first cards.
        """
        bare = subject.without_asides(sentence)
        if found := self._by_number(bare, False):
            return "number", found
        groups = self._cards.groups(bare)
        if len(groups) > 1 and not plain(bare).startswith("errat"):
            return None
        named = [mention.cards for group in groups[:1] for mention in group]
        found = self._card_rules(named, sentence, "")
        return ("name", found) if found else None

    def _named_cards(self, head: str, titled: bool) -> list[list[Card]]:
        """For each name, the cards that have it. A title is about all that it names."""
        names = map(plain, [head, *_NAME_END.split(head, 2)[:2]])
        for name in (bare for each in names for bare in (each, _NAME_OPENING.sub("", each))):
            if cards := self._cards.called(name):
                return [cards]
            if name in self._titles:
                return []
        mentions = self._cards.mentions(head) if titled else chain(*self._cards.groups(head)[:1])
        return [mention.cards for mention in mentions] or list(filter(None, [self._cards.coded(head)]))

    def _card_rules(self, named: Iterable[Sequence[Card]], head: str, body: str) -> list[str]:
        rules = (self._only([card.rule for card in meant(cards, head, body) if card.rule]) for cards in named)
        return list(dict.fromkeys(key for only in rules for key in only))

    def _fits_title(self, title: str, key: str) -> bool:
        """A title that names a subject shares a word with the rule that the entry quotes, or its headings."""
        named = {word[:_STEM_LETTERS] for word in _SUBJECTLESS.sub(" ", plain(title)).split()}
        words: list[str] = []
        while key in self.rules:
            words += self._words[key].split()
            key = self.rules[key].parent or ""
        return not named or any(word[:_STEM_LETTERS] in named for word in words)

    def _by_number(self, text: str, is_head: bool) -> list[str]:
        lists = _NUMBERS_AFTER_A_WORD.findall(text)
        if is_head:
            lists += _NUMBERS_IN_BRACKETS.findall(text)
            lists += [opening[1]] if (opening := _OPENING_NUMBER.match(text)) else []
        numbers = [number for listed in lists for number in _NUMBER.findall(listed)]
        for first, last in _NUMBER_RANGE.findall(" ; ".join(lists)):
            numbers += _between(first, last)
        return list(dict.fromkeys(key for number in numbers for key in self.numbered(number)))

    def _by_name(self, head: str) -> list[str]:
        names = [head, *_NAME_END.split(head, 2)[:2], *(_CLAUSE_END.split(head) if cites_page(head) else ())]
        return self._titled(names) or self._by_part_called(head)

    def _titled(self, names: Iterable[str], among: Container[str] | None = None) -> list[str]:
        for name in map(plain, names):
            for bare in (name, _NAME_OPENING.sub("", name)):
                ids = [card.rule or "" for card in self._cards.called(bare)] or self._titles.get(bare, [])
                if found := self._only([key for key in ids if among is None or key in among]):
                    return found
        return []

    def _by_part_called(self, text: str) -> list[str]:
        """« la section Fin de partie » names the longest title that its next words spell."""
        for called in _PART_CALLED.finditer(text):
            words = plain(text[called.end() : called.end() + 20 * _MAX_NAME_WORDS]).split()[:_MAX_NAME_WORDS]
            if found := self._titled(" ".join(words[:size]) for size in range(len(words), 0, -1)):
                return found
        return []

    def quoted(self, text: str, among: Sequence[str] | None = None) -> list[str]:
        """The one rule that holds a wording which the text quotes, perhaps with a slip."""
        for quotation in map(plain, subject.old_wordings(text)):
            words = quotation.split()
            if among is None and len(words) < _MIN_QUOTATION_WORDS:
                continue
            rarest = sorted((self._holding[word] for word in words if word in self._holding), key=len)[:2]
            candidates = among or [key for holding in rarest for key in holding]
            found = [key for key in candidates if f" {quotation} " in self._words[key]]
            if not found and len(words) >= _MIN_LOOSE_QUOTATION_WORDS:
                found = [key for key in candidates if _nearly_holds(self._words[key], quotation)]
            if only := self._only(found):
                return only
        return []

    def _on_page(self, page: int, head: str, text: str) -> list[str]:
        rules = self._foremost(self._pages.get(page, []))
        if len(rules) < 2:
            return rules
        if found := self.quoted(text, rules) or self._titled(_CLAUSE_END.split(head), rules):
            return found
        words = f" {plain(text)} "
        named = [
            key for key in rules if (title := plain(self.rules[key].title or "")) and f" {title} " in words
        ]
        content = {word for word in words.split() if len(word) > 3}
        shared = sorted(
            ((len(content.intersection(self._words[key].split())), key) for key in rules), reverse=True
        )
        if shared[0][0] >= max(_MIN_SHARED_WORDS, 1.5 * shared[1][0]):
            return [shared[0][1]]
        return self._only(named)


def _nearly_holds(words: str, quotation: str) -> bool:
    return (
        len(words) >= 0.9 * len(quotation) and fuzz.partial_ratio(quotation, words) >= _LOOSE_QUOTATION_SCORE
    )


def _between(first: str, last: str) -> list[str]:
    (stem, _, low), (other_stem, _, high) = first.rpartition("."), last.rpartition(".")
    if stem != other_stem or not (low + high).isdecimal() or len(low + high) > 4:
        return []
    return [f"{stem}.{step}" for step in range(int(low) + 1, int(high))]
