"""Having a model write a game's anticipated questions: by its server, or by copy and paste."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from arbitre.library.base import Base
from arbitre_ingest.anticipated import entries
from arbitre_ingest.anticipated.prompts import coded_passages, prompts
from arbitre_ingest.anticipated.replies import ReplyLine, check, reply_lines
from arbitre_ingest.corpus.layout import ANTICIPATED
from arbitre_kb.database import game_id, read_once
from arbitre_kb.errors import RefusalError
from arbitre_kb.folding import plain
from arbitre_kb.index.records import PassageRecord
from arbitre_kb.llm.client import complete
from arbitre_kb.llm.settings import ModelError, from_environment
from arbitre_kb.model import MODEL, Finding, Game, Question
from arbitre_kb.schema import select
from arbitre_kb.writer import Anticipated, BuildReport, QuestionPrompt

_SENT_CHARACTERS = 3000
"""With its reply, a prompt then fits the 4,096 tokens that local servers allow by default."""
_PASTED_CHARACTERS = 10_000
_TIMEOUT_FACTOR = 10
"""Writing fifty questions takes much longer than choosing a line."""
_RETRIES = 2
_MAX_USELESS_REPLIES = 3


@dataclass(slots=True)
class _Book:
    """A game's passages, and what is known of their questions."""

    game: Game
    passages: dict[str, PassageRecord]
    asked: set[str]
    questions: set[str]


@dataclass(slots=True)
class _Tally:
    added: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    folders: dict[str, Path] = field(default_factory=dict)
    """By game: those written to."""


class Anticipating(Base):
    def question_prompts(self, game: str | None = None, *, pasted: bool = True) -> list[QuestionPrompt]:
        """For the passages that are new or changed. Those to be `pasted` in a chatbot are longer."""
        return [prompt for book in self._books(game) for prompt in _prompts(book, pasted)]

    def anticipate(self, game: str | None = None) -> Anticipated:
        """Sends those prompts to the model. Each reply is saved as it comes, so a new run resumes."""
        settings, books, tally = from_environment(), self._books(game), _Tally()
        work = [(book, prompt) for book in books for prompt in _prompts(book, pasted=False)]
        useless, stopped = 0, None
        for done, (book, prompt) in enumerate(work):
            if self.progress:
                self.progress(book.game.id, done, len(work))
            try:
                reply = complete(settings, prompt.text, _TIMEOUT_FACTOR * settings.timeout_seconds, _RETRIES)
            except ModelError as error:
                stopped = str(error)
                break
            asked = len(book.asked)
            self._save(list(reply_lines(reply)), [book], tally)
            useless = 0 if len(book.asked) > asked else useless + 1
            if useless == _MAX_USELESS_REPLIES:
                stopped = (
                    f"{settings.host}: {useless} replies in a row held no usable question: try a larger model"
                )
                break
        return self._finish(books, tally, stopped)

    def import_questions(self, *replies: str, game: str | None = None) -> Anticipated:
        """Takes a chatbot's replies to `question_prompts`."""
        books, tally = self._books(game), _Tally()
        lines = [line for reply in replies for line in reply_lines(reply)]
        if not lines:
            raise RefusalError(
                "no line reads « code.number | question ? »: paste the whole reply", "no_questions"
            )
        self._save(lines, books, tally)
        return self._finish(books, tally, None)

    def _books(self, game: str | None) -> list[_Book]:
        """Without a game, all those that may be sent."""
        self.refresh()
        with read_once(self.db) as connection:
            games = select(connection, Game, "id = ? or ?", game and game_id(connection, game), not game)
            if game and not games[0].llm:
                message = (
                    f"{games[0].id}: its text may not be sent to a model. Write llm = true in its game.toml."
                )
                raise RefusalError(message, "llm_forbidden")
            read = [
                (each, coded_passages(connection, each.id), select(connection, Question, "game = ?", each.id))
                for each in games
                if each.llm
            ]
        homes = {name: source.home for name, source in self._games(self._sources()).items()}
        return [
            _book(each, passages, questions, homes.get(each.id) or self.corpus / each.id)
            for each, passages, questions in read
        ]

    def _save(self, lines: list[ReplyLine], books: list[_Book], tally: _Tally) -> None:
        tally.dropped["unknown_passage"] += sum(
            all(line.code not in each.passages for each in books) for line in lines
        )
        for book in books:
            checked = check(lines, book.passages, book.questions)
            tally.dropped += checked.dropped
            if checked.asked:
                book.asked.update(checked.asked)
                folder = tally.folders[book.game.id] = self._game_folder(book.game.id)[0]
                tally.added += len(entries.append(folder, checked.entries, book.asked & book.passages.keys()))

    def _take_in(self, game: str, folder: Path) -> BuildReport:
        """Builds, and takes out the model's entries whose rule is gone."""
        report = self.refresh_game(game)
        if not self._builds:
            return report
        with read_once(self.db) as connection:
            skipped = select(connection, Finding, "game = ? and kind = 'anticipated'", game)
        lines = {each.line for each in skipped if each.path == f"{folder.name}/{ANTICIPATED}"}
        return self.refresh() if entries.remove_models(folder, lines) else report

    def _finish(self, books: list[_Book], tally: _Tally, stopped: str | None) -> Anticipated:
        reports = [self._take_in(game, folder) for game, folder in tally.folders.items()]
        return Anticipated(
            added=tally.added,
            dropped=dict(+tally.dropped),
            remaining=sum(len(book.passages.keys() - book.asked) for book in books),
            stopped=stopped,
            report=reports[-1] if reports else self.refresh(),
        )


def _book(game: Game, passages: dict[str, PassageRecord], questions: list[Question], home: Path) -> _Book:
    """Where no record says which passages a model has seen, it has seen those that have its questions."""
    asked = entries.asked_passages(home / ANTICIPATED)
    if asked is None:
        covered = {question.rule for question in questions if question.author == MODEL}
        asked = {
            code for code, record in passages.items() if any(part.rule in covered for part in record.parts)
        }
    return _Book(game, passages, asked, {plain(question.question) for question in questions})


def _prompts(book: _Book, pasted: bool) -> list[QuestionPrompt]:
    characters = _PASTED_CHARACTERS if pasted else _SENT_CHARACTERS
    return prompts(book.game.id, book.game.title, book.passages, book.asked, characters)
