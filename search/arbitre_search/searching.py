"""A search, in one game or in several."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import merge
from itertools import islice

from arbitre_kb.database import Snapshot
from arbitre_kb.folding import plain
from arbitre_kb.index.game_index import CARD, GameIndex
from arbitre_search.concepts import Concept, understand
from arbitre_search.filtering import allowed
from arbitre_search.hits import Excerpts
from arbitre_search.matching import Matcher
from arbitre_search.query import Query
from arbitre_search.reranking import is_question
from arbitre_search.results import FrequentQuestion, Hit, HitType, Results
from arbitre_search.scoring import Scores, score

_MOST_QUESTIONS = 3
_COMPARED_DIGITS = 10
"""Beyond these, a sum differs between versions of Python, and from the browser's."""


def search_game(
    connection: Snapshot,
    index: GameIndex,
    query: Query,
    type: HitType | None,
    typing: bool,
    thorough: bool = False,
) -> Excerpts:
    matcher = Matcher(index, understand(index, query.words, typing))
    passages = allowed(index, query.condition, type)
    question = query.text if is_question(query) else None
    # With a filter and no word, the query is a listing.
    scores = (
        score(matcher, passages, question, thorough) if query.words else Scores(dict.fromkeys(passages, 0.0))
    )
    if type == "rule":
        scores.terms.clear()
    return Excerpts(connection, matcher, scores)


def suggestion(text: str, concepts: Sequence[Concept]) -> str | None:
    mended = [concept for concept in concepts if concept.correction and concept.options]
    for concept in reversed(mended):
        word = concept.word
        text = f"{text[: word.start]}{concept.correction}{text[word.start + len(word.written) :]}"
    return text if mended else None


def _ranked(query: Query, game: Excerpts) -> Iterator[tuple[float, int]]:
    """Scores and passages. A long card that the query names comes once, from its start."""
    named = set()
    for passage in game.ranked():
        start = game.index.sections[passage]
        if not _names_card(query, game, passage, start):
            yield game.scores.of[passage], passage
        elif start not in named:
            named.add(start)
            yield game.scores.of[passage], start if game.is_new(start) else passage


def _names_card(query: Query, game: Excerpts, passage: int, start: int) -> bool:
    if not query.words or not game.index.flags[passage] & CARD:
        return False
    record = game.record(passage)
    title = f" {plain(record.title)}"
    return record.entry == game.record(start).entry and all(
        f" {word.folded}" in title for word in query.words
    )


def _stream(
    query: Query, place: int, game: Excerpts, discount: float
) -> Iterator[tuple[float, int, int, float]]:
    for worth, passage in _ranked(query, game):
        yield -round(worth * discount, _COMPARED_DIGITS), place, passage, worth


def _frequent_questions(query: Query, games: Sequence[Excerpts]) -> list[FrequentQuestion]:
    """None for a query with operators, which a question's rule might not satisfy."""
    matches = [] if query.condition else [game.scores.asked for game in games if game.scores.asked]
    offered = [each for asked in matches for each in islice(asked.frequent(), _MOST_QUESTIONS)]
    return [question for _, question in sorted(offered, key=lambda each: -each[0])[:_MOST_QUESTIONS]]


def choose(query: Query, games: Sequence[Excerpts], limit: int) -> Results:
    """A word that one game knows is no typo: games that had to correct it come after."""
    typos = [sum(concept.is_guess for concept in game.matcher.query) for game in games]
    fewest = min((count for count, game in zip(typos, games, strict=True) if game.scores.of), default=0)
    streams = [
        _stream(query, place, game, 1.0 if typos[place] == fewest else 0.4)
        for place, game in enumerate(games)
    ]
    hits: list[Hit] = []
    mended = None
    for _, place, passage, worth in islice(merge(*streams), limit):
        if not hits:
            mended = suggestion(query.text, games[place].matcher.query)
        hits.append(replace(games[place].cut(passage, joining=not hits).hit, score=round(worth, 4)))
    return Results(hits, mended, _frequent_questions(query, games))
