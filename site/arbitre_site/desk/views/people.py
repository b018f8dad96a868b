"""The desk's front page, signing in and out, and invitations."""

import datetime
from typing import Any
from urllib.parse import urlsplit

from datasette import Response
from markupsafe import Markup

from arbitre_kb import club
from arbitre_kb.errors import RefusalError
from arbitre_kb.model import Ruling
from arbitre_kb.schema import select
from arbitre_site.desk import french
from arbitre_site.desk.access import JUDGE, MANAGE, is_allowed, sign_in
from arbitre_site.desk.call import Call, done
from arbitre_site.desk.invitations import ROLES
from arbitre_site.desk.network import is_own_machine, network_addresses

_MAX_NAME_CHARACTERS = 60
_DEFAULT_DAYS = 30


def home(call: Call) -> Any:
    with call.reading() as connection:
        findings = dict(
            connection.execute("select game, count(*) from findings where kind != 'withheld' group by game")
        )
        club_name = club.name(connection)
    own = call.request.actor and call.desk.invitations.valid(call.request.actor["id"])
    return call.page("home", games=call.games(), findings=findings, invitation=own, club=club_name)


def enter(call: Call) -> Any:
    """Following a link never lowers a role: a librarian may well try the one that she has just made."""
    invitations, actor, token = call.desk.invitations, call.request.actor, call.values["token"]
    own = invitations.valid(actor["id"]) if actor else None
    invited = invitations.by_token(token)
    if invitations.use_first_token(token):
        is_signed_in = own and not own.until
        invited = (
            own
            if is_signed_in
            else invitations.invite(french.section("roles")["librarian"], "librarian", None)
        )
    if not invited:
        return call.page("refused", 403, error=french.section("refusals")["bad_link"], detail="")
    response = Response.redirect(call.site.root if invited.role == "member" else call.url())
    if not own or (own.until and ROLES.index(own.role) <= ROLES.index(invited.role)) or not invited.until:
        sign_in(call.datasette, call.request, response, invited)
    return response


def session(call: Call) -> Any:
    """Pages are the same for every role. Their script asks here which buttons to add."""
    actor = call.request.actor
    if not actor:
        return Response.json({})
    with call.reading() as connection:
        open_events = select(connection, Ruling, "event is not null and state = 'in force'")
    return Response.json(
        {
            "name": actor["name"],
            "judges": is_allowed(actor, JUDGE),
            "manages": is_allowed(actor, MANAGE),
            "events": sorted({each.event for each in open_events if each.event}),
            "csrftoken": call.request.scope["csrftoken"](),
        }
    )


def sign_out(call: Call) -> Any:
    response = done("Vous êtes déconnecté.", call.url())
    sign_in(call.datasette, call.request, response, None)
    return response


def rename(call: Call) -> Any:
    call.desk.invitations.rename(call.request.actor["id"], call.required("name", _MAX_NAME_CHARACTERS))
    return done("Votre nom est enregistré.")


def invitations(call: Call) -> Any:
    today = datetime.date.today()
    return call.page(
        "invitations",
        invitations=sorted(call.desk.invitations.all(), key=lambda each: (each.has_ended, each.name)),
        today=today,
        until=today + datetime.timedelta(days=_DEFAULT_DAYS),
    )


def invite(call: Call) -> Any:
    role = next((role for role in ROLES if role == call.line("role")), None)
    try:
        until = datetime.date.fromisoformat(call.line("until"))
    except ValueError:
        until = datetime.date.min
    if not role:
        raise RefusalError("unknown role", "empty_field")
    if until < datetime.date.today():
        raise RefusalError("the end date is past", "past_date")
    made = call.desk.invitations.invite(call.required("name", _MAX_NAME_CHARACTERS), role, until)
    return done(go=call.url(f"invitation/{made.id}"))


def invitation(call: Call) -> Any:
    import segno  # slow to import

    found = call.desk.invitations.valid(call.values["id"])
    if not found or not found.until:
        raise RefusalError("no such invitation", "missing")
    link = urlsplit(
        call.datasette.absolute_url(call.request, call.url(f"enter/{call.desk.invitations.token(found)}"))
    )
    is_local = is_own_machine(link.hostname or "")
    hosts = network_addresses(call.desk.listening_on) if is_local else []
    if hosts:
        host = call.line("host") if call.line("host") in hosts else hosts[0]
        hosts.remove(host)
        link, is_local = link._replace(netloc=f"{host}:{link.port or 80}"), False
    code = segno.make(link.geturl(), error="m", micro=False).svg_inline(omitsize=True, border=4, light="#fff")
    return call.page(
        "invitation", invitation=found, link=link.geturl(), code=Markup(code), is_local=is_local, hosts=hosts
    )


def revoke(call: Call) -> Any:
    call.desk.invitations.revoke(call.required("id"))
    return done("L’invitation est révoquée.")
