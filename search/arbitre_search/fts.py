"""A query as an FTS5 MATCH expression, for Datasette's search of `rules`, `terms` and `cards`."""

from arbitre_kb.analysis.wordlists import base_forms, function_words
from arbitre_search.parsing import parse
from arbitre_search.query import Condition, Word

_NOTHING = '""'
_SHORTEST_STEM = 4
_MOST_WORDS = 40


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _terms(word: Word) -> list[str]:
    """The word's term; and, as no game is at hand to say which it is, what else it could be."""
    from arbitre_kb.analysis.stemming import analyse

    terms = [analyse(word.form)[1]]
    if word.form not in function_words() and len(word.form) >= _SHORTEST_STEM:
        terms += [analyse(word.form, "en")[1], word.folded]
        if word.form == word.folded:
            stems = (analyse(base)[1] for base in base_forms(word.folded))
            terms += [stem for stem in stems if len(stem) >= _SHORTEST_STEM]
    return list(dict.fromkeys(terms))


def _words(words: tuple[Word, ...]) -> str:
    if words[-1].prefix:
        return " + ".join(
            [*(_quoted(_terms(word)[0]) for word in words[:-1]), _quoted(words[-1].folded) + " *"]
        )
    if len(words) == 1:
        return f"({' OR '.join(map(_quoted, _terms(words[0])))})"
    return _quoted(" ".join(_terms(word)[0] for word in words))


def _expression(condition: Condition) -> str:
    """Empty where FTS5 cannot say it: it has no NOT without something to subtract from."""
    if condition.kind == "words":
        return _words(condition.words)
    if condition.kind == "none":
        return ""
    joined = (" OR " if condition.kind == "any" else " AND ").join(
        filter(None, map(_expression, condition.parts))
    )
    if not joined:
        return ""
    excluded = [part for each in condition.parts if each.kind == "none" for part in each.parts]
    without = filter(None, map(_expression, excluded)) if condition.kind == "all" else ()
    return "(" + " NOT ".join([f"({joined})", *without]) + ")"


def _mentioned(condition: Condition) -> set[Word]:
    return set(condition.words).union(*map(_mentioned, condition.parts))


def match_expression(text: str) -> str:
    """Every word is needed, as in any table search; function words only if there is nothing else."""
    query = parse(text)
    conditions = query.condition.parts if query.condition else ()
    bound = _mentioned(query.condition) if query.condition else set()
    free = [word for word in query.words if word not in bound]
    needed = [word for word in free if word.prefix or word.form not in function_words()] or (
        [] if bound else free
    )
    parts = (*(Condition("words", (word,)) for word in needed[:_MOST_WORDS]), *conditions)
    return _expression(Condition("all", parts=parts)) or _NOTHING
