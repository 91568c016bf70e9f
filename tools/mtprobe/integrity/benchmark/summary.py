"""What a reader must know to take a run's figures rightly."""

from mtprobe.integrity.benchmark.plan import Plan
from mtprobe.integrity.benchmark.result import DatasetRun


def verdict_notes(run: DatasetRun, plan: Plan) -> list[str]:
    headlines = run.headline_groups()
    notes = []
    if tracks := [group.scope for group in headlines if group.not_applicable]:
        notes.append(f"not_applicable: {', '.join(tracks)}. {run.system} cannot be given those resources.")
    if unjudged := {group.scope: group.unjudged for group in headlines if group.unjudged}:
        counts = ", ".join(f"{count} in {scope}" for scope, count in unjudged.items())
        notes.append(
            f"Not judged, and never counted as passed: {counts}. Test inputs withhold the reference that "
            "D3's value_translated needs, and the term that D5's fuzzy matches need."
        )
    if disputed := sum(group.disputed or 0 for group in headlines):
        notes.append(f"The production rules disagree on {disputed} records, labelled disputed for get_run.")
    if plan.rules == "prompsit" and not plan.gives_second_opinion:
        notes.append('So large a run gets no second opinion. For that, repeat it with rules="production".')
    return notes
