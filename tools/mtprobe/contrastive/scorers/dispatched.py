"""Scorers that ask a service, with the translators' cache, budget, concurrency and retries."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from mtprobe.contrastive.cases import Case
from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.contrastive.scorers.base import Scored, Scorer, Settings
from mtprobe.runs.active import ActiveRun
from mtprobe.translators.base import Outcome, Request, Translator
from mtprobe.translators.dispatch import Dispatcher


@dataclass(slots=True)
class _Asked:
    """A case whose requests are under way."""

    case: Case
    expected: int
    outcomes: list[Outcome] = field(default_factory=list)


class DispatchedScorer(Scorer):
    def __init__(self, service: Translator, settings: Settings) -> None:
        super().__init__(settings)
        self.name = service.name
        self._service = service

    @property
    def identity(self) -> Mapping[str, object]:
        return {"service": self._service.identity, **self.signature_parts}

    @property
    def signature_parts(self) -> dict[str, object]:
        parts = self._service.signature_parts
        # A profile's name says nothing of the model that it stands for.
        named = [parts.pop("translator"), parts.pop("model", None)]
        return {"model": ":".join(str(name) for name in named if name), **parts}

    @abstractmethod
    def requests(self, case: Case) -> Iterator[Request]:
        """What to ask about a case."""

    @abstractmethod
    def combine(self, case: Case, answers: list[str]) -> Scored:
        """The case's scores, from the answers to its requests, in their order."""

    def calls_needed(self, cases: Iterable[Case]) -> int:
        return Dispatcher(self._service).calls_needed(self._tagged(cases))

    def require_ready(self, cases: Iterable[Case]) -> None:
        Dispatcher(self._service, max_calls=self.settings.max_calls).require_ready(self._tagged(cases))

    def score(self, cases: Iterator[Case], run: ActiveRun[ContrastiveRun]) -> Iterator[Scored]:
        dispatcher = Dispatcher(
            self._service,
            max_calls=self.settings.max_calls,
            concurrency=self.settings.concurrency,
            stopping=run.stopping,
        )
        for outcome in dispatcher.translate(self._tagged(cases), run.state):
            asked: _Asked = outcome.request.tag
            asked.outcomes.append(outcome)
            if len(asked.outcomes) < asked.expected or any(each.unsent for each in asked.outcomes):
                continue
            outcomes = sorted(asked.outcomes, key=lambda each: each.index)
            if error := next((each.error for each in outcomes if each.error), None):
                yield Scored(asked.case, error=error)
            else:
                yield self.combine(asked.case, [each.translation or "" for each in outcomes])

    def _tagged(self, cases: Iterable[Case]) -> Iterator[Request]:
        for case in cases:
            requests = list(self.requests(case))
            asked = _Asked(case, len(requests))
            yield from (replace(request, tag=asked) for request in requests)
