import shutil
import struct
import threading
from types import SimpleNamespace

import pytest

import arbitre_kb.semantic
from arbitre_kb.folding import plain
from arbitre_kb.semantic import models
from club import OTHER_RULEBOOK, RULEBOOK, write

IDEAS = (
    {"tempete", "ouragan"},
    {"barque", "youyou"},
    {"maree", "reflux"},
    {"gagne", "cartonne"},
    {"lanternes", "loupiotes"},
    {"pommes", "fruits"},
)
VECTOR = struct.Struct(f"{len(IDEAS)}f")


def vector(text):
    held = [bool(idea.intersection(plain(text).split())) for idea in IDEAS]
    return [each / max(sum(held), 1) ** 0.5 for each in held]


class StandIn:
    """Both models, knowing only IDEAS. The reranker believes the texts that hold its `favourite` word."""

    def __init__(self, folder):
        self.folder = folder
        self.embedded, self.questions, self.reranked = [], [], []
        self.favourite = None
        self.may_load, self.may_answer, self.answering = (threading.Event() for _ in range(3))
        self.may_load.set()
        self.may_answer.set()
        self.loads = 0

    def load(self, folder):
        assert self.may_load.wait(30)
        if (folder / "config.json").read_text() != "{}":
            raise ValueError("not a model")
        self.loads += 1
        return self

    def embed(self, texts):
        self.embedded += texts
        return (VECTOR.pack(*vector(text)) for text in texts)

    def similarities(self, question, vectors):
        self.questions.append(question)
        self.answering.set()
        assert self.may_answer.wait(30)
        asked = vector(question)
        return [sum(map(float.__mul__, asked, each)) for each in VECTOR.iter_unpack(vectors)]

    def relevance(self, question, texts):
        self.reranked += texts
        return [8.0 if self.favourite and self.favourite in text else -8.0 for text in texts]

    def path(self, model, name=""):
        return self.folder / model.name.rpartition("/")[2] / name

    def remove(self, model):
        shutil.rmtree(self.path(model))


@pytest.fixture
def corpus(empty_folder):
    write("corpus/phares/regles.md", RULEBOOK)
    write("corpus/vergers/regles.md", OTHER_RULEBOOK)


@pytest.fixture
def stand_in(corpus, tmp_path, monkeypatch):
    """All is real but the two networks, whose files are in a chosen folder."""
    stand_in = StandIn(tmp_path / "models")
    for model in (models.ENCODER, models.RERANKER):
        for name in ("config.json", "tokenizer.json", "model.safetensors"):
            write(stand_in.path(model, name), "{}")
    monkeypatch.setenv("ARBITRE_MODELS", str(stand_in.folder))
    monkeypatch.setattr(models, "_LIBRARIES", ())
    networks = SimpleNamespace(encoder=stand_in.load, reranker=stand_in.load)
    monkeypatch.setattr(arbitre_kb.semantic, "networks", networks, raising=False)
    return stand_in


@pytest.fixture
def uninstall(monkeypatch):
    """Call it to take the extra away, and with False to bring it back."""
    return lambda away=True: monkeypatch.setattr(models, "_LIBRARIES", ("not_installed",) if away else ())
