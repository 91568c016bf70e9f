"""An audit, for people."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from mtprobe.integrity.curation.audit import Audit
from mtprobe_server.cli.text import plain

_STYLES = {"passed": "green", "failed": "bold red"}


def show(result: Audit, console: Console) -> None:
    classes = Table("", "Baseline", "Class", "Records", "It passes", "p", "", box=None, pad_edge=False)
    for row in result.classes:
        p_value = "" if row.p_value is None else f"{row.p_value:.3f}"
        cells = (
            row.dimension,
            row.baseline,
            row.name,
            f"{row.records:,}",
            f"{row.baseline_rate:.1%}",
            p_value,
        )
        classes.add_row(*map(plain, cells), _state(row.state))
    checks = Table.grid(padding=(0, 2))
    for check in result.checks:
        checks.add_row(
            plain(check.name), _state(check.state), plain("\n".join([check.detail, *check.problems]))
        )
    console.print(classes, "", checks, "", _state(result.verdict), plain(result.signature, "dim"), sep="\n")


def failed(result: Audit) -> bool:
    return result.verdict == "failed"


def _state(state: str) -> Text:
    return plain(state.replace("_", " "), _STYLES.get(state, "yellow"))
