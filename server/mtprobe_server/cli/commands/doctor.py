"""`mtprobe doctor`: what works here and what is missing."""

from argparse import ArgumentParser, Namespace

from rich.table import Table

from mtprobe_server.cli.calling import new_console
from mtprobe_server.cli.status import Exit
from mtprobe_server.cli.text import plain
from mtprobe_server.setup.health import examine

_STYLES = {"ok": "green", "missing": "yellow", "broken": "bold red"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="Print the checks as JSON.")


def execute(options: Namespace) -> Exit:
    health = examine()
    if options.json:
        print(health.model_dump_json(indent=2))
    else:
        table = Table.grid(padding=(0, 2))
        for check in health.checks:
            table.add_row(plain(check.state, _STYLES[check.state]), plain(check.name), plain(check.detail))
        new_console().print(table)
    return Exit.COULD_NOT if any(check.state == "broken" for check in health.checks) else Exit.FINE
