"""The headings and the questions that a document shows without declaring them: large, bold or set apart."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import COVER_LINE, WEB_ADDRESS, has_leader, is_callout, is_lead_in
from arbitre_ingest.french.letters import has_letters, letter_count
from arbitre_ingest.french.markers import opening_number, typed_answer, typed_bullet, typed_question
from arbitre_ingest.french.sentences import breaks_off, is_closed, starts_small
from arbitre_ingest.look import Look, Setting
from arbitre_ingest.recognise.chapters import with_lists_lifted
from arbitre_ingest.recognise.ranks import levels_of

_MAX_HEADING_CHARACTERS = 140
_MAX_HEADING_LINES = 3
_MAX_QUESTION_CHARACTERS = 600
_MIN_PEERS = 3
_MIN_LIST_ITEMS = 3
_MIN_PROSE_CHARACTERS = 60
_MIN_GAP_EMS = 1.55
_MAX_GAP_BELOW_EMS = 2.8
_MAX_LARGE_HEADING_WORDS = 16
_MAX_PUNCTUATED_HEADING_WORDS = 7
_MAX_PLAIN_HEADING_WORDS = 8
_MIN_HEADING_SIZE_RATIO = 0.93
_QUANTITY = re.compile(r"\d+ [a-zà-ÿ]")
_LABELLED_VALUE = re.compile(r"\D ?: \d")
_CAPTION_OR_LINK = re.compile(r"(?i)(?:ou|et|soit|fig|figure|(?:fig\.?|figure|tableau|illustration) \d+)\W*")
_STROKES = re.compile(r"(?:^|:)[-–—_=]")
_ORNAMENT = re.compile("^[•■-◅◇-◿❭-❱➔-➾] ?")
_TYPEWRITER = re.compile(r"Mono|Courier|CMTT|SFTT|Consolas")


class _Candidate(NamedTuple):
    """A short block, between its neighbours in the flow of the text."""

    before: Block | None
    block: Block
    after: Block

    @property
    def text(self) -> str:
        return self.block.text.removesuffix(self.block.setting.tail).rstrip() or self.block.text

    @property
    def unnumbered(self) -> str:
        return self.text[len(opening_number(self.text)) :].lstrip()

    @property
    def words(self) -> int:
        return sum(has_letters(word) for word in self.unnumbered.split())

    @property
    def is_numbered(self) -> bool:
        return self.unnumbered != self.text


def by_look(blocks: list[Block]) -> list[Block]:
    headings = _headings(blocks)
    questions = _questions(blocks, headings)
    levels = levels_of(blocks, [index for index in headings if index not in questions])
    marked = list(blocks)
    for index in questions:
        marked[index] = replace(blocks[index], kind="question", level=0)
    for index, level in levels.items():
        marked[index] = replace(blocks[index], kind="heading", level=level)
    return [
        part
        for index, block in enumerate(with_lists_lifted(blocks, marked))
        for part in (
            _tidied(block) if index in levels or (block.kind == "heading" and block.setting.tail) else [block]
        )
    ]


def _headings(blocks: list[Block]) -> list[int]:
    has_declared = sum(block.kind == "heading" for block in blocks) > 1
    flow = [i for i, block in enumerate(blocks) if block.kind != "note" and block.setting.role != "aside"]
    certain, doubtful = [], []
    for before, index, after in zip([None, *flow], flow, flow[1:], strict=False):
        block = blocks[index]
        if not _is_short_and_free(block):
            continue
        candidate = _Candidate(None if before is None else blocks[before], block, blocks[after])
        if block.setting.depth is not None or _is_heading(candidate, has_declared):
            certain.append(index)
        elif block.look and _stands_as_heading(candidate, block.look):
            doubtful.append(index)
    uses = Counter(blocks[index].look for index in certain)
    confirmed = [index for index in doubtful if uses[blocks[index].look] >= _MIN_PEERS]
    return _without_lists(blocks, sorted(certain + confirmed))


def _is_short_and_free(block: Block) -> bool:
    setting = block.setting
    is_free = (block.kind == "paragraph" and not block.level) or (block.kind == "item" and bool(block.number))
    is_short = setting.lines <= _MAX_HEADING_LINES and len(block.text) <= _MAX_HEADING_CHARACTERS
    is_seen = bool(block.look) or setting.scanned or setting.depth is not None
    return is_seen and is_free and is_short and setting.role != "title"


def _is_heading(candidate: _Candidate, has_declared: bool) -> bool:
    look, text = candidate.block.look, candidate.text
    if candidate.block.setting.role == "label":
        return not text.endswith(".")
    if not _may_be_title(candidate):
        return False
    if not look:
        return _is_bare_heading(candidate)
    if look.large:
        return _is_large_heading(candidate, look)
    # An author who has heading styles uses capitals to shout, and a colon to lead in.
    if has_declared and (text.endswith(":") or not (look.bold or look.underlined)):
        return False
    return _is_emphasised_heading(candidate, look)


def _may_be_title(candidate: _Candidate) -> bool:
    text = candidate.text
    if letter_count(candidate.unnumbered) < 2 or WEB_ADDRESS.search(text) or has_leader(text):
        return False
    if COVER_LINE.match(text) and candidate.block.source.sheet == 1:
        return False
    if typed_question(text) or (typed_answer(text) and not candidate.is_numbered):
        return False
    flag, _, rest = text.partition(":")
    if is_callout(flag) and rest.count(" ") > 4:
        return False
    quotation = text.startswith(("«", "“")) and text.count(" ") > 4
    return not (quotation or text.startswith(("(", "©")) or text.endswith((",", ";", "…", "...")))


def _is_large_heading(candidate: _Candidate, look: Look) -> bool:
    """Not a sentence, an epigraph, or the start of an introduction that is set large."""
    words, after = candidate.words, candidate.after
    is_sentence = candidate.text.endswith((".", "!")) and words > _MAX_PUNCTUATED_HEADING_WORDS
    is_epigraph = candidate.before is None and words > 4 and not (look.upright or look.bold)
    runs_on = len(after.text) > _MAX_HEADING_CHARACTERS and after.look == look
    return words <= _MAX_LARGE_HEADING_WORDS and not (is_sentence or is_epigraph or runs_on)


def _is_emphasised_heading(candidate: _Candidate, look: Look) -> bool:
    before, block, after = candidate
    text, words, unnumbered = candidate.text, candidate.words, candidate.unnumbered
    if look.size < _MIN_HEADING_SIZE_RATIO * min(after.setting.size, 1) or _TYPEWRITER.search(look.face):
        return False
    if starts_small(unnumbered) or _QUANTITY.match(unnumbered) or _LABELLED_VALUE.search(text):
        return False
    if (
        typed_bullet(text)
        or _STROKES.search(text)
        or is_lead_in(unnumbered)
        or is_callout(text)
        or _CAPTION_OR_LINK.fullmatch(text)
    ):
        return False
    is_strong = look.bold or look.capitals
    if text.endswith("?") and not (look.bold or look.underlined or _is_apart(block)):
        return False
    is_spaced = block.setting.gap is not None and _is_apart(block)
    is_curt = words <= (8 if candidate.is_numbered else 4) and is_strong and is_spaced
    if block.setting.lines > 2 or (text.endswith((".", "!", "»")) and not is_curt):
        return False
    if _is_next_to_same_look(candidate):
        return False
    if is_strong or look.small_capitals or look.underlined:
        return words <= (7 if text.endswith(":") else 14 if after.cells else 10)
    is_subtitle = before is not None and before.setting.size > 1.07 and not text.endswith(":")
    is_far = (after.setting.gap or 0) > _MAX_GAP_BELOW_EMS * block.setting.size
    is_caption = is_far or after.setting.size > 1.1 * block.setting.size
    return (
        words <= _MAX_PLAIN_HEADING_WORDS
        and ":" not in text[:-1]
        and _is_apart(block)
        and not (is_subtitle or is_caption)
    )


def _is_bare_heading(candidate: _Candidate) -> bool:
    """OCR keeps no bold, so a short line between a gap and prose is all that is left of a heading."""
    _, block, after = candidate
    text, unnumbered = candidate.text, candidate.unnumbered
    if block.setting.lines > 1 or not unnumbered[0].isupper() or candidate.words > _MAX_PLAIN_HEADING_WORDS:
        return False
    if is_callout(text) or breaks_off(text) or ":" in text[:-1] or not _is_apart(block):
        return False
    opens = after.wording[:1].isupper() and (
        after.setting.lines > 1 or not is_closed(after.text.rstrip(" :"))
    )
    return opens and (candidate.is_numbered or (after.text.count(" ") > 1 and not text.endswith((".", "!"))))


def _stands_as_heading(candidate: _Candidate, look: Look) -> bool:
    """It is too long, or starts with a small letter. It is a heading only if others have its look."""
    text = candidate.text
    if text.endswith((".", "!", ":")) or is_callout(text.partition(":")[0]) or not _may_be_title(candidate):
        return False
    opens = (candidate.is_numbered or text[0].isupper()) and not _LABELLED_VALUE.search(text)
    is_prominent = look.bold or look.capitals or look.large
    return opens and is_prominent and _is_apart(candidate.block) and look != candidate.after.look


def _is_next_to_same_look(candidate: _Candidate) -> bool:
    """The printed line before, beside or after it has the same look."""
    before, block, after = candidate
    if block.setting.gap is None:
        return False
    is_alone = len(after.text) >= _MIN_PROSE_CHARACTERS and _is_apart(after) and _is_apart(block)
    if block.look == after.look and not is_alone:
        return True
    is_beside = abs(block.setting.gap) < 0.1
    return before is not None and block.look == before.look and (is_beside or not _is_apart(block))


def _is_apart(block: Block) -> bool:
    return not 0 < (block.setting.gap or 0) < _MIN_GAP_EMS * block.setting.size


def _without_lists(blocks: list[Block], headings: list[int]) -> list[int]:
    """Several like lines in a row head nothing: they are a list in bold."""

    def run_of(pair: tuple[int, int]) -> object:
        block = blocks[pair[1]]
        dots = (block.number or opening_number(block.text)).rstrip(".").count(".")
        if block.look and block.look.large and block.setting.gap is not None:
            return pair
        return pair[1] - pair[0], block.look, block.setting.depth, dots

    runs = ([index for _, index in run] for _, run in groupby(enumerate(headings), run_of))
    return [index for run in runs if len(run) < _MIN_LIST_ITEMS for index in run]


def _questions(blocks: list[Block], headings: list[int]) -> set[int]:
    """Those that stand out. « Qui gagne ? » stays a heading if it shares a prominent look with others."""
    asking = {
        index: block.look
        for index, block in enumerate(blocks[:-1])
        if block.look and block.text.endswith("?") and len(block.text) <= _MAX_QUESTION_CHARACTERS
        if block.kind in ("paragraph", "item") and block.level <= 1 and not typed_question(block.text)
    }
    alike = Counter(asking.values())
    peers = Counter(blocks[index].look for index in headings if index not in asking)
    headed = set(headings)

    def is_question(index: int, look: Look) -> bool:
        if index in headed and (look.large or look.capitals or look.underlined):
            return alike[look] > max(1, peers[look]) or not (look.large or peers[look])
        is_marked = look.bold or look.underlined or blocks[index].setting.role == "label"
        return alike[look] > 1 or (is_marked and blocks[index].setting.lines <= _MAX_HEADING_LINES)

    return {index for index, look in asking.items() if is_question(index, look)}


def _tidied(heading: Block) -> list[Block]:
    """Without its ornament or final punctuation, and with its words in a lesser type as a paragraph below."""
    tail = heading.setting.tail
    cut = len(heading.text.removesuffix(tail)) or len(heading.text)
    head, rest = heading.part(0, cut), heading.part(cut, len(heading.text))
    text = head.text.rstrip(" :") if head.text.endswith(":") else head.text.removesuffix(".")
    text = _ORNAMENT.sub("", text)
    if number := opening_number(text):
        text = f"{number} {text[len(number) :].lstrip()}"
    head = replace(head, text=text, markup=head.markup.without("bold"))
    below = replace(
        rest, kind="paragraph", level=0, text=rest.text.lstrip("–— "), look=None, setting=Setting()
    )
    return [head, below] if below.text else [head]
