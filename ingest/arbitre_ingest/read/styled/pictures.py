"""Is a picture an icon, which stands in its sentence, or a figure, which stands beside its rule?"""

import re
from urllib.parse import unquote, unquote_to_bytes

from arbitre_ingest.french.sentences import ends_sentence, starts_small
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.read.decoding import data_of_base64, tidy

MAX_ICON_POINTS = 32
MAX_ICON_NAME_CHARACTERS = 30

_NO_NAME = re.compile(
    r"\.\w{3,4}$|^(?:image|img|picture|graphique|images?|alt text)\W*\d*$|://|:\\|^r[ée]sultat de recherche",
    re.I,
)
# Office appends this to the descriptions that it guesses, which are often wrong.
_GUESSED = re.compile(r"g[ée]n[ée]r[ée]e? (?:automatiquement|par l.IA)|automatically generated|AI-generated")
_MAX_LABEL_WORDS = 4
_CONTEXT_CHARACTERS = 200


def picture_name(description: str) -> str:
    name = tidy(description).strip("[]")
    return "" if _NO_NAME.search(name) or _GUESSED.search(name) else name


def image_at(address: str) -> Illustration | None:
    """The image that a web address holds, or names."""
    address = address.strip()
    if not address.lower().startswith("data:"):
        return Illustration(path=address) if address else None
    kind, _, content = address.partition(",")
    data = data_of_base64(unquote(content)) if kind.endswith(";base64") else unquote_to_bytes(content)
    return Illustration(data) if data else None


def stands_in_sentence(text: str, offset: int) -> bool:
    """By the words on each side of it, in a text that has no sign for any picture."""
    before = text[max(offset - _CONTEXT_CHARACTERS, 0) : offset].rpartition("\n")[2].strip()
    after = text[offset : offset + _CONTEXT_CHARACTERS].partition("\n")[0].strip()
    is_announced = before.endswith(":") and len(before.split()) > _MAX_LABEL_WORDS + 1
    if before and not ends_sentence(before) and not is_announced:
        return True
    return bool(after) and (starts_small(after) or not after[0].isalnum())
