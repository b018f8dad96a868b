"""A person's address, telephone and e-mail in a document's header are not rules, and are not published."""

import re
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.french.letters import CAPITALS
from arbitre_ingest.mend.characters import rewritten
from arbitre_kb.model import Finding

_PROPER = rf"[{CAPITALS}][\w'’-]{{1,30}}"
_STREET = (
    r"(?i:rue|avenue|av\.|boulevard|bd\.?|place|allée|allee|impasse|chemin|route|quai|cours|square|résidence"
    r"|lotissement|faubourg|chaussée|passage)"
)
_TOWN = rf"(?:[A-Z]{{1,2}}-)?\d{{4,5}} {_PROPER}(?: (?:(?:sur|en|les?|la|de) )?{_PROPER}(?![\w:]| :)){{0,2}}"
_HOUSE = r"\d{1,4}(?: ?(?:bis|ter|[A-Ba-b]))?,? "
_DETAILS = {
    "postal address": re.compile(
        rf"(?:(?i:adresse) ?: )?\b(?:{_HOUSE}{_STREET}(?: [\w'’.-]{{1,30}}){{1,5}}?[ ,\n–-]{{1,3}}(?=\d{{5}})"
        rf"|(?:{_HOUSE})?{_STREET}(?: (?:[dl]['’]|(?:de la|de l['’]|de|du|des) ?)?{_PROPER}){{1,4}}"
        rf"[ ,\n–-]{{1,3}}){_TOWN}"
    ),
    "telephone number": re.compile(
        r"(?:\b(?i:t[ée]l(?:[ée]phone)?|portable|mobile|gsm|fax|phone)\.? ?:? ?)?(?<![\w.+-])(?<!\b\d\d )"
        r"(?:0[1-9](?:[ .-]?\d\d){4}|\+\d{1,3}[ .-]?(?:\(0\) ?)?\d(?:[ .-]?\d){7,10}"
        r"|0\d{2,3}[ /]\d{2,3}[ .]\d\d[ .]\d\d|\(?\d{3}\)?[ -]\d{3}-\d{4})(?![ .-]\d\d\b|\w)"
    ),
    "e-mail address": re.compile(
        r"(?:\b(?i:e-?mail|mail|courriel|mél) ?: ?)?"
        r"[<(]?\b[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}[>)]?"
    ),
}
_NAME = (
    rf"(?:(?:M\.|Mr\.?|Mme|Mlle|Monsieur|Madame) {_PROPER}(?: {_PROPER})?"
    rf"|(?!(?:Les?|La|Une?|Des|The) )[{CAPITALS}][a-zà-ÿ]{{1,20}}(?:-{_PROPER})? "
    rf"(?:(?:de|du|van|Le|LE|De|DE) )?{_PROPER}"
    rf"|[{CAPITALS}-]{{2,30}} [{CAPITALS}][a-zà-ÿ]{{1,20}}(?:-{_PROPER})?)"
)
_GAP = "\0"
_SEPARATORS = r"[ \n,;:|/(–—-]{0,5}"
_NAME_BEFORE = re.compile(rf"\b{_NAME}(?={_SEPARATORS}(?:(?:au|à) )?{_GAP})")
_NAME_AFTER = re.compile(rf"(?<={_GAP}){_SEPARATORS}{_NAME}\)?$")
_NAME_LINE = re.compile(rf"(?:(?i:par|de|by|auteur|contact|traduction|rédaction) ?:? )?{_NAME}")
_TOWN_LINE = re.compile(_TOWN)
_STREET_LINE = re.compile(rf"(?:{_HOUSE})?{_STREET} [^.:]{{2,50}}")
_GAPS = re.compile(rf"{_SEPARATORS}{_GAP}(?:{_SEPARATORS}{_GAP})*(?:[ ,;|/)–—-]{{1,4}}$|\))?")
_HEADER_BLOCKS = 15
_HEADER_CHARACTERS = 1000
_PERSONAL_LINK = ("mailto:", "tel:")


def withhold_contacts(reading: Reading) -> Reading:
    header = _header(reading.blocks)
    kinds: dict[str, None] = {}
    places = []
    for index, block in enumerate(header):
        whole = "\n".join((block.title or "", block.text[:_HEADER_CHARACTERS], *block.cells))
        found = [kind for kind, pattern in _DETAILS.items() if pattern.search(whole)]
        if _is_address_line(header, index):
            found.append("postal address")
        if any(link.href.lower().startswith("mailto:") for link in block.markup.links):
            found.append("e-mail address")
        if found:
            places.append(index)
            kinds |= dict.fromkeys(found)
    metadata = {key: text for key, value in reading.metadata.items() if (text := _without_details(value))}
    if not places:
        return replace(reading, metadata=metadata)
    kept = [public for index in range(len(header)) if (public := _withheld(header, index, places))]
    first = header[places[0]]
    message = f"personal details in the header are left out: {', '.join(kinds)}, and any name beside them"
    finding = Finding("withheld", message, first.line, first.page, topic="withheld")
    blocks = kept + reading.blocks[len(header) :]
    return replace(reading, blocks=blocks, metadata=metadata, findings=[*reading.findings, finding])


def _header(blocks: list[Block]) -> list[Block]:
    length = 0
    for index, block in enumerate(blocks[:_HEADER_BLOCKS]):
        if length > _HEADER_CHARACTERS or block.kind == "record":
            return blocks[:index]
        length += len(block.text)
    return blocks[:_HEADER_BLOCKS]


def _is_address_line(header: list[Block], index: int) -> bool:
    """A street on one line, and its town on the next."""
    return any(
        0 <= street < len(header) - 1
        and _STREET_LINE.fullmatch(header[street].text)
        and _TOWN_LINE.match(header[street + 1].text)
        for street in (index, index - 1)
    )


def _withheld(header: list[Block], index: int, places: list[int]) -> Block | None:
    block = header[index]
    if index in places:
        if _is_address_line(header, index):
            block = replace(block, text=_TOWN_LINE.sub(_GAP, _STREET_LINE.sub(_GAP, block.text, 1), 1))
        block = rewritten(block, _without_details)
        block = replace(
            block, cells=tuple("" if _NAME_LINE.fullmatch(cell) else cell for cell in block.cells)
        )
        block = replace(block, markup=block.markup.without("link", _PERSONAL_LINK))
        if not any(map(str.isalnum, "".join((block.title or "", block.text, *block.cells)))):
            return None
    is_beside = index + 1 in places or (index - 1 in places and block.kind != "heading")
    is_title = (
        block.kind == "heading"
        and (block.level > 0 or index == 0)
        and not block.text.split(" ")[-1].isupper()
    )
    if (
        is_beside
        and not is_title
        and (_NAME_LINE.fullmatch(block.text) or _STREET_LINE.fullmatch(block.text))
    ):
        return None
    is_letterhead = block.kind == "heading" and not block.level and index <= places[-1] <= index + 4
    return replace(block, kind="paragraph") if is_letterhead else block


def _without_details(text: str) -> str:
    head = text[:_HEADER_CHARACTERS]
    for pattern in _DETAILS.values():
        head = pattern.sub(_GAP, head)
    if _GAP not in head:
        return text
    head, names = _NAME_BEFORE.subn(_GAP, head)
    if not names:
        head = _NAME_AFTER.sub("", head)
    return (_GAPS.sub("", head) + text[_HEADER_CHARACTERS:]).strip(" \n,;|/–—-")


def contact_details(text: str) -> Iterator[re.Match[str]]:
    return (found for pattern in _DETAILS.values() for found in pattern.finditer(text))


def is_name_or_street(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in (_NAME_LINE, _STREET_LINE, _TOWN_LINE))
