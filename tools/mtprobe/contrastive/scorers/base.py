"""What a run needs from whatever scores its sentences."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from mtprobe.config import Precision
from mtprobe.contrastive.cases import Case
from mtprobe.contrastive.result import ContrastiveRun, Flag, Method
from mtprobe.runs.active import ActiveRun

Normalization = Literal["mean", "sum"]


@dataclass(frozen=True, slots=True)
class Settings:
    """The tool's arguments that say how to score."""

    normalize: Normalization = "mean"
    precision: Precision = "float32"
    discrepancy: bool = False
    max_calls: int | None = None
    concurrency: int | None = None

    def score(self, total: float, tokens: int) -> float:
        """A sentence's score, from the sum of its tokens' log-probabilities."""
        return total / max(tokens, 1) if self.normalize == "mean" else total


@dataclass(frozen=True, slots=True)
class Scored:
    """A score for each of the case's `targets`, or the `error` that prevented it."""

    case: Case
    scores: Sequence[float] = ()
    error: str | None = None
    flags: Sequence[Flag] = ()
    # The model's own translation and its score, for the distributional discrepancy.
    own: tuple[str, float] | None = None


class Scorer(ABC):
    """Making one is cheap: it loads nothing and sends nothing."""

    name: str
    method: Method = "likelihood"
    higher_is_better = True
    # Whether its scores depend on being told the right languages.
    uses_languages = True

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @property
    @abstractmethod
    def identity(self) -> Mapping[str, object]:
        """As JSON, all that can change a score."""

    @property
    @abstractmethod
    def signature_parts(self) -> dict[str, object]:
        """Keyword arguments for `identity.signature`."""

    def calls_needed(self, cases: Iterable[Case]) -> int:
        return sum(len(case.targets) for case in cases)

    def require_ready(self, cases: Iterable[Case]) -> None:  # noqa: B027 - optional
        """Raise if scoring these needs a key that is missing."""

    @abstractmethod
    def score(self, cases: Iterator[Case], run: ActiveRun[ContrastiveRun]) -> Iterator[Scored]:
        """The cases' scores, in any order. Those that `max_calls` does not reach are left out."""

    def chunks(self, cases: Iterable[Case], characters: int, state: ContrastiveRun) -> Iterator[list[Case]]:
        """Cases within `max_calls`, counted as calls, in lists of about this much text.

        A list ends only where the source changes, so that each source is read once.
        """
        chunk: list[Case] = []
        size = admitted = 0
        for case in cases:
            admitted += len(case.targets)
            if self.settings.max_calls is not None and admitted > self.settings.max_calls:
                break
            if chunk and size >= characters * (1 if case.source != chunk[-1].source else 4):
                state.translator_calls = admitted - len(case.targets)
                yield chunk
                chunk, size = [], 0
            chunk.append(case)
            size += len(case.source) + sum(map(len, case.targets)) + 1
        if chunk:
            state.translator_calls += self.calls_needed(chunk)
            yield chunk
