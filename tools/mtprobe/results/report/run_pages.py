"""The page of one run, for each method."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from mtprobe.contrastive.result import ContrastiveItem, ContrastiveRun
from mtprobe.integrity.benchmark.result import MEANING, DatasetItem, DatasetRun, Group, scope_name
from mtprobe.pathological.difference import difference
from mtprobe.pathological.result import PathologicalItem
from mtprobe.results.report.page import (
    MOST_CARDS,
    Card,
    Cell,
    Chart,
    Estimate,
    HeatMap,
    Page,
    Remark,
    Text,
    spans_of,
)
from mtprobe.runs.selection import select_items
from mtprobe.runs.types import Run


def run_page(run: Run[Any]) -> Page:
    if isinstance(run, DatasetRun):
        return _page(run, "Integrity", _record_card, _dataset_charts(run), _heat_map(run))
    if isinstance(run, ContrastiveRun):
        return _page(run, "Contrastive scoring", _pair_card, [_accuracy_chart(run)])
    return _page(
        run, "Pathological pairs", _issue_card, [], only_failed=getattr(run, "verdict", None) is not None
    )


def _page(
    run: Run[Any],
    title: str,
    card: Callable[[Any], Card],
    charts: list[Chart],
    heat_map: HeatMap | None = None,
    *,
    only_failed: bool = True,
) -> Page:
    worst = select_items(run, only_failed=only_failed, order="worst", limit=MOST_CARDS)
    unfinished = [] if run.status == "complete" else [f"This run is {run.status}. {run.message or ''}"]
    return Page(
        title=title,
        summary=run.headline(),
        facts={"Run": run.run_id, "Started": run.created, "Signature": run.signature},
        warnings=[*unfinished, *run.notes],
        heat_map=heat_map,
        charts=charts,
        cards_title="Failures" if only_failed else "Pairs",
        cards=list(map(card, worst.items)),
        card_count=worst.items_matched or 0,
    )


def _heat_map(run: DatasetRun) -> HeatMap:
    judged: Counter[tuple[str, str]] = Counter()
    passed: Counter[tuple[str, str]] = Counter()
    # Of a behaviour that awaits `meaning`, only the failures are known.
    unrated = {group.scope for group in run.groups if group.kind == "behaviour" and group.unjudged}
    for item in run.stream_items():
        for scope, verdict in (
            (scope_name(item.dimension, item.track), item.intact),
            (MEANING, None if item.behaviour else item.meaning_passed),
        ):
            if verdict is not None and scope not in unrated:
                judged[scope, item.target_lang] += 1
                passed[scope, item.target_lang] += verdict
    cells = {cell: Cell(passed[cell] / total, f"{passed[cell]} of {total}") for cell, total in judged.items()}
    return HeatMap("Pass rate by language", cells)


def _dataset_charts(run: DatasetRun) -> list[Chart]:
    titles = {"language": "By language", "category": "By category", "failure_class": "By failure class"}
    details = [
        _rate_chart(title, (g for g in run.groups if g.kind == kind)) for kind, title in titles.items()
    ]
    return [_rate_chart("Pass rate", run.headline_groups()), *details]


def _rate_chart(title: str, groups: Iterable[Group]) -> Chart:
    rows = [
        Estimate(
            group.scope
            if group.kind in ("dimension", "track", "behaviour")
            else f"{group.scope}: {group.name}",
            group.pass_rate,
            group.interval,
            [f"{group.passed:,} / {group.total:,}", f"{group.errors:,}", f"{group.pass_rate:.1%}"],
        )
        for group in groups
        if group.pass_rate is not None and group.interval
    ]
    return Chart(title, ["Passed", "Errors", "Rate"], rows)


def _record_card(item: DatasetItem) -> Card:
    findings = [*item.findings, *(item.production_findings or ())]
    texts = [Text("Source", item.source, spans=spans_of(findings, "source"))]
    if item.hypothesis is not None:
        texts.append(Text("Translation", item.hypothesis, item.target_lang, spans_of(findings, "hypothesis")))
    remarks = [Remark(finding.severity, finding.code, finding.message) for finding in findings]
    if item.disputed:
        remarks.append(Remark("warning", "disputed", "The production rules give the opposite verdict."))
    facets = {
        "dimension": scope_name(item.dimension, item.track),
        "language": item.target_lang,
        "class": "not translated"
        if item.error
        else item.failure_class or next((f.code for f in item.faults), None),
    }
    return Card(item.item_id, facets, texts, remarks + _error_remark(item.error))


def _accuracy_chart(run: ContrastiveRun) -> Chart:
    rows = [
        Estimate(
            g.name if g.kind == "phenomenon" else f"{g.kind} {g.name}",
            g.accuracy,
            g.interval,
            [f"{g.correct:,} / {g.total:,}", f"{g.accuracy:.1%}"],
        )
        for g in run.groups
        if g.interval
    ]
    return Chart("Accuracy", ["Correct", "Rate"], rows)


def _pair_card(item: ContrastiveItem) -> Card:
    edits = [difference(item.correct, variant) for variant in item.incorrect]
    texts = [
        Text("Source", item.source),
        Text("Correct", item.correct, item.target_lang, [edit.first_span for edit in edits]),
        *(
            Text("Incorrect", text, item.target_lang, [edit.second_span])
            for text, edit in zip(item.incorrect, edits, strict=True)
        ),
    ]
    margin = [] if item.margin is None else [Remark("error", "margin", f"{item.margin:+.4f}")]
    return Card(item.id, {"phenomenon": item.phenomenon}, texts, margin + _error_remark(item.error))


def _issue_card(item: PathologicalItem) -> Card:
    rest = {
        "Translation": item.translation,
        "Variant's translation": item.variant_translation,
        "Mistranslated (model-judged)": item.faulty,
        "Lost words (model-judged)": "; ".join(item.lost_words or []),
        "Meaning (model-judged)": item.meaning,
    }
    texts = [
        Text("Source", item.source, "en", [item.source_span]),
        Text("Variant", item.variant, "en", [item.variant_span]),
        *(Text(label, text) for label, text in rest.items() if text),
    ]
    reason = [Remark("warning", item.tier, item.reason)] if item.tier and item.reason else []
    return Card(item.id, {"tier": item.tier, "kind": item.kind}, texts, reason + _error_remark(item.error))


def _error_remark(error: str | None) -> list[Remark]:
    return [Remark("error", "error", error)] if error else []
