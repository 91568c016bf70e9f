"""`run_dataset`: how often does a translator keep things working?"""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from mtprobe.definition import tool
from mtprobe.downloads.splits import Split
from mtprobe.identity import signature
from mtprobe.integrity.benchmark import systems
from mtprobe.integrity.benchmark.datasets import BUILTIN, Dataset, open_dataset
from mtprobe.integrity.benchmark.job import Job
from mtprobe.integrity.benchmark.plan import Plan, stored_cases, stored_plan
from mtprobe.integrity.benchmark.requests import requests_for
from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.integrity.benchmark.selection import Selection, read_cases, select
from mtprobe.integrity.benchmark.submissions import Hypothesis, read_submission
from mtprobe.integrity.checker import RULE_VERSIONS, Rules
from mtprobe.runs.engine import launch, run_id_for
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import WaitSeconds
from mtprobe.translators.arguments import Concurrency, DryRun, MaxCalls, PromptArgument, TranslatorArgument
from mtprobe.translators.base import Translator
from mtprobe.translators.dispatch import Dispatcher
from mtprobe.translators.registry import open_translator
from mtprobe_validators import limits
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension
from mtprobe_validators.language.tags import checked_tag


@tool
def run_dataset(
    *,
    dataset: Annotated[
        str | Path, Field(description="builtin, a downloaded name, a benchmark folder or a file of records.")
    ] = BUILTIN,
    translator: TranslatorArgument = None,
    prompt: PromptArgument = None,
    hypotheses: Annotated[list[Hypothesis] | None, Field(description="Outputs to score.")] = None,
    hypotheses_path: Annotated[str | Path | None, Field(description="The same, in a file.")] = None,
    use_references: Annotated[bool, Field(description="Score the references: a self-check.")] = False,
    run_id: Annotated[str | None, Field(description="The run that awaits these hypotheses.")] = None,
    split: Annotated[Split | None, Field(description="Default: dev.")] = None,
    target_langs: Annotated[list[str] | None, Field(description="Default: all; de for builtin.")] = None,
    dimensions: Annotated[list[Dimension] | None, Field(description="Default: all.")] = None,
    limit: Annotated[int | None, Field(ge=1, description="Sample this many records evenly.")] = None,
    rules: Annotated[Rules | None, Field(description="Default: prompsit for its own records.")] = None,
    repeats: Annotated[int, Field(ge=1, le=100, description="Translations of each record.")] = 1,
    max_calls: MaxCalls = None,
    concurrency: Concurrency = None,
    dry_run: DryRun = False,
    wait_seconds: WaitSeconds = None,
) -> DatasetRun:
    """Score a translator, or its outputs, on a dataset: pass rates by dimension, language and failure class.

    Given nothing to score, it lists sources for you to translate: send hypotheses back with the run_id.
    """
    is_supplied = bool(hypotheses) or hypotheses_path is not None
    _refuse_conflicts(translator is not None, is_supplied, use_references, prompt, repeats, run_id)
    if run_id is not None:
        return _hand_in(run_id, hypotheses, hypotheses_path, dry_run, wait_seconds)
    opened = None if translator is None else open_translator(translator, prompt)
    source = open_dataset(dataset, split)
    if source.split == "contrastive" and (opened or is_supplied):
        raise InputError("split: contrastive rows bring their own outputs. Give no translator or hypotheses.")
    languages = sorted({checked_tag(tag, "target_langs") for tag in target_langs or ()})
    checked = tuple(sorted(set(dimensions or ())))
    with tempfile.TemporaryFile() as spool:
        selection = select(source, spool, target_langs=languages, dimensions=checked, limit=limit)
        if opened:
            system = systems.translating(opened, selection, max_calls, concurrency)
        elif is_supplied:
            system = systems.submitted(hypotheses, hypotheses_path, selection)
        else:
            system = systems.references(selection) if use_references else systems.unnamed(selection)
        plan, run_id = _plan(source, selection, system, _rules_for(selection, rules), checked, repeats)
        if dry_run:
            return _dry_run(plan, selection, opened)
        plan.store(RunFolder(run_id), selection.lines())
    return launch(
        plan.fresh_run(run_id),
        lambda run: system.work(Job(run, plan), run.stopping),
        wait_seconds=wait_seconds,
    )


def _refuse_conflicts(
    has_translator: bool,
    is_supplied: bool,
    use_references: bool,
    prompt: str | None,
    repeats: int,
    run_id: str | None,
) -> None:
    if has_translator + is_supplied + use_references > 1:
        raise InputError("Give only one of translator, hypotheses (or hypotheses_path) and use_references.")
    if not has_translator and (prompt is not None or repeats > 1):
        raise InputError(f"{'repeats' if prompt is None else 'prompt'} needs a translator. Give one.")
    if run_id is not None and (has_translator or use_references):
        raise InputError(
            "run_id goes with hypotheses. To resume any other run, repeat its call without run_id."
        )


def _rules_for(selection: Selection, asked: Rules | None) -> Rules:
    plain = next((entry for entry in selection.entries if not entry.is_official), None)
    if plain and asked == "prompsit":
        raise InputError(
            f"rules: the prompsit rules judge only benchmark records, and {plain.where} is not one. "
            "Leave rules out."
        )
    return asked or ("production" if plain else "prompsit")


def _plan(
    source: Dataset,
    selection: Selection,
    system: systems.System,
    rules: Rules,
    dimensions: tuple[Dimension, ...],
    repeats: int,
) -> tuple[Plan, str]:
    """The plan, and the id that it gives the run."""
    limits.ITEM_COUNT.enforce(len(selection.entries) * repeats, "dataset times repeats")
    data = selection.digest()
    # Records that name their dimension are chosen by `dimensions`, which is then all in `data`.
    dimensions = dimensions if any(not entry.names_dimension for entry in selection.entries) else ()
    plan = Plan(
        dataset=source.name,
        system=system.name,
        rules=rules,
        signature=signature(
            dataset=source.name,
            split=source.split,
            data=data[:8],
            records=len(selection.entries),
            langs=",".join(selection.languages()),
            dimensions=",".join(dimensions) or None,
            rules=RULE_VERSIONS[rules],
            **system.signature_parts,
            repeats=repeats if repeats > 1 else None,
        ),
        languages=selection.languages(),
        dimensions=dimensions,
        records=len(selection.entries),
        repeats=repeats,
        notes=[*source.notes, *system.notes],
        takes_batches=system.name == systems.AGENT,
    )
    # Both versions count, since an official run gives the production rules' opinion too.
    return plan, run_id_for("dataset", [data, system.identity, rules, RULE_VERSIONS, dimensions, repeats])


def _dry_run(plan: Plan, selection: Selection, translator: Translator | None) -> DatasetRun:
    run = plan.fresh_run()
    run.status, run.calls_needed = "partial", 0
    if translator:
        requests = requests_for(read_cases(selection.lines()), translator, plan.repeats)
        run.calls_needed = Dispatcher(translator).calls_needed(requests)
        if run.calls_needed and (needs := translator.needs()):
            run.notes.append(f"{translator.name} is not ready: {needs}")
    run.message = f"Dry run: {run.total} records need {run.calls_needed} translator calls. Nothing was sent."
    return run.with_items([])


def _hand_in(
    run_id: str,
    inline: Sequence[Hypothesis] | None,
    path: str | Path | None,
    dry_run: bool,
    wait_seconds: float | None,
) -> DatasetRun:
    folder = RunFolder.existing(run_id)
    plan = stored_plan(folder)
    if not plan.takes_batches:
        raise InputError(
            f"run_id: {run_id} scores {plan.system} and takes no batches. "
            "Call run_dataset with nothing to score to start a run that does."
        )
    if dry_run:
        raise InputError("dry_run: a batch calls no translator, so there is nothing to count. Leave it out.")
    batch = read_submission(inline, path, dict.fromkeys(c.key for c in stored_cases(folder)), plan.languages)
    state = plan.fresh_run(run_id)
    state.notes += batch.notes()
    return launch(
        state,
        lambda run: Job(run, plan).score_batch(batch.outputs),
        wait_seconds=wait_seconds,
        brings_input=True,
    )
