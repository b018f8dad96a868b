import json

import pytest

from arbitre_ingest.read import read
from arbitre_kb.errors import ArbitreError
from structure.trees import seen


@pytest.fixture
def reading(tmp_path):
    """Read a file of this name, made of bytes, of text, or of data to write as JSON."""

    def saved_and_read(name, content):
        if isinstance(content, list | dict):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        is_styled = path.suffix in (".docx", ".odt", ".html", ".htm")
        return seen(read(path), "document title") if is_styled else read(path)

    return saved_and_read


@pytest.fixture
def refusal(reading):
    """The cause given for a file that must be refused, in one line that names it."""

    def cause(name, content):
        with pytest.raises(ArbitreError) as refused:
            reading(name, content)
        _, named, rest = str(refused.value).partition(f"{name}: ")
        assert named and "\n" not in rest
        return rest

    return cause
