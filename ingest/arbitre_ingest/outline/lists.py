"""Where a numbered paragraph, a bullet, an item, a table or a plain paragraph goes."""

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import label_of
from arbitre_ingest.french.markers import HUNDREDS
from arbitre_ingest.french.sentences import ends_sentence
from arbitre_ingest.outline.branch import Branch

_LISTED = ("numbered", "bullet", "item")
_HEADS = ("heading", "question")
_MAX_LIST_LABEL_CHARACTERS = 40


class Lists:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch
        self._blocks = branch.blocks
        self._captions: set[int] = set()
        """Labels between two lists, and the bold items above them. Each holds the list that follows it."""

    def numbered(self, block: Block) -> int:
        """A number with no predecessor in sight starts a list, beside any open one of its style."""
        if (depth := self._branch.by_number(block)) is not None:
            return depth
        for depth, _, other in self._branch.upwards():
            if _same_style(block, other):
                return depth - 1
            if other.kind == "heading" and (not other.counter or other.level or block.kind != "heading"):
                break
        return self._new_list(block)

    def bullet(self, block: Block) -> int:
        for depth, _, other in self._branch.upwards():
            if other.bullet == block.bullet:
                return depth - 1
            if other.kind in _HEADS:
                break
        return self._new_list(block)

    def item(self, index: int, block: Block) -> int:
        if block.counter and (depth := self._branch.by_number(block)) is not None:
            return depth
        if (
            block.level == 1
            and self._follows_gap(index)
            and (depth := self._branch.deepest(lambda place, _: place in self._captions))
        ):
            return depth - 1
        items = self._open_items()
        if not items:
            return self._new_list(block)
        if (twin := self._misnested_twin(block, items)) is not None:
            return twin - 1
        depth, nearest = next(
            ((depth, item) for depth, item in items if item.level <= block.level), items[-1]
        )
        if nearest.level >= block.level:
            return self._beside(block, depth)
        last = self._blocks[self._branch.open[-1]]
        return len(self._branch.open) if last.kind == "paragraph" and last.text.endswith(":") else depth

    def paragraph(self, index: int, block: Block) -> int:
        branch = self._branch
        if block.level and (
            depth := branch.deepest(lambda _, other: other.kind == "item" and other.level <= block.level)
        ):
            return depth
        if index and self._blocks[index - 1].kind == "item" and self._is_list_label(index):
            return self._caption(index)
        return branch.deepest(lambda place, other: self._goes_on(place, other, index))

    def row(self) -> int:
        branch = self._branch
        if branch.open and self._blocks[branch.open[-1]].cells:
            return len(branch.open) - 1
        return branch.deepest(
            lambda place, other: (
                other.kind in _HEADS
                or place in branch.successor
                or (branch.is_last(place) and (other.text.endswith(":") or other.counter is not None))
            )
        )

    def _beside(self, block: Block, depth: int) -> int:
        """Bullets amid a numbered list belong to their step. Numbers after bullets are a new list."""
        place = self._branch.open[depth - 1]
        other = self._blocks[place]
        if (
            other.number
            and not block.number
            and (place in self._branch.successor or other.text.endswith(":"))
        ):
            return depth
        parent = self._branch.parent_at(depth - 1)
        is_introduced = parent is not None and self._blocks[parent].kind == "paragraph"
        return depth - 1 - bool(is_introduced and block.number and not other.number)

    def _new_list(self, block: Block) -> int:
        return self._branch.deepest(lambda place, other: self._takes_list(place, other, block))

    def _takes_list(self, place: int, other: Block, block: Block) -> bool:
        if other.kind == "heading":
            return True
        if block.kind == "heading":
            return other.kind == "numbered" and place in self._branch.successor
        if other.kind == "question" or place in self._captions:
            return True
        if other.counter and (other.kind == "numbered" or block.kind != "item"):
            return True
        if not self._branch.is_last(place) or other.kind not in ("paragraph", "bullet", "item"):
            return False
        if other.kind == "paragraph":
            return other.text.endswith(":") or bool(other.title) or self._is_list_label(place)
        return block.kind != "numbered" or other.text.endswith(":")

    def _is_list_label(self, index: int) -> bool:
        """A few words with no punctuation, right above a list."""
        block, below = self._blocks[index], self._branch.below(index)
        if block.title or len(block.text) > _MAX_LIST_LABEL_CHARACTERS or "\n" in block.text:
            return False
        return not ends_sentence(block.text) and below is not None and below.kind in _LISTED

    def _caption(self, index: int) -> int:
        above = self._blocks[index - 1]
        if above.markup.strong == (above.text,):
            self._captions.add(index - 1)
        depth = self._branch.deepest(
            lambda place, other: (
                other.kind in (*_HEADS, "bullet", "numbered")
                or (other.kind == "item" and place in self._captions)
            )
        )
        self._captions.add(index)
        return depth

    def _open_items(self) -> list[tuple[int, Block]]:
        """The open items of the current list, from the deepest, with their depths."""
        items: list[tuple[int, Block]] = []
        for depth, place, other in self._branch.upwards():
            if other.kind in _HEADS or place in self._captions:
                break
            if other.kind == "item":
                items.append((depth, other))
        return items

    def _follows_gap(self, index: int) -> bool:
        """A blank line, in a list that otherwise has one item a line."""
        above = self._blocks[max(index - 3, 0) : index + 1]
        lines = [block.line or 0 for block in above if block.kind == "item"]
        return len(lines) == 4 and lines[2] - lines[0] == 2 and lines[3] - lines[2] == 2

    def _misnested_twin(self, block: Block, items: list[tuple[int, Block]]) -> int | None:
        """An item whose bullet is not its neighbours' but that of an item above belongs beside that one."""
        if not block.bullet or items[0][1].level < block.level:
            return None
        depth, nearest = next(
            ((depth, item) for depth, item in items if item.level <= block.level), items[-1]
        )
        if nearest.bullet == block.bullet:
            return depth
        return next(
            (depth for depth, item in items if item.level < block.level and item.bullet == block.bullet), None
        )

    def _goes_on(self, place: int, other: Block, index: int) -> bool:
        """The paragraph at `index` still belongs to an open block."""
        block, has_successor = self._blocks[index], place in self._branch.successor
        if other.kind in _HEADS:
            return True
        if other.counter:
            is_clause = other.is_dotted and other.counter.printed.rstrip(".)")[-1].isdigit()
            return has_successor or is_clause or (other.kind == "numbered" and bool(block.level))
        below = self._branch.below(index)
        is_between_bullets = other.kind == "bullet" and below is not None and below.bullet == other.bullet
        return (
            is_between_bullets and bool(block.level or label_of(block.text)) and not block.text.endswith(":")
        )


def _same_style(block: Block, other: Block) -> bool:
    one, two = block.counter, other.counter
    if not one or not two or one.style != two.style or other.is_ranked_heading:
        return False
    if one.path[0] < HUNDREDS <= two.path[0]:
        return False
    if other.is_dotted:
        return len(one.path) == len(two.path) or (
            len(one.path) < len(two.path) and one.path[0] == two.path[0] + 1
        )
    return not block.is_dotted and block.kind == other.kind and one.punctuation == two.punctuation
