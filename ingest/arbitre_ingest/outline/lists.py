"""Where a numbered paragraph, a bullet, an item, a table or a plain paragraph goes."""

from arbitre_ingest.french.labels import label_of
from arbitre_ingest.french.markers import HUNDREDS
from arbitre_ingest.french.sentences import ends_sentence
from arbitre_ingest.outline.branch import Branch
from arbitre_ingest.outline.entries import Entry

_LISTED = ("numbered", "bullet", "item")
_HEADS = ("heading", "question")
_LONGEST_LIST_LABEL = 40
_SHORTEST_GLOSSARY = 4


class Lists:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch
        self._entries = branch.entries
        self._captions: set[int] = set()
        """Labels between two lists, and the bold items above them. Each holds the list that follows it."""

    def numbered(self, entry: Entry) -> int:
        """A number with no predecessor in sight starts a list, beside any open one of its style."""
        if (depth := self._branch.by_number(entry)) is not None:
            return depth
        for depth, _, other in self._branch.upwards():
            if _same_style(entry, other):
                return depth - 1
            if other.role == "heading" and (not other.number or other.level or entry.role != "heading"):
                break
        return self._new_list(entry)

    def bullet(self, entry: Entry) -> int:
        for depth, _, other in self._branch.upwards():
            if other.bullet == entry.bullet:
                return depth - 1
            if other.role in _HEADS:
                break
        return self._new_list(entry)

    def item(self, index: int, entry: Entry) -> int:
        if entry.number and (depth := self._branch.by_number(entry)) is not None:
            return depth
        if (
            entry.level == 1
            and self._follows_gap(index)
            and (depth := self._branch.deepest(lambda place, _: place in self._captions))
        ):
            return depth - 1
        items = self._open_items()
        if not items:
            return self._new_list(entry)
        if (twin := self._misnested_twin(entry, items)) is not None:
            return twin - 1
        depth, nearest = next(
            ((depth, item) for depth, item in items if item.level <= entry.level), items[-1]
        )
        if nearest.level >= entry.level:
            return self._beside(entry, depth)
        last = self._entries[self._branch.open[-1]]
        return len(self._branch.open) if last.role == "paragraph" and last.text.endswith(":") else depth

    def paragraph(self, index: int, entry: Entry) -> int:
        branch = self._branch
        if entry.level and (
            depth := branch.deepest(lambda _, other: other.role == "item" and other.level <= entry.level)
        ):
            return depth
        if index and self._entries[index - 1].role == "item" and self._is_list_label(index):
            return self._caption(index)
        return branch.deepest(lambda place, other: self._goes_on(place, other, index))

    def row(self) -> int:
        branch = self._branch
        if branch.open and self._entries[branch.open[-1]].role == "row":
            return len(branch.open) - 1
        return branch.deepest(
            lambda place, other: (
                other.role in _HEADS
                or place in branch.successor
                or (branch.is_last(place) and (other.text.endswith(":") or other.number is not None))
            )
        )

    def _beside(self, entry: Entry, depth: int) -> int:
        """Bullets amid a numbered list belong to their step. Numbers after bullets are a new list."""
        place = self._branch.open[depth - 1]
        other = self._entries[place]
        if (
            other.printed
            and not entry.printed
            and (place in self._branch.successor or other.text.endswith(":"))
        ):
            return depth
        parent = self._branch.parent_at(depth - 1)
        is_introduced = parent is not None and self._entries[parent].role == "paragraph"
        return depth - 1 - bool(is_introduced and entry.printed and not other.printed)

    def _new_list(self, entry: Entry) -> int:
        return self._branch.deepest(lambda place, other: self._takes_list(place, other, entry))

    def _takes_list(self, place: int, other: Entry, entry: Entry) -> bool:
        if other.role == "heading":
            return True
        if entry.role == "heading":
            return other.role == "numbered" and place in self._branch.successor
        if other.role == "question" or place in self._captions:
            return True
        if other.number and (other.role == "numbered" or entry.role != "item"):
            return True
        if not self._branch.is_last(place) or other.role not in ("paragraph", "bullet", "item"):
            return False
        if other.role == "paragraph":
            return other.text.endswith(":") or bool(other.title) or self._is_list_label(place)
        return entry.role != "numbered" or other.text.endswith(":")

    def _is_list_label(self, index: int) -> bool:
        """A few words with no punctuation, right above a list."""
        entry, below = self._entries[index], self._branch.below(index)
        if entry.title or len(entry.text) > _LONGEST_LIST_LABEL or "\n" in entry.text:
            return False
        return not ends_sentence(entry.text) and below is not None and below.role in _LISTED

    def _caption(self, index: int) -> int:
        above = self._entries[index - 1]
        if above.block.markup.strong == (above.text,):
            self._captions.add(index - 1)
        depth = self._branch.deepest(
            lambda place, other: (
                other.role in (*_HEADS, "bullet", "numbered")
                or (other.role == "item" and place in self._captions)
            )
        )
        self._captions.add(index)
        return depth

    def _open_items(self) -> list[tuple[int, Entry]]:
        """The open items of the current list, from the deepest, with their depths."""
        items: list[tuple[int, Entry]] = []
        for depth, place, other in self._branch.upwards():
            if other.role in _HEADS or place in self._captions:
                break
            if other.role == "item":
                items.append((depth, other))
        return items

    def _follows_gap(self, index: int) -> bool:
        """A blank line, in a list that otherwise has one item a line."""
        above = self._entries[max(index - 3, 0) : index + 1]
        lines = [entry.block.line or 0 for entry in above if entry.role == "item"]
        return len(lines) == 4 and lines[2] - lines[0] == 2 and lines[3] - lines[2] == 2

    def _misnested_twin(self, entry: Entry, items: list[tuple[int, Entry]]) -> int | None:
        """An item whose bullet is not its neighbours' but that of an item above belongs beside that one."""
        if not entry.bullet or items[0][1].level < entry.level:
            return None
        depth, nearest = next(
            ((depth, item) for depth, item in items if item.level <= entry.level), items[-1]
        )
        if nearest.bullet == entry.bullet:
            return depth
        return next(
            (depth for depth, item in items if item.level < entry.level and item.bullet == entry.bullet), None
        )

    def _goes_on(self, place: int, other: Entry, index: int) -> bool:
        """The paragraph at `index` still belongs to an open entry."""
        entry, has_successor = self._entries[index], place in self._branch.successor
        if other.role in _HEADS:
            is_last_step = other.previous is not None and not has_successor and not other.level
            return not (is_last_step and self._opens_glossary(index))
        if other.number:
            is_clause = other.is_dotted and other.number.printed.rstrip(".)")[-1].isdigit()
            return has_successor or is_clause or (other.role == "numbered" and bool(entry.level))
        below = self._branch.below(index)
        is_between_bullets = other.role == "bullet" and below is not None and below.bullet == other.bullet
        return (
            is_between_bullets and bool(entry.level or label_of(entry.text)) and not entry.text.endswith(":")
        )

    def _opens_glossary(self, index: int) -> bool:
        """A run of definitions after the last step of the last phase is no part of that phase."""
        run = self._entries[index : index + _SHORTEST_GLOSSARY]
        after_steps = any(other.role == "numbered" for _, _, other in self._branch.upwards())
        return (
            after_steps
            and sum(entry.role == "paragraph" and bool(entry.title) for entry in run) == _SHORTEST_GLOSSARY
        )


def _same_style(entry: Entry, other: Entry) -> bool:
    one, two = entry.number, other.number
    if not one or not two or one.style != two.style or other.is_ranked_heading:
        return False
    if one.path[0] < HUNDREDS <= two.path[0]:
        return False
    if other.is_dotted:
        return len(one.path) == len(two.path) or (
            len(one.path) < len(two.path) and one.path[0] == two.path[0] + 1
        )
    return not entry.is_dotted and entry.role == other.role and one.punctuation == two.punctuation
