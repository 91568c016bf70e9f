"""The commands that only call a tool and present its result."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from pkgutil import resolve_name

from mtprobe_server.cli.calling import call, present
from mtprobe_server.cli.flags import add_tool_flags
from mtprobe_server.cli.status import Exit


@dataclass(frozen=True, slots=True)
class DirectCommand:
    # Named rather than imported, so that a command loads no other's tool.
    tool: str
    positionals: tuple[str, ...] = ()

    def configure(self, parser: ArgumentParser) -> None:
        add_tool_flags(parser, resolve_name(self.tool), self.positionals)

    def execute(self, options: Namespace) -> Exit:
        return present(call(resolve_name(self.tool), options), options)


DIRECT_COMMANDS = {
    "todo": DirectCommand("mtprobe:list_strings", ("path",)),
    "pairs": DirectCommand("mtprobe:generate_pathological_pairs", ("path",)),
    "list": DirectCommand("mtprobe:list_available"),
    "download": DirectCommand("mtprobe:download_dataset", ("name",)),
    "build": DirectCommand("mtprobe.integrity.curation.build:build_dataset", ("path",)),
    "audit": DirectCommand("mtprobe.integrity.curation.audit:audit_dataset", ("dataset",)),
}
