"""An invented card list, with the habits of real ones."""

import json

from club import write

CARDS = [
    {
        "code": "0101",
        "name": "Vieux Pilote",
        "subname": "Le Taiseux",
        "type": "Allié",
        "cost": 3,
        "power": 4,
        "traits": "Marin. Vétéran.",
        "text": "[action] : ignorez un récif.\n[ancre_d_or] : piochez une carte.",
        "flavor": "Le pilote, ce vieux pilote, n'a jamais dit un mot de trop. " * 25,
        "summons": ["Pic & Pioche", "Mousse, le Jeune"],
        "printableSlipType": "ERRATA",
        "rulings": ["Un récif ignoré reste en jeu."],
        "imageUrl": "https://cartes.example/pilote.gif",
    },
    {"code": "0118", "name": "Garde du canal", "type": "Allié", "cost": 2, "power": 1, "traits": "Marin."}
    | {"text": "Défaussez cette carte : retirez 1 caisse à une péniche."},
    {
        "code": "0128",
        "name": "Garde du canal",
        "type": "Allié",
        "cost": 10,
        "power": 6,
        "traits": "Marin. Élite.",
    }
    | {"text": "Inclinez cette carte : retirez 1 caisse à une péniche."},
    {"code": "0130", "name": "Pic & Pioche", "type": "Objet", "cost": 0, "traits": "Outils. Arme de jet."}
    | {"text": "Creusez un canal, puis piochez une carte."},
    {
        "code": "0131",
        "name": "Mousse",
        "type": "Allié",
        "cost": "X",
        "power": -1,
        "text": "<b>Ramez</b> & <virez>.",
    },
    {"code": "0132", "name": "Brume", "type": "Événement", "cost": 1, "text": "Personne ne navigue."},
]
RULES = """# Halage

## 1. Combat

1.1 Exemple : combat entre deux péniches. La plus lourde perd une caisse.

1.2 Un marin ne pioche jamais pendant un combat.
"""
ERRATA = """# Errata

## Brume

Remplacer « ne navigue » par « ne navigue de nuit ».

## Règle 1.1

Remplacer « perd une caisse » par « perd deux caisses ».
"""


def write_deck(folder):
    write(folder / "cartes.json", json.dumps(CARDS, ensure_ascii=False))
    write(folder / "regles.md", RULES)
    write(folder / "errata.md", ERRATA)
    return folder
