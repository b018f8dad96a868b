"""What the recognisers propose, before the names that mean one thing are merged."""

from dataclasses import dataclass, field
from enum import IntEnum

from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.french.words import sentences
from arbitre_kb.model import Rule

_MAX_DEFINITION_CHARS = 600
_MIN_COMPLETE_CHARS = 40


class Origin(IntEnum):
    """Where a term was found. Of several definitions, the one from the first origin is kept."""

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
    origin: Origin
    definition: str | None = None
    rule: str | None = None
    aliases: tuple[str, ...] = ()
    uses: int | None = 0
    """How many other rules must use the name for it to be a term. None: only another draft can tell."""


@dataclass(frozen=True, slots=True)
class CardDraft:
    name: str
    rule: str | None = None
    """The rule that is the card."""
    text: str | None = None
    """None for a card that the documents only name."""
    type: str | None = None
    aliases: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)
    guessed: bool = False
    links: dict[str, str] = field(default_factory=dict)


def opening(tree: Tree, rule: Rule, text: str) -> str:
    """A definition that starts with `text`, and goes on into the rule's children while it is incomplete."""
    lines = [text] if text else []
    length = len(text)
    for inner in tree.below(rule):
        complete = length >= _MIN_COMPLETE_CHARS and lines[-1][-1] in ".!?"
        if complete and (inner.kind != "item" or not lines[0].endswith(":")):
            break
        if lines and (inner.kind == "section" or length + len(wording(inner)) > _MAX_DEFINITION_CHARS):
            break
        lines.append(wording(inner))
        length += len(lines[-1])
    return shortened("\n".join(lines))


def shortened(text: str) -> str:
    """As many whole sentences as a definition can hold."""
    if len(text) <= _MAX_DEFINITION_CHARS:
        return text
    end = 0
    for sentence in sentences(text):
        following = text.index(sentence, end) + len(sentence)
        if end and following > _MAX_DEFINITION_CHARS:
            break
        end = following
    return text[:end]
