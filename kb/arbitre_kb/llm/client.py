"""One call to an OpenAI-compatible server. Only this module imports the `llm` extra."""

import re
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from arbitre_kb.llm.settings import ModelError, Settings

if TYPE_CHECKING:
    from openai import APIStatusError, OpenAI

_MAX_CHARACTERS_PER_TOKEN = 8
"""French takes three or four. With more, the server has silently dropped a part of the prompt."""
_TOO_LONG = "the text is longer than the model's context: enlarge that, or lower ARBITRE_LLM_BUDGET"
_CONTEXT_ERROR = re.compile(r"context|too (?:long|large)|too many tokens", re.IGNORECASE)
_REASONING = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_STATUS_CAUSES = {
    401: "the key was refused: check ARBITRE_LLM_KEY",
    403: "the key was refused: check ARBITRE_LLM_KEY",
    404: "no such model or address: check ARBITRE_LLM_MODEL and ARBITRE_LLM_URL",
    413: _TOO_LONG,
    429: "too many requests, or no credit left",
}


def _cause(error: "APIStatusError") -> str:
    if error.status_code in _STATUS_CAUSES:
        return _STATUS_CAUSES[error.status_code]
    return (
        _TOO_LONG if _CONTEXT_ERROR.search(error.message) else f"it answered with status {error.status_code}"
    )


def _content(completion: Any, characters: int) -> str:
    """The client checks no shape: a proxy's page comes back as a string."""
    try:
        [choice, *_] = completion.choices
        message, tokens = choice.message, completion.usage and completion.usage.prompt_tokens
        if getattr(message, "refusal", None) or choice.finish_reason == "content_filter":
            raise ModelError("the model refused to answer")
        if tokens and characters > _MAX_CHARACTERS_PER_TOKEN * tokens:
            raise ModelError(_TOO_LONG)
        return _REASONING.sub("", message.content)
    except (AttributeError, TypeError, ValueError):
        raise ModelError("its reply is not a chat completion") from None


def _call(client: "OpenAI", model: str, prompt: str) -> str:
    import openai

    try:
        # No temperature and no limit on tokens: reasoning models refuse the one, and think within the other.
        completion = client.chat.completions.create(
            model=model, messages=[{"role": "user", "content": prompt}]
        )
    except openai.APITimeoutError:
        raise TimeoutError from None
    except openai.APIConnectionError:
        raise ModelError("it cannot be reached") from None
    except openai.APIStatusError as error:
        raise ModelError(_cause(error)) from None
    except (openai.OpenAIError, ValueError):
        raise ModelError("its reply is not a chat completion") from None
    return _content(completion, len(prompt))


def complete(settings: Settings, prompt: str, seconds: float, retries: int = 0) -> str:
    """The model's reply. `seconds` bounds the whole call, even if the server sends a byte at a time."""
    try:
        import openai
    except ImportError:
        raise ModelError("the llm extra is not installed: pip install 'arbitre[llm]'") from None

    client = openai.OpenAI(
        base_url=settings.url,
        # The client would otherwise send the user's OpenAI key and account to whichever server this is.
        api_key=settings.key or "none",
        default_headers={"OpenAI-Organization": openai.omit, "OpenAI-Project": openai.omit},  # type: ignore[dict-item]
        timeout=seconds,
        max_retries=retries,
    )
    reply: Future[str] = Future()

    def work() -> None:
        try:
            reply.set_result(_call(client, settings.model, prompt))
        except Exception as error:
            reply.set_exception(error)

    with client:
        threading.Thread(target=work, daemon=True).start()
        try:
            return reply.result(seconds)
        except TimeoutError:
            raise ModelError(f"{settings.host}: no answer within {seconds:g} s") from None
        except ModelError as error:
            raise ModelError(f"{settings.host}: {error}") from None
