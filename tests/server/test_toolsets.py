import json
import re
import tomllib
from pathlib import Path

import pytest
from mcp import Client
from tests.support.serving import refusal

from mtprobe_server.cli.main import main
from mtprobe_server.serving.app import MtprobeServer

ROOT = Path(__file__).parents[2]


@pytest.mark.anyio
async def test_the_project_toolset_offers_the_project_tools_and_their_skill(tmp_path):
    async with Client(MtprobeServer([tmp_path], toolset="project")) as client:
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert names == {"validate_record", "validate_files", "list_strings"}
        skills = {str(each.uri).split("/")[2] for each in (await client.list_resources()).resources}
        assert skills == {"fix-project-translations"}
        assert "There is no tool" in await refusal(client, "list_available")


def test_install_writes_the_toolset_and_can_change_it(tmp_path):
    def arguments(*flags):
        assert main(["install", "claude-code", "--project", str(tmp_path), *flags]) == 0
        return json.loads((tmp_path / ".mcp.json").read_bytes())["mcpServers"]["mtprobe"]["args"][-4:]

    assert arguments("--toolset", "project") == ["--root", str(tmp_path), "--toolset", "project"]
    assert [path.name for path in (tmp_path / ".claude/skills").iterdir()] == ["fix-project-translations"]
    assert arguments()[-1] == "project"
    assert arguments("--toolset", "all") == ["--root", str(tmp_path), "--toolset", "all"]


def test_codex_is_told_every_variable_that_the_tools_read(tmp_path, home):
    (home / "config.toml").write_text('[translators.own]\ntranslator = "openai:x"\napi_key_env = "OWN_KEY"')
    path = tmp_path / ".codex" / "config.toml"
    path.parent.mkdir()
    path.write_text('[mcp_servers.mtprobe]\nenv_vars = ["MINE"]\n')
    assert main(["install", "codex", "--project", str(tmp_path)]) == 0
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "tools").rglob("*.py"))
    read = set(re.findall(r'"((?:MTPROBE|OPENAI|ANTHROPIC|DEEPL|GOOGLE|AZURE|MDC)_[A-Z_]+)"', source))
    assert "OPENAI_API_KEY" in read
    assert {"MINE", "OWN_KEY", *read} <= set(
        tomllib.loads(path.read_text())["mcp_servers"]["mtprobe"]["env_vars"]
    )
