"""The core, installed as a stranger would: outside the checkout, in a new environment."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

ROOT = Path(__file__).resolve().parents[2]
SHIPPED = ("server", "tools", "validators", "skills", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def must(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    must(sys.executable, "-m", "venv", "--without-pip", folder)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def wheel(folder):
    must(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), (*identity, "commit", "-m", "Snapshot")):
        must("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.anyio
@pytest.mark.timeout(600)
@pytest.mark.parametrize("requirement", [wheel, git_url])
async def test_the_installed_core_does_its_main_job(requirement, scripts, tmp_path, tmp_path_factory):
    pip = (sys.executable, "-m", "pip", "--python", shutil.which("python", path=scripts))
    must(*pip, "uninstall", "--yes", "mtprobe")
    package = requirement(tmp_path_factory.mktemp("package"))
    must(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package)
    command = shutil.which("mtprobe", path=scripts)
    shutil.copytree(ROOT / "examples" / "app", tmp_path / "app")
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}

    checked = run(command, "check", "app", "--json", cwd=tmp_path, env=ascii_locale)
    assert (checked.returncode, json.loads(checked.stdout)["passed"]) == (1, False)
    local = run(command, "run", "--translator", "hf:google-t5/t5-small", cwd=tmp_path)
    assert (local.returncode, '"local" extra' in local.stderr) == (2, True)
    must(command, "doctor", cwd=tmp_path, env=ascii_locale)

    must(command, "install", "cursor", cwd=tmp_path)
    assert len(list(tmp_path.glob(".agents/skills/*/SKILL.md"))) == 4
    entry = json.loads((tmp_path / ".cursor/mcp.json").read_bytes())["mcpServers"]["mtprobe"]
    server = StdioServerParameters(command=entry["command"], args=entry["args"], env=ascii_locale)
    async with Client(server) as client:
        waiting = (await client.call_tool("run_dataset", {"limit": 40})).structured_content
        copies = [
            {"item_id": item["item_id"], "target_lang": "de", "hypothesis": item["source"]}
            for item in waiting["items"]
        ]
        scored = await client.call_tool("run_dataset", {"run_id": waiting["run_id"], "hypotheses": copies})
    assert scored.structured_content["done"] == len(copies) > 0
    must(command, "report", waiting["run_id"], cwd=tmp_path, env=ascii_locale)
