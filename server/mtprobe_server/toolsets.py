"""Which tools and skills a server offers. An app's agent has no use for the benchmarks."""

from argparse import ArgumentParser
from pathlib import Path
from typing import NamedTuple

from mtprobe_server.skill_files import skill_folders


class Toolset(NamedTuple):
    """None stands for all."""

    tools: tuple[str, ...] | None = None
    skills: tuple[str, ...] | None = None

    def has_tool(self, name: str) -> bool:
        return self.tools is None or name in self.tools

    def skill_folders(self) -> list[Path]:
        return [folder for folder in skill_folders() if self.skills is None or folder.name in self.skills]


DEFAULT_TOOLSET = "all"
TOOLSETS = {
    DEFAULT_TOOLSET: Toolset(),
    "project": Toolset(("validate_record", "validate_files", "list_strings"), ("fix-project-translations",)),
}


def add_toolset_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--toolset",
        choices=TOOLSETS,
        help="project offers only the tools and the skill for an app's translations. Default: all.",
    )
