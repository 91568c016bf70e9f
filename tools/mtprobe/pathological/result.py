"""What a search for pathological pairs returns."""

from typing import ClassVar, Literal, get_args

from pydantic import BaseModel, Field

from mtprobe.runs.types import Item, Run

Kind = Literal["replace", "remove", "negation", "number", "quantifier", "antonym", "modal"]
Tier = Literal["likely", "review", "near"]
Faulty = Literal["first", "second", "both"]
Verdict = Literal["issues", "no_issues", "inconclusive"]

TIERS: tuple[Tier, ...] = get_args(Tier)


class PathologicalItem(Item):
    """A pair of sentences and, once they are translated, an issue in the paper's five rows."""

    source: str
    variant: str
    kind: Kind
    # Where the two differ, as half-open code-point offsets. A removal leaves an empty span.
    source_span: tuple[int, int]
    variant_span: tuple[int, int]
    # Set when two variants collided with each other: the sentence that both were made from.
    original: str | None = None

    translation: str | None = None
    # Set where the variant's translation is not the same: in the tier `near`, and for an ignored edit.
    variant_translation: str | None = None
    tier: Tier | None = None
    reason: str | None = None
    # The lower of the two directions' probabilities of entailment: near 1 for a paraphrase.
    entailment: float | None = None
    # The issue's rank, from 1. Ready-made pairs that collide at one position share it.
    issue: int | None = None
    # The other edits that collided at this position, each as "old → new".
    also: list[str] | None = None

    # These are model-judged. The sentence that was mistranslated, and the words of it that left no trace.
    faulty: Faulty | None = None
    lost_words: list[str] | None = None
    # The back-translation.
    meaning: str | None = None

    def concern(self) -> float:
        if self.tier is None:
            return 0.0
        return len(TIERS) - TIERS.index(self.tier) + 1 / (1 + (self.issue or 0))

    def labels(self) -> set[str]:
        return {self.kind, self.tier} if self.tier else {self.kind}


class KindGroup(BaseModel):
    """One kind of edit: how many pairs it made, how many were compared, and the `likely` issues."""

    kind: Kind
    pairs: int
    tested: int = 0
    likely: int = 0


class PathologicalRun(Run[PathologicalItem]):
    """`total` counts pairs, and `done` those compared. Until variants are made, both count sentences."""

    item_type: ClassVar[type[Item]] = PathologicalItem

    tool: str = "generate_pathological_pairs"
    # None until there are translations to compare.
    verdict: Verdict | None = None
    # Issues in each tier.
    issues: dict[Tier, int] | None = None
    sentences: int = 0
    # The share of all pairs that were compared, and of the edited positions with at least one.
    coverage: float | None = None
    position_coverage: float | None = None
    # Whether the translator gave the same answers when asked again; None if that was not tested.
    deterministic: bool | None = None
    # Whether each text was translated on its own. False for supplied translations.
    isolated: bool | None = None
    # The budget, which holds for all the calls that worked on this run together.
    max_calls: int | None = None
    # In a dry run: the most texts that the call would send.
    calls_needed: int | None = None
    groups: list[KindGroup] = Field(default_factory=list)

    def headline(self) -> str:
        if self.issues is None:
            return f"{self.total:,} pairs" if self.status == "complete" else super().headline()
        found = ", ".join(f"{count} {tier}" for tier, count in self.issues.items() if count)
        outcome = found or (self.verdict or "nothing so far").replace("_", " ")
        return f"{outcome} in {self.done:,} of {self.total:,} pairs"
