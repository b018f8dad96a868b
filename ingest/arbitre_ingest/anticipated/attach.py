"""From the entries of `anticipated.jsonl` to the rules in force that they point at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from arbitre_ingest.anticipated.entries import Entry, load, skipped
from arbitre_ingest.corpus.discover import printable
from arbitre_ingest.corpus.layout import ANTICIPATED
from arbitre_ingest.editions.ledger import Ledger
from arbitre_ingest.profile import Profile
from arbitre_ingest.profile.pointing import Lost, Pointer
from arbitre_kb.addresses import follow
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.model import MODEL, Finding, GameContent, Question, Rule

Spot = tuple[str, int | None]
"""A rule's id, and an offset into its text."""


@dataclass(slots=True)
class Attached:
    questions: list[Question] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    phrases: dict[str, str] = field(default_factory=dict)
    """For the ledger: words of `at` that an edit took out of the text, and the rule that they stood in."""


class _Text:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._printed = [f"{rule.number or ''} {rule.title or ''} {rule.text}" for rule in rules]
        self._pointer = Pointer(self._printed)

    def spots(self, phrase: str) -> list[Spot]:
        found: list[Spot] = []
        for place in self._pointer.every(phrase):
            rule = self._rules[place.first]
            start = place.start - len(self._printed[place.first]) + len(rule.text)
            found.append((rule.id, max(start, 0)))
        return found


class _Locator:
    def __init__(self, content: GameContent, past: Ledger) -> None:
        self._game = content.game.id
        self._next_edition = {document.id: document.superseded_by for document in content.documents}
        older = {document for document, following in self._next_edition.items() if following}
        in_force = [rule for rule in content.rules if rule.document not in older]
        self._today = {address.id: address.target for address in content.addresses}
        self._today |= {rule.id: rule.id for rule in in_force}
        self._text = _Text(in_force)
        self._earlier = _Text([*past.in_force, *(rule for rule in content.rules if rule.document in older)])
        self._remembered: Mapping[str, str] = past.phrases
        self.phrases: dict[str, str] = {}

    def _addressed(self, address: str) -> str | None:
        return follow(self._today, f"{self._game}/{address}") or follow(self._today, address)

    def _prefix(self, document: str) -> str:
        """What the ids start with, in that document's latest edition."""
        latest = f"{self._game}/{document}"
        if latest not in self._next_edition:
            raise Lost(f"the game has no document {document!r}")
        while following := self._next_edition[latest]:
            latest = following
        return f"{latest}/"

    def _followed(self, phrase: str) -> str | None:
        """The rule that held these words before an edit or a new edition."""
        held = self._remembered.get(plain(phrase))
        rules = [held] if held else [rule for rule, _ in self._earlier.spots(phrase)]
        targets = {follow(self._today, rule) for rule in rules}
        target = targets.pop() if len(targets) == 1 else None
        if target:
            self.phrases[plain(phrase)] = target
        return target

    def locate(self, entry: Entry) -> Spot:
        at = entry.at if entry.at and plain(entry.at) else None
        prefix = self._prefix(entry.document) if entry.document else ""
        spots = [spot for spot in self._text.spots(at) if spot[0].startswith(prefix)] if at else []
        if entry.rule and (rule := self._addressed(entry.rule)):
            return next((spot for spot in spots if spot[0] == rule), (rule, None))
        if not at:
            raise Lost(f"no rule in force has the address {entry.rule!r}")
        if len({rule for rule, _ in spots}) == 1:
            return spots[0]
        if rule := self._followed(at):
            return next((spot for spot in spots if spot[0] == rule), (rule, None))
        if spots:
            raise Lost(f"« {at} » stands in several rules: add a few words")
        raise Lost(f"« {at} » is in no rule")


def question_files(folder: Path | None, profile: Path | None) -> list[Path]:
    """The game's own, and the one beside its game.toml, which may be a bundled one."""
    folders = dict.fromkeys(each for each in (folder, profile and profile.parent) if each)
    return [path for each in folders if (path := each / ANTICIPATED).exists()]


def _read(path: Path) -> tuple[list[Entry], list[Finding]]:
    """Questions only help the ranking: a file that cannot be read does not stop a build."""
    try:
        return load(path)
    except ArbitreError as error:
        return [], [Finding("anticipated", str(error).removeprefix(f"{path}: "))]


def attach_questions(files: Sequence[Path], content: GameContent, profile: Profile, past: Ledger) -> Attached:
    if not files:
        return Attached()
    game, locator = content.game.id, _Locator(content, past)
    absent = {each.id for each in profile.documents} - {
        each.id.partition("/")[2] for each in content.documents
    }
    questions: list[Question] = []
    findings: list[Finding] = []
    for path in files:
        entries, damaged = _read(path)
        for entry in entries:
            if entry.document and entry.document in absent:
                continue
            try:
                rule, start = locator.locate(entry)
            except Lost as cause:
                damaged.append(skipped(cause, entry.line))
            else:
                questions.append(Question(game, entry.question, rule, entry.by, entry.at, start))
        shown = printable(f"{path.absolute().parent.name}/{path.name}")
        findings += (replace(finding, game=game, path=shown) for finding in damaged)
    distinct: dict[tuple[str, str], Question] = {}
    for question in sorted(questions, key=lambda each: each.author == MODEL):
        distinct.setdefault((plain(question.question), question.rule), question)
    return Attached(list(distinct.values()), findings, locator.phrases)
