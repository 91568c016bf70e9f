"""What is available here, for people."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from mtprobe.results.available import Available, RunSummary
from mtprobe_server.cli.text import plain


def show(result: Available, console: Console) -> None:
    datasets = [
        (d.name, d.tool, "ready" if d.ready else f"mtprobe download {d.name}") for d in result.datasets
    ]
    _table(console, ("Dataset", "For", ""), datasets)
    translators = [(t.name, "usable" if t.usable else f"to use it, {t.needs}") for t in result.translators]
    _table(console, ("Translator", ""), translators)
    console.print(plain(f"Device: {result.device}\n"))
    show_runs(result.runs, console)


def show_runs(runs: Sequence[RunSummary], console: Console) -> None:
    if runs:
        _table(console, ("Run", "Status", "Result"), [(run.run_id, run.status, run.headline) for run in runs])
    else:
        console.print("No runs yet.")


def failed(result: Available) -> bool:
    return False


def _table(console: Console, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Table(*headings, box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*map(plain, row))
    console.print(table)
    console.print()
