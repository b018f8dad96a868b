"""LaTeX formulas as a person would write them in a line of text."""

import re

from arbitre_ingest.read.decoding import superscript

_SYMBOLS = dict(
    pair.split(":")
    for pair in """
    cdot:· times:× div:÷ pm:± leq:≤ le:≤ leqslant:≤ geq:≥ ge:≥ geqslant:≥ neq:≠ ne:≠ approx:≈ sim:~
    lt:< gt:> sum:∑ prod:∏ infty:∞ sqrt:√ rightarrow:→ to:→ Rightarrow:⇒ leftarrow:←
    leftrightarrow:↔ in:∈ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ ldots:… dots:… cdots:… circ:° ast:*
    star:★ bullet:• checkmark:✓ cup:∪ cap:∩ alpha:α beta:β gamma:γ delta:δ Delta:Δ pi:π sigma:σ
    Sigma:Σ mu:μ lambda:λ omega:ω Omega:Ω left: right: displaystyle: text: textbf: textit: textrm:
    mathrm: mathbf: mathit: operatorname: mbox:
    """.split()  # noqa: SIM905
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_FRACTION = re.compile(r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}")
_ARGUMENT = re.compile(r"(\\sqrt|[\^_])\{([^{}]*)\}")
_WORDS = re.compile(r"\\(?:text[a-z]{0,2}|math[a-z]{2}|mbox|operatorname) ?\{([^{}]*)\}")
_POWER = re.compile(r"\^(\d+)")
_ATOM = re.compile(r"[\w.,]*")
_DEEPEST = 8


def readable_formula(latex: str) -> str:
    for _ in range(_DEEPEST):
        if "{" not in latex:
            break
        latex = _WORDS.sub(r"\1", latex)
        latex = _FRACTION.sub(lambda found: f"{_bracketed(found[1])}/{_bracketed(found[2])}", latex)
        latex = _ARGUMENT.sub(lambda found: found[1].replace("\\sqrt", "√") + _bracketed(found[2]), latex)
    latex = _COMMAND.sub(_symbol, latex).replace("{", "").replace("}", "")
    return " ".join(_POWER.sub(lambda found: superscript(found[1]), latex).split())


def _bracketed(part: str) -> str:
    part = part.strip()
    return part if _ATOM.fullmatch(part) else f"({part})"


def _symbol(command: re.Match[str]) -> str:
    name = command[1]
    return " " if name in (",", ";", ":", "!", "\\", "quad", "qquad") else _SYMBOLS.get(name, name)
