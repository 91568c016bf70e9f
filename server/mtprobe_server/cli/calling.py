"""Calling a tool from the shell: a progress bar, then the result for people or as JSON."""

import dataclasses
from argparse import Namespace
from importlib import import_module
from typing import Any, Protocol, cast

from pydantic import BaseModel
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

from mtprobe.caller import calling_as, current_caller
from mtprobe.runs.types import Run
from mtprobe_server.cli.flags import tool_arguments
from mtprobe_server.cli.status import Exit
from mtprobe_server.cli.text import plain
from mtprobe_server.schemas import Tool

_RUN_VIEWS = {
    "run_dataset": "run",
    "score_contrastive": "contrastive",
    "generate_pathological_pairs": "pairs",
}
_PIPED_WIDTH = 120


class View(Protocol):
    def show(self, result: Any, console: Console) -> None: ...

    def failed(self, result: Any) -> bool: ...


def new_console(*, stderr: bool = False) -> Console:
    console = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = max(console.width, _PIPED_WIDTH)
    return console


def call(tool: Tool, options: Namespace, **defaults: object) -> Any:
    console = new_console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", visible=False)

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total or None, visible=True)

    with bar, calling_as(dataclasses.replace(current_caller(), on_progress=advance)):
        return tool(**defaults | tool_arguments(options, tool))


def present(result: BaseModel, options: Namespace) -> Exit:
    """Print a result through the view of its command, and give the exit status that it earns."""
    name = _RUN_VIEWS[result.tool] if isinstance(result, Run) else options.command
    view = cast(View, import_module(f"mtprobe_server.cli.views.{name}"))
    if options.json:
        print(result.model_dump_json(indent=2))
    else:
        console = new_console()
        view.show(result, console)
        if isinstance(result, Run):
            _show_footer(result, console)
    if isinstance(result, Run) and result.status in ("failed", "cancelled"):
        return Exit.COULD_NOT
    return Exit.FAILED if view.failed(result) else Exit.FINE


def _show_footer(run: Run[Any], console: Console) -> None:
    console.print()
    # The view has said what a waiting run needs, in the shell's terms.
    message = None if run.status == "awaiting_translations" else run.message
    for line in (*run.notes, *filter(None, [message])):
        console.print(plain(line, "red" if run.status == "failed" else "yellow"), soft_wrap=True)
    if run.report_path:
        console.print(plain(f"Report: {run.report_path}"), soft_wrap=True)
    if not run.items_path:
        return
    facts = [f"{run.done:,} of {run.total:,} done"]
    if run.translator_calls or run.cache_hits:
        facts.append(f"{run.translator_calls:,} translator calls, {run.cache_hits:,} from the cache")
    if run.usage and (run.usage.input_tokens or run.usage.output_tokens):
        facts.append(f"{run.usage.input_tokens:,} tokens in, {run.usage.output_tokens:,} out")
    console.print(plain(f"Run {run.run_id}: {run.status}; {'; '.join(facts)}"), soft_wrap=True)
    console.print(plain(f"Items: {run.items_path}\nSignature: {run.signature}", "dim"), soft_wrap=True)
