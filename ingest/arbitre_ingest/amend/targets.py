"""Finding the rules that a text cites: by number, page, quoted wording or name."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from typing import Literal

from rapidfuzz import fuzz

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
_QUOTATION = re.compile(r"«([^«»]+)»|“([^“”]+)”|\"([^\"]+)\"|(?<!\w)['‘](\w.{0,300}?)['’](?!\w)")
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

_SHORTEST_QUOTATION = 3
_SHORTEST_LOOSE_QUOTATION = 6
_LOOSE_QUOTATION_SCORE = 88
_LONGEST_NAME = 8
_FEWEST_SHARED_WORDS = 3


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
        self._cards = defaultdict(list)
        for rule in rules:
            if rule.number:
                self._numbers[plain(rule.number)].append(rule.id)
            if rule.title and not _ANY_DOCUMENTS_TITLE.fullmatch(plain(rule.title)):
                self._titles[plain(rule.title)].append(rule.id)
            self._pages[rule.page].append(rule.id)
        for card in cards:
            if card.rule:
                for name in {plain(name) for name in (card.name, *card.aliases)}:
                    self._cards[name].append(card.rule)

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

    def cited(self, head: str, body: str, own_number: str | None = None) -> Cited | None:
        """What an entry speaks of. `head` is its title or opening, which counts more than its `body`."""
        whole = f"{head}\n{body}"
        if found := self._by_number(head, True) or (self.numbered(own_number) if own_number else []):
            return "number", found
        if (page := _PAGE.search(head)) and (found := self._on_page(int(page[1]), head, whole)):
            return "page", found
        if found := self._by_name(head) or self.cards_in(head):
            return "name", found
        if found := self.quoted(whole):
            return "wording", found
        if found := self._by_number(body, False):
            return "number", found
        if (page := _PAGE.search(body)) and (found := self._on_page(int(page[1]), head, whole)):
            return "page", found
        if found := self._by_part_called(body) or self._titled(_quotations(head)):
            return "name", found
        return None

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
                ids = self._cards.get(bare) or self._titles.get(bare, [])
                if found := self._only([key for key in ids if among is None or key in among]):
                    return found
        return []

    def _by_part_called(self, text: str) -> list[str]:
        """« la section Fin de partie » names the longest title that its next words spell."""
        for called in _PART_CALLED.finditer(text):
            words = plain(text[called.end() : called.end() + 20 * _LONGEST_NAME]).split()[:_LONGEST_NAME]
            if found := self._titled(" ".join(words[:size]) for size in range(len(words), 0, -1)):
                return found
        return []

    def cards_in(self, text: str) -> list[str]:
        """The cards that a text names with a capital or after « carte »: a name may be a common word."""
        words = re.findall(r"[^\W_]+", text)
        folded = [plain(word) for word in words]
        found: list[str] = []
        start = 0
        while self._cards and start < len(words):
            length = 1
            for size in range(min(_LONGEST_NAME, len(words) - start), 0, -1):
                marked = size > 1 or (
                    start and (words[start][0].isupper() or folded[start - 1].startswith("carte"))
                )
                if marked and (rules := self._cards.get(" ".join(folded[start : start + size]))):
                    found += self._only(rules)
                    length = size
                    break
            start += length
        return list(dict.fromkeys(found))

    def quoted(self, text: str, among: Sequence[str] | None = None) -> list[str]:
        """The one rule that holds a wording which the text quotes, perhaps with a slip."""
        for quotation in map(plain, _quotations(text)):
            words = quotation.split()
            if among is None and len(words) < _SHORTEST_QUOTATION:
                continue
            rarest = sorted((self._holding[word] for word in words if word in self._holding), key=len)[:2]
            candidates = among or [key for holding in rarest for key in holding]
            found = [key for key in candidates if f" {quotation} " in self._words[key]]
            if not found and len(words) >= _SHORTEST_LOOSE_QUOTATION:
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
        telling = {word for word in words.split() if len(word) > 3}
        shared = sorted(
            ((len(telling.intersection(self._words[key].split())), key) for key in rules), reverse=True
        )
        if shared[0][0] >= max(_FEWEST_SHARED_WORDS, 1.5 * shared[1][0]):
            return [shared[0][1]]
        return self._only(named)


def _quotations(text: str) -> list[str]:
    return ["".join(groups) for groups in _QUOTATION.findall(text)]


def _nearly_holds(words: str, quotation: str) -> bool:
    return (
        len(words) >= 0.9 * len(quotation) and fuzz.partial_ratio(quotation, words) >= _LOOSE_QUOTATION_SCORE
    )


def _between(first: str, last: str) -> list[str]:
    (stem, _, low), (other_stem, _, high) = first.rpartition("."), last.rpartition(".")
    if stem != other_stem or not (low + high).isdecimal() or len(low + high) > 4:
        return []
    return [f"{stem}.{step}" for step in range(int(low) + 1, int(high))]
