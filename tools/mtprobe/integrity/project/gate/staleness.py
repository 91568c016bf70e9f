"""A translation whose source has changed is one finding, in place of the faults that this causes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from mtprobe.integrity.project.checking.changes import Changes
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.places import counted
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.findings import Finding, gravity
from mtprobe_validators.project.rules import STALE

_LONGEST_QUOTE = 120


def with_stale(
    new: Iterable[FileFinding], changes: Mapping[Examined, Changes], untouched: set[Examined]
) -> Iterator[FileFinding]:
    """`untouched` are the documents whose source alone changed, so that it caused every new fault."""
    files = {(each.file, each.translation.lang): each for each in changes}
    caused: defaultdict[tuple[Examined, str | None], list[FileFinding]] = defaultdict(list)
    for finding in new:
        examined = files.get((finding.file or "", finding.language or ""))
        name = finding.hypothesis if examined and examined.passages else finding.key
        if examined and examined in untouched:
            caused[examined, None].append(finding)
        elif examined and name in changes[examined].stale:
            caused[examined, name].append(finding)
        else:
            yield finding
    for examined, change in changes.items():
        if examined in untouched:
            yield from _of_page(examined, change, caused[examined, None])
            continue
        passages = {each.hypothesis: each for each in examined.passages} if change.stale else {}
        for name, old in change.stale.items():
            quoted = old if len(old) <= _LONGEST_QUOTE else f"{old[:_LONGEST_QUOTE]}…"
            message = f"The source changed and this translation did not. The source was: {quoted!r}."
            stale = _stale(message, caused[examined, name])
            if passage := passages.get(name):
                yield examined.placed(stale.model_copy(update={"line": passage.line}), *passage[:2])
            else:
                yield examined.placed(stale.model_copy(update={"key": name}))


def _of_page(examined: Examined, change: Changes, caused: list[FileFinding]) -> Iterator[FileFinding]:
    passages = [each for each in examined.passages if each.hypothesis in change.stale]
    if not (passages or caused):
        return
    extent = f" in {counted(len(passages), 'passage')}" if passages else ""
    finding = _stale(f"The source changed{extent} and this page did not.", caused)
    line = passages[0].line if passages else caused[0].line
    texts = passages[0][:2] if passages else (caused[0].source, caused[0].hypothesis)
    yield examined.placed(finding.model_copy(update={"line": line}), *texts)


def _stale(message: str, caused: list[FileFinding]) -> Finding:
    """As grave as the worst fault that it stands for."""
    worst = min(caused, key=gravity, default=None)
    if worst is None or worst.severity != "error":
        return STALE.finding(message)
    impact = worst.impact if worst.impact == "breaks" else None
    return STALE.finding(f"{message} They no longer agree: {worst.message}", severity="error", impact=impact)
