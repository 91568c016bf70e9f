"""The verdicts of the behaviour suite. A record passes only once its meaning has been judged."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from mtprobe.integrity.behaviour.checks import gist, nearer_twin, same_output
from mtprobe.integrity.benchmark.doubts import Doubts, Scored
from mtprobe.integrity.benchmark.result import DatasetItem
from mtprobe.meaning.stage import Meaning
from mtprobe_validators.findings import Finding


def settled(
    scored: Iterable[Scored], doubts: Doubts | None, checkpoint: Callable[[], None]
) -> Iterator[Scored]:
    """`scored` is in input order, so the records of one language come together."""
    for _, alike in groupby(scored, key=lambda each: each[0].target_lang):
        records = list(alike)
        _fail_equal_outputs(records)
        if doubts:
            for _, item in doubts.added_to(_open(records)):
                if item.meaning_passed is False:
                    _settle(item, item.faults[0].code)
            sound = [each for each in _open(records) if each[1].meaning_passed]
            # An LLM judge has read each sentence closely. The local check may miss so small a change.
            if doubts.stage.is_local:
                _fail_leaning([each for each in sound if each[0].twin], doubts.stage, checkpoint)
            for _, item in _open(sound):
                _settle(item, None)
        yield from records


def _open(records: Iterable[Scored]) -> list[Scored]:
    return [each for each in records if each[1].passed is None]


def _settle(item: DatasetItem, failure_class: str | None) -> None:
    item.passed, item.failure_class, item.unjudged = failure_class is None, failure_class, None


def _fail(item: DatasetItem, finding: Finding) -> None:
    item.findings, item.meaning_passed = [finding, *item.findings], False
    _settle(item, finding.code)


def _fail_equal_outputs(records: Sequence[Scored]) -> None:
    """No two sources of a behaviour mean the same, so one text is nearer to neither."""
    by_output: dict[tuple[str | None, int, str], list[DatasetItem]] = defaultdict(list)
    for _, item in records:
        if item.hypothesis is not None:
            by_output[item.behaviour, item.repeat, gist(item.hypothesis)].append(item)
    for items in by_output.values():
        for place, item in enumerate(items):
            if len(items) > 1 and item.passed is None:
                _fail(item, same_output(item.hypothesis or "", items[place - 1].source))


def _fail_leaning(records: Sequence[Scored], stage: Meaning, checkpoint: Callable[[], None]) -> None:
    from mtprobe.meaning.measures import PER_TASK, Contrast, leanings
    from mtprobe.models.worker import run_task

    contrasts = [
        Contrast(case.source, case.twin or "", item.hypothesis or "", item.hypothesis or "")
        for case, item in records
    ]
    keys = {each: stage.key({"leaning": each}) for each in contrasts}
    from mtprobe.translators.cache import TranslationCache

    cache = TranslationCache()
    try:
        margins = {each: float(row) for each, key in keys.items() if (row := cache.get(key))}
        unknown = [each for each in keys if each not in margins]
        for start in range(0, len(unknown), PER_TASK):
            checkpoint()
            chunk = unknown[start : start + PER_TASK]
            margins |= {each: own for each, (own, _) in zip(chunk, run_task(leanings, chunk), strict=True)}
            cache.put({keys[each]: repr(margins[each]) for each in chunk})
    finally:
        cache.release()
    for (_, item), contrast in zip(records, contrasts, strict=True):
        if margins[contrast] <= 0:
            _fail(item, nearer_twin(contrast.translation, contrast.other_source))
