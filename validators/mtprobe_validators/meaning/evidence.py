"""What the models measured about some sentences of a source and their translation."""

from dataclasses import dataclass
from typing import NamedTuple


class Token(NamedTuple):
    start: int
    end: int
    # Its highest cosine with a token of the other text.
    cover: float
    # Whether it is in turn that token's best match.
    mutual: bool
    # Its highest cosine with a word of negation.
    negation: float


class Excerpt(NamedTuple):
    """One side's sentences. Offsets count from the start of the whole passage."""

    text: str
    start: int
    end: int
    tokens: list[Token]


@dataclass(slots=True)
class Evidence:
    """A side is None for sentences that have no counterpart."""

    source: Excerpt | None
    hypothesis: Excerpt | None
    # The cosine of the two sides' sentence vectors.
    similarity: float = 0.0
    # (entailment, contradiction) from source to translation, and back. None until it has been asked for.
    forward: tuple[float, float] | None = None
    backward: tuple[float, float] | None = None

    @property
    def texts(self) -> tuple[str, str]:
        return self.source.text if self.source else "", self.hypothesis.text if self.hypothesis else ""
