"""Where a run's outputs come from: a translator, a submission, the dataset itself or the calling agent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mtprobe.identity import digest
from mtprobe.integrity.benchmark.job import Job
from mtprobe.integrity.benchmark.selection import Selection
from mtprobe.integrity.benchmark.submissions import Hypothesis, read_submission
from mtprobe.translators.base import Translator
from mtprobe.translators.dispatch import Dispatcher
from mtprobe_validators.errors import InputError

AGENT = "agent"


@dataclass(frozen=True, slots=True)
class System:
    """`identity` is JSON and joins the run's; `work` is given the job and a test for being told to stop."""

    name: str
    identity: object
    work: Callable[[Job, Callable[[], bool]], None]
    signature_parts: dict[str, object]
    notes: list[str] = field(default_factory=list)


def translating(
    translator: Translator, selection: Selection, max_calls: int | None, concurrency: int | None
) -> System:
    def work(job: Job, stopping: Callable[[], bool]) -> None:
        job.translate(Dispatcher(translator, max_calls=max_calls, concurrency=concurrency, stopping=stopping))

    notes = []
    if (translator.takes_glossary or translator.takes_memory) and selection.has_resources():
        notes.append(
            f"Each record's resources were given {'in the prompt' if translator.is_llm else 'with its text'}."
        )
    return System(translator.name, translator.identity, work, translator.signature_parts, notes)


def submitted(inline: Sequence[Hypothesis] | None, path: str | Path | None, selection: Selection) -> System:
    keys = dict.fromkeys(entry.key for entry in selection.entries)
    submission = read_submission(inline, path, keys, selection.languages())
    outputs = submission.outputs
    if not outputs:
        raise InputError(
            f"hypotheses_path: {path} holds no hypothesis. Fill it, or leave it out to get the sources."
        )
    identity = digest([digest(outputs.get(key)) for key in keys])
    return System(
        "hypotheses",
        identity,
        lambda job, _: job.score_supplied(lambda case: outputs.get(case.key)),
        {"translator": f"hypotheses-{identity[:8]}"},
        submission.notes(),
    )


def references(selection: Selection) -> System:
    if not any(entry.has_reference for entry in selection.entries):
        raise InputError(
            "use_references: these records have no reference. The built-in suite needs none, and the "
            'benchmark withholds those of its test split: use split "dev".'
        )
    return _named("references", lambda job, _: job.score_supplied(lambda case: case.reference))


def unnamed(selection: Selection) -> System:
    """Given nothing to score: the outputs that the records carry, or else those of the calling agent."""
    if any(entry.has_hypothesis for entry in selection.entries):
        return _named("recorded outputs", lambda job, _: job.score_supplied(lambda case: case.hypothesis))
    return _named(AGENT, lambda job, _: job.score_batch({}))


def _named(name: str, work: Callable[[Job, Callable[[], bool]], None]) -> System:
    return System(name, name, work, {"translator": name})
