"""The GitHub Action's check step, run as a runner would run it."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import yaml
from tests.support.resource_files import as_json, write_files

ACTION = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_bytes())


def git(folder, *arguments):
    command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments]
    return subprocess.check_output(command, cwd=folder, text=True).strip()


def commit(folder, english, german):
    write_files(folder, {"web/en.json": as_json(**english), "web/de.json": as_json(**german)})
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "Translate")
    return git(folder, "rev-parse", "HEAD")


def test_a_new_fault_is_annotated_in_a_shallow_clone_and_an_old_one_is_not(tmp_path):
    origin, checkout = tmp_path / "origin", tmp_path / "checkout"
    git(tmp_path, "init", "-q", "origin")
    base = commit(origin, {"old": "Hi {name}"}, {"old": "Hallo"})
    key = "new,\n::stop-commands::x"
    commit(origin, {"old": "Hi {name}", key: "Bye {name}"}, {"old": "Hallo", key: "Tschüss {nam}"})
    git(tmp_path, "clone", "-q", "--depth=1", origin.as_uri(), "checkout")
    step = ACTION["runs"]["steps"][-1]
    environment = dict.fromkeys(step["env"], "") | {
        "FOLDER": "web",
        "SINCE": base,
        "FAIL_ON": "error",
        "GITHUB_WORKSPACE": str(checkout),
        "MTPROBE_COMMAND": shutil.which("mtprobe", path=sysconfig.get_path("scripts")),
    }
    run = subprocess.run(
        ["bash", "-ec", step["run"]],
        cwd=checkout,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    [command] = [line for line in run.stdout.splitlines() if line.lstrip().startswith("::")]
    assert run.returncode == 1
    assert command.startswith("::error file=web/de.json,line=")
    assert "title=changed_placeholder in new%2C%0A%3A%3Astop" in command
