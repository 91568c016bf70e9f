"""The `mtprobe` command: picks a subcommand, and turns failures into an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import mtprobe
from mtprobe.caller import Caller, calling_as
from mtprobe.definition import explain_os_error
from mtprobe_server.cli.status import Exit

# Each is a direct command, or a module of `commands` with `configure(parser)` and `execute(options)`.
COMMANDS = {
    "validate": "Check one translation.",
    "check": "Check a project's translated files.",
    "todo": "List the strings that a project has yet to translate.",
    "run": "Score a translator, or its outputs, on a dataset.",
    "contrastive": "Test whether a model prefers right translations to minimally wrong ones.",
    "pairs": "Find different sentences that get the same translation.",
    "rank": "Rank translators, or files of their outputs, and write a report.",
    "compare": "Say which of two or more runs is better.",
    "report": "Write a run, a comparison or a ranking as an HTML page or a CSV file.",
    "runs": "Show, wait for or cancel a run.",
    "list": "List datasets, translators, the device and recent runs.",
    "download": "Download a published dataset.",
    "build": "Build a dataset from a project's own translations.",
    "audit": "Check that a dataset is sound.",
    "serve": "Start the MCP server.",
    "install": "Add the server and the skills to a project, for an MCP host.",
    "doctor": "Say what works here and what is missing.",
}


def main(argv: Sequence[str] | None = None) -> int:
    _survive_any_locale()
    words = list(sys.argv[1:] if argv is None else argv)
    options = build_parser(next((word for word in words if word in COMMANDS), None)).parse_args(words)
    try:
        with calling_as(Caller(config_path=_config_path(options.config))):
            return int(options.execute(options))
    except KeyboardInterrupt:
        return _complain("Interrupted. Finished work is kept: repeat the command to resume.")
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough; Python must not try to flush at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.COULD_NOT
    except OSError as error:
        return _complain(str(explain_os_error(error)))
    except mtprobe.MtprobeError as error:
        return _complain(str(error))
    except Exception:
        # Python's own status, 1, would read as "the translation failed".
        sys.excepthook(*sys.exc_info())
        return _complain("This is a bug in mtprobe. Please report it with the traceback above.")


def build_parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mtprobe",
        description="Find out whether a machine translation can be trusted.",
        epilog="Exit status: 0 fine, 1 the translation failed, 2 could not do the job.",
    )
    parser.add_argument("--version", action="version", version=f"mtprobe {mtprobe.__version__}")
    config_help = "Configuration file with translator profiles."
    parser.add_argument("--config", metavar="FILE", help=config_help)
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            command = _load(name)
            command.configure(subparser)
            subparser.add_argument("--config", metavar="FILE", default=argparse.SUPPRESS, help=config_help)
            subparser.set_defaults(execute=command.execute)
    return parser


def _load(name: str) -> Any:
    from mtprobe_server.cli.commands.direct import DIRECT_COMMANDS

    return DIRECT_COMMANDS.get(name) or import_module(f"mtprobe_server.cli.commands.{name}")


def _config_path(given: str | None) -> Path | None:
    if given is None:
        return None
    path = Path(given).expanduser().resolve()
    if not path.is_file():
        raise mtprobe.InputError(f"--config: {given} is not a file.")
    return path


def _survive_any_locale() -> None:
    """Pipes and files get UTF-8; a terminal that cannot show a character gets its escape."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _complain(message: str) -> int:
    from mtprobe_server.cli.text import plain

    print(f"mtprobe: {plain(message)}", file=sys.stderr)
    return Exit.COULD_NOT
