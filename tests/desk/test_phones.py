"""A club's evening in Chromium at 360 px: the real command, a librarian, a judge and a player.

With ARBITRE_SCREENS set to a folder, each screen is also saved there.
"""

import os
import re
import zipfile
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from accessibility import serious_violations
from browsers import chromium
from club import RULEBOOK, write

from .shelf import CARDS, pdf, picture, serving

pytestmark = pytest.mark.browser

BOOK = pdf(
    ("Mise en place", "Chaque berger prend un mouton blanc et un mouton noir."),
    ("Pâturage", "Un mouton broute une une case par tour, et le mouton noir en broute deux."),
    ("Victoire", "Le berger qui rentre son troupeau le premier gagne (voir règle 9.4)."),
)


def look(page, name):
    """Nothing serious for axe-core, and nothing wider than the phone."""
    serious = serious_violations(page)
    if folder := os.environ.get("ARBITRE_SCREENS"):
        is_whole = "/desk/" in page.url and not page.get_by_role("dialog").count()
        page.screenshot(
            path=f"{folder}/{name}.png", full_page=is_whole, style=".bar { position: static }" * is_whole
        )
    assert serious == [], name
    assert page.evaluate("document.documentElement.scrollWidth") == 360, name


def press(place, name):
    """Once the page has its scripts: after a reload, its text shows before them."""
    getattr(place, "page", place).wait_for_load_state()
    place.get_by_role("button", name=name, exact=True).or_(place.get_by_role("link", name=name)).first.click()


def told(page, words):
    expect(page.locator(".toast", has_text=words).last).to_be_visible()


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Its tests run in order, and each starts where the last one ended."""
    folder = tmp_path_factory.mktemp("evening")
    write(folder / "corpus/phares/regles.md", RULEBOOK + CARDS)
    faults = []
    expect.set_options(timeout=60_000)
    with ExitStack() as stack:
        server, root, link = stack.enter_context(serving(folder))
        browser = stack.enter_context(chromium())

        def phone():
            context = browser.new_context(
                viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True, locale="fr-FR"
            )
            context.set_default_timeout(60_000)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            return page

        people = {name: phone() for name in ("librarian", "judge", "player")}
        yield SimpleNamespace(folder=folder, stack=stack, server=server, root=root, link=link, **people)
    expect.set_options(timeout=5_000)
    assert faults == []


def test_the_librarian_signs_in_and_invites_a_judge(evening):
    page = evening.librarian
    page.goto(evening.link)
    page.get_by_label("Nom du club").fill("Ludothèque du Port")
    press(page, "Enregistrer")
    told(page, "nom du club")
    press(page, "Fermer")
    look(page, "bureau")
    press(page, "Invitations")
    page.get_by_label("Nom").fill("Camille")
    page.get_by_label("Arbitre Rend").check()
    look(page, "invitations")
    press(page, "Créer l’invitation")
    expect(page.get_by_role("img", name="Code QR")).to_be_visible()
    look(page, "invitation")
    evening.judge.goto(page.locator(".link").inner_text())
    expect(evening.judge.locator(".lead")).to_contain_text("Camille, arbitre")
    evening.player.goto(evening.link)
    expect(evening.player.locator(".fault")).to_contain_text("déjà servi")
    look(evening.player, "refus")


def test_the_librarian_adds_a_private_book_and_mends_it(evening):
    page = evening.librarian
    page.goto(f"{evening.root}desk/add")
    given = {"alpage.pdf": BOOK, "notes.exe": b"MZ\0"}
    page.set_input_files(
        "[type=file]", [{"name": name, "mimeType": "", "buffer": data} for name, data in given.items()]
    )
    page.get_by_label("Nom du jeu").fill("L’Alpage")
    page.get_by_label("Réservé aux membres").check()
    look(page, "ajouter")
    press(page, "Ajouter")
    expect(page.locator(".success")).to_contain_text("Ajouté à « L’Alpage »")
    assert "«\u00a0L’Alpage\u00a0»\u00a0:" in page.locator(".success").text_content()
    expect(page.locator(".fault")).to_contain_text("ne lit pas ce format")
    look(page, "ajoute")
    press(page, "à vérifier")
    expect(page.locator(".point h3")).to_contain_text("deux fois")
    expect(page.locator(".printed-excerpt rect")).to_have_count(1)
    look(page, "verifier")
    press(page, "Corriger")
    told(page, "corrigé")
    expect(page.locator(".point h3")).to_contain_text("ne mène à aucune règle")
    press(page, "Il renvoie à un autre livre")
    expect(page.locator("main")).to_contain_text("rien à signaler")
    press(page, "Annuler la dernière modification")
    expect(page.get_by_role("dialog")).to_contain_text("un renvoi")
    press(page.get_by_role("dialog"), "Annuler la dernière modification")
    told(page, "annulée")
    page.goto(f"{evening.root}games/l-alpage/rules/alpage.html")
    expect(page.locator(".prose")).to_contain_text("broute une case")
    expect(page.locator(".selection")).to_be_visible()
    page.get_by_role("heading", name="Pâturage").tap()
    press(page, "Corriger")
    page.get_by_label("Il faut lire").fill("Estive")
    look(page, "corriger")
    press(page, "Renommer")
    expect(page.locator(".as-read")).to_have_text("Estive")
    evening.player.goto(evening.root)
    expect(evening.player.locator(".tiles li")).to_have_count(1)


def test_the_librarian_describes_a_game_and_gives_it_questions(evening):
    page = evening.librarian
    page.goto(f"{evening.root}desk/games/phares/")
    page.get_by_label("Joueurs").fill("2-4")
    page.get_by_label("Durée").fill("45")
    press(page, "Enregistrer")
    told(page, "fiche du jeu")
    page.set_input_files(
        "[type=file]", {"name": "boite.png", "mimeType": "image/png", "buffer": picture("teal")}
    )
    press(page, "Changer la couverture")
    told(page, "couverture")
    page.locator("summary").tap()
    look(page, "jeu")
    press(page, "Termes et cartes")
    page.get_by_label("Filtrer").fill("recif")
    expect(page.locator(".rows li:visible")).to_have_count(1)
    look(page, "termes")
    page.goto(f"{evening.root}desk/games/phares/questions")
    code = re.findall(
        r"\b[0-9a-f]{7}\b", page.locator("[readonly]").input_value().partition("# Passages")[2]
    )[0]
    page.get_by_label("Collez ici").fill(
        f"Voici :\n{code}.1 | Avec combien de lampes est-ce que je commence ?"
    )
    look(page, "questions")
    press(page, "Ajouter les questions")
    told(page, "1 question ajoutée")
    page.goto(evening.root)
    expect(page.locator("h1")).to_have_text("Ludothèque du Port")
    expect(page.locator(".tiles")).to_contain_text("2 à 4 joueurs · 45 min")
    look(page, "accueil")


def test_a_ruling_reaches_an_open_page_and_survives_a_cut_network(evening):
    page, player = evening.judge, evening.player
    for each in (page, player):
        each.goto(f"{evening.root}games/phares/rules/regles.html")
    expect(page.locator(".selection")).to_contain_text("Touchez une règle")
    page.locator(".text", has_text="Pendant une tempête").tap(position={"x": 5, "y": 5})
    look(page, "regle")
    press(page, "Rendre une décision")
    page.get_by_label("Votre décision").fill("Une barque à quai compte comme au port.")
    page.get_by_label("Événement").fill("Open de printemps")
    page.get_by_label("Table").fill("4")
    look(page, "decision")
    page.context.set_offline(True)
    press(page, "Enregistrer")
    expect(page.locator(".fault")).to_contain_text("est gardé")
    page.context.set_offline(False)
    page.reload()
    expect(page.locator(".selection")).to_be_visible()
    page.locator(".text", has_text="Pendant une tempête").tap(position={"x": 5, "y": 5})
    press(page, "Rendre une décision")
    expect(page.get_by_label("Votre décision")).to_have_value("Une barque à quai compte comme au port.")
    page.get_by_role("button", name="Enregistrer").dblclick()
    told(player, "à quai")
    expect(player.locator(".amendment")).to_have_count(1)
    expect(player.locator(".amendment")).to_contain_text(re.compile("Camille.*Open de printemps, table 4"))
    expect(player.locator(".judge")).to_have_count(0)
    player.locator(".amendment").scroll_into_view_if_needed()
    look(player, "decision-vue")


def test_a_judge_rules_on_a_card_and_on_a_sheet_and_pins_a_rule(evening):
    page = evening.judge
    page.goto(f"{evening.root}games/phares/cards.html")
    press(page, "Rendre une décision")
    expect(page.get_by_label("Événement")).to_have_value("Open de printemps")
    page.get_by_label("Votre décision").fill("Elle dure un tour.")
    press(page, "Enregistrer")
    expect(page.locator(".card .amendment")).to_contain_text("un tour")
    page.goto(f"{evening.root}games/phares/ask.html?q=Qui l’emporte avec ses phares allumés ?")
    rule = page.locator(".answer li", has_text="cinq phares").first
    if rule.evaluate("node => node.matches('.candidate')"):
        rule.locator("summary").tap()
    press(rule, "C’est la bonne règle")
    told(page, "viendra en premier")
    look(page, "litige")
    assert "emporte" in (evening.folder / "corpus/phares/anticipated.jsonl").read_text(encoding="utf-8")
    press(page, "Rendre une décision générale")
    page.get_by_label("Votre décision").fill("Dix minutes de retard valent forfait.")
    press(page, "Enregistrer")
    told(page, "forfait")


def test_a_kill_loses_no_ruling_and_signs_nobody_out(evening):
    evening.server.kill()
    evening.server.wait()
    evening.stack.enter_context(serving(evening.folder, "--port", str(urlsplit(evening.root).port)))
    # Anew, since a page that was reloading when the server died shows the browser's error.
    evening.player.goto(f"{evening.root}games/phares/rules/regles.html")
    expect(evening.player.locator(".amendment")).to_have_count(2)
    page = evening.judge
    page.goto(f"{evening.root}desk/rulings?event=Open de printemps")
    expect(page.locator(".rulings li")).to_have_count(3)
    press(page.locator(".rulings li", has_text="forfait"), "Modifier")
    page.get_by_label("Votre décision").fill("Quinze minutes de retard valent forfait.")
    press(page, "Enregistrer")
    expect(page.locator(".rulings")).to_contain_text("Quinze")
    press(page.locator(".rulings li", has_text="un tour"), "Retirer")
    look(page, "confirmer")
    press(page.get_by_role("dialog"), "Retirer")
    expect(page.locator(".withdrawn")).to_contain_text("un tour")
    look(page, "evenement")
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    look(page, "evenement-imprime")
    page.emulate_media(media="screen")
    press(page, "Clore l’événement")
    press(page.get_by_role("dialog"), "Clore l’événement")
    expect(evening.player.locator(".amendment")).to_have_count(0)
    expect(evening.player.locator(".prose")).to_be_visible()


def test_news_does_not_cancel_a_link_that_is_slow_to_open(evening):
    page, held, asked = evening.player.context.new_page(), [], []
    page.route("**/desk/news", lambda route: asked.append(route))
    page.route("**/cards.html", lambda route: held.append(route))
    with page.expect_request("**/desk/news"):
        page.goto(f"{evening.root}games/phares/rules/regles.html")
    with page.expect_request("**/cards.html"):
        page.evaluate("setTimeout(() => location.assign('../cards.html'))")
    with page.expect_request(re.compile("news|regles")) as following:
        asked[0].fulfill(json=[{"id": 1, "game": "phares", "heading": "", "written": 99, "built": 0}])
    assert following.value.url.endswith("desk/news")
    held[0].continue_()
    expect(page.locator(".card")).to_be_visible()
    page.close()


def test_a_button_is_off_until_its_script_has_come(evening):
    page, held = evening.judge.context.new_page(), []
    page.route("**/judge.js", lambda route: held.append(route))
    with page.expect_request("**/judge.js"):
        page.goto(f"{evening.root}desk/rulings", wait_until="domcontentloaded")
    expect(page.get_by_role("button", name="Décision générale")).to_be_disabled()
    held[0].continue_()
    press(page, "Décision générale")
    expect(page.get_by_label("Votre décision")).to_be_visible()
    page.close()


def test_the_librarian_uses_the_bin_downloads_the_site_and_revokes_the_judge(evening):
    page = evening.librarian
    page.goto(f"{evening.root}desk/games/l-alpage/")
    press(page, "Retirer le jeu")
    press(page.get_by_role("dialog"), "Retirer le jeu")
    told(page, "corbeille")
    look(page, "corbeille")
    press(page, "Reprendre")
    expect(page.locator("main")).to_contain_text("est vide")
    page.goto(f"{evening.root}desk/")
    for label, holds in (("Télécharger le site", False), ("Télécharger la sauvegarde", True)):
        with page.expect_download() as download:
            press(page, label)
        names = zipfile.ZipFile(download.value.path()).namelist()
        assert (any("phares" in name for name in names), any("alpage" in name for name in names)) == (
            True,
            holds,
        )
    assert evening.judge.goto(f"{evening.root}games/l-alpage/").status == 200
    press(page, "Invitations")
    press(page, "Révoquer")
    press(page.get_by_role("dialog"), "Révoquer")
    told(page, "révoquée")
    assert evening.judge.reload().status == 404
