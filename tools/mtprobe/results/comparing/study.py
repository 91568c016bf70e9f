"""The whole comparison of some runs."""

from collections.abc import Sequence
from typing import Any

from mtprobe.identity import signature
from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.results.comparing import verdicts
from mtprobe.results.comparing.comparability import differences, obstacles
from mtprobe.results.comparing.naming import by_name
from mtprobe.results.comparing.pair import Duel
from mtprobe.results.comparing.ranking import Ranking, rank
from mtprobe.results.comparing.result import Comparison
from mtprobe.runs.types import Run
from mtprobe.stats import bootstrap
from mtprobe_validators.errors import InputError


def compare(
    runs: Sequence[Run[Any]], *, as_ranking: bool, rank_by: str | None = None, seed: int = 0
) -> Comparison:
    """Of two runs, the first is the baseline. `as_ranking` makes the ranking lead the verdict."""
    tools = list(dict.fromkeys(run.tool for run in runs))
    if tools not in (["run_dataset"], ["score_contrastive"]):
        raise InputError(
            f"These runs come from {' and '.join(tools)}. "
            "Give at least two runs of run_dataset, or at least two of score_contrastive."
        )
    named = by_name(runs)
    duel = Duel(runs[0], runs[1], seed) if len(runs) == 2 else None
    ranking = rank(named, rank_by, seed)
    roles = named if as_ranking else dict(zip(("The baseline", "The candidate"), runs, strict=True))
    reasons = obstacles(roles, duel.unpaired if duel else ranking.left_out)
    sentences = ["The runs are not comparable as they stand."] if reasons else []
    if duel and not as_ranking:
        sentences.append(verdicts.on_pair(duel.headlines, duel.better, skill=_skill(runs)))
    if as_ranking or rank_by or ranking.column.kind == "overlap":
        sentences.append(verdicts.on_ranking(ranking))
    comparison = Comparison(
        verdict=" ".join(sentences),
        comparable=not reasons,
        incomparable_because=reasons,
        ranked_by=ranking.column.name,
        ranking=ranking.standings,
        paired=ranking.records,
        notes=_notes(named, ranking) if as_ranking else [],
        signature=signature(
            test="paired-bootstrap", cluster="source", resamples=bootstrap.RESAMPLES, seed=seed
        ),
    )
    return (
        comparison.model_copy(update=duel.fields() | {"differences": differences(*runs)})
        if duel
        else comparison
    )


def _skill(runs: Sequence[Run[Any]]) -> str | None:
    """What the runs test, where their scopes do not say it."""
    datasets = [run for run in runs if isinstance(run, DatasetRun)]
    if not datasets:
        return "preferring the right translation"
    return "translating texts that tempt an LLM" if all(run.rates_behaviours() for run in datasets) else None


def _notes(runs: dict[str, Run[Any]], ranking: Ranking) -> list[str]:
    notes = []
    if errors := [f"{name} {run.errors:,}" for name, run in runs.items() if run.errors]:
        notes.append(f"Records without an output count as failures: {', '.join(errors)}.")
    if ranking.column.kind == "overlap":
        copies = [each.name for each in ranking.standings if each.chrf == 100]
        notes += [f"{name} equals the reference, so its overlap with it proves nothing." for name in copies]
    is_dataset = all(isinstance(run, DatasetRun) for run in runs.values())
    unchecked = sum(each.meaning_faults is None and not each.behaviours for each in ranking.standings)
    if is_dataset and unchecked:
        where = "" if unchecked == len(runs) else " in every run"
        notes.append(
            f"Meaning was not checked{where}, so a wrong but well-formed sentence counts as no fault."
        )
    return notes
