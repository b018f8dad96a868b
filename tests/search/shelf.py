"""Small databases for the search tests, made without the ingest stages."""

import re
import sqlite3
from dataclasses import replace

from arbitre_kb import index, schema
from arbitre_kb.model import Document, Game, GameContent, Rule, Synonym
from arbitre_search import KnowledgeBase

LINE = re.compile(r"( *)(?:\[(\w+)\] )?([#-] )?(?:(\d+(?:\.\d+)*) )?(.*)")


def document(game, name, outline, kind="rulebook", **details):
    """Two spaces a level; `# ` marks a heading, `- ` an item, and `[anchor] ` names the rule."""
    paper = Document(f"{game}/{name}", game, name.title(), kind, None, f"{name}.md", "0", **details)
    rules, parents = [], {}
    for position, line in enumerate(outline.strip("\n").splitlines()):
        indent, anchor, mark, number, text = LINE.fullmatch(line).groups()
        heading = mark == "# "
        rule = Rule(
            id=f"{paper.id}/{anchor or position}",
            game=game,
            document=paper.id,
            parent=parents.get(len(indent) - 2),
            position=position,
            number=number,
            title=text if heading else None,
            text="" if heading else text,
            page=position // 10 + 1,
            kind="section" if heading else "item" if mark else "paragraph",
        )
        parents[len(indent)] = rule.id
        rules.append(rule)
    return paper, rules


def game(name, *documents, title=None, **parts):
    rules = [rule for _, each in documents for rule in each]
    return GameContent(Game(name, title or name.title()), [paper for paper, _ in documents], rules, **parts)


def book(outline, name="phares", **parts):
    return game(name, document(name, "livret", outline), **parts)


def add(connection, content, words=None):
    pairs = ((word, other) for word, others in (words or {}).items() for other in others)
    content = replace(content, synonyms=[Synonym(content.game.id, *pair) for pair in pairs])
    schema.insert_game(connection, schema.game_rows(content))
    index.write(connection, index.prepare(content))


def store(path, *contents, words=None):
    connection = sqlite3.connect(path)
    connection.execute("pragma synchronous = off")
    schema.create_tables(connection)
    index.create(connection)
    for content in contents:
        add(connection, content, words)
    index.finish(connection)
    connection.commit()
    connection.close()
    return KnowledgeBase(path)


def marked(hit):
    return [hit.text[start:end] for start, end in hit.highlights]
