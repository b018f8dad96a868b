"""A query's words to concepts: each word with every way that one game has of saying it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from arbitre_kb.analysis.wordlists import (
    base_forms,
    common_words,
    folded_function_words,
    function_words,
    light_words,
)
from arbitre_kb.index.game_index import FULL_IMPACT, GameIndex, key
from arbitre_search import lookup, weights
from arbitre_search.query import SENTENCE, Word

Terms = tuple[int, ...]

_MOST_CONCEPTS = 64
_MOST_CORRECTIONS = 12
_LONGEST_PHRASE = 8
_MAX_SHORT_LETTERS = 3
_ASKING = {"ou", "que", "qui", "quel", "quelle", "quels", "quelles", "est"}
_BEFORE_DICE = {"de", "des", "les", "aux", "mes", "ses", "ces", "vos", "nos", "leurs"}


@dataclass(slots=True)
class Concept:
    word: Word
    place: int
    """Among the query's words."""
    emphasis: float = 1.0
    """0 for a function word, less than 1 for a light one."""
    term: int | None = None
    """The word's own term."""
    options: dict[Terms, float] = field(default_factory=dict)
    """Terms that follow each other in the text, and what a match on them is worth, up to 1."""
    exact: frozenset[int] = frozenset()
    """The game's words that are spelt as typed."""
    correction: str | None = None
    known: bool = True
    """The game prints the word, or one that stands for it."""
    spread: int = 0
    """How many passages hold its best option."""
    weight: float = 0.0
    """Emphasis times rarity."""
    evidence: dict[int, float] = field(default_factory=dict)
    """By passage: its BM25F score for this concept, up to `weight`."""
    terms: dict[int, float] = field(default_factory=dict)
    """The options of one term, those that only the anticipated questions use included."""

    @property
    def identity(self) -> int | str:
        """The same for two words of a query that mean the same."""
        return self.word.folded if self.term is None or self.word.prefix else self.term

    @property
    def is_guess(self) -> bool:
        """It was corrected, or is too short for a change of ending to be trusted: « TIE » is not « tire »."""
        is_short = len(self.word.folded) <= _MAX_SHORT_LETTERS and self.emphasis == 1
        return bool(self.correction) or (is_short and self.term is not None and not self.exact)

    def offer(self, terms: Terms, share: float) -> None:
        self.options[terms] = max(share, self.options.get(terms, 0.0))


def rarity(index: GameIndex, passages: int) -> float:
    passages = max(passages, 1)
    return math.log(1 + (max(index.searched[0] - passages, 0) + 0.5) / (passages + 0.5))


def _as_meant(words: Sequence[Word], place: int) -> Word:
    """« de » and « des » are dice where no preposition could stand: « les des », or at the very end."""
    word = words[place]
    before = words[place - 1].form if place else ""
    last = place == len(words) - 1
    if (word.form == "des" and (last or before in _BEFORE_DICE)) or (
        word.form == "de" and last and before == "un"
    ):
        return Word(word.written, "dé" + word.form[2:], word.folded, word.start)
    return word


def _emphasis(index: GameIndex, word: Word, before: str) -> float:
    if len(word.written) == 1 and word.written.isalpha():
        # A capital alone may name something; a small letter is an elision typed without its apostrophe.
        return float(word.written.isupper() and word.form not in function_words())
    if word.prefix:
        return 1.0
    if word.form in function_words():
        return 0.0
    # « etre » is « être », unless the game has another word that it could be.
    if word.form in folded_function_words() and all(
        index.terms[term] == word.form for term in lookup.known(index, word)
    ):
        return 0.0
    if word.folded in light_words() or f"{before}_{word.folded}" in light_words():
        return weights.LIGHT_WORD
    if word.form == "as" and before == "tu":
        return 0.0
    return weights.NUMBER if word.form.isdigit() else 1.0


def resolve(index: GameIndex, word: Word) -> dict[int, float]:
    """The terms that a word stands for, typos aside."""
    if word.prefix:
        return dict.fromkeys(lookup.completions(index, word.folded, every=True), 1.0)
    return lookup.known(index, word) or lookup.inflected(index, word.folded)


def _is_everyday(folded: str) -> bool:
    return any(base in light_words() or base in common_words() for base in (folded, *base_forms(folded)))


def _is_speaker(words: Sequence[Word], place: int, known: bool) -> bool:
    """Who makes a claim is not what it is about: « Léa dit », « mon adversaire pense », « selon Marc »."""
    before = words[place - 1].folded if place else ""
    speaks = place + 1 < len(words) and f"_{words[place + 1].folded}" in light_words()
    if known:
        return speaks and before in ("mon", "ma", "mes")
    return speaks or (before in ("selon", "pour") and words[place].written[0].isupper())


def _is_label(words: Sequence[Word], place: int) -> bool:
    """In a sentence, the number of « BLEU 7 » tells players apart, and is no quantity."""
    before = words[place - 1].written if place and len(words) >= SENTENCE else ""
    is_name = len(before) > _MAX_SHORT_LETTERS and before == before.upper() != before.lower()
    return is_name and words[place].form.isascii() and words[place].form.isdigit()


def _concept(index: GameIndex, words: Sequence[Word], place: int, typing: bool) -> Concept:
    word = words[place] if typing and place == len(words) - 1 else _as_meant(words, place)
    terms = resolve(index, word)
    emphasis = _emphasis(index, word, words[place - 1].folded if place else "")
    if (emphasis == 1 and _is_speaker(words, place, bool(terms))) or _is_label(words, place):
        emphasis = 0.0
    elif emphasis == 1 and not terms and _is_everyday(word.folded):
        emphasis = weights.LIGHT_WORD
    entries = index.words.equal_to(word.folded)
    exact = frozenset([each for each in entries if index.spellings[each] == word.form] or entries)
    options: dict[Terms, float] = {(term,): share for term, share in terms.items()}
    return Concept(word, place, emphasis, next(iter(terms), None), options, exact)


def _correct(index: GameIndex, concepts: list[Concept], typing: bool) -> None:
    """Complete the word being typed, join a word typed in two, and correct typos."""
    opening = concepts[0].word.folded
    asking = len(concepts) > 2 and (opening in light_words() or opening in _ASKING)
    in_sentence = asking or len(concepts) >= SENTENCE
    last = concepts[-1]
    unfinished = not last.options and not in_sentence and len(last.word.folded) >= 4
    if typing and (last.emphasis or len(concepts) == 1 or len(last.word.folded) > 1):
        for term, share in lookup.completions(index, last.word.folded).items():
            last.offer((term,), share)
        last.emphasis = last.emphasis or weights.LIGHT_WORD
    for first, second in pairwise(concepts):
        if first.emphasis or second.emphasis:
            for entry in index.words.equal_to(first.word.folded + second.word.folded)[:1]:
                if index.uses[entry] and ((first.emphasis and second.emphasis) or not first.options):
                    first.offer((index.word_terms[entry],), weights.ALIAS)
                    second.offer((index.word_terms[entry],), weights.ALIAS)
    unknown = [each for each in concepts if not each.options and each.emphasis == 1 and not each.word.prefix]
    for concept in unknown[:_MOST_CORRECTIONS]:
        if found := lookup.correction(index, concept.word.folded, in_sentence):
            concept.correction, concept.term = found.spelling, found.terms[0]
            concept.offer(found.terms, weights.TYPO if in_sentence else 1.0)
        elif concept is last and unfinished:
            for term, share in lookup.completions(index, last.word.folded).items():
                last.offer((term,), share)


def _follow_links(index: GameIndex, concepts: list[Concept]) -> None:
    """Give each word, and each run of words, its aliases and synonyms."""
    for start in range(len(concepts)):
        run: list[int] = []
        for concept in concepts[start : start + _LONGEST_PHRASE]:
            if concept.term is None:
                break
            run.append(concept.term)
            for target, kind in index.links.rows(key(run)):
                printed = index.spread[run[0]] if len(run) == 1 else index.passages_with(run)
                share = (
                    weights.ALIAS if kind == "alias" else weights.SYNONYM if printed else weights.ONLY_SYNONYM
                )
                for each in concepts[start : start + len(run)]:
                    each.offer(tuple(map(int, target.split())), share)
            if not index.links.starting_with(key(run) + " "):
                break


def impacts(index: GameIndex, terms: Terms) -> tuple[dict[int, int], int]:
    """The passages that hold these terms in a row, with their impacts; and how widespread they are."""
    if len(terms) == 1:
        return index.impacts_of(terms[0]), index.spread[terms[0]]
    holding = index.passages_with(terms)
    rarest = index.impacts_of(min(terms, key=index.spread.__getitem__))
    return {passage: rarest[passage] for passage in holding}, sum(
        each < index.searched[0] for each in holding
    )


def _weigh(index: GameIndex, concept: Concept) -> None:
    """A word is as rare as its best option. Its other options count for no more, however rare they are."""
    concept.terms = {terms[0]: share for terms, share in concept.options.items() if len(terms) == 1}
    found = [(terms, share, *impacts(index, terms)) for terms, share in concept.options.items()]
    found = [option for option in found if option[2]]
    best = max((share for _, share, _, _ in found), default=0.0)
    concept.spread = max((spread for _, share, _, spread in found if share == best), default=0)
    own = rarity(index, concept.spread)
    concept.weight = concept.emphasis * own**weights.RARITY_POWER
    concept.options = {
        terms: share * min(1, rarity(index, spread) / own) for terms, share, _, spread in found
    }
    evidence = concept.evidence
    for terms, _, passages, _ in found:
        scale = concept.weight * concept.options[terms] / FULL_IMPACT
        if evidence:
            known = evidence.get
            evidence |= {
                each: value
                for each, impact in passages.items()
                if (value := impact * scale) > known(each, 0.0)
            }
        else:
            evidence.update(zip(passages, map(scale.__mul__, passages.values()), strict=True))


def _add_variants(index: GameIndex, concepts: list[Concept]) -> None:
    """A word alone that the game prints is sought as it is. With others, its variants may help."""
    content = [concept for concept in concepts if concept.emphasis == 1][:_MOST_CONCEPTS]
    for concept in content:
        concept.known = any(index.spread[terms[0]] for terms in concept.options)
        if not concept.known and _is_everyday(concept.word.folded):
            concept.emphasis = weights.LIGHT_WORD
        elif len(content) > 1 or not concept.known:
            for term in lookup.variants(index, concept.word.folded):
                concept.offer((term,), weights.VARIANT)


def understand(index: GameIndex, words: Sequence[Word], typing: bool = False) -> list[Concept]:
    """One concept for each word, function words included."""
    if not words:
        return []
    concepts = [_concept(index, words, place, typing) for place in range(len(words))]
    _correct(index, concepts, typing)
    _follow_links(index, concepts)
    if not any(concept.emphasis for concept in concepts):
        for concept in concepts:
            concept.emphasis = 1.0
    _add_variants(index, concepts)
    weighed: dict[int | str, Concept] = {}
    for concept in concepts:
        if not concept.emphasis:
            continue
        if (
            len(words) >= SENTENCE
            and concept.term in index.title_terms
            and index.spread[concept.term or 0] < 3
        ):
            concept.emphasis = weights.TITLE_WORD
        if first := weighed.get(concept.identity):
            concept.weight, concept.options, concept.evidence = first.weight, first.options, first.evidence
        elif len(weighed) < _MOST_CONCEPTS:
            _weigh(index, weighed.setdefault(concept.identity, concept))
    return concepts
