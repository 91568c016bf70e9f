"""Pathological pairs for people: each issue in the PatInv paper's five rows, with the edit highlighted."""

from itertools import islice

from rich.console import Console
from rich.table import Table
from rich.text import Text

from mtprobe.pathological.result import PathologicalItem, PathologicalRun
from mtprobe_server.cli.text import marked, plain

_PAIRS_SHOWN = 20
# Every likely issue is shown, and others up to this many in all.
_ISSUES_SHOWN = 10
_EDITS_SHOWN = 6
_TIER_STYLES = {"likely": "bold red", "review": "bold yellow", "near": "bold"}


def show(result: PathologicalRun, console: Console) -> None:
    if result.calls_needed is not None:
        return
    if result.issues is None:
        _show_pairs(result, console)
    else:
        _show_issues(result, console)


def failed(result: PathologicalRun) -> bool:
    return bool(result.issues and result.issues["likely"])


def _show_pairs(result: PathologicalRun, console: Console) -> None:
    items = list(islice(result.stream_items(), _PAIRS_SHOWN))
    for item in items:
        console.print(plain(item.kind, "bold"), _rows(item), "", sep="\n")
    if items:
        kinds = ", ".join(f"{group.pairs:,} {group.kind}" for group in result.groups)
        console.print(plain(f"{result.total:,} pairs, best first: {kinds}.", "bold"))
        _say_where(result, result.total - len(items), console)


def _show_issues(result: PathologicalRun, console: Console) -> None:
    items = result.items
    shown = [item for at, item in enumerate(items) if at < _ISSUES_SHOWN or item.tier == "likely"]
    for item in shown:
        tier = plain(f"{item.issue}. {item.tier}", _TIER_STYLES[item.tier or "near"])
        between = ", between two variants" if item.original else ""
        console.print(Text.assemble(tier, plain(f"  {item.kind}{between}. {item.reason}", "dim")))
        console.print(_rows(item))
        console.print()
    headline = result.headline()
    console.print(plain(f"{headline[0].upper()}{headline[1:]}.", "bold red" if failed(result) else "bold"))
    _say_where(result, len(items) - len(shown), console)


def _rows(item: PathologicalItem) -> Table:
    rows = Table.grid(padding=(0, 2))
    rows.add_column(style="dim", no_wrap=True)
    rows.add_column(overflow="fold")
    if item.original:
        rows.add_row("  Made from", plain(item.original, "dim"))
    rows.add_row("  Source", marked(item.source, *item.source_span))
    rows.add_row("  Variant", marked(item.variant, *item.variant_span))
    optional = (
        ("Translation", item.translation, ""),
        ("Of variant", item.variant_translation, ""),
        ("Mistranslated", item.faulty, " (model-judged)"),
        ("Lost words", "; ".join(item.lost_words or []), ""),
        ("Meaning", item.meaning, " (model-judged)"),
        ("Also", _other_edits(item.also or []), ""),
    )
    for label, text, remark in optional:
        if text:
            rows.add_row(f"  {label}", Text.assemble(plain(text), (remark, "dim")))
    return rows


def _other_edits(edits: list[str]) -> str:
    more = [f"and {len(edits) - _EDITS_SHOWN} more"] if len(edits) > _EDITS_SHOWN else []
    return "; ".join([*edits[:_EDITS_SHOWN], *more])


def _say_where(result: PathologicalRun, hidden: int, console: Console) -> None:
    if hidden > 0:
        console.print(plain(f"{hidden:,} more are in {result.items_path}", "dim"), soft_wrap=True)
