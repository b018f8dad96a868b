"""What holds of every tree, whatever the reader."""

from hypothesis import given
from hypothesis import strategies as st

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.sentences import split_text
from arbitre_ingest.markup import Inline, Markup
from arbitre_ingest.provenance import Source
from arbitre_kb.model import MAX_RULE_CHARACTERS
from structure.trees import from_blocks, from_markdown, from_text, printed, texts

SENTENCE = "La barque avance d'une case (voir p. 4) vers le large."
OPENINGS = [
    *("", "", "", " ", "    ", "\f", "- ", "• ", "o ", "* ", "** ", "> ", "# ", "### ", "| ", "Q : ", "R : "),
    *("1. ", "2. ", "3. ", "1.1 ", "1.2. ", "2a) ", "A) ", "I) ", "II) ", "a/ ", "1 ", "2 ", "Article 2 : "),
]
BODIES = [
    "barque",
    "Barque",
    "BARQUE",
    "Le barque",
    "**Barque**",
    "Barque : barque",
    "barque  barque",
    "barque " * 200,
]
ENDINGS = ["", "", ".", " :", " ?", ",", " de", " *", " (", "  "]
lines = st.tuples(*map(st.sampled_from, (OPENINGS, BODIES, ENDINGS, ["\n", "\n", "\n\n"]))).map("".join)
documents = st.lists(lines, max_size=25).map("".join)


def assert_is_a_tree(result):
    """Ids are unique, each rule says something, and each subtree is contiguous."""
    assert len({rule.id for rule in result.rules}) == len(result.rules)
    branch = [None]
    for position, rule in enumerate(result.rules):
        assert rule.position == position
        assert rule.title or rule.text
        assert len(rule.text) <= MAX_RULE_CHARACTERS
        assert not rule.cells or rule.text == " | ".join(rule.cells)
        branch[branch.index(rule.parent) + 1 :] = [rule.id]


@given(documents)
def test_plain_text_loses_no_word(text):
    result = from_text(text.replace("\f", ""))
    assert_is_a_tree(result)
    assert printed(result).lower().count("barque") == text.lower().count("barque")


@given(documents)
def test_markdown_loses_no_word(text):
    result = from_markdown(f"# Port\n\n# Mer\n\n{text}")
    assert_is_a_tree(result)
    assert printed(result).lower().count("barque") == text.lower().count("barque")


@given(st.text() | documents)
def test_any_text_gives_a_tree(text):
    assert_is_a_tree(from_text(text))
    assert_is_a_tree(from_markdown(text))


@given(st.lists(st.sampled_from([SENTENCE, "mot", "x" * 1500, "a, b ;", "\n"]), min_size=1, max_size=80))
def test_splitting_keeps_every_character(parts):
    text = " ".join(parts)
    pieces = split_text(text)
    assert max(map(len, pieces)) <= MAX_RULE_CHARACTERS
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_long_text_is_split_between_sentences_with_its_links():
    text = " ".join([SENTENCE] * 30) + " Voir le phare."
    result = from_blocks(
        Block("paragraph", f"4.2 {text}", markup=Markup.of([Inline("le phare", href="#phare"), Inline(".")]))
    )
    first, second = result.rules
    assert (first.number, second.parent, f"{first.text} {second.text}") == ("4.2", first.id, text)
    assert first.text.endswith("large.")
    assert [id for id, markup in result.markup.items() if markup.links] == [second.id]


def test_a_long_row_goes_on_under_itself():
    result = from_blocks(Block("row", cells=("Brume", " ".join([SENTENCE] * 30), "Fin")))
    assert_is_a_tree(result)
    assert [rule.kind for rule in result.rules] == ["table", "row", "paragraph"]
    assert len(result.rules[1].cells) == 3
    assert texts(result)[2].endswith("Fin")


def test_a_record_carries_its_fields_once():
    fields = (("type", "Navire"), ("effet", "Avancez."), ("coût", "0"))
    (rule,) = from_blocks(Block("record", "Avancez.", title="Mouette", markup=Markup(fields=fields))).rules
    assert (rule.kind, rule.title, rule.text) == ("record", "Mouette", "Avancez.\ntype : Navire\ncoût : 0")


def test_a_footnote_does_not_cut_a_sentence_or_a_list():
    result = from_blocks(
        Block("item", "La barque* rentre au port quand la", 1, source=Source(1)),
        Block("note", "Sauf la grande.", number="*", source=Source(1)),
        Block("paragraph", "nuit tombe.", source=Source(2)),
        Block("item", "Elle décharge.", 2, source=Source(2)),
    )
    assert printed(result) == (
        "La barque* rentre au port quand la nuit tombe.\n  Elle décharge.\nnote: <*> Sauf la grande."
    )


def rulebook(sections):
    """Numbers come from positions, and each rule cites its own."""
    return "\n\n".join(
        line
        for major, (title, rules) in enumerate(sections, 1)
        for line in (
            f"## {major}. Zone {title}",
            *(
                f"{major}.{minor} La barque {rule} avance (règle {major}.{minor})."
                for minor, rule in enumerate(rules, 1)
            ),
            "Exemple : le même partout.",
        )
    )


names = st.text("abc", min_size=3, max_size=4)
sections = st.lists(
    st.tuples(names, st.lists(names, unique=True, max_size=4)),
    min_size=2,
    max_size=5,
    unique_by=lambda s: s[0],
)


def addresses(sections):
    return {
        rule.id: (rule.title or rule.text).partition(" (")[0]
        for rule in from_markdown(rulebook(sections)).rules
    }


@given(sections, st.data())
def test_inserting_moving_and_renumbering_change_no_address(sections, data):
    edited = [(title, data.draw(st.permutations([*rules, "neuve"]))) for title, rules in sections]
    edited = data.draw(st.permutations([*edited, ("neuve", ["aaa"])]))
    assert addresses(sections).items() <= addresses(edited).items()


def test_twins_are_told_apart_by_their_parents_then_by_a_counter():
    def ids(*parents):
        items = (
            Block("item", text, level) for parent in parents for text, level in ((parent, 1), ("Un dé.", 2))
        )
        return {rule.id for rule in from_blocks(*items).rules}

    assert ids("Jour", "Nuit") < ids("Aube", "Nuit", "Jour")
    assert len(ids("Jour", "Jour")) == 4


def test_a_long_question_keeps_its_answer():
    question = " ".join([SENTENCE] * 10) + " Que faire ?"
    (rule,) = from_blocks(Block("question", question), Block("paragraph", "Ramer.")).rules
    assert (rule.kind, rule.title, rule.text) == ("question", question, "Ramer.")


def test_short_answers_and_labelled_values_are_no_headings():
    result = from_blocks(
        Block("paragraph", "DATE : 2024-01-02"),
        Block("paragraph", "Source : Le club"),
        Block("question", "Et la nuit ?"),
        Block("paragraph", "NON"),
        Block("question", "Et le jour ?"),
        Block("paragraph", "Oui"),
    )
    assert [(rule.kind, rule.parent) for rule in result.rules] == [("paragraph", None)] * 2 + [
        ("question", None)
    ] * 2


def test_a_clause_that_only_names_its_parts_is_their_title():
    items = [
        ("1.1.", "Abordage :", 1),
        ("1.1.1.", "Lancez un dé.", 2),
        ("1.2.", "Le perdant doit :", 1),
        ("1.2.1.", "ramer.", 2),
    ]
    result = from_blocks(*(Block("item", text, level, number) for number, text, level in items))
    assert (
        printed(result)
        == "<1.1.> [Abordage]\n  <1.1.1.> Lancez un dé.\n<1.2.> Le perdant doit :\n  <1.2.1.> ramer."
    )
