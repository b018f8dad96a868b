"""Running the models, on the CPU. Importing this takes seconds.

Texts are not batched: nothing is wasted on padding, and a text's result never depends on the others.
"""

import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy
import torch
import transformers
from tokenizers import Tokenizer

_STORED = "<f2"
_MAX_CORES = 8
# In tokens, of which a French word makes about 1.5. These bound the time that any question takes.
_MAX_TEXT_TOKENS = 320
_MAX_PAIR_TOKENS = 256
_MAX_RERANKED_TOKENS = 900


def _tokenizer(folder: Path, longest: int) -> Any:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(longest)
    return tokenizer


def _network(kind: Any, folder: Path) -> Any:
    bars = transformers.logging.is_progress_bar_enabled()
    transformers.logging.disable_progress_bar()
    try:
        return kind.from_pretrained(folder, dtype=torch.float32, local_files_only=True, use_safetensors=True)
    finally:
        if bars:
            transformers.logging.enable_progress_bar()


def _run(network: Any, texts: Sequence[list[int]]) -> Iterator[Any]:
    """A text to each core. Sharing one between cores was seven times slower on a busy machine."""

    def run(tokens: list[int]) -> Any:
        with torch.inference_mode():
            # The result is in the first place: the first token's state, or the one logit.
            return network(input_ids=torch.tensor([tokens]))[0][0, 0].clone()

    cores = min(os.cpu_count() or 1, _MAX_CORES)
    with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        yield from pool.map(run, texts)


class _Encoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = _tokenizer(folder, _MAX_TEXT_TOKENS)
        self._network = _network(transformers.AutoModel, folder)

    def embed(self, texts: Sequence[str]) -> Iterator[bytes]:
        for state in _run(self._network, [self._tokenizer.encode(text).ids for text in texts]):
            yield bytes((state / state.norm()).numpy().astype(_STORED))

    def similarities(self, question: str, vectors: bytes) -> list[float]:
        [vector] = (numpy.frombuffer(each, _STORED) for each in self.embed([question]))
        matrix = numpy.frombuffer(vectors, _STORED).reshape(-1, len(vector))
        return list(numpy.einsum("ij,j", matrix, vector, dtype=numpy.float32).tolist())


class _Reranker:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = _tokenizer(folder, _MAX_PAIR_TOKENS)
        self._network = _network(transformers.AutoModelForSequenceClassification, folder)

    def relevance(self, question: str, texts: Sequence[str]) -> list[float]:
        pairs = [self._tokenizer.encode(question, text).ids for text in texts]
        affordable = bisect_right(list(accumulate(map(len, pairs))), _MAX_RERANKED_TOKENS)
        return list(map(float, _run(self._network, pairs[:affordable])))


encoder = cache(_Encoder)
reranker = cache(_Reranker)
