import pytest

from club import RULEBOOK, refusal, run, run_json, write

pytestmark = pytest.mark.usefixtures("empty_folder")

NOTHING = {"added": [], "removed": [], "moved": [], "changed": []}
VICTORY = "## 3. Victoire\n\nLe premier gardien qui allume cinq phares gagne la partie.\n\n"


def diff(new, old=RULEBOOK):
    return run_json("diff", write("old.md", old), write("new.md", new))


def marked(side):
    return [side["text"][start:end] for start, end in side["marks"]]


def test_renumbering_rewrapping_and_typography_are_no_change():
    new = RULEBOOK.replace("## 3.", "## 6.").replace("## 2", "## 5").replace("## 1.", "## 4.")
    new = new.replace("voir 2.1", "voir 5.1").replace(" au début ", "\nau début\n").replace("'", "’")
    assert diff(new) == NOTHING


def test_paragraphs_split_or_joined_are_no_change():
    one, other = "Le gardien lance deux dés de marée.", "Il avance ensuite sa barque d'autant de cases."
    assert (
        diff(f"{one} {other}", f"{one}\n\n{other}") == diff(f"{one}\n\n{other}", f"{one} {other}") == NOTHING
    )


def test_a_reference_to_another_rule_is_a_change():
    [change] = diff(RULEBOOK.replace("voir 2.1", "voir 2.2"))["changed"]
    assert (marked(change["old"]), marked(change["new"])) == (["2.1"], ["2.2"])


def test_changed_words_are_marked():
    found = diff(RULEBOOK.replace("trois lanternes", "deux lanternes"))
    [change] = found.pop("changed")
    assert (marked(change["old"]), marked(change["new"])) == (["trois"], ["deux"])
    assert not any(found.values())
    output = run("diff", "old.md", "new.md").stdout
    assert "[-trois-]" in output and "{+deux+}" in output


def test_a_sign_is_a_change():
    assert diff("Le bonus de marée est de -1 case.", "Le bonus de marée est de +1 case.")["changed"]


def test_a_section_with_a_new_title_is_changed_and_not_removed():
    found = diff(RULEBOOK.replace("Victoire", "Fin du jeu"))
    assert [change["new"]["title"] for change in found.pop("changed")] == ["Fin du jeu"]
    assert not any(found.values())


def test_only_the_section_that_moved_is_moved():
    found = diff(RULEBOOK.replace(VICTORY, "").replace("## 1.", VICTORY + "## 1."))
    assert [change["new"]["title"] for change in found.pop("moved")] == ["Victoire"]
    assert not any(found.values())


def test_an_unrelated_section_in_the_same_place_is_added_and_the_old_one_removed():
    found = diff(
        RULEBOOK.replace(VICTORY, "## 3. Commerce\n\nUn marchand échange du sel contre des voiles.\n\n")
    )
    assert found["added"][0]["new"]["title"] == "Commerce"
    assert found["removed"][0]["old"]["title"] == "Victoire"
    assert found["changed"] == found["moved"] == []


def test_a_missing_edition_is_one_line():
    assert "absent.pdf: no such file" in refusal("diff", write("old.md", RULEBOOK), "absent.pdf")


@pytest.mark.shared
def test_real_editions(shared):
    outside = shared / "outside"
    found = run_json("diff", outside / "arkham_regles_2022.json", outside / "arkham_regles_2025.json")
    added = {change["new"]["title"].replace("’", "'") for change in found["added"] if change["new"]["title"]}
    assert {"Furtif", "Personnalisable", "La Règle d'Argent"} <= added
    assert not [change for change in found["removed"] if "Règles d" in (change["old"]["title"] or "")]

    found = run_json("diff", outside / "petit_jdr_universel_v1.0.pdf", outside / "petit_jdr_universel.pdf")
    assert any("supérieur" in marked(c["old"]) and "inférieur" in marked(c["new"]) for c in found["changed"])
