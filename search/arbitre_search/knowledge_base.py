"""The public way into kb.db."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from arbitre_kb.database import Database, Snapshot, game_id
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.llm.settings import is_configured
from arbitre_kb.model import Game
from arbitre_kb.schema import select
from arbitre_search import searching
from arbitre_search.fields import FieldSearch
from arbitre_search.hits import Excerpts
from arbitre_search.library import FEW_GAMES, Indexes, likely_games
from arbitre_search.meaning import Meaning, is_question
from arbitre_search.parsing import parse
from arbitre_search.query import TYPES, Query, plain_query
from arbitre_search.results import Answer, Hit, HitType, Results

if TYPE_CHECKING:
    from arbitre_search.entry import Entry

MOST_HITS = 500
_MOST_GAMES = 60


class KnowledgeBase:
    """A kb.db, read-only and usable from threads. It follows the file when a build replaces it.

    If it has vectors, the first question waits for the models to load. A server passes
    `wait_for_models=False`: they load in the background, and words alone rank while they are loading or busy.
    Its calls to a language model are then capped too.
    """

    def __init__(self, path: str | Path, *, wait_for_models: bool = True) -> None:
        self._database = Database(path)
        self._indexes = Indexes()
        self._fields = FieldSearch()
        self._meaning = Meaning(wait_for_models)
        self._is_serving = not wait_for_models
        if self._is_serving:
            with self._database.reading() as connection:
                self._meaning.prepare(connection)

    def search(
        self, query: str, game: str | None = None, limit: int = 10, type: str | None = None
    ) -> list[Hit]:
        """The best passages, at most MOST_HITS. `type` is `rule`, `term` or `card`."""
        return self.results(query, game, limit, type).hits

    def results(
        self,
        query: str,
        game: str | None = None,
        limit: int = 10,
        type: str | None = None,
        typing: bool = False,
    ) -> Results:
        """The hits of `search`, and "did you mean". With `typing`, the last word may be unfinished."""
        if limit < 0:
            raise ArbitreError(f"the limit cannot be negative: {limit}")
        if type and type not in TYPES:
            raise ArbitreError(f"unknown type {type!r}. Known types: rule, term, card")
        parsed = parse(query)
        limit = min(limit, MOST_HITS)
        with self._database.reading() as connection:
            game = game_id(connection, game) if game else None
            if parsed.game:
                try:
                    game = game_id(connection, parsed.game)
                except ArbitreError:
                    return Results([])
            parsed, notice = self._fields.read(connection, parsed, game, typing)
            wanted = TYPES.get(plain(parsed.type).removesuffix("s") if parsed.type else type or "")
            is_empty = not (parsed.words or parsed.game or parsed.type or parsed.card_games)
            if (parsed.type and not wanted) or is_empty:
                return Results([], notice=notice)
            last = parsed.words[-1] if parsed.words else None
            unfinished = typing and last is not None and last.start + len(last.written) == len(query)
            games = self._score(connection, parsed, game, limit, wanted, unfinished)
            if not typing and is_question(parsed):
                self._meaning.weigh(connection, parsed, games, wanted)
            return replace(searching.choose(parsed, games, limit), notice=notice)

    def _score(
        self,
        connection: Snapshot,
        query: Query,
        game: str | None,
        limit: int,
        type: HitType | None = None,
        typing: bool = False,
        thorough: bool = False,
    ) -> list[Excerpts]:
        scored: list[Excerpts] = []
        likely = [game] if game else likely_games(connection, query.words, _MOST_GAMES, typing)
        for name in dict.fromkeys([*query.card_games[:_MOST_GAMES], *likely]):
            if len(scored) >= FEW_GAMES and sum(len(each.scores.of) for each in scored) >= limit:
                break
            if index := self._indexes.get(connection, name):
                own = self._fields.in_game(connection, index, query)
                scored.append(searching.search_game(connection, index, own, type, typing, thorough))
        return scored

    def ask(
        self,
        question: str,
        game: str | None = None,
        lang: str = "en",
        *,
        line: str | None = None,
        reader: bool = True,
    ) -> Answer:
        """The passages that settle a question or a dispute. `lang`, `en` or `fr`, words the reasons.

        `line` is the key of a line of an earlier answer, which becomes the deciding one.
        Where a language model is set, it chooses that line, unless `reader` is false.
        """
        from arbitre_search.ask import answer, fitting_games

        if lang not in ("en", "fr"):
            raise ArbitreError(f"unknown language {lang!r}. Known languages: en, fr")
        query = plain_query(question)
        with self._database.reading() as connection:
            game = game_id(connection, game) if game else None
            games = self._score(connection, query, game, 1, thorough=True)
            if is_question(query, asked=True):
                self._meaning.weigh(connection, query, games, rerank=True)
            if reader and not line and is_configured() and query.words:
                fitting = fitting_games(games)
                if len(fitting) == 1 and (read := self._read(connection, fitting[0], query, lang)):
                    return read
            return answer(query, games, game, lang, line)

    def _read(self, connection: Snapshot, excerpts: Excerpts, query: Query, lang: str) -> Answer | None:
        from arbitre_search.reader import read

        [game] = select(connection, Game, "id = ?", excerpts.index.game)
        return read(excerpts, query.text, lang, self._is_serving) if game.llm else None

    def show(self, ref: str, game: str | None = None) -> "Entry":
        """A rule by id or number, a term or a card, with its links both ways."""
        from arbitre_search.entry import show

        with self._database.reading() as connection:
            return show(connection, ref, game)
