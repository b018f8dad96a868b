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


def chapter(first_rule_id: str) -> str:
    """No slug holds two hyphens in a row, so no document has this name."""
    return document(f"{document_of(first_rule_id)}--{anchor(first_rule_id)}")


def changes(document_id: str, rank: int = 0) -> str:
    game_id, _, name = document_id.partition("/")
    return game(game_id, f"changes/{name}--{rank + 1}.html" if rank else f"changes/{name}.html")


def viewer(document_id: str) -> str:
    """The document's printed pages."""
    game_id, _, name = document_id.partition("/")
    return game(game_id, f"pages/{name}.html")


def picture(game_id: str, file: str) -> str:
    return game(game_id, f"pictures/{file}")


def data(game_id: str, name: str) -> str:
    """A script that a page loads when it needs it."""
    return game(game_id, f"data/{name}.js")


def places(document_id: str) -> str:
    game_id, _, name = document_id.partition("/")
    return data(game_id, f"{name}--places")


def anchors(document_id: str, rank: int | str) -> str:
    game_id, _, name = document_id.partition("/")
    return data(game_id, f"{name}--anchors-{rank}")


def document_of(rule_id: str) -> str:
    return "/".join(rule_id.split("/", 2)[:2])


def anchor(entry_id: str) -> str:
    """The fragment of a rule, a term or a card on its page."""
    parts = entry_id.split("/", 2)
    return parts[2] if len(parts) == 3 else parts[-1].partition(":")[2]


def entry(entry_id: str, query: str = "") -> str:
    """The permanent address of a rule, a term or a card."""
    game_id, name, *rest = entry_id.split("/", 2)
    page = document(f"{game_id}/{name}") if rest else game(game_id, _ENTRY_PAGES[name.partition(":")[0]])
    return at(page + query, anchor(entry_id))


def at(page: str, fragment: str) -> str:
    return f"{page}#{quote(fragment, safe=':/')}"


def root_from(page: str) -> str:
    """The relative way from a page back to the root."""
    return "../" * page.count("/") or "./"
