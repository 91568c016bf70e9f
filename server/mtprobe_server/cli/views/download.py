"""`mtprobe download`, for people."""

from rich.console import Console
from rich.table import Table

from mtprobe.downloads.tool import Download
from mtprobe_server.cli.text import plain


def show(result: Download, console: Console) -> None:
    state = "is ready" if result.fetched else "was already here"
    console.print(plain(f"{result.name} {state}", "bold green"))
    console.print(plain(result.title + (f", release {result.version}" if result.version else "")))
    counts = Table.grid(padding=(0, 2), pad_edge=True)
    counts.add_column()
    counts.add_column(justify="right")
    for part, count in result.counts.items():
        counts.add_row(plain(part), f"{count:,}")
    console.print(counts)
    console.print(plain(f"Licence: {result.licence}"))
    console.print(plain(f"Path: {result.path}"), soft_wrap=True)
    for note in result.notes:
        console.print(plain(note, "yellow"))
    console.print(plain(result.message, "dim"))


def failed(result: Download) -> bool:
    return False
