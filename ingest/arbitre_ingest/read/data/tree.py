"""Nested data to blocks: a tree of rules, a FAQ, card lists, or any mix of them."""

import re
from dataclasses import replace

from arbitre_ingest.blocks import Block, BlockKind, Reading, markup_of, with_figures
from arbitre_ingest.provenance import ShownLine, Source
from arbitre_ingest.read.data.field_names import FieldRole, announced_by, role_of, stem_of, words_of
from arbitre_ingest.read.data.forms import (
    WRAPPERS,
    are_names,
    as_title,
    figures_in,
    headed_rows,
    heading_rank,
    is_chapter,
    is_for_programs,
    is_number,
    is_row,
    is_short,
    keyed_entries,
    table_of,
)
from arbitre_ingest.read.data.languages import localised
from arbitre_ingest.read.data.prose import one_line, prose_blocks
from arbitre_ingest.read.data.records import faces, field_text, is_address, record
from arbitre_ingest.read.data.shape import Shape, shape_of
from arbitre_ingest.read.data.shown import MIN_PROSE_WORDS, value_lines
from arbitre_ingest.read.data.values import Fields, Value
from arbitre_ingest.read.decoding import tidy
from arbitre_ingest.read.metadata import stated
from arbitre_ingest.read.styled.runs import anchored
from arbitre_kb.folding import plain
from arbitre_kb.model import Finding

_RULE_NUMBER = re.compile(r"\d{1,4}(?:\.\d{1,3})+[a-z]?\.?")
_COUNT = re.compile(r"\d{1,4}\.?")
_PROPERTIES = {"meta", "metadata", "info"}
_GLOSSARIES = {"glossary", "glossaire", "definitions", "lexique", "errata"}
_MAX_KEY_CHARACTERS = 120


def read_tree(value: Value, hint: FieldRole | None) -> Reading:
    value = localised(value)
    metadata: dict[str, str] = {}
    if isinstance(value, Fields) and any(not isinstance(item, str) for item in value.values()):
        metadata, value = _with_metadata_apart(value)
    tree = Tree()
    tree.add(value, 1, hint)
    return Reading(tree.blocks, metadata, tree.findings, shown=list(value_lines(value, MIN_PROSE_WORDS)))


def _with_metadata_apart(top: Fields) -> tuple[dict[str, str], Fields]:
    if any(role_of(name) in ("trait", "flavour") for name in top):
        return {}, top
    holders = [top, *(item for name, item in top.items() if name in _PROPERTIES and isinstance(item, Fields))]
    metadata = stated((name, holder.text(name)) for holder in holders for name in holder)
    rest = (
        (name, item)
        for name, item in top.items()
        if name not in _PROPERTIES and not stated([(name, top.text(name))]).items() & metadata.items()
    )
    return metadata, Fields(rest, top.line)


class Tree:
    """Gathers blocks. `level` ranks the next headings; `depth` counts the numbered rules around."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.findings: list[Finding] = []
        self.shown: list[ShownLine] = []
        self._last_level = 0

    def add(self, value: Value, level: int, hint: FieldRole | None = None, depth: int = 0) -> None:
        if isinstance(value, str):
            self.blocks += (_inside(block, depth) for block in prose_blocks(value, level))
        elif isinstance(value, Fields):
            self._add_object(value, level, hint, depth)
        elif hint != "table" and (rows := headed_rows(value)):
            self.add_entries([("", row) for row in rows], level, hint, depth)
        elif hint != "table" and are_names(value):
            names = [one_line(name) for name in value if isinstance(name, str)]
            self.blocks += (
                Block("record", title=name) if hint == "cards" else Block("item", name, depth + 1)
                for name in names
            )
        elif hint == "table" or (value and all(map(is_row, value))):
            self.blocks += table_of(value)
        elif all(isinstance(item, Fields) for item in value):
            self.add_entries([("", item) for item in value if isinstance(item, Fields)], level, hint, depth)
        else:
            is_list = any(isinstance(item, str) for item in value) and any(map(_is_labelled_line, value))
            for item in value:
                if is_list:
                    self._add_item(item, level, depth)
                else:
                    self.add(item, level, hint, depth)

    def _add_item(self, item: Value, level: int, depth: int) -> None:
        """One line of a list of sentences. YAML makes an object of the one that holds a colon."""
        start = len(self.blocks)
        if isinstance(item, Fields) and _is_labelled_line(item):
            ((label, rest),) = item.items()
            is_inline = isinstance(rest, str)
            self.add(f"{label} : {rest}" if is_inline else [f"{label} :", rest], level, None, depth + 1)
        else:
            self.add(item, level, None, depth + 1)
        if start < len(self.blocks) and self.blocks[start].kind == "paragraph":
            self.blocks[start] = replace(self.blocks[start], kind="item", level=depth + 1)

    def add_entries(
        self,
        entries: list[tuple[str, Fields]],
        level: int,
        hint: FieldRole | None,
        depth: int = 0,
        label: str = "",
        shape: Shape | None = None,
    ) -> None:
        """Like objects, each with its key if it has one. `label` is the type of the cards that state none."""
        entries = [(key, face) for key, entry in entries for face in faces(entry)]
        shape = shape or shape_of([entry for _, entry in entries], hint, keyed=any(key for key, _ in entries))
        if shape.is_guessed:
            finding = Finding(
                "guess",
                f"names were taken from the field « {tidy(shape.titles[0])} »",
                topic="names_from_field",
                subject=tidy(shape.titles[0]),
            )
            self.findings += [finding] * (finding not in self.findings[-1:])
        group = ""
        for key, entry in entries:
            if shape.are_cards and (card := record(entry, shape, key, label)):
                self.blocks.append(card)
                continue
            if (rank := heading_rank(entry)) and (name := next(iter(shape.text_fields(entry)), None)):
                self._add_heading(entry.text(name), level + rank - 1, line=entry.line)
                continue
            grouping = next(
                (name for name in entry if role_of(name) == "group" and name not in shape.titles), None
            )
            heading = entry.text(grouping)
            if heading and not _COUNT.fullmatch(heading) and not _RULE_NUMBER.fullmatch(heading):
                if plain(heading) != plain(group):
                    self._add_heading(heading, level, line=entry.line)
                group, entry = heading, Fields((p for p in entry.items() if p[0] != grouping), entry.line)
            self._add_rule(key, entry, shape, level + bool(group), depth)

    def _add_object(self, fields: Fields, level: int, hint: FieldRole | None, depth: int) -> None:
        if entries := keyed_entries(fields):
            self.add_entries(entries, level, hint, depth)
        elif any(role_of(name) in ("name", "title", "question") and fields.text(name) for name in fields):
            self.add_entries([("", fields)], level, hint, depth)
        elif hint == "cards" and all(_is_card_text(name, value) for name, value in fields.items()):
            cards = [(name, Fields([("text", text)], fields.line)) for name, text in fields.items()]
            self.add_entries(cards, level, hint, depth)
        else:
            for name, value in fields.items():
                self._add_named(name, value, level, hint, depth)

    def _add_rule(self, key: str, entry: Fields, shape: Shape, level: int, depth: int) -> None:
        by_role = {role_of(name): name for name in reversed(entry) if entry[name]}
        asked = by_role.get("question") or by_role.get("name") or by_role.get("title")
        is_question = bool(entry.text(asked)) and ("answer" in by_role or role_of(asked or "") == "question")
        title_field = asked if is_question else shape.title_field(entry)
        identifier = entry.text(by_role.get("id"))
        numbered = next(
            (by_role[role] for role in ("number", "group") if is_number(entry, by_role.get(role))), None
        )
        printed = (
            name for name in (key, identifier) if _RULE_NUMBER.fullmatch(name) or _numbers_parts(name, entry)
        )
        number = entry.text(numbered) or next(printed, "")
        if (
            not title_field
            and not depth
            and key in ("", number)
            and is_chapter(entry.text(by_role.get("text")), entry)
        ):
            title_field = by_role["text"]
        title = entry.text(title_field) or ("" if key == number else as_title(key))
        start = len(self.blocks)
        if is_question:
            self._add_heading(title, 0, number, entry.line)
        elif title:
            self._add_heading(title, level, number, entry.line)
        level, depth = (level + 1, 0) if title else (level, depth + bool(number))
        used = {title_field, numbered, by_role.get("id") if identifier else None}
        is_text = {name: name in shape.texts or role_of(name) in ("text", "answer") for name in entry}
        has_text = any(role in by_role for role in ("text", "answer", "rules"))
        # Sections come last, or what follows them would stand under their last heading.
        figures = {name: found for name in entry if (found := figures_in(name, entry[name]))}
        for name in sorted(entry, key=lambda name: (not is_text[name], not isinstance(entry[name], str))):
            if name in used or name in figures:
                continue
            if is_text[name]:
                self.add(entry[name], level, "rules", depth)
            elif not (has_text and is_for_programs(name, entry)):
                self._add_named(name, entry[name], level, None, depth, is_remark=True)
        if start < len(self.blocks):
            first = anchored(self.blocks[start], [tidy(name) for name in (identifier, key) if name])
            if number and not title and first.kind == "paragraph":
                first = replace(first, kind="item", level=depth, number=tidy(number))
            first = with_figures(first, (figure for found in figures.values() for figure in found))
            self.blocks[start] = replace(first, source=Source(line=entry.line))

    def _add_named(
        self, name: str, value: Value, level: int, hint: FieldRole | None, depth: int, is_remark: bool = False
    ) -> None:
        """A value under a key, which may be a mere wrapper, a label, a rule's number or a title."""
        role, word = role_of(name), "".join(words_of(name))
        if self.blocks and (figures := figures_in(name, value)):
            self.blocks[-1] = with_figures(self.blocks[-1], figures)
            return
        if not value or role == "technical" or name.startswith(("@", "$")) or is_address(value):
            return
        is_wrapper = word in WRAPPERS or role in ("rules", "cards", "table", "text")
        is_wrapper |= role == "question" and not isinstance(value, str)
        in_series = role_of(stem_of(name)) if stem_of(name) != name and isinstance(value, str) else None
        # Without a heading of their own, these would fall under the last section.
        stands_apart = word in _GLOSSARIES or (
            (word == "faq" or role == "cards") and level == 1 and self.blocks
        )
        if is_wrapper and not stands_apart:
            self.add(value, level, hint if word in WRAPPERS else role, depth)
        elif _RULE_NUMBER.fullmatch(name) or (_COUNT.fullmatch(name) and isinstance(value, str)):
            entry = value if isinstance(value, Fields) else Fields([("number", name), ("text", value)])
            self.add_entries([(name if entry is value else "", entry)], level, "rules", depth)
        elif in_series == "question" and isinstance(value, str):
            self._add_heading(value, 0)
        elif in_series == "answer" and self.blocks and self.blocks[-1].kind == "question":
            self.add(value, level + 1, "rules")
        elif name.rstrip().endswith("?"):
            self._add_heading(name, 0)
            self.add(value, level + 1, "rules")
        elif self._is_label(value, level, is_remark):
            if text := field_text(name, value):
                self.blocks.append(Block("item", f"{as_title(name)} : {text}", depth + 1))
        elif len(name) > _MAX_KEY_CHARACTERS or (is_remark and (isinstance(value, str) or is_row(value))):
            self.add([f"{as_title(name)} :", value], level, hint, depth)
        elif isinstance(value, Fields) and hint != "cards" and _has_title(value):
            self.add_entries([(name, value)], level, announced_by(name) or hint, depth)
        else:
            self._add_section(name, value, level, announced_by(name) or hint)

    def _is_label(self, value: Value, level: int, is_remark: bool) -> bool:
        """A short value is one line, unless that line would fall under the section before it."""
        if is_remark:
            return is_short(value, nested=True) or (isinstance(value, str) and "\n" not in value)
        return is_short(value, nested=False) and self._last_level < level

    def _add_section(self, name: str, value: Value, level: int, hint: FieldRole | None) -> None:
        start = len(self.blocks)
        self._add_heading(as_title(name), level)
        below = len(self.blocks)
        self.add(value, level + 1, hint)
        if len(self.blocks) == below:
            del self.blocks[start:]

    def _add_heading(self, title: str, level: int, number: str = "", line: int | None = None) -> None:
        """Level 0 is a question's."""
        if text := one_line(title):
            markup = markup_of(prose_blocks(title))
            kind: BlockKind = "heading" if level else "question"
            self.blocks.append(
                Block(kind, text, level, tidy(number) or None, source=Source(line=line), markup=markup)
            )
            self._last_level = level or self._last_level


def _numbers_parts(identifier: str, entry: Fields) -> bool:
    """`3.`, or `3` above `3.1`, is a chapter's number. A bare `3` may be a database's."""
    if not _COUNT.fullmatch(identifier):
        return False
    parts = (item for value in entry.values() if isinstance(value, list) for item in value[:1])
    names = (
        part.text(name)
        for part in parts
        if isinstance(part, Fields)
        for name in part
        if role_of(name) == "id"
    )
    return identifier.endswith(".") or any(name.startswith(f"{identifier}.") for name in names)


def _has_title(fields: Fields) -> bool:
    return any(role_of(name) == "title" and fields.text(name) for name in fields)


def _is_card_text(name: str, value: Value) -> bool:
    """In a list of cards, a text under a name that is no field's."""
    return isinstance(value, str) and role_of(name) is None and name[:1].isupper() and not name.endswith("?")


def _is_labelled_line(item: Value) -> bool:
    return isinstance(item, Fields) and len(item) == 1 and all(name[:1].isupper() for name in item)


def _inside(block: Block, depth: int) -> Block:
    return (
        replace(block, level=block.level + depth) if depth and block.kind in ("paragraph", "item") else block
    )
