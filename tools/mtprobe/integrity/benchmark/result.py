"""What `run_dataset` returns: a verdict for each record, and pass rates that are never pooled."""

from operator import not_
from typing import Any, Final, Literal

from pydantic import BaseModel, Field

from mtprobe.integrity.checker import Rules
from mtprobe.runs.types import Item, Run
from mtprobe_validators.findings import Aspect, Dimension, Finding

GroupKind = Literal["dimension", "track", "behaviour", "language", "category", "failure_class"]

MEANING: Final = "meaning"


class DatasetItem(Item):
    """One record and its translation; never its reference.

    `passed` is None where there is no verdict: the record awaits its translation, is `not_applicable`,
    or broke no gate but has `unjudged` ones. A record with an `error` has `passed` False.
    """

    item_id: str
    target_lang: str
    # None for a plain record that names no dimension: all that apply are checked.
    dimension: Dimension | None = None
    # One of D5's tracks or, in the behaviour suite, the behaviour.
    track: str | None = None
    category: str | None = None
    # Which of the `repeats` this is, from 0.
    repeat: int = Field(default=0, exclude_if=not_)
    source: str
    hypothesis: str | None = None
    passed: bool | None = None
    failure_class: str | None = None
    findings: list[Finding] = Field(default_factory=list)
    # Whether `meaning` found no fault, not even a warning. None where it did not judge.
    meaning_passed: bool | None = None
    # Against the record's reference, from 0 to 100.
    chrf: float | None = None
    # The source is an empty line, or is about a glossary or memory that the translator cannot take.
    not_applicable: bool = Field(default=False, exclude_if=not_)

    # Under the official rules.
    gates: dict[str, bool] | None = None
    severity: str | None = None
    unjudged: list[str] | None = None
    # The second opinion, with its findings where it fails what the official rules pass.
    production_passed: bool | None = None
    production_findings: list[Finding] | None = None

    # What the translator needs to know, while the record awaits its translation.
    source_lang: str | None = None
    format: str | None = None
    glossary: list[dict[str, Any]] | None = None
    tm: list[dict[str, Any]] | None = None
    do_not_translate: list[str] | None = None

    @property
    def key(self) -> str:
        """That of its record, which its repeats share."""
        return self.id.rpartition("#")[0] if self.repeat else self.id

    @property
    def behaviour(self) -> str | None:
        return None if self.dimension else self.track

    @property
    def intact(self) -> bool | None:
        """The verdict of the rules alone, without that on meaning. A behaviour has one verdict for both."""
        if (
            self.passed is False
            and self.meaning_passed is False
            and self.gates is None
            and not self.behaviour
        ):
            return all(finding.dimension == MEANING for finding in self.faults)
        return self.passed

    @property
    def faults(self) -> list[Finding]:
        """The errors, and every doubt about the meaning."""
        return [f for f in self.findings if f.severity == "error" or f.dimension == MEANING]

    @property
    def disputed(self) -> bool:
        """Whether the production rules disagree with the official verdict."""
        return None not in (self.passed, self.production_passed) and self.passed != self.production_passed

    def concern(self) -> float:
        if self.error:
            return 1.0
        if self.passed is False:
            return 3.0 if self.severity == "Critical" else 2.0
        if self.meaning_passed is False:
            return 1.5
        return 0.5 if self.disputed else 0.0

    def labels(self) -> set[str]:
        names = {
            self.item_id,
            self.target_lang,
            self.dimension,
            self.track,
            self.category,
            self.failure_class,
        }
        states = {
            MEANING: self.meaning_passed is False,
            "disputed": self.disputed,
            "unjudged": bool(self.unjudged),
            "not_applicable": self.not_applicable,
        }
        codes = {finding.code for finding in self.findings}
        return {name for name in names if name} | codes | {name for name, holds in states.items() if holds}


class Group(BaseModel):
    """A pass rate. `kind` says what the records share, and `name` which value of it.

    Every group lies within one dimension and, in D5, one track, so no number merges tracks.
    The dimension `meaning` stands beside the others, and counts the same records again.
    `total` includes `errors` and `unjudged`, and leaves out what is `not_applicable`. For a failure
    class it is the records that could have shown the class, and `passed` those that did not show it.
    """

    kind: GroupKind
    name: str
    dimension: Aspect | None = None
    track: str | None = None
    total: int
    passed: int
    errors: int
    pass_rate: float | None
    # 95% Wilson interval, as [low, high].
    interval: list[float] | None
    unjudged: int | None = None
    not_applicable: int | None = None
    # How many verdicts the production rules dispute, under the official rules.
    disputed: int | None = None
    # The pass rate of each of the `repeats`.
    repeat_rates: list[float] | None = None

    @property
    def failed(self) -> int:
        """How many were translated, judged and found wanting."""
        return self.total - self.passed - self.errors - (self.unjudged or 0)

    @property
    def scope(self) -> str:
        """`D1`, `D5 glossary`, `meaning`, a behaviour, or `segments` for plain records."""
        return scope_name(self.dimension, self.track)


def scope_name(dimension: str | None, track: str | None) -> str:
    return " ".join(filter(None, (dimension, track))) or "segments"


class Scores(BaseModel):
    """sacreBLEU's corpus scores, from 0 to 100, over the `records` that have a reference."""

    chrf: float
    bleu: float
    records: int
    chrf_signature: str
    bleu_signature: str
    # The same two for each language, where there are several.
    languages: dict[str, dict[str, float]] | None = None


class DatasetRun(Run[DatasetItem]):
    """A dataset scored. While `awaiting_translations`, the items are the records still to translate."""

    item_type = DatasetItem

    tool: str = "run_dataset"
    dataset: str
    # The `name` given; else that of the translator or of the aligned file of outputs,
    # or `hypotheses`, `references`, `recorded outputs` or `agent`.
    system: str
    rules: Rules
    scores: Scores | None = None
    # Headlines first: each dimension and D5 track; then failure classes, languages and categories.
    groups: list[Group] = Field(default_factory=list)
    # The outputs as {item_id, target_lang, hypothesis} lines, the benchmark's submission shape.
    submission_path: str | None = None
    # What a dry run found that the job would send to the translator.
    calls_needed: int | None = None

    def headline_groups(self) -> list[Group]:
        """The dimensions, D5's tracks or the behaviours, which hold every record once; then meaning."""
        return [group for group in self.groups if group.kind in ("dimension", "track", "behaviour")]

    def rates_behaviours(self) -> bool:
        """Whether it is a run of the behaviour suite in which every output has its verdict."""
        groups = [group for group in self.groups if group.kind == "behaviour"]
        return bool(groups) and not any(group.unjudged for group in groups)

    def headline(self) -> str:
        rates = [f"{g.scope} {g.pass_rate:.0%}" for g in self.headline_groups() if g.pass_rate is not None]
        rates += [f"chrF {self.scores.chrf:.1f}"] if self.scores else []
        return f"{self.system} on {self.dataset}: {', '.join(rates) or super().headline()}"
