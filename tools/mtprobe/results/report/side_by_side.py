"""The outputs of several systems for each record on which they differ."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from mtprobe.integrity.benchmark.plan import stored_cases
from mtprobe.integrity.benchmark.result import DatasetItem, DatasetRun
from mtprobe.results.comparing.measures import Key
from mtprobe.results.report.page import MOST_CARDS, Card, Remark, Text, spans_of
from mtprobe.runs.store import RunFolder

# A browser stays quick up to about this many outputs.
_MOST_OUTPUTS = 3 * MOST_CARDS


@dataclass(slots=True)
class _Spread:
    outputs: set[int] = field(default_factory=set)
    faulty: int = 0
    sound: int = 0
    overlaps: list[float] = field(default_factory=list)

    def interest(self) -> tuple[int, int, float]:
        """Records that split the systems most evenly come first."""
        return (
            min(self.faulty, self.sound),
            self.faulty,
            max(self.overlaps, default=0) - min(self.overlaps, default=0),
        )


def differing_cards(runs: Mapping[str, DatasetRun]) -> tuple[list[Card], int]:
    """The cards that fit a page, and how many records differ. The runs are read twice, to hold only those."""
    spreads: dict[Key, _Spread] = defaultdict(_Spread)
    for run in runs.values():
        for item in filter(_has_verdict, run.stream_items()):
            spread = spreads[item.id, item.source]
            spread.outputs.add(hash(item.hypothesis))
            spread.faulty += _is_faulty(item)
            spread.sound += not _is_faulty(item)
            spread.overlaps += [] if item.chrf is None else [item.chrf]
    differing = [key for key, spread in spreads.items() if len(spread.outputs) > 1]
    differing.sort(key=lambda key: spreads[key].interest(), reverse=True)
    chosen: dict[Key, dict[str, DatasetItem]] = {
        key: {} for key in differing[: min(MOST_CARDS, _MOST_OUTPUTS // len(runs))]
    }
    for name, run in runs.items():
        for item in filter(_has_verdict, run.stream_items()):
            if (item.id, item.source) in chosen:
                chosen[item.id, item.source][name] = item
    wanted = {(item.key, item.source) for items in chosen.values() for item in items.values()}
    cases = stored_cases(RunFolder(next(iter(runs.values())).run_id))
    references = {case.key: case.reference for case in cases if (case.key, case.source) in wanted}
    return [_card(items, references) for items in chosen.values()], len(differing)


def _has_verdict(item: DatasetItem) -> bool:
    return not item.not_applicable and (item.hypothesis is not None or item.error is not None)


def _is_faulty(item: DatasetItem) -> bool:
    return item.passed is False or item.meaning_passed is False


def _card(items: Mapping[str, DatasetItem], references: Mapping[str, str | None]) -> Card:
    first = next(iter(items.values()))
    faults = [fault for item in items.values() for fault in item.faults]
    texts = [Text("Source", first.source, spans=spans_of(faults, "source"))]
    if reference := references.get(first.key):
        texts.append(Text("Reference", reference, first.target_lang))
    writers: dict[tuple[str | None, bool], list[str]] = defaultdict(list)
    for name, item in items.items():
        writers[item.hypothesis, _is_faulty(item)].append(name)
    facets: dict[str, str | list[str] | None] = {
        "failing-system": [name for name, item in items.items() if _is_faulty(item)],
        "fault": sorted({fault.code.replace("_", " ") for fault in faults}),
        "language": first.target_lang,
    }
    repeat = f", repeat {first.repeat + 1}" if first.repeat else ""
    return Card(
        f"Record {first.item_id}{repeat}",
        facets,
        texts,
        [],
        [_output(names, items[names[0]]) for names in writers.values()],
    )


def _output(names: list[str], item: DatasetItem) -> Text:
    remarks = [Remark("error", fault.code.replace("_", " "), fault.message) for fault in item.faults]
    remarks += [Remark("error", "no output", item.error)] if item.error else []
    spans = spans_of(item.faults, "hypothesis")
    return Text(", ".join(names), item.hypothesis or "", item.target_lang, spans, remarks)
