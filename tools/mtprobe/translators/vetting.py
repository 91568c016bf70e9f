"""What a reply must be before it is stored or shown."""

from dataclasses import replace

from mtprobe.messages import Reply
from mtprobe.redaction import is_echoed, redact
from mtprobe.translators.base import Request, Translator
from mtprobe.translators.reasoning import without_reasoning


def vet(translator: Translator, request: Request, reply: Reply) -> Reply:
    """The reply with either a usable text or a printable error, never both."""
    if translator.is_llm and reply.error is None:
        reply = without_reasoning(reply, request.text)
    error = reply.error if reply.error is not None else _fault(reply.text, request, translator.secrets)
    return reply if error is None else replace(reply, text=None, error=redact(error, *translator.secrets))


def _fault(text: str | None, request: Request, secrets: tuple[str, ...]) -> str | None:
    if text is None or (request.text.strip() and not text.strip()):
        return "The translator's reply was empty."
    if len(text) > request.limit.most:
        return request.limit.refusal("The translator's reply")
    if is_echoed(secrets, text):
        return f"The translator's reply holds its key: {text}"
    try:
        text.encode()
    except UnicodeEncodeError:
        return "The translator's reply is not valid Unicode."
    return None
