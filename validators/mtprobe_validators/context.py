"""What the production rules know about a translation besides its two texts."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from mtprobe_validators.findings import DIMENSIONS, Dimension

if TYPE_CHECKING:
    from mtprobe_validators.termbase.glossary import Glossary
    from mtprobe_validators.termbase.memory import Memory


class Policy(StrEnum):
    """How much is demanded of a translation."""

    # A project's files are work in progress: gaps are summed up, and what loaders survive is a warning.
    PROJECT = "project"
    # A translation handed in as done: a missing key is an error.
    FINISHED = "finished"
    # A benchmark must not reward copying, so a sentence left untranslated is an error as well.
    BENCHMARK = "benchmark"

    @property
    def is_finished(self) -> bool:
        return self is not Policy.PROJECT

    @property
    def fails_copying(self) -> bool:
        return self is Policy.BENCHMARK


@dataclass(frozen=True, slots=True)
class Context:
    """Settings shared by the segments of one job. Language tags are already normalised."""

    target_lang: str
    source_lang: str = "en"
    syntax: str | None = None
    glossary: "Glossary | None" = None
    memory: "Memory | None" = None
    do_not_translate: tuple[str, ...] = ()
    dimensions: frozenset[Dimension] = frozenset(DIMENSIONS)
    policy: Policy = Policy.FINISHED
    # Patterns of a project's own tokens, which a translation must keep as they are.
    tokens: tuple[str, ...] = ()
    # Set when the segment is one form of a plural: sample counts that select that form.
    plural_counts: tuple[float, ...] | None = None
