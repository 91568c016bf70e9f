"""A comparison of two runs, for people."""

from rich.console import Console
from rich.table import Table

from mtprobe.results.comparing.result import Change, Comparison
from mtprobe_server.cli.text import plain
from mtprobe_server.cli.views import rank

_CHANGES_SHOWN = 5
_TEXT_SHOWN = 200


def show(result: Comparison, console: Console) -> None:
    if not result.groups:
        rank.show(result, console)
        return
    rank.show_verdict(result, console)
    for difference in result.differences:
        console.print(plain(difference, "dim"), soft_wrap=True)
    table = Table("", box=None, pad_edge=False)
    for heading in ("Items", "Baseline", "Candidate", "Points", "95% interval", "p"):
        table.add_column(heading, justify="right")
    for row in result.groups:
        table.add_row(
            plain(row.scope),
            f"{row.total:,}",
            f"{row.baseline_rate:.1%}",
            f"{row.candidate_rate:.1%}",
            f"{100 * row.difference:+.1f}",
            " to ".join(f"{100 * end:+.1f}" for end in row.interval),
            f"{row.p_value:.3f}{'*' if row.significant else ' '}",
        )
    console.print(
        "", table, f"\n{result.broken_count:,} newly broken, {result.fixed_count:,} newly fixed.", sep="\n"
    )
    for change in result.newly_broken[:_CHANGES_SHOWN]:
        _show_broken(change, console)
    if len(result.newly_broken) > _CHANGES_SHOWN:
        console.print(f"\nSee them all: mtprobe report {result.baseline_run_id} {result.candidate_run_id}")
    rank.show_ending(result, console)


def failed(result: Comparison) -> bool:
    return result.better == "baseline"


def _show_broken(change: Change, console: Console) -> None:
    console.print(plain(f"\n{change.id}: {change.reason}", "red"), soft_wrap=True)
    for label, text in (
        ("source", change.source),
        ("baseline", change.baseline),
        ("candidate", change.candidate),
    ):
        if text is not None:
            console.print(plain(f"  {label:<10}{' '.join(text.split())[:_TEXT_SHOWN]}"), soft_wrap=True)
