"""The translations that a run has, and the one budget from which it buys more."""

from collections.abc import Sequence
from math import inf
from pathlib import Path

from mtprobe.pathological.comparing.non_answers import NonAnswers
from mtprobe.pathological.inputs import lookup_form
from mtprobe.pathological.job import Translating
from mtprobe.pathological.result import PathologicalRun
from mtprobe.runs.active import ActiveRun
from mtprobe.runs.journal import Journal
from mtprobe.translators.base import Outcome, Request, Translator
from mtprobe.translators.dispatch import Dispatcher

# In the journal, in place of a repeat's number.
_BACK = -1
_JOURNAL = "translations"


def calls_spent(folder: Path) -> int:
    """By the calls that have worked on the run in `folder`."""
    return sum(bool(paid) for *_, paid in Journal(folder, _JOURNAL).rows(4))


class TranslationStore:
    """Answers are kept in the run's folder and count against the budget of later calls too.

    Failures are not kept, so a repeated call has just enough budget left to try them again.
    """

    def __init__(
        self, run: ActiveRun[PathologicalRun], translating: Translating, concurrency: int | None
    ) -> None:
        self.translating = translating
        self.refusals = NonAnswers(translating.source_lang, translating.target_lang)
        # Why each text that has no translation failed.
        self.failures: dict[tuple[str, int], str] = {}
        self._run = run
        self._concurrency = concurrency
        self._answers: dict[tuple[str, int], str] = {}
        self._dispatchers: dict[tuple[bool, bool], Dispatcher] = {}
        self._journal = Journal(run.folder.path, _JOURNAL)
        self._spent_before = calls_spent(run.folder.path)
        for text, repeat, answer, _ in self._journal.rows(4):
            self._keep(text, repeat, answer)
        self._inherited = run.state.cache_hits = len(self._answers)
        for text, answers in translating.supplied.items():
            for answer in answers:
                self.refusals.observe(text, answer)

    @property
    def remaining(self) -> float:
        budget, state = self._run.state.max_calls, self._run.state
        return inf if budget is None else max(0, budget - self._spent_before - state.translator_calls)

    def answer(self, text: str, repeat: int = 0) -> str | None:
        return self._answers.get((text, repeat))

    def translations(self, text: str) -> list[str]:
        """Those to compare: all that the caller supplied, or the translator's first."""
        if self.translating.supplied:
            return self.translating.supplied.get(lookup_form(text), [])
        return [self._answers[text, 0]] if (text, 0) in self._answers else []

    def first_answers(self) -> list[tuple[str, str]]:
        return [(text, answer) for (text, repeat), answer in self._answers.items() if not repeat]

    def meaning(self, translation: str) -> str | None:
        return self._answers.get((translation, _BACK))

    def was_tried(self, text: str, repeat: int = 0) -> bool:
        return (text, repeat) in self._answers or (text, repeat) in self.failures

    def translate(self, texts: Sequence[str], repeat: int = 0) -> bool:
        """Translate those not yet tried, in order. False if the budget ran out first."""
        assert self.translating.translator
        languages = self.translating.target_lang, self.translating.source_lang
        requests = [
            Request(text, *languages, repeat=repeat, tag=repeat) for text in self._untried(texts, repeat)
        ]
        return self._send(self.translating.translator, requests)

    def translate_back(self, translations: Sequence[str]) -> bool:
        assert self.translating.back_translator
        languages = self.translating.source_lang, self.translating.target_lang
        requests = [Request(text, *languages, tag=_BACK) for text in self._untried(translations, _BACK)]
        return self._send(self.translating.back_translator, requests)

    def _untried(self, texts: Sequence[str], repeat: int) -> list[str]:
        return [text for text in dict.fromkeys(texts) if not self.was_tried(text, repeat)]

    def _send(self, translator: Translator, requests: list[Request]) -> bool:
        """Two translators share the budget, so neither's dispatcher is handed more than is left of it."""
        unsent = 0
        while requests:
            count = int(min(self.remaining, len(requests)))
            dispatcher = self._dispatcher(translator, paying=count > 0)
            portion, requests = (requests[:count], requests[count:]) if count else (requests, [])
            try:
                for outcome in dispatcher.translate(portion):
                    unsent += outcome.unsent
                    self._record(outcome)
                    self._count()
                    self._run.checkpoint()
            finally:
                self._count()
        return not unsent

    def _dispatcher(self, translator: Translator, *, paying: bool) -> Dispatcher:
        key = (translator is self.translating.back_translator, paying)
        if key not in self._dispatchers:
            self._dispatchers[key] = Dispatcher(
                translator,
                max_calls=None if paying else 0,
                concurrency=self._concurrency,
                stopping=self._run.stopping,
            )
        return self._dispatchers[key]

    def _record(self, outcome: Outcome) -> None:
        text, repeat = outcome.request.text, outcome.request.tag
        if outcome.translation is not None:
            answer = outcome.translation.strip()
            self._keep(text, repeat, answer)
            self._journal.add([(text, repeat, answer, not outcome.cached)])
        elif outcome.error is not None:
            self.failures[text, repeat] = outcome.error

    def _keep(self, text: str, repeat: int, answer: str) -> None:
        self._answers[text, repeat] = answer
        if repeat != _BACK:
            self.refusals.observe(text, answer)

    def _count(self) -> None:
        state, dispatchers = self._run.state, self._dispatchers.values()
        state.translator_calls = sum(dispatcher.calls for dispatcher in dispatchers)
        state.cache_hits = self._inherited + sum(dispatcher.cache_hits for dispatcher in dispatchers)
        if usages := [usage for dispatcher in dispatchers if (usage := dispatcher.usage)]:
            amounts = ("input_tokens", "output_tokens", "reasoning_tokens", "characters")
            totals = {name: sum(getattr(usage, name) for usage in usages) for name in amounts}
            state.usage = usages[0].model_copy(update=totals)
