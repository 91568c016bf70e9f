import gc
import sys

from mtprobe.contrastive.testsets.entries import read_inline
from mtprobe.contrastive.worklist import Worklist


def test_a_failed_run_leaves_its_cases_without_a_complaint(monkeypatch):
    ignored = []
    monkeypatch.setattr(sys, "unraisablehook", ignored.append)
    pairs = [{"source": source, "correct": "a", "incorrect": ["b"]} for source in "xyz"]
    worklist = Worklist(read_inline(pairs).cases, None, 0)
    # A traceback holds the half-read cases in such a cycle.
    worklist.held = worklist.unfinished()
    next(worklist.held)
    del worklist
    gc.collect()
    assert ignored == []
