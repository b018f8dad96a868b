"""From what was typed to a `Query`."""

import re

from arbitre_search.query import Query, plain_query

_SYNTAX = re.compile(r"""["«“*]|\b(?:ET|OU|SAUF|AND|OR|NOT)\b|(?<!\S)-[^\W\d]|\b(?i:jeu|game|type):\S""")


def parse(text: str) -> Query:
    query = plain_query(text)
    if not _SYNTAX.search(query.text):
        return query
    # Whoosh takes longer to import than most searches take to run.
    from arbitre_search.syntax import parse_syntax

    return parse_syntax(query.text) or query
