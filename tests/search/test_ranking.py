from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from arbitre_kb.model import Card, Term
from arbitre_kb.passages import cut
from arbitre_search.scoring import score
from search.shelf import book, document, game, marked

STEPS = "\n".join(
    f"    - Hissez le pavillon {n} puis comptez les caisses arrimées sur le pont." for n in range(30)
)
LONG_LIST = f"# Escale\n  Si la mer est calme :\n{STEPS}"


def test_a_number_gives_its_rule_then_its_subrules(kb):
    assert [hit.id for hit in kb.search("4.2")][:2] == ["phares/livret/avaries", "phares/livret/radoub"]
    assert kb.search("règle 4.2.1")[0].id == "phares/livret/radoub"
    assert [hit.title for hit in kb.search("4")][:3] == ["4.1 Grappins", "4.2 Avaries", "4.2.1 Radoub"]


def test_a_hit_has_a_breadcrumb_and_a_citation(kb):
    hit = kb.search("escale")[0]
    assert (hit.title, hit.path) == ("4.2.1 Radoub", ["Les Phares", "4 Abordage", "4.2 Avaries"])
    assert hit.citation == "Phares, Livret, 4 Abordage › 4.2 Avaries › 4.2.1 Radoub, p. 2"


def test_headings_above_a_rule_count(shelve):
    kb = shelve(book("# Été\n  # Vent\n    Avancez la barque.\n# Hiver\n  # Vent\n    Reculez la barque."))
    assert kb.search("barque hiver")[0].text == "Reculez la barque."


def test_words_close_together_win(shelve):
    far = "La voile est pliée dans le coffre du pont avec une lanterne rouge."
    near = "La lanterne est pliée dans le coffre du pont avec une rouge voile."
    assert shelve(book(f"# Un\n  {far}\n# Deux\n  {near}")).search("voile rouge")[0].title == "Deux"


def test_the_definition_comes_before_mentions_under_any_alias(shelve):
    outline = """
# Usage
  La houle gêne. La houle monte, puis la houle retombe.
# Lexique
  [houle] - Houle : les vagues du large, qui repoussent chaque barque vers la plage.
  [brise] - Brise : un vent faible.
"""
    houle = Term(
        "phares/term:houle", "phares", "Houle", ("Heavy Swell",), "les vagues", "phares/livret/houle"
    )
    brise = Term("phares/term:brise", "phares", "Brise", (), "un vent faible", "phares/livret/brise")
    kb = shelve(book(outline, terms=[houle, brise]))
    for query in ("houle", "heavy swell"):
        first, second = kb.search(query)
        assert (first.type, first.id, first.rule) == ("term", houle.id, houle.rule)
        assert "Brise" not in first.text
        assert marked(second) == ["houle"] * 3


def test_a_card_comes_first_by_its_name_or_its_alias(shelve):
    outline = "# Règles\n  Le vieux loup mord le vieux loup.\n[loup] # Vieux Loup\n  Gagnez un écu."
    card = Card("phares/card:loup", "phares", "Vieux Loup", ("Old Salt",), None, {}, "", "phares/livret/loup")
    kb = shelve(book(outline, cards=[card]))
    assert [kb.search(query)[0].id for query in ("vieux loup", "old salt")] == [card.id, card.id]


def test_a_late_item_keeps_the_line_that_introduces_it(shelve):
    (hit, *_) = shelve(book(LONG_LIST)).search("pavillon 27")
    assert hit.text.startswith("Si la mer est calme :\n  • Hissez")
    assert "pavillon 27" in hit.text
    assert hit.id == "phares/livret/29"
    assert len(hit.text) <= 800


def test_a_row_keeps_its_header_and_its_section(shelve):
    paper, rules = document(
        "phares",
        "livret",
        "# Prix\n  Tableau\n    Denrée | Écus\n"
        + "\n".join(f"    Ballot numéro {n} | {n} écus" for n in range(60)),
    )
    rules[1] = replace(rules[1], kind="table", title="Tableau", text="")
    rules[2:] = [replace(rule, kind="row" if place else "header") for place, rule in enumerate(rules[2:])]
    hit = shelve(game("phares", (paper, rules))).search("ballot 55")[0]
    assert (hit.title, hit.text.splitlines()[0], hit.id) == ("Prix", "Denrée | Écus", rules[58].id)


def test_no_line_is_shown_twice(shelve):
    kb = shelve(
        game("phares", document("phares", "aide", LONG_LIST, "aid"), document("phares", "livret", LONG_LIST))
    )
    for query in ("pavillon", "pavillon 27"):
        hits = kb.search(query, limit=50)
        lines = [line.strip() for hit in hits for line in hit.text.splitlines()]
        assert len(lines) == len(set(lines)) == 31
        assert all(set(marked(hit)) <= {"pavillon", "27"} for hit in hits)
        assert all(hit.id.startswith("phares/livret/") for hit in hits)


def test_quotation_marks_in_a_sentence_do_not_filter(kb):
    assert kb.search("Il crie « à l’eau » (2) quand un boulet détruit sa voile")[0].title == "4.2 Avaries"


def test_another_game_changes_nothing(shelve):
    mine, other = book(LONG_LIST), book("# Caisses\n  Des caisses, des caisses et un pavillon.", "dunes")
    query = "compter les caisses du pavillon 3"
    assert shelve(mine).search(query) == shelve(other, mine).search(query, game="phares")


def test_a_superseded_edition_is_not_searched(shelve):
    old = document("phares", "ancien", "Prenez trois rames.", superseded_by="phares/livret")
    kb = shelve(game("phares", old, document("phares", "livret", "Prenez deux rames.")))
    assert [hit.text for hit in kb.search("rames")] == ["Prenez deux rames."]


def test_a_word_that_one_game_prints_is_no_typo_in_another(shelve):
    kb = shelve(book("# Voile\n  La voile.", "aaa"), book("# Un\n  Pliez la toile du moulin.", "zzz"))
    results = kb.results("toile")
    assert (results.hits[0].game, results.suggestion) == ("zzz", None)


def test_a_large_library_finds_the_games_that_matter(shelve):
    games = [book(f"# Tour\n  Avancez de {n} cases.", f"jeu{n:02}") for n in range(70)]
    kb = shelve(*games, book("# Tour\n  Le cormoran plonge et avance.", "zzz"))
    for query in ("cormoran", "cormorans avancer", "cormorna", "corm*"):
        assert kb.search(query)[0].game == "zzz"
    assert kb.ask("Le cormoran peut-il plonger ?").game == "zzz"
    assert len(kb.search("avancer", limit=40)) == 40


def test_threads_get_the_same_answers(kb):
    queries = ["brume", "bousole", '"ne peut pas"', "navire -nuit"] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(kb.search, queries)) == list(map(kb.search, queries))


@given(st.text(max_size=40) | st.text("al’ .1é\u0301\ufb01\t\n•İß", max_size=40))
def test_any_text_is_indexed_and_marked_in_place(shelve, noise):
    paper, rules = document("phares", "livret", "# Titre\n  Texte")
    rules = [replace(rules[0], title=f"{noise} T"), replace(rules[1], text=f"{noise} cormoran {noise}")]
    kb = shelve(game("phares", (paper, rules)))
    assert marked(kb.search("cormoran")[0]) == ["cormoran"]
    (passage,) = kb.ask("cormoran").passages
    assert "cormoran" in passage.text[slice(*passage.deciding)]


@st.composite
def outlines(draw):
    lines, depth = [], 0
    for place in range(draw(st.integers(1, 25))):
        depth = draw(st.integers(0, depth + 1 if lines else 0))
        mark = draw(st.sampled_from(["", "", "- ", "- ", "# "]))
        sentences = 1 if mark == "# " else draw(st.sampled_from([1, 1, 3, 12, 45]))
        text = " ".join(f"Mot r{place}s{each} du texte." for each in range(sentences))
        lines.append("  " * depth + mark + text + draw(st.sampled_from(["", " :"])))
    return "\n".join(lines)


@given(outlines())
def test_passages_hold_all_the_text_once_and_in_order(outline):
    _, rules = document("phares", "livret", outline)
    cuts = cut(rules, set(), set())
    body = [line for piece in cuts for line in piece.body if line.rule.kind != "section"]
    assert " ".join(line.text.removeprefix("• ") for line in body) == " ".join(
        r.text for r in rules if r.text
    )
    assert all(len("\n".join(piece.printed())) <= 1200 for piece in cuts)


def test_an_item_that_stands_alone_has_no_bullet(shelve):
    assert shelve(book("# Lexique\n  - Amer : un repère.")).search("repère")[0].text == "Amer : un repère."


def test_rounding_errors_do_not_order_games_that_tie(shelve, monkeypatch):
    def with_error(matcher, *arguments):
        scores = score(matcher, *arguments)
        error = 1e-14 * (matcher.index.game == "vergers")
        return replace(scores, of={passage: value + error for passage, value in scores.of.items()})

    kb = shelve(*(book("# Quai\n  Le canot accoste.", name) for name in ("phares", "vergers")))
    monkeypatch.setattr("arbitre_search.searching.score", with_error)
    assert [hit.game for hit in kb.search("canot")] == ["phares", "vergers"]
