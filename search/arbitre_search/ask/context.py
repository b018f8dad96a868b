"""What the governing passages must be read with: exceptions, and definitions."""

from collections.abc import Iterator
from typing import NamedTuple

from arbitre_kb.index.game_index import EXCEPTION, key
from arbitre_kb.model import Span
from arbitre_search import weights
from arbitre_search.hits import Excerpts

_EXCEPTIONS_SOUGHT = 12


class Exempting(NamedTuple):
    """A sentence that makes an exception, and the word that says so."""

    passage: int
    sentence: Span
    word: str


def is_relevant(game: Excerpts, passage: int) -> bool:
    scores = game.scores.of
    return scores.get(passage, 0.0) >= weights.RELEVANT * max(scores.values())


def exempting(game: Excerpts, passage: int) -> Exempting | None:
    """The passage's exception, if it speaks of the question, or if the sentence before it does."""
    if not game.index.flags[passage] & EXCEPTION:
        return None
    record = game.record(passage)
    held = game.matcher.sentence_weights(passage, game.matcher.weights)
    places = {start: place for place, (start, _) in enumerate(record.sentences, 1)}
    words = {places[link.start]: link.label for link in record.links if link.kind == "exception"}
    bearing = {sentence: max(held.get(sentence, 0.0), held.get(sentence - 1, 0.0)) for sentence in words}
    best = max(bearing, key=bearing.__getitem__)
    if bearing[best] < weights.EXCEPTION_BEARS * max(held.values()):
        return None
    return Exempting(passage, record.sentences[best - 1], words[best])


def exceptions(game: Excerpts) -> Iterator[Exempting]:
    """Those not shown yet, wherever they stand."""
    for passage in game.scores.ranked()[:_EXCEPTIONS_SOUGHT]:
        if (found := exempting(game, passage)) and is_relevant(game, passage) and game.is_new(passage):
            yield found


def definitions(game: Excerpts) -> Iterator[tuple[int, str]]:
    """The passages not shown yet that define a term of the question, with its name; the weightiest first."""
    content = [concept for concept in game.matcher.query if concept.weight and concept.term is not None]
    runs = [content[start : start + size] for size in (3, 2, 1) for start in range(len(content) - size + 1)]
    for run in sorted(runs, key=lambda run: -sum(concept.weight for concept in run)):
        for kind, place, _, name in game.index.names.rows(key(concept.term or 0 for concept in run)):
            if kind == "term" and int(place) < game.index.searched[0] and game.is_new(int(place)):
                yield int(place), name
