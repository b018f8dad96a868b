"""What does the book look like? Its pages, figures, icons and cover become files beside kb.db.

Readers only say where each picture is. `uses` and `placing` give each its rule, `blanking` hides personal
details, and the `gallery` makes each picture once, by `rendering` a PDF or converting `images`.
"""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from arbitre_ingest.blocks import Outline
from arbitre_ingest.corpus.discover import GameSource, SourceFile
from arbitre_ingest.corpus.layout import PROFILE
from arbitre_ingest.illustration import Illustration, PrintedSheet
from arbitre_ingest.mend.contacts import contact_details
from arbitre_ingest.pictures.cards import CardImages
from arbitre_ingest.pictures.covers import cover_of, main_book
from arbitre_ingest.pictures.document import DocumentPictures, Made, from_images, from_pdf
from arbitre_ingest.pictures.gallery import Gallery
from arbitre_ingest.pictures.inline import with_icon_signs
from arbitre_ingest.pictures.uses import Use, uses_in
from arbitre_ingest.profile import Profile
from arbitre_kb.model import Finding, GameContent, Picture


def are_enabled() -> bool:
    return os.environ.get("ARBITRE_PICTURES") != "0"


def with_icons(tree: Outline, source: GameSource, file: SourceFile, profile: Profile) -> Outline:
    """Without pictures, an icon stays its name between brackets."""
    return with_icon_signs(tree, *_folders(source, file)) if profile.pictures and are_enabled() else tree


def _folders(source: GameSource, file: SourceFile) -> tuple[Path, Path]:
    """Where a document's pictures are named from, and the folder that they must be in."""
    beside = file.path.parent
    return beside, source.folder if source.folder and beside.is_relative_to(source.folder) else beside


def illustrate(
    content: GameContent,
    source: GameSource,
    profile: Profile,
    trees: Mapping[SourceFile, tuple[Outline, Sequence[PrintedSheet]]],
    folder: Path,
    progress: Callable[[str, int, int], None] | None = None,
) -> GameContent:
    """A picture that is off or cannot be shown has no `file`. Its words are still for the index."""
    gallery = Gallery(folder, source.id, is_open=profile.pictures and are_enabled())
    cards = {card.rule: card.id for card in content.cards}
    card_images = CardImages(content, source.folder)
    book = main_book(content.documents)
    parts = [_named_cover(source, profile, gallery)]
    for file, (tree, sheets) in trees.items():
        uses = list(map(card_images.located, uses_in(tree, sheets, cards)))
        if tree.document.id == book and not parts[0].made:
            uses += cover_of(uses, sheets, profile.cover)
        if sheets:
            counter = partial(progress, f"{file.relative}: pictures") if progress else None
            parts.append(from_pdf(tree, file, sheets, uses, gallery, counter))
        else:
            parts.append(from_images(uses, file.relative, *_folders(source, file), gallery))
    if source.folder:
        illustrated = {each.use.card for part in parts for each in part.made if each.picture}
        tokens = (
            Use("icon", Illustration(path=path, name=name)) for name, path in profile.cards.pictures.items()
        )
        uses = [*card_images.unlisted(illustrated), *tokens]
        parts.append(from_images(uses, _profile_path(source), source.folder, source.folder, gallery))
    made = [each for part in parts for each in part.made]
    findings = [
        *(finding for part in parts for finding in part.findings),
        *_unknown_icons(source, profile, made),
    ]
    pages = [sheet for part in parts for sheet in part.sheets]
    pictures = list(_rows(source.id, made, profile.icons))
    gallery.close({sheet.file for sheet in pages} | {picture.file for picture in pictures})
    return replace(
        content,
        sheets=pages,
        pictures=pictures,
        findings=[*content.findings, *(replace(finding, game=source.id) for finding in findings)],
    )


def without_unshown(content: GameContent, profile: Profile) -> GameContent:
    """A figure that should be shown and cannot be keeps its row, so that its caption stays on the page."""
    are_wanted = profile.pictures and are_enabled()
    kept = [
        picture
        for picture in content.pictures
        if picture.file or (are_wanted and picture.kind == "figure" and (picture.name or picture.words))
    ]
    return replace(content, pictures=kept)


def _profile_path(source: GameSource) -> str:
    return f"{source.profile.parent.name}/{PROFILE}" if source.profile else PROFILE


def _named_cover(source: GameSource, profile: Profile, gallery: Gallery) -> DocumentPictures:
    """If it cannot be shown, the book's own cover stands in."""
    if not source.profile or not profile.cover or profile.cover.isdecimal():
        return DocumentPictures()
    use = Use("cover", Illustration(path=profile.cover))
    cover = from_images([use], _profile_path(source), source.profile.parent, source.profile.parent, gallery)
    return replace(cover, made=[each for each in cover.made if each.picture])


def _unknown_icons(source: GameSource, profile: Profile, made: Sequence[Made]) -> Iterator[Finding]:
    for key in sorted(profile.icons.keys() - {each.key for each in made}):
        message = f"no icon has the key {key!r}, so the name {profile.icons[key]!r} is not used"
        yield Finding("profile", message, path=_profile_path(source), topic="unknown_icon", subject=key)


def _public(words: str) -> str:
    """A personal detail among a picture's words is blanked in it, and must not be kept here."""
    return " · ".join(label for label in words.split(" · ") if not any(contact_details(label)))


def _rows(game: str, made: Sequence[Made], icon_names: Mapping[str, str]) -> Iterator[Picture]:
    counts: Counter[str] = Counter()
    for each in made:
        use = each.use
        rule = use.rule.id if use.rule else None
        counts[place := f"{rule or game}#{use.kind}"] += 1
        file, width, height = each.picture or ("", 0, 0)
        yield Picture(
            f"{place}-{counts[place]}",
            game,
            rule,
            use.kind,
            file,
            width,
            height,
            name=icon_names.get(each.key) or _public(use.illustration.name) or None,
            words=_public(use.illustration.words),
            card=use.card,
            part=use.part,
            start=use.start,
            key=each.key or None,
        )
