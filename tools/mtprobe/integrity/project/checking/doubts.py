"""The meaning of a project's translations, judged after the rules and all at once."""

from collections.abc import Mapping, Sequence

from mtprobe.integrity.checker import Checker, Pair
from mtprobe.integrity.project.checking.changes import Changes
from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.examining import in_file
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.result import FileFinding
from mtprobe.meaning.stage import Meaning


def doubts_of(
    project: Project,
    checkers: Checkers,
    examined: Sequence[Examined],
    changes: Mapping[Examined, Changes] | None,
    meaning: Meaning,
) -> tuple[list[FileFinding], int]:
    """The findings, and how many passages are still to be judged. With `changes`, only those are judged."""
    asked = [
        each
        for each in examined
        if each.translation.exists and each.obstacle is None and (changes is None or changes[each].changed)
    ]
    pairs = [
        Pair(
            checkers.of(each.translation),
            *each.translation.texts(project.tree),
            list(each.findings),
            changes[each].changed if changes else None,
        )
        for each in asked
    ]
    findings: list[FileFinding] = []
    results = Checker.check_many(pairs, meaning)
    for each, pair, checked in zip(asked, pairs, results, strict=True):
        doubts = checked.findings[len(each.findings) :]
        findings += in_file(doubts, each, pair.checker, pair.source, pair.hypothesis)
    return findings, sum(checked.pending for checked in results)
