"""How the parts of a Word or Excel file lead to each other, and to the outside."""

import posixpath
from urllib.parse import unquote

from arbitre_ingest.read.office.package import Package

RELATIONS = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"


class Relations:
    def __init__(self, package: Package, part: str) -> None:
        """Those of one part, or of the package itself for an empty name."""
        self._folder, name = posixpath.split(part)
        self._names = package.names
        listed = package.xml(posixpath.join(self._folder, "_rels", f"{name}.rels"))
        self._relations = {relation.get("Id", ""): relation for relation in listed}

    def address(self, identifier: str) -> str:
        """As written."""
        relation = self._relations.get(identifier)
        return "" if relation is None else relation.get("Target", "")

    def target(self, identifier: str) -> str:
        """The name of a part."""
        name = posixpath.normpath(posixpath.join(self._folder, self.address(identifier))).lstrip("/")
        return name if name in self._names else unquote(name)

    def part(self, kind: str, usual: str) -> str:
        found = (key for key, each in self._relations.items() if each.get("Type", "").endswith(f"/{kind}"))
        return next((name for name in map(self.target, found) if name in self._names), usual)
