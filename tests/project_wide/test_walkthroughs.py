"""The `console` blocks of the skills and the README, run in order, with the output that they state."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from skills_ref import validate
from tests.support.benchmark_records import d1
from tests.support.dataset_hosts import MDCServer, packed

from mtprobe_server.cli.main import main
from mtprobe_server.schemas import find_tool, input_schema
from mtprobe_server.serving.definitions import TOOL_NAMES
from mtprobe_server.skill_files import skill_folders

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *(folder / "SKILL.md" for folder in skill_folders())]


def steps(page):
    """Each command, with the lines expected of it."""
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *expected = step.replace("\\\n", "").strip().split("\n")
            yield command, expected


@pytest.fixture
def benchmark_host(monkeypatch):
    manifest = {"name": "prompsit-d1-inline-asset-integrity", "version": "1.1"}
    files = {"manifest.json": json.dumps(manifest).encode(), "data/dev.jsonl": json.dumps(d1()).encode()}
    with MDCServer(packed(files)) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield


@pytest.mark.model
@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.parent.name if page.stem == "SKILL" else "readme"
)
def test_commands_give_what_the_page_says(page, tmp_path, monkeypatch, capsys, benchmark_host):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path / "examples/app" if page.stem == "SKILL" else tmp_path)
    run_ids = ["", ""]
    assert list(steps(page))
    for command, expected in steps(page):
        command = command.replace("BASELINE_RUN_ID", run_ids[-2]).replace("CANDIDATE_RUN_ID", run_ids[-1])
        status = main(shlex.split(command)[1:])
        printed = capsys.readouterr()
        output = re.sub(r"[ \t]+", " ", printed.out)
        assert status != 2, f"{command}\n{printed.out}{printed.err}"
        for line in expected:
            pattern = ".*".join(re.escape(part.strip()) for part in re.sub(" +", " ", line).split("…"))
            assert re.search(pattern, output), f"{command}\nlacks: {line}\n{output}"
        run_ids += re.findall(r"^Run (\S+):", output, re.MULTILINE)


@pytest.mark.parametrize("folder", skill_folders(), ids=lambda folder: folder.name)
def test_a_skill_is_valid_and_its_tool_calls_use_real_arguments(folder):
    assert validate(folder) == []
    calls = re.findall(r"`(\w+)\(([^`]*)\)`", (folder / "SKILL.md").read_text(encoding="utf-8"))
    assert calls
    for name, arguments in calls:
        assert name in TOOL_NAMES
        assert set(re.findall(r"(\w+)=", arguments)) <= set(input_schema(find_tool(name))["properties"])
