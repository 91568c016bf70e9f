"""`meaning="openai:MODEL"` and the like: puts passages to an LLM, many to a request."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from mtprobe.identity import digest
from mtprobe.meaning import prompt
from mtprobe.meaning.judge import Judge, Question, Verdicts
from mtprobe.translators.base import Outcome, Request
from mtprobe.translators.cache import TranslationCache
from mtprobe.translators.dispatch import Dispatcher
from mtprobe.translators.registry import open_translator
from mtprobe_validators.context import Context
from mtprobe_validators.errors import InputError
from mtprobe_validators.meaning.prose import Prose

# A judge overlooks more as a request grows.
_PASSAGES, _CHARACTERS = 20, 8_000
_PROMPT = digest([prompt.INSTRUCTIONS, prompt.SCHEMA])[:8]
_MOST_EXCUSES = 3


class HostedJudge(Judge):
    def __init__(
        self,
        name: str,
        stopping: Callable[[], bool],
        max_calls: int | None,
        concurrency: int | None,
        *,
        dry_run: bool,
    ) -> None:
        advice = "Give local, or an LLM such as openai:MODEL, anthropic:MODEL or a profile of one."
        try:
            llm = open_translator(name, argument="meaning")
        except InputError as error:
            if "is not a translator" in str(error):
                raise InputError(f"meaning: {name[:60]!r} is unknown. {advice}") from None
            raise
        if not llm.is_llm:
            raise InputError(f"meaning: {llm.name} can only translate. {advice}")
        super().__init__(stopping, TranslationCache())
        self.signature = f"{llm.name}@{_PROMPT}"
        self.identity = (dict(llm.identity), _PROMPT)
        self._dry_run = dry_run
        self._dispatcher = Dispatcher(llm, max_calls=max_calls, concurrency=concurrency, stopping=stopping)

    def readings(self, source: str, hypothesis: str, context: Context) -> dict[Question, tuple[Prose, Prose]]:
        """An LLM reads syntax well enough, so it gets the texts as they are."""
        if source == hypothesis or not any(map(str.isalpha, source + hypothesis)):
            return {}
        question = Question(source, hypothesis, context.source_lang, context.target_lang)
        return {question: (Prose(source, source), Prose(hypothesis, hypothesis))}

    def answer(self, questions: Sequence[Question]) -> Iterator[Verdicts]:
        requests = [self._request(batch) for batch in _batches(questions)]
        if self._dry_run:
            self.calls_needed += self._dispatcher.calls_needed(requests)
            self.excuses = {
                f"This is a dry run. Requests that a real one sends: {self.calls_needed:,}.": None
            }
            return
        try:
            yield from map(self._verdicts, self._dispatcher.translate(requests))
        finally:
            self.calls, self.usage = self._dispatcher.calls, self._dispatcher.usage

    def misplaced(self, entries: Sequence[Question], asked: Sequence[int]) -> dict[int, tuple[int, float]]:
        places = {entry.source: at for at, entry in enumerate(entries)}
        fitting = {at: self.cache.get(self.key({"fits": entries[at]})) for at in asked}
        doubts = self.recall([entries[at] for at, source in fitting.items() if source in places])
        return {
            at: (places[source], max(each.confidence for each in doubts[entries[at]]))
            for at, source in fitting.items()
            if source is not None and doubts.get(entries[at])
        }

    def _request(self, batch: list[Question]) -> Request:
        """An unreadable reply is cached like any other, so the next try must be a new request."""
        failures = self.cache.get(self.key({"failures": batch})) or ""
        request = Request.asking(prompt.messages(batch), schema=prompt.SCHEMA, tag=batch)
        return replace(request, repeat=len(failures))

    def _verdicts(self, outcome: Outcome) -> Verdicts:
        batch: list[Question] = outcome.request.tag
        if outcome.translation is None:
            self._excuse(
                f"The judge failed: {outcome.error}" if outcome.error else "Raise max_calls to go on."
            )
            return {}
        answers = prompt.read_reply(outcome.translation, len(batch))
        if len(answers) < len(batch):
            self._excuse("A reply of the judge was unreadable or incomplete. Repeat the call to ask again.")
            self.cache.put({self.key({"failures": batch}): "x" * (outcome.request.repeat + 1)})
        verdicts, fitting = {}, {}
        for number, problems in answers.items():
            question = batch[number - 1]
            verdicts[question] = [problem.doubt(question) for problem in problems]
            for other in (each.belongs_to or 0 for each in problems if each.kind == "unrelated"):
                if 1 <= other <= len(batch) and batch[other - 1].source != question.source:
                    fitting[self.key({"fits": question})] = batch[other - 1].source
        self.cache.put(fitting)
        self.remember(verdicts)
        return verdicts

    def _excuse(self, reason: str) -> None:
        if len(self.excuses) < _MOST_EXCUSES:
            self.excuses[reason] = None


def _batches(questions: Sequence[Question]) -> Iterator[list[Question]]:
    """In their own order, so that the judge sees a shifted value beside its source."""
    batch: list[Question] = []
    size = 0
    for question in questions:
        length = len(question.source) + len(question.hypothesis)
        if batch and (len(batch) == _PASSAGES or size + length > _CHARACTERS):
            yield batch
            batch, size = [], 0
        batch.append(question)
        size += length
    if batch:
        yield batch
