import pytest

from arbitre_kb.model import Amendment, Ref, Term
from search.shelf import book, document, game

RULES = """
# 1 Navigation
  [ancre] Le port ferme le soir. Un navire peut lever l’ancre à marée haute. Le quai reste libre.
# 2 Tempête
  Si le baromètre est bas :
    - Si le mât est fendu :
      [mat] - Le capitaine jette deux tonneaux par-dessus bord (voir 3).
[cale] # 3 Cale
  Elle contient six marchandises.
# 4 Brume
  La corne sonne. Aucun navire ne lève l’ancre, sauf le bateau-pilote.
# 5 Lexique
  [maree] Marée : le niveau de la mer, donné par le sablier.
# 6 Commerce
  [sel] Chaque sac de sel vendu rapporte trois écus au comptoir (livre des marchands, p. 12).
# 7 Avaries
  [avarie] Une voie d’eau a les mêmes suites que la règle 2.
"""


def rule(name):
    return f"phares/livret/{name}"


@pytest.fixture(scope="module")
def content():
    term = Term("phares/term:maree", "phares", "Marée", (), "le niveau de la mer", rule("maree"))
    refs = [
        Ref(rule("mat"), rule("cale"), "voir 3", "explicit", "resolved", "phares"),
        Ref(rule("avarie"), rule("mat"), "règle 2", "explicit", "resolved", "phares"),
        Ref(rule("sel"), None, "livre des marchands, p. 12", "explicit", "external", "phares"),
    ]
    return book(RULES, terms=[term], refs=refs)


@pytest.fixture(scope="module")
def judge(shelve, content):
    return shelve(content)


def deciding(passage):
    return passage.text[slice(*passage.deciding)]


def by_role(answer):
    return {passage.role: passage for passage in reversed(answer.passages)}


def test_the_deciding_sentence_its_exception_and_its_definition(judge):
    answer = judge.ask("Un navire peut-il lever l'ancre à marée haute ?")
    roles = by_role(answer)
    assert (answer.status, answer.game, answer.passages[0].role) == ("found", "phares", "governs")
    assert deciding(roles["governs"]) == "Un navire peut lever l’ancre à marée haute."
    assert deciding(roles["exception"]) == "Aucun navire ne lève l’ancre, sauf le bateau-pilote."
    assert "“sauf”" in roles["exception"].reason
    assert roles["definition"].rule == rule("maree")


def test_conditions_and_references_both_ways(judge):
    roles = by_role(judge.ask("Combien de tonneaux jette le capitaine ?", lang="fr"))
    assert roles["governs"].conditions == ["Si le baromètre est bas :", "Si le mât est fendu :"]
    assert roles["cites"].title == "3 Cale"
    assert "« voir 3 »" in roles["cites"].reason
    assert deciding(roles["cited_by"]).endswith("la règle 2.")


def test_each_claim_of_a_dispute_gets_its_passage(judge):
    answer = judge.ask(
        "Elle dit que le sac de sel vendu au comptoir rapporte cinq écus, "
        "mais moi que la cale contient huit marchandises."
    )
    first, second = answer.passages[:2]
    assert {first.title, second.title} == {"6 Commerce", "3 Cale"}
    assert all(("cale contient" in each.reason) == (each.title == "3 Cale") for each in (first, second))
    assert answer.elsewhere == ["livre des marchands, p. 12"]


def test_those_who_argue_are_not_the_subject(judge):
    answer = judge.ask("Maëlle dit que le sel rapporte deux écus. Selon Côme, c'est trois.")
    assert (answer.passages[0].title, answer.unknown_words) == ("6 Commerce", [])


def test_silence_names_the_unknown_words_and_shows_the_nearest(judge):
    answer = judge.ask("Comment le kraken utilise-t-il ses tentacules sur le quai des Sirènes ?")
    assert (answer.status, answer.unknown_words) == ("not_found", ["kraken", "tentacules", "Sirènes"])
    assert [(each.role, each.title, each.deciding) for each in answer.passages] == [
        ("nearest", "1 Navigation", None)
    ]


def test_the_game_is_worked_out_named_or_asked_for(shelve, content):
    dunes = book("# Oasis\n  Un chameau boit trois outres.\n" + RULES, "dunes")
    kb = shelve(content, dunes)
    assert kb.ask("Combien d'outres boit un chameau ?").game == "dunes"
    unclear = kb.ask("Combien rapporte un sac de sel ?")
    assert (unclear.status, unclear.game, sorted(unclear.games)) == ("uncertain", None, ["dunes", "phares"])
    assert kb.ask("Dans Phares, combien rapporte un sac de sel ?").game == "phares"
    assert kb.ask("Qui dresse le kraken ?").unknown_words == ["dresse", "kraken"]
    assert "chameau" not in kb.ask("Un sac de sel vendu au comptoir, et un chameau ?").unknown_words


def amended(shelve, *notes):
    documents = [document("phares", "livret", RULES)]
    amendments = []
    for place, (kind, date, target, text) in enumerate(notes):
        documents.append(document("phares", f"note{place}", f"[note] {text}", kind))
        amendments.append(Amendment(f"phares/note{place}/note", rule(target), "phares", kind, "number", date))
    return shelve(game("phares", *documents, amendments=amendments))


@pytest.mark.parametrize("question", ["Que rapporte un sac de sel ?", "Lire quatre, désormais ?"])
def test_the_higher_authority_then_the_later_date_prevails(shelve, question):
    kb = amended(
        shelve,
        ("errata", "2024-01", "sel", "Lire quatre, désormais."),
        ("errata", "2025-06", "sel", "Lire cinq."),
        ("house", "2020", "sel", "Chez nous, six."),
        ("house", "2026", "ancre", "Le bac part quand il veut."),
    )
    passages = kb.ask(question).passages[:4]
    assert [each.id.split("/")[1] for each in passages] == ["note2", "note1", "note0", "livret"]
    assert [each.role for each in passages] == ["amends", "amends", "amends", "governs"]
    assert "a house rule outranks an erratum" in passages[0].reason
    assert "later one (2025-06)" in passages[1].reason
    assert "an erratum outranks the rulebook" in passages[2].reason


def test_a_faq_entry_on_another_point_of_the_rule_is_not_lifted(shelve):
    kb = amended(
        shelve,
        ("faq", None, "sel", "Un sac de sel mouillé rapporte autant."),
        ("faq", None, "sel", "Le guichet ouvre à midi."),
    )
    assert [each.id for each in kb.ask("Que rapporte un sac de sel ?").passages] == [
        "phares/note0/note",
        rule("sel"),
    ]
    assert [(each.id, each.kind) for each in kb.search("comptoir")[0].amended] == [
        ("phares/note0/note", "faq"),
        ("phares/note1/note", "faq"),
    ]


def test_answers_of_one_faq_do_not_correct_each_other(shelve):
    kb = amended(
        shelve,
        ("faq", None, "sel", "Un sac de sel rapporte autant de nuit."),
        ("faq", None, "sel", "Un sac de sel mouillé rapporte aussi, même en cale, après un long voyage."),
    )
    first, original, second = kb.ask("Que rapporte un sac de sel de nuit ?").passages[:3]
    assert "de nuit" in first.text and original.id == rule("sel") and "mouillé" in second.text
    assert "a FAQ outranks the rulebook" in first.reason and "Prevails" not in second.reason


@pytest.mark.parametrize("kind", ["errata", "ruling", "faq"])
@pytest.mark.parametrize(
    "text", ["Le quai reste interdit aux chalutiers étrangers.", "Un retardataire perd sa première manche."]
)
def test_an_amendment_on_another_point_never_comes_first(shelve, kind, text):
    kb = amended(shelve, (kind, "2025", "ancre", text))
    first = kb.ask("Un navire peut-il lever l'ancre à marée haute ?").passages[0]
    assert deciding(first) == "Un navire peut lever l’ancre à marée haute."
    assert first.overridden_by == ([] if kind == "faq" else ["phares/note0/note"])


def test_every_line_can_be_made_the_deciding_one(judge):
    question = "Un navire peut-il lever l'ancre à marée haute ?"
    for passage in judge.ask(question).passages:
        for line in passage.lines:
            chosen = judge.ask(question, line=line.key)
            assert chosen.chosen_by == "person"
            assert deciding(chosen.passages[0]) == passage.text[line.start : line.end]


def test_exceptions_and_references_follow_the_chosen_line(judge):
    question = "Un navire peut-il lever l'ancre à marée haute ?"
    closing, anchor, _ = judge.ask(question).passages[0].lines
    barrels = judge.ask("tonneaux du capitaine").passages[0].lines[-1]
    roles = [set(by_role(judge.ask(question, line=line.key))) for line in (closing, anchor, barrels)]
    assert [each - {"governs", "nearest"} for each in roles] == [set(), {"exception"}, {"cites", "cited_by"}]


@pytest.mark.parametrize("key", ["phares/livret/ancre~0", "dunes/livret/ancre~1", "~", "phares/"])
def test_a_line_that_is_gone_is_passed_over(judge, key):
    assert judge.ask("Que rapporte le sel ?", line=key) == judge.ask("Que rapporte le sel ?")


def test_a_deep_list_keeps_its_nesting_in_every_quotation(shelve):
    steps = ["Manche", "Escale", "Manœuvre", "Abordage", "Repli"]
    text = "# Tour\n" + "".join(f"{'  ' * depth}- {step} :\n" for depth, step in enumerate(steps, 1))
    text += "            - Permis :\n              - vers un port ami\n"
    text += "            - Interdit :\n              - vers un récif\n"
    lines = shelve(book(text)).ask("Repli vers un récif ?").passages[0].text.split("\n")
    indents = [len(line) - len(line.lstrip()) for line in lines[-4:]]
    assert indents[0] == indents[2] < indents[1] == indents[3]


PORT = """
# Pioche
  Au début du tour, piochez une carte.
# Escale
  Au port, le capitaine échange ses caisses contre des écus.
# Pavillons
  La Sirène et le Goéland sont les deux navires amiraux.
# Canonnade
  Un navire voisin tire ses boulets sur la coque adverse.
"""


@pytest.mark.parametrize(
    ("answered", "left_open"),
    [
        (
            "Combien de cartes pioche-t-on au début du tour ?",
            "Combien de caisses le capitaine échange-t-il ?",
        ),
        ("Quel navire tire ses boulets sur la coque ?", "Quel capitaine tire ses boulets sur la coque ?"),
        ("Un navire tire-t-il ses boulets sur la coque ?", "Le Goéland tire-t-il ses boulets sur la coque ?"),
    ],
)
def test_a_passage_without_the_quantity_subject_or_name_asked_for_is_not_found(shelve, answered, left_open):
    kb = shelve(book(PORT))
    assert kb.ask(answered).status == "found"
    assert kb.ask(left_open).status != "found"


def test_each_item_of_a_list_of_errata_is_quoted_with_its_own_rule(shelve):
    items = "Corrections :\n  [un] - Lire huit marchandises.\n  [deux] - Lire quatre écus."
    amendments = [
        Amendment(f"phares/errata/{source}", f"phares/livret/{target}", "phares", "errata", "number")
        for source, target in (("un", "cale"), ("deux", "sel"))
    ]
    papers = document("phares", "livret", RULES), document("phares", "errata", items, kind="errata")
    first = (
        shelve(game("phares", *papers, amendments=amendments)).ask("Que rapporte un sac de sel ?").passages[0]
    )
    assert (first.role, first.id) == ("amends", "phares/errata/deux")
    assert "huit" not in first.text


def test_a_short_question_on_a_thing_that_the_game_never_names_is_not_found(shelve):
    answer = shelve(book(PORT)).ask("Qui échange les pizzas ?")
    assert (answer.status, answer.unknown_words) == ("not_found", ["pizzas"])
