import pytest

from arbitre_kb.revision import revised

TEXT = "Retirez 1 caisse à une péniche. L’écluse s’ouvre."


def marked(*errata, text=TEXT):
    revision = revised(text, errata)
    return revision and (revision.text, [revision.text[start:end] for start, end in revision.marks])


@pytest.mark.parametrize(
    "erratum",
    [
        "Remplacer « 1 caisse » par « 2 caisses ».",
        'Remplacez les mots "1 caisse" par : "2 caisses".',
        "«\u00a01 caisse\u00a0» devient «\u00a02 caisses\u00a0».",
        "« 1 caisse » est remplacé par « 2 caisses ».",
        "Au lieu de « 1 caisse », lire « 2 caisses ».",
        "Il faut lire « 2 caisses » et non « 1 caisse ».",
        "Ce n'est pas juste. Remplacer « retirez 1 caisse à » par « retirez 2 caisses à ».",
    ],
)
def test_an_erratum_replaces_the_words_that_it_quotes(erratum):
    assert marked(erratum) == ("Retirez 2 caisses à une péniche. L’écluse s’ouvre.", ["2 caisses"])


@pytest.mark.parametrize(
    "erratum",
    [
        "Remplacer « 3 caisses » par « 2 caisses ».",
        "Remplacer « cais » par « tas ».",
        "Il ne faut pas remplacer « 1 caisse » par « 2 caisses ».",
        "Remplacer « Retirez 1 caisse » par « Retirez … caisses ».",
        "Remplacer « 1 caisse » par « 1 caisse à une péniche ».",
        "La carte dit « 1 caisse », et une autre « 2 caisses ».",
    ],
)
def test_what_is_not_sure_leaves_the_printed_text(erratum):
    assert marked(erratum) is None


def test_words_that_stand_twice_are_left():
    assert marked("Remplacer « dé » par « jeton ».", text="Un dé, puis un dé.") is None


def test_errata_apply_in_turn_and_keep_their_marks():
    errata = [
        "« l'écluse s'ouvre » devient « l’écluse ferme ».",
        "Remplacer « 1 caisse » par « 10 caisses ».",
    ]
    errata.append("Remplacer « 10 caisses » par « 12 caisses ».")
    assert marked(*errata) == ("Retirez 12 caisses à une péniche. L’écluse ferme.", ["12", "ferme"])
