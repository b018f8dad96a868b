"""The texts of some data, whatever its shape, to check that none is lost."""

from collections.abc import Iterator

from arbitre_ingest.provenance import ShownLine
from arbitre_ingest.read.bbcode import without_bbcode
from arbitre_ingest.read.data.field_names import role_of, words_of
from arbitre_ingest.read.data.forms import figures_in
from arbitre_ingest.read.data.records import is_address
from arbitre_ingest.read.data.values import Fields, Value
from arbitre_ingest.read.shown import markdown_lines

MIN_PROSE_WORDS = 4


def value_lines(value: Value, fewest_words: int, line: int | None = None) -> Iterator[ShownLine]:
    """Those of at least so many words: in nested data, a shorter value may be for a program."""
    if isinstance(value, list):
        for item in value:
            yield from value_lines(item, fewest_words, line)
    elif isinstance(value, Fields):
        is_translated = any(words_of(name)[:1] == ("printed",) for name in value)
        for name, item in value.items():
            is_original = is_translated and role_of(name) and words_of(name)[:1] != ("printed",)
            if not (is_original or _is_for_programs(name) or figures_in(name, item)):
                yield from value_lines(item, fewest_words, value.line or line)
    elif value.count(" ") + 1 >= fewest_words and not is_address(value):
        lines = markdown_lines(without_bbcode(value).replace("\\n", "\n"))
        yield from (each._replace(line=line) for each in lines)


def _is_for_programs(name: str) -> bool:
    is_key = bool({"id", "ids", "uuid", "html"}.intersection(words_of(name)[-1:]))
    return is_key or role_of(name) in ("technical", "id") or name.startswith(("@", "$"))
