"""The two models: where their files are, and how they get there."""

import hashlib
import logging
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from arbitre_kb.errors import ArbitreError

FOLDER_VARIABLE = "ARBITRE_MODELS"

_LIBRARIES = ("huggingface_hub", "tokenizers", "torch", "transformers")
_WEIGHTS = "model.safetensors"
_FILES = ("config.json", "tokenizer.json", _WEIGHTS)
_SAMPLED_BYTES = 1 << 20

_log = logging.getLogger("arbitre")
_one_at_a_time = threading.Lock()


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    revision: str
    megabytes: int


ENCODER = Model(
    "ibm-granite/granite-embedding-107m-multilingual", "d6cffd338414d6a1c1f5decfad5fec62eebc90d5", 223
)
RERANKER = Model(
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825", 488
)


class Encoder(Protocol):
    def embed(self, texts: Sequence[str]) -> Iterator[bytes]:
        """Their vectors, as they are stored. All have the same length."""

    def similarities(self, question: str, vectors: bytes) -> list[float]:
        """For each of these vectors, laid end to end: its cosine with the question's."""


class Reranker(Protocol):
    def relevance(self, question: str, texts: Sequence[str]) -> list[float]:
        """Log-odds that each text answers. Only the first ones are judged, if all would take too long."""


class MissingModelError(ArbitreError):
    """The extra is not installed, or a model's files are not there, or cannot be used."""


def _require_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise MissingModelError("the semantic extra is not installed (pip install 'arbitre[semantic]')")


def _chosen_folder(model: Model) -> Path | None:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen).expanduser() / model.name.rpartition("/")[2] if chosen else None


def _local_folder(model: Model) -> Path | None:
    folder = _chosen_folder(model)
    if folder is None:
        from huggingface_hub import try_to_load_from_cache

        weights = try_to_load_from_cache(model.name, _WEIGHTS, revision=model.revision)
        folder = Path(weights).parent if isinstance(weights, str) else None
    return folder if folder and all((folder / name).is_file() for name in _FILES) else None


def _folder(model: Model) -> Path:
    _require_extra()
    if folder := _local_folder(model):
        return folder
    place = f"in {chosen}" if (chosen := _chosen_folder(model)) else "on this machine"
    raise MissingModelError(
        f"the model {model.name} is not {place} (`arbitre build --semantic` downloads it)"
    )


def download() -> None:
    """Fetch what is missing. Nothing else in Arbitre goes to the network."""
    _require_extra()
    missing = [model for model in (ENCODER, RERANKER) if not _local_folder(model)]
    if not missing:
        return
    from huggingface_hub import constants, hf_hub_download

    _log.warning(
        "Downloading %d MB from the Hugging Face hub, once, into %s: %s",
        sum(model.megabytes for model in missing),
        os.environ.get(FOLDER_VARIABLE) or constants.HF_HUB_CACHE,
        ", ".join(model.name for model in missing),
    )
    for model in missing:
        try:
            for name in _FILES:
                hf_hub_download(model.name, name, revision=model.revision, local_dir=_chosen_folder(model))
        except Exception as error:  # those of the hub's HTTP client have no base in common with its own
            raise MissingModelError(
                f"{model.name}: cannot be downloaded ({_first_sentence(error.__cause__ or error)}). "
                f"Try again, or set {FOLDER_VARIABLE} to a folder that holds the models."
            ) from error


def encoder_identity() -> str:
    """Its name, and enough of its weights to tell it from any other that a folder could hold."""
    path = _folder(ENCODER) / _WEIGHTS
    try:
        with path.open("rb") as weights:
            weights.seek(max(0, path.stat().st_size - _SAMPLED_BYTES))
            return f"{ENCODER.name} {hashlib.sha256(weights.read()).hexdigest()[:16]}"
    except OSError as error:
        raise MissingModelError(f"{path} cannot be read ({error.strerror})") from error


def _first_sentence(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".") or type(error).__name__


@contextmanager
def _loading(model: Model) -> Iterator[Path]:
    folder = _folder(model)
    try:
        with _one_at_a_time:
            yield folder
    except Exception as error:  # a damaged tokenizer.json raises a bare Exception
        raise MissingModelError(
            f"the model in {folder} cannot be loaded ({_first_sentence(error)})"
        ) from error


def encoder() -> Encoder:
    """Takes seconds, the first time in a process."""
    with _loading(ENCODER) as folder:
        from arbitre_kb.semantic import networks

        return networks.encoder(folder)


def reranker() -> Reranker:
    with _loading(RERANKER) as folder:
        from arbitre_kb.semantic import networks

        return networks.reranker(folder)
