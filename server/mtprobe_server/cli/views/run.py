"""`mtprobe run`: pass rates by dimension and language, the commonest failures, and a few to read."""

from collections import Counter

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mtprobe.integrity.benchmark.result import MEANING, DatasetItem, DatasetRun, Group
from mtprobe_server.cli.text import plain
from mtprobe_server.cli.views.validate import show_finding

_CLASSES_SHOWN = 8
_SCOPES_ACROSS = 9
_ITEMS_SHOWN = 3
_TEXT_SHOWN = 200


def show(result: DatasetRun, console: Console) -> None:
    console.print(plain(f"{result.system} on {result.dataset}, {result.rules} rules", "bold"))
    if result.status == "awaiting_translations":
        next_step = (
            f"Translate the source of each record in {result.items_path}\n"
            "Write item_id, target_lang and hypothesis for each, as JSON Lines or a table. Then:\n"
            f"  mtprobe run --run-id {result.run_id} --hypotheses-path FILE"
        )
        console.print(plain(next_step), soft_wrap=True)
    if not result.groups:
        return
    console.print("", _headlines(result.headline_groups()))
    if scores := result.scores:
        for name, score, signature in (
            ("chrF", scores.chrf, scores.chrf_signature),
            ("BLEU", scores.bleu, scores.bleu_signature),
        ):
            console.print(plain(f"{name} {score:.2f}  ") + plain(signature, "dim"), soft_wrap=True)
    by_language = [group for group in result.groups if group.kind == "language"]
    if len({group.name for group in by_language}) > 1:
        console.print("", _languages(by_language))
    classes = [group for group in result.groups if group.kind == "failure_class" and group.failed]
    if classes:
        console.print("", _classes(classes[:_CLASSES_SHOWN]))
    for item in _examples(result):
        _show_item(item, console)
    if result.submission_path:
        console.print(plain(f"Outputs: {result.submission_path}", "dim"), soft_wrap=True)


def failed(result: DatasetRun) -> bool:
    """A mere doubt about meaning is a warning, and only errors fail."""
    if any(group.failed or group.errors for group in result.headline_groups() if group.scope != MEANING):
        return True
    is_doubted = any(group.failed for group in result.headline_groups())
    return is_doubted and any(item.passed is False for item in result.stream_items())


def _examples(result: DatasetRun) -> list[DatasetItem]:
    """The shortest record of each of the commonest kinds of failure."""
    counts: Counter[object] = Counter()
    shortest: dict[object, DatasetItem] = {}
    for item in result.stream_items():
        if item.passed is False or item.meaning_passed is False:
            kind = (item.dimension, item.failure_class, item.error is None)
            counts[kind] += 1
            shortest[kind] = min(shortest.get(kind, item), item, key=lambda each: len(each.source))
    return [shortest[kind] for kind, _ in counts.most_common(_ITEMS_SHOWN)]


def _table(first: str, *columns: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(plain(column), justify="right")
    return table


def _rate(group: Group) -> Text:
    if group.pass_rate is None:
        return Text("not judged" if group.unjudged else "n/a", "dim")
    colour = "green" if group.pass_rate >= 0.95 else "yellow" if group.pass_rate >= 0.8 else "red"
    return Text(f"{group.pass_rate:.1%}", colour)


def _headlines(groups: list[Group]) -> Table:
    extras = [name for name in ("errors", "unjudged", "disputed") if any(getattr(g, name) for g in groups)]
    repeated = any(group.repeat_rates for group in groups)
    table = _table("", "passed", "rate", "95% interval", *extras, *(["over repeats"] if repeated else []))
    for group in groups:
        # "0/30" would read as thirty failures.
        is_open = group.kind == "behaviour" and group.pass_rate is None
        table.add_row(
            plain(group.scope),
            f"{'?' if is_open else group.passed}/{group.total}" if group.total else "",
            _rate(group),
            _range(group.interval),
            *(str(getattr(group, name) or "") for name in extras),
            *([_range(group.repeat_rates)] if repeated else []),
        )
    return table


def _range(shares: list[float] | None) -> str:
    return f"{min(shares):.1%} to {max(shares):.1%}" if shares else ""


def _languages(groups: list[Group]) -> Table:
    rates = {(group.name, group.scope): _rate(group) for group in groups}
    scopes = list(dict.fromkeys(group.scope for group in groups))
    languages = sorted({group.name for group in groups})
    # The behaviours are too many for one line.
    if len(scopes) > _SCOPES_ACROSS:
        table = _table("", *languages)
        for scope in scopes:
            table.add_row(plain(scope), *(rates.get((language, scope), "") for language in languages))
        return table
    table = _table("", *scopes)
    for language in languages:
        table.add_row(plain(language), *(rates.get((language, scope), "") for scope in scopes))
    return table


def _classes(groups: list[Group]) -> Table:
    table = _table("Commonest failures", "in", "records", "out of")
    for group in groups:
        table.add_row(plain(group.name), plain(group.scope), str(group.failed), str(group.total))
    return table


def _show_item(item: DatasetItem, console: Console) -> None:
    console.print()
    console.print(plain(item.id, "bold"))
    for label, text in (("source", item.source), ("output", item.hypothesis), ("error", item.error)):
        if text is not None:
            shown = text[:_TEXT_SHOWN].replace("\n", "⏎") + ("…" if len(text) > _TEXT_SHOWN else "")
            console.print(Text(f"  {label}: ", "dim") + plain(shown, "not dim"))
    for finding in item.faults[:2]:
        show_finding(finding, console)
