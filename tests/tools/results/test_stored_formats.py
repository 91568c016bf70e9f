"""Runs and a built dataset as a release stored them. These fixtures are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

import mtprobe
from mtprobe_server.cli.main import main

STORED = Path(__file__).parent / "fixtures" / "format-1"
RUNS = sorted((STORED / "runs").iterdir())


@pytest.fixture(autouse=True)
def stored_home(home):
    shutil.copytree(STORED / "runs", home / "runs")


def holds(opened, stored):
    """Whether all that was stored is still there. Later releases may add fields."""
    if isinstance(stored, dict):
        return all(name in opened and holds(opened[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(opened) == len(stored) and all(map(holds, opened, stored))
    return opened == stored


@pytest.mark.parametrize("folder", RUNS, ids=lambda folder: folder.name)
def test_a_stored_run_opens_whole_in_another_home(folder, home, tmp_path):
    stored = json.loads((folder / "run.json").read_bytes())["run"]
    stored["items"] = [json.loads(line) for line in (folder / "items.jsonl").read_bytes().splitlines()]
    if stored.get("submission_path"):
        stored["submission_path"] = str(home / "runs" / folder.name / "submission.jsonl")
    assert stored["items"] and holds(mtprobe.get_run(run_id=folder.name).model_dump(mode="json"), stored)
    assert folder.name in [run.run_id for run in mtprobe.list_available().runs]
    assert main(["report", folder.name, "--output", str(tmp_path / "report.html")]) == 0


def test_stored_runs_compare():
    runs = [mtprobe.get_run(run_id=folder.name) for folder in RUNS if folder.name.startswith("dataset")]
    sound, careless = sorted(runs, key=lambda run: run.errors)
    comparison = mtprobe.compare_runs(baseline_run_id=sound.run_id, candidate_run_id=careless.run_id)
    assert (comparison.difference, len(comparison.newly_broken)) == (-0.75, 3)
    ranked = mtprobe.compare_runs(run_ids=[careless.run_id, sound.run_id], rank_by="no_fault", report=True)
    assert [(each.run_id, each.no_fault) for each in ranked.ranking] == [
        (sound.run_id, 1),
        (careless.run_id, 0.25),
    ]


def test_a_built_dataset_still_scores():
    run = mtprobe.run_dataset(dataset=STORED / "dataset", use_references=True)
    assert [item.passed for item in run.items] == [True] * 3
    assert mtprobe.score_contrastive(testset=STORED / "dataset", dry_run=True).total == 8
