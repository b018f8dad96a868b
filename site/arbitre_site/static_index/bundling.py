"""The modules of `engine/`, joined into classic scripts.

Each mirrors the Python module of the same name, and may import three kinds of thing:

    import { fold } from "./folding.js";
    import { SENTENCE } from "python:arbitre_search.query";   a constant, private or not, or a word list
    import { games } from "library";                          what is being published

Comment lines and indentation are left out of the scripts, so no string may span lines.
"""

import posixpath
import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from arbitre_site.static_index.literals import data, literal

_SOURCES = Path(__file__).with_name("engine")
_ON_DEMAND = {"syntax": "syntax.js", "fields": "fields.js", "library": "library.js", "ask": "ask/answer.js"}
_IMPORT = re.compile(r'^import \{([^}]+)\} from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def _from_python(module: str, name: str) -> object:
    names = vars(import_module(module))
    value = names[name] if name in names else names[f"_{name}"]
    return value() if callable(value) else value


class _Linker:
    def __init__(self, library: Mapping[str, object]) -> None:
        self._library = library
        self._linked: set[str] = set()

    def link(self, module: str) -> str:
        """A function of the table of modules, which adds this one to it, and returns its exports."""
        return f"(modules)=>{{\n{self._definitions(module)}return modules[{data(module)}]}}"

    def _definitions(self, module: str) -> str:
        """The module, after those that it needs and that no earlier script holds."""
        if module in self._linked:
            return ""
        self._linked.add(module)
        needed = []

        def imported(statement: re.Match[str]) -> str:
            names, origin = statement[1].replace(",", " ").split(), statement[2]
            if origin.startswith("."):
                other = posixpath.normpath(posixpath.join(posixpath.dirname(module), origin))
                needed.append(self._definitions(other))
                return f"const {{{','.join(names)}}}=modules[{data(other)}];"
            return f"const {','.join(f'{name}={self._constant(origin, name)}' for name in names)};"

        lines = map(str.strip, (_SOURCES / module).read_text(encoding="utf-8").split("\n"))
        source = "\n".join(line for line in lines if line and not line.startswith("//"))
        exports = ",".join(name for _, name in _EXPORT.findall(source))
        body = _IMPORT.sub(imported, _EXPORT.sub(r"\1", source))
        return f"{''.join(needed)}modules[{data(module)}]=(()=>{{\n{body}\nreturn{{{exports}}}}})();\n"

    def _constant(self, origin: str, name: str) -> str:
        if origin == "library":
            return data(self._library[name])
        return literal(_from_python(origin.removeprefix("python:"), name))


def _delivering(expression: str) -> bytes:
    """`engine/loading.js` waits for this call."""
    return f'"use strict";document.currentScript.deliver({expression});\n'.encode()


def data_script(value: object) -> bytes:
    return _delivering(data(value))


def scripts(library: Mapping[str, object]) -> dict[str, bytes]:
    linker = _Linker(library)
    engine = f'"use strict";window.ArbitreEngine=({linker.link("engine.js")})({{}});\n'
    parts = {f"search/{name}.js": _delivering(linker.link(module)) for name, module in _ON_DEMAND.items()}
    return {"assets/engine.js": engine.encode(), **parts}
