"""Word a finding about a pair of quantities, with its repair where there is one."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, time

from babel.dates import format_date, format_time

from mtprobe_validators.findings import Finding, Impact, Rule, Severity, in_hypothesis, in_source
from mtprobe_validators.language.measures import looks_converted
from mtprobe_validators.language.number_words import TENTHS
from mtprobe_validators.quantities import rules
from mtprobe_validators.quantities.reading.quantity import Amount, Date, Quantity, Side, Time
from mtprobe_validators.quantities.vocabulary.numerals import in_digits_of, write, write_with_scale
from mtprobe_validators.quantities.vocabulary.text import fold
from mtprobe_validators.text import MASK, clipped

_LONGEST_QUOTE = 60


@dataclass(slots=True)
class Comparison:
    """The two sides of a segment, and what has been found so far."""

    source: Side
    target: Side
    findings: list[Finding] = field(default_factory=list)
    # Set while a pair is reported that may be about two different things, so that no fix is offered.
    guessing: bool = False

    @property
    def has_leftovers(self) -> bool:
        return bool(self.source.unmatched or self.target.unmatched)

    @property
    def is_copy(self) -> bool:
        return self.source.text.original.strip() == self.target.text.original.strip()

    def report(
        self,
        rule: Rule,
        wanted: Quantity,
        written: Quantity,
        template: str,
        *,
        fix: str | None = None,
        within: tuple[int, int] | None = None,
        severity: Severity | None = None,
        impact: Impact | None = None,
    ) -> None:
        """`fix` replaces `within`, which defaults to all of `written`."""
        expected, found = (
            clipped(self.source.quote(wanted), _LONGEST_QUOTE),
            clipped(self.target.quote(written), _LONGEST_QUOTE),
        )
        message = template.format(expected=expected, found=found, locale=self.target.lexicon.tag)
        span = in_hypothesis(*self.target.text.offsets(*(within or (written.start, written.end))))
        replaced = self.target.text.original[span.start : span.end]
        if fix is not None and (self.guessing or MASK in replaced + fix):
            fix = None  # it might undo what is right, or take markup with it
        elif fix is not None and rule is not rules.IDENTIFIER_CHANGED:
            fix = in_digits_of(replaced, fix)
        self.findings.append(
            rule.finding(
                message, span, expected=expected, found=found, fix=fix, severity=severity, impact=impact
            )
        )

    def doubt(self, rule: Rule, wanted: Quantity, written: Quantity, reason: str) -> None:
        template = f"“{{expected}}” became “{{found}}”. Check it: {reason}."
        self.report(rule, wanted, written, template, severity="warning")

    def missing(self, wanted: Quantity, severity: Severity) -> None:
        expected = clipped(self.source.quote(wanted), _LONGEST_QUOTE)
        span = in_source(*self.source.text.offsets(wanted.start, wanted.end))
        message = f"The translation lacks “{expected}”."
        self.findings.append(
            rules.NUMBER_MISSING.finding(message, span, expected=expected, severity=severity)
        )

    def added(self, written: Quantity) -> None:
        found = clipped(self.target.quote(written), _LONGEST_QUOTE)
        span = in_hypothesis(*self.target.text.offsets(written.start, written.end))
        self.findings.append(
            rules.NUMBER_ADDED.finding(f"“{found}” is not in the source.", span, found=found)
        )

    def wrong_number(
        self, rule: Rule, wanted: Amount, written: Amount, template: str, severity: Severity | None = None
    ) -> None:
        """Report the digits of `written`, and offer the source's value in the target locale's form."""
        same_scale = wanted.power == written.power and _is_one_numeral(written, self.target)
        fix = self._written_digits(wanted) if same_scale else self._rescaled(wanted, written)
        if self.target.is_spelled(written) or self.target.text.plain.startswith(tuple(TENTHS), written.end):
            fix = None
        if rule is rules.NUMBER_CHANGED and not self._measure_the_same(wanted, written):
            fix = None
        is_legible = rule is rules.NUMBER_FORMAT and (not written.values or written.value == wanted.value)
        impact: Impact | None = "cosmetic" if is_legible else None
        within = written.numeral_start, written.numeral_end if same_scale else written.number_end
        self.report(rule, wanted, written, template, fix=fix, within=within, severity=severity, impact=impact)

    def _measure_the_same(self, wanted: Amount, written: Amount) -> bool:
        """Whether the source's number is surely the right one beside the translation's unit."""
        if wanted.decade or written.decade or bool(wanted.negative) != bool(written.negative):
            return False
        if self._may_lack_scale(wanted, written):
            return False
        if not wanted.units and not written.units:
            may_have_units = self.source.word_follows(wanted) and self.target.word_follows(written)
            return not (may_have_units and looks_converted(wanted.value, written.value))
        shared = wanted.units & written.units
        if any(unit.isupper() for unit in shared):
            return True
        return len(wanted.units | written.units) == 1 == len(shared)  # "degrees" and "tons" leave open which

    def _may_lack_scale(self, wanted: Amount, written: Amount) -> bool:
        """Whether the word after the smaller number may be a scale word, or an era's name stand before it."""
        for large, small, side in ((wanted, written, self.target), (written, wanted, self.source)):
            is_open = not small.units and not small.power and side.word_follows(small)
            if side.era(small) or (is_open and large.value >= 100 * small.value > 0):
                return True
        return False

    def _written_digits(self, wanted: Amount) -> str:
        if wanted.numeral.isdigit() and not wanted.power and wanted.number_end == wanted.numeral_end:
            return wanted.numeral
        grouped = not wanted.numeral.replace(self.source.lexicon.decimal, "").isdigit()
        return write(wanted.value.scaleb(-wanted.power), self.target.lexicon, grouped=grouped)

    def _rescaled(self, wanted: Amount, written: Amount) -> str | None:
        """Scale words inflect, so CLDR's form is offered only in place of another that CLDR has."""
        lexicon = self.target.lexicon
        found = self.target.text.plain[written.numeral_start : written.number_end]
        in_reach = all(10**4 <= amount.value < 10**15 for amount in (wanted, written))
        if written.power and in_reach and fold(write_with_scale(written.value, lexicon)) == found:
            return write_with_scale(wanted.value, lexicon)
        return None

    def written_date(self, wanted: Date, written: Date) -> str | None:
        """The source's date in the target locale, in the style that the translation chose."""
        month, day = (wanted.days or wanted.misread)[0]
        locale = self.target.lexicon.locale
        if not (wanted.years and written.years and day and self.target.lexicon.known):
            return None
        numeric = not any(map(str.isalpha, self.target.plain(written)))
        style = (
            re.sub("M+", "MM", re.sub("d+", "dd", locale.datetime_skeletons["yMd"].pattern))
            if numeric
            else "long"
        )
        with suppress(ValueError):
            spelled = format_date(date(wanted.years[0], month, day), style, locale)
            # The span stops at the year's last digit, so what follows it is already there.
            return (
                spelled[: spelled.rfind(str(wanted.years[0])) + 4]
                if spelled[:4] != str(wanted.years[0])
                else spelled
            )
        return None

    def written_time(self, wanted: Time) -> str | None:
        if len(wanted.seconds) != 1 or not self.target.lexicon.known:
            return None
        minutes, second = divmod(wanted.seconds[0], 60)
        style = "medium" if second else "short"
        return format_time(time(*divmod(minutes, 60), second), style, locale=self.target.lexicon.locale)


def _is_one_numeral(amount: Amount, side: Side) -> bool:
    return not any(map(str.isdigit, side.text.plain[amount.numeral_end : amount.number_end]))
