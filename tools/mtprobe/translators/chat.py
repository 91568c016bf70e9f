"""What LLMs behind an API share: one text a request, under a prompt."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from mtprobe.config import Profile
from mtprobe.messages import Message, Reply
from mtprobe.redaction import redact
from mtprobe.translators.base import Request
from mtprobe.translators.hosted import HostedTranslator
from mtprobe.translators.prompt import Prompt
from mtprobe.web import read_complaint

if TYPE_CHECKING:
    import httpx2

# The SDKs insist on a key, though local servers want none.
NO_KEY = "none"

TRUNCATED = "The reply was cut off at the token limit. Raise max_tokens in a profile, or send less text."
REFUSED = "The model refused to translate this."

# Servers name a normal ending as they please (`stop`, `eos`, or not at all), so the bad ones are listed.
_CUT_OFF = {"length", "max_tokens", "model_length", "model_context_window_exceeded"}
_WITHHELD = {"content_filter", "refusal", "safety", "recitation", "prohibited_content", "sensitive"}
_BROKEN_OFF = {"error", "abort", "insufficient_system_resource", "pause_turn"}
_CALLING_A_TOOL = {"tool_calls", "tool_use", "function_call"}


class Block(BaseModel):
    """A part of a reply: text, or something else such as the model's thinking."""

    type: str
    text: str = ""


class ChatTranslator(HostedTranslator):
    """Sends a temperature only if the profile has one, since reasoning models reject it."""

    is_llm = True
    takes_glossary = True
    takes_memory = True

    def __init__(self, name: str, profile: Profile, model: str, prompt: Prompt) -> None:
        super().__init__(name, profile)
        self.model = model
        self.prompt = prompt

    @property
    def identity(self) -> Mapping[str, object]:
        return {**super().identity, "model": self.model, "prompt": self.prompt.fingerprint}

    @property
    def signature_parts(self) -> dict[str, object]:
        model = None if self.name.endswith(f":{self.model}") else self.model
        return super().signature_parts | {"model": model, "prompt": self.prompt.fingerprint}

    def body(self, **fields: object) -> dict[str, object]:
        """A request's body: these fields, the model and the profile's settings."""
        if self.profile.temperature is not None:
            fields["temperature"] = self.profile.temperature
        return {"model": self.model, **fields, **self.profile.options}

    def translate_batch(self, requests: Sequence[Request]) -> list[Reply]:
        return [self._reply_to(request) for request in requests]

    def _reply_to(self, request: Request) -> Reply:
        response = self.send(self.prompt.messages(request), request.schema)
        try:
            # The SDKs do not validate replies: they would hand back None for what is missing.
            reply = self.read(response.content)
        except ValidationError:
            sent = redact(read_complaint(response).message, *self.secrets)[:200]
            reply = Reply(error=f"{self.name} sent a malformed reply: {sent}")
        if not reply.text and read_complaint(response).status != response.status_code:
            raise self.explain_refusal(response)
        return reply

    @abstractmethod
    def send(self, messages: list[Message], schema: Mapping[str, object] | None) -> "httpx2.Response":
        """One attempt, through the vendor's SDK with its own retries off.

        The SDK's plain `post` is used: its typed routes take up to twice the CPU, and lack `temperature`.
        """

    @abstractmethod
    def read(self, body: bytes) -> Reply:
        """The text as it came, if the model finished of its own accord."""


def text_of(blocks: Sequence[Block]) -> str:
    return "".join(block.text for block in blocks if block.type == "text")


def fault_in_ending(reason: str | None) -> str | None:
    # Gemini adds a detail after a colon.
    kind = (reason or "").partition(":")[0].lower()
    if kind in _BROKEN_OFF | _CALLING_A_TOOL:
        return f"The reply ended for the reason {reason!r}, so it may be incomplete."
    return TRUNCATED if kind in _CUT_OFF else REFUSED if kind in _WITHHELD else None
