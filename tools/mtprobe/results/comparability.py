"""What two runs' signatures say about comparing them."""

from typing import Any

from mtprobe.identity import signature_parts
from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.runs.types import Run

# Parts of a signature that describe the test, not the system under it.
_TEST_PARTS = {
    "data": "the records",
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
    "repeats": "the repeats",
    "tie": "the rule for ties",
    "norm": "the normalisation of scores",
}


def obstacles(baseline: Run[Any], candidate: Run[Any], unpaired: int) -> list[str]:
    """Every reason why the two runs' numbers do not measure the same thing."""
    runs = {"baseline": baseline, "candidate": candidate}
    reasons = [
        f"The {role} is {run.status}: {run.done:,} of {run.total:,} done."
        for role, run in runs.items()
        if run.status != "complete"
    ]
    for name, (old, new) in _differing_parts(baseline, candidate).items():
        # Scores from a file do not say how they were normalised.
        if name in _TEST_PARTS and not (name == "norm" and None in (old, new)):
            reasons.append(
                f"They differ in {_TEST_PARTS[name]} ({name}: {old or 'none'} and {new or 'none'})."
            )
    if sum(getattr(run, "method", None) == "forced_choice" for run in runs.values()) == 1:
        reasons.append("One is a forced choice and the other scores likelihoods.")
    if unpaired:
        reasons.append(f"{unpaired:,} items have a verdict in only one of the runs, and were left out.")
    return reasons


def differences(baseline: Run[Any], candidate: Run[Any]) -> list[str]:
    """How the two systems differ, and how many of each one's failures are texts that it never delivered."""
    settings = [
        f"{name}: {old or 'none'} → {new or 'none'}"
        for name, (old, new) in _differing_parts(baseline, candidate).items()
        if name not in _TEST_PARTS
    ]
    if baseline.errors or candidate.errors:
        settings.append(f"errors, counted as failures: {baseline.errors} → {candidate.errors}")
    for role, run in (("baseline", baseline), ("candidate", candidate)):
        if tracks := inapplicable_tracks(run):
            settings.append(f"left out, as the {role} cannot take them: {', '.join(sorted(tracks))}")
    return settings


def inapplicable_tracks(run: Run[Any]) -> set[str]:
    groups = run.headline_groups() if isinstance(run, DatasetRun) else []
    return {group.scope for group in groups if group.not_applicable and not group.total}


def _differing_parts(baseline: Run[Any], candidate: Run[Any]) -> dict[str, tuple[str | None, str | None]]:
    old, new = signature_parts(baseline.signature), signature_parts(candidate.signature)
    return {name: (old.get(name), new.get(name)) for name in old | new if old.get(name) != new.get(name)}
