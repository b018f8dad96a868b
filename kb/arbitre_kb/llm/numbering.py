"""A passage as a model reads it: a label, a heading, and a number on each of its own lines."""

from arbitre_kb.index.records import PassageRecord

_KINDS = {
    "house": "règle maison",
    "ruling": "décision d'arbitre",
    "errata": "erratum",
    "faq": "FAQ",
}


def numbered(label: str | int, record: PassageRecord) -> str:
    """Every line starts with a mark of Arbitre's, so that a document cannot pass for the prompt's frame."""
    kind = f" ({_KINDS[record.authority]})" if record.authority in _KINDS else ""
    lines = [f"[{label}] {' › '.join([*record.path, record.title])}{kind}"]
    lines += (f"(-) {line}" for line in record.text[: record.body].splitlines())
    for number, (start, end) in enumerate(record.lines, 1):
        before = record.text[record.text.rfind("\n", 0, start) + 1 : start]
        lines.append(f"({number}) {'' if before.strip() else before}{record.text[start:end]}")
    return "\n".join(lines)
