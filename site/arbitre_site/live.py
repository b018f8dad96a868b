"""The live site, apart from HTTP: from a path and its parameters to a page or to JSON."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote, urlencode

from arbitre_kb import club
from arbitre_kb.database import DamagedDatabaseError, Database, Stamp, game_id, renamed_game, stamp
from arbitre_kb.errors import ArbitreError
from arbitre_kb.schema import load_game
from arbitre_kb.semantic import vectors
from arbitre_search import KnowledgeBase
from arbitre_search.entry import Entry
from arbitre_search.query import LONGEST_QUERY
from arbitre_search.results import Answer, Results
from arbitre_site import paths, wording
from arbitre_site.book import Book
from arbitre_site.gallery import stored_file, stored_sizes
from arbitre_site.pages import NOTES, GamePages, notes_script
from arbitre_site.renamed import redirection
from arbitre_site.rendering import Site, render
from arbitre_site.views import results
from arbitre_site.views.answer import answer_slots
from arbitre_site.views.library import Tile, tiles
from arbitre_site.views.notes import Notes, read_notes
from arbitre_site.views.pictures import Illustrations, illustrations

MOST_HITS = 100
_HAS_ILLUSTRATIONS = """
select 1 from pictures where game = ?1 and kind in ('figure', 'icon')
union all select 1 from tokens where game = ?1
union all select 1 from cards where game = ?1 and not from_prose and text glob '*[[{]*'
limit 1
"""
_FIRST_HITS, _MORE_HITS = 10, 50
_LONGEST_QUICK_QUERY = 100
_GAME_PAGE = re.compile(r"games/([^/]+)/(.*)")
_WORD = re.compile(r"[^\W_]+")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,100}")

Arguments = Mapping[str, str]
Result = TypeVar("Result")


class MissingError(ArbitreError):
    """The request is well formed, and names something that is not there."""


class UnavailableError(ArbitreError):
    """kb.db cannot be read."""


class LiveSite:
    """Usable from threads. Whatever it keeps is keyed by the build that it came from."""

    def __init__(self, path: Path, original: Path | None = None) -> None:
        """Where `path` is a copy, the pictures are beside its `original`."""
        self._pictures_beside = original or path
        self._database = Database(path)
        self._kb = KnowledgeBase(path, wait_for_models=False)
        self._book = lru_cache(maxsize=16)(self._load_book)
        self._illustrations_of_build = lru_cache(maxsize=16)(self._load_illustrations)
        self._tiles = lru_cache(maxsize=1)(self._load_tiles)
        self._plain_page = lru_cache(maxsize=64)(self._render_plain_page)

    def on_one_build(self, work: Callable[[], Result]) -> Result:
        """Search has connections of its own, so work that a build overtook is done again."""
        path = self._database.path
        while True:
            started = False
            try:
                with self._database.reading() as connection:
                    started = True
                    result = work()
            except ArbitreError as error:
                if started and connection.stamp != stamp(path):
                    continue
                if isinstance(error, DamagedDatabaseError):
                    raise UnavailableError(str(error).replace(str(path), path.name)) from error
                if not started:
                    raise UnavailableError(f"{path.name} cannot be read. Run `arbitre build`.") from error
                raise
            else:
                if connection.stamp == stamp(path):
                    return result

    def is_quick(self, arguments: Arguments) -> bool:
        """A short search in one game, for a screen of hits, with no model to wait for."""
        short = len(arguments.get("q", "")) <= _LONGEST_QUICK_QUERY and _limit(arguments) <= _MORE_HITS
        return short and bool(arguments.get("game", "").strip()) and not self.on_one_build(self._has_vectors)

    def _has_vectors(self) -> bool:
        with self._database.reading() as connection:
            return bool(vectors.model(connection))

    def search(self, arguments: Arguments) -> Results:
        typing = _is_typing(arguments)
        query, game = _required(arguments, "q"), self._game(arguments)
        return self._kb.results(query, game, _limit(arguments), arguments.get("type") or None, typing)

    def ask(self, arguments: Arguments) -> Answer:
        question, game = _required(arguments, "q"), self._game(arguments)
        lang, reader = arguments.get("lang") or "en", arguments.get("reader") not in ("0", "false")
        return self._kb.ask(question, game, lang, line=arguments.get("line"), reader=reader)

    def show(self, arguments: Arguments) -> Entry:
        ref = _required(arguments, "ref")
        try:
            return self._kb.show(ref, self._game(arguments))
        except DamagedDatabaseError:
            raise
        except ArbitreError as error:
            raise MissingError(str(error)) from None

    def page(self, site: Site, path: str, arguments: Arguments) -> str:
        """Raises MissingError where there is no such page."""
        with self._database.reading() as connection:
            in_game = _GAME_PAGE.fullmatch(path)
            game, name = in_game.groups() if in_game else (None, path)
            if game and not connection.execute("select 1 from games where id = ?", (game,)).fetchone():
                if name.endswith(".html") and (renamed := renamed_game(connection, game)):
                    return redirection(name, renamed)
                raise MissingError(path)
            if game and name == NOTES:
                return notes_script(game, read_notes(connection, self._pictures_beside, game, site.lang))
            if not arguments.get("q", "").strip() or name not in (paths.HOME, paths.ASK):
                return self._plain_page(connection.stamp, site, path, game)
            if name == paths.HOME:
                return self._render(
                    connection.stamp, site, path, game, search=self._found(site, arguments, game)
                )
            return self._render(
                connection.stamp, site, path, game, answer=self._answered(site, arguments, game)
            )

    def picture(self, game: str, name: str) -> bytes:
        """Only one that this game uses: the folder also holds those of games that the reader may not see."""
        used = """select 1 from pictures where game = :game and file = :name
            union all select 1 from sheets where game = :game and file = :name"""
        with self._database.reading() as connection:
            known = connection.execute(used, {"game": game, "name": name}).fetchone()
        if known and (file := stored_file(self._pictures_beside, name)):
            with suppress(OSError):
                return file.read_bytes()
        raise MissingError(name)

    def not_found(self, site: Site, path: str) -> str:
        """The page that searches for the last words of an address."""
        with self._database.reading() as connection:
            games = self._tiles(connection.stamp)
            in_game = _GAME_PAGE.fullmatch(path)
            game = in_game[1] if in_game and any(tile.id == in_game[1] for tile in games) else ""
            last = unquote(path.removesuffix(paths.HOME).rstrip("/").rpartition("/")[2]).removesuffix(".html")
            query = " ".join(_WORD.findall(last))[:200]
            search = self._found(site, {"q": query, "game": game}, None) if query else None
            return render(site, "not_found.html", paths.NOT_FOUND, tiles=games, search=search)

    def _load_book(self, _: Stamp, game: str) -> Book:
        with self._database.reading() as connection:
            content = load_game(connection, game)
        return Book(content, stored_sizes(self._pictures_beside, content))

    def _load_illustrations(self, build: Stamp, game: str) -> Illustrations:
        with self._database.reading() as connection:
            if connection.execute(_HAS_ILLUSTRATIONS, (game,)).fetchone():
                return illustrations(self._book(build, game))
        return Illustrations({}, {}, {})

    def _illustrations(self, game: str) -> Illustrations:
        with self._database.reading() as connection:
            return self._illustrations_of_build(connection.stamp, game)

    def _load_tiles(self, _: Stamp) -> list[Tile]:
        with self._database.reading() as connection:
            return tiles(connection, self._pictures_beside)

    def _render_plain_page(self, build: Stamp, site: Site, path: str, game: str | None) -> str:
        return self._render(build, site, path, game)

    def _render(self, build: Stamp, site: Site, path: str, game: str | None, **context: object) -> str:
        if game is None:
            with self._database.reading() as connection:
                context |= {"tiles": self._tiles(build), "club": club.name(connection)}
            return render(site, "home.html" if path == paths.HOME else path, path, **context)
        renderer = GamePages(site, self._book(build, game)).renderers.get(path)
        if renderer is None:
            raise MissingError(path)
        return renderer(path, **context)

    def _game(self, arguments: Arguments) -> str | None:
        name = arguments.get("game", "").strip()
        with self._database.reading() as connection:
            try:
                return game_id(connection, name) if name else None
            except ArbitreError as error:
                raise MissingError(str(error)) from None

    def _notes(self, site: Site, games: Iterable[str | None]) -> dict[str, Notes]:
        with self._database.reading() as connection:
            return {
                game: read_notes(connection, self._pictures_beside, game, site.lang)
                for game in set(games)
                if game
            }

    def _refusal(self, site: Site, arguments: Arguments, error: ArbitreError) -> str:
        if isinstance(error, DamagedDatabaseError):
            raise error
        words = wording.words(site.lang)
        if isinstance(error, MissingError):
            return words["unknown_game"].format(arguments["game"])
        return words["too_long"] if len(arguments["q"]) > LONGEST_QUERY else str(error)

    def _found(self, site: Site, arguments: Arguments, own_game: str | None) -> results.Slots:
        query, type = arguments["q"], arguments.get("type") or None
        limit = _MORE_HITS if "limit" in arguments else _FIRST_HITS
        slots: results.Slots = {"query": query, "type": type, "game": own_game, "hits": [], "notices": []}
        blank = ("notice", "suggestion", "suggestion_query", "more_query", "empty", "questions")
        slots |= dict.fromkeys(blank, "")
        try:
            game = own_game or self._game(arguments)
            found = self._kb.results(query, game, limit, type, _is_typing(arguments))
            if not found.hits:
                found = self._kb.results(query, game, limit, type, typing=True)
        except ArbitreError as error:
            return slots | {"status": self._refusal(site, arguments, error)}

        def address(**changes: object) -> str:
            values = {"q": query, "game": not own_game and game, "type": type} | changes
            return "?" + urlencode({name: value for name, value in values.items() if value})

        words, hits, root = wording.words(site.lang), found.hits, site.root_of(paths.HOME)
        notes = self._notes(site, (hit.game for hit in hits))
        return slots | {
            "game": game,
            "notice": results.field_notice(site.lang, found.notice),
            "status": results.status(site.lang, query, len(hits), limit),
            "hits": [
                results.with_icons(
                    results.hit_slots(hit, notes, root, words, game), hit, self._illustrations(hit.game), root
                )
                for hit in hits
            ],
            "questions": [results.question_slots(each, root) for each in found.questions],
            "notices": results.notices(hits, notes),
            "suggestion": found.suggestion,
            "suggestion_query": address(q=found.suggestion),
            "more_query": address(limit=_MORE_HITS, typing=int(_is_typing(arguments)))
            if len(hits) == limit == _FIRST_HITS
            else "",
            "empty": not hits,
        }

    def _answered(self, site: Site, arguments: Arguments, own_game: str | None) -> results.Slots:
        question = arguments["q"].strip()
        try:
            game = own_game or self._game(arguments)
            answer = self._kb.ask(question, game, site.lang, line=arguments.get("line"), reader=False)
        except ArbitreError as error:
            return results.slots(question=question, error=self._refusal(site, arguments, error))
        notes = self._notes(
            site, [answer.game, *answer.games, *(passage.game for passage in answer.passages)]
        )
        asked = {"q": question} | {name: arguments[name] for name in ("game", "line") if arguments.get(name)}
        shown = answer_slots(
            asked, answer, notes, self._illustrations, site.root_of(paths.ASK), wording.words(site.lang)
        )
        return shown | {"chosen": game} | ({"game": ""} if own_game else {})


def _required(arguments: Arguments, name: str) -> str:
    if name not in arguments:
        raise ArbitreError(f"the parameter {name} is missing")
    if len(arguments[name]) > LONGEST_QUERY:
        raise ArbitreError(f"{name} is too long: at most {LONGEST_QUERY:,} characters")
    return arguments[name]


def _is_typing(arguments: Arguments) -> bool:
    return arguments.get("typing", "") not in ("", "0", "false")


def _limit(arguments: Arguments) -> int:
    limit = arguments.get("limit", "").strip() or str(_FIRST_HITS)
    if not _WHOLE_NUMBER.fullmatch(limit):
        raise ArbitreError(f"limit must be a whole number, from 0 to {MOST_HITS}")
    return min(int(limit), MOST_HITS)
