"""Findings as a person reads them: first what may change a meaning, then the rest by kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from arbitre.cli.output import counted, say
from arbitre_kb.model import Finding

_MAY_CHANGE_A_MEANING = {
    "unreadable": "Files that could not be read",
    "missing": "Text that the rules lack",
    "reading": "Parts that could not be read",
    "corpus": "Faults in the corpus",
    "profile": "Entries of game.toml that do not apply",
    "unattached": "Errata and rulings without a rule",
    "ocr": "Words that may be misread",
    "number": "Numbers skipped or used twice",
}
_OTHERS = {
    "unresolved": "References without a target",
    "guess": "Guesses",
    "picture": "Pictures left out",
    "anticipated": "Anticipated questions",
    "withheld": "Personal details left out",
}
_TITLES = _MAY_CHANGE_A_MEANING | _OTHERS
_EXAMPLES_OF_OTHERS = 3


def in_file_order(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.path, finding.line or 0, finding.page or 0))


def may_change_a_meaning(finding: Finding) -> bool:
    return finding.kind in _MAY_CHANGE_A_MEANING


def listed(finding: Finding) -> str:
    return f"{finding.sentence()} [{finding.kind}]"


def print_digest(findings: Sequence[Finding], lines: int) -> int:
    """In about this many lines. Returns how many findings it does not quote."""
    groups: dict[str, list[Finding]] = defaultdict(list, {kind: [] for kind in _TITLES})
    for finding in in_file_order(findings):
        groups[finding.kind].append(finding)
    repeats = {kind: list(_repeats(group)) for kind, group in groups.items() if group}
    quoted = _shares({kind: len(group) for kind, group in repeats.items()}, lines - len(repeats))
    for kind, group in repeats.items():
        is_grave = kind in _MAY_CHANGE_A_MEANING
        warning = " (may change a meaning)" * is_grave
        say(f"  {_TITLES.get(kind, kind)}: {len(groups[kind]):,}{warning}", fg="yellow" if is_grave else None)
        for finding, count in group[: quoted[kind]]:
            say(f"    {listed(finding)}" + (f" (and {counted(count - 1, 'more time')})" if count > 1 else ""))
    return sum(count for kind, group in repeats.items() for _, count in group[quoted[kind] :])


def _repeats(findings: list[Finding]) -> Iterator[tuple[Finding, int]]:
    """The first finding of each subject in a file, with how often it comes."""
    keys = [(each.path, each.topic, each.subject or each.message) for each in findings]
    counts = Counter(keys)
    return ((each, counts.pop(key)) for each, key in zip(findings, keys, strict=True) if key in counts)


def _shares(sizes: dict[str, int], lines: int) -> Counter[str]:
    """Each kind gets a line. Those that may change a meaning share the rest, and leave what they can."""
    shares = Counter(dict.fromkeys(sizes, 1))
    grave = [kind for kind in sizes if kind in _MAY_CHANGE_A_MEANING]
    for kinds, most in ((grave, lines), (list(sizes), _EXAMPLES_OF_OTHERS)):
        for rank in range(1, most):
            for kind in kinds:
                if shares[kind] == rank < sizes[kind] and shares.total() < lines:
                    shares[kind] += 1
    return shares
