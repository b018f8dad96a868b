import itertools

import pytest

from search.shelf import book, store

RULEBOOK = """
# Les Phares
  # 1 Préparation
    Chaque gardien reçoit une lanterne de cuivre et pose sa Boussole près du quai.
  # 2 Météo
    Jetez un dé. Avec un 5, la brume se lève.
  # 3 Cargaisons
    Une caisse égarée retourne à l’entrepôt. Les marins rangent alors les bateaux.
  [abordage] # 4 Abordage
    # 4.1 Grappins
      Le navire le plus léger agit après l’équipage voisin.
    [avaries] # 4.2 Avaries
      Un boulet détruit une voile et coûte une manœuvre.
      [radoub] # 4.2.1 Radoub
        Une escale rend sa solidité à la coque.
  # 5 Classement
    Les meilleurs reçoivent 4, 2, 1 écus. Comptez aussi les feux.
  # 6 Vigie
    Le garde-côte peut consulter une carte marine.
  # 7 Cale
    Le chef d'escadre ne peut pas consulter une carte marine.
  # 8 Comptoir
    Un sac de sel donne un pro\ufb01t. Le char\u00adgement du canot est libre. Le cafe\u0301 vaut double.
  # 9 Levées
    Un as bat un roi. La partie est finie quand le vent tombe.
  # 10 Départ
    Un navire peut partir à marée haute, même de nuit.
"""


@pytest.fixture(scope="session")
def shelve(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("shelves"), itertools.count()
    return lambda *contents, words=None: store(folder / f"{next(numbers)}.db", *contents, words=words)


@pytest.fixture(scope="session")
def lighthouses(tmp_path_factory):
    path = tmp_path_factory.mktemp("phares") / "kb.db"
    store(path, book(RULEBOOK))
    return path


@pytest.fixture(scope="session")
def kb(lighthouses):
    from arbitre_search import KnowledgeBase

    return KnowledgeBase(lighthouses)
