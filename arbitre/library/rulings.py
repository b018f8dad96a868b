"""Recording a judge's decision."""

import datetime

from arbitre.library.base import Base
from arbitre_ingest.amend.rulings import record_ruling
from arbitre_kb.database import game_id, read_once
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Rule
from arbitre_kb.schema import select
from arbitre_kb.writer import Recorded


class Rulings(Base):
    def record_ruling(
        self, ref: str, text: str, *, author: str | None = None, house: bool = False, game: str | None = None
    ) -> Recorded:
        """`ref` is as for `KnowledgeBase.show`, but a section comes before a term of the same name."""
        # Imported here, so that a build never loads search.
        from arbitre_search.entry import show
        from arbitre_search.locate import locate

        with read_once(self.db) as connection:
            found = locate(connection, ref, game_id(connection, game) if game else None, titles_first=True)
            entry = show(connection, found.id)
            rules = select(connection, Rule, "id = ?", entry.rule)
        if not rules:
            raise ArbitreError(f"{entry.title}: no rule defines it. Name one of the rules that use it.")
        if not text.strip():
            raise ArbitreError("a ruling needs a text")
        folder, sources = self._game_folder(entry.game)
        file = record_ruling(folder, rules[0], text, author, house, datetime.date.today())
        return Recorded(file=file, rule=rules[0].id, citation=entry.citation, report=self._rebuild(sources))
