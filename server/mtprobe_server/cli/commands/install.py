"""`mtprobe install`: the server and the skills, added to a project."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mtprobe import InputError
from mtprobe_server.cli.status import Exit
from mtprobe_server.setup.hosts import HOSTS, configured, install
from mtprobe_server.toolsets import add_toolset_flag


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("host", choices=HOSTS, type=_host_name, help="The MCP host.")
    parser.add_argument("--project", default=".", metavar="FOLDER", help="Default: the working directory.")
    parser.add_argument("--print", action="store_true", help="Show the configuration and change nothing.")
    add_toolset_flag(parser)


def execute(options: Namespace) -> Exit:
    host, project = HOSTS[options.host], Path(options.project).expanduser().resolve()
    if not project.is_dir():
        raise InputError(f"--project: {options.project} is not a folder.")
    if options.print:
        # Only mtprobe's own entry: the rest of the file may hold other servers' keys.
        print(
            f"Would add this to {host.config_file}, and the skills to {host.skills_folder}:", file=sys.stderr
        )
        print(configured(host, "", project, options.toolset), end="")
        return Exit.FINE
    for line in install(host, project, options.toolset):
        print(line)
    print(host.next_step)
    return Exit.FINE


def _host_name(text: str) -> str:
    name = text.lower().replace(" ", "-").replace("_", "-")
    return {"claude": "claude-code", "vs-code": "vscode"}.get(name, name)
