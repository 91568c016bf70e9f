"""What `list_strings` returns."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from mtprobe.integrity.project.result import Unread
from mtprobe_validators.termbase.glossary import GlossaryEntry

Status = Literal["missing", "stale", "changed"]


class ListedString(BaseModel):
    """A resource file's string, or a document's passage, which has no `key`. Paths are relative to `root`."""

    file: str
    key: str | None
    language: str
    status: Status
    source: str
    translation: str | None
    comment: str | None
    plural_forms: list[str] = Field(description="The CLDR categories that the language needs.")
    line: int | None = None
    source_file: str | None = None
    source_line: int | None = None
    source_forms: dict[str, str] | None = Field(default=None, description="A plural's forms, by their names.")
    translation_forms: dict[str, str] | None = None
    previous_source: str | None = Field(default=None, description="What a stale translation was made from.")
    precedent: str | None = Field(default=None, description="How the same source is translated elsewhere.")
    glossary: list[GlossaryEntry] | None = None
    # The keys of `Habit.terms` that this source has.
    terms: tuple[str, ...] = Field(default=(), exclude=True, repr=False)


class Habit(BaseModel):
    """How the project writes in one language."""

    address: str | None = Field(description="The form of address, such as du or Sie, if one prevails.")
    address_counts: dict[str, int] = Field(description="How many texts show each form.")
    terms: dict[str, str] = Field(description="How it has rendered the words of the listed sources.")


class StringList(BaseModel):
    """`counts` cover every language asked about; only `strings` is filtered and paged."""

    counts: dict[str, dict[Status, int]]
    preexisting: int = Field(default=0, description="Strings that were already missing or stale at `since`.")
    unread: list[Unread] = []
    root: str
    notes: list[str] = []
    habits: dict[str, Habit]
    strings: list[ListedString]

    def habits_for(self, strings: Sequence[ListedString]) -> dict[str, Habit]:
        """The part of `habits` that concerns some of the strings."""
        terms: dict[str, dict[str, str]] = {}
        for each in strings:
            known = self.habits[each.language].terms
            terms.setdefault(each.language, {}).update((term, known[term]) for term in each.terms)
        return {lang: self.habits[lang].model_copy(update={"terms": some}) for lang, some in terms.items()}
