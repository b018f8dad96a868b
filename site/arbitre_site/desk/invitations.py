"""Who may sign in. The list, and the secret that signs links and cookies, are in one private file."""

import datetime
import hmac
import json
import os
import secrets
import threading
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal, get_args

from arbitre_kb.errors import ArbitreError

FORMAT = 1
Role = Literal["member", "judge", "librarian"]
ROLES: tuple[Role, ...] = get_args(Role)
"""Each may do all that the one before may."""

_TOKEN_CHARACTERS = 32


@dataclass(frozen=True, slots=True)
class Invitation:
    id: str
    name: str
    role: Role
    until: str | None
    """Its last day, in ISO 8601. None for a librarian who came by the terminal's link, which has no other."""

    @property
    def has_ended(self) -> bool:
        return self.until is not None and self.until < datetime.date.today().isoformat()


class Invitations:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._changing = threading.Lock()
        self.secret, self._by_id = _load(path) if path.exists() else (secrets.token_hex(32), {})
        self.first_token: str | None = secrets.token_hex(_TOKEN_CHARACTERS // 2)
        """Of the link that the terminal prints, until it is used."""
        self._save(self._by_id)

    def all(self) -> list[Invitation]:
        return list(self._by_id.values())

    def valid(self, id: str) -> Invitation | None:
        found = self._by_id.get(id)
        return found if found and not found.has_ended else None

    def token(self, invitation: Invitation) -> str:
        signature = hmac.new(self.secret.encode(), f"invitation {invitation.id}".encode(), "sha256")
        return signature.hexdigest()[:_TOKEN_CHARACTERS]

    def by_token(self, token: str) -> Invitation | None:
        matching = (each for each in self.all() if each.until and _same(self.token(each), token))
        return next((each for each in matching if not each.has_ended), None)

    def use_first_token(self, token: str) -> bool:
        with self._changing:
            if not self.first_token or not _same(self.first_token, token):
                return False
            self.first_token = None
            return True

    def invite(self, name: str, role: Role, until: datetime.date | None) -> Invitation:
        """The same invitation, asked for twice, is made once."""
        new = Invitation(secrets.token_hex(6), name, role, until.isoformat() if until else None)
        with self._changing:
            if until and (same := [each for each in self.all() if replace(each, id=new.id) == new]):
                return same[0]
            self._save(self._by_id | {new.id: new})
        return new

    def rename(self, id: str, name: str) -> None:
        with self._changing:
            if id in self._by_id:
                self._save(self._by_id | {id: replace(self._by_id[id], name=name)})

    def revoke(self, id: str) -> None:
        with self._changing:
            self._save({key: each for key, each in self._by_id.items() if key != id})

    def _save(self, by_id: dict[str, Invitation]) -> None:
        content = {"format": FORMAT, "secret": self.secret, "invitations": list(map(asdict, by_id.values()))}
        draft = self._path.with_suffix(".draft")
        try:
            draft.unlink(missing_ok=True)
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(json.dumps(content, indent=1).encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            raise ArbitreError(f"{self._path}: cannot be written: {error.strerror}") from error
        self._by_id = by_id


def _same(token: str, given: str) -> bool:
    return hmac.compare_digest(token.encode(), given.encode(errors="replace"))


def _load(path: Path) -> tuple[str, dict[str, Invitation]]:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] != FORMAT:
            raise ArbitreError(f"{path}: written by a newer Arbitre (format {content['format']}): upgrade")
        invitations = [Invitation(**each) for each in content["invitations"]]
        if not content["secret"].isalnum() or any(each.role not in ROLES for each in invitations):
            raise ValueError
        return content["secret"], {each.id: each for each in invitations}
    except OSError as error:
        raise ArbitreError(f"{path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ArbitreError(
            f"{path}: damaged. Delete it, which signs everyone out, and invite again."
        ) from None
