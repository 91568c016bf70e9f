"""A contrastive run, for people."""

from rapidfuzz.distance import Postfix, Prefix
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mtprobe.contrastive.result import ContrastiveItem, ContrastiveRun, Flag, Group
from mtprobe.runs.selection import select_items
from mtprobe_server.cli.text import marked, plain

_FAILURES_SHOWN = 3
_GROUPS_SHOWN = 20
_CONTEXT_SHOWN = 60
_FLAG_MEANINGS: dict[Flag, str] = {
    "too_long": "longer than the model was made for",
    "empty": "with an empty text",
    "identical": "with a variant that the model cannot tell from the correct text",
    "unknown_token": "with a character that the tokenizer does not know",
}


def show(result: ContrastiveRun, console: Console) -> None:
    if result.export_path:
        next_step = (
            f"Sentences to score: {result.export_path}\n"
            "Write one score for each line of source.txt and target.txt there "
            f"({'higher' if result.higher_is_better else 'lower'} is better). "
            "Then repeat this command with --scores-path FILE, or give a --model."
        )
        console.print(plain(next_step), soft_wrap=True)
    if result.accuracy is None:
        return
    console.print(
        plain(f"{result.headline()}, 95% interval {_interval(result.interval)}", "bold"), soft_wrap=True
    )
    console.print(plain(f"{result.protocol} Ties: {result.ties:,}.", "dim"), soft_wrap=True)
    if result.discrepancy is not None:
        console.print(f"Distributional discrepancy: {result.discrepancy:.4f}")
    for kind in dict.fromkeys(group.kind for group in result.groups):
        console.print("", _table([group for group in result.groups if group.kind == kind]), sep="\n")
    if result.flagged:
        console.print()
    for flagged in result.flagged:
        named = ", ".join(flagged.ids[:3]) + (", ..." if flagged.count > 3 else "")
        console.print(
            plain(f"{flagged.count:,} {_FLAG_MEANINGS[flagged.flag]}: {named}", "yellow"), soft_wrap=True
        )
    for item in select_items(result, only_failed=True, order="worst", limit=_FAILURES_SHOWN).items:
        _show_failure(item, console)


def failed(result: ContrastiveRun) -> bool:
    """Accuracy is a measurement: no published suite has a pass mark."""
    return False


def _table(groups: list[Group]) -> Table:
    hidden = len(groups) - _GROUPS_SHOWN
    caption = f"and {hidden:,} more (see --json)" if hidden > 0 else None
    table = Table(groups[0].kind.capitalize(), box=None, pad_edge=False, caption=caption)
    for heading in ("Correct", "Accuracy", "95% interval", "Margin"):
        table.add_column(heading, justify="right")
    for group in groups[:_GROUPS_SHOWN]:
        margin = "" if group.mean_margin is None else f"{group.mean_margin:+.3f}"
        counts = f"{group.correct:,}/{group.total:,}"
        table.add_row(plain(group.name), counts, f"{group.accuracy:.1%}", _interval(group.interval), margin)
    return table


def _interval(ends: list[float] | None) -> str:
    return " to ".join(f"{end:.1%}" for end in ends or ())


def _show_failure(item: ContrastiveItem, console: Console) -> None:
    reason = item.error or f"{item.phenomenon}, margin {item.margin:+.3f}"
    console.print(plain(f"\n{item.id}: {reason}", "red"), soft_wrap=True)
    if item.correct_score is None or item.margin is None:
        return
    # The margin is the gap to the best rival, whichever way the scores run.
    misses = [abs(abs(score - item.correct_score) + item.margin) for score in item.incorrect_scores]
    rival = item.incorrect[misses.index(min(misses))]
    console.print(plain(f"  source     {item.source[: 4 * _CONTEXT_SHOWN]}"), soft_wrap=True)
    console.print(Text("  correct    ") + _difference(item.correct, rival), soft_wrap=True)
    console.print(
        Text("  preferred  " if item.margin else "  tied with  ") + _difference(rival, item.correct),
        soft_wrap=True,
    )


def _difference(text: str, other: str) -> Text:
    """The part of `text` around where it differs from `other`, with the difference picked out."""
    start = Prefix.similarity(text, other)
    end = len(text) - Postfix.similarity(text[start:], other[start:])
    first, last = max(0, start - _CONTEXT_SHOWN), min(end, start + 2 * _CONTEXT_SHOWN) + _CONTEXT_SHOWN
    shown = marked(text[first:last], start - first, end - first)
    return Text("..." if first else "") + shown + Text("..." if last < len(text) else "")
