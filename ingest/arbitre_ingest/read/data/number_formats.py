"""A number as Excel displays it, by its format code (ECMA-376 part 1, 18.8.31).

The file does not say which language displayed it. Decimals keep their point, thousands are set apart by a
space, and a full date is written year first, so that none can be read in two ways.
"""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from arbitre_ingest.french.dates import MONTHS

BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
    13: "# ??/??", 14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 37: "#,##0", 38: "#,##0",
    39: "#,##0.00", 40: "#,##0.00", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss", 48: "##0.0E+0", 49: "@",
}  # fmt: skip
EPOCH = datetime.datetime(1899, 12, 30)

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"?|\\(?P<escaped>.)|(?P<padding>[_*].)|\[\$(?P<currency>[^\]-]*)[^\]]*\]'
    r"|\[(?P<test>[<>=]=?|<>)(?P<bound>-?\d+(?:\.\d+)?)\]|(?P<code>\[(?:h+|m+|s+)\]|general|standard|am/pm|a/p"
    r"|e[+-]|y+|m+|d+|h+|s+|[0#?.,%/@;])|\[[^\]]*\]|(?P<bare>.)",
    re.IGNORECASE | re.DOTALL,
)
_TESTS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq,
    "==": operator.eq, "<>": operator.ne,
}  # fmt: skip
_USUAL_CONDITIONS: dict[int, list[tuple[str, float] | None]] = {
    1: [None],
    2: [(">=", 0), ("<", 0)],
    3: [(">", 0), ("<", 0), None],
}
_DIGITS = frozenset("0#?")
_GENERAL = ("general", "standard", "@")
_FRACTION = re.compile(r"(?:(?P<whole>[0#?,]+)(?P<gap>[ _]+))?[0#?]+ ?/ ?(?P<below>[1-9]\d*|[0#?]+)")
_THOUSAND = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
_SHORT_MONTHS = "janv févr mars avr mai juin juil août sept oct nov déc".split()  # noqa: SIM905
_DAYS = "lundi mardi mercredi jeudi vendredi samedi dimanche".split()  # noqa: SIM905
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_SECONDS_PER_DAY = 86_400
_LAST_DAY = 2_957_003
_MAX_CODE_CHARACTERS = 255
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


class _Token(NamedTuple):
    code: str
    """Empty for a literal."""
    text: str = ""


class _Section(NamedTuple):
    tokens: list[_Token]
    condition: tuple[str, float] | None = None


def displayed(value: float | str, code: str, epoch: datetime.datetime = EPOCH) -> str:
    sections = _sections(code[:_MAX_CODE_CHARACTERS] or "General")
    if isinstance(value, str):
        tokens = sections[-1].tokens
        has_own = len(sections) > 3 or any(token.code == "@" for token in tokens)
        return "".join(value if token.code == "@" else token.text for token in tokens) if has_own else value
    tokens, has_own_sign = _chosen(sections[:3], value)
    codes = [token.code for token in tokens]
    if any(code.strip("[")[:1] in ("y", "m", "d", "h", "s") and code not in _GENERAL for code in codes):
        return _moment(value, tokens, epoch) if 0 <= value < _LAST_DAY else f"{value:.15g}"
    text = " ".join(_number(abs(value), tokens).split())
    return f"-{text}" if value < 0 and not has_own_sign and re.search("[1-9]", text) else text


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[_Section]:
    sections = [_Section([])]
    for found in _TOKEN.finditer(code):
        if found["code"] == ";":
            sections.append(_Section([]))
        elif found["test"]:
            sections[-1] = sections[-1]._replace(condition=(found["test"], float(found["bound"])))
        elif found["code"]:
            sections[-1].tokens.append(_Token(found["code"].lower(), found["code"]))
        elif text := found["quoted"] or found["escaped"] or found["currency"] or found["bare"]:
            sections[-1].tokens.append(_Token("", text))
    return sections


def _chosen(sections: list[_Section], value: float) -> tuple[list[_Token], bool]:
    """The section for this value, and whether it is one for negative values alone, which shows no minus."""
    if len(sections) > 1 and any(token.code == "@" for token in sections[-1].tokens):
        sections = sections[:-1]
    is_conditional = any(section.condition for section in sections)
    for section, default in zip(sections, _USUAL_CONDITIONS[len(sections)], strict=True):
        condition = section.condition or (None if is_conditional and section is sections[-1] else default)
        if condition is None:
            return section.tokens, False
        if _TESTS[condition[0]](value, condition[1]):
            return section.tokens, condition[0] in ("<", "<=", "=") and condition[1] <= 0
    return [_Token("general")], False


def _number(value: float, tokens: list[_Token]) -> str:
    # One character a token, so that a match gives the indexes of tokens.
    shape = "".join(
        t.code[:1] or (t.text if t.text in " 123456789" and len(t.text) == 1 else "_") for t in tokens
    )
    texts = [" %" if token.code == "%" else token.text for token in tokens]
    if any(token.code in _GENERAL for token in tokens):
        return "".join(f"{value:.15g}" if token.code in _GENERAL else token.text for token in tokens)
    number = _EXACT.multiply(Decimal(f"{value:.15g}"), 100 ** shape.count("%"))
    if found := _FRACTION.search(shape):
        gap = "".join(texts[found.start("gap") : found.end("gap")]) if found["gap"] else ""
        return "".join([*texts[: found.start()], _fraction(number, found, gap), *texts[found.end() :]])
    if "e" not in shape:
        return _decimal(number, shape, texts)
    mark = shape.index("e")
    width = max(sum(map(_DIGITS.__contains__, shape[:mark].partition(".")[0])), 1)
    power = number.adjusted() // width * width if number else 0
    sign = "-" if power < 0 else texts[mark][1].strip("-")
    mantissa = _decimal(number.scaleb(-power), shape[:mark], texts[:mark])
    return f"{mantissa}E{sign}{_decimal(Decimal(abs(power)), shape[mark + 1 :], texts[mark + 1 :])}"


def _fraction(number: Decimal, shape: re.Match[str], gap: str) -> str:
    if shape["below"][0] in _DIGITS:
        above, below = Fraction(number).limit_denominator(10 ** len(shape["below"]) - 1).as_integer_ratio()
    else:
        below = int(shape["below"])
        above = int(_EXACT.to_integral_value(number * below))
    if not shape["whole"]:
        return f"{above}/{below}"
    whole, above = divmod(above, below)
    return (
        f"{f'{whole}{gap}' if whole or '0' in shape['whole'] else ''}{above}/{below}" if above else str(whole)
    )


def _decimal(number: Decimal, shape: str, texts: list[str]) -> str:
    """Figures fill their places outwards from the point. Literals may stand between them."""
    point = shape.index(".") if "." in shape else len(shape)
    places = [index for index, code in enumerate(shape) if code in _DIGITS]
    if not places:
        return "".join(texts)
    before, after = [index for index in places if index < point], [index for index in places if index > point]
    scale = sum(map(len, re.findall(r"(?<=[0#?]),+(?![0#?,])", shape)))
    rounded = _EXACT.quantize(number.scaleb(-3 * scale), Decimal(1).scaleb(-len(after)))
    whole, _, decimals = f"{rounded:f}".partition(".")
    shown = ["" if code == "," else text for code, text in zip(shape, texts, strict=True)]
    whole = whole.lstrip("0").zfill(len("".join(shape[index] for index in before).lstrip("#?")))
    decimals = decimals.rstrip("0").ljust(len("".join(shape[index] for index in after).rstrip("#?")), "0")
    if re.search(r"[0#?],[0#?]", shape[:point]):
        figures = [""] * (len(before) - 1) + [_THOUSAND.sub(" ", whole)]
    else:
        last = [
            whole[-place : len(whole) - place + 1] * (place <= len(whole)) for place in range(1, len(before))
        ]
        figures = [*last, whole[: max(len(whole) - len(last), 0)]]
    for index, figure in zip(reversed(before), figures, strict=False):
        shown[index] = figure
    for place, index in enumerate(after):
        shown[index] = decimals[place : place + 1]
    if point < len(shape):
        shown[point] = whole * (not before) + "." * bool(decimals)
    return "".join(shown)


def _moment(value: float, tokens: list[_Token], epoch: datetime.datetime) -> str:
    seconds = round(value * _SECONDS_PER_DAY)
    # Excel counts a 29 February 1900.
    moment = epoch + datetime.timedelta(int(epoch == EPOCH and value < 60), seconds)
    units = [token.code.strip("[")[:1] for token in tokens]
    order = "".join(unit for unit in units if unit and unit in "ymdhs")
    is_twelve_hours = "a" in units
    parts, dated = [], set()
    for index, (token, unit) in enumerate(zip(tokens, units, strict=True)):
        width = len(token.code.strip("[]"))
        place = sum(bool(each) and each in "ymdhs" for each in units[:index])
        if token.code.startswith("["):
            parts.append(f"{seconds // _SECONDS[unit]:0{width}}")
        elif unit == "h":
            parts.append(f"{(moment.hour - 1) % 12 + 1 if is_twelve_hours else moment.hour:0{min(width, 2)}}")
        elif unit == "s" or (unit == "m" and (order[:place].endswith("h") or order[place:].startswith("ms"))):
            parts.append(f"{moment.second if unit == 's' else moment.minute:0{min(width, 2)}}")
        elif unit in ("y", "m", "d"):
            parts.append(_date_part(moment, unit, width))
            dated.add(unit if width < 3 or unit == "y" else "name")
        else:
            parts.append(("AM", "PM")[moment.hour >= 12] if unit == "a" else token.text)
    if dated == {"y", "m", "d"}:
        return moment.isoformat(" ", "seconds" if "s" in order else "minutes")[: None if "h" in order else 10]
    return "".join(parts).strip()


def _date_part(moment: datetime.datetime, unit: str, width: int) -> str:
    if unit == "y":
        return str(moment.year)[-2 if width < 3 else 0 :]
    if width < 3:
        return f"{moment.month if unit == 'm' else moment.day:0{width}}"
    if unit == "m":
        return (_SHORT_MONTHS if width == 3 else MONTHS)[moment.month - 1]
    return _DAYS[moment.weekday()][: 3 if width == 3 else None]
