"""JSON, and JSON Lines."""

import json
import re

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import FieldRole
from arbitre_ingest.read.data.tree import read_tree
from arbitre_ingest.read.data.values import Fields, Value
from arbitre_ingest.read.decoding import decode, unfenced
from arbitre_kb.errors import ArbitreError

_SPACE = re.compile(r"\s*")
# What people add by hand to a JSON file. Strings are matched only to be stepped over.
_COMMENT_OR_LAST_COMMA = re.compile(
    r'("(?:[^"\\]++|\\.)*+"?)|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])', re.S
)
_DECODER = json.JSONDecoder(
    object_pairs_hook=Fields, parse_float=str, parse_int=str, parse_constant=str, strict=False
)


def read_json(data: bytes, hint: FieldRole | None = None) -> Reading:
    text = unfenced(decode(data, marked_up=True))
    try:
        try:
            documents = _documents(text)
        except json.JSONDecodeError:
            lenient = _COMMENT_OR_LAST_COMMA.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
            documents = _documents(lenient)
    except json.JSONDecodeError as error:
        raise ArbitreError(_cause(error)) from error
    except RecursionError:
        raise limits.too_deep() from None
    return read_tree(_Checker().value(documents[0] if len(documents) == 1 else documents, 1), hint)


def _documents(text: str) -> list[object]:
    documents = []
    end = 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        document, end = _DECODER.raw_decode(text, space.end())
        documents.append(document)
    return documents


def _cause(error: json.JSONDecodeError) -> str:
    if error.pos >= len(error.doc.rstrip()) - 1 > 0 or error.msg.startswith("Unterminated"):
        return f"it is truncated: its JSON stops short at line {error.lineno}"
    if not error.doc[: error.pos].strip():
        return "it is misnamed, or not JSON: it does not begin with [ or {"
    return f"invalid JSON at line {error.lineno}, column {error.colno}: {error.msg.lower()}"


class _Checker:
    def __init__(self) -> None:
        self._length = 0

    def value(self, parsed: object, depth: int) -> Value:
        if isinstance(parsed, str):
            self._length += len(parsed)
            limits.check_text(self._length)
            return parsed
        if isinstance(parsed, list | dict):
            limits.check_depth(depth)
        if isinstance(parsed, list):
            return [self.value(item, depth + 1) for item in parsed]
        if isinstance(parsed, Fields):
            parsed.update({name: self.value(item, depth + 1) for name, item in parsed.items()})
            return parsed
        return "" if parsed is None else str(parsed).lower()
