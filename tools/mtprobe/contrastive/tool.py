"""The `score_contrastive` tool."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from mtprobe.config import Precision
from mtprobe.contrastive import job
from mtprobe.contrastive.cases import Case, CaseSource
from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.contrastive.scorers.base import Normalization, Scorer, Settings
from mtprobe.contrastive.scorers.choosing import open_scorer
from mtprobe.contrastive.scorers.given import GivenScores
from mtprobe.contrastive.scorers.objects import ModelLike
from mtprobe.contrastive.testsets import open_testset
from mtprobe.contrastive.testsets.entries import read_inline
from mtprobe.contrastive.worklist import Worklist
from mtprobe.definition import tool
from mtprobe.identity import signature
from mtprobe.paths import user_path
from mtprobe.runs.engine import launch, run_id_for
from mtprobe.runs.types import WaitSeconds
from mtprobe.translators.arguments import Concurrency, DryRun, MaxCalls, PromptArgument
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import normalize_tag

# Raise it with any change that can alter a verdict, so that stored runs are not reused.
_PROTOCOL_VERSION = 1
_USUAL_LANGUAGES = ("en", "de")


@with_config(ConfigDict(extra="forbid", coerce_numbers_to_str=True))
class Pair(TypedDict):
    source: Annotated[str, Field(description="Source text.")]
    correct: Annotated[str, Field(description="A right translation.")]
    incorrect: Annotated[list[str], Field(description="Minimally wrong ones.")]
    phenomenon: NotRequired[Annotated[str, Field(description="Group to report under.")]]
    id: NotRequired[Annotated[str, Field(description="Its name.")]]


@tool
def score_contrastive(
    *,
    testset: Annotated[
        str | Path | None,
        Field(description="Name (distil-lingeval, np_agreement.mt, lingeval97), folder or file of pairs."),
    ] = None,
    pairs: Annotated[list[Pair] | None, Field(description="Inline pairs, in place of testset.")] = None,
    model: Annotated[
        str | ModelLike | None,
        Field(description="hf:MODEL, openai:MODEL (a vLLM-style server) or a profile."),
    ] = None,
    scores: Annotated[list[float] | None, Field(description="Any system's scores, in export order.")] = None,
    scores_path: Annotated[str | Path | None, Field(description="File of scores, one a line.")] = None,
    higher_is_better: Annotated[
        bool | None, Field(description="Direction of given scores; default: the suite's.")
    ] = None,
    limit: Annotated[int | None, Field(ge=1, description="Sample this many, across phenomena.")] = None,
    seed: Annotated[int, Field(description="Seed of the sample.")] = 0,
    source_lang: Annotated[str | None, Field(description="Default: the test set's, or en.")] = None,
    target_lang: Annotated[str | None, Field(description="Default: the test set's, or de.")] = None,
    normalize: Annotated[Normalization, Field(description="Of token log-probabilities.")] = "mean",
    discrepancy: Annotated[bool, Field(description="Also score the model's own translations.")] = False,
    forced_choice: Annotated[
        bool, Field(description="Ask a chat API to pick; not comparable with likelihood.")
    ] = False,
    precision: Annotated[Precision, Field(description="Of a local model; half is for GPUs.")] = "float32",
    prompt: PromptArgument = None,
    max_calls: MaxCalls = None,
    concurrency: Concurrency = None,
    dry_run: DryRun = False,
    wait_seconds: WaitSeconds = None,
) -> ContrastiveRun:
    """Measure how often a model prefers a correct translation to minimally wrong ones, by phenomenon.

    Give testset or pairs, and model or scores. With neither of those two, it exports the sentences to score.
    """
    _refuse_both(testset=testset, pairs=pairs)
    _refuse_both(model=model, scores=scores, scores_path=scores_path)
    settings = Settings(normalize, precision, discrepancy, max_calls, concurrency)
    scorer = open_scorer(model, settings, prompt, forced_choice, higher_is_better)
    cases = _open(testset, pairs)
    languages = _Languages(source_lang, target_lang)
    worklist = Worklist(languages.settle(cases.cases), limit, seed)
    if not worklist.total:
        raise InputError(
            f"{'pairs' if testset is None else f'testset: {testset}'} is empty. Give some pairs."
        )
    if (given := scores if scores_path is None else user_path(scores_path, "scores_path")) is not None:
        scorer = GivenScores(given, worklist, cases.suite, higher_is_better)

    state = _new_run(cases, worklist, scorer, seed)
    if scorer and scorer.uses_languages and languages.assumed:
        state.notes.append(
            "The test set names no languages, so English to German was assumed: see target_lang."
        )
    if dry_run:
        return _dry_run(state, worklist, scorer)
    if scorer is None:
        return launch(state, partial(job.export_sentences, worklist, cases.suite), wait_seconds=wait_seconds)
    scorer.require_ready(worklist.unfinished())
    return launch(state, partial(job.score_cases, worklist, cases.suite, scorer), wait_seconds=wait_seconds)


class _Languages:
    """Gives each case its languages: the caller's, else the test set's, else the published suites'."""

    def __init__(self, source_lang: str | None, target_lang: str | None) -> None:
        self._source = source_lang and normalize_tag(source_lang, "source_lang")
        self._target = target_lang and normalize_tag(target_lang, "target_lang")
        self.assumed = False

    def settle(self, cases: Iterator[Case]) -> Iterator[Case]:
        for case in cases:
            self.assumed |= not (self._target or case.target_lang)
            case.source_lang = self._source or case.source_lang or _USUAL_LANGUAGES[0]
            case.target_lang = self._target or case.target_lang or _USUAL_LANGUAGES[1]
            yield case


def _refuse_both(**arguments: object) -> None:
    given = [name for name, value in arguments.items() if value is not None]
    if len(given) > 1:
        raise InputError(f"Give only one of {' and '.join(given)}.")


def _open(testset: str | Path | None, pairs: list[Pair] | None) -> CaseSource:
    if pairs is not None:
        return read_inline(pairs)
    if testset is None:
        raise InputError("Give testset (a name, folder or file) or pairs ([{source, correct, incorrect}]).")
    return open_testset(testset)


def _new_run(cases: CaseSource, worklist: Worklist, scorer: Scorer | None, seed: int) -> ContrastiveRun:
    tie = "correct" if job.tie_is_correct(cases.suite, scorer) else "wrong"
    directions = sorted(f"{source}>{target}" for source, target in worklist.languages)
    data = {
        "testset": f"{cases.name}@{worklist.fingerprint[:12]}",
        "suite": cases.suite.name,
        "lang": directions[0] if len(directions) == 1 else f"{len(directions)} pairs",
        "limit": worklist.total if worklist.is_sample else None,
        "seed": seed if worklist.is_sample else None,
        "tie": tie,
    }
    identity = [_PROTOCOL_VERSION, data, scorer and [scorer.identity, scorer.settings.discrepancy]]
    state = ContrastiveRun(
        run_id=run_id_for("contrastive", identity),
        testset=cases.name,
        system=scorer.name if scorer else None,
        method=scorer.method if scorer else "scores",
        protocol=f"{cases.suite.counts}; a tie is {tie}.",
        total=worklist.total,
        signature=signature(**data, **(scorer.signature_parts if scorer else {})),
    )
    if state.method == "forced_choice":
        state.notes.append(
            "Forced choice, asked in both orders: not comparable with likelihood scores. "
            "A tie is an answer that changed with the order; guessing scores 25%."
        )
    return state


def _dry_run(state: ContrastiveRun, worklist: Worklist, scorer: Scorer | None) -> ContrastiveRun:
    state.run_id, state.status = "", "partial"
    state.calls_needed = scorer.calls_needed(worklist.unfinished()) if scorer else 0
    state.message = (
        f"Dry run: {state.total} pairs need {state.calls_needed} calls. Nothing was sent or stored."
    )
    return state.with_items([])
