"""Invitations as Datasette's actors, and roles as its permissions."""

from typing import Any

from itsdangerous import BadSignature

from arbitre_site.desk.invitations import ROLES, Invitation, Invitations, Role
from arbitre_site.plugin.audience import READ_PRIVATE

JUDGE = "arbitre-judge"
MANAGE = "arbitre-manage"
LOWEST_ROLE: dict[str, Role] = {READ_PRIVATE: "member", JUDGE: "judge", MANAGE: "librarian"}

_COOKIE = "arbitre_desk"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def actor_of(datasette: Any, invitations: Invitations, request: Any) -> dict[str, str] | None:
    """The cookie holds only an id, so that a revoked invitation stops at the next request."""
    try:
        invitation = invitations.valid(datasette.unsign(request.cookies.get(_COOKIE, ""), _COOKIE))
    except BadSignature:
        return None
    return {"id": invitation.id, "name": invitation.name, "role": invitation.role} if invitation else None


def is_allowed(actor: dict[str, Any] | None, permission: str) -> bool | None:
    """None for a permission that is not the desk's."""
    if permission not in LOWEST_ROLE:
        return None
    return (actor or {}).get("role") in ROLES[ROLES.index(LOWEST_ROLE[permission]) :]


def sign_in(datasette: Any, request: Any, response: Any, invitation: Invitation | None) -> None:
    """Or out, with None."""
    response.set_cookie(
        _COOKIE,
        datasette.sign(invitation.id, _COOKIE) if invitation else "",
        max_age=_COOKIE_SECONDS if invitation else 0,
        path=str(datasette.urls.instance()),
        secure=request.scheme == "https",
        httponly=True,
        samesite="lax",
    )
