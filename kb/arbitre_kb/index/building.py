"""From a game's content to its index. All the linguistic work is done here, once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain, permutations
from typing import Any

from arbitre_kb.analysis.tokens import sentences
from arbitre_kb.index import related, vocabulary
from arbitre_kb.index.cues import sentence_cues
from arbitre_kb.index.fulltext import DIRECTORY, FullText
from arbitre_kb.index.game_index import (
    AMENDED,
    CARD,
    EXCEPTION,
    FULL_IMPACT,
    MASS_SCALE,
    TERM,
    GameIndex,
    key,
    numbers,
    question_weight,
)
from arbitre_kb.index.layout import Layout, Placed
from arbitre_kb.index.lines import Lines
from arbitre_kb.index.questions import place_questions, postings_of
from arbitre_kb.index.vocabulary import END, Word, content_words, read, terms_of, word_starts
from arbitre_kb.model import Card, GameContent, Language, Term
from arbitre_kb.passages import own_title

# BM25F: how fast a repeated word stops counting, how much a long text is discounted, and what one
# use in the passage's title, its introducing lines or the headings above
# is worth beside one in its text.
SATURATION = 1.0
LENGTH_DISCOUNT = 0.5
TITLE = 3.5
LEAD = 0.5
ABOVE = 0.6

_FREQUENT = 3
_MOST_ALIASES = 12
_BRACKETED = re.compile(r"[():/]")


def _stream(passage: Placed) -> list[Word]:
    words = [*read(passage.heading, passage.language), END]
    for start, end in sentences(passage.record.text):
        words += read(passage.record.text[start:end], passage.language)
        words.append(END)
    return words


def _postings(
    layout: Layout, streams: list[list[Word]], above: list[list[Word]]
) -> tuple[dict[str, dict[int, int]], Counter[str]]:
    postings: dict[str, dict[int, int]] = defaultdict(dict)
    spread: Counter[str] = Counter()
    usual = sum(map(len, streams[: layout.searched])) / max(layout.searched, 1) or 1
    for number, (passage, stream) in enumerate(zip(layout.passages, streams, strict=True)):
        terms = terms_of(stream)
        title_end = terms.index("")
        lead = terms_of(read(passage.record.text[: passage.record.body], passage.language))
        scale = 1 / (1 - LENGTH_DISCOUNT + LENGTH_DISCOUNT * (len(terms) - len(lead) * (1 - LEAD)) / usual)
        weights = {term: count * scale for term, count in Counter(terms[title_end:]).items() if term}
        for term in lead:
            weights[term] -= (1 - LEAD) * scale
        for term in set(terms[:title_end]):
            weights[term] = weights.get(term, 0) + TITLE
        for term in set(terms_of(read(" ".join(passage.icons), passage.language))):
            weights[term] = weights.get(term, 0) + 1 - ABOVE
        if number < layout.searched:
            spread.update(weights.keys())
        for term in set(terms_of(above[number])):
            weights[term] = weights.get(term, 0) + ABOVE
        for term, weight in weights.items():
            postings[term][number] = int(FULL_IMPACT * weight / (weight + SATURATION)) + 1
    return postings, spread


def _aliases(content: GameContent, words: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    entries: list[Term | Card] = [*content.terms, *content.cards]
    for entry in entries:
        yield from permutations((entry.name, *entry.aliases[:_MOST_ALIASES]), 2)
    for word, others in words.items():
        for other in others:
            yield from ((word, other), (other, word))


def _names(content: GameContent, layout: Layout) -> Iterator[tuple[list[Word], str]]:
    """What can be asked for by name, with the rest of its line in `GameIndex.names`."""
    for term in content.terms:
        defining = layout.passage_quoting(term.rule, term.definition) if term.definition else None
        for passage in {defining, layout.term_passages[term.id]} - {None}:
            for name in (term.name, *term.aliases):
                yield read(name), f"term\t{passage}\t{term.id}\t{' '.join(term.name.split())}"
    for card in content.cards:
        for name in (card.name, *card.aliases):
            yield read(name), f"card\t{layout.card_passages[card.id]}\t\t"
    for rule in layout.rules.values():
        if (title := own_title(rule)) and rule.id in layout.ranges:
            language = layout.documents[rule.document].language
            for name in {title, *_BRACKETED.split(title)}:
                yield read(name, language), f"heading\t{layout.ranges[rule.id][0]}\t\t"


def _flags(layout: Layout) -> Iterator[int]:
    for number, passage in enumerate(layout.passages):
        record = passage.record
        kind = TERM if number >= layout.searched else CARD if record.entry else 0
        links = {link.kind for link in record.links}
        yield kind | (EXCEPTION if "exception" in links else 0) | (AMENDED if "amended_by" in links else 0)


def _analysed(texts: Iterable[str | None], language: Language) -> list[str]:
    """Terms in order, then the words themselves, for tools that query FTS5 without the analyser."""
    columns = []
    for text in texts:
        words = read(text, language) if text else []
        spelt = {folded: None for folded, _, term in words if folded != term}
        columns.append(" ".join([*terms_of(words), *spelt]))
    return columns


def _full_text(content: GameContent, layout: Layout, index: GameIndex, named: set[str]) -> FullText:
    tiers: tuple[list[str], ...] = [], [], []
    terms = list(index.terms)
    for word, term in zip(index.words, index.word_terms, strict=True):
        tiers[0 if terms[term] in named else 1 if index.spread[term] >= _FREQUENT else 2].append(word)
    return {
        "rules": [
            _analysed((rule.number, rule.title, rule.text), layout.documents[rule.document].language)
            if rule.id in layout.rules
            else ["", "", ""]
            for rule in content.rules
        ],
        "terms": [
            _analysed((each.name, " ".join(each.aliases), each.definition), "fr") for each in content.terms
        ],
        "cards": [
            _analysed(
                (each.name, " ".join(each.aliases), each.type, " ".join(each.fields.values()), each.text),
                "fr",
            )
            for each in content.cards
        ],
        DIRECTORY: [[" ".join(tier) for tier in tiers]],
    }


def build(
    content: GameContent, own_words: Mapping[str, Sequence[str]]
) -> tuple[GameIndex, list[tuple[Any, ...]], FullText]:
    layout = Layout(content)
    streams = [_stream(passage) for passage in layout.passages]
    stream = list(chain.from_iterable(streams))
    above = [read("\n".join(passage.above), passage.language) for passage in layout.passages]
    postings, spread = _postings(layout, streams, above)
    links = list(vocabulary.links(_aliases(content, own_words), vocabulary.Phrases(terms_of(stream))))
    names = [(name, rest) for words, rest in _names(content, layout) if (name := content_words(words))]
    title = content_words(read(content.game.title))

    questions = sorted(place_questions(content.questions, layout), key=lambda each: each.passage)
    asked_words = {word for question in questions for word in question.words}

    uses = Counter(stream)
    english = [place for place, passage in enumerate(layout.passages) if passage.language == "en"]
    printed = set(uses).union(*above)
    french = printed.difference(*(streams[place] + above[place] for place in english), [END])
    known = printed.union([END], title, *(link.source for link in links), *(name for name, _ in names))
    known.update(asked_words, map(vocabulary.dictionary_form, french | asked_words))
    known |= vocabulary.general_words(postings)
    listed = sorted(known)
    word_ids = {word: place for place, word in enumerate(listed)}
    terms = sorted({word[2] for word in listed}.union(*(link.target for link in links)))
    term_ids = {term: place for place, term in enumerate(terms)}

    def spelt(phrase: Iterable[str]) -> str:
        return key(map(term_ids.__getitem__, phrase))

    word_terms = [term_ids[word[2]] for word in listed]
    # A browser finds a question's terms from its spelling alone, which an English passage may share.
    spelt_terms = {word[1]: term_ids[word[2]] for word in reversed(listed)}
    question_terms = [{spelt_terms[word[1]] for word in question.words} for question in questions]
    asked = postings_of(question_terms)
    word_stream = list(map(word_ids.__getitem__, stream))
    used = {term: place for term, place in term_ids.items() if spread[term] or asked[place]}
    cues = [list(sentence_cues(passage.record)) for passage in layout.passages]
    index = GameIndex(
        game=content.game.id,
        words=Lines.of([word[0] for word in listed]),
        spellings=Lines.of([word[1] for word in listed]),
        word_terms=numbers(word_terms),
        uses=numbers(min(uses[word], 255) for word in listed),
        terms=Lines.of(terms),
        spread=numbers(spread[term] for term in terms),
        posting_starts=numbers(accumulate((len(postings[term]) for term in terms), initial=0)),
        postings=numbers(chain.from_iterable(map(postings.__getitem__, terms))),
        impacts=numbers(chain.from_iterable(postings[term].values() for term in terms)),
        stream_starts=numbers(accumulate(map(len, streams), initial=0)),
        word_stream=numbers(word_stream),
        term_stream=numbers(map(word_terms.__getitem__, word_stream)),
        flags=numbers(_flags(layout)),
        sections=numbers(passage.section for passage in layout.passages),
        searched=numbers([layout.searched]),
        cue_starts=numbers(accumulate(map(len, cues), initial=0)),
        cues=numbers(chain.from_iterable(cues)),
        related=Lines.of(sorted(related.related_lines(related.table(), used))),
        links=Lines.of(sorted({f"{spelt(link.terms)}\t{spelt(link.target)}\t{link.kind}" for link in links})),
        names=Lines.of(sorted({f"{spelt(terms_of(name))}\t{rest}" for name, rest in names})),
        rule_numbers=Lines.of(sorted(layout.rule_numbers())),
        title_terms=numbers(term_ids[word[2]] for word in title),
        questions=Lines.of([question.text for question in questions]),
        question_rules=Lines.of([question.rule for question in questions]),
        question_passages=numbers(question.passage for question in questions),
        question_sentences=numbers(question.sentence for question in questions),
        question_people=numbers(question.by_person for question in questions),
        question_masses=numbers([]),
        asked_starts=numbers(accumulate((len(asked[term]) for term in range(len(terms))), initial=0)),
        asked=numbers(chain.from_iterable(asked[term] for term in range(len(terms)))),
    )
    masses = (sum(question_weight(index, term) for term in sorted(each)) for each in question_terms)
    index = replace(index, question_masses=numbers(round(MASS_SCALE * mass) + 1 for mass in masses))
    named = {word[2] for name, _ in names for word in name} | set(terms_of(title))
    records = [each.record.encode(word_starts(each.record.text, each.language)) for each in layout.passages]
    return index, records, _full_text(content, layout, index, named)
