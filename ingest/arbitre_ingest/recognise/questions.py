"""A FAQ's questions, each with the start of its answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.blocks import Block, BlockKind, joined
from arbitre_ingest.french.markers import typed_answer, typed_question

MAX_CHARACTERS = {"heading": 400, "question": 2000}

_ANSWER_IN_LINE = re.compile(r"(?<=[?.)»])\s(?:R|A|Rép\.?|Réponse|Answer) ?[:.] ")
_QUESTION_MARK = re.compile(r"\?[ »)\"]{0,3}$")
_ANSWERED_IN_LINE = re.compile(r"([A-ZÀ-ÖØ-ÞŒ][^?\n]{8,300}\?)\s(?=[A-ZÀ-ÖØ-ÞŒ][^?]*$)")
_OPEN_QUESTION = re.compile(r"(?:Comment|Combien|Pourquoi|Quand|Qui|Que|Quel(?:le)?s?|Où) [^.!?]{3,60}\?")
_MIN_BARE_QUESTIONS = 2
_MAX_QUESTION_PARTS = 4


def by_wording(blocks: list[Block]) -> list[Block]:
    """Questions typed « Q : », set in bold, or standing alone before their answers."""
    blocks = list(_with_whole_questions(blocks))
    in_line = {index: asked for index, block in enumerate(blocks) if (asked := _answered_in_line(block))}
    bare = {index for index in range(len(blocks) - 1) if _is_bare_question(blocks[index], blocks[index + 1])}
    found: list[Block] = []
    for index, block in enumerate(blocks):
        typed = _typed(block)
        if typed:
            block = typed
        elif index in bare and (len(bare) >= _MIN_BARE_QUESTIONS or _stands_out(block)):
            block = replace(block, kind="question")
        elif bold := _bold_question(block):
            block = bold
        elif index in in_line and (index - 1 in in_line or index + 1 in in_line):
            block = in_line[index]
        elif (
            found
            and found[-1].kind in ("question", "heading")
            and block.kind in ("paragraph", "item", "bullet")
        ):
            answer = typed_answer(block.text) if found[-1].asks else None
            block = block if answer is None else _as_answer(block, answer)
        found.append(block)
    return found


def _as_answer(block: Block, text: str) -> Block:
    return replace(block, kind="paragraph", level=0, number=None, title=None, bullet=None, text=text)


def _typed(block: Block) -> Block | None:
    if block.kind not in ("paragraph", "item", "bullet", "heading", "question"):
        return None
    whole = f"{block.title} : {block.text}" if block.title and block.kind != "question" else block.text
    typed = typed_question(whole)
    if not typed or ("?" not in whole and whole[1] in ").-/ " and ":" not in whole[:4]):
        return None
    question, *answer = _ANSWER_IN_LINE.split(typed[1], 1)
    if len(question) > MAX_CHARACTERS["question"]:
        return None
    kind: BlockKind = "heading" if block.is_ranked_heading else "question"
    block = replace(block, kind=kind, number=block.number or typed[0], title=None, text=question)
    return replace(block, title=question, text=answer[0]) if answer else block


def _with_whole_questions(blocks: list[Block]) -> Iterator[Block]:
    """All that stands between « Q : » and « R : » is the question."""
    end = 0
    for index, block in enumerate(blocks):
        if index < end:
            continue
        if block.kind == "paragraph" and typed_question(block.text) and (rest := _rest(blocks, index)):
            parts = [block, *rest]
            text = " ".join(part.text for part in parts)
            if len(text) <= MAX_CHARACTERS["question"] and not _ANSWER_IN_LINE.search(text):
                block, end = joined(parts, text), index + len(parts)
        yield block


def _rest(blocks: list[Block], question: int) -> list[Block]:
    """The paragraphs between a question and its typed answer, if one is near."""
    below = blocks[question + 1 : question + 1 + _MAX_QUESTION_PARTS]
    for count, block in enumerate(below):
        if block.kind != "paragraph" or block.title or typed_question(block.text):
            break
        if typed_answer(block.text) is not None:
            return below[:count]
    return []


def _may_ask(block: Block) -> bool:
    is_outer = block.kind in ("paragraph", "bullet") or (block.kind == "item" and block.level == 1)
    return is_outer and not block.title


def _stands_out(question: Block) -> bool:
    return question.text in question.markup.strong or bool(_OPEN_QUESTION.fullmatch(question.text))


def _answered_in_line(block: Block) -> Block | None:
    found = _ANSWERED_IN_LINE.match(block.text) if "?" in block.text and _may_ask(block) else None
    if not found or ". " in found[1]:
        return None
    answer = block.text[found.end() :]
    return replace(block, kind="question", title=found[1], text=typed_answer(answer) or answer)


def _is_bare_question(block: Block, below: Block) -> bool:
    if not _may_ask(block) or len(block.text) > MAX_CHARACTERS["heading"]:
        return False
    if block.kind != "paragraph" and (below.kind != "paragraph" or below.level < block.level):
        return False
    is_answered = below.kind in ("paragraph", "item", "bullet") and not _QUESTION_MARK.search(below.text[-5:])
    return is_answered and bool(_QUESTION_MARK.search(block.text[-5:]))


def _bold_question(block: Block) -> Block | None:
    """A question in bold, with its answer on the same line."""
    if block.kind != "paragraph":
        return None
    if block.title:
        return replace(block, kind="question") if block.title.endswith("?") else None
    bold = next(iter(block.markup.strong), "")
    if not bold.endswith("?") or not block.text.startswith(bold) or len(bold) > MAX_CHARACTERS["question"]:
        return None
    answer = block.text[len(bold) :].strip()
    return replace(block, kind="question", title=bold, text=typed_answer(answer) or answer)
