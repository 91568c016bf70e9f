"""From a call's records and settings to the run that it stands for, and what that run would cost."""

from mtprobe.identity import digest, signature
from mtprobe.integrity.behaviour.suite import VERBATIM
from mtprobe.integrity.benchmark.behaviours import settled
from mtprobe.integrity.benchmark.datasets import Dataset
from mtprobe.integrity.benchmark.doubts import Doubts
from mtprobe.integrity.benchmark.plan import Plan
from mtprobe.integrity.benchmark.requests import is_applicable, requests_for
from mtprobe.integrity.benchmark.result import DatasetItem, DatasetRun
from mtprobe.integrity.benchmark.scoring import Scorer, blank_item
from mtprobe.integrity.benchmark.selection import Selection, read_cases
from mtprobe.integrity.benchmark.systems import System
from mtprobe.integrity.cases import Case
from mtprobe.integrity.checker import RULE_VERSIONS, Rules
from mtprobe.runs.engine import run_id_for
from mtprobe.runs.store import RunFolder
from mtprobe.translators.dispatch import Dispatcher
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension


def make_plan(
    source: Dataset,
    selection: Selection,
    system: System,
    *,
    name: str | None,
    rules: Rules | None,
    dimensions: tuple[Dimension, ...],
    repeats: int,
    meaning: str | None,
) -> tuple[Plan, str]:
    """The plan, and the id that it gives the run."""
    rules = _rules_for(selection, rules)
    test, answers = selection.questions_digest(), selection.references_digest()
    judged_by = Doubts(meaning).stage.signature if meaning else None
    # Records that name their dimension are chosen by `dimensions`, which is then all in `test`.
    dimensions = dimensions if any(not entry.names_dimension for entry in selection.entries) else ()
    plan = Plan(
        dataset=source.name,
        system=name or system.name,
        rules=rules,
        signature=signature(
            dataset=source.name,
            split=source.split,
            data=test[:8],
            refs=answers and answers[:8],
            records=len(selection.entries),
            langs=",".join(selection.languages()),
            dimensions=",".join(dimensions) or None,
            rules=RULE_VERSIONS[rules],
            meaning=judged_by,
            **system.signature_parts,
            repeats=repeats if repeats > 1 else None,
        ),
        languages=selection.languages(),
        dimensions=dimensions,
        records=len(selection.entries),
        repeats=repeats,
        notes=[*source.notes, *system.notes],
        takes_batches=system.is_agent,
        meaning=meaning,
        tests_behaviour=source.is_behaviour_suite,
        prompt=system.prompt,
        profile=system.profile,
        account=digest([test, system.identity])[:16] if system.translator else None,
    )
    # Both versions count, since an official run gives the production rules' opinion too.
    identity = [selection.digest(), system.identity, rules, RULE_VERSIONS, dimensions, repeats]
    options = {
        key: value for key, value in {"name": name or system.label, "meaning": judged_by}.items() if value
    }
    return plan, run_id_for("dataset", [*identity, *options.items()])


def _rules_for(selection: Selection, asked: Rules | None) -> Rules:
    plain = next((entry for entry in selection.entries if not entry.is_official), None)
    if plain and asked == "prompsit":
        raise InputError(
            f"rules: the prompsit rules judge only benchmark records, and {plain.where} is not one. "
            "Leave rules out."
        )
    return asked or ("production" if plain else "prompsit")


def require_ready(
    plan: Plan, run_id: str, selection: Selection, system: System, max_calls: int | None
) -> None:
    """A missing key stores no run. One that exists already may hold all that it needs."""
    if system.translator and not RunFolder(run_id).state_path.is_file():
        requests = requests_for(read_cases(selection.lines()), system.translator, plan.repeats)
        Dispatcher(system.translator, max_calls=max_calls).require_ready(requests)


def rehearse(plan: Plan, selection: Selection, system: System) -> DatasetRun:
    """A dry run."""
    run = plan.fresh_run()
    run.status, needed = "partial", 0
    if translator := system.translator:
        requests = requests_for(read_cases(selection.lines()), translator, plan.repeats)
        needed = Dispatcher(translator).calls_needed(requests)
        if needed and (needs := translator.needs()):
            run.notes.append(f"{translator.name} is not ready: {needs}")
    judging = _judge_calls(plan, selection, system)
    run.calls_needed = needed + judging
    for_judge = f" and {'' if system.output_for else 'about '}{judging} to the judge" if judging else ""
    run.message = f"Dry run: {run.total} records need {needed} translator calls{for_judge}. Nothing was sent."
    return run.with_items([])


def _judge_calls(plan: Plan, selection: Selection, system: System) -> int:
    """Each source stands in for a translation that does not exist yet."""
    doubts = Doubts(plan.meaning, dry_run=True) if plan.meaning else None
    if doubts is None or doubts.stage.is_local:
        return 0
    scorer = Scorer(plan.rules, plan.dimensions, second_opinion=False)

    def judged(case: Case, output: str) -> DatasetItem:
        # The behaviour suite would fail a stand-in as a copy, and never ask the judge.
        is_open = case.behaviour not in (None, *VERBATIM) and not system.output_for
        return blank_item(case, hypothesis=output) if is_open else scorer.score(case, output)

    scored = (
        (case, judged(case, output))
        for case in read_cases(selection.lines())
        if system.translator is None or is_applicable(case, system.translator)
        if (output := system.output_for(case) if system.output_for else f"{case.source} …") is not None
    )
    for _ in settled(scored, doubts, lambda: None) if plan.tests_behaviour else doubts.added_to(scored):
        pass
    return doubts.stage.calls_needed * plan.repeats
