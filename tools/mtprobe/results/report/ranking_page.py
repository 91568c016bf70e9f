"""The page of a ranking, for someone who must choose a system and was not there when it was tested."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mtprobe.integrity.behaviour.suite import BEHAVIOURS
from mtprobe.integrity.benchmark.plan import intact_plan
from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.results.comparing.columns import Column, behaviours_of, column_named, columns_of
from mtprobe.results.comparing.naming import by_name
from mtprobe.results.comparing.result import Comparison, Standing
from mtprobe.results.report.page import Page
from mtprobe.results.report.side_by_side import differing_cards
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import Run
from mtprobe_validators.language.tags import english_name
from mtprobe_validators.rulebook import all_rules

_MOST_GRID_ROWS = 100


@dataclass(frozen=True, slots=True)
class Grid:
    """Failed records by system. Each row is a label, what it means, and a count for each system."""

    title: str
    rows: list[tuple[str, str, list[int]]]

    @property
    def most(self) -> int:
        return max(count for _, _, counts in self.rows for count in counts)


@dataclass(frozen=True, slots=True)
class Board:
    standings: list[Standing]
    ranked_by: Column
    columns: list[Column]
    grids: list[Grid]
    # Each prompt's text, with the systems that were given it.
    prompts: dict[str, list[str]]

    @property
    def behaviours(self) -> list[tuple[Column, str]]:
        return [(column, BEHAVIOURS[column.name]) for column in behaviours_of(self.standings)]

    def position(self, value: float) -> str:
        """On a scale that just spans the intervals, since good systems lie close together."""
        ends = [end for each in self.standings for end in (each.score, *(each.interval or ()))]
        return f"{100 * (value - min(ends)) / (max(ends) - min(ends) or 1):.2f}%"

    def is_best(self, standing: Standing, column: Column) -> bool:
        values = {value for each in self.standings if (value := each.value(column.name)) is not None}
        return len(values) > 1 and standing.value(column.name) == (min if column.lower_is_better else max)(
            values
        )


def ranking_page(runs: Sequence[Run[Any]], comparison: Comparison) -> Page:
    named, standings = by_name(runs), comparison.ranking
    ranked = {each.name: named[each.name] for each in standings}
    datasets = {name: run for name, run in ranked.items() if isinstance(run, DatasetRun)}
    cards, differing = differing_cards(datasets) if datasets else ([], 0)
    others = [column for column in columns_of(standings) if column.name != comparison.ranked_by]
    return Page(
        title=_title(len(standings), list(datasets.values())),
        summary=comparison.verdict,
        facts={"Test": comparison.signature}
        | {name: f"{run.run_id}: {run.signature}" for name, run in ranked.items()}
        | _overlap_facts(datasets),
        warnings=[*comparison.incomparable_because, *comparison.notes],
        cards_title="Segments where the systems differ",
        cards=cards,
        card_count=differing,
        template="ranking.html.jinja",
        extras={
            "board": Board(
                standings, column_named(comparison.ranked_by), others, _grids(datasets), _prompts(datasets)
            )
        },
    )


def _title(count: int, runs: Sequence[DatasetRun]) -> str:
    if not runs:
        return f"{count} models compared"
    languages = sorted({group.name for run in runs for group in run.groups if group.kind == "language"})
    into = (
        " and ".join(map(english_name, languages)) if len(languages) <= 2 else f"{len(languages)} languages"
    )
    return f"{count} systems compared, translating into {into}"


def _overlap_facts(runs: Mapping[str, DatasetRun]) -> dict[str, str]:
    scores = next((run.scores for run in runs.values() if run.scores), None)
    return {"sacreBLEU": f"chrF {scores.chrf_signature}\nBLEU {scores.bleu_signature}"} if scores else {}


def _grids(runs: Mapping[str, DatasetRun]) -> list[Grid]:
    summaries = {
        rule.code: rule.summary.partition(". ")[0].replace("`", "").rstrip(".") for rule in all_rules()
    }
    grids = []
    for kind, title in (
        ("failure_class", "kind of fault"),
        ("category", "kind of text"),
        ("language", "language"),
    ):
        failed: dict[str, Counter[str]] = defaultdict(Counter)
        for name, run in runs.items():
            for group in run.groups:
                if group.kind == kind:
                    is_part = kind != "failure_class" and group.dimension
                    failed[f"{group.name} ({group.scope})" if is_part else group.name][name] += group.failed
            if kind == "failure_class" and run.errors:
                failed["no output"][name] = run.errors
        worst = sorted(
            (label for label in failed if failed[label].total()), key=lambda label: -failed[label].total()
        )
        rows = [
            (label.replace("_", " "), summaries.get(label, ""), [failed[label][name] for name in runs])
            for label in worst[:_MOST_GRID_ROWS]
        ]
        languages = {label.partition(" ")[0] for label in failed}
        if rows and (kind != "language" or len(languages) > 1):
            cut = f" (the {_MOST_GRID_ROWS} commonest)" if len(worst) > _MOST_GRID_ROWS else ""
            grids.append(Grid(f"By {title}{cut}", rows))
    return grids


def _prompts(runs: Mapping[str, DatasetRun]) -> dict[str, list[str]]:
    prompts = defaultdict(list)
    for name, run in runs.items():
        if prompt := intact_plan(RunFolder(run.run_id)).prompt:
            prompts[prompt].append(name)
    return dict(prompts)
