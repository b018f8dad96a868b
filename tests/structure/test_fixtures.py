"""Each fixture is a title, an input and the tree that it should give."""

from pathlib import Path

import pytest

from structure.trees import from_markdown, from_text, printed

FIXTURES = Path(__file__).parent / "fixtures"


def cases(name):
    for case in (FIXTURES / name).read_text(encoding="utf-8").split("@@ ")[1:]:
        title, _, body = case.partition("\n")
        source, expected = body.split("\n@>\n")
        yield pytest.param(source, expected.rstrip("\n"), id=title)


@pytest.mark.parametrize(("source", "expected"), [*cases("mending.txt"), *cases("outlining.txt")])
def test_plain_text(source, expected):
    assert printed(from_text(source)) == expected


@pytest.mark.parametrize(("source", "expected"), [*cases("mending.txt"), *cases("outlining.txt")])
def test_line_ends_and_trailing_spaces_change_nothing(source, expected):
    assert printed(from_text(source.replace("\n", " \r\n"))) == expected


@pytest.mark.parametrize(("source", "expected"), list(cases("markdown.txt")))
def test_markdown(source, expected):
    assert printed(from_markdown(source)) == expected
