"""What `score_contrastive` returns: a verdict for each case, and accuracy by phenomenon."""

from typing import Literal

from pydantic import BaseModel, Field

from mtprobe.runs.types import Item, Run

Method = Literal["likelihood", "scores", "forced_choice"]
Flag = Literal["too_long", "empty", "identical", "unknown_token"]
GroupKind = Literal["phenomenon", "distance", "frequency", "language"]


class ContrastiveItem(Item):
    """A correct translation against its wrong variants. One with an `error` has no scores, and fails."""

    phenomenon: str
    source: str
    correct: str
    incorrect: list[str]
    correct_score: float | None = None
    incorrect_scores: list[float] = Field(default_factory=list)
    passed: bool = False
    # How far the correct translation is ahead of its best rival, whichever way the scores run. 0 is a tie.
    margin: float | None = None
    flags: list[Flag] = Field(default_factory=list)
    target_lang: str | None = None
    # LingEval97's annotations.
    distance: int | None = None
    frequency: int | None = None
    # With `discrepancy`: the model's own translation, and how far it scores above the best variant.
    translation: str | None = None
    discrepancy: float | None = None

    def concern(self) -> float:
        if self.passed:
            return 0.0
        return 0.5 if self.margin is None else 1.0 - self.margin

    def labels(self) -> set[str]:
        names = {self.phenomenon, self.target_lang, *self.flags, "tie" if self.margin == 0 else None}
        return {name for name in names if name}


class Group(BaseModel):
    """The accuracy of the cases that share something. `total` includes `errors`."""

    kind: GroupKind
    name: str
    total: int
    correct: int
    accuracy: float
    # 95% Wilson interval, as [low, high].
    interval: list[float] | None
    ties: int
    errors: int
    mean_margin: float | None
    discrepancy: float | None = None


class Flagged(BaseModel):
    """Cases whose verdict needs care. `ids` names the first; the flag, as a filter, finds them all."""

    flag: Flag
    count: int
    ids: list[str]


class ContrastiveRun(Run[ContrastiveItem]):
    """A test set scored. `accuracy` is `correct` over `done`, which includes `errors`."""

    item_type = ContrastiveItem

    tool: str = "score_contrastive"
    testset: str
    # The model's name or `scores`; None while the sentences await their scores.
    system: str | None = None
    method: Method = "likelihood"
    # What is counted and what a tie is, in words.
    protocol: str = ""
    correct: int = 0
    accuracy: float | None = None
    interval: list[float] | None = None
    ties: int = 0
    mean_margin: float | None = None
    median_margin: float | None = None
    discrepancy: float | None = None
    flagged: list[Flagged] = Field(default_factory=list)
    # Phenomena first, the weakest leading; then languages, distances and frequencies.
    groups: list[Group] = Field(default_factory=list)
    # Where and how a local model ran.
    computed_on: str | None = None
    # The folder of sentences to score, when there was neither a model nor scores.
    export_path: str | None = None
    # The direction in which the exported sentences' scores will be read, unless the caller sets another.
    higher_is_better: bool | None = None
    # What a dry run found that the job would send to the model.
    calls_needed: int | None = None

    def headline(self) -> str:
        if self.accuracy is None:
            return f"{self.testset}: {super().headline()}"
        return f"{self.system} on {self.testset}: {self.correct}/{self.done} ({self.accuracy:.1%})"
