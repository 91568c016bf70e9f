"""Whether a translation renders each glossary term as it must."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mtprobe_validators.findings import Finding, Severity, in_hypothesis, in_source
from mtprobe_validators.language.words import folded_words, split_words
from mtprobe_validators.termbase.dictionary import different_words
from mtprobe_validators.termbase.forms import Fit
from mtprobe_validators.termbase.glossary import Concept, Glossary, Occurrence
from mtprobe_validators.termbase.lexicon import Match, longest_first
from mtprobe_validators.terms import rules
from mtprobe_validators.terms.repetition import is_replaced


def check_glossary(source: str, hypothesis: str, glossary: Glossary) -> list[Finding]:
    """Both texts are prose: markup is masked."""
    occurrences = glossary.occurrences(source)
    if not occurrences:
        return []
    translation = _Translation(hypothesis, list(occurrences), glossary.target_lang)
    return [
        finding
        for concept, places in occurrences.items()
        for finding in _check_concept(concept, places, source, translation)
    ]


class _Translation:
    """A translation, and where it has the approved and the wrong renderings of the source's terms."""

    def __init__(self, text: str, concepts: Sequence[Concept], lang: str) -> None:
        self.text = text
        self._lang = lang
        self._words = split_words(text)
        self._found = {concept: concept.renderings.find(text, self._words) for concept in concepts}
        self._approved_at: dict[int, list[Match]] = defaultdict(list)
        for concept, matches in self._found.items():
            for match in matches:
                if match.term in concept.approved:
                    for offset in range(match.start, match.end):
                        self._approved_at[offset].append(match)

    def written(self, match: Match) -> str:
        return self.text[match.start : match.end]

    def wrong(self, concept: Concept, terms: Sequence[str]) -> list[Match]:
        """Where `terms` stand, other than as part of the approved rendering of this or another term."""
        matches = (match for match in self._found[concept] if match.term in terms)
        return longest_first(match for match in matches if not self._is_excused(match))

    def approved(self, concept: Concept, wanted: int) -> list[Match]:
        matches = longest_first(match for match in self._found[concept] if match.term in concept.approved)
        if len(matches) < wanted and not concept.is_name:
            loose = (
                match for search in concept.loose_searches for match in search.find(self.text, self._words)
            )
            known = {offset for match in matches for offset in range(match.start, match.end)}
            fresh = longest_first(match for match in loose if known.isdisjoint(range(match.start, match.end)))
            # Here LIKELY means altered, which a compound found above is not.
            return [match._replace(fit=Fit.EXACT) for match in matches] + fresh
        return [match._replace(fit=Fit.EXACT) for match in matches]

    def is_surely(self, match: Match) -> bool:
        """Endings alone can make one word of two, so the dictionary has a say before anyone is accused."""
        if match.fit != Fit.INFLECTED:
            return match.fit == Fit.EXACT
        return not different_words(self.written(match), match.term, self._lang)

    def _is_excused(self, match: Match) -> bool:
        return any(self._outranks(rival, match) for rival in self._approved_at.get(match.start, ()))

    def _outranks(self, approved: Match, wrong: Match) -> bool:
        if approved.end < wrong.end:
            return False
        if (approved.start, approved.end) != (wrong.start, wrong.end):
            return True
        if folded_words(approved.term) == folded_words(wrong.term):
            # A glossary can forbid a mere spelling of its own term, such as Github.
            return approved.term == wrong.term or _composed(self.written(wrong)) != _composed(wrong.term)
        return (approved.fit, len(approved.term)) >= (wrong.fit, len(wrong.term))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _check_concept(
    concept: Concept, places: Sequence[Occurrence], source: str, translation: _Translation
) -> Iterator[Finding]:
    forbidden = translation.wrong(concept, concept.forbidden)
    taken = {offset for match in forbidden for offset in range(match.start, match.end)}
    approved = [match for match in translation.approved(concept, len(places)) if match.start not in taken]
    lacking = len({match.start for match in approved}) < len(places) and bool(concept.approved)
    accused = [match for match in forbidden if lacking or translation.is_surely(match)]
    if accused:
        yield from (_forbidden(concept, match, places, translation) for match in accused)
    elif not approved and concept.approved:
        yield _missing(concept, places, translation)
    elif lacking:
        yield _fewer(concept, places, approved, source, translation)
    elif altered := [match for match in approved if match.fit == Fit.LIKELY]:
        yield _altered(concept, altered[0], translation)
    elif mixed := _second_rendering(approved):
        yield rules.TERM_INCONSISTENT.finding(
            f"{concept.source!r} is translated as both {approved[0].term!r} and {mixed.term!r}. "
            "The glossary allows either; keep to one.",
            in_hypothesis(mixed.start, mixed.end),
            expected=approved[0].term,
            found=translation.written(mixed),
            severity="warning",
        )


def _second_rendering(approved: Sequence[Match]) -> Match | None:
    terms_at: dict[int, set[str]] = defaultdict(set)
    for match in approved:
        terms_at[match.start].add(match.term)
    return next((m for m in approved if terms_at[m.start].isdisjoint(terms_at[approved[0].start])), None)


def _choices(concept: Concept) -> str:
    return " or ".join(map(repr, concept.approved))


def _severity(places: Sequence[Occurrence]) -> Severity:
    return "error" if any(place.certain for place in places) else "warning"


def _forbidden(
    concept: Concept, match: Match, places: Sequence[Occurrence], translation: _Translation
) -> Finding:
    advice = f" Use {_choices(concept)}." if concept.approved else ""
    return rules.TERM_FORBIDDEN.finding(
        f"The glossary forbids {match.term!r} as a translation of {concept.source!r}.{advice}",
        in_hypothesis(match.start, match.end),
        expected=next(iter(concept.approved), None),
        found=translation.written(match),
        fix=_repair(concept, match, translation),
        severity="error" if translation.is_surely(match) else _severity(places),
    )


def _repair(concept: Concept, match: Match, translation: _Translation) -> str | None:
    """Another word needs its own ending and article, so only a respelling has one right repair."""
    if len(concept.approved) != 1 or translation.written(match) != match.term:
        return None
    same = "".join(folded_words(match.term)) == "".join(folded_words(concept.approved[0]))
    return concept.approved[0] if same else None


def _left_untranslated(concept: Concept, translation: _Translation) -> Match | None:
    return next(
        (match for match in translation.wrong(concept, [concept.source]) if match.fit > Fit.LIKELY), None
    )


def _missing(concept: Concept, places: Sequence[Occurrence], translation: _Translation) -> Finding:
    place = next((place for place in places if place.certain), places[0])
    left = _left_untranslated(concept, translation)
    if concept.is_name:
        message = f"The glossary keeps {concept.source!r} as it is, but the translation lacks it."
    else:
        problem = "it was left untranslated" if left else "the translation has no form of that"
        message = f"The glossary translates {concept.source!r} as {_choices(concept)}, but {problem}."
    return rules.TERM_MISSING.finding(
        message,
        in_hypothesis(left.start, left.end) if left else in_source(place.start, place.end),
        expected=concept.approved[0],
        found=translation.written(left) if left else None,
        severity=_severity(places),
    )


def _fewer(
    concept: Concept,
    places: Sequence[Occurrence],
    approved: Sequence[Match],
    source: str,
    translation: _Translation,
) -> Finding:
    count = len(approved)
    left = _left_untranslated(concept, translation)
    proven = left or is_replaced(places, approved, source, translation.text, concept.target_lang)
    return rules.TERM_INCONSISTENT.finding(
        f"{concept.source!r} occurs {len(places)} times, but {_choices(concept)} only {count}. "
        "Use the glossary's term each time" + ("." if proven else ", unless a pronoun stands for it."),
        in_hypothesis(left.start, left.end) if left else in_source(places[-1].start, places[-1].end),
        expected=concept.approved[0],
        found=translation.written(left) if left else None,
        severity="error" if proven and sum(place.certain for place in places) > count else "warning",
    )


def _altered(concept: Concept, match: Match, translation: _Translation) -> Finding:
    written = translation.written(match)
    return rules.TERM_ALTERED.finding(
        f"The glossary translates {concept.source!r} as {match.term!r}; the translation has {written!r}.",
        in_hypothesis(match.start, match.end),
        expected=match.term,
        found=written,
    )
