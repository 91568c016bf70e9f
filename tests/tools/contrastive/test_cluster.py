"""The same scores from a real Ray, started on this machine's loopback address."""

import pytest
from tests.support.contrastive_sets import PAIRS, numbered_pairs
from tests.support.tiny_models import tiny_model

from mtprobe import MtprobeError, score_contrastive
from mtprobe.caller import Caller, calling_as
from mtprobe.contrastive.scorers.local import LocalScorer
from mtprobe.models.worker import stop_worker

pytest.importorskip("ray")


def test_two_workers_give_the_scores_of_one_machine(tmp_path, monkeypatch):
    arguments = {"pairs": PAIRS + numbered_pairs(200), "model": f"hf:{tiny_model('t5')}"}
    alone = score_contrastive(**arguments)
    monkeypatch.setenv("MTPROBE_HOME", str(tmp_path))
    monkeypatch.setenv("MTPROBE_RAY", "local")
    monkeypatch.setenv("MTPROBE_RAY_WORKERS", "2")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    chunks = []
    split = LocalScorer.chunks

    def small_chunks(self, cases, characters, state):
        for chunk in split(self, cases, 400, state):
            chunks.append(chunk)
            yield chunk

    monkeypatch.setattr(LocalScorer, "chunks", small_chunks)
    try:
        with calling_as(Caller(isolate_models=True)):
            spread = score_contrastive(**arguments)
    finally:
        stop_worker()
    assert spread.status == "complete" and spread.computed_on.startswith("2 Ray workers") and len(chunks) > 8
    assert (spread.run_id, spread.correct) == (alone.run_id, alone.correct)
    assert [item.margin for item in spread.items] == pytest.approx(
        [item.margin for item in alone.items], abs=1e-5
    )


def test_a_bad_worker_count_is_named(monkeypatch):
    monkeypatch.setenv("MTPROBE_RAY", "local")
    monkeypatch.setenv("MTPROBE_RAY_WORKERS", "0")
    with pytest.raises(MtprobeError, match="MTPROBE_RAY_WORKERS"):
        score_contrastive(pairs=PAIRS, model=f"hf:{tiny_model('t5')}")
