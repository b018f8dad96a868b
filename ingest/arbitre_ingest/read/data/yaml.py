"""YAML, built from the parser's events: no tag is ever acted on, and limits hold before anything grows."""

import re
from dataclasses import dataclass, field

import yaml

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import FieldRole
from arbitre_ingest.read.data.tree import read_tree
from arbitre_ingest.read.data.values import Fields, Value
from arbitre_ingest.read.decoding import decode, unfenced
from arbitre_kb.errors import ArbitreError

_NULLS = ("~", "null", "Null", "NULL")
_TAB_INDENT = re.compile(r"^\t+", re.M)
_MERGE_KEY = "<<"


@dataclass(slots=True)
class _Node:
    """A value, and its size once its aliases are expanded."""

    value: Value = ""
    count: int = 1
    length: int = 0
    depth: int = 0


@dataclass(slots=True)
class _Open:
    anchor: str | None = None
    line: int | None = None
    items: list[Value] = field(default_factory=list)
    size: _Node = field(default_factory=_Node)


def read_yaml(data: bytes, hint: FieldRole | None = None) -> Reading:
    text = unfenced(decode(data))
    try:
        # YAML forbids tabs as indentation, but their meaning is clear.
        documents = _documents(_TAB_INDENT.sub(lambda tabs: "  " * len(tabs[0]), text))
    except yaml.MarkedYAMLError as error:
        place = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        if "nesting depth" in str(error.problem):
            raise limits.too_deep() from error
        if "end of stream" in str(error.problem) or "<stream end>" in str(error.problem):
            raise ArbitreError(f"it is truncated: its YAML stops short{place}") from error
        raise ArbitreError(f"invalid YAML{place}: {error.problem}") from error
    except yaml.YAMLError as error:
        raise ArbitreError("invalid YAML: it holds control characters") from error
    return read_tree(documents[0] if len(documents) == 1 else documents, hint)


def _documents(text: str) -> list[Value]:
    stack = [_Open()]
    anchored: dict[str | None, _Node] = {}
    aliased = 0
    for event in yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        line = event.start_mark.line + 1 if event.start_mark else None
        if isinstance(event, yaml.CollectionStartEvent):
            limits.check_depth(len(stack))
            stack.append(_Open(event.anchor, line))
            continue
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in _NULLS
            node = anchored[event.anchor] = _Node("" if is_null else event.value, length=len(event.value))
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = stack.pop()
            node = anchored[closed.anchor] = closed.size
            node.value = _mapping(closed) if isinstance(event, yaml.MappingEndEvent) else closed.items
            node.depth += 1
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise ArbitreError(f"the YAML alias *{event.anchor} at line {line} is undefined or circular")
            node = anchored[event.anchor]
            aliased += node.count
            limits.check_aliased(aliased)
            limits.check_depth(len(stack) - 1 + node.depth)
        else:
            continue
        _add(stack[-1], node)
    return stack[0].items


def _add(parent: _Open, node: _Node) -> None:
    parent.items.append(node.value)
    parent.size.count += node.count
    parent.size.length += node.length
    parent.size.depth = max(parent.size.depth, node.depth)
    limits.check_text(parent.size.length)


def _mapping(closed: _Open) -> Fields:
    keys = (key if isinstance(key, str) else "" for key in closed.items[::2])
    fields = Fields(zip(keys, closed.items[1::2], strict=True), closed.line)
    inherited = fields.pop(_MERGE_KEY, [])
    for defaults in inherited if isinstance(inherited, list) else [inherited]:
        if isinstance(defaults, Fields):
            fields.update({name: value for name, value in defaults.items() if name not in fields})
    return fields
