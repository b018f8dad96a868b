"""How a rule is named: in a breadcrumb, and in a citation to paste in a chat."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from arbitre_kb.folding import plain
from arbitre_kb.model import Document, Game, Rule

_LONGEST_LABEL = 60


def shorten(text: str, longest: int = _LONGEST_LABEL) -> str:
    text = " ".join(text.split())
    if len(text) <= longest:
        return text
    return (text[:longest].rpartition(" ")[0] or text[:longest]).rstrip(" ,;:(«") + "…"


def label(rule: Rule) -> str:
    """The rule's number, then its title or its first words."""
    return f"{rule.number or ''} {shorten(rule.title, 90) if rule.title else shorten(rule.text)}".strip()


def lineage(rule: Rule, by_id: Callable[[str], Rule]) -> list[Rule]:
    """From the top of the tree down to the rule."""
    steps = [rule]
    while steps[-1].parent:
        steps.append(by_id(steps[-1].parent))
    return steps[::-1]


@lru_cache(maxsize=256)
def _holds(title: str, name: str) -> bool:
    return f" {plain(name)} " in f" {plain(title)} "


def citation(game: Game, document: Document, steps: Sequence[Rule]) -> str:
    """Game, document and edition, rule, page. `steps` is the rule's lineage."""
    rule = steps[-1]
    edition = document.edition
    if edition and edition in document.title:
        edition = None
    if _holds(document.title, game.title):
        source = document.title
    elif _holds(game.title, document.title):
        source = game.title
    else:
        source = f"{game.title}, {document.title}"
    if edition:
        source += f" ({edition})"
    named = [
        label(step) if step.title else step.number or ""
        for step in steps
        if (step.title and step.title != document.title) or step.number
    ]
    place = f"p. {rule.page}" if rule.page else f"l. {rule.line}" if rule.line else ""
    return ", ".join(filter(None, [source, " › ".join(named[-3:]), place]))
