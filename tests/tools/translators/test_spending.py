"""What whole runs pay for, when they are killed, cancelled, shared or cut short."""

import json
import subprocess
import sys
import threading
from collections import Counter

import pytest
from tests.support.llm_server import openai_quota_spent, throttled

from mtprobe import cancel_run, get_run, run_dataset

RECORDS, CONCURRENCY = 60, 4


@pytest.fixture
def job(tmp_path):
    records = ({"source": f"Open <b>file {n}</b> for %s.", "target_lang": "de"} for n in range(RECORDS))
    (tmp_path / "records.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    return {"dataset": str(tmp_path / "records.jsonl"), "translator": "openai:m", "concurrency": CONCURRENCY}


def in_another_process(job):
    program = "import json, sys, mtprobe; mtprobe.run_dataset(**json.loads(sys.argv[1]))"
    return subprocess.Popen([sys.executable, "-c", program, json.dumps(job)])


def test_a_killed_run_pays_again_only_for_what_was_in_flight(llm, job, home, tmp_path, monkeypatch):
    halfway, killed = threading.Event(), threading.Event()

    def answer(chat):
        if len(llm.requests) > RECORDS // 2:
            halfway.set()
            killed.wait(60)
        return chat.text.replace("Open", "Öffne")

    llm.answer = answer
    with in_another_process(job) as process:
        reached = halfway.wait(60)
        process.kill()
    killed.set()
    assert reached
    assert get_run(run_id=next(home.glob("runs/*")).name).status == "partial"

    resumed = run_dataset(**job)
    assert resumed.status == "complete"
    assert RECORDS < len(llm.requests) <= RECORDS + CONCURRENCY
    monkeypatch.setenv("MTPROBE_HOME", str(tmp_path / "another home"))
    unbroken = run_dataset(**job)
    assert (resumed.items, resumed.groups) == (unbroken.items, unbroken.groups)


def test_two_processes_on_one_job_pay_once(llm, job):
    started = threading.Event()
    llm.answer, llm.latency = lambda chat: started.set() or chat.text, 0.02
    with in_another_process(job) as process:
        assert started.wait(60)
        assert run_dataset(**job).status == "complete"
    assert process.returncode == 0
    assert set(Counter(chat.text for chat in llm.chats).values()) == {1}


def test_cancelling_ends_a_run_that_is_backing_off(llm, job):
    asked = threading.Event()
    llm.answer = lambda chat: asked.set() or throttled(retry_after=100)
    run = run_dataset(**job, wait_seconds=0)
    assert asked.wait(60)
    cancel_run(run_id=run.run_id)
    assert get_run(run_id=run.run_id, wait_seconds=60).status == "cancelled"
    assert len(llm.requests) <= CONCURRENCY


def test_a_run_goes_on_after_its_quota_is_renewed(llm, job):
    llm.answer = lambda chat: openai_quota_spent() if len(llm.requests) > 20 else chat.text
    stopped = run_dataset(**job)
    assert stopped.status == "failed" and "quota" in stopped.message
    assert len(llm.requests) <= 20 + CONCURRENCY

    llm.answer = lambda chat: chat.text
    assert run_dataset(**job, dry_run=True).calls_needed == RECORDS - stopped.done
    resumed = run_dataset(**job)
    assert (resumed.status, resumed.translator_calls) == ("complete", RECORDS - stopped.done)
    assert run_dataset(**job).translator_calls == 0


ON_A_SMALL_DISK = """
import json, resource, sys, mtprobe
resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))
print(mtprobe.run_dataset(**json.loads(sys.argv[1])).model_dump_json(include={"status", "message", "done"}))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="a limit on file size stands in for the full disk")
def test_a_full_disk_is_named_and_nothing_stored_is_paid_for_again(llm, job):
    llm.answer = lambda chat: chat.text + " " * 20_000
    stopped = json.loads(subprocess.check_output([sys.executable, "-c", ON_A_SMALL_DISK, json.dumps(job)]))
    assert stopped["status"] == "failed" and "disk is full" in stopped["message"]
    assert 0 < stopped["done"] < RECORDS
    resumed = run_dataset(**job)
    assert (resumed.status, resumed.errors, len(resumed.items)) == ("complete", 0, RECORDS)
    assert len(llm.requests) <= RECORDS + 2 * CONCURRENCY
