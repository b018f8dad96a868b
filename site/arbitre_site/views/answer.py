"""An answer as the slots of templates/answer.html. assets/answer.js fills the same slots."""

from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from markupsafe import Markup

from arbitre_kb.model import Span
from arbitre_search.results import Answer, Passage
from arbitre_site import paths
from arbitre_site.prose import typeset, wrapped_lines
from arbitre_site.views.notes import Notes
from arbitre_site.views.pictures import Illustrations
from arbitre_site.views.results import CITED_PAGE, Slots, hit_slots, notices, slots, with_icons
from arbitre_site.wording import Words

_CHOICE = Markup('<a class="choice" rel="nofollow" href="{}">')
_CONTEXT_ROLES = ("amends", "exception", "cites", "cited_by")


def _verdict(answer: Answer) -> str:
    if answer.chosen_by == "words":
        return answer.status
    return "person" if answer.chosen_by == "person" else f"model_{answer.status}"


def _is_open(answer: Answer, passage: Passage) -> bool:
    """Only what Arbitre is sure of, or what a reader chose, is laid out as the rule."""
    if answer.status != "found" and answer.chosen_by != "person":
        return False
    if passage.role != "governs":
        return passage.role in _CONTEXT_ROLES
    return answer.chosen_by == "model" or passage is next(p for p in answer.passages if p.role == "governs")


def _previewed(passage: Passage) -> Span:
    """The deciding line, or else the one with the most words of the question."""
    spans = [(line.start, line.end) for line in passage.lines] or [(0, len(passage.text))]
    return passage.deciding or max(
        spans, key=lambda span: sum(span[0] <= start < span[1] for start, _ in passage.highlights)
    )


def _introduction(text: str, offset: int) -> str:
    """The line under which the one at this offset is indented."""
    *above, own = text[: offset + 1].split("\n")
    indent = " " * (len(own) - len(own.lstrip(" ")))
    return next((line.lstrip(" •") for line in reversed(above) if not line.startswith(indent)), "")


def _quotes(passage: Passage, text: str) -> bool:
    return all(line.lstrip(" •") in f"{passage.title}\n{passage.text}" for line in text.split("\n"))


def _citation(passage: Passage, printed: str) -> Markup:
    """Its page leads to the printed one."""
    page = CITED_PAGE.search(passage.citation)
    if not (printed and page):
        return typeset(passage.citation)
    return typeset(passage.citation[: page.start(1)]) + Markup('<a href="{}">{}</a>').format(printed, page[1])


class _Sheet:
    def __init__(
        self, asked: Mapping[str, str], answer: Answer, notes: Mapping[str, Notes], root: str, words: Words
    ) -> None:
        self.asked, self.answer, self.notes, self.root, self.words = asked, answer, notes, root, words
        self._amending = [
            each for each in answer.passages if each.role == "amends" and _is_open(answer, each)
        ]

    def _text(self, passage: Passage) -> Markup:
        """Each line is a link, which makes it the deciding one."""
        wraps = []
        for line in passage.lines:
            inner = "<mark>{}</mark>" if passage.deciding == (line.start, line.end) else "{}"
            opening = _CHOICE.format(f"?{urlencode({**self.asked, 'line': line.key})}")
            wraps.append((line.start, line.end, opening + Markup(f"{inner}</a>")))
        return wrapped_lines(passage.text, wraps)

    def _quotation(self, passage: Passage) -> Slots:
        filled = hit_slots(passage, self.notes, self.root, self.words, passage.game)
        known = self.notes[passage.game].amendments
        return filled | {
            "conditions": [each for each in passage.conditions if each.removesuffix("…") not in passage.text],
            "text": self._text(passage),
            "citation": _citation(passage, filled["printed"]),
            # An amendment that the sheet already quotes whole is not repeated under its rule.
            "amendments": [
                note
                for note in filled["amendments"]
                if not any(_quotes(each, note["text"]) for each in self._amending)
            ],
            "overrides": "\n\n".join(known[key].copied for key in passage.overridden_by if key in known),
        }

    def _heading(self, passage: Passage) -> str:
        if passage.role == "governs" and passage.overridden_by:
            return self.words["role_amended"]
        if passage.role == "governs" and any(line.key == self.asked.get("line") for line in passage.lines):
            return self.words["role_chosen"]
        known = self.notes[passage.game].amendments.values() if passage.role == "amends" else ()
        own = (note for note in known if _quotes(passage, note.text))
        named = (", ".join(filter(None, [note.kind, note.signature])) for note in own)
        return next(named, self.words[f"role_{passage.role}"])

    def passage(self, passage: Passage) -> Slots:
        reason = "" if passage.role == "governs" else passage.reason
        return self._quotation(passage) | {
            "role": passage.role,
            "heading": self._heading(passage),
            "reason": reason,
        }

    def candidate(self, passage: Passage) -> Slots:
        filled = self._quotation(passage)
        start, end = _previewed(passage)
        return filled | {
            "place": _introduction(passage.text, start) or filled["title"],
            "heading": self.words["role_definition"] if passage.role == "definition" else filled["type"],
            "preview": passage.text[start:end].removeprefix("• "),
        }


def answer_slots(
    asked: Mapping[str, str],
    answer: Answer,
    notes: Mapping[str, Notes],
    illustrations: Callable[[str], Illustrations],
    root: str,
    words: Words,
) -> Slots:
    """`asked` holds the parameters of the sheet's address: `q`, and perhaps `game` and `line`."""
    question, verdict = asked["q"], _verdict(answer)
    sheet = _Sheet(asked, answer, notes, root, words)

    def illustrated(filled: Slots, passage: Passage) -> Slots:
        known = illustrations(passage.game)
        return with_icons(filled, passage, known, root) | {"figures": known.figures_of(passage.rules)}

    passages = [illustrated(sheet.passage(each), each) for each in answer.passages if _is_open(answer, each)]
    candidates = [
        illustrated(sheet.candidate(each), each) for each in answer.passages if not _is_open(answer, each)
    ]
    return slots(
        question=question,
        status="found" if passages else answer.status,
        game=notes[answer.game].title if answer.game else "",
        verdict=words[f"status_{verdict}"],
        advice=words[f"advice_{verdict}"],
        lost=words["line_lost"] if asked.get("line") and answer.chosen_by != "person" else "",
        unknown="" if passages else ", ".join(answer.unknown_words),
        elsewhere=", ".join(answer.elsewhere) if passages else "",
        games=[
            {
                "href": f"{root}{paths.game(game, paths.ASK)}?{urlencode({'q': question})}",
                "title": notes[game].title,
            }
            for game in answer.games
        ],
        passages=passages,
        others=words["other_passages"] if passages and candidates else "",
        candidates=candidates,
        notices=notices(answer.passages, notes),
    )
