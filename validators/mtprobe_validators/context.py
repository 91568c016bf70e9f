"""What the production rules know about a translation besides its two texts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from mtprobe_validators.findings import DIMENSIONS, Dimension

if TYPE_CHECKING:
    from mtprobe_validators.termbase.glossary import Glossary
    from mtprobe_validators.termbase.memory import Memory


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
    # A benchmark must not reward copying, so there a sentence left untranslated is an error.
    copying_fails: bool = False
    # Set when the segment is one form of a plural: sample counts that select that form.
    plural_counts: tuple[float, ...] | None = None
