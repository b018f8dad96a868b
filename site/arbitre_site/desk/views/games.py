"""A game's card at the desk: what describes it, its documents, and the bin."""

from typing import Any

from arbitre_kb.errors import RefusalError
from arbitre_kb.model import AUTHORITY
from arbitre_site.desk.call import Call, done
from arbitre_site.desk.views.uploads import MAX_COVER_BYTES


def name_club(call: Call) -> Any:
    call.write("name_club", call.line("name"))
    return done("Le nom du club est enregistré.")


def game(call: Call) -> Any:
    return call.game_page("game", call.book(), most=MAX_COVER_BYTES)


def describe(call: Call) -> Any:
    call.write(
        "describe_game",
        call.game().id,
        title=call.required("title"),
        players=call.line("players", 30) or None,
        duration=call.line("duration", 30) or None,
        private=bool(call.line("private")) or None,
    )
    return done("La fiche du jeu est enregistrée.")


def describe_document(call: Call) -> Any:
    """Only what was changed is written, so that the rest still follows the document."""
    document = call.document(call.book())
    if call.line("kind") not in AUTHORITY:
        raise RefusalError("unknown kind", "bad_request")
    given = {
        "title": call.required("title"),
        "kind": call.line("kind"),
        "edition": call.line("edition") or None,
    }
    if changed := {key: value for key, value in given.items() if value != getattr(document, key)}:
        call.write("describe_document", document.id, **changed)
    return done("Le document est mis à jour.")


def undo(call: Call) -> Any:
    call.write("undo", call.game().id)
    return done("La dernière modification est annulée.")


def remove(call: Call) -> Any:
    book = call.book()
    call.write("remove", call.document(book).id if call.line("document") else book.game.id)
    return done("C’est dans la corbeille.", call.url("bin"))


def bin(call: Call) -> Any:
    return call.page("bin", items=call.desk.writer.bin())


def restore(call: Call) -> Any:
    call.write("restore", call.required("id"))
    return done("C’est de retour dans la bibliothèque.")


def delete(call: Call) -> Any:
    call.write("delete", call.required("id"))
    return done("C’est supprimé définitivement.")
