"""What a reader must know to take a run's figures rightly."""

from mtprobe.integrity.benchmark.plan import Plan
from mtprobe.integrity.benchmark.result import MEANING, DatasetRun


def verdict_notes(run: DatasetRun, plan: Plan) -> list[str]:
    headlines = run.headline_groups()
    notes = []
    if tracks := [group.scope for group in headlines if group.not_applicable and group.track]:
        notes.append(f"not_applicable: {', '.join(tracks)}. {run.system} cannot be given those resources.")
    if empty := sum(group.not_applicable or 0 for group in headlines if not group.track):
        notes.append(f"{empty} source lines are empty. They are not_applicable, and left out of the rates.")
    if plan.tests_behaviour:
        if not plan.meaning and (open_count := sum(group.unjudged or 0 for group in headlines)):
            notes.append(
                f"{open_count} outputs broke no rule, but only meaning can pass them, so they are unjudged. "
                "Give meaning (local, or a judge) to get the rates; no translation is paid for twice."
            )
    elif unjudged := {
        group.scope: group.unjudged for group in headlines if group.unjudged and group.scope != MEANING
    }:
        counts = ", ".join(f"{count} in {scope}" for scope, count in unjudged.items())
        notes.append(
            f"Not judged, and never counted as passed: {counts}. Test inputs withhold the reference that "
            "D3's value_translated needs, and the term that D5's fuzzy matches need."
        )
    if disputed := sum(group.disputed or 0 for group in headlines):
        notes.append(f"The production rules disagree on {disputed} records, labelled disputed for get_run.")
    if plan.rules == "prompsit" and not plan.gives_second_opinion:
        notes.append(
            'So large a run gets no second opinion, chrF or BLEU. For those, give rules="production".'
        )
    if run.scores and "tok:char" in run.scores.bleu_signature:
        notes.append(
            "BLEU counts characters here. For sacreBLEU's usual words in Japanese and Korean, "
            "pip install 'sacrebleu[ja,ko]' and delete this run's folder."
        )
    return notes
