"""The `ARBITRE_LLM_*` variables. Without a URL there is no model, and nothing is sent anywhere."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from arbitre_kb.errors import ArbitreError

URL_VARIABLE = "ARBITRE_LLM_URL"


class ModelError(ArbitreError):
    """The model gave nothing usable. The message quotes neither its reply nor the key."""


@dataclass(frozen=True, slots=True)
class Settings:
    url: str = field(repr=False)
    host: str
    """The URL may hold a password, so messages name this instead."""
    model: str
    key: str = field(repr=False)
    budget_characters: int
    timeout_seconds: int
    calls_per_minute: int
    calls_per_day: int


def is_configured() -> bool:
    return bool(os.environ.get(URL_VARIABLE, "").strip())


def _number(name: str, default: int) -> int:
    value = os.environ.get(f"ARBITRE_LLM_{name}", "").strip() or str(default)
    if not (value.isascii() and value.isdecimal() and len(value) < 10):
        raise ModelError(f"ARBITRE_LLM_{name} must be a whole number")
    return int(value)


def _host(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            return f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        pass
    raise ModelError(f"{URL_VARIABLE} must be an address such as http://127.0.0.1:11434/v1")


def from_environment() -> Settings:
    url, model, key = (os.environ.get(f"ARBITRE_LLM_{name}", "").strip() for name in ("URL", "MODEL", "KEY"))
    if not url:
        raise ModelError(f"no model is set: set {URL_VARIABLE} and ARBITRE_LLM_MODEL")
    if not model:
        raise ModelError("ARBITRE_LLM_MODEL must name the model")
    if not (key.isascii() and key.isprintable()):
        raise ModelError("ARBITRE_LLM_KEY holds a character that no key has")
    return Settings(
        url=url,
        host=_host(url),
        model=model,
        key=key,
        budget_characters=_number("BUDGET", 300_000),
        timeout_seconds=_number("TIMEOUT", 90),
        calls_per_minute=_number("PER_MINUTE", 10),
        calls_per_day=_number("PER_DAY", 300),
    )
