"""No work is done twice, and none goes on once nobody waits."""

import json
import subprocess
import sys
import time

import psutil
import pytest
from tests.support.dataset_runs import judge
from tests.support.llm_server import LLMServer
from tests.support.projects import commit
from tests.support.resource_files import as_json, write_files

from mtprobe import validate_files
from mtprobe.caller import Caller, calling_as
from mtprobe.integrity.project.checking import scan
from mtprobe.integrity.project.checking.examining import FileChecks

ENGLISH = {"a": "Hi {name}", "b": "Open the folder"}
FILES = {
    "en.json": as_json(ENGLISH),
    "de.json": as_json(a="Hallo {nam}", b="Öffne den Ordner"),
    "fr.json": as_json(a="Salut {name}"),
    "README.md": "# Files\n\nSave all 3 of them.\n",
    "README.de.md": "# Dateien\n\nSpeichere alle 4.\n",
}


@pytest.fixture
def examined(monkeypatch):
    names, examine = [], FileChecks.examine

    def counting(self, job):
        names.append(job.translation.path.name)
        return examine(self, job)

    monkeypatch.setattr(FileChecks, "examine", counting)
    return names


def test_only_what_changed_is_checked_again_in_any_process(tmp_path, examined):
    script = "import sys, mtprobe; print(mtprobe.validate_files(path=sys.argv[1]).model_dump_json())"
    first = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", script, write_files(tmp_path, FILES)]
    )
    assert json.loads(validate_files(path=tmp_path).model_dump_json()) == json.loads(first)
    assert (len(validate_files(path=tmp_path, offset=1).findings), examined) == (2, [])
    assert validate_files(path=write_files(tmp_path, {"fr.json": as_json(a="Salut {nome}")})).errors == 3
    assert examined == ["fr.json"]
    assert (
        validate_files(path=write_files(tmp_path, {"mtprobe.toml": 'do_not_translate = ["Open"]'})).errors
        == 4
    )


def test_a_check_needs_no_cache(tmp_path, home):
    expected = validate_files(path=write_files(tmp_path, FILES))
    (home / "cache/checks/cache.db").write_bytes(b"not a database" * 100)
    assert validate_files(path=tmp_path) == expected
    (home / "cache").rename(home / "aside")
    (home / "cache").touch()
    assert validate_files(path=tmp_path) == expected


def test_findings_carry_their_texts(tmp_path):
    plural = {
        "en": {"n_one": "{{count}} file", "n_other": "{{count}} files"},
        "de": {"n_one": "{{zahl}} Datei", "n_other": "{{count}} Dateien"},
    }
    files = FILES | {f"app/{lang}.json": as_json(each) for lang, each in plural.items()}
    findings = validate_files(path=write_files(tmp_path, files), severity="error").findings
    assert [(each.language, each.line, each.source, each.hypothesis) for each in findings] == [
        ("de", 2, "{{count}} file", "{{zahl}} Datei"),
        ("de", 2, "Hi {name}", "Hallo {nam}"),
        ("de", 3, "Save all 3 of them.", "Speichere alle 4."),
    ]


def test_a_withdrawn_call_ends_its_worker_in_the_middle_of_a_file(tmp_path, monkeypatch):
    before, workers = set(psutil.Process().children()), set()

    def withdraw_once_a_worker_runs(done, total):
        workers.update(set(psutil.Process().children()) - before)
        if workers:
            raise KeyboardInterrupt

    monkeypatch.setattr(scan, "_BYTES_UNINTERRUPTED", 1)
    caller = Caller(isolate_models=True, on_progress=withdraw_once_a_worker_runs)
    with calling_as(caller), pytest.raises(KeyboardInterrupt):
        validate_files(path=write_files(tmp_path, FILES))
    assert workers
    assert not any(worker.is_running() for worker in workers)


@pytest.mark.skipif(sys.platform == "win32", reason="a process there keeps its dead parent's id")
def test_a_busy_worker_ends_when_its_parent_is_killed():
    script = (
        "import os; from mtprobe.processes import Child; child = Child()\n"
        "print(child.call(os.getpid), flush=True); child.call(__import__('time').sleep, 600)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        time.sleep(0.1)
        parent.kill()
    try:
        while worker.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.05)
    except psutil.NoSuchProcess:
        assert not worker.is_running()


def test_a_withdrawn_call_asks_no_judge(tmp_path, monkeypatch):
    with LLMServer(judge).serving(monkeypatch) as server, calling_as(Caller(is_withdrawn=lambda: True)):
        result = validate_files(path=write_files(tmp_path, FILES), meaning="openai:judge", fail_on="breaks")
    assert (result.unjudged > 0, server.chats) == (True, [])


def test_with_since_a_judge_reads_only_what_changed(tmp_path, monkeypatch):
    commit(tmp_path, FILES)
    edits = {
        "de.json": as_json(a="Hallo {nam}", b="Öffne den Ordner nie"),
        "README.de.md": FILES["README.de.md"].replace("Dateien", "Akten"),
    }
    arguments = {"path": write_files(tmp_path, edits), "since": "HEAD", "meaning": "openai:judge"}
    with LLMServer(judge).serving(monkeypatch) as server:
        unjudged = validate_files(**arguments, max_calls=0)
        [doubt] = validate_files(**arguments).findings
    assert (unjudged.passed, unjudged.errors, unjudged.unjudged) == (False, 0, 2)
    assert (doubt.dimension, doubt.file, doubt.line, doubt.source) == ("meaning", "de.json", 3, ENGLISH["b"])
    asked = [each["translation"] for chat in server.chats for each in json.loads(chat.text)]
    assert sorted(asked) == ["Akten", "Öffne den Ordner nie"]
