"""Figures and icons as HTML. assets/icons.js places icons in the same way."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import unescape

from markupsafe import Markup

from arbitre_kb.model import ICON, Picture
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.views.tokens import Symbol, Tokens

_CONTEXT_CHARS = 12
_MOST_QUOTED_FIGURES = 3
_TAG = re.compile(r"<[^>]*>")
_IMAGE = Markup('<img class="glyph" src="{}" width="{}" height="{}" alt="{}"{} loading="lazy">')


@dataclass(frozen=True, slots=True)
class Figure:
    path: str | None
    """None if its file is missing."""
    width: int
    height: int
    caption: str
    words: str


@dataclass(frozen=True, slots=True)
class Icon:
    """One use of an icon. The characters around it find it again in a quotation."""

    path: str | None
    width: int
    height: int
    name: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Illustrations:
    """What quotations need, by rule."""

    icons: dict[str, list[Icon]]
    figures: dict[str, list[Figure]]
    symbols: dict[str, Symbol]
    """By token."""

    def figures_of(self, rules: Iterable[str]) -> list[Figure]:
        found = {figure.path: figure for rule in rules for figure in self.figures.get(rule, ())}
        return list(found.values())[:_MOST_QUOTED_FIGURES]


def _path(book: Book, picture: Picture) -> str | None:
    return paths.picture(picture.game, picture.file) if picture.file in book.gallery.files else None


def figures(book: Book, rule: str) -> list[Figure]:
    found = (
        Figure(_path(book, each), each.width, each.height, each.name or "", each.words)
        for each in book.gallery.figures.get(rule, ())
    )
    return [figure for figure in found if figure.path or figure.caption or figure.words]


def _squeezed(text: str) -> str:
    """Without the spaces and ellipses that typesetting and excerpts change."""
    return "".join(text.split()).replace("…", "")


def _around(text: str, offset: int) -> tuple[str, str]:
    before, after = text[:offset].rpartition("\n")[2], text[offset + 1 :].partition("\n")[0]
    return _squeezed(before)[-_CONTEXT_CHARS:], _squeezed(after)[:_CONTEXT_CHARS]


def _icon(book: Book, picture: Picture, text: str) -> Icon:
    around = _around(text, picture.start)
    return Icon(_path(book, picture), picture.width, picture.height, picture.name or "", *around)


def _offsets(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if character == ICON]


def icons(book: Book, rule: str, part: str) -> list[Icon | None]:
    """One for each `◆` of a rule's title or text; None where the source prints that very character."""
    pictures = {each.start: each for each in book.gallery.icons.get(rule, ()) if each.part == part}
    if not pictures:
        return []
    text = getattr(book.rules[rule], part) or ""
    return [_icon(book, pictures[at], text) if at in pictures else None for at in _offsets(text)]


def _brought(book: Book) -> dict[str, list[Figure]]:
    """The figures that a quotation of each rule brings: its own, or else those of the heading just above."""
    own = {rule: [each for each in figures(book, rule) if each.path] for rule in book.gallery.figures}
    inherited = {
        child.id: shown
        for rule, shown in own.items()
        if rule in book.rules and book.rules[rule].title
        for child in book.children(rule)
        if child.kind != "section"
    }
    return inherited | own


def illustrations(book: Book) -> Illustrations:
    gallery = book.gallery
    texts = [rule.text for rule in book.content.rules] + [card.text for card in book.content.cards]
    return Illustrations(
        {
            rule: [icon for part in ("title", "text") for icon in icons(book, rule, part) if icon]
            for rule in gallery.icons
            if rule in book.rules
        },
        _brought(book),
        book.derived(Tokens).symbols(texts),
    )


def _fits(icon: Icon, before: str, after: str) -> bool:
    """A quotation may stop short of an icon's surroundings, or add a number or a title to them."""
    starts = before.endswith(icon.before) or icon.before.endswith(before)
    return starts and (after.startswith(icon.after) or icon.after.startswith(after))


def icons_of_quotation(text: str, rules: Iterable[str], known: dict[str, list[Icon]]) -> list[Icon | None]:
    """One for each `◆` of a text that quotes these rules.

    A line from elsewhere, such as a table's header, gets an icon only if no other could be meant.
    """
    waiting = [icon for rule in rules for icon in known.get(rule, ())]
    found: list[Icon | None] = []
    for offset in _offsets(text):
        around = _around(text, offset)
        place = next((place for place, icon in enumerate(waiting) if _fits(icon, *around)), None)
        if place is None:
            others = {icon.path: icon for each in known.values() for icon in each if _fits(icon, *around)}
            found.append(others.popitem()[1] if len(others) == 1 else None)
        else:
            found.append(waiting[place])
            del waiting[: place + 1]
    return found


def _image(icon: Icon | None, root: str) -> str:
    if icon is None or not (icon.path or icon.name):
        return ICON
    if icon.path is None:
        return Markup('<span class="tag">{}</span>').format(icon.name)
    title = Markup(' title="{}"').format(icon.name) if icon.name else ""
    return _IMAGE.format(root + icon.path, icon.width, icon.height, icon.name or ICON, title)


def with_icons(html: Markup, found: Sequence[Icon | None], root: str) -> Markup:
    """Each `◆` in turn becomes its icon. No tag of `html` may hold one."""
    if not found:
        return html
    remaining = iter(found)
    return Markup(re.sub(ICON, lambda _: _image(next(remaining, None), root), str(html)))


def illustrated(html: Markup, rules: Iterable[str], known: dict[str, list[Icon]], root: str) -> Markup:
    """A quotation of these rules, with its icons."""
    if ICON not in html or not known:
        return html
    return with_icons(html, icons_of_quotation(unescape(_TAG.sub("", str(html))), rules, known), root)
