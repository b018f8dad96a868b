"""What is a title: a heading's words, a numbered line with a body, or the words that a paragraph runs in."""

import re
from collections import Counter
from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import MIN_FIELD_REPEATS, in_capitals, is_aside, is_lead_in, label_of
from arbitre_ingest.french.letters import has_letters
from arbitre_ingest.french.markers import typed_answer
from arbitre_ingest.french.sentences import dangles, ends_sentence, opens_sentence, starts_small
from arbitre_ingest.recognise.numbering import short_title

_AFTER_BOLD = re.compile(r"(?: (\([^()]{1,60}\)))?(?: ?[:.]| [-–—])? +")
_FIRST_SENTENCE = re.compile(r"([A-ZÀ-ÖØ-ÞŒ][^.:,;!?]{2,45})(?:\.| ?:) (?=[A-ZÀ-ÖØ-ÞŒ«])")
_PROPER_NAME = re.compile(r"(?:L(?:es?|a) |L['’])[A-ZÀ-ÖØ-ÞŒ][a-zà-ÿœ][\w-]*(?: [A-ZÀ-ÖØ-ÞŒ][\w-]+)?")
_COMMAND = re.compile(r"\w+ez\b \w")
_MAX_ASIDE_CHARACTERS = 40
_MAX_RUN_IN_CHARACTERS = 80
_MIN_DEFINITION_CHARACTERS = 40


def with_titles(blocks: list[Block]) -> list[Block]:
    run_ins = [_run_in(block) for block in blocks]
    labels = [
        found[0] if found else label_of(block.text) for block, found in zip(blocks, run_ins, strict=True)
    ]
    repeats = Counter(filter(None, labels))
    titled: list[Block] = []
    for index, (block, run_in) in enumerate(zip(blocks, run_ins, strict=True)):
        if block.kind == "question" and not block.title and _follows_heading(block, titled):
            block = _as_heading(replace(block, kind="heading", level=0))
        elif block.kind in ("heading", "question"):
            block = _as_heading(block)
        elif block.kind == "numbered" and _is_numbered_heading(blocks, index, titled):
            heading = replace(block, kind="heading", level=0)
            block = _as_heading(replace(heading, text=block.text.removesuffix(".")))
        elif block.kind in ("item", "numbered") and _names_its_clauses(blocks, index):
            block = _as_heading(block)
        elif run_in and not _is_field(blocks, labels, repeats, index):
            block = replace(block, title=run_in[0], text=run_in[1])
        titled.append(block)
    return titled


def _is_field(blocks: list[Block], labels: list[str | None], repeats: Counter[str], index: int) -> bool:
    """A label that the document repeats is a field's name, and so are those listed between such labels."""
    if repeats[labels[index] or ""] >= MIN_FIELD_REPEATS:
        return True
    beside = [place for place in (index - 1, index + 1) if 0 <= place < len(blocks)]
    listed = [place for place in beside if blocks[place].kind == blocks[index].kind != "paragraph"]
    return bool(listed) and all(repeats[labels[place] or ""] >= MIN_FIELD_REPEATS for place in listed)


def _as_heading(block: Block) -> Block:
    if block.title:
        return block
    title, aside = block.text.rstrip(" :") or block.text, ""
    head, bracket, tail = title.partition(" (")
    if (
        block.kind == "heading"
        and not block.level
        and title.endswith(")")
        and len(tail) > _MAX_ASIDE_CHARACTERS
    ):
        title, aside = head, f"{bracket.strip()}{tail}"
    return replace(block, title=" ".join(title.split()), text=aside)


def _is_numbered_heading(blocks: list[Block], index: int, before: list[Block]) -> bool:
    block = blocks[index]
    if block.title or index + 1 == len(blocks) or not block.counter:
        return False
    below = blocks[index + 1]
    if below.previous == index or (below.kind == "heading" and below.level):
        return False
    if block.previous == index - 1 and short_title(before[-1].text):
        return False
    if block.text.endswith(":"):
        return (
            below.kind == "paragraph" and short_title(block.text.rstrip(" :")) and not is_lead_in(block.text)
        )
    follows_heading = _follows_heading(block, before)
    if block.previous is not None and below.counter and not block.counter.contains(below.counter):
        if not below.counter.is_first:
            return follows_heading and short_title(block.text)
        return follows_heading and _is_punctuated_title(block.text)
    return short_title(block.text) or (follows_heading and _is_punctuated_title(block.text))


def _follows_heading(block: Block, before: list[Block]) -> bool:
    return block.previous is not None and before[block.previous].kind == "heading"


def _is_punctuated_title(text: str) -> bool:
    """Among headings, one may ask, exclaim, or end with a stray full stop."""
    words = text.rstrip(" .?!")
    return bool(words) and short_title(words) and (not text.endswith(".") or _is_name(words))


def _names_its_clauses(blocks: list[Block], index: int) -> bool:
    """« 4.2 Abordage : », above 4.2.1. The start of a sentence that they finish is no title."""
    block = blocks[index]
    if block.title or index + 1 == len(blocks) or not block.contains(blocks[index + 1]):
        return False
    words = block.text.rstrip(" :")
    is_name = not opens_sentence(words) and words.partition(" (")[0].count(" ") <= 5
    return is_name and short_title(words) and not dangles(words) and not starts_small(blocks[index + 1].text)


def _run_in(block: Block) -> tuple[str, str] | None:
    if block.title or block.kind not in ("paragraph", "numbered", "bullet", "item") or is_aside(block.text):
        return None
    return _bold_run_in(block) or _typed_run_in(block)


def _bold_run_in(block: Block) -> tuple[str, str] | None:
    """Bold words that punctuation, or the start of a sentence, sets off from the rest."""
    bold = next(iter(block.markup.strong), "")
    if not bold or len(bold) > _MAX_RUN_IN_CHARACTERS or not block.text.startswith(bold):
        return None
    after = _AFTER_BOLD.match(block.text, len(bold))
    if not after or "[" in bold or typed_answer(f"{bold} x"):
        return None
    is_set_off = bold.endswith((":", ".")) or after[0].rstrip().endswith((":", ".", "-", "–", "—"))
    is_name = bold[0].isupper() and bold[-1].isalpha() and bold.count(" ") <= 4
    if not (is_set_off or (is_name and after[0] == " " and opens_sentence(block.text[after.end() :]))):
        return None
    if bold.count("«") != bold.count("»") or (opens_sentence(bold) and bold.count(" ") > 5):
        return None
    title = " ".join(filter(None, (bold.rstrip(" :."), after[1])))
    rest = block.text[after.end() :]
    return (title, rest) if rest and has_letters(title) and not dangles(title) else None


def _typed_run_in(block: Block) -> tuple[str, str] | None:
    """« Terme : Sa définition. », as a paragraph of its own."""
    if block.kind != "paragraph" or "\n" in block.text:
        return None
    label = label_of(block.text)
    if not label or dangles(label) or any(map(str.isdigit, label)):
        return None
    is_proper_name = bool(_PROPER_NAME.fullmatch(label))
    if opens_sentence(label) and not is_proper_name:
        return None
    rest = block.text[len(label) :].lstrip()
    is_long = is_proper_name or len(rest) >= _MIN_DEFINITION_CHARACTERS
    if not rest.startswith(":") or not is_long or not ends_sentence(rest):
        return None
    return (label, rest[1:].lstrip()) if label.partition(" (")[0].count(" ") <= 3 else None


def with_step_names(blocks: list[Block]) -> list[Block]:
    """« 2. Entretien. Payez... » names its step, where another step of the sequence is named too."""
    sequences: dict[int, int] = {}
    names: dict[int, re.Match[str]] = {}
    for index, block in enumerate(blocks):
        if block.counter and block.kind in ("numbered", "item"):
            sequences[index] = index if block.previous is None else sequences.get(block.previous, index)
            found = None if block.title else _FIRST_SENTENCE.match(block.text)
            if found and _is_name(found[1]):
                names[index] = found
    named = Counter(sequences[index] for index in names)
    lengths = Counter(sequences.values())
    result = list(blocks)
    for index, found in names.items():
        if named[sequences[index]] >= max(2, lengths[sequences[index]] / 3):
            result[index] = _named(blocks[index], found)
    return result


def with_paragraph_names(blocks: list[Block]) -> list[Block]:
    """« Brume. Elle cache... » names its paragraph, where the next or the last one is named so too."""
    names = {
        index: found
        for index, block in enumerate(blocks)
        if block.kind == "paragraph" and not block.title and (found := _FIRST_SENTENCE.match(block.text))
        if ":" not in found[0] and _is_name(found[1]) and not opens_sentence(found[1])
    }
    return [
        _named(block, names[index])
        if index in names and (index - 1 in names or index + 1 in names)
        else block
        for index, block in enumerate(blocks)
    ]


def _named(block: Block, name: re.Match[str]) -> Block:
    return replace(block, title=name[1].strip(), text=block.text[name.end() :])


def _is_name(words: str) -> bool:
    if words.partition(" (")[0].strip().count(" ") > 3 or words.count("(") != words.count(")"):
        return False
    is_sentence = opens_sentence(words) and words.strip().count(" ") > 2
    return in_capitals(words) or not (is_sentence or is_aside(words) or _COMMAND.match(words))
