"""Where each page stands, from the site's root. The addresses are the same live and static."""

from urllib.parse import quote

HOME = "index.html"
ASK = "ask.html"
NOT_FOUND = "404.html"

_ENTRY_PAGES = {"term": "glossary.html", "card": "cards.html"}


def game(game_id: str, page: str = "index.html") -> str:
    return f"games/{game_id}/{page}"


def document(document_id: str) -> str:
    game_id, _, name = document_id.partition("/")
    return game(game_id, f"rules/{name}.html")


def changes(document_id: str) -> str:
    game_id, _, name = document_id.partition("/")
    return game(game_id, f"changes/{name}.html")


def document_of(rule_id: str) -> str:
    return "/".join(rule_id.split("/", 2)[:2])


def anchor(entry_id: str) -> str:
    """The fragment of a rule, a term or a card on its page."""
    parts = entry_id.split("/", 2)
    return parts[2] if len(parts) == 3 else parts[-1].partition(":")[2]


def entry(entry_id: str, query: str = "", fragment: str | None = None) -> str:
    """The permanent address of a rule, a term or a card."""
    game_id, name, *rest = entry_id.split("/", 2)
    page = document(f"{game_id}/{name}") if rest else game(game_id, _ENTRY_PAGES[name.partition(":")[0]])
    return f"{page}{query}#{quote(fragment or anchor(entry_id), safe=':/')}"


def root_from(page: str) -> str:
    """The relative way from a page back to the root."""
    return "../" * page.count("/") or "./"
