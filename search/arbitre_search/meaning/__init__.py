"""Ranking by meaning, in a database that has vectors. In any other, nothing here does anything."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from arbitre_kb.database import Snapshot
from arbitre_kb.semantic import vectors
from arbitre_search.filtering import allowed
from arbitre_search.hits import Excerpts
from arbitre_search.query import Query
from arbitre_search.reranking import is_question
from arbitre_search.results import HitType

if TYPE_CHECKING:
    from arbitre_search.meaning.lender import Lender

__all__ = ["Meaning", "is_question"]


def _wording(query: Query) -> str:
    """Operators, and the words that they exclude, are no part of what is meant."""
    if query.condition or query.game or query.type:
        return " ".join(word.written for word in query.words)
    return query.text


class Meaning:
    def __init__(self, patient: bool) -> None:
        self._patient = patient

    @cached_property
    def _lender(self) -> "Lender":
        # Imported late, like `blending`: most databases have no vectors, and a search must start quickly.
        from arbitre_search.meaning.lender import Lender

        return Lender(self._patient)

    def prepare(self, connection: Snapshot) -> None:
        if encoder := vectors.model(connection):
            self._lender.prepare(encoder)

    def weigh(
        self,
        connection: Snapshot,
        query: Query,
        games: Sequence[Excerpts],
        type: HitType | None = None,
        rerank: bool = False,
    ) -> None:
        """Change all the games' scores, or none: they must still compare."""
        encoder = vectors.model(connection) if games and type != "term" else None
        if not encoder:
            return
        from arbitre_search.meaning import blending

        with self._lender.lend(encoder) as models:
            stored = vectors.load(connection, [game.index.game for game in games]) if models else None
            if models and stored:
                question = _wording(query)
                among = [allowed(game.index, query.condition, type) for game in games]
                blending.blend(games, models.encoder.similarities(question, stored), among)
                # The reranker would not know that a rule's number names the passage.
                if rerank and not any(game.scores.rules for game in games):
                    blending.rerank(games, question, models.reranker)
