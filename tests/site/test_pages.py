"""What the pages say, as the server renders them: no script has run."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from arbitre_kb.cards.text import own_text
from arbitre_kb.model import Amendment, Rule
from arbitre_site import prose, wording
from arbitre_site.serve import application
from arbitre_site.views.branches import keywords

from .samples import BOOK, HOSTILE, NOTICE, Writer, lighthouses, small, store
from .web import Client, crawl, text, texts


def test_a_document_shows_every_rule_under_its_anchor(client):
    page = client.page(f"/{BOOK}")
    for rule in lighthouses().rules:
        if rule.document == "phares/livret":
            shown = text(page.get_element_by_id(rule.id.rpartition("/")[2]))
            assert all(part in shown for part in rule.cells or [rule.title or "", rule.text.strip()])


def test_steps_nest_branches_fork_and_tables_are_tables(client):
    page = client.page(f"/{BOOK}")
    assert texts(page, "#nuit > ol > #brouillard > ul > .branch .keyword") == ["SI", "SINON"]
    assert texts(page, "#vents table th")[:2] == ["Dé", "Nord"]
    assert texts(page, "#vents-1 td:nth-child(3) a.term") == ["récif"]
    assert texts(page, ".contents > details > ol > li > a") == [
        "1 La nuit",
        "2 Le jour",
        "3 Vocabulaire",
        "4 Cartes",
    ]


def test_a_term_is_linked_once_in_a_passage_and_carries_its_definition(client):
    page = client.page(f"/{BOOK}")
    [link] = page.cssselect("#nuit a.term")
    previews = json.loads(page.get_element_by_id(":previews").text)
    assert previews[link.get("href")]["text"] == "Case rocheuse qui arrête un navire."


def test_a_source_that_links_every_use_of_a_term_is_linked_once(tmp_path):
    content = lighthouses()
    content.refs[:] = [
        replace(ref, kind="explicit", entry=None) if ref.target else ref for ref in content.refs
    ]
    page = Client(application(store(tmp_path / "kb.db", content))).page(f"/{BOOK}")
    assert texts(page, "#nuit a.term, #nuit a.ref") == ["récif", "2.1"]


def test_a_rule_has_its_citation_and_those_that_cite_it(client):
    page = client.page(f"/{BOOK}")
    [permalink] = page.cssselect("#radoub .permalink")
    assert permalink.get("data-citation").startswith(
        "Les Phares du Ponant, Livret du gardien (2024), 2 Le jour › 2.1"
    )
    assert [link.get("href") for link in page.cssselect("#radoub .backlinks a")] == ["#brouillard"]
    assert texts(page, "#radoub cite") == ["p. 9 de l'Almanach"]


@pytest.mark.parametrize(
    ("url", "place"),
    [
        (f"/{BOOK}", "#lanternes"),
        ("/?q=crépuscule", ".hits > :first-child"),
    ],
)
def test_an_amended_rule_shows_the_amendment_with_its_kind_date_and_author(client, url, place):
    assert texts(client.page(url), f"{place} .amendment")[0] == (
        "Décision d’arbitre 1er mars 2025, par la commission Une mèche mouillée ne s'allume pas."
    )


def test_the_sheet_gives_an_amendment_with_its_kind_date_and_author(client):
    [sheet] = texts(client.page("/ask.html?q=lanternes au crépuscule"), ".passages")
    assert "Décision d’arbitre, 1er mars 2025, par la commission" in sheet


def test_a_superseded_edition_is_marked_and_leads_to_the_rules_in_force(client):
    page = client.page("/games/phares/rules/ancien.html")
    assert "Édition remplacée" in texts(page, ".superseded")[0]
    assert page.get_element_by_id("was:allumage").cssselect("a.ref")[0].get("href") == f"/{BOOK}#lanternes"
    assert "supprimée" in text(page.get_element_by_id("was:baleine"))


def test_what_changed_marks_the_words(client):
    page = client.page("/games/phares/changes/livret.html")
    assert (texts(page, "#changed del"), texts(page, "#changed ins")) == (["cinq"], ["trois"])
    assert "baleine" in texts(page, "#removed")[0]
    assert "canot échoué" in texts(page, "#added")[0]


@pytest.mark.parametrize(
    "name",
    [
        "index.html",
        "rules/livret.html",
        "glossary.html",
        "cards.html",
        "ask.html?q=corne de brume",
        "index.html?q=corne",
    ],
)
def test_a_notice_shows_wherever_its_document_is_quoted(client, name):
    assert NOTICE in texts(client.page(f"/games/phares/{name}"), ".notice")


@pytest.mark.parametrize(
    ("url", "titles"),
    [
        ("/games/phares/cards.html", ".card h3"),
        (f"/{BOOK}", ".record h3"),
        ("/?q=navire&type=card", ".hits h2"),
    ],
)
def test_only_a_guessed_name_is_called_probable(client, url, titles):
    shown = texts(client.page(url), titles)
    assert len(shown) > 1
    assert [title.split()[0] for title in shown if "titre probable" in title] == ["Sirène"]


def test_the_glossary_runs_in_both_languages(client):
    page = client.page("/games/phares/glossary.html")
    assert texts(page, ".terms dt") == ["Récif Reef", "Reef", "Canot Dinghy"]
    assert texts(page, ".terms h2") == ["R", "Sans définition"]
    assert "sans y être défini" in texts(page, "#canot")[0]


def test_the_map_joins_the_sections_that_refer_to_each_other(client):
    page = client.page("/games/phares/map.html")
    assert texts(page, ".map li") == ["1 La nuit", "2 Le jour", "3 Vocabulaire"]
    assert {(arc.get("data-ends"), arc.get("class")) for arc in page.cssselect(".map path")} == {
        ("0 1", "explicit"),
        ("0 2", None),
        ("1 2", None),
    }


@pytest.fixture(scope="module")
def annotated(tmp_path_factory):
    """A rulebook with a foreword, a card of several lines, a long FAQ entry and a long erratum."""
    w = Writer("moulin", "Le Moulin")
    w.document("livret", "Livret")
    foreword = w.rule("avant-propos", "Lisez d'abord Mouture.")
    milling = w.rule("mouture", "Le meunier moud un sac (voir Vente).", title="Mouture")
    sale = w.rule("vente", "Un sac vaut deux écus.", title="Vente")
    w.card("ane", "Âne (titre probable)", None, {}, "Il porte :\n• un sac", sale, guessed=True)
    w.ref(foreword, "Mouture", milling)
    w.ref(milling, "Vente", sale)
    for kind, target in (("faq", milling), ("errata", sale)):
        w.document(kind, "Suite", kind=kind)
        entry = w.rule("note", "Voir plus haut. " + f"La farine du {kind} ne compte pas. " * 10)
        w.ref(entry, "plus haut", target)
        w.content.amendments.append(Amendment(entry, target, "moulin", kind, "number", None, None))
    return Client(application(store(tmp_path_factory.mktemp("annotated") / "kb.db", w.content)))


def test_a_long_faq_entry_is_folded_but_never_an_erratum(annotated):
    page = annotated.page("/games/moulin/rules/livret.html")
    assert texts(page, ".prose .unfold summary") == ["Lire la suite", ""]


def test_an_amendment_is_not_listed_again_as_citing_its_rule(annotated):
    assert texts(annotated.page("/games/moulin/rules/livret.html"), "#vente > .backlinks li") == ["Mouture"]


def test_a_card_keeps_its_lines_in_its_document(annotated):
    page = annotated.page("/games/moulin/rules/livret.html")
    assert texts(page, "#ane .listed") == ["• un sac"]
    assert texts(page, "#ane .heading small") == ["(titre probable)"]


def test_the_map_leaves_a_foreword_out(annotated):
    assert texts(annotated.page("/games/moulin/map.html"), ".map li")[:2] == ["Mouture", "Vente"]


def test_the_rules_tab_opens_the_rulebook_whatever_amends_it(annotated):
    [tab] = [tab for tab in annotated.page("/games/moulin/").cssselect(".tabs a") if text(tab) == "Règles"]
    assert tab.get("href").endswith("rules/livret.html")


def test_a_hit_in_an_amending_document_says_so(annotated):
    page = annotated.page("/games/moulin/?q=farine")
    assert sorted(texts(page, ".hits [data-slot=type]")) == ["Erratum", "FAQ"]


def test_a_game_offers_only_the_filters_that_can_find_something(annotated, client):
    assert texts(annotated.page("/games/moulin/"), ".chips label") == ["Tout", "Règles", "Cartes"]
    assert not client.page("/games/alpage/").cssselect(".chips:not([hidden])")


def test_a_full_page_of_results_is_not_given_as_their_number(tmp_path):
    shelf = Client(application(store(tmp_path / "kb.db", *(small(f"n{number}") for number in range(12)))))
    assert texts(shelf.page("/?q=berger"), ".status")[0] == "Les 10 premiers résultats"
    assert texts(shelf.page("/?q=berger&limit=50"), ".status")[0] == "12 résultats"


def test_an_empty_result_says_what_to_try(client):
    page = client.page("/?q=zzzyxw&game=phares")
    assert "Aucun résultat" in texts(page, ".status")[0]
    assert len(page.cssselect(".advice:not([hidden]) li:not([hidden])")) == 4


@pytest.mark.parametrize(
    "url", ["/corne-de-brume", "/games/phares/rules/corne.html", "/games/parti/corne%20de%20brume"]
)
def test_a_missing_page_searches_for_what_was_asked(client, url):
    response = client.get(url, follow_redirects=True)
    assert response.status_code == 404
    assert "corne de brume" in texts(html.fromstring(response.text), ".hits")[0]


def test_the_site_speaks_english_on_request(db):
    page = Client(application(db, lang="en")).page(f"/{BOOK}")
    assert (page.get("lang"), page.cssselect(".prose")[0].get("lang")) == ("en", "fr")
    assert texts(page, "#lanternes .amendment .label") == ["Ruling 1 March 2025, by la commission"]


def test_users_text_stays_text_on_every_page(client):
    pages = crawl("http://localhost/", lambda url: client.get(url).raise_for_status().content)
    asked = [
        client.page(url, params=dict.fromkeys(names, f"chausse-trape {HOSTILE}"))
        for url in ("/", "/ask.html")
        for names in (["q"], ["q", "game"], ["q", "type"])
    ]
    own = [page for url, page in pages.items() if "/piege/" in url]
    assert len(own) >= 6
    for page in [*own, *asked]:
        assert HOSTILE in text(page.body)
        assert not page.xpath(
            "//img | //script[not(@src or @type)] | //@onerror | //@href[starts-with(., 'javascript')]"
        )


def test_many_games_are_listed_by_letter_and_chosen_by_typing(tmp_path):
    client = Client(application(store(tmp_path / "kb.db", *(small(f"n{number}") for number in range(30)))))
    page = client.page("/?q=berger&game=Jeu n12")
    assert texts(page, ".shelf li")[:3] == ["Jeu n0", "Jeu n1", "Jeu n2"]
    assert (len(page.cssselect("datalist option")), len(page.cssselect("select"))) == (30, 0)
    assert [link.get("href").split("/")[2] for link in page.cssselect(".hits h2 a")] == ["n12"]


@pytest.mark.parametrize(
    ("openings", "number", "expected"),
    [
        (["SI le vent tombe", "SINON SI il pleut", "SOIT ramer", "SIGNAL reçu"], None, [2, 8, 4, 0]),
        (["Si le vent tombe", "Sinon, ramez"], "4.2.", [2, 5]),
        (["Si le vent tombe", "S'il pleut"], None, [2, 4]),
        (["Si le vent tombe", "S'il pleut"], "4.2.", [0, 0]),
        (["Si le vent tombe", "Ramez"], None, [0, 0]),
    ],
)
def test_branches_are_told_from_prose(openings, number, expected):
    rules = [Rule("g/d/r", "g", "g/d", None, 0, number, None, opening, kind="item") for opening in openings]
    assert keywords(rules) == expected


def test_a_card_does_not_say_its_fields_twice():
    fields = {"Voile A": "foc", "Voile B": "grand hunier"}
    assert own_text("Voile A : foc / B : grand hunier\nHissez le foc.", fields) == "Hissez le foc."


@given(st.text('a <&>"\n•é🕯{}:', max_size=40), st.lists(st.tuples(st.integers(-2, 45), st.integers(-2, 45))))
def test_marking_never_changes_a_quotation(quoted, spans):
    shown = html.fromstring(f"<p>{prose.lines(quoted, spans)}</p>")
    assert shown.text_content().split() == quoted.split()
    assert {element.tag for element in shown.iter()} <= {"p", "span", "mark"}


def test_both_languages_take_the_same_values():
    french, english = wording.words("fr"), wording.words("en")
    for key in french:
        assert [french[key].count(sign) for sign in ("{}", "|")] == [
            english[key].count(sign) for sign in ("{}", "|")
        ], key
