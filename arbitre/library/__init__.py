"""`Library`: every write to a corpus and its database. Each kind of write has a module, and a base class."""

from arbitre.library.adding import Adding
from arbitre.library.anticipating import Anticipating
from arbitre.library.correcting import Correcting
from arbitre.library.removing import Removing
from arbitre.library.rulings import Rulings


class Library(Adding, Anticipating, Correcting, Removing, Rulings):
    """A corpus folder and the database that is built from it.

    Each write changes the plain files of the corpus, then builds. Relative paths are resolved once, here.
    """
