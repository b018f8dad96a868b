"""Making a game's anticipated questions: by the model that the server has, or by copy and paste."""

from typing import Any

from arbitre_kb.errors import RefusalError
from arbitre_kb.llm import settings
from arbitre_kb.writer import Anticipated
from arbitre_site.desk import french
from arbitre_site.desk.call import Call, done

_MAX_REPLY_CHARACTERS = 500_000


def page(call: Call) -> Any:
    book = call.book()
    game, writer = book.game, call.desk.writer
    host = settings.from_environment().host if settings.is_configured() else None
    sent = writer.question_prompts(game.id, pasted=False) if game.llm and host else []
    return call.game_page(
        "questions",
        book,
        prompts=writer.question_prompts(game.id) if game.llm else [],
        host=host,
        characters=sum(len(prompt.text) for prompt in sent),
    )


def allow(call: Call) -> Any:
    call.write("describe_game", call.game().id, llm=True)
    return done("Ce jeu peut maintenant être envoyé à un modèle.")


def _summary(made: Anticipated) -> str:
    dropped = sum(made.dropped.values())
    parts = [
        french.counted(made.added, "question ajoutée", "questions ajoutées"),
        french.counted(dropped, "écartée") if dropped else "",
        f"il reste {french.counted(made.remaining, 'passage')}" if made.remaining else "",
    ]
    return ", ".join(filter(None, parts)) + "."


def paste(call: Call) -> Any:
    return done(
        _summary(
            call.write("import_questions", call.text("reply", _MAX_REPLY_CHARACTERS), game=call.game().id)
        )
    )


def ask_model(call: Call) -> Any:
    made: Anticipated = call.write("anticipate", call.game().id)
    if made.stopped and not made.added:
        raise RefusalError(made.stopped, "model_failed")
    return done(_summary(made) + (" Le modèle s’est arrêté en route : relancez-le." if made.stopped else ""))
