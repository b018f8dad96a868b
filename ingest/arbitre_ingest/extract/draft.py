"""What the recognisers propose, before the names that mean one thing are merged."""

import re
from dataclasses import dataclass, field
from enum import IntEnum

from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.extract.words import PARENTHESIS, sentences
from arbitre_kb.model import Rule

_QUANTITY = re.compile(r"\([x×]?\d[^()]*\)")
_LONGEST_DEFINITION = 600
_SHORTEST_FULL_DEFINITION = 40


class Source(IntEnum):
    """Where a term was found. Of several definitions, the one from the first source is kept."""

    PROFILE = 0
    GLOSSARY = 1
    HEADING = 2
    SENTENCE = 3
    LABEL = 4
    ASIDE = 5
    USE = 6


@dataclass(frozen=True, slots=True)
class TermDraft:
    name: str
    source: Source
    definition: str | None = None
    rule: str | None = None
    aliases: tuple[str, ...] = ()
    uses: int | None = 0
    """How many other rules must use the name for it to be a term. None: only another draft can tell."""


@dataclass(frozen=True, slots=True)
class CardDraft:
    name: str
    rule: str | None = None
    """The rule that is the card, or that is about it."""
    text: str | None = None
    """None for a card that the documents only name."""
    type: str | None = None
    aliases: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)
    guessed: bool = False


def opening(tree: Tree, rule: Rule, text: str) -> str:
    """A definition that starts with `text`, and goes on into the rule's children while it is incomplete."""
    if text.startswith("(") and rule.title and not PARENTHESIS.fullmatch(text):
        text = f"{rule.title} {text}"
    lines = [text] if text else []
    length = len(text)
    for inner in tree.below(rule):
        complete = length >= _SHORTEST_FULL_DEFINITION and lines[-1][-1] in ".!?"
        if complete and (inner.kind != "item" or not lines[0].endswith(":")):
            break
        if lines and (inner.kind == "section" or length + len(wording(inner)) > _LONGEST_DEFINITION):
            break
        lines.append(wording(inner))
        length += len(lines[-1])
    return shortened("\n".join(lines[1:] if lines[1:] and _QUANTITY.fullmatch(lines[0]) else lines))


def shortened(text: str) -> str:
    """As many whole sentences as a definition can hold."""
    if len(text) <= _LONGEST_DEFINITION:
        return text
    end = 0
    for sentence in sentences(text):
        following = text.index(sentence, end) + len(sentence)
        if end and following > _LONGEST_DEFINITION:
            break
        end = following
    return text[:end]
