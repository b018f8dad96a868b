"""The word lists in `data/`. Each file's first lines say what it holds."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from arbitre_kb.analysis.tokens import forms
from arbitre_kb.folding import fold

_DATA = Path(__file__).with_name("data")
_SHORTEST_ROOT = 2


def data_path(name: str) -> Path:
    return _DATA / f"{name}.txt"


def data_lines(name: str) -> list[str]:
    lines = data_path(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def function_words() -> frozenset[str]:
    """With their accents: « dé » is not « de »."""
    return frozenset(forms(" ".join(data_lines("function_words"))))


@cache
def folded_function_words() -> frozenset[str]:
    return frozenset(map(fold, function_words()))


@cache
def light_words() -> frozenset[str]:
    """Folded. `se_passe` stands for « passe » after « se »."""
    return frozenset(fold(" ".join(data_lines("light_words"))).split())


@cache
def common_words() -> frozenset[str]:
    """Folded."""
    return frozenset(fold(" ".join(data_lines("common_words"))).split())


@cache
def distinct_words() -> dict[str, str]:
    return {word: term for term, *words in map(str.split, data_lines("distinct_words")) for word in words}


@cache
def endings() -> dict[str, list[str]]:
    rows = map(str.split, data_lines("endings"))
    return {ending: [new.strip("-") for new in replacements] for ending, *replacements in rows}


def base_forms(folded: str) -> Iterator[str]:
    """What a folded word may be an inflection of, the likeliest first."""
    table = endings()
    for cut in range(max(_SHORTEST_ROOT - 1, len(folded) - 8), len(folded)):
        for replacement in table.get(folded[cut:], ()):
            if cut + len(replacement) > _SHORTEST_ROOT:
                yield folded[:cut] + replacement


def synonyms() -> Iterator[tuple[str, str]]:
    """Each word or phrase of the general list, with one that it leads to."""
    for line in data_lines("synonyms"):
        left, _, right = line.partition(">")
        for source in left.split(","):
            for target in (right or left).split(","):
                yield source.strip(), target.strip()
