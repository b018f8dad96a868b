"""A judge's writes: rulings, their events, and the answers that a judge pins."""

import datetime
from collections.abc import Callable

from arbitre.library.base import Base
from arbitre_ingest.amend.rulings import Entry, RulingsFile, as_body, record_ruling
from arbitre_ingest.anticipated import entries as anticipated
from arbitre_ingest.corpus.layout import HOUSE_RULES, RULINGS
from arbitre_kb.citation import label
from arbitre_kb.database import game_id, read_once
from arbitre_kb.errors import RefusalError
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import Game, Rule
from arbitre_kb.schema import select
from arbitre_kb.writer import BuildReport, Recorded


class Rulings(Base):
    def record_ruling(
        self,
        ref: str | None,
        text: str,
        *,
        author: str | None = None,
        house: bool = False,
        game: str | None = None,
        event: str | None = None,
        table: str | None = None,
    ) -> Recorded:
        """`ref` is as for `KnowledgeBase.show`, but a section comes before a term of the same name.

        With None, the ruling is a general one of `game`. The same ruling, given twice, is recorded once.
        """
        subject, game, citation = self._subject(ref, game) if ref is not None else self._general(game)
        as_body(text)
        folder, sources = self._game_folder(game)
        file = record_ruling(folder, subject, text, author, house, datetime.date.today(), event, table)
        return Recorded(
            file=file,
            rule=subject.id if subject else None,
            about=label(subject) if subject else None,
            citation=citation,
            report=self._rebuild(sources),
        )

    def edit_ruling(
        self,
        game: str,
        key: str,
        text: str,
        *,
        by: str | None = None,
        event: str | None = None,
        table: str | None = None,
    ) -> BuildReport:
        """`key` is in the table `rulings`. An event or a table stays if None, and is removed if empty."""

        def edited(file: RulingsFile, entry: Entry) -> Entry:
            marks = {name: value for name, value in (("event", event), ("table", table)) if value is not None}
            if event and entry not in file.of_event(event):
                marks |= {"event": file.open_event(event) or "", "closed": ""}
            elif event == "":
                marks["closed"] = ""
            new = Entry(entry.heading, entry.marks, as_body(text), entry.lines).marked(**marks)
            return entry if new.content == entry.content else new.marked(edited=_signed(by))

        def is_done(entry: Entry) -> bool:
            return entry.body == as_body(text) and entry.marks.get("edited") == _signed(by)

        return self._change(game, key, edited, is_done)

    def withdraw_ruling(self, game: str, key: str, *, by: str | None = None) -> BuildReport:
        """It stays in its file, marked as withdrawn."""
        return self._change(
            game,
            key,
            lambda _, entry: entry.marked(withdrawn=_signed(by)),
            lambda entry: entry.key == key and entry.state == "withdrawn",
        )

    def close_event(self, event: str, *, by: str | None = None, reopen: bool = False) -> list[str]:
        """Its rulings stop prevailing, in every game. Gives those games."""
        sources = self._sources()
        games = []
        for game, source in self._games(sources).items():
            for path in (file.path for file in source.files if file.path.name in (RULINGS, HOUSE_RULES)):
                with locked_folder(path.parent):
                    file = RulingsFile(path)
                    entries = file.of_event(event)
                    for entry in reversed(entries):
                        file.put(
                            entry.marked(closed=None if reopen else entry.marks.get("closed", _signed(by)))
                        )
                    if entries:
                        file.save()
                        games.append(game)
        if not games:
            raise RefusalError(f"no ruling was given at the event {event!r}", "missing")
        self._rebuild(sources)
        return list(dict.fromkeys(games))

    def pin(
        self, question: str, ref: str, *, by: str, game: str | None = None, line: str | None = None
    ) -> BuildReport:
        """Make a rule the first answer to a question. `line` is a few words of its deciding sentence."""
        rule, game, _ = self._subject(ref, game)
        folder, sources = self._game_folder(game)
        anticipated.append(
            folder, [anticipated.Entry(question, at=line, rule=rule.id.partition("/")[2], by=by)]
        )
        return self._rebuild(sources)

    def _subject(self, ref: str, game: str | None) -> tuple[Rule, str, str]:
        """The rule, its game and its citation."""
        # Imported here, so that a build never loads search.
        from arbitre_search.entry import show
        from arbitre_search.locate import locate

        with read_once(self.db) as connection:
            found = locate(connection, ref, game_id(connection, game) if game else None, titles_first=True)
            entry = show(connection, found.id)
            rules = select(connection, Rule, "id = ?", entry.rule)
        if rules:
            return rules[0], entry.game, entry.citation
        raise RefusalError(
            f"{entry.title}: no rule defines it. Name one of the rules that use it.", "no_rule"
        )

    def _general(self, game: str | None) -> tuple[None, str, str]:
        with read_once(self.db) as connection:
            games = select(connection, Game, "id = ? or ?", game and game_id(connection, game), not game)
        if len(games) != 1:
            raise RefusalError("say which game this ruling is for, with --game", "empty_field")
        return None, games[0].id, games[0].title

    def _change(
        self,
        game: str,
        key: str,
        change: Callable[[RulingsFile, Entry], Entry],
        is_done: Callable[[Entry], bool],
    ) -> BuildReport:
        """A change that is asked for twice is made once."""
        sources = self._sources()
        source = self._games(sources).get(game)
        paths = [
            file.path for file in (source.files if source else ()) if file.path.name in (RULINGS, HOUSE_RULES)
        ]
        was_done = False
        for path in paths:
            with locked_folder(path.parent):
                file = RulingsFile(path)
                entries = file.entries
                if found := [each for each in entries if each.key == key and each.state != "withdrawn"]:
                    file.put(change(file, found[0]))
                    file.save()
                    break
                was_done = was_done or any(map(is_done, entries))
        else:
            if not was_done:
                raise RefusalError(
                    f"{game}: no ruling has the key {key!r}: it may have been edited", "stale_ruling"
                )
        return self._rebuild(sources)


def _signed(by: str | None) -> str:
    return ", ".join(filter(None, (datetime.date.today().isoformat(), by)))
