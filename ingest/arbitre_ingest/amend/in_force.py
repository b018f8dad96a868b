"""Which rulings still hold? The others stay in their file and in the `rulings` table, but are no rules."""

from dataclasses import replace
from pathlib import Path

from arbitre_ingest.amend.rulings import RulingsFile
from arbitre_ingest.blocks import Outline
from arbitre_ingest.corpus.layout import HOUSE_RULES, RULINGS
from arbitre_kb.model import Amendment, Ruling


def with_rulings_in_force(tree: Outline, path: Path) -> tuple[Outline, list[Ruling]]:
    """Each ruling's `target` is the address that its file gives, which may be a former one."""
    if path.name not in (RULINGS, HOUSE_RULES):
        return tree, []
    game, rulings, ended = tree.document.game, [], set()
    for entry in RulingsFile(path).entries:
        own = [rule for rule in tree.rules if rule.line in entry.lines]
        if not own:
            continue
        # From the rules and not from the file, so that personal details are withheld here too.
        lines = [
            own[0].text,
            *(" ".join(filter(None, (each.number, each.title, each.text))) for each in own[1:]),
        ]
        if entry.state != "in force":
            ended |= {rule.id for rule in own}
        rulings.append(
            Ruling(
                key=entry.key,
                game=game,
                kind=tree.document.kind,
                text="\n".join(filter(None, lines)),
                about=entry.about,
                date=entry.date,
                author=entry.author,
                event=entry.marks.get("event"),
                table=entry.marks.get("table"),
                state=entry.state,
                rule=own[0].id if entry.state == "in force" else None,
                target=f"{game}/{entry.address}" if entry.address else None,
            )
        )
    for rule in tree.rules:
        if rule.parent in ended:
            ended.add(rule.id)
    kept = [rule for rule in tree.rules if rule.id not in ended]
    return replace(
        tree,
        rules=[replace(rule, position=position) for position, rule in enumerate(kept)],
        markup={key: markup for key, markup in tree.markup.items() if key not in ended},
    ), rulings


def latest_rulings_first(amendments: list[Amendment]) -> list[Amendment]:
    """Rulings have no hour, so of two given on one day, the one further down its file prevails."""
    rulings = [each for each in amendments if each.kind in ("ruling", "house")]
    return [*reversed(rulings), *(each for each in amendments if each.kind not in ("ruling", "house"))]
