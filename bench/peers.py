"""Other engines, each given Arbitre's own passages with their headings, and set up as its docs advise.

Each takes any of the query's words, ranks with BM25, and returns the stored text of its ten best.
"""

import html
import re
import sqlite3
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from whoosh import analysis, fields, qparser, query, searching
from whoosh import index as whoosh_index

from arbitre_kb import index
from arbitre_kb.database import connect

Passage = tuple[str, str]
"""A game, and a passage's headings and text."""

WORD = re.compile(r"\w{3,}")


def passages(db: Path) -> Iterator[Passage]:
    with closing(connect(db)) as connection:
        for (game,) in connection.execute("select id from games order by id").fetchall():
            tables = index.load(connection, game)
            assert tables is not None
            for number in range(tables.searched[0]):
                passage = index.load_passage(connection, tables, number)
                yield game, "\n".join([*passage.path, passage.title, passage.text])


class Whoosh:
    def __init__(self, folder: Path, rows: Iterable[Passage]) -> None:
        text = fields.TEXT(analyzer=analysis.LanguageAnalyzer("fr"), stored=True)
        schema = fields.Schema(game=fields.ID, text=text)
        folder.mkdir()
        made = whoosh_index.create_in(folder, schema)
        with made.writer(limitmb=256) as writer:
            for game, words in rows:
                writer.add_document(game=game, text=words)
        self.parser = qparser.QueryParser("text", schema, plugins=[], group=qparser.OrGroup)
        self.searcher = made.searcher()

    def search(self, words: str, game: str | None) -> list[str]:
        return [hit["text"] for hit in self._hits(words, game)]

    def search_and_highlight(self, words: str, game: str | None) -> list[str]:
        """What Arbitre's search always does."""
        return [hit.highlights("text") for hit in self._hits(words, game)]

    def _hits(self, words: str, game: str | None) -> searching.Results:
        # Requiring the game is about twice as fast as Whoosh's `filter=`.
        wanted = self.parser.parse(words)
        wanted = query.And([query.Term("game", game), wanted]) if game else wanted
        return self.searcher.search(wanted, limit=10)


class Tantivy:
    def __init__(self, folder: Path, rows: Iterable[Passage]) -> None:
        import tantivy

        builder = tantivy.SchemaBuilder()
        builder.add_text_field("game", tokenizer_name="raw")
        builder.add_text_field("text", stored=True, tokenizer_name="fr_stem")
        folder.mkdir()
        self.index = tantivy.Index(builder.build(), path=str(folder))
        writer = self.index.writer()
        for game, words in rows:
            writer.add_document(tantivy.Document(game=game, text=words))
        writer.commit()
        writer.wait_merging_threads()
        self.index.reload()
        self.searcher = self.index.searcher()

    def search(self, words: str, game: str | None) -> list[str]:
        wanted = " ".join(WORD.findall(words) or words.split())
        parsed = self.index.parse_query(f'+game:"{game}" +({wanted})' if game else wanted, ["text"])
        hits = self.searcher.search(parsed, 10, count=False).hits
        return [self.searcher.doc(address)["text"][0] for _, address in hits]


class Fts5:
    """Laid out as `sqlite-utils enable-fts` does, so that Datasette can search the same file."""

    def __init__(self, path: Path, rows: Iterable[Passage]) -> None:
        self.connection = sqlite3.connect(path)
        self.connection.execute("create table passages (game text, text text)")
        self.connection.executemany("insert into passages values (?, ?)", rows)
        self.connection.executescript(
            "create index passages_game on passages (game);"
            'create virtual table passages_fts using fts5 (text, content="passages");'
            "insert into passages_fts (passages_fts) values ('rebuild');"
        )

    def search(self, words: str, game: str | None) -> list[str]:
        rows = (
            "cross join passages p on p.rowid = passages_fts.rowid where game = ?2 and" if game else "where"
        )
        sql = (
            f"select passages_fts.text from passages_fts {rows} passages_fts match ?1 "
            "order by bm25(passages_fts) limit 10"
        )
        wanted = " OR ".join(f'"{word}"' for word in WORD.findall(words) or words.split())
        return [text for (text,) in self.connection.execute(sql, [wanted, game] if game else [wanted])]


def write_pages(folder: Path, rows: Iterable[Passage]) -> None:
    """One page a passage, for Pagefind."""
    for number, (game, words) in enumerate(rows):
        (folder / game).mkdir(parents=True, exist_ok=True)
        body = f'<body data-pagefind-filter="game:{game}"><p>{html.escape(words)}</p></body>'
        (folder / game / f"{number}.html").write_text(f'<html lang="fr">{body}</html>', encoding="utf-8")


def run_pagefind(folder: Path) -> None:
    subprocess.run([sys.executable, "-m", "pagefind", "--site", folder, "--silent"], check=True)
