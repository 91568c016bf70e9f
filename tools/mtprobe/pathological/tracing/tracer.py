"""What the local models and an LLM have in common as tracers of words and edits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, TypeVar

from mtprobe.meaning.measures import Contrast
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.tracing.reading import Reading, Trace
from mtprobe.runs.active import ActiveRun
from mtprobe.runs.journal import Journal

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Tracer(ABC):
    """Keeps its answers in the run's folder. A question that got none is asked again by a later call."""

    step: ClassVar[int]

    def __init__(self, run: ActiveRun[PathologicalRun]) -> None:
        self._run = run
        self._journals = Journal(run.folder.path, "readings"), Journal(run.folder.path, "traces")
        self._readings: dict[tuple[str, str], Reading | None] = {
            tuple(pair): Reading.of(row) for pair, row in self._journals[0].rows(2)
        }
        self._traces: dict[Contrast, Trace | None] = {
            Contrast(*texts): Trace.of(row) for texts, row in self._journals[1].rows(2)
        }

    @property
    def unanswered(self) -> int:
        return sum(answer is None for known in (self._readings, self._traces) for answer in known.values())

    def readings(self, pairs: Sequence[tuple[str, str]]) -> list[Reading | None]:
        """For each sentence and its translation."""
        return self._ask(pairs, self._read, self._readings, self._journals[0])

    def traces(self, contrasts: Sequence[Contrast]) -> list[Trace | None]:
        return self._ask(contrasts, self._trace, self._traces, self._journals[1])

    def notes(self) -> list[str]:
        return []

    @abstractmethod
    def _read(self, pairs: Sequence[tuple[str, str]]) -> Iterable[Reading | None]: ...

    @abstractmethod
    def _trace(self, contrasts: Sequence[Contrast]) -> Iterable[Trace | None]: ...

    def _ask(
        self,
        questions: Sequence[Question],
        answer: Callable[[Sequence[Question]], Iterable[Answer | None]],
        known: dict[Question, Answer | None],
        journal: Journal,
    ) -> list[Answer | None]:
        new = [each for each in dict.fromkeys(questions) if each not in known]
        for at in range(0, len(new), self.step):
            some = new[at : at + self.step]
            answered = dict(zip(some, answer(some), strict=True))
            known |= answered
            journal.add(row for row in answered.items() if row[1] is not None)
            self._run.checkpoint()
        return [known[each] for each in questions]
