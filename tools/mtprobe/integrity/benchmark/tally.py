"""Counts verdicts into groups, each within one dimension and one track."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mtprobe.integrity.behaviour.suite import BEHAVIOURS
from mtprobe.integrity.benchmark.opportunities import ANY_RECORD, needed_by, offered_by
from mtprobe.integrity.benchmark.result import MEANING, DatasetItem, Group, GroupKind, scope_name
from mtprobe.integrity.cases import Case
from mtprobe.stats.intervals import wilson_interval
from mtprobe_validators import prompsit
from mtprobe_validators.findings import Aspect

Scope = tuple[Aspect | None, str | None]

# The benchmark's two headline tracks come before its diagnostic ones.
_TRACK_ORDER = (None, "glossary", "tm", *BEHAVIOURS)


@dataclass(slots=True)
class _Count:
    total: int = 0
    passed: int = 0
    errors: int = 0
    unjudged: int = 0
    not_applicable: int = 0
    disputed: int = 0

    def add(self, item: DatasetItem, passed: bool | None, times: int = 1) -> None:
        if item.not_applicable:
            self.not_applicable += times
            return
        self.total += times
        self.passed += times * (passed is True)
        self.errors += times * (item.error is not None)
        self.unjudged += times * (passed is None)

    def rate(self) -> float | None:
        """None where no record could be confirmed: 0 would read as failure."""
        if not self.total or (self.unjudged and not self.passed):
            return None
        return self.passed / self.total

    def interval(self, repeats: int) -> list[float] | None:
        """Repeats of a record are not fresh evidence, and an unjudged record may have gone either way."""
        records = -(-self.total // repeats)
        low, high = (
            wilson_interval(round(passed * records / (self.total or 1)), records)
            for passed in (self.passed, self.passed + self.unjudged)
        )
        return [low[0], high[1]] if low and high else None


def _counts() -> defaultdict[str, _Count]:
    return defaultdict(_Count)


@dataclass(slots=True)
class _ScopeCounts:
    whole: _Count = field(default_factory=_Count)
    repeats: defaultdict[int, _Count] = field(default_factory=lambda: defaultdict(_Count))
    languages: defaultdict[str, _Count] = field(default_factory=_counts)
    categories: defaultdict[str, _Count] = field(default_factory=_counts)
    # The records that offer each opportunity, and the opportunity that each failure class needs.
    exposed: defaultdict[str, _Count] = field(default_factory=_counts)
    needs: dict[str, str] = field(default_factory=dict)
    shown: Counter[str] = field(default_factory=Counter)
    # Records that showed a class although they seemed to offer it no opportunity.
    unforeseen: Counter[str] = field(default_factory=Counter)
    in_doubt: Counter[str] = field(default_factory=Counter)

    def add(self, case: Case, item: DatasetItem, passed: bool | None, *, disputed: bool = False) -> None:
        categories = (self.categories[category] for category in case.categories)
        for count in (self.whole, self.repeats[item.repeat], self.languages[item.target_lang], *categories):
            count.add(item, passed)
            count.disputed += disputed

    def failure_classes(self) -> dict[str, _Count]:
        counts = {}
        for name, opportunity in self.needs.items():
            # A class that no record is tagged with, such as missing_entity, is open to them all.
            base = self.exposed.get(opportunity, self.whole)
            total = base.total + (0 if base is self.whole else self.unforeseen[name])
            passed = total - base.errors - self.shown[name] - self.in_doubt[name]
            counts[name] = _Count(total, passed, base.errors, unjudged=self.in_doubt[name])
        return counts


class Tally:
    def __init__(self, *, official: bool, repeats: int = 1, meaning: bool = False) -> None:
        self._official = official
        self._repeats = repeats
        self._meaning = meaning
        self._scopes: defaultdict[Scope, _ScopeCounts] = defaultdict(_ScopeCounts)

    def add(self, case: Case, item: DatasetItem) -> None:
        scope = self._scopes[item.dimension, item.track]
        scope.add(case, item, item.intact, disputed=item.disputed)
        if not item.not_applicable:
            self._add_failure_classes(scope, case, item)
            if self._meaning and not item.behaviour:
                self._add_meaning(self._scopes[MEANING, None], case, item)

    def add_alike(self, item: DatasetItem, times: int) -> None:
        """Count `times` records with this verdict, in their headline only."""
        whole = self._scopes[item.dimension, item.track].whole
        whole.add(item, item.intact, times)
        whole.disputed += times * item.disputed

    def _add_meaning(self, scope: _ScopeCounts, case: Case, item: DatasetItem) -> None:
        passed = False if item.error else item.meaning_passed
        scope.add(case, item, passed)
        if passed is not None:
            scope.exposed[ANY_RECORD].add(item, passed)
        for code in {finding.code for finding in item.findings if finding.dimension == MEANING}:
            scope.needs[code] = ANY_RECORD
            scope.shown[code] += 1

    def _add_failure_classes(self, scope: _ScopeCounts, case: Case, item: DatasetItem) -> None:
        if self._official and case.official:
            offered = set(case.official.failure_opportunity_tags)
            shown = {name: name for name in prompsit.classes_shown(item.gates, item.failure_class, offered)}
            scope.needs.update({name: name for name in offered})
            if item.passed is None:
                scope.in_doubt.update(offered & prompsit.classes_in_doubt(item.unjudged or ()))
        else:
            offered = offered_by(case)
            faults = (fault for fault in item.faults if item.behaviour or fault.dimension != MEANING)
            shown = {fault.code: ANY_RECORD if item.behaviour else needed_by(fault) for fault in faults}
        for opportunity in offered:
            exposed = scope.exposed[opportunity]
            exposed.total += 1
            exposed.errors += item.error is not None
        for name, opportunity in shown.items():
            scope.needs.setdefault(name, opportunity)
            scope.shown[name] += 1
            scope.unforeseen[name] += scope.needs[name] not in offered

    def groups(self) -> list[Group]:
        """Headlines first; then failure classes from the most frequent, languages and categories."""
        scopes = sorted(self._scopes.items(), key=lambda pair: _scope_order(pair[0]))
        groups = [self._headline(scope, counts) for scope, counts in scopes]
        classes = [g for scope, c in scopes for g in self._parts("failure_class", scope, c.failure_classes())]
        groups += sorted(classes, key=lambda group: -group.failed)
        for scope, counts in scopes:
            groups += self._parts("language", scope, counts.languages)
        for scope, counts in scopes:
            groups += self._parts("category", scope, counts.categories)
        return groups

    def _headline(self, scope: Scope, counts: _ScopeCounts) -> Group:
        track = scope[1]
        kind: GroupKind = "dimension" if not track else "track" if scope[0] else "behaviour"
        group = self._group(kind, track or scope_name(*scope), scope, counts.whole)
        if self._repeats > 1:
            rates = (count.rate() for _, count in sorted(counts.repeats.items()))
            group.repeat_rates = [round(rate, 4) for rate in rates if rate is not None] or None
        return group

    def _parts(self, kind: GroupKind, scope: Scope, counts: dict[str, _Count]) -> Iterator[Group]:
        return (self._group(kind, name, scope, count) for name, count in sorted(counts.items()))

    def _group(self, kind: GroupKind, name: str, scope: Scope, count: _Count) -> Group:
        return Group(
            kind=kind,
            name=name,
            dimension=scope[0],
            track=scope[1],
            total=count.total,
            passed=count.passed,
            errors=count.errors,
            pass_rate=count.rate(),
            interval=count.interval(self._repeats),
            unjudged=count.unjudged or None,
            not_applicable=count.not_applicable or None,
            disputed=count.disputed or None,
        )


def headlines_of(verdicts: Iterable[tuple[DatasetItem, int]]) -> list[Group]:
    tally = Tally(official=False)
    for item, times in verdicts:
        tally.add_alike(item, times)
    return tally.groups()


def _scope_order(scope: Scope) -> tuple[str, int, str]:
    place = _TRACK_ORDER.index(scope[1]) if scope[1] in _TRACK_ORDER else len(_TRACK_ORDER)
    return scope[0] or "", place, scope[1] or ""
