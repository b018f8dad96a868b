"""Cards' pictures in the game's folder, by the name that a list gives, or by a card's code or name."""

import os
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from arbitre_ingest.illustration import IMAGE_SUFFIXES, Illustration
from arbitre_ingest.pictures.uses import Use
from arbitre_kb.cards.fields import field_key, role
from arbitre_kb.model import Card, GameContent


def image_files(folder: Path | None) -> list[str]:
    """Relative to the game's folder, in order."""
    found = []
    for parent, folders, names in os.walk(folder) if folder else ():
        folders[:] = [name for name in folders if not name.startswith(".")]
        images = (name for name in names if name.lower().endswith(IMAGE_SUFFIXES) and name[0] != ".")
        found += [Path(parent, name).relative_to(folder or "").as_posix() for name in images]
    return sorted(found)


def _stem(path: str) -> str:
    return field_key(PurePosixPath(path.replace("\\", "/")).stem)


class CardImages:
    def __init__(self, content: GameContent, folder: Path | None) -> None:
        self._content = content
        files = image_files(folder) if content.cards else []
        self._files = {_stem(path): path for path in reversed(files)}
        self._is_unique = {stem: count == 1 for stem, count in Counter(map(_stem, files)).items()}

    def located(self, use: Use) -> Use:
        """A list often gives a file's name without its folder, or under the folder of another site."""
        stem = _stem(use.illustration.path)
        if use.kind != "card" or not self._is_unique.get(stem):
            return use
        return use._replace(illustration=replace(use.illustration, path=f"/{self._files[stem]}"))

    def unlisted(self, illustrated: Container[str | None]) -> Iterator[Use]:
        """Of the cards that have no picture yet. A file's name that fits two cards is given to neither."""
        cards = self._content.cards if self._files else []
        rules = {rule.id: rule for rule in self._content.rules}
        owners = Counter(name for card in cards for name in _file_names(card))
        for card in cards:
            names = (name for name in _file_names(card) if name in self._files and owners[name] == 1)
            if card.id not in illustrated and (name := next(names, None)):
                rule = None if card.from_prose else rules.get(card.rule or "")
                yield Use("card", Illustration(path=self._files[name]), rule, card.id)


def _file_names(card: Card) -> list[str]:
    """The most precise first. A picture saved from the card's web address keeps that address's name."""
    codes = [value for name, value in card.fields.items() if role(name) == "code"]
    saved = [_stem(address) for address in card.links.values() if address.lower().endswith(IMAGE_SUFFIXES)]
    names = (*codes, *(f"{code} {card.name}" for code in codes), card.title, card.name, *card.aliases, *saved)
    return list(dict.fromkeys(filter(None, map(field_key, names))))
