"""Whoosh and tantivy with Arbitre's `search` and `ask`, so that the checks can score them.

Each has one index a game, over Arbitre's own passages with their headings, and its own French analyser.
It takes any of the query's words, ranks with BM25, and is sure whenever it finds something.
"""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from whoosh import analysis, fields, qparser
from whoosh.filedb.filestore import RamStorage

from arbitre_kb import index
from arbitre_kb.database import connect

Passages = list[tuple[str, str]]
"""The words to index, and the text to show."""


def _games(db: Path) -> Iterator[tuple[str, Passages]]:
    with closing(connect(db)) as connection:
        for (game,) in connection.execute("select id from games").fetchall():
            tables = index.load(connection, game)
            assert tables is not None
            records = (index.load_passage(connection, tables, each) for each in range(tables.searched[0]))
            yield game, [("\n".join([*each.path, each.title, each.text]), each.text) for each in records]


class _Rival:
    def texts(self, query: str, game: str, limit: int) -> list[str]:
        raise NotImplementedError

    def search(self, query: str, *, game: str, limit: int) -> list[SimpleNamespace]:
        return [SimpleNamespace(text=text, deciding=None) for text in self.texts(query, game, limit)]

    def ask(self, question: str, *, game: str) -> SimpleNamespace:
        hits = self.search(question, game=game, limit=30)
        return SimpleNamespace(status="found" if hits else "not_found", passages=hits)


class Whoosh(_Rival):
    def __init__(self, db: Path, highlights: bool = False) -> None:
        words = fields.TEXT(analyzer=analysis.LanguageAnalyzer("fr"))
        schema = fields.Schema(words=words, text=fields.STORED)
        self._parser = qparser.QueryParser("words", schema, plugins=[], group=qparser.OrGroup)
        self._highlights = highlights
        self._searchers = {}
        for game, passages in _games(db):
            made = RamStorage().create_index(schema)
            with made.writer() as writer:
                for indexed, text in passages:
                    writer.add_document(words=indexed, text=text)
            self._searchers[game] = made.searcher()

    def texts(self, query: str, game: str, limit: int) -> list[str]:
        hits = self._searchers[game].search(self._parser.parse(query), limit=limit)
        return [hit.highlights("words", hit["text"]) if self._highlights else hit["text"] for hit in hits]


class Tantivy(_Rival):
    def __init__(self, db: Path) -> None:
        import tantivy

        builder = tantivy.SchemaBuilder()
        builder.add_text_field("words", tokenizer_name="french")
        builder.add_text_field("text", stored=True, tokenizer_name="raw")
        schema, filters = builder.build(), tantivy.Filter
        french = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
        for each in (filters.lowercase(), filters.stopword("french"), filters.stemmer("french")):
            french = french.filter(each)
        analyser = french.filter(filters.ascii_fold()).build()
        self._indexes: dict[str, Any] = {}
        for game, passages in _games(db):
            made = self._indexes[game] = tantivy.Index(schema)
            made.register_tokenizer("french", analyser)
            writer = made.writer(num_threads=1)
            for indexed, text in passages:
                writer.add_document(tantivy.Document(words=indexed, text=text))
            writer.commit()
            writer.wait_merging_threads()
            made.reload()

    def texts(self, query: str, game: str, limit: int) -> list[str]:
        made = self._indexes[game]
        parsed, _ = made.parse_query_lenient(" ".join(re.findall(r"\w+", query.lower())), ["words"])
        searcher = made.searcher()
        return [searcher.doc(address)["text"][0] for _, address in searcher.search(parsed, limit).hits]
