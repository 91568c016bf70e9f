"""`run_dataset`: how often does a translator keep things working?"""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field, StringConstraints

from mtprobe.definition import tool
from mtprobe.downloads.splits import Split
from mtprobe.integrity.benchmark import systems
from mtprobe.integrity.benchmark.datasets import Dataset, open_aligned, open_dataset
from mtprobe.integrity.benchmark.job import Budget, Job
from mtprobe.integrity.benchmark.plan import Plan, stored_plan
from mtprobe.integrity.benchmark.planning import make_plan, rehearse, require_ready
from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.integrity.benchmark.selection import select
from mtprobe.integrity.benchmark.submissions import Hypothesis, read_submission
from mtprobe.integrity.benchmark.suites import BUILTIN
from mtprobe.integrity.benchmark.worklist import open_worklist
from mtprobe.integrity.checker import Rules
from mtprobe.meaning.stage import MeaningArgument
from mtprobe.runs.engine import launch
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import WaitSeconds
from mtprobe.translators.arguments import (
    Concurrency,
    DryRun,
    MaxCalls,
    PrecisionArgument,
    PromptArgument,
    TranslatorArgument,
)
from mtprobe.translators.registry import open_translator
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension
from mtprobe_validators.language.tags import checked_tag

_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


@tool
def run_dataset(
    *,
    dataset: Annotated[
        str | Path,
        Field(description="builtin, behaviour (give meaning), a downloaded name, a folder or a file."),
    ] = BUILTIN,
    source_path: Annotated[str | Path | None, Field(description="Instead: text, one source a line.")] = None,
    reference_path: Annotated[str | Path | None, Field(description="Their references, line by line.")] = None,
    translator: TranslatorArgument = None,
    prompt: PromptArgument = None,
    precision: PrecisionArgument = None,
    hypotheses: Annotated[list[Hypothesis] | None, Field(description="Outputs to score.")] = None,
    hypotheses_path: Annotated[
        str | Path | None, Field(description="The same in a file, or line-aligned text.")
    ] = None,
    use_references: Annotated[bool, Field(description="Score the references: a self-check.")] = False,
    name: Annotated[_Name | None, Field(description="What to call this system.")] = None,
    run_id: Annotated[str | None, Field(description="The run that awaits these hypotheses.")] = None,
    split: Annotated[Split | None, Field(description="Default: dev.")] = None,
    source_lang: Annotated[str | None, Field(description="Where records name none. Default: en.")] = None,
    target_langs: Annotated[list[str] | None, Field(description="Default: all; de for the suites.")] = None,
    dimensions: Annotated[list[Dimension] | None, Field(description="Default: all.")] = None,
    limit: Annotated[int | None, Field(ge=1, description="Sample this many records evenly.")] = None,
    rules: Annotated[Rules | None, Field(description="Default: prompsit for its own records.")] = None,
    meaning: MeaningArgument = None,
    repeats: Annotated[int, Field(ge=1, le=100, description="Translations of each record.")] = 1,
    max_calls: MaxCalls = None,
    concurrency: Concurrency = None,
    dry_run: DryRun = False,
    wait_seconds: WaitSeconds = None,
) -> DatasetRun:
    """Score a translator, or its outputs, on a dataset: pass rates, and chrF and BLEU if it has references.

    Given nothing to score, it lists sources for you to translate: send hypotheses back with the run_id.
    """
    is_supplied = bool(hypotheses) or hypotheses_path is not None
    _refuse_conflicts(translator is not None, is_supplied, use_references, run_id)
    for argument, is_given in (
        ("prompt", prompt is not None),
        ("precision", precision),
        ("repeats", repeats > 1),
    ):
        if is_given and translator is None:
            raise InputError(f"{argument} needs a translator. Give one.")
    budget = Budget(max_calls, concurrency)
    if run_id is not None:
        folder = RunFolder.existing(run_id)
        plan = stored_plan(folder)
        _refuse_new_settings(run_id, plan, name, meaning, dry_run)
        return _hand_in(folder, plan, hypotheses, hypotheses_path, budget, wait_seconds)
    opened = None if translator is None else open_translator(translator, prompt, precision=precision)
    languages = sorted({checked_tag(tag, "target_langs") for tag in target_langs or ()})
    source = _open(dataset, split, source_path, reference_path, languages).from_language(source_lang)
    if source.split == "contrastive" and (opened or is_supplied):
        raise InputError("split: contrastive rows bring their own outputs. Give no translator or hypotheses.")
    checked = tuple(sorted(set(dimensions or ())))
    with tempfile.TemporaryFile() as spool:
        selection = select(
            source, spool, target_langs=languages, dimensions=checked, limit=limit, repeats=repeats
        )
        if opened:
            system = systems.translating(opened, translator, prompt, selection)
        elif is_supplied:
            system = systems.submitted(hypotheses, hypotheses_path, selection)
        else:
            system = systems.references(selection) if use_references else systems.unnamed(selection)
        plan, run_id = make_plan(
            source,
            selection,
            system,
            name=name,
            rules=rules,
            dimensions=checked,
            repeats=repeats,
            meaning=meaning,
        )
        if dry_run:
            return rehearse(plan, selection, system)
        require_ready(plan, run_id, selection, system, max_calls)
        plan.store(RunFolder(run_id), selection.lines())
    return launch(
        plan.fresh_run(run_id), lambda run: Job(run, plan, budget).score(system), wait_seconds=wait_seconds
    )


def _open(
    dataset: str | Path,
    split: Split | None,
    source_path: str | Path | None,
    reference_path: str | Path | None,
    languages: Sequence[str],
) -> Dataset:
    if source_path is None:
        if reference_path is not None:
            raise InputError(
                "reference_path goes with source_path. In a dataset, give each record a reference."
            )
        return open_dataset(dataset, split)
    if dataset != BUILTIN or split:
        raise InputError("source_path takes the place of a dataset and its split. Give one or the other.")
    if not languages:
        raise InputError('source_path needs target_langs, such as ["de"].')
    if reference_path is not None and len(languages) > 1:
        raise InputError("reference_path holds one language. Give that one in target_langs.")
    return open_aligned(source_path, reference_path)


def _refuse_conflicts(
    has_translator: bool, is_supplied: bool, use_references: bool, run_id: str | None
) -> None:
    if has_translator + is_supplied + use_references > 1:
        raise InputError("Give only one of translator, hypotheses (or hypotheses_path) and use_references.")
    if run_id is not None and (has_translator or use_references):
        raise InputError(
            "run_id goes with hypotheses. To resume any other run, repeat its call without run_id."
        )


def _refuse_new_settings(
    run_id: str, plan: Plan, name: str | None, meaning: str | None, dry_run: bool
) -> None:
    if not plan.takes_batches:
        raise InputError(
            f"run_id: {run_id} scores {plan.system} and takes no batches. "
            "Call run_dataset with nothing to score to start a run that does."
        )
    if dry_run:
        raise InputError("dry_run: a batch calls no translator, so there is nothing to count. Leave it out.")
    for argument, given, settled in (("name", name, plan.system), ("meaning", meaning, plan.meaning)):
        if given not in (None, settled):
            raise InputError(
                f"{argument} is set by the call that starts a run. Leave it out here; once the run is "
                f"complete, score its submission_path as hypotheses_path with that {argument}."
            )


def _hand_in(
    folder: RunFolder,
    plan: Plan,
    inline: Sequence[Hypothesis] | None,
    path: str | Path | None,
    budget: Budget,
    wait_seconds: float | None,
) -> DatasetRun:
    with open_worklist(folder, plan) as keys:
        batch = read_submission(inline, path, keys, plan.languages)
    state = plan.fresh_run(folder.run_id)
    state.notes += batch.notes()
    return launch(
        state,
        lambda run: Job(run, plan, budget).score_batch(batch.outputs),
        wait_seconds=wait_seconds,
        brings_input=True,
    )
