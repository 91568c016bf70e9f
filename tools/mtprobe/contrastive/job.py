"""The work of a contrastive run: score what is unfinished, give verdicts, and add them up."""

import math

from mtprobe.contrastive.cases import Suite
from mtprobe.contrastive.report import Report
from mtprobe.contrastive.result import ContrastiveItem, ContrastiveRun, Flag
from mtprobe.contrastive.scorers.base import Scored, Scorer
from mtprobe.contrastive.scorers.given import export
from mtprobe.contrastive.worklist import Worklist
from mtprobe.runs.active import ActiveRun, RunStoppedError


def tie_is_correct(suite: Suite, scorer: Scorer | None) -> bool:
    """A forced choice that changes with the order is no preference, whatever the suite."""
    return suite.tie_is_correct and not (scorer and scorer.method == "forced_choice")


def score_cases(worklist: Worklist, suite: Suite, scorer: Scorer, run: ActiveRun[ContrastiveRun]) -> None:
    state, progress = run.state, Report()
    for item in state.stream_items():
        if not item.error and worklist.finish(item):
            progress.add(item)
    run.replace_items(worklist.items())
    progress.write_headline(state)
    try:
        run.checkpoint()
        for scored in scorer.score(worklist.unfinished(), run):
            item = _verdict(scored, scorer.higher_is_better, tie_is_correct(suite, scorer))
            run.add(item)
            worklist.finish(item)
            progress.add(item)
            progress.write_headline(state)
            run.checkpoint()
    except RunStoppedError:
        progress.write(state)
        raise
    # Added up afresh in input order, so that the figures do not depend on the order of arrival.
    report = Report()
    run.replace_items(map(report.add, worklist.items()))
    report.write(state)
    _conclude(state, scorer)


def export_sentences(worklist: Worklist, suite: Suite, run: ActiveRun[ContrastiveRun]) -> None:
    folder = run.folder.path / "sentences"
    count = export(worklist, folder)
    run.state.status, run.state.export_path = "awaiting_translations", str(folder)
    run.state.higher_is_better = suite.higher_is_better
    run.state.message = (
        f"Without a model or scores, the {count} sentences to score go to export_path: source.txt and "
        "target.txt, line by line, or sentences.jsonl. Write one score a line in that order "
        f"({'higher' if suite.higher_is_better else 'lower'} is better, unless you set higher_is_better), "
        "and repeat this call with scores_path. Or give a model, such as hf:google-t5/t5-small."
    )


def _verdict(scored: Scored, higher_is_better: bool, tie_passes: bool) -> ContrastiveItem:
    case = scored.case
    item = ContrastiveItem(**dict(case), error=scored.error, flags=_flags(scored))
    if item.error:
        return item
    sign = 1 if higher_is_better else -1
    correct, *rivals = (sign * score for score in scored.scores)
    if not all(map(math.isfinite, [*scored.scores, correct - max(rivals)])):
        item.error = "The model gave a score that is not a finite number. In half precision, try float32."
        return item
    item.correct_score, *item.incorrect_scores = scored.scores
    item.margin = correct - max(rivals)
    item.passed = item.margin > 0 or (item.margin == 0 and tie_passes)
    if scored.own and math.isfinite(scored.own[1]):
        item.translation = scored.own[0]
        item.discrepancy = max(0.0, sign * scored.own[1] - max(correct, *rivals))
    return item


def _flags(scored: Scored) -> list[Flag]:
    case, flags = scored.case, set(scored.flags)
    if not all(text.strip() for text in (case.source, *case.targets)):
        flags.add("empty")
    if case.correct in case.incorrect:
        flags.add("identical")
    return sorted(flags)


def _conclude(state: ContrastiveRun, scorer: Scorer) -> None:
    if state.done < state.total:
        state.status = "partial"
        state.message = (
            f"max_calls was reached with {state.total - state.done} pairs left. Repeat the call to go on."
        )
    if state.errors:
        first = next(item for item in state.stream_items() if item.error)
        state.notes.append(
            f"{state.errors} could not be scored and count as wrong. {first.id}: {first.error}"
        )
        if state.errors == state.total:
            state.status, state.message = "failed", f"No pair could be scored. {first.error}"
    elif scorer.method == "scores" and state.interval and state.interval[1] < 0.5:
        state.notes.append("Accuracy is below chance. If the scores run the other way, set higher_is_better.")
