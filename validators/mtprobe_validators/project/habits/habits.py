"""What one language's strings agree on, and where a string departs from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from mtprobe_validators.findings import Finding
from mtprobe_validators.language.address import Mark, marks_of_address, may_mix_forms
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.language.terms import terms_of
from mtprobe_validators.project.habits.departures import replaces_term, same_wording
from mtprobe_validators.project.habits.renderings import Renderings
from mtprobe_validators.project.habits.usage import Usage
from mtprobe_validators.project.rules import ADDRESS_DIFFERS, TERM_DIFFERS, WORDING_DIFFERS


class _Bar(NamedTuple):
    """What a warning about wording asks for."""

    # How many other strings render the term alike, and their share of all that have it.
    agreement: tuple[int, float]
    association: float
    # A long text always has a word to spare.
    most_words: int
    # How many other strings have the same source, if it has one word, two, three, or more.
    precedents: tuple[int, ...]


# Shipped strings are many and were seen by users. New ones are few, and their author is at hand.
_FOR_OLD = _Bar((4, 0.95), 0.75, 8, (3, 2, 2, 2))
_FOR_NEW = _Bar((4, 0.9), 0.6, 25, (2, 2, 1, 1))
_FOR_ADDRESS = 4, 0.9
# Advice asks for less than a warning does.
_FOR_ADVICE = 2, 0.66
_LONGEST_QUOTE = 200


class Habits:
    """A text that is not new is one of `usages`, and is judged by the others alone."""

    def __init__(self, usages: Iterable[Usage], source_lang: str, lang: str) -> None:
        # A copy of the source shows nothing.
        self._usages = Counter(usage for usage in usages if usage.text != usage.source)
        self._lang = lang
        self._knows_nouns = language_of(source_lang) == "en"

    @cached_property
    def address_counts(self) -> Counter[str]:
        return Counter(mark.form for marks in self._marks.values() for mark in marks)

    def usual_address(self) -> str | None:
        counts = self.address_counts
        return next((form for form in counts if _agree(counts[form], counts.total(), _FOR_ADVICE)), None)

    def usual_terms(self, source: str) -> dict[str, str]:
        """Of nouns, and of words that are a string by themselves. Others merge with their neighbours."""
        known = self._renderings
        terms = [term for term in terms_of(source) if known.count(term) > 1]
        if self._knows_nouns:
            terms = [term for term in terms if known.is_noun(term) or known.stands_alone(term)]
        renderings = map(known.of, terms)
        return {
            each.term: self._renderings.wording(each)
            for each in renderings
            if each and _agree(each.uses, each.total, _FOR_ADVICE)
        }

    def precedent(self, source: str) -> str | None:
        """The commonest translation of the very same source."""
        usage = max(self._by_source.get(source, ()), key=self._usages.__getitem__, default=None)
        return usage.translation if usage else None

    def departures(self, usage: Usage, *, is_new: bool) -> Iterator[Finding]:
        """Another form of address is another wording too, and so is another term: each is said once."""
        if usage.text != usage.source:
            own = int(not is_new)
            address = self.other_address(usage, is_new=is_new)
            wording = next(self._other_terms(usage, own), None) or (
                None if address else self._other_wording(usage, own)
            )
            yield from filter(None, (address, wording))

    def other_address(self, usage: Usage, *, is_new: bool) -> Finding | None:
        if not (is_new or self._may_mix_forms):
            return None
        own = None if is_new else self._marks.get(usage, [])
        marks = marks_of_address(usage.source, usage.text, self._lang) if own is None else own
        if not marks or (len(marks) == 1 and marks[0].form == self._commonest_address):
            return None
        counts = self.address_counts - Counter(mark.form for mark in own or ())
        for usual, count in counts.most_common(1):
            other = next((mark for mark in marks if mark.form != usual), None)
            if other and _agree(count, counts.total(), _FOR_ADDRESS):
                message = (
                    f"{other.word!r} addresses the reader as {other.form}. The project uses {usual}, in "
                    f"{count:,} of the {counts.total():,} other texts that show a form of address."
                )
                return ADDRESS_DIFFERS.finding(message, expected=usual, found=other.word)
        return None

    def _other_terms(self, usage: Usage, own: int) -> Iterator[Finding]:
        known, bar = self._renderings, _FOR_OLD if own else _FOR_NEW
        is_short = len(usage.source.split()) <= bar.most_words
        for term in terms_of(usage.source) if self._knows_nouns and is_short else ():
            if known.count(term) - own < bar.agreement[0] or not known.is_noun(term):
                continue
            usual = known.of(term)
            if not usual or usual.association < bar.association or known.is_used_in(usual, usage):
                continue
            if _agree(usual.uses, usual.total - own, bar.agreement) and replaces_term(
                usage, usual, known, is_new=not own
            ):
                wording = known.wording(usual)
                message = (
                    f"The project renders {term!r} as {wording!r}, in {usual.uses:,} of the "
                    f"{usual.total - own:,} other strings that have it. This one does not."
                )
                yield TERM_DIFFERS.finding(message, expected=wording)

    def _other_wording(self, usage: Usage, own: int) -> Finding | None:
        alike = self._by_source.get(usage.original, [])
        if alike == [usage]:
            return None
        others = {each: self._usages[each] - own * (each == usage) for each in alike}
        count = sum(others.values())
        # The shorter a source, the more senses it has.
        if count < (_FOR_OLD if own else _FOR_NEW).precedents[min(len(usage.source.split()), 4) - 1]:
            return None
        usual = max(others, key=others.__getitem__)
        if others[usual] < count or same_wording(usage.text, usual.text):
            return None
        places = "another string" if count == 1 else f"{count:,} other strings"
        return WORDING_DIFFERS.finding(
            f"The same source is translated as {usual.translation[:_LONGEST_QUOTE]!r} in {places}.",
            expected=usual.translation[:_LONGEST_QUOTE],
        )

    @cached_property
    def _may_mix_forms(self) -> bool:
        return may_mix_forms((usage.text for usage in self._usages), self._lang)

    @cached_property
    def _commonest_address(self) -> str | None:
        return max(self.address_counts, key=self.address_counts.__getitem__, default=None)

    @cached_property
    def _marks(self) -> dict[Usage, list[Mark]]:
        return {usage: marks_of_address(usage.source, usage.text, self._lang) for usage in self._usages}

    @cached_property
    def _renderings(self) -> Renderings:
        return Renderings(self._usages, self._lang)

    @cached_property
    def _by_source(self) -> dict[str, list[Usage]]:
        found = defaultdict(list)
        for usage in self._usages:
            found[usage.original].append(usage)
        # With more wordings than this the project is of no one mind, and comparing them takes long.
        return {source: usages for source, usages in found.items() if len(usages) < 10}


def _agree(count: int, total: int, needed: tuple[int, float]) -> bool:
    return count >= needed[0] and count >= needed[1] * total
