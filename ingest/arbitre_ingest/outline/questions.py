"""A FAQ's questions, each with the start of its answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.blocks import joined
from arbitre_ingest.french.markers import typed_answer, typed_question
from arbitre_ingest.outline.entries import LONGEST_QUESTION, LONGEST_TITLE, Entry, Role

_ANSWER_IN_LINE = re.compile(r"(?<=[?.)»])\s(?:R|A|Rép\.?|Réponse|Answer) ?[:.] ")
_QUESTION_MARK = re.compile(r"\?[ »)\"]{0,3}$")
_ANSWERED_IN_LINE = re.compile(r"([A-ZÀ-ÖØ-ÞŒ][^?\n]{8,300}\?)\s(?=[A-ZÀ-ÖØ-ÞŒ][^?]*$)")
_OPEN_QUESTION = re.compile(r"(?:Comment|Combien|Pourquoi|Quand|Qui|Que|Quel(?:le)?s?|Où) [^.!?]{3,60}\?")
_FEWEST_BARE = 2
_MOST_QUESTION_PARTS = 4


def find_questions(entries: list[Entry]) -> list[Entry]:
    """Questions typed « Q : », set in bold, or standing alone before their answers."""
    entries = list(_with_whole_questions(entries))
    in_line = {index: asked for index, entry in enumerate(entries) if (asked := _answered_in_line(entry))}
    bare = {
        index for index in range(len(entries) - 1) if _is_bare_question(entries[index], entries[index + 1])
    }
    found: list[Entry] = []
    for index, entry in enumerate(entries):
        typed = _typed(entry)
        if typed:
            entry = typed
        elif index in bare and (len(bare) >= _FEWEST_BARE or _stands_out(entry)):
            entry = replace(entry, role="question")
        elif bold := _bold_question(entry):
            entry = bold
        elif index in in_line and (index - 1 in in_line or index + 1 in in_line):
            entry = in_line[index]
        elif (
            found
            and found[-1].role in ("question", "heading")
            and entry.role in ("paragraph", "item", "bullet")
        ):
            answer = typed_answer(entry.text) if _asks(found[-1]) else None
            entry = entry if answer is None else Entry(replace(entry.block, level=0), "paragraph", answer)
        found.append(entry)
    return found


def with_answer(entry: Entry, below: Entry | None) -> Entry | None:
    """A question with the paragraph below it as its text, if it has none yet."""
    if not entry.asks or entry.text or not below or below.role != "paragraph" or below.title or below.printed:
        return None
    block = joined([entry.block, below.block], f"{entry.block.text} {below.block.text}")
    return replace(entry, text=below.text, block=block)


def mark_questions(entries: list[Entry]) -> list[Entry]:
    return [replace(entry, asks=True) if _asks(entry) else entry for entry in entries]


def _asks(entry: Entry) -> bool:
    if entry.role == "heading":
        return bool(_QUESTION_MARK.search((entry.title or entry.text)[-5:]))
    return entry.role == "question"


def _typed(entry: Entry) -> Entry | None:
    if entry.role not in ("paragraph", "item", "bullet", "heading", "question"):
        return None
    whole = f"{entry.title} : {entry.text}" if entry.title and entry.role != "question" else entry.text
    typed = typed_question(whole)
    if not typed or ("?" not in whole and whole[1] in ").-/ " and ":" not in whole[:4]):
        return None
    question, *answer = _ANSWER_IN_LINE.split(typed[1], 1)
    if len(question) > LONGEST_QUESTION:
        return None
    role: Role = "heading" if entry.is_ranked_heading else "question"
    entry = replace(entry, role=role, printed=entry.printed or typed[0], title=None, text=question)
    return replace(entry, title=question, text=answer[0]) if answer else entry


def _with_whole_questions(entries: list[Entry]) -> Iterator[Entry]:
    """All that stands between « Q : » and « R : » is the question."""
    end = 0
    for index, entry in enumerate(entries):
        if index < end:
            continue
        if entry.role == "paragraph" and typed_question(entry.text) and (rest := _rest(entries, index)):
            parts = [entry, *rest]
            text = " ".join(part.text for part in parts)
            if len(text) <= LONGEST_QUESTION and not _ANSWER_IN_LINE.search(text):
                block = joined([part.block for part in parts], text)
                entry, end = replace(entry, text=text, block=block), index + len(parts)
        yield entry


def _rest(entries: list[Entry], question: int) -> list[Entry]:
    """The paragraphs between a question and its typed answer, if one is near."""
    below = entries[question + 1 : question + 1 + _MOST_QUESTION_PARTS]
    for count, entry in enumerate(below):
        if entry.role != "paragraph" or entry.title or typed_question(entry.text):
            break
        if typed_answer(entry.text) is not None:
            return below[:count]
    return []


def _may_ask(entry: Entry) -> bool:
    is_outer = entry.role in ("paragraph", "bullet") or (entry.role == "item" and entry.level == 1)
    return is_outer and not entry.title


def _stands_out(question: Entry) -> bool:
    return question.text in question.block.markup.strong or bool(_OPEN_QUESTION.fullmatch(question.text))


def _answered_in_line(entry: Entry) -> Entry | None:
    found = _ANSWERED_IN_LINE.match(entry.text) if "?" in entry.text and _may_ask(entry) else None
    if not found or ". " in found[1]:
        return None
    answer = entry.text[found.end() :]
    return replace(entry, role="question", title=found[1], text=typed_answer(answer) or answer)


def _is_bare_question(entry: Entry, below: Entry) -> bool:
    if not _may_ask(entry) or len(entry.text) > LONGEST_TITLE:
        return False
    if entry.role != "paragraph" and (below.role != "paragraph" or below.level < entry.level):
        return False
    is_answered = below.role in ("paragraph", "item", "bullet") and not _QUESTION_MARK.search(below.text[-5:])
    return is_answered and bool(_QUESTION_MARK.search(entry.text[-5:]))


def _bold_question(entry: Entry) -> Entry | None:
    """A question in bold, with its answer on the same line."""
    if entry.role != "paragraph":
        return None
    if entry.title:
        return replace(entry, role="question") if entry.title.endswith("?") else None
    bold = next(iter(entry.block.markup.strong), "")
    if not bold.endswith("?") or not entry.text.startswith(bold) or len(bold) > LONGEST_QUESTION:
        return None
    answer = entry.text[len(bold) :].strip()
    return replace(entry, role="question", title=bold, text=typed_answer(answer) or answer)
