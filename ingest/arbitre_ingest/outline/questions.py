"""A FAQ's questions, each with the start of its answer."""

import re
from dataclasses import replace

from arbitre_ingest.blocks import Markup
from arbitre_ingest.mend.markers import typed_answer, typed_question
from arbitre_ingest.outline.entries import LONGEST_QUESTION, LONGEST_TITLE, Entry, Role

_ANSWER_IN_LINE = re.compile(r"(?<=[?.)»])\s(?:R|A|Rép\.?|Réponse|Answer) ?[:.] ")
_QUESTION_MARK = re.compile(r"\?[ »)\"]{0,3}$")
_FEWEST_BARE = 2


def find_questions(entries: list[Entry]) -> list[Entry]:
    """Questions typed « Q : », set in bold, or standing alone before their answers."""
    bare = {
        index for index in range(len(entries) - 1) if _is_bare_question(entries[index], entries[index + 1])
    }
    found: list[Entry] = []
    for index, entry in enumerate(entries):
        typed = _typed(entry)
        if typed:
            entry = typed
        elif index in bare and (len(bare) >= _FEWEST_BARE or entry.text in entry.block.markup.strong):
            entry = replace(entry, role="question")
        elif bold := _bold_question(entry):
            entry = bold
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
    own, other = entry.block.markup, below.block.markup
    markup = Markup(own.anchors + other.anchors, own.links + other.links, own.strong + other.strong)
    return replace(entry, text=below.text, block=replace(entry.block, markup=markup))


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


def _is_bare_question(entry: Entry, below: Entry) -> bool:
    if entry.role != "paragraph" or entry.title or len(entry.text) > LONGEST_TITLE:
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
