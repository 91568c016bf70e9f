"""A name for each run that no other in the comparison has."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from mtprobe.identity import signature_parts
from mtprobe.integrity.benchmark.result import DatasetRun
from mtprobe.runs.types import Run

# The parts of a signature that best say how two runs of one name differ.
_TELLING_PARTS = ("prompt", "dataset", "scores")


def by_name(runs: Sequence[Run[Any]]) -> dict[str, Run[Any]]:
    """In the order given."""
    namesakes: dict[str, list[int]] = defaultdict(list)
    for at, run in enumerate(runs):
        namesakes[_own_name(run)].append(at)
    names: dict[int, str] = {}
    for name, places in namesakes.items():
        marks = _marks([runs[at] for at in places]) if len(places) > 1 else [""]
        names |= {at: f"{name}{mark}" for at, mark in zip(places, marks, strict=True)}
    if len(set(names.values())) < len(runs):
        names = {at: f"{name} #{at + 1}" for at, name in names.items()}
    return {names[at]: run for at, run in enumerate(runs)}


def _own_name(run: Run[Any]) -> str:
    return (
        run.system if isinstance(run, DatasetRun) else signature_parts(run.signature).get("model", "scores")
    )


def _marks(runs: Sequence[Run[Any]]) -> list[str]:
    signatures = [signature_parts(run.signature) for run in runs]
    for part in _TELLING_PARTS:
        values = [each.get(part, "default") for each in signatures]
        if len(set(values)) == len(runs):
            return [f" ({'prompt ' if part == 'prompt' else ''}{value})" for value in values]
    return [f" ({run.run_id})" for run in runs]
