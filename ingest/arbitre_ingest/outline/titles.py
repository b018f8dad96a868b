"""What is a title: a heading's words, a numbered line with a body, or the words that a paragraph runs in."""

import re
from collections import Counter
from dataclasses import replace

from arbitre_ingest.french.labels import in_capitals, is_aside, label_of
from arbitre_ingest.french.sentences import dangles, ends_sentence, opens_sentence, starts_small
from arbitre_ingest.outline.entries import Entry
from arbitre_ingest.outline.numbering import short_title

_AFTER_BOLD = re.compile(r"(?: (\([^()]{1,60}\)))?(?: ?[:.]| [-–—])? +")
_FIRST_SENTENCE = re.compile(r"([A-ZÀ-ÖØ-ÞŒ][^.:,;!?]{2,45})(?:\.| ?:) (?=[A-ZÀ-ÖØ-ÞŒ«])")
_TERM_AND_ASIDE = re.compile(r"([A-ZÀ-ÖØ-ÞŒ][\w'’-]+(?: [\w'’-]+){0,3}) (?=\([^()]{30,90}\) : \S)")
_PROPER_NAME = re.compile(r"(?:L(?:es?|a) |L['’])[A-ZÀ-ÖØ-ÞŒ][a-zà-ÿœ][\w-]*(?: [A-ZÀ-ÖØ-ÞŒ][\w-]+)?")
_COMMAND = re.compile(r"\w+ez\b \w")
_LONGEST_ASIDE = 40
_LONGEST_RUN_IN = 80
_SHORTEST_DEFINITION = 40
_FIELD_REPEATS = 3


def find_titles(entries: list[Entry]) -> list[Entry]:
    run_ins = [_run_in(entry) for entry in entries]
    labels = [
        found[0] if found else label_of(entry.text) for entry, found in zip(entries, run_ins, strict=True)
    ]
    repeats = Counter(filter(None, labels))
    titled: list[Entry] = []
    for index, (entry, run_in) in enumerate(zip(entries, run_ins, strict=True)):
        if entry.role == "question" and not entry.title and _follows_heading(entry, titled):
            entry = _as_heading(replace(entry, role="heading", block=replace(entry.block, level=0)))
        elif entry.role in ("heading", "question"):
            entry = _as_heading(entry)
        elif entry.role == "numbered" and _is_numbered_heading(entries, index, titled):
            heading = replace(entry, role="heading", block=replace(entry.block, level=0))
            entry = _as_heading(replace(heading, text=entry.text.removesuffix(".")))
        elif entry.role in ("item", "numbered") and _names_its_clauses(entries, index):
            entry = _as_heading(entry)
        elif run_in and not _is_field(entries, labels, repeats, index):
            entry = replace(entry, title=run_in[0], text=run_in[1])
        titled.append(entry)
    return _with_paragraph_names(_with_step_names(titled))


def _is_field(entries: list[Entry], labels: list[str | None], repeats: Counter[str], index: int) -> bool:
    """A label that the document repeats is a field's name, and so are those listed between such labels."""
    if repeats[labels[index] or ""] >= _FIELD_REPEATS:
        return True
    beside = [place for place in (index - 1, index + 1) if 0 <= place < len(entries)]
    listed = [place for place in beside if entries[place].role == entries[index].role != "paragraph"]
    return bool(listed) and all(repeats[labels[place] or ""] >= _FIELD_REPEATS for place in listed)


def _as_heading(entry: Entry) -> Entry:
    if entry.title:
        return entry
    title, aside = entry.text.rstrip(" :") or entry.text, ""
    head, bracket, tail = title.partition(" (")
    if entry.role == "heading" and not entry.level and title.endswith(")") and len(tail) > _LONGEST_ASIDE:
        title, aside = head, f"{bracket.strip()}{tail}"
    return replace(entry, title=" ".join(title.split()), text=aside)


def _is_numbered_heading(entries: list[Entry], index: int, before: list[Entry]) -> bool:
    entry = entries[index]
    if entry.title or index + 1 == len(entries) or not entry.number:
        return False
    below = entries[index + 1]
    if below.previous == index or (below.role == "heading" and below.level):
        return False
    if entry.previous == index - 1 and short_title(before[-1].text):
        return False
    if entry.text.endswith(":"):
        return below.role == "paragraph" and short_title(entry.text.rstrip(" :"))
    follows_heading = _follows_heading(entry, before)
    if entry.previous is not None and below.number and not entry.number.contains(below.number):
        if not below.number.is_first:
            return follows_heading and short_title(entry.text)
        return follows_heading and _is_punctuated_title(entry.text)
    return short_title(entry.text) or (follows_heading and _is_punctuated_title(entry.text))


def _follows_heading(entry: Entry, before: list[Entry]) -> bool:
    return entry.previous is not None and before[entry.previous].role == "heading"


def _is_punctuated_title(text: str) -> bool:
    """Among headings, one may ask, exclaim, or end with a stray full stop."""
    words = text.rstrip(" .?!")
    return bool(words) and short_title(words) and (not text.endswith(".") or _is_name(words))


def _names_its_clauses(entries: list[Entry], index: int) -> bool:
    """« 4.2 Abordage : », above 4.2.1. The start of a sentence that they finish is no title."""
    entry = entries[index]
    if entry.title or index + 1 == len(entries) or not entry.contains(entries[index + 1]):
        return False
    words = entry.text.rstrip(" :")
    is_name = not opens_sentence(words) and words.partition(" (")[0].count(" ") <= 5
    return is_name and short_title(words) and not dangles(words) and not starts_small(entries[index + 1].text)


def _run_in(entry: Entry) -> tuple[str, str] | None:
    if entry.title or entry.role not in ("paragraph", "numbered", "bullet", "item") or is_aside(entry.text):
        return None
    return _bold_run_in(entry) or _typed_run_in(entry)


def _bold_run_in(entry: Entry) -> tuple[str, str] | None:
    """Bold words that punctuation sets off from the rest."""
    bold = next(iter(entry.block.markup.strong), "").removeprefix(entry.printed or "").strip()
    if not bold or len(bold) > _LONGEST_RUN_IN or not entry.text.startswith(bold):
        return None
    after = _AFTER_BOLD.match(entry.text, len(bold))
    if not after or not (bold.endswith((":", ".")) or after[0].rstrip().endswith((":", ".", "-", "–", "—"))):
        return None
    if bold.count("«") != bold.count("»") or (opens_sentence(bold) and bold.count(" ") > 5):
        return None
    title = " ".join(filter(None, (bold.rstrip(" :."), after[1])))
    rest = entry.text[after.end() :]
    return (title, rest) if rest and any(map(str.isalpha, title)) and not dangles(title) else None


def _typed_run_in(entry: Entry) -> tuple[str, str] | None:
    """« Terme : Sa définition. », as a paragraph of its own."""
    if entry.role != "paragraph" or "\n" in entry.text:
        return None
    if (
        (found := _TERM_AND_ASIDE.match(entry.text))
        and not opens_sentence(entry.text)
        and not dangles(found[1])
    ):
        return found[1], entry.text[found.end() :]
    label = label_of(entry.text)
    if not label or dangles(label) or any(map(str.isdigit, label)):
        return None
    is_proper_name = bool(_PROPER_NAME.fullmatch(label))
    if opens_sentence(label) and not is_proper_name:
        return None
    rest = entry.text[len(label) :].lstrip()
    is_long = is_proper_name or len(rest) >= _SHORTEST_DEFINITION
    if not rest.startswith(":") or not is_long or not ends_sentence(rest):
        return None
    return (label, rest[1:].lstrip()) if label.partition(" (")[0].count(" ") <= 3 else None


def _with_step_names(entries: list[Entry]) -> list[Entry]:
    """« 2. Entretien. Payez... » names its step, where another step of the sequence is named too."""
    sequences: dict[int, int] = {}
    names: dict[int, re.Match[str]] = {}
    for index, entry in enumerate(entries):
        if entry.number and entry.role in ("numbered", "item"):
            sequences[index] = index if entry.previous is None else sequences.get(entry.previous, index)
            found = None if entry.title else _FIRST_SENTENCE.match(entry.text)
            if found and _is_name(found[1]):
                names[index] = found
    named = Counter(sequences[index] for index in names)
    lengths = Counter(sequences.values())
    result = list(entries)
    for index, found in names.items():
        if named[sequences[index]] >= max(2, lengths[sequences[index]] / 3):
            result[index] = _named(entries[index], found)
    return result


def _with_paragraph_names(entries: list[Entry]) -> list[Entry]:
    """« Brume. Elle cache... » names its paragraph, where the next or the last one is named so too."""
    names = {
        index: found
        for index, entry in enumerate(entries)
        if entry.role == "paragraph" and not entry.title and (found := _FIRST_SENTENCE.match(entry.text))
        if ":" not in found[0] and _is_name(found[1]) and not opens_sentence(found[1])
    }
    return [
        _named(entry, names[index])
        if index in names and (index - 1 in names or index + 1 in names)
        else entry
        for index, entry in enumerate(entries)
    ]


def _named(entry: Entry, name: re.Match[str]) -> Entry:
    return replace(entry, title=name[1].strip(), text=entry.text[name.end() :])


def _is_name(words: str) -> bool:
    if words.partition(" (")[0].strip().count(" ") > 3 or words.count("(") != words.count(")"):
        return False
    is_sentence = opens_sentence(words) and words.strip().count(" ") > 2
    return in_capitals(words) or not (is_sentence or is_aside(words) or _COMMAND.match(words))
