"""What a translator is asked, what it answers, and what it must say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self, runtime_checkable

from mtprobe.config import Precision
from mtprobe.messages import Message, Reply
from mtprobe_validators.errors import MtprobeError
from mtprobe_validators.limits import DOCUMENT_SIZE, SEGMENT_LENGTH, Limit


@dataclass(frozen=True, slots=True)
class Request:
    """One text to translate. Language tags are already normalised."""

    text: str
    target_lang: str
    source_lang: str = "en"
    # The file or document format that `text` is in; None for a single segment.
    format: str | None = None
    # Only the entries relevant to this text, as JSON: {source, target, forbidden?: [...]}.
    glossary: Sequence[Mapping[str, Any]] = ()
    # Likewise: {source, target, match_pct?}.
    tm: Sequence[Mapping[str, Any]] = ()
    # Part of the cache key, so that each repeat of a text is a fresh call.
    repeat: int = 0
    # The caller's own handle, such as its record. It is handed back and never sent.
    tag: Any = None
    # Set by `asking`.
    messages: Sequence[Message] = ()
    # The JSON Schema that a hosted LLM's reply must follow.
    schema: Mapping[str, Any] | None = None

    @classmethod
    def asking(
        cls, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, tag: object = None
    ) -> Self:
        """A plain question for a translator that `is_llm`: these messages are sent in place of the prompt."""
        return cls(text=messages[-1]["content"], target_lang="und", messages=messages, schema=schema, tag=tag)

    @property
    def limit(self) -> Limit:
        """The longest translation that could be checked."""
        return DOCUMENT_SIZE if self.format else SEGMENT_LENGTH

    def as_json(self) -> dict[str, Any]:
        """What a program that translates is told."""
        return {
            "text": self.text,
            "source_lang": self.source_lang,
            "target_lang": self.target_lang,
            "format": self.format,
            "glossary": [dict(entry) for entry in self.glossary],
            "tm": [dict(entry) for entry in self.tm],
        }


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of a request: a `translation`, an `error`, or neither when it was left `unsent`."""

    request: Request
    # The request's position among those handed to the dispatcher.
    index: int
    translation: str | None = None
    error: str | None = None
    cached: bool = False

    @property
    def unsent(self) -> bool:
        """Whether `max_calls` ran out first."""
        return self.translation is None and self.error is None


class RejectedError(Exception):
    """The translator will not take these texts, though it may take others."""

    def __init__(self, message: str, *, may_blame_one: bool = False, flagged: bool = False) -> None:
        super().__init__(message)
        # Whether the rest of the batch might be taken without one of its texts.
        self.may_blame_one = may_blame_one
        # Whether the service's moderation objects to the text, which says nothing against the settings.
        self.flagged = flagged


class TransientError(Exception):
    """The same request may succeed later: a dropped connection or a server fault."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class ThrottledError(TransientError):
    """The service asks for fewer requests."""


class UnreachableError(TransientError):
    """No connection could be made. If that lasts, the job stops."""


class AccessError(MtprobeError):
    """No request can succeed until the user acts: a bad key, a spent quota, an unknown model."""


class Translator(ABC):
    """A translation system. Making one is cheap: it loads nothing, sends nothing and needs no key yet."""

    # As the user named it: `openai:gpt-5`, `deepl`, a profile.
    name: str
    # Whether calls may cost money.
    hosted = False
    # What it is let in with, which no reply may carry into a result.
    secrets: tuple[str, ...] = ()
    # Whether it follows a prompt, and so can answer `Request.asking`.
    is_llm = False
    # What a local model computes in.
    precision: Precision | None = None
    takes_glossary = False
    takes_memory = False
    # The most texts, and the most total `weight`, in one call. A heavier text goes alone.
    batch_size = 1
    batch_weight = 1_000_000_000
    # Calls in flight when the user does not say, and the most that make sense.
    default_concurrency = 1
    max_concurrency = 256
    # False keeps its answers out of the cache on disk.
    cacheable = True

    @property
    @abstractmethod
    def identity(self) -> Mapping[str, object]:
        """As JSON, all but the request that can change an answer. Part of cache keys and run identities."""

    @property
    def signature_parts(self) -> dict[str, object]:
        """Keyword arguments for `identity.signature`."""
        return {"translator": self.name}

    def weight(self, request: Request) -> int:
        """The request's size, in the unit of `batch_weight`."""
        return len(request.text)

    def batch_group(self, request: Request) -> Hashable:
        """Requests share a batch only where this is equal."""
        return request.source_lang, request.target_lang, request.format

    def revision(self, request: Request) -> int:
        """Raised for requests that a release asks in a new way, to retire their cached answers alone."""
        return 0

    def objection(self, request: Request) -> str | None:
        """Why it cannot be asked for this, where that is known without a call."""
        return None

    def needs(self) -> str | None:
        """What the user must still do before it can be called, such as setting a key."""
        return None

    def prepare(self) -> None:  # noqa: B027 - optional
        """Called before the first text is sent, and never when the cache has every answer."""

    @abstractmethod
    def translate_batch(self, requests: Sequence[Request]) -> list[Reply]:
        """Make one attempt, on a dispatcher's thread, and give one reply for each request.

        The requests are of one `batch_group`. Raise `RejectedError` to fail them,
        `TransientError` to have them sent again, or any `MtprobeError` to stop the job.
        """


@runtime_checkable
class TranslatorLike(Protocol):
    """The public protocol: any object with `translate(text, target_lang) -> str`.

    The method is also given `source_lang`, `format`, `glossary` and `tm`, if it names them. The object may
    have a `name`, and a `cache_key` that changes whenever its answers would; without one nothing is reused.
    """

    def translate(self, text: str, target_lang: str) -> str: ...
