"""What runs' signatures say about comparing them."""

from collections.abc import Collection, Mapping, Sequence
from string import digits
from typing import Any

from mtprobe.identity import signature_parts
from mtprobe.integrity.benchmark.plan import intact_plan, stored_cases
from mtprobe.integrity.benchmark.result import MEANING, DatasetRun
from mtprobe.integrity.benchmark.selection import questions_digest
from mtprobe.integrity.benchmark.suites import SUITES
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import Run

# Parts of a signature that describe the test, not the system under it.
_TEST_PARTS = {
    "data": "the records",
    "refs": "the references",
    "testset": "the test set",
    "split": "the split",
    "suite": "the suite's protocol",
    "records": "the number of records",
    "limit": "the sample's size",
    "seed": "the sample's seed",
    "langs": "the languages",
    "lang": "the languages",
    "dimensions": "the dimensions",
    "rules": "the rules",
    "meaning": "the judge of meaning",
    "repeats": "the repeats",
    "tie": "the rule for ties",
    "norm": "the normalisation of scores",
}
# Scores from a file do not say how they were normalised, and a run without references has no chrF to compare.
_OPTIONAL_PARTS = ("norm", "refs")


def obstacles(runs: Mapping[str, Run[Any]], unpaired: int) -> list[str]:
    """Every reason why the numbers of these runs, given by name, do not measure the same thing."""
    reasons = [
        f"{name} is {run.status}: {run.done:,} of {run.total:,} done."
        for name, run in runs.items()
        if run.status != "complete"
    ]
    for name, values in _differing_parts(list(runs.values())).items():
        stated = list(
            dict.fromkeys(value or "none" for value in values if value or name not in _OPTIONAL_PARTS)
        )
        if name in _TEST_PARTS and len(stated) > 1 and not (name == "data" and _ask_the_same(runs.values())):
            reasons.append(f"They differ in {_TEST_PARTS[name]} ({name}: {' and '.join(stated)}).")
    datasets = sorted({run.dataset for run in runs.values() if isinstance(run, DatasetRun)})
    if len(datasets) > 1 and {name.rstrip(digits) for name in datasets} in [{f"{name}-"} for name in SUITES]:
        reasons.append(f"They ran on different versions of the suite ({' and '.join(datasets)}).")
    if len({getattr(run, "method", None) == "forced_choice" for run in runs.values()}) > 1:
        reasons.append("One is a forced choice and the other scores likelihoods.")
    if unpaired:
        some = "one" if len(runs) == 2 else "some"
        reasons.append(f"{unpaired:,} items have a verdict in only {some} of the runs, and were left out.")
    return reasons


def _ask_the_same(runs: Collection[Run[Any]]) -> bool:
    """In the signature of an older run, `data` covers the outputs that its records carried too."""
    if not all(isinstance(run, DatasetRun) for run in runs) or len({run.total for run in runs}) > 1:
        return False
    folders = [RunFolder(run.run_id) for run in runs]
    return len({questions_digest(stored_cases(folder)) for folder in folders if intact_plan(folder)}) == 1


def differences(baseline: Run[Any], candidate: Run[Any]) -> list[str]:
    """How the two systems differ, and how many of each one's failures are texts that it never delivered."""
    settings = [
        f"{name}: {old or 'none'} → {new or 'none'}"
        for name, (old, new) in _differing_parts([baseline, candidate]).items()
        if name not in _TEST_PARTS
    ]
    if baseline.errors or candidate.errors:
        settings.append(f"errors, counted as failures: {baseline.errors} → {candidate.errors}")
    for role, run in (("baseline", baseline), ("candidate", candidate)):
        if tracks := _inapplicable_tracks(run):
            settings.append(f"left out, as the {role} cannot take them: {', '.join(sorted(tracks))}")
    return settings


def one_sided_scopes(baseline: Run[Any], candidate: Run[Any]) -> set[str]:
    """What only one run could be judged on. It has no headline, and does not touch the others."""
    is_one_sided = sum(MEANING in signature_parts(run.signature) for run in (baseline, candidate)) == 1
    return (
        _inapplicable_tracks(baseline)
        | _inapplicable_tracks(candidate)
        | ({MEANING} if is_one_sided else set())
    )


def _inapplicable_tracks(run: Run[Any]) -> set[str]:
    groups = run.headline_groups() if isinstance(run, DatasetRun) else []
    return {group.scope for group in groups if group.not_applicable and not group.total}


def _differing_parts(runs: Sequence[Run[Any]]) -> dict[str, list[str | None]]:
    signatures = [signature_parts(run.signature) for run in runs]
    values = {name: [each.get(name) for each in signatures] for parts in signatures for name in parts}
    return {name: each for name, each in values.items() if len(set(each)) > 1}
