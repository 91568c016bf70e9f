import errno
import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mtprobe import InputError, MtprobeError
from mtprobe.caller import Caller, calling_as
from mtprobe.runs import engine
from mtprobe.runs.selection import select_items
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import Item, Run

RUN_ID = engine.run_id_for("test", "anything")


class Counting:
    """A job that resumes as real ones do, and can be held before an item."""

    def __init__(self, total=4, hold_at=None, fail_with=None):
        self.total, self.hold_at, self.fail_with = total, hold_at, fail_with
        self.worked = []
        self.holding, self.release = threading.Event(), threading.Event()

    def __call__(self, run):
        finished = {item.id for item in run.state.stream_items()}
        run.state.total, run.state.done = self.total, len(finished)
        for number in range(self.total):
            if str(number) in finished:
                continue
            if number == self.hold_at:
                if self.fail_with:
                    raise self.fail_with
                self.holding.set()
                while not self.release.wait(0.01):
                    run.checkpoint()
            self.worked.append(number)
            run.add(Item(id=str(number)))
            run.state.done += 1
            run.state.translator_calls += 1
            run.checkpoint()


def launch(job, wait_seconds=None, **options):
    state = Run[Item](run_id=RUN_ID, tool="test", signature="s")
    return engine.launch(state, job, wait_seconds=wait_seconds, **options)


def ids(run):
    return [item.id for item in run.items]


def test_a_repeat_of_a_complete_run_does_no_work():
    first, job = launch(Counting()), Counting()
    again = launch(job)
    assert (first.status, first.translator_calls) == ("complete", 4)
    assert (again.translator_calls, again.cache_hits, job.worked, ids(again)) == (0, 4, [], ids(first))


def test_a_repeat_of_a_live_run_joins_it():
    owner, joiner = Counting(hold_at=2), Counting()
    assert launch(owner, wait_seconds=0).status == "running"
    assert launch(joiner, wait_seconds=0).status == "running"
    owner.release.set()
    assert launch(joiner).status == "complete"
    assert (owner.worked, joiner.worked) == ([0, 1, 2, 3], [])


def test_many_callers_at_once_do_the_work_once():
    jobs = [Counting(total=50) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(launch, jobs))
    assert {run.status for run in runs} == {"complete"}
    assert sum(len(job.worked) for job in jobs) == 50


def test_a_cancelled_run_is_resumed_even_while_it_winds_down():
    owner, resumer = Counting(hold_at=2), Counting()
    launch(owner, wait_seconds=0)
    assert owner.holding.wait(30)
    RunFolder(RUN_ID).cancel_path.touch()
    assert launch(resumer).status == "complete"
    assert resumer.worked == [2, 3]


def test_closing_the_process_leaves_its_runs_partial():
    job = Counting(hold_at=1)
    launch(job, wait_seconds=0)
    assert job.holding.wait(30)
    engine.stop_all()
    assert engine.wait_for(RunFolder(RUN_ID), Run[Item], 30).status == "partial"


def test_an_abandoned_call_cancels_its_run():
    def interrupt(done, total):
        raise KeyboardInterrupt

    with calling_as(Caller(on_progress=interrupt)), pytest.raises(KeyboardInterrupt):
        launch(Counting(hold_at=1))
    assert engine.wait_for(RunFolder(RUN_ID), Run[Item], 30).status == "cancelled"


def test_a_run_whose_owner_was_killed_reads_partial_and_resumes():
    script = "from tests.tools.runs.test_engine import *; launch(Counting(hold_at=2))"
    folder = RunFolder(RUN_ID)
    with subprocess.Popen([sys.executable, "-c", script]) as owner:
        while owner.poll() is None and not (
            folder.items_path.exists() and b'"1"' in folder.items_path.read_bytes()
        ):
            time.sleep(0.02)
        assert folder.observe(Run[Item]).status == "running"
        owner.kill()
    assert folder.observe(Run[Item]).status == "partial"
    job = Counting()
    assert ids(launch(job)) == ["0", "1", "2", "3"]
    assert job.worked == [2, 3]


def test_a_full_disk_is_named_and_loses_no_finished_item():
    run = launch(Counting(hold_at=3, fail_with=OSError(errno.ENOSPC, "No space left on device")))
    assert (run.status, ids(run)) == ("failed", ["0", "1", "2"])
    assert "disk is full" in run.message
    job = Counting()
    assert (launch(job).status, job.worked) == ("complete", [3])


def test_bad_input_found_late_is_raised_to_the_caller():
    with pytest.raises(InputError, match="line 7"):
        launch(Counting(hold_at=0, fail_with=InputError("line 7 is wrong")))


@pytest.mark.parametrize("damaged", ["state_path", "items_path"])
def test_a_half_written_run_heals(damaged):
    launch(Counting())
    path = getattr(RunFolder(RUN_ID), damaged)
    path.write_bytes(path.read_bytes()[:-10])
    job = Counting()
    assert ids(launch(job)) == ["0", "1", "2", "3"]
    assert job.worked == ([] if damaged == "state_path" else [3])


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda lines: lines[:2], "items.jsonl has 48 bytes, not 96"),
        (lambda lines: [], "items.jsonl has 0 bytes"),
        (lambda lines: [lines[0], lines[1].replace(b"{", b"?"), *lines[2:]], "unreadable at line 2"),
    ],
)
def test_damaged_items_are_named_until_a_repeat_heals_them(harm, said):
    select_items(launch(Counting()))
    folder = RunFolder(RUN_ID)
    folder.save_lines(harm(folder.items_path.read_bytes().splitlines(keepends=True)))
    with pytest.raises(MtprobeError, match=said):
        select_items(folder.observe(Run[Item]), limit=1)
    launch(Counting())
    assert sorted(ids(folder.observe(Run[Item]))) == ["0", "1", "2", "3"]


def test_only_the_first_page_reads_every_item(monkeypatch):
    run, read = launch(Counting(total=200)), []
    parse = Item.model_validate_json
    monkeypatch.setattr(Item, "model_validate_json", lambda line: read.append(line) or parse(line))
    pages = [select_items(run, order="worst", offset=offset, limit=10) for offset in range(0, 200, 10)]
    assert [item.id for page in pages for item in page.items] == list(map(str, range(200)))
    assert len(read) == 2 * 200


def test_a_run_from_a_later_release_is_refused_and_left_alone():
    launch(Counting())
    path = RunFolder(RUN_ID).state_path
    later = json.dumps(json.loads(path.read_bytes()) | {"format_version": 99}).encode()
    path.write_bytes(later)
    with pytest.raises(MtprobeError, match="Upgrade mtprobe"):
        launch(Counting())
    assert path.read_bytes() == later


@pytest.mark.parametrize("run_id", ["../cache", "", "test-000000000000", "test-000000000000/.."])
def test_a_run_id_is_never_a_path(run_id):
    with pytest.raises(InputError, match="there is no run"):
        RunFolder.existing(run_id)


def test_a_page_counts_the_items_of_all_pages():
    page = select_items(launch(Counting(total=9)), offset=2, limit=3)
    assert (ids(page), page.items_matched) == (["2", "3", "4"], 9)
