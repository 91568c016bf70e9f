"""From all that is wrong in a project to what counts against it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from mtprobe.integrity.project.checking.changes import Changes, changes_in, counterparts
from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.doubts import doubts_of
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.examining import BROKEN_SOURCE
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.gate.baseline import Baseline
from mtprobe.integrity.project.gate.coverage import coverage_of, low_coverage, silenced_gaps
from mtprobe.integrity.project.gate.known import not_among, not_in
from mtprobe.integrity.project.gate.ledger import Ledger, is_summary, ledger_of, with_gaps_settled
from mtprobe.integrity.project.gate.staleness import with_stale
from mtprobe.integrity.project.result import FileFinding
from mtprobe.integrity.project.strings.habits import broken_habits
from mtprobe.integrity.project.survey import survey
from mtprobe.meaning.stage import Meaning
from mtprobe_validators.findings import gravity

_OLD_BASELINE = (
    "The baseline has format 1, which records no strings, so a removed translation is no error. "
    "Write it again with --write-baseline."
)


class Review:
    """Each step narrows `findings` down, and counts what it took away."""

    def __init__(self, project: Project, checkers: Checkers, since: str | None = None) -> None:
        self.project = project
        self.checkers = checkers
        # First, so that a wrong revision is refused before any work.
        earlier = project.at(since) if since else None
        self._survey = survey(project, checkers)
        self.examined = self._survey.examined
        self.coverage = coverage_of(self.examined)
        self.notes = list(silenced_gaps(self.examined, project))
        self.suppressed = self.preexisting = self.baselined = self.unjudged = 0
        # What a new baseline must hold.
        self.present = self._unsuppressed(self._survey.findings)
        self.findings = list(self.present)
        self.changes: dict[Examined, Changes] | None = None
        if earlier:
            self._keep_new(earlier, f"at {since}")

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.examined, self.project)

    def add_meaning(self, meaning: Meaning) -> None:
        doubts, self.unjudged = doubts_of(self.project, self.checkers, self.examined, self.changes, meaning)
        self._add(doubts)
        self.notes += meaning.notes()

    def add_habits(self) -> None:
        """After the other checks, since a text that is wrong has no wording to speak of."""
        self._add(list(broken_habits(self.examined, self.changes, self.present)))

    def apply(self, baseline: Baseline) -> None:
        known, before = baseline.findings, len(self.findings)
        removals: list[FileFinding] = []
        if baseline.ledger is None:
            self.notes.append(_OLD_BASELINE)
            # A file may well have had gaps then, but hardly nothing else.
            bare = {
                each.file
                for each in self.examined
                if each.strings and not any(map(each.is_translated, each.strings))
            }
            known = [each for each in known if not (each.file in bare and each.code == "key_missing")]
        else:
            self.findings, removals = self._settled(baseline.ledger, "at the baseline")
            known = [each for each in known if not is_summary(each)]
        self.findings = not_among(self.findings, known)
        self.baselined = before - len(self.findings)
        reported = {(each.file, each.language, each.code, each.key) for each in self.findings}
        self.findings += (
            each for each in removals if (each.file, each.language, each.code, each.key) not in reported
        )

    def conclude(self, min_coverage: float | None) -> list[FileFinding]:
        """The worst first, each as grave as the project's settings make it."""
        findings = list(self._survey.comparison.with_shared_faults_folded(self.findings))
        findings += self._unsuppressed(list(low_coverage(self.coverage, min_coverage or 0)))
        levels = {code: self.project.settings.severity_of(code) for code in {each.code for each in findings}}
        graded = (
            each.model_copy(update={"severity": level}) if (level := levels[each.code]) else each
            for each in findings
        )
        return sorted(graded, key=lambda each: (*gravity(each), each.file, each.line or 0, each.column or 0))

    def unread(self, findings: Sequence[FileFinding]) -> dict[Path, str]:
        """A file that does not load is named here only if no finding that counts says so."""
        failing = {each.file for each in findings if each.severity == "error"}
        blocked = {
            each.translation.path: each.obstacle
            for each in self.examined
            if each.obstacle and each.translation.exists
            if each.obstacle == BROKEN_SOURCE or each.file not in failing
        }
        return self.project.unread | blocked

    def _add(self, findings: list[FileFinding]) -> None:
        kept = self._unsuppressed(findings)
        self.present += kept
        self.findings += kept

    def _keep_new(self, earlier: Project, when: str) -> None:
        then = survey(earlier, self.checkers)
        pairs = counterparts(self.examined, then.examined)
        self.changes = {each: changes_in(each, pairs.get(each)) for each in self.examined}
        moved = {
            (old.file, old.translation.lang): (each.file, each.translation.lang)
            for each, old in pairs.items()
        }
        ledger = ledger_of(then.examined, earlier)
        before = len(self.findings)
        self.findings, removals = self._settled(
            {place: account for place, account in ledger.items() if place not in moved}
            | {moved[place]: account for place, account in ledger.items() if place in moved},
            when,
        )
        new = not_in(self.findings, list(_moved(then.findings, moved)))
        self.preexisting = before - len(new)
        untouched = {
            each
            for each, old in pairs.items()
            if each.translation.format.is_document and not (each.obstacle or old.obstacle)
            if _only_source_changed(
                each.translation.read(self.project.tree), old.translation.read(earlier.tree)
            )
        }
        self.findings = self._unsuppressed(list(with_stale(new, self.changes, untouched))) + removals

    def _settled(self, ledger: Ledger, when: str) -> tuple[list[FileFinding], list[FileFinding]]:
        findings, removals = with_gaps_settled(self.findings, self.examined, ledger, self.project, when)
        return findings, self._unsuppressed(removals)

    def _unsuppressed(self, findings: list[FileFinding]) -> list[FileFinding]:
        rules = self.project.settings.suppress
        kept = [finding for finding in findings if not any(rule.hides(finding) for rule in rules)]
        self.suppressed += len(findings) - len(kept)
        return kept


def _only_source_changed(now: tuple[bytes, bytes], then: tuple[bytes, bytes]) -> bool:
    return now[0] != then[0] and now[1] == then[1]


def _moved(
    findings: Sequence[FileFinding], moved: dict[tuple[str, str], tuple[str, str]]
) -> Iterator[FileFinding]:
    """Under the names that their files have today. Gaps are settled key by key."""
    for finding in findings:
        place = finding.file or "", finding.language or ""
        file, language = moved.get(place, place)
        if not is_summary(finding):
            yield finding.model_copy(update={"file": file, "language": language})
