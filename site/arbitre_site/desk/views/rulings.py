"""A judge's work. Each write is in its file before the reply, and is built afterwards."""

from typing import Any

from datasette import Response

from arbitre_kb.folding import fold
from arbitre_kb.model import Ruling
from arbitre_kb.schema import select
from arbitre_site.book import grouped
from arbitre_site.desk.access import JUDGE, is_allowed
from arbitre_site.desk.call import Call, done
from arbitre_site.desk.news import Item

_MAX_QUOTED_CHARACTERS = 2000
_MAX_TABLE_CHARACTERS = 20


def news(call: Call) -> Any:
    visible = {game.id for game in call.games()} if call.desk.news.recent() else set()
    return Response.json(call.desk.news.about(visible))


def listing(call: Call) -> Any:
    """Withdrawn rulings are for judges only."""
    with call.reading() as connection:
        rulings = select(
            connection, Ruling, "state != 'withdrawn' or ?", is_allowed(call.request.actor, JUDGE)
        )
    by_event = grouped(sorted(rulings, key=lambda each: each.date or ""), lambda each: fold(each.event or ""))
    chosen = fold(call.line("event"))
    events = [each for name, each in by_event.items() if name == chosen or not chosen]
    events.sort(key=lambda each: (bool(each[0].event), each[-1].date or ""), reverse=True)
    return call.page(
        "rulings", events=events, chosen=call.line("event"), games={game.id: game for game in call.games()}
    )


def _occasion(call: Call) -> dict[str, str]:
    return {"event": call.line("event"), "table": call.line("table", _MAX_TABLE_CHARACTERS)}


def _announce(call: Call, game: str, heading: str, text: str = "") -> None:
    call.desk.build_later(game, Item(game, heading, text))


def give(call: Call) -> Any:
    game, text = call.game().id, call.text("text")
    ref = call.line("ref", _MAX_QUOTED_CHARACTERS) or None
    occasion = _occasion(call)
    recorded = call.desk.writer.record_ruling(
        ref, text, author=call.name, house=False, game=game, event=occasion["event"], table=occasion["table"]
    )
    table = occasion["table"] and f"table {occasion['table']}"
    _announce(call, game, " · ".join(filter(None, [f"Décision de {call.name}", table, recorded.about])), text)
    return done("La décision est enregistrée.")


def edit(call: Call) -> Any:
    game, text = call.game().id, call.text("text")
    call.desk.writer.edit_ruling(game, call.required("key"), text, by=call.name, **_occasion(call))
    _announce(call, game, f"Décision modifiée par {call.name}", text)
    return done("La décision est modifiée.")


def withdraw(call: Call) -> Any:
    game, key = call.game().id, call.required("key")
    call.desk.writer.withdraw_ruling(game, key, by=call.name)
    with call.reading() as connection:
        texts = [each.text for each in select(connection, Ruling, "game = ? and key = ?", game, key)]
    _announce(call, game, f"Décision retirée par {call.name}", "".join(texts[:1]))
    return done("La décision est retirée.")


def close_event(call: Call) -> Any:
    event, reopen = call.required("event"), bool(call.line("reopen"))
    for game in call.desk.writer.close_event(event, by=call.name, reopen=reopen):
        _announce(
            call,
            game,
            f"{event} : ses décisions {'s’appliquent de nouveau' if reopen else 'ne s’appliquent plus'}",
        )
    return done("L’événement est rouvert." if reopen else "L’événement est clos.")


def pin(call: Call) -> Any:
    question, ref = (call.required(field, _MAX_QUOTED_CHARACTERS) for field in ("question", "ref"))
    line = call.line("line", _MAX_QUOTED_CHARACTERS) or None
    game = call.game().id
    call.desk.writer.pin(question, ref, by=call.name, game=game, line=line)
    call.desk.build_later(game)
    return done("C’est noté : cette règle viendra en premier pour cette question.")
