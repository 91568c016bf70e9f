"""The production rules for one translation, set up in the same way for every tool.

The validators are imported on first use: a segment needs no file parser, and a server none at start.
"""

import difflib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

from mtprobe.identity import digest, signature
from mtprobe.meaning.checked import Checked
from mtprobe_validators import limits
from mtprobe_validators.context import Context, Policy
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import (
    DIMENSIONS,
    PRODUCTION_RULES_VERSION,
    Dimension,
    Finding,
    in_hypothesis,
)
from mtprobe_validators.formats import FORMATS, Format, find_format
from mtprobe_validators.language.tags import checked_tag
from mtprobe_validators.passage import Passage
from mtprobe_validators.prompsit import SCORER_VERSION

if TYPE_CHECKING:
    from mtprobe.meaning.stage import Meaning
    from mtprobe_validators.termbase.glossary import Glossary
    from mtprobe_validators.termbase.memory import Memory

Rules = Literal["production", "prompsit"]
Entries = Sequence[Mapping[str, Any]]

RULE_VERSIONS = {
    "production": f"production-{PRODUCTION_RULES_VERSION}",
    "prompsit": f"prompsit-{SCORER_VERSION}",
}


_fingerprints: "WeakKeyDictionary[Glossary | Memory, str]" = WeakKeyDictionary()


class Pair(NamedTuple):
    """A segment or a whole file, with its translation."""

    checker: "Checker"
    source: str
    hypothesis: str
    # What the rules found, where they have been run already.
    findings: list[Finding] | None = None
    # The only keys of a file whose meaning is to be judged. A document's passage goes by its translated text.
    keys: Collection[str] | None = None


@dataclass(frozen=True)
class Checker:
    """The production rules, set up for one language pair, format and terminology.

    It is plain data, so it can be sent to another process, which builds its own indexes.
    """

    context: Context
    format: Format | None = None

    def check(self, source: str, hypothesis: str) -> list[Finding]:
        if self.format is not None:
            return self._check_file(source, hypothesis, self.format)
        return _segment_rules()(source, hypothesis, self.context)

    @staticmethod
    def check_many(pairs: Iterable[Pair], meaning: "Meaning | None" = None) -> list[Checked]:
        """The rules on each pair, and then the meaning of all their passages together."""
        ruled = [
            (
                pair,
                pair.checker.check(pair.source, pair.hypothesis) if pair.findings is None else pair.findings,
            )
            for pair in pairs
        ]
        if meaning is None:
            return [Checked(findings) for _, findings in ruled]
        from mtprobe.meaning.subjects import Subject

        return meaning.check(
            [
                Subject(source, hypothesis, checker.context, checker.format, findings, keys)
                for (checker, source, hypothesis, _, keys), findings in ruled
            ]
        )

    def _check_file(self, source: str, hypothesis: str, format: Format) -> list[Finding]:
        from mtprobe_validators.files import check_file

        for name, text in (("source", source), ("hypothesis", hypothesis)):
            limits.DOCUMENT_SIZE.enforce(len(text.encode(errors="replace")), name)
        return check_file(source, hypothesis, format, self.context)

    def passages(self, source: str, hypothesis: str) -> list[Passage]:
        """The texts of a file, or the one text of a segment. Raises `InputError` if a file does not load."""
        if self.format is None:
            return [
                Passage(
                    source, hypothesis, span=in_hypothesis(0, len(hypothesis)), syntax=self.context.syntax
                )
            ]
        from mtprobe_validators.files import passages

        return passages(source, hypothesis, self.format, self.context)

    def for_file(self, format: Format, syntax: str | None) -> "Checker":
        return Checker(replace(self.context, syntax=syntax), format)

    def with_terminology(
        self,
        glossary: Entries | None = None,
        tm: Entries | None = None,
        glossary_path: str | Path | None = None,
        tm_path: str | Path | None = None,
    ) -> "Checker":
        if not (glossary or tm) and glossary_path is None and tm_path is None:
            return self
        from mtprobe.integrity.terminology.loading import load_glossary, load_memory

        languages = self.context.source_lang, self.context.target_lang
        terms = load_glossary(glossary or None, glossary_path, *languages) or self.context.glossary
        memory = load_memory(tm or None, tm_path, *languages) or self.context.memory
        return Checker(replace(self.context, glossary=terms, memory=memory), self.format)

    @cached_property
    def signature(self) -> str:
        return self.signature_with(None)

    def signature_with(self, meaning: "Meaning | None") -> str:
        context = self.context
        return signature(
            rules=RULE_VERSIONS["production"],
            langs=f"{context.source_lang}>{context.target_lang}",
            dimensions=",".join(sorted(context.dimensions)),
            format=self.format and self.format.name,
            syntax=context.syntax,
            policy=None if context.policy is Policy.FINISHED else context.policy,
            meaning=meaning and meaning.signature,
            **self.terminology_fingerprints(),
        )

    def terminology_fingerprints(self) -> dict[str, str | None]:
        context = self.context
        return {
            "glossary": None if context.glossary is None else _fingerprint(context.glossary),
            "tm": None if context.memory is None else _fingerprint(context.memory),
            "dnt": digest(sorted(context.do_not_translate))[:8] if context.do_not_translate else None,
        }


@cache
def _segment_rules() -> Callable[[str, str, Context], list[Finding]]:
    from mtprobe_validators.segment import check_segment

    return check_segment


@lru_cache(maxsize=1024)
def checker_for(
    target_lang: str,
    source_lang: str = "en",
    format: str | None = None,
    syntax: str | None = None,
    do_not_translate: tuple[str, ...] = (),
    dimensions: tuple[Dimension, ...] = (),
    policy: Policy = Policy.FINISHED,
) -> Checker:
    """A checker for settings as the user wrote them. Cached, as a job repeats a few settings many times."""
    context = Context(
        target_lang=checked_tag(target_lang),
        source_lang=checked_tag(source_lang, "source_lang"),
        syntax=_known_syntax(syntax),
        do_not_translate=tuple(term for term in do_not_translate if term.strip()),
        dimensions=frozenset(dimensions or DIMENSIONS),
        policy=policy,
    )
    return Checker(context, _known_format(format))


def official_signature(
    source_lang: str, target_lang: str, dimension: Dimension | None, meaning: "Meaning | None" = None
) -> str:
    return signature(
        rules=RULE_VERSIONS["prompsit"],
        langs=f"{source_lang}>{target_lang}",
        dimensions=dimension,
        meaning=meaning and meaning.signature,
    )


def project_signature(source_lang: str, checkers: Iterable[Checker], **settings: object) -> str:
    """One fingerprint stands for the glossaries of all the languages, and so for the other terminology."""
    used: dict[str, set[str]] = {"glossary": set(), "tm": set(), "dnt": set()}
    for checker in checkers:
        for name, fingerprint in checker.terminology_fingerprints().items():
            used[name].update([fingerprint] if fingerprint else ())
    joined = {name: digest(sorted(each))[:8] for name, each in used.items() if each}
    return signature(rules=RULE_VERSIONS["production"], source=source_lang, **joined, **settings)


def _known_format(format: str | None) -> Format | None:
    if not format:
        return None
    name = format.strip().lower().removeprefix(".")
    return find_format(name) or FORMATS[_one_of(name, FORMATS, "format", "Leave it out for a plain segment.")]


def _known_syntax(syntax: str | None) -> str | None:
    if not syntax:
        return None
    from mtprobe_validators.inline import SYNTAXES

    return _one_of(syntax.strip().lower(), SYNTAXES, "syntax", "Leave it out to have it inferred.")


def _one_of(name: str, valid: Collection[str], argument: str, advice: str) -> str:
    if name in valid:
        return name
    guess = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(name, list(valid), n=1))
    raise InputError(
        f"{argument}: {name[:40]!r} is unknown.{guess} Use one of: {', '.join(sorted(valid))}. {advice}"
    )


def _fingerprint(resource: "Glossary | Memory") -> str:
    """Cached by identity, so that a large memory is hashed once and not for every segment."""
    if resource not in _fingerprints:
        _fingerprints[resource] = digest([repr(entry) for entry in resource.entries])[:8]
    return _fingerprints[resource]
