"""A question or a dispute, to the quotations that settle it."""

from collections.abc import Sequence
from itertools import islice

from arbitre_search import weights
from arbitre_search.ask import status
from arbitre_search.ask.builder import AnswerBuilder
from arbitre_search.ask.choosing import candidates, is_dispute
from arbitre_search.ask.claims import claims
from arbitre_search.ask.lines import Place, find_line
from arbitre_search.hits import Excerpts
from arbitre_search.query import Query
from arbitre_search.results import Answer

_MOST_CHOICES = 6
_CANDIDATES_FOR_A_QUESTION = 5
_CANDIDATES_IN_A_DISPUTE = 8


def fitting_games(games: Sequence[Excerpts]) -> list[Excerpts]:
    """The games that the question names, or else those that answer it about as well as the best."""
    if len(games) == 1:
        return list(games)
    named = [game for game in games if status.names_game(game)]
    fits = sorted(((status.support(game), game) for game in named or games), key=lambda each: -each[0])
    return [game for fit, game in fits if fit and fit >= weights.CLEAR_GAME * fits[0][0]][:_MOST_CHOICES]


def _unknown_to_all(query: Query, games: Sequence[Excerpts]) -> list[str]:
    """While the game meant is not known, a word is absent only if none of them prints it."""
    first, *others = [status.unknown_words(game) for game in games] or [
        [word.written for word in query.words]
    ]
    return [word for word in first if all(word in other for other in others)]


def add_nearest(builder: AnswerBuilder, marked: bool) -> None:
    """Fills the answer with the best passages that it does not quote yet."""
    quoted = sum(passage.role == "governs" for passage in builder.passages)
    for passage in islice(builder.excerpts.ranked(), max(_CANDIDATES_FOR_A_QUESTION - quoted, 0)):
        builder.add_candidate(passage, None, "nearest", marked)


def _add_context(builder: AnswerBuilder) -> None:
    builder.add_exceptions()
    builder.add_references()


def _add_ranked(builder: AnswerBuilder, text: str, sure: bool) -> None:
    """Exceptions, references and definitions belong to one rule: they are left out while it is in doubt."""
    excerpts = builder.excerpts
    said = claims(text, excerpts.matcher.query)
    most = _CANDIDATES_IN_A_DISPUTE if is_dispute(excerpts, said) else _CANDIDATES_FOR_A_QUESTION
    for rank, (passage, claim, close) in enumerate(islice(candidates(excerpts, said), most)):
        if sure and not close:
            break
        if rank:
            builder.add_candidate(passage, claim, "governs" if close else "nearest")
            continue
        builder.add_rule(builder.quote(passage, joining=True), builder.claim_reason(claim, "governs"))
        if sure:
            _add_context(builder)
    if sure:
        builder.add_definitions()
        add_nearest(builder, marked=True)


def _chosen_answer(excerpts: Excerpts, place: Place, lang: str) -> Answer:
    builder = AnswerBuilder(excerpts, lang)
    builder.add_rule(builder.quote(*place), builder.claim_reason(None, "person"))
    _add_context(builder)
    add_nearest(builder, marked=True)
    return Answer(
        status=status.judge(excerpts),
        passages=builder.passages,
        unknown_words=status.unknown_words(excerpts),
        game=excerpts.index.game,
        games=[],
        elsewhere=builder.elsewhere(),
        chosen_by="person",
    )


def answer(query: Query, games: Sequence[Excerpts], given: str | None, lang: str, line: str | None) -> Answer:
    """`line` is the key of a line that a person chose. One that no text holds any more is passed over."""
    for excerpts in games:
        if line and (place := find_line(excerpts, line)):
            return _chosen_answer(excerpts, place, lang)
    fitting = fitting_games(games)
    if not fitting:
        unknown = _unknown_to_all(query, games)
        return Answer(
            status="not_found", passages=[], unknown_words=unknown, game=given, games=[], elsewhere=[]
        )
    excerpts = fitting[0]
    verdict = status.judge(excerpts)
    several = len(fitting) > 1 and verdict != "not_found"
    is_meant = len(games) == 1 or not (several or verdict == "not_found")
    builder = AnswerBuilder(excerpts, lang)
    if verdict == "not_found":
        add_nearest(builder, marked=False)
    else:
        _add_ranked(builder, query.text, sure=verdict == "found" and not several)
    return Answer(
        status="uncertain" if several else verdict,
        passages=builder.passages,
        unknown_words=_unknown_to_all(query, [excerpts] if is_meant else games),
        game=excerpts.index.game if is_meant else None,
        games=[each.index.game for each in fitting] if several else [],
        elsewhere=builder.elsewhere(),
    )
