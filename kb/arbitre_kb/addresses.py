"""A rule's id holds its first words. Once those are deleted, only a fingerprint of the id is kept."""

import re
from collections.abc import Mapping

_CONCEALED = re.compile(r"was-[0-9a-f]{8}")
_FNV_OFFSET, _FNV_PRIME = 0x811C9DC5, 0x01000193


def is_concealed(address: str) -> bool:
    return bool(_CONCEALED.fullmatch(address.rpartition("/")[2]))


def concealed(address: str) -> str:
    """FNV-1a of the anchor, which the site's `arrival.js` computes too."""
    if is_concealed(address):
        return address
    document, slash, anchor = address.rpartition("/")
    digest = _FNV_OFFSET
    for byte in anchor.encode(errors="replace"):
        digest = (digest ^ byte) * _FNV_PRIME & 0xFFFFFFFF
    return f"{document}{slash}was-{digest:08x}"


def follow(targets: Mapping[str, str | None], address: str) -> str | None:
    """Where an address leads, whether it is known by its id or by its fingerprint."""
    return targets[address] if address in targets else targets.get(concealed(address))
