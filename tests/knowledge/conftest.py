from dataclasses import dataclass
from functools import partial
from textwrap import dedent

import pytest

from arbitre_ingest.extract import extract
from arbitre_ingest.link import link
from arbitre_ingest.outline import outline
from arbitre_ingest.profile import Profile, load_profile
from arbitre_ingest.profile.corrections import curate
from arbitre_ingest.read import read
from arbitre_ingest.recognise import recognise
from arbitre_kb.model import Document


@dataclass
class Known:
    """A small game after extract and link, by the names that a player would use."""

    rules: dict
    terms: dict
    cards: dict
    refs: list
    findings: list

    def words(self, rule_id):
        rule = self.rules[rule_id]
        return rule.title or rule.text

    @property
    def links(self):
        explicit = [ref for ref in self.refs if ref.kind == "explicit"]
        return [(ref.label, self.words(ref.target) if ref.target else ref.status) for ref in explicit]

    @property
    def mentions(self):
        return [(ref.label, ref.entry.partition("/")[2]) for ref in self.refs if ref.entry]

    @property
    def aliases(self):
        entries = [*self.terms.values(), *self.cards.values()]
        return {entry.name: list(entry.aliases) for entry in entries if entry.aliases}


@pytest.fixture(scope="session")
def know(tmp_path_factory):
    """`know(text, toml, faq=text)`: a rulebook, and for each keyword a document of that kind."""
    folder = tmp_path_factory.mktemp("phares")

    def run(text, toml=None, old=None, suffix=".md", **others):
        profile = Profile()
        if toml is not None:
            (folder / "game.toml").write_text(f'[[document]]\nid = "rulebook"\n{dedent(toml)}', "utf-8")
            profile = load_profile(folder / "game.toml")
        outlines = []
        for name, content in {"rulebook": text, **others, **({"old": old} if old else {})}.items():
            path = folder / f"{name}{suffix}"
            path.write_text(dedent(content), "utf-8")
            kind, successor = ("rulebook", "phares/rulebook") if name == "old" else (name, None)
            document = Document(
                f"phares/{name}", "phares", name, kind, None, path.name, "", superseded_by=successor
            )
            outlines.append(
                outline(recognise(read(path), partial(curate, entry=profile.entry(document.id))), document)
            )
        extraction = extract(
            "phares", [tree for tree in outlines if not tree.document.superseded_by], profile
        )
        linking = link("phares", outlines, extraction, profile)
        curation = [finding for tree in outlines for finding in tree.findings if finding.kind == "profile"]
        return Known(
            rules={rule.id: rule for tree in outlines for rule in tree.rules},
            terms={term.name: term for term in extraction.terms},
            cards={card.name: card for card in extraction.cards},
            refs=linking.refs,
            findings=[*curation, *extraction.findings, *linking.findings],
        )

    return run
