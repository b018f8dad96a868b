"""Nested data to blocks: a tree of rules, a FAQ, card lists, or any mix of them."""

import re
from collections import Counter
from dataclasses import replace

from arbitre_ingest.blocks import Block, BlockKind, Reading
from arbitre_ingest.read.decoding import tidy
from arbitre_ingest.read.field_names import FieldRole, announced_by, role_of, words_of
from arbitre_ingest.read.languages import localised
from arbitre_ingest.read.metadata import metadata_key, stated
from arbitre_ingest.read.prose import one_line, prose_blocks
from arbitre_ingest.read.records import faces, field_text, record
from arbitre_ingest.read.runs import anchored, merged
from arbitre_ingest.read.shape import Shape, has_parts, shape_of
from arbitre_ingest.read.values import Fields, Value
from arbitre_kb.model import Finding

_RULE_NUMBER = re.compile(r"\d{1,4}(?:\.\d{1,3})+[a-z]?\.?")
_COUNT = re.compile(r"\d{1,4}\.?")
_IDENTIFIER = re.compile(r"[a-z][a-z\d_-]*")
_WRAPPERS = {"data", "donnees", "results", "records", "list", "liste", "items", "entries", "document", "root"}
_PROPERTIES = {"meta", "metadata", "info"}
_GLOSSARIES = {"glossary", "glossaire", "definitions", "lexique", "faq", "errata"}
_LONGEST_SHORT_VALUE = 30
_LONGEST_KEY = 120


def read_tree(value: Value, hint: FieldRole | None) -> Reading:
    value = localised(value)
    metadata: dict[str, str] = {}
    if isinstance(value, Fields) and any(not isinstance(item, str) for item in value.values()):
        metadata, value = _with_metadata_apart(value)
    tree = Tree()
    tree.add(value, 1, hint)
    return Reading(tree.blocks, metadata, tree.findings)


def _with_metadata_apart(top: Fields) -> tuple[dict[str, str], Fields]:
    if any(role_of(name) in ("trait", "flavour") for name in top):
        return {}, top
    holders = [top, *(item for name, item in top.items() if name in _PROPERTIES and isinstance(item, Fields))]
    metadata = stated((name, holder.text(name)) for holder in holders for name in holder)
    rest = (
        (name, item)
        for name, item in top.items()
        if name not in _PROPERTIES and not (isinstance(item, str) and metadata_key(name))
    )
    return metadata, Fields(rest, top.line)


class Tree:
    """Gathers blocks. `level` ranks the next headings; `depth` counts the numbered rules around."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.findings: list[Finding] = []

    def add(self, value: Value, level: int, hint: FieldRole | None = None, depth: int = 0) -> None:
        if isinstance(value, str):
            self.blocks += (_inside(block, depth) for block in prose_blocks(value, level))
        elif isinstance(value, Fields):
            self._add_object(value, level, hint, depth)
        elif hint == "table" or (value and all(map(_is_row, value))):
            self._add_table(value)
        elif all(isinstance(item, Fields) for item in value):
            self.add_entries([("", item) for item in value if isinstance(item, Fields)], level, hint, depth)
        else:
            for item in value:
                self.add(item, level, hint, depth)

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
            finding = Finding("guess", f"names were taken from the field « {tidy(shape.titles[0])} »")
            self.findings += [finding] * (finding not in self.findings[-1:])
        group = ""
        for key, entry in entries:
            if shape.are_cards and (card := record(entry, shape, key, label)):
                self.blocks.append(card)
                continue
            grouping = next(
                (name for name in entry if role_of(name) == "group" and name not in shape.titles), None
            )
            heading = entry.text(grouping)
            if heading and not _COUNT.fullmatch(heading) and not _RULE_NUMBER.fullmatch(heading):
                if heading != group:
                    self._add_heading(heading, level, line=entry.line)
                group, entry = heading, Fields((p for p in entry.items() if p[0] != grouping), entry.line)
            self._add_rule(key, entry, shape, level + bool(group), depth)

    def _add_object(self, fields: Fields, level: int, hint: FieldRole | None, depth: int) -> None:
        if entries := _keyed_entries(fields):
            self.add_entries(entries, level, hint, depth)
        elif any(role_of(name) in ("name", "title", "question") and fields.text(name) for name in fields):
            self.add_entries([("", fields)], level, hint, depth)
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
            (by_role[role] for role in ("number", "group") if _is_number(entry, by_role.get(role))), None
        )
        number = entry.text(numbered) or next(filter(_RULE_NUMBER.fullmatch, (key, identifier)), "")
        title = entry.text(title_field) or ("" if key == number else _as_title(key))
        start = len(self.blocks)
        if is_question:
            self._add_heading(title, 0, number, entry.line)
        elif title:
            self._add_heading(title, level, number, entry.line)
        level, depth = (level + 1, 0) if title else (level, depth + bool(number))
        used = {title_field, numbered, by_role.get("id") if identifier else None}
        is_text = {name: name in shape.texts or role_of(name) in ("text", "answer") for name in entry}
        # Sections come last, or what follows them would stand under their last heading.
        for name in sorted(entry, key=lambda name: (not is_text[name], not isinstance(entry[name], str))):
            if name in used:
                continue
            if is_text[name]:
                self.add(entry[name], level, "rules", depth)
            elif not _is_for_programs(name, entry):
                self._add_named(name, entry[name], level, None, depth, is_remark=True)
        if start < len(self.blocks):
            first = anchored(self.blocks[start], [tidy(name) for name in (identifier, key) if name])
            if number and not title and first.kind == "paragraph":
                first = replace(first, kind="item", level=depth, number=tidy(number))
            self.blocks[start] = replace(first, line=entry.line)

    def _add_named(
        self, name: str, value: Value, level: int, hint: FieldRole | None, depth: int, is_remark: bool = False
    ) -> None:
        """A value under a key, which may be a mere wrapper, a label, a rule's number or a title."""
        role, word = role_of(name), "".join(words_of(name))
        if not value or role == "technical" or name.startswith(("@", "$")):
            return
        is_wrapper = word in _WRAPPERS or role in ("rules", "cards", "table", "text")
        if is_wrapper and not (word in _GLOSSARIES and (self.blocks or word != "faq")):
            self.add(value, level, hint if word in _WRAPPERS else role, depth)
        elif _RULE_NUMBER.fullmatch(name) or (_COUNT.fullmatch(name) and isinstance(value, str)):
            entry = value if isinstance(value, Fields) else Fields([("number", name), ("text", value)])
            self.add_entries([(name if entry is value else "", entry)], level, "rules", depth)
        elif name.rstrip().endswith("?"):
            self._add_heading(name, 0)
            self.add(value, level + 1, "rules")
        elif _is_short(value, nested=is_remark) or (
            is_remark and isinstance(value, str) and "\n" not in value
        ):
            if text := field_text(name, value):
                self.blocks.append(Block("paragraph", f"{_as_title(name)} : {text}", depth))
        elif len(name) > _LONGEST_KEY or (is_remark and (isinstance(value, str) or _is_row(value))):
            self.add([f"{_as_title(name)} :", value], level, hint, depth)
        else:
            self._add_heading(_as_title(name), level)
            self.add(value, level + 1, announced_by(name) or hint)

    def _add_heading(self, title: str, level: int, number: str = "", line: int | None = None) -> None:
        """Level 0 is a question's."""
        if text := one_line(title):
            markup = merged(block.markup for block in prose_blocks(title))
            kind: BlockKind = "heading" if level else "question"
            self.blocks.append(Block(kind, text, level, tidy(number) or None, line=line, markup=markup))

    def _add_table(self, rows: list[Value]) -> None:
        for index, row in enumerate(rows):
            if (
                isinstance(row, Fields)
                and len(row) == 1
                and isinstance(inner := next(iter(row.values())), list)
            ):
                row = inner
            if isinstance(row, Fields) and not index:
                self.blocks.append(Block("header", cells=tuple(map(tidy, row))))
            cells = row.values() if isinstance(row, Fields) else row if isinstance(row, list) else [row]
            texts = tuple(map(_cell_text, cells))
            if any(texts):
                self.blocks.append(Block("row", cells=texts))


def _keyed_entries(fields: Fields) -> list[tuple[str, Fields]]:
    """Like objects that stand under their names or codes; empty if these are not."""
    entries = [
        (key, item)
        for key, value in fields.items()
        if isinstance(item := value[0] if isinstance(value, list) and len(value) == 1 else value, Fields)
    ]
    if len(entries) < len(fields) or any(
        role_of(key) in ("rules", "cards") or key in _WRAPPERS for key in fields
    ):
        return []
    if any(isinstance(value, list) for value in fields.values()) and not all(
        key in entry.values() for key, entry in entries
    ):
        return []
    names = Counter(name for _, entry in entries for name in entry)
    is_described = all(has_parts(entry) or any(map(role_of, entry)) for _, entry in entries)
    return (
        entries
        if is_described or (len(entries) > 1 and max(names.values(), default=0) == len(entries))
        else []
    )


def _is_number(entry: Fields, name: str | None) -> bool:
    text = entry.text(name)
    return 0 < len(text) < 12 and (any(map(str.isdigit, text)) or len(text) < 4) and " " not in text


def _is_row(value: Value) -> bool:
    return isinstance(value, list) and all(isinstance(cell, str) for cell in value)


def _is_short(value: Value, nested: bool) -> bool:
    """A few words, or a list of them. Beside a rule's text, an object of them counts too."""
    if isinstance(value, Fields):
        return nested and all(_is_short(item, nested) for item in value.values())
    items = value if isinstance(value, list) else [value]
    return all(isinstance(i, str) and len(i) <= _LONGEST_SHORT_VALUE and i[-1:] != "." for i in items)


def _is_for_programs(name: str, entry: Fields) -> bool:
    """Beside a rule's text: its tags, its type as a node, or the same text again in HTML."""
    if not any(role_of(other) in ("text", "answer", "rules") for other in entry):
        return False
    value = entry[name]
    if isinstance(value, list):
        return all(isinstance(item, str) and _IDENTIFIER.fullmatch(item) for item in value)
    is_code = bool(_IDENTIFIER.fullmatch(entry.text(name)))
    return name == "html" or (is_code and ("_" in value or role_of(name) in ("type", "language")))


def _cell_text(cell: Value) -> str:
    if isinstance(cell, Fields):
        cell = [value for name, value in cell.items() if role_of(name) == "text"] or cell
    return field_text("", cell)


def _as_title(key: str) -> str:
    title = tidy(key.replace("_", " "))
    return title.upper() if title == "faq" else title[:1].upper() + title[1:]


def _inside(block: Block, depth: int) -> Block:
    return (
        replace(block, level=block.level + depth) if depth and block.kind in ("paragraph", "item") else block
    )
