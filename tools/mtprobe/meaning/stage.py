"""The stage after the rules: one call's dealings with a judge of meaning."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from mtprobe.caller import Caller, current_caller
from mtprobe.meaning.checked import Checked
from mtprobe.runs.active import RunStoppedError
from mtprobe_validators.language.tags import english_name

if TYPE_CHECKING:
    from mtprobe.meaning.judge import Judge, Question, Verdicts
    from mtprobe.meaning.subjects import Subject
    from mtprobe.runs.types import Usage

MeaningArgument = Annotated[
    str | None,
    Field(description="Also check the meaning: local (free), or a judge such as openai:MODEL or a profile."),
]

# MCP clients give up on a call after a minute.
_SERVER_SECONDS = 40


class Meaning:
    """Making one checks the judge's name, and starts the clock where the caller cannot wait long.

    A run's job is `in_background`: it has no time limit, and `stopping` makes it raise `RunStoppedError`.
    """

    def __init__(
        self,
        name: str,
        *,
        max_calls: int | None = None,
        dry_run: bool = False,
        concurrency: int | None = None,
        in_background: bool = False,
        stopping: Callable[[], bool] = lambda: False,
    ) -> None:
        caller = current_caller()
        seconds = _SERVER_SECONDS if caller.isolate_models and not in_background else None
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._stopping = stopping
        self._is_withdrawn = (Caller() if in_background else caller).is_withdrawn
        self._on_progress = (Caller() if in_background else caller).on_progress
        self._pending = 0
        self._ran_out = False
        self._unknown: Counter[str] = Counter()
        self.is_local = name.strip().lower() == "local"
        self._judge: Judge
        if self.is_local:
            from mtprobe.meaning.local import LocalJudge

            self._judge = LocalJudge(
                self._must_stop, self._on_progress, dry_run=dry_run, has_deadline=seconds is not None
            )
        else:
            from mtprobe.meaning.hosted import HostedJudge

            self._judge = HostedJudge(name, self._must_stop, max_calls, concurrency, dry_run=dry_run)
        self.signature = self._judge.signature

    @property
    def calls(self) -> int:
        """Requests sent to an LLM."""
        return self._judge.calls

    @property
    def calls_needed(self) -> int:
        """Requests that a dry run would have sent."""
        return self._judge.calls_needed

    @property
    def usage(self) -> "Usage | None":
        return self._judge.usage

    def key(self, subject: object) -> str:
        """A cache key that changes whenever this judge's answers would."""
        return self._judge.key(subject)

    def check(self, subjects: Sequence["Subject"]) -> list[Checked]:
        from mtprobe.meaning.hearing import Hearing

        try:
            hearings = [Hearing(subject, self._judge) for subject in subjects]
            verdicts = self._verdicts(list(dict.fromkeys(each for one in hearings for each in one.questions)))
            results = []
            for hearing in hearings:
                try:
                    hearing.seek_misplaced(verdicts)
                except RunStoppedError:
                    self._note_stop()
                results.append(checked := hearing.conclude(verdicts))
                self._pending += checked.pending
                self._unknown.update(dict.fromkeys(hearing.unknown_languages[:1], checked.unknown))
            return results
        finally:
            self._judge.cache.release()

    def notes(self) -> list[str]:
        """What was not judged in all the checks so far, and why."""
        notes = []
        if self._pending:
            advice = ["The time ran out. Repeat the call to go on."] if self._ran_out else []
            reasons = " ".join([*self._judge.excuses, *advice])
            notes.append(f"The meaning of {_passages(self._pending)} is not judged yet. {reasons}".strip())
        if unknown := +self._unknown:
            names = ", ".join(sorted(map(english_name, unknown)))
            notes.append(
                f"The meaning of {_passages(unknown.total())} was not judged, since the local models do not "
                f"know {names}. An LLM judge may: give meaning as openai:MODEL or anthropic:MODEL."
            )
        return notes

    def _verdicts(self, questions: list["Question"]) -> "Verdicts":
        verdicts = self._judge.recall(questions)
        if unanswered := [each for each in questions if each not in verdicts]:
            try:
                for answered in self._judge.answer(unanswered):
                    verdicts |= answered
                    self._on_progress(len(verdicts), len(questions))
            except RunStoppedError:
                self._note_stop()
        return verdicts

    def _must_stop(self) -> bool:
        is_late = self._deadline is not None and time.monotonic() > self._deadline
        return self._stopping() or is_late or self._is_withdrawn()

    def _note_stop(self) -> None:
        if self._stopping():
            raise RunStoppedError
        self._ran_out = True


def _passages(count: int) -> str:
    return f"{count:,} passage{'' if count == 1 else 's'}"
