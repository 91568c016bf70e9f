import json
import tomllib

import pytest

from mtprobe_server.cli.main import main
from mtprobe_server.setup import jsonc
from mtprobe_server.setup.hosts import HOSTS


def install(project, host, *flags):
    return main(["install", host, "--project", str(project), *flags])


@pytest.mark.parametrize("name", HOSTS)
def test_a_new_project_gets_the_server_and_the_skills_once(tmp_path, name):
    host = HOSTS[name]
    assert install(tmp_path, name) == 0
    written = (tmp_path / host.config_file).read_text(encoding="utf-8")
    entry = (tomllib if name == "codex" else json).loads(written)[host.servers_key]["mtprobe"]
    assert entry["args"][-3:] == ["serve", "--root", str(tmp_path)]
    assert (tmp_path / host.skills_folder / "evaluate-mt-integrity" / "SKILL.md").is_file()
    assert install(tmp_path, name) == 0
    assert (tmp_path / host.config_file).read_text(encoding="utf-8") == written


@pytest.mark.parametrize(
    "before",
    [
        "{}",
        '{"inputs": [{"id": "servers"}]}',
        '{"servers": {}}',
        '\ufeff{\r\n\t// mine\r\n\t"servers": {"other": {"url": "x://*y*/"}, /* kept */\r\n\t},\r\n}\r\n',
        '// {top}\n{"servers": {"mtprobe": {"command": "old", "env": {"A": "é"}}, "other": {}}} // end',
    ],
)
def test_the_rest_of_a_json_configuration_survives(tmp_path, before):
    path = tmp_path / ".vscode" / "mcp.json"
    path.parent.mkdir()
    path.write_bytes(before.encode())
    assert install(tmp_path, "vscode") == 0
    after = path.read_bytes().decode()
    old, new = jsonc.loads(before.removeprefix("\ufeff")), jsonc.loads(after)
    old_entry, new_entry = old.setdefault("servers", {}).pop("mtprobe", {}), new["servers"].pop("mtprobe")
    assert (new, new_entry.get("env"), "serve" in new_entry["args"]) == (old, old_entry.get("env"), True)
    for kept in ("// mine", "/* kept */", "// {top}", "// end", "\r\n"):
        assert (kept in after) == (kept in before)


def test_the_rest_of_a_toml_configuration_survives(tmp_path):
    path = tmp_path / ".codex" / "config.toml"
    path.parent.mkdir()
    before = '# mine\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "other"  # kept\n'
    path.write_text(before, encoding="utf-8")
    assert install(tmp_path, "codex") == 0
    after = path.read_text(encoding="utf-8")
    assert after.startswith(before)
    assert set(tomllib.loads(after)["mcp_servers"]) == {"other", "mtprobe"}


@pytest.mark.parametrize("broken", ['{"mcpServers": ', "[]", '{"mcpServers": []}'])
def test_a_broken_configuration_is_left_alone(tmp_path, capsys, broken):
    (tmp_path / ".mcp.json").write_text(broken, encoding="utf-8")
    assert install(tmp_path, "claude-code") == 2
    assert ".mcp.json cannot be read" in capsys.readouterr().err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [broken]


def test_print_changes_nothing(tmp_path, capsys):
    assert install(tmp_path, "cursor", "--print") == 0
    assert "mtprobe" in json.loads(capsys.readouterr().out)["mcpServers"]
    assert not list(tmp_path.iterdir())
