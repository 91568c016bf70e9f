"""Where each MCP host keeps a project's servers and skills, and adding mtprobe there."""

import json
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from mtprobe import InputError
from mtprobe.paths import replacing
from mtprobe.reading.text import read_text
from mtprobe_server.setup import jsonc
from mtprobe_server.setup.variables import server_variables
from mtprobe_server.toolsets import DEFAULT_TOOLSET, TOOLSETS

SERVER_NAME = "mtprobe"


@dataclass(frozen=True, slots=True)
class Host:
    config_file: str
    servers_key: str
    skills_folder: str
    next_step: str


HOSTS = {
    "claude-code": Host(
        ".mcp.json",
        "mcpServers",
        ".claude/skills",
        "Restart Claude Code here and approve the mtprobe server.",
    ),
    "cursor": Host(
        ".cursor/mcp.json",
        "mcpServers",
        ".agents/skills",
        "Reload Cursor and enable mtprobe in its MCP settings.",
    ),
    "vscode": Host(
        ".vscode/mcp.json", "servers", ".github/skills", "Start mtprobe from 'MCP: List Servers' in VS Code."
    ),
    "codex": Host(
        ".codex/config.toml", "mcp_servers", ".agents/skills", "Restart Codex here and trust the project."
    ),
}


def install(host: Host, project: Path, toolset: str | None = None) -> list[str]:
    """Add the server and the skills, and say what was written."""
    path = (project / host.config_file).resolve()
    before = read_text(path) if path.exists() else ""
    after = configured(host, before, project, toolset)
    if after != before:
        _rewrite(path, after)
    skills = TOOLSETS[toolset or DEFAULT_TOOLSET].skill_folders()
    for skill in skills:
        shutil.copytree(skill, project / host.skills_folder / skill.name, dirs_exist_ok=True)
    return [
        f"{host.config_file}: {'already has' if after == before else 'added'} the mtprobe server",
        f"{host.skills_folder}: {', '.join(skill.name for skill in skills)}",
    ]


def configured(host: Host, text: str, project: Path, toolset: str | None = None) -> str:
    """A host's configuration with mtprobe in it. Comments, other servers and a user's `env` survive."""
    # Hosts start servers with their own PATH and working directory, so both paths are absolute.
    words = [*_own_command(), "serve", "--root", str(project)]
    command, *arguments = words + (["--toolset", toolset] if toolset else [])
    launch: dict[str, Any] = {"command": command, "args": arguments}
    try:
        if host.config_file.endswith(".toml"):
            return _with_toml_server(text, host.servers_key, launch)
        return _with_json_server(text, host.servers_key, {"type": "stdio"} | launch)
    except (ValueError, TypeError, AttributeError, RecursionError, TOMLKitError) as error:
        raise InputError(
            f"{host.config_file} cannot be read ({error}), so it was left as it is. "
            "Mend it, or paste in what --print shows."
        ) from None


def _own_command() -> list[str]:
    script = shutil.which("mtprobe", path=sysconfig.get_path("scripts"))
    return [script] if script else [sys.executable, "-P", "-m", "mtprobe_server"]


def _with_json_server(text: str, servers_key: str, launch: dict[str, Any]) -> str:
    if not text.strip():
        return json.dumps({servers_key: {SERVER_NAME: launch}}, indent=2, ensure_ascii=False) + "\n"
    present = jsonc.loads(text).get(servers_key, {}).get(SERVER_NAME, {})
    entry = _merged(present, launch)
    return text if entry == present else jsonc.with_value(text, [servers_key, SERVER_NAME], entry)


def _with_toml_server(text: str, servers_key: str, launch: dict[str, Any]) -> str:
    document = tomlkit.parse(text)
    servers = document.setdefault(servers_key, tomlkit.table(is_super_table=True))
    servers[SERVER_NAME] = servers.get(SERVER_NAME, {})
    entry = servers[SERVER_NAME]
    entry.update(_merged(entry, launch))
    # Codex hands a server only the variables that its entry lists.
    listed = list(entry.get("env_vars", ()))
    if unlisted := [name for name in server_variables() if name not in listed]:
        entry["env_vars"] = tomlkit.item([*listed, *unlisted]).multiline(True)
    return tomlkit.dumps(document)


def _merged(present: dict[str, Any], launch: dict[str, Any]) -> dict[str, Any]:
    """An entry that already starts this installation keeps its arguments, such as more roots."""
    if present.get("command") != launch["command"]:
        return {**present, **launch}
    merged, wanted = {**launch, **present}, launch["args"]
    if "--toolset" in wanted:
        kept = list(merged["args"])
        at = kept.index("--toolset") if "--toolset" in kept else len(kept)
        merged["args"] = [*kept[:at], *wanted[-2:], *kept[at + 2 :]]
    return merged


def _rewrite(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    existed = path.exists()
    mode = path.stat().st_mode if existed else None
    uses_crlf = existed and b"\r\n" in path.read_bytes()
    text = text.replace("\r\n", "\n")
    with replacing(path) as file:
        file.write((text.replace("\n", "\r\n") if uses_crlf else text).encode())
    if mode is not None:
        path.chmod(mode)
