"""An optional language model reads the passages, and chooses among them. It writes nothing that is shown."""

import hashlib
import logging
import threading
from collections import OrderedDict
from contextlib import nullcontext

from arbitre_kb.llm.client import complete
from arbitre_kb.llm.settings import ModelError, from_environment
from arbitre_search.ask import add_nearest, status
from arbitre_search.ask.builder import AnswerBuilder
from arbitre_search.hits import Excerpts
from arbitre_search.reader.choice import Choice, read_choice
from arbitre_search.reader.prompt import build_prompt
from arbitre_search.reader.quota import Quota
from arbitre_search.results import Answer

_MAX_CACHED_CHOICES = 2000
_log = logging.getLogger("arbitre")

# One of each a process: a server has a knowledge base for its members, and another for its visitors.
_quota = Quota()
_lock = threading.Lock()
_choices: OrderedDict[bytes, Choice] = OrderedDict()


def _choose(excerpts: Excerpts, question: str, capped: bool) -> Choice:
    settings = from_environment()
    prompt = build_prompt(excerpts, question, settings.budget_characters)
    if not prompt.passages:
        raise ModelError("no passage that speaks of the question fits in ARBITRE_LLM_BUDGET")
    # The prompt holds the question and the build's passages: a new build that changes them asks again.
    key = hashlib.sha256(repr((settings.url, settings.model, prompt.text)).encode()).digest()
    with _lock:
        if key in _choices:
            _choices.move_to_end(key)
            return _choices[key]
    with _quota.call(settings) if capped else nullcontext():
        reply = complete(settings, prompt.text, settings.timeout_seconds)
    choice = read_choice(reply, excerpts, prompt.passages)
    with _lock:
        _choices[key] = choice
        if len(_choices) > _MAX_CACHED_CHOICES:
            _choices.popitem(last=False)
    return choice


def _add_choice(builder: AnswerBuilder, choice: Choice) -> None:
    """The model chooses the lines. What amends them, and what prevails, is still Arbitre's to say."""
    for rank, (place, role) in enumerate(choice.quotes):
        if rank and not builder.excerpts.is_new(place.passage):
            continue
        quotation, reason = builder.quote(*place), builder.reason("model")
        if not rank or (role == "governs" and choice.status == "found"):
            builder.add_rule(quotation, reason)
        else:
            builder.add(quotation, role, reason)
    if choice.status == "found":
        builder.add_references()
    add_nearest(builder, marked=bool(choice.quotes))


def read(excerpts: Excerpts, question: str, lang: str, capped: bool) -> Answer | None:
    """None, and a line in the log, if the model gives no usable choice."""
    try:
        choice = _choose(excerpts, question, capped)
    except ModelError as error:
        _log.warning("Answering by words alone: %s.", error)
        return None
    builder = AnswerBuilder(excerpts, lang)
    _add_choice(builder, choice)
    return Answer(
        status=choice.status,
        passages=builder.passages,
        unknown_words=status.unknown_words(excerpts),
        game=excerpts.index.game,
        games=[],
        elsewhere=builder.elsewhere(),
        chosen_by="model",
    )
