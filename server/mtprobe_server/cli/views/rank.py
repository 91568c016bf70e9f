"""A ranking, for people."""

from itertools import pairwise

from rich import box
from rich.console import Console
from rich.table import Table

from mtprobe.results.comparing.columns import COLUMNS, behaviours_of, column_named, columns_of
from mtprobe.results.comparing.result import Comparison
from mtprobe_server.cli.text import plain


def show(result: Comparison, console: Console) -> None:
    show_verdict(result, console)
    ranked = column_named(result.ranked_by)
    columns = [column for column in columns_of(result.ranking) if column != ranked]
    headings = [column.title if column.name in COLUMNS else column.name for column in columns]
    table = Table("", "System", box=box.HORIZONTALS, show_edge=False, pad_edge=False, padding=0)
    for heading in (ranked.title, "95% interval", *headings):
        table.add_column(plain(heading), justify="right", overflow="fold")
    for row, below in pairwise([*result.ranking, result.ranking[-1]] if result.ranking else []):
        table.add_row(
            str(row.rank),
            plain(row.name),
            plain(ranked.shown(row.score), "bold"),
            " to ".join(map(ranked.shown, row.interval or ())),
            *(column.shown(row.value(column.name)) for column in columns),
            end_section=row.cluster != below.cluster,
        )
    console.print("", table, "")
    if len({row.cluster for row in result.ranking}) > 1:
        console.print("Every system above a line is significantly better than every one below it.")
    _show_behaviours(result, console)
    show_ending(result, console)


def _show_behaviours(result: Comparison, console: Console) -> None:
    table = Table("Behaviour", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in result.ranking:
        table.add_column(plain(row.name), justify="right", overflow="fold")
    for column in behaviours_of(result.ranking):
        table.add_row(column.title, *(column.shown(row.value(column.name)) for row in result.ranking))
    if table.rows:
        console.print("", table, "")


def failed(result: Comparison) -> bool:
    return False


def show_verdict(result: Comparison, console: Console) -> None:
    console.print(plain(result.verdict, "bold"), soft_wrap=True)
    for reason in result.incomparable_because:
        console.print(plain(f"Not comparable: {reason}", "yellow"), soft_wrap=True)


def show_ending(result: Comparison, console: Console) -> None:
    for note in result.notes:
        console.print(plain(note, "yellow"), soft_wrap=True)
    if result.report_path:
        console.print(plain(f"Report: {result.report_path}"), soft_wrap=True)
