"""What is said to a translator or a local model, and what it answers."""

from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Reply:
    """A translator's answer to one request: its raw `text`, or an `error` that says why there is none."""

    text: str | None = None
    error: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    characters: int = 0
    # Those of `output_tokens` that went on thinking before the answer.
    reasoning_tokens: int = 0
