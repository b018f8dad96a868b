"""The cards page and the glossary, built from files."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from arbitre import build
from arbitre_site.publish import publish
from arbitre_site.serve import application
from club import write
from decks import write_deck

from .web import Client, served, texts

PROFILE = """
[cards]
hide = ["printable slip type"]
show = ["puissance", "inconnu"]

[cards.tokens]
action = "Action"
ancre_d_or = ["Ancre d'or", "images/ancre.png"]

[[document]]
file = "aide.md"
card = [{ name = "Coup de Vent" }]
term = [{ name = "Gaffe" }]
"""
AID = """# Aide

## Glossaire

- **Cumul** : se dit des effets qui s'ajoutent les uns aux autres, comme ceux de la carte Coup de Vent.
- **Action bonus** : une action de plus.
- **Action** : ce que fait un batelier.
- **Abordage** : une action contre une péniche.
- **Canal** : une voie d'eau.
- **Dé** : un cube.

## Manœuvres

Coup de Vent pousse une péniche sur le canal. Prenez une gaffe.

## Météo

| D6 | Carte |
|--|--|
| 1 | Brume |
| 2 | Mousse |

## Prix

| Geste | Prix |
|--|--|
| Ramer | une [action] |
"""
NOTICE = re.compile(r"Aucune carte n’a de champ «.destin.».*Champs.:.*cost.*traits")
CREUSEZ = "Creusez un canal, puis piochez une carte."
MANY = 450
CARDS = "games/halage/cards.html"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    game = write_deck(folder / "games/halage")
    write(game / "aide.md", AID)
    write(game / "game.toml", PROFILE)
    (game / "images").mkdir()
    for place, name in enumerate(("ancre", "0128", "Pic & Pioche", "garde-du-canal", "pilote")):
        Image.new("RGB", (60, 80), (40 * place, 0, 0)).save(game / f"images/{name}.png")
    cards = [{"nom": f"Barque {n}", "coût": n % 5, "texte": f"Avancez de {n} cases."} for n in range(MANY)]
    terms = "".join(
        f"- **{'Nœud' if n % 2 else 'Voile'} {n}** : le cordage numéro {n}.\n" for n in range(MANY)
    )
    write(folder / "games/flotte/cartes.json", json.dumps(cards))
    write(folder / "games/flotte/regles.md", f"# Flotte\n\n## Glossaire\n\n{terms}")
    build([folder / "games"], db=folder / "kb.db")
    return folder


@pytest.fixture(scope="module")
def client(built):
    return Client(application(built / "kb.db"))


@pytest.fixture(scope="module")
def on_disk(built):
    return f"{publish(built / 'kb.db', built / 'site').folder.as_uri()}/"


@pytest.fixture(scope="module", params=["file", "live"])
def root(request, built):
    if request.param == "file":
        yield request.getfixturevalue("on_disk")
    else:
        with served(built / "kb.db", "/regles/") as url:
            yield url


@pytest.fixture(scope="module")
def page(client):
    return client.page(f"/{CARDS}")


def test_a_card_reads_name_type_and_cost_then_its_text_then_the_rest(page):
    assert texts(page, "#vieux-pilote > summary") == [
        "Vieux Pilote Le Taiseux Allié · Marin. Vétéran. Coût 3"
    ]
    [face] = page.cssselect("#vieux-pilote > .face")
    parts = [part.get("class") for part in face]
    assert parts == ["portrait", "quoted", "stats", "paragraphs rulings", "fold", "fold", "entry-links"]
    assert texts(page, "#vieux-pilote .stats div") == ["Puissance 4"]
    assert texts(page, "#vieux-pilote .fold dt") == ["Summons", "Code", "Ambiance"]


def test_tokens_take_their_word_or_their_picture(page):
    assert texts(page, "#vieux-pilote .token") == ["Action"]
    assert [each.get("alt") for each in page.cssselect("#vieux-pilote .glyph")] == ["Ancre d'or"]


def test_a_table_shows_tokens_as_a_card_does(client):
    assert texts(client.page("/games/halage/rules/aide.html"), "td .token") == ["Action"]


def test_a_picture_is_found_by_code_or_name_and_a_web_address_stays_a_link(page, client):
    pictures = {image.get("alt"): image.get("src") for image in page.cssselect(".portrait img")}
    assert list(pictures) == ["Garde du canal (0128)", "Pic & Pioche", "Vieux Pilote"]
    assert client.get(pictures["Pic & Pioche"]).status_code == 200
    assert texts(page, '#vieux-pilote a[href="https://cartes.example/pilote.gif"]') == ["Image ↗"]


def test_a_field_that_names_a_card_links_both_ways(page):
    assert [link.get("href") for link in page.cssselect("#vieux-pilote .fold a")] == ["#pic-pioche"]
    assert texts(page, "#pic-pioche .fold dd:has(a)") == ["Vieux Pilote (Summons)"]
    assert not page.cssselect("#mousse .fold a")


def test_namesakes_are_told_apart_everywhere(page, client):
    assert texts(page, "#garde-du-canal h3, #garde-du-canal-2 h3") == [
        "Garde du canal 0118",
        "Garde du canal 0128",
    ]
    titles = ["Garde du canal (0118)", "Garde du canal (0128)"]
    assert set(titles) < set(texts(client.page("/games/halage/rules/cartes.html"), ".contents a"))
    assert sorted(texts(client.page("/games/halage/?q=nom:garde"), ".hits h2 a")) == titles


def test_an_erratums_wording_comes_first_on_a_card_and_on_a_rule(page, client):
    assert texts(page, "#brume .face > .quoted") == ["Personne ne navigue de nuit."]
    assert texts(page, "#brume ins") == ["de nuit"]
    assert texts(page, "#brume .as-printed .quoted") == ["Personne ne navigue."]
    rules = client.page("/games/halage/rules/regles.html")
    assert texts(rules, ".text ins") == ["deux caisses"]
    assert texts(rules, ".as-printed .quoted")[0].endswith("perd une caisse.")


def test_a_card_of_a_table_of_rolls_shows_its_number_and_leads_to_its_row(page, client):
    assert "D6 2" in texts(page, "#mousse .stats div")
    [link] = page.cssselect("#mousse .button")
    path, _, anchor = link.get("href").partition("#")
    assert texts(client.page(path), f'[id="{anchor}"] td') == ["2", "Mousse"]


def test_a_card_known_from_prose_shows_mentions_as_mentions(page, client):
    assert not page.cssselect("#coup-de-vent .face > .quoted")
    assert texts(page, "#coup-de-vent .mention a")[0] == "Manœuvres"
    assert texts(page, "#coup-de-vent .mention mark") == ["Coup de Vent"] * 2
    aid = client.page("/games/halage/rules/aide.html")
    previews = {each["title"]: each for each in json.loads(aid.get_element_by_id(":previews").text).values()}
    assert previews["Coup de Vent"]["text"].startswith("Aucun document ne donne le texte de cette carte.")
    assert "source" not in previews["Coup de Vent"]


def test_a_term_without_a_definition_is_not_underlined(client):
    underlined = texts(client.page("/games/halage/rules/aide.html"), "a.term")
    assert "canal" in underlined and "gaffe" not in underlined
    assert texts(client.page("/games/halage/glossary.html"), ".terms > *")[-2:][0] == "Sans définition"


def test_a_field_of_game_toml_that_no_card_has_is_reported(client):
    findings = client.get("/kb/findings.json?kind=profile&_shape=array").json()
    assert [finding["message"] for finding in findings] == ["no card has a field « inconnu »"]


def test_a_long_list_keeps_a_short_page(client):
    for name, entry in (("cards", ".deck .card"), ("glossary", ".terms .entry")):
        assert len(client.page(f"/games/flotte/{name}.html").cssselect(entry)) == 30


def test_a_hit_shows_a_cards_text_without_its_keys(client):
    assert texts(client.page("/games/halage/?q=creusez"), ".hits .hit > .quoted") == [CREUSEZ]
    assert "traits : Outils" in texts(client.page("/games/halage/?q=outils"), ".hits .hit > .quoted")[0]


@pytest.mark.parametrize("query", ["ignorez", "ignorez action ancre"])
def test_a_hit_shows_tokens_as_its_card_does(visit, root, query):
    hit = visit(f"{root}games/halage/index.html?q={query}").locator(".hit", has_text="piochez").first
    expect(hit.locator(".token")).to_have_text("Action")
    expect(hit.locator(".glyph")).to_have_attribute("alt", "Ancre d'or")
    expect(hit).to_contain_text("Action : ignorez un récif")
    expect(hit).not_to_contain_text("]")


def test_the_live_search_tells_of_an_unknown_field(client):
    assert NOTICE.match(texts(client.page("/games/halage/?q=destin:5"), ".status > .notice")[0])


def test_a_games_page_lists_no_cards_as_chapters(client):
    volumes = texts(client.page("/games/flotte/"), ".volume")
    assert len(volumes) == 2 and "Barque" not in "".join(volumes)


def test_the_static_search_does_too(visit, on_disk):
    page = visit(f"{on_disk}games/halage/index.html?q=destin:5")
    expect(page.locator(".status > .notice")).to_have_text(NOTICE)
    page.locator("[name=q]").fill("creusez")
    expect(page.locator(".hit > .quoted")).to_have_text([CREUSEZ])


def names(page):
    return page.locator("[data-entries] [data-slot=name]")


def test_filters_count_combine_and_stay_in_the_address(visit, on_disk):
    page = visit(f"{on_disk}{CARDS}")
    page.get_by_label("Allié").check()
    page.get_by_text("Filtrer par champ").tap()
    page.get_by_label("Coût, au moins").fill("3")
    page.get_by_label("Trier par").select_option("-cost")
    page.get_by_label("Affichage").select_option("list")
    expect(page.locator("[data-column=traits] label:visible")).to_have_text(
        ["Marin 2", "Élite 1", "Vétéran 1"]
    )
    other = visit(page.url)
    expect(names(other)).to_have_text(["Garde du canal", "Vieux Pilote"])
    expect(other.locator(".card[open]")).to_have_count(0)
    page.get_by_label("Vétéran").check()
    expect(names(page)).to_have_text(["Vieux Pilote"])
    page.get_by_role("button", name="Effacer").tap()
    expect(page.locator("[data-filter] .status")).to_have_text(re.compile(r"7\scartes"))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("type=Objet", ["Pic & Pioche"]),
        ("field:cost=2", ["Garde du canal"]),
        ("text=pic+et+pioche", ["Pic & Pioche", "Vieux Pilote"]),
        ("text=coût<=1", ["Pic & Pioche", "Brume"]),
    ],
)
def test_an_address_filters_the_cards(visit, on_disk, query, found):
    expect(names(visit(f"{on_disk}{CARDS}?{query}"))).to_have_text(found)


def test_the_glossarys_filter_puts_the_term_first_and_knows_plurals(visit, on_disk):
    page = visit(f"{on_disk}games/halage/glossary.html")
    for typed, found in {"ACTIONS": ["Action", "Action bonus", "Abordage"], "canaux": ["Canal"]}.items():
        page.get_by_label("Filtrer").fill(typed)
        expect(names(page)).to_have_text(found)
    page.get_by_label("Filtrer").fill("dés")
    expect(names(page).first).to_have_text("Dé")
    page.get_by_label("Filtrer").fill("")
    expect(names(page)).to_have_count(7)


def test_an_entry_of_a_long_list_is_reached_by_its_anchor(visit, root):
    page = visit(f"{root}games/flotte/cards.html#barque-399")
    expect(page.get_by_text("Avancez de 399 cases.")).to_be_in_viewport()
    page.evaluate("location.hash = 'barque-77'")
    expect(page.get_by_text("Avancez de 77 cases.")).to_be_in_viewport()
    page.goto(f"{root}games/flotte/glossary.html#voile-448")
    expect(page.get_by_text("le cordage numéro 448.")).to_be_in_viewport()


def test_a_long_list_is_filtered_and_browsed_whole(visit, on_disk):
    page = visit(f"{on_disk}games/flotte/cards.html")
    page.get_by_role("button", name="Afficher la suite").tap()
    expect(names(page)).to_have_count(90)
    page.locator("[name=text]").fill("barque 44")
    expect(names(page).first).to_have_text("Barque 44")
    page.locator("#barque-447 summary").first.tap()
    expect(page.get_by_text("Avancez de 447 cases.")).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?text=barque\+44#barque-447$"))
    page.goto(f"{on_disk}games/flotte/glossary.html")
    page.get_by_role("link", name="V", exact=True).tap()
    expect(page.get_by_text("le cordage numéro 0.")).to_be_in_viewport()
