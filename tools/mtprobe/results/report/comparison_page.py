"""The page of a comparison."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from mtprobe.results.comparing.outcomes import Outcome, outcomes, paired
from mtprobe.results.comparing.result import Change, Comparison
from mtprobe.results.report.page import MOST_CARDS, Card, Cell, Chart, Estimate, HeatMap, Page, Remark, Text
from mtprobe.runs.types import Run


def comparison_page(runs: Sequence[Run[Any]], comparison: Comparison) -> Page:
    baseline, candidate = runs
    pairs = paired(list(outcomes(baseline)), list(outcomes(candidate)))
    by_id = {(new.id, new.scope): (old, new) for old, new in pairs}
    changes = [*comparison.newly_broken, *comparison.newly_fixed]
    rows = [
        Estimate(
            row.scope,
            row.difference,
            row.interval,
            [
                f"{row.baseline_rate:.1%}",
                f"{row.candidate_rate:.1%}",
                f"{row.p_value:.3f}{'*' if row.significant else ''}",
            ],
        )
        for row in comparison.groups
    ]
    return Page(
        title="Comparison",
        summary=comparison.verdict,
        facts={
            **({"Differences": " ".join(comparison.differences)} if comparison.differences else {}),
            "Baseline": f"{baseline.headline()}\n{baseline.run_id}: {baseline.signature}",
            "Candidate": f"{candidate.headline()}\n{candidate.run_id}: {candidate.signature}",
            "Test": f"{comparison.signature} (* significant after Holm's correction)",
        },
        warnings=comparison.incomparable_because,
        heat_map=_heat_map(pairs),
        charts=[
            Chart("Candidate less baseline, in points", ["Baseline", "Candidate", "p"], rows, signed=True)
        ],
        cards_title="Changed verdicts",
        cards=[_card(change, *by_id[change.id, change.scope]) for change in changes[:MOST_CARDS]],
        card_count=len(changes),
    )


def _heat_map(pairs: list[tuple[Outcome, Outcome]]) -> HeatMap:
    totals: Counter[tuple[str, str]] = Counter()
    gains: Counter[tuple[str, str]] = Counter()
    for old, new in pairs:
        if new.target_lang:
            totals[new.scope, new.target_lang] += 1
            gains[new.scope, new.target_lang] += new.passed - old.passed
    cells = {cell: Cell(gains[cell] / total, f"{gains[cell]:+} of {total}") for cell, total in totals.items()}
    return HeatMap("Change by language, in points", cells, signed=True)


def _card(change: Change, old: Outcome, new: Outcome) -> Card:
    failing = new if old.passed else old
    texts = [Text("Source", change.source, spans=failing.marks("source"))]
    for label, outcome in (("Baseline", old), ("Candidate", new)):
        if outcome.output is not None:
            texts.append(Text(label, outcome.output, change.target_lang, outcome.marks("hypothesis")))
    facets = {
        "change": "newly broken" if old.passed else "newly fixed",
        "group": change.scope,
        "language": change.target_lang,
    }
    remark = Remark("error", "candidate" if old.passed else "baseline", change.reason or "Failed.")
    return Card(change.id, facets, texts, [remark])
