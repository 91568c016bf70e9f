import os
import subprocess
import sys

import psutil
import pytest
from tests.support.resource_files import as_json, write_files

from mtprobe import validate_files
from mtprobe.integrity.project.checking import scan
from mtprobe.integrity.project.checking.pool import map_in_processes


def test_workers_find_what_one_process_finds(tmp_path, monkeypatch):
    languages = ("de", "es", "fr", "it", "pl")
    files = {f"{lang}.json": as_json(a=f"{lang} {{x}}", b="Mappe") for lang in languages}
    write_files(
        tmp_path, files | {"en.json": as_json(a="Hi {name}", b="Folder"), "t.csv": "en,de\nfolder,Ordner"}
    )
    alone = validate_files(path=tmp_path, glossary_path=tmp_path / "t.csv")
    monkeypatch.setattr(scan, "_BYTES_PER_PROCESS", 1)
    monkeypatch.setattr(scan, "_BYTES_PER_BATCH", 1)
    monkeypatch.setattr(scan, "usable_cores", lambda: 2)
    assert validate_files(path=tmp_path, glossary_path=tmp_path / "t.csv") == alone
    assert alone.errors == 6


def test_work_is_done_elsewhere_and_closing_ends_the_workers():
    outcomes = map_in_processes(eval, ["__import__('os').getpid()"] * 50, 2)
    worker = next(outcomes)
    outcomes.close()
    assert worker != os.getpid()
    assert not psutil.pid_exists(worker)


def test_a_failure_in_a_worker_is_raised_here():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_in_processes(int, ["1", "x", "3"], 2))


def test_work_is_done_here_when_no_worker_starts(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    assert list(map_in_processes(int, ["1", "2"], 2)) == [1, 2]


def test_an_unguarded_script_runs_once_and_keeps_its_output(tmp_path):
    script = "from mtprobe.integrity.project.checking.pool import map_in_processes as m\n"
    script += "print(list(m(print, 'ab', 2)))"
    # A worker must not import from the working directory, which may be the project under test.
    write_files(tmp_path, {"scripts/run.py": script, "pickle.py": "open('imported', 'w')"})
    run = subprocess.run([sys.executable, "scripts/run.py"], cwd=tmp_path, capture_output=True, check=True)
    assert (run.stdout.strip(), run.stderr) == (b"[None, None]", b"")
    assert not (tmp_path / "imported").exists()
