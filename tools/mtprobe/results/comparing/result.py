"""What `compare_runs` returns."""

from typing import Literal

from pydantic import BaseModel

Winner = Literal["baseline", "candidate"]


class Difference(BaseModel):
    """Two pass rates on the same items. `difference` is the candidate's less the baseline's."""

    scope: str
    total: int
    baseline_rate: float
    candidate_rate: float
    difference: float
    interval: list[float]
    p_value: float
    significant: bool = False


class Change(BaseModel):
    """An item whose verdict differs. `reason` is why the failing side failed."""

    id: str
    scope: str
    target_lang: str | None
    source: str
    baseline: str | None
    candidate: str | None
    reason: str | None


class Standing(BaseModel):
    """One system's row of a ranking. Shares run from 0 to 1; a column that was not measured is None."""

    rank: int
    name: str
    run_id: str
    # Every system of a cluster is significantly better than all of the later ones. None without a test.
    cluster: int | None = None
    # The best and the worst rank that the tests leave open.
    places: list[int] | None = None
    # The value of the column that ranks, and its 95% interval.
    score: float
    interval: list[float] | None = None

    chrf: float | None = None
    bleu: float | None = None
    no_fault: float | None = None
    # The pass rate of each dimension and each track of D5.
    integrity: dict[str, float] | None = None
    # The same for each behaviour of the behaviour suite.
    behaviours: dict[str, float] | None = None
    wrong_language: float | None = None
    meaning_faults: float | None = None
    # Of a contrastive run.
    accuracy: float | None = None
    # For one text: the mean of input and output tokens together, and the median wait.
    tokens: float | None = None
    latency_ms: float | None = None
    # Of 1,000 texts, at the prices in the translator's profile.
    cost: float | None = None

    def value(self, column: str) -> float | None:
        values: dict[str, float | None] = dict(self) | (self.integrity or {}) | (self.behaviours or {})
        return values.get(column)


class Comparison(BaseModel):
    """Any runs have a `ranking`. The fields from `better` on are filled where there are just two.

    `difference`, `interval` and `p_value` are those of the first of `groups`.
    """

    verdict: str
    comparable: bool
    incomparable_because: list[str]
    ranked_by: str
    # Best first.
    ranking: list[Standing]
    # The items that every run judged.
    paired: int
    notes: list[str] = []
    signature: str
    report_path: str | None = None

    better: Winner | None = None
    significant: bool | None = None
    difference: float | None = None
    interval: list[float] | None = None
    p_value: float | None = None
    # The settings in which the two systems differ.
    differences: list[str] = []
    baseline_run_id: str | None = None
    candidate_run_id: str | None = None
    broken_count: int | None = None
    fixed_count: int | None = None
    groups: list[Difference] = []
    newly_broken: list[Change] = []
    newly_fixed: list[Change] = []
