"""A glossary, indexed by its source terms."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NotRequired

from typing_extensions import TypedDict

from mtprobe_validators.language.inflection import grammar_of
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.language.words import fold, folded_words, split_words
from mtprobe_validators.termbase.forms import Fit
from mtprobe_validators.termbase.lexicon import Lexicon, Match, bare, longest_first
from mtprobe_validators.termbase.loose import LooseSearch
from mtprobe_validators.termbase.once import built_once

_PART_OF_A_NAME = re.compile(r"(?<=\w[.@\\])|(?=[.@\\][a-z]{2})")
_BEFORE_A_VERB = re.compile(r"(?:^|[.!?:]|\b(?:to|please|can|cannot|will|must|should|not|you|we))\s*$", re.I)
_OBJECT = re.compile(r"\s+(?:an?|the|your|my|our|this|these|it|them|us)\b")


class GlossaryEntry(TypedDict):
    source: str
    target: str
    forbidden: NotRequired[list[str]]


@dataclass(eq=False)
class Concept:
    """All the entries for one source term. Any of their targets will do."""

    target_lang: str
    entries: list[GlossaryEntry] = field(default_factory=list)

    @property
    def source(self) -> str:
        return self.entries[0]["source"]

    @cached_property
    def approved(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entry["target"] for entry in self.entries if entry["target"]))

    @cached_property
    def forbidden(self) -> tuple[str, ...]:
        listed = (term for entry in self.entries for term in entry.get("forbidden", ()))
        return tuple(dict.fromkeys(term for term in listed if term not in self.approved))

    @cached_property
    def is_name(self) -> bool:
        """A name that stays as it is in every language."""
        return self.approved == (self.source,) and not self.source.islower()

    @cached_property
    def is_verb(self) -> bool:
        grammar = grammar_of(self.target_lang)
        targets = [bare(term) for term in self.approved]
        # German nouns end as verbs do, and only their capital tells them apart.
        cited = [term for term in targets if term.islower() or language_of(self.target_lang) != "de"]
        return any(grammar.verb_root(fold(term.partition(" ")[0])) for term in cited)

    @cached_property
    def renderings(self) -> Lexicon:
        """What may stand for the term in a translation, rightly or not."""
        return Lexicon({*self.approved, *self.forbidden, self.source}, self.target_lang)

    @cached_property
    def loose_searches(self) -> list[LooseSearch]:
        return [LooseSearch(term, self.target_lang) for term in self.approved]


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A term in a source text. It is not `certain` where the word may mean something else."""

    start: int
    end: int
    certain: bool


class Glossary:
    """Entries for one language pair. The index is built on first use."""

    def __init__(self, entries: Iterable[GlossaryEntry], source_lang: str, target_lang: str) -> None:
        self.entries = list(entries)
        self.source_lang = source_lang
        self.target_lang = target_lang

    def __reduce__(self) -> tuple[type["Glossary"], tuple[list[GlossaryEntry], str, str]]:
        """Another process gets the entries and builds its own index."""
        return Glossary, (self.entries, self.source_lang, self.target_lang)

    def relevant(self, source: str) -> list[GlossaryEntry]:
        """The entries whose terms occur in `source`, in the order in which they do."""
        return [entry for concept in self.occurrences(source) for entry in concept.entries]

    def occurrences(self, source: str) -> dict[Concept, list[Occurrence]]:
        """The terms in `source`. A term inside a longer one does not count."""
        matches = self._lexicon.find(source, split_words(source))
        found: dict[Concept, list[Occurrence]] = defaultdict(list)
        for match in longest_first(match for match in matches if _can_be_the_term(match, source)):
            concept = self._concepts[match.term]
            found[concept].append(
                Occurrence(match.start, match.end, self._is_certain(match, concept, source))
            )
        return found

    @built_once
    def _concepts(self) -> dict[str, Concept]:
        """Keyed by the first spelling of each term. An acronym is not the word that it spells."""
        concepts: dict[object, Concept] = defaultdict(lambda: Concept(self.target_lang))
        for entry in self.entries:
            term = bare(entry["source"])
            concepts[term if _is_acronym(term) else folded_words(term)].entries.append(entry)
        return {concept.source: concept for concept in concepts.values()}

    @built_once
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._concepts, self.source_lang)

    def _is_certain(self, match: Match, concept: Concept, source: str) -> bool:
        written = source[match.start : match.end]
        if concept.is_name:
            return match.fit > Fit.LIKELY and not written.islower()
        if language_of(self.source_lang) != "en":
            return match.fit > Fit.LIKELY
        if match.fit == Fit.LIKELY:
            return concept.is_verb and written.endswith(("ed", "ing"))
        return concept.is_verb or not _is_used_as_verb(match, source)


def _is_acronym(term: str) -> bool:
    return term.isupper() and len(term) <= 4


def _can_be_the_term(match: Match, source: str) -> bool:
    """`it` is not `IT`, and `account.json` holds no term."""
    if _is_acronym(match.term) and not source[match.start : match.end].removesuffix("s").isupper():
        return False
    named = (_PART_OF_A_NAME.match(source, at) for at in (match.start, match.end))
    return not (source[match.start].isascii() and source[match.start].islower() and any(named))


def _is_used_as_verb(match: Match, source: str) -> bool:
    """English makes verbs of nouns: "Book a table" does not hold the term "book"."""
    before = source[max(match.start - 12, 0) : match.start]
    return bool(_OBJECT.match(source, match.end) and _BEFORE_A_VERB.search(before))
