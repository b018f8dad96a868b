"""A question or a dispute, to the quotations that settle it."""

from collections.abc import Sequence

from arbitre_search import weights
from arbitre_search.ask import status
from arbitre_search.ask.dossier import Dossier
from arbitre_search.hits import Excerpts
from arbitre_search.query import Query
from arbitre_search.results import Answer

_MOST_CHOICES = 6


def _fitting(games: Sequence[Excerpts]) -> list[Excerpts]:
    """The games that the question names, or else those that answer it about as well as the best."""
    named = [game for game in games if status.names_game(game)]
    fits = sorted(((status.support(game), game) for game in named or games), key=lambda each: -each[0])
    return [game for fit, game in fits if fit and fit >= weights.CLEAR_GAME * fits[0][0]][:_MOST_CHOICES]


def answer(query: Query, games: Sequence[Excerpts], given: str | None, lang: str) -> Answer:
    fitting = list(games) if len(games) == 1 else _fitting(games)
    if not fitting:
        unknown = status.unknown_words(games[0]) if games else [word.written for word in query.words]
        return Answer(
            status="not_found", passages=[], unknown_words=unknown, game=given, games=[], elsewhere=[]
        )
    game = fitting[0]
    verdict = status.judge(game)
    several = len(fitting) > 1 and verdict != "not_found"
    dossier = Dossier(game, lang)
    if verdict == "not_found":
        dossier.add_nearest()
    else:
        dossier.add_ruling(query.text)
    return Answer(
        status="uncertain" if several else verdict,
        passages=dossier.passages,
        unknown_words=status.unknown_words(game),
        game=game.index.game if len(games) == 1 or not (several or verdict == "not_found") else None,
        games=[each.index.game for each in fitting] if several else [],
        elsewhere=dossier.elsewhere(),
    )
