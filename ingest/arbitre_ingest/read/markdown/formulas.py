"""LaTeX formulas as a person would write them in a line of text."""

import re

from arbitre_ingest.read.equations import bracketed, fraction, superscript

_SYMBOLS = dict(
    pair.split(":")
    for pair in """
    cdot:· times:× div:÷ pm:± leq:≤ le:≤ leqslant:≤ geq:≥ ge:≥ geqslant:≥ neq:≠ ne:≠ approx:≈ sim:~
    lt:< gt:> sum:∑ prod:∏ infty:∞ sqrt:√ rightarrow:→ to:→ Rightarrow:⇒ leftarrow:←
    leftrightarrow:↔ in:∈ lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ ldots:… dots:… cdots:… circ:° ast:*
    star:★ bullet:• checkmark:✓ cup:∪ cap:∩ alpha:α beta:β gamma:γ delta:δ Delta:Δ pi:π sigma:σ
    Sigma:Σ mu:μ lambda:λ omega:ω Omega:Ω left: right: displaystyle: text: textbf: textit: textrm:
    mathrm: mathbf: mathit: operatorname: mbox: bmod:mod big: Big: bigg: Bigg: mp:∓ lvert:| rvert:|
    """.split()  # noqa: SIM905
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_FRACTION = re.compile(r"\\[dtcs]?(?:nice)?frac ?\{([^{}]*)\} ?\{([^{}]*)\}")
_BARE_FRACTION = re.compile(r"\\[dt]?frac ?(\d) ?(\d)")
_DEGREE = re.compile(r"\\sqrt ?\[(\w)\]")
_ARGUMENT = re.compile(r"(\\sqrt|[\^_])\{([^{}]*)\}")
_WORDS = re.compile(r"\\(?:text[a-z]{0,2}|math[a-z]{2}|mbox|operatorname) ?\{([^{}]*)\}")
_POWER = re.compile(r"\^(\d+)")
_MAX_DEPTH = 8


def readable_formula(latex: str) -> str:
    latex = _BARE_FRACTION.sub(r"\\frac{\1}{\2}", latex).replace("\\not=", "≠").replace("{,}", ",")
    latex = _DEGREE.sub(lambda found: f" {superscript(found[1])}\\sqrt", latex)
    for _ in range(_MAX_DEPTH):
        if "{" not in latex:
            break
        latex = _WORDS.sub(r"\1", latex)
        latex = _FRACTION.sub(_fraction, latex)
        latex = _ARGUMENT.sub(lambda found: found[1].replace("\\sqrt", "√") + bracketed(found[2]), latex)
    latex = _COMMAND.sub(_symbol, latex).replace("{", "").replace("}", "")
    return " ".join(_POWER.sub(lambda found: superscript(found[1]), latex).split())


def _fraction(found: re.Match[str]) -> str:
    """2½ must not read 21/2."""
    before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
    return " " * before.isalnum() + fraction(found[1], found[2]) + " " * after.isalnum()


def _symbol(command: re.Match[str]) -> str:
    name = command[1]
    return " " if name in (",", ";", ":", "!", "\\", "quad", "qquad") else _SYMBOLS.get(name, name)
