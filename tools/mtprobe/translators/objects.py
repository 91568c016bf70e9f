"""A Python object as a translator."""

import inspect
import uuid
from collections.abc import Mapping, Sequence

from mtprobe.identity import digest
from mtprobe.messages import Reply
from mtprobe.translators.base import Request, Translator, TranslatorLike
from mtprobe_validators.errors import InputError, MtprobeError

_OPTIONAL_ARGUMENTS = ("source_lang", "format", "glossary", "tm")


class ObjectTranslator(Translator):
    """Adapts a `TranslatorLike`. It is called from one thread at a time unless `concurrency` says more."""

    def __init__(self, subject: TranslatorLike, argument: str) -> None:
        self._subject = subject
        self._optional = _optional_arguments(subject, argument)
        self.name = f"python:{getattr(subject, 'name', None) or type(subject).__name__}"
        self.takes_glossary = "glossary" in self._optional
        self.takes_memory = "tm" in self._optional
        cache_key = getattr(subject, "cache_key", None)
        if cache_key is not None and not (isinstance(cache_key, str) and cache_key):
            raise InputError(f"{argument}: cache_key must be a string that is not empty.")
        self.cacheable = cache_key is not None
        # Neither its class, its name nor its address shows that an object will answer as one did before.
        self._key = cache_key or uuid.uuid4().hex

    @property
    def identity(self) -> Mapping[str, object]:
        kind = type(self._subject)
        return {"class": f"{kind.__module__}.{kind.__qualname__}", "name": self.name, "key": self._key}

    @property
    def signature_parts(self) -> dict[str, object]:
        return {"translator": self.name, "settings": digest(self._key)[:8] if self.cacheable else None}

    def translate_batch(self, requests: Sequence[Request]) -> list[Reply]:
        return [self._translate(request) for request in requests]

    def _translate(self, request: Request) -> Reply:
        arguments = {name: value for name, value in request.as_json().items() if name in self._optional}
        try:
            text: object = self._subject.translate(request.text, request.target_lang, **arguments)
        except MtprobeError:
            raise
        except Exception as error:
            return Reply(error=f"{self.name} raised {type(error).__name__}: {error}")
        if not isinstance(text, str):
            return Reply(error=f"{self.name} returned {type(text).__name__}, not a string.")
        return Reply(text)


def _optional_arguments(subject: TranslatorLike, argument: str) -> list[str]:
    try:
        signature = inspect.signature(subject.translate)
        takes_any = any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
        required = list(signature.parameters)[:2]
        names = [
            n for n in _OPTIONAL_ARGUMENTS if n not in required and (takes_any or n in signature.parameters)
        ]
        signature.bind("text", "target_lang", **dict.fromkeys(names))
    except (AttributeError, TypeError, ValueError):
        names, required = [], []
    if not required or "source_lang" in required or inspect.iscoroutinefunction(subject.translate):
        raise InputError(
            f"{argument} must be a name, or an object with a plain method translate(text, target_lang), "
            f"which may also take {', '.join(_OPTIONAL_ARGUMENTS)}."
        )
    return names
