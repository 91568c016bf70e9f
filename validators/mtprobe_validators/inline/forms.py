"""Plurals that keep their forms in one string, between bars. Each is compared with its source form."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, Severity, has_errors, in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.counts import names_a_count
from mtprobe_validators.inline.dialects.grammar import Dialect, Form, Placeholder, Plurals
from mtprobe_validators.inline.leftovers import listed
from mtprobe_validators.inline.sheet import Sheet, Text, masked, shown
from mtprobe_validators.language.plurals import categories, everyday_categories, one_form_serves
from mtprobe_validators.patterns import lazy_regex

# Each form takes a pass over the message.
_MOST_FORMS = 12
_STEM = lazy_regex(r"(?<![\w{:%])[^\W\d_]{4}")


class Plural:
    """A source and its translation, split as their formatter would split them."""

    def __init__(
        self, source: str, hypothesis: str, dialect: Dialect, plurals: Plurals, context: Context
    ) -> None:
        self.source, self.hypothesis = source, hypothesis
        self.dialect, self.plurals, self.context = dialect, plurals, context
        self.expected = plurals.split(source, context.source_lang)
        self.found = plurals.split(hypothesis, context.target_lang)

    def compare(self, finish: Callable[[Sheet], None]) -> tuple[list[Finding], list[Sheet]]:
        """Findings about the whole, and a sheet for each form in use, the most general first."""
        if not self.expected.forms or not self.found.forms:
            return [], []
        findings = [*self._faults()][:1] or [*self._lost_bar(), *self._stray_bar(), *self._gaps()][:1]
        if has_errors(findings):
            return findings, []
        used = [form for form in reversed(self.found.forms) if form.counts != ()]
        forms = [form for form in used if form.counts != (0,) or form.start < form.end][:_MOST_FORMS]
        return findings, [self._check_form(form, finish) for form in forms]

    def _faults(self) -> Iterator[Finding]:
        shared = {fault.reason for fault in self.expected.faults}
        for fault in self.found.faults:
            if fault.reason not in shared:
                text, span = self.hypothesis[fault.start : fault.end], in_hypothesis(fault.start, fault.end)
                message = f"{shown(text)} {fault.reason}."
                yield rules.BROKEN_PLURAL.finding(message, span, found=text, severity=fault.severity)

    def _values(self, text: str, form: Form) -> list[Placeholder]:
        return [
            each for each in self.dialect.scan(text[form.start : form.end]).placeholders if not each.optional
        ]

    def _lost_bar(self) -> Iterator[Finding]:
        """Two forms that ran together say nearly the same twice, values and all."""
        expected, found = self.expected.forms[:_MOST_FORMS], self.found.forms[:_MOST_FORMS]
        if len(expected) < 2 or len(found) >= max(
            len(expected), len(everyday_categories(self.context.target_lang))
        ):
            return
        most = max(len(self._values(self.source, form)) for form in expected)
        for form in found:
            values = self._values(self.hypothesis, form)
            is_doubled = len(values) > most > 0
            if is_doubled:
                middle = form.start + values[len(values) // 2].start - values[0].start
                is_doubled = self._are_alike(form._replace(end=middle), form._replace(start=middle))
            text = self.hypothesis[form.start : form.end]
            if is_doubled or "｜" in text or (len(found) == 1 and self._says_every_form(text)):
                message = "Two forms have run together, so both are shown. Put “|” between them."
                yield rules.BROKEN_PLURAL.finding(message, in_hypothesis(form.start, form.end))

    def _says_every_form(self, text: str) -> bool:
        """It is as long as all the source's forms, and has a word once for each, which none of them has."""
        originals = [self.source[form.start : form.end] for form in self.expected.forms[:_MOST_FORMS]]
        if len(text) < 0.8 * sum(map(len, originals)):
            return False
        return _most_repeats(text) >= len(originals) * max(1, *map(_most_repeats, originals))

    def _stray_bar(self) -> Iterator[Finding]:
        """A bar that was meant as text cuts the message short."""
        forms, most = self.found.forms, len(self.expected.forms)
        if len(forms) <= most:
            return
        is_counted = most > 1 or any(map(names_a_count, self.dialect.scan(self.source).placeholders))
        if is_counted:
            unused = [form for form in forms[1:] if form.counts == ()]
            # A form for a category that the formatter ignores is harmless, and has the values.
            is_spare = len(forms) <= len(categories(self.context.target_lang)) and all(
                self._values(self.hypothesis, form) or not self._values(self.source, self.expected.forms[-1])
                for form in unused
            )
            if is_spare or not unused:
                return
            bar = self.hypothesis.rfind("|", 0, unused[0].start)
        else:
            bar = forms[0].end
        # Forms that resemble each other are meant as a plural, and the program may pass a count.
        severity: Severity = "warning" if not is_counted and self._are_alike(*forms[-2:]) else "error"
        literal = self.plurals.literal_bar
        message = "This bar starts another plural form, so only a part of the text is shown."
        message += f" To show a bar, write {shown(literal)}." if literal else ""
        fix = literal if severity == "error" and not is_counted else None
        span = in_hypothesis(bar, bar + 1)
        yield rules.UNESCAPED_CHARACTER.finding(message, span, found="|", fix=fix, severity=severity)

    def _are_alike(self, *forms: Form) -> bool:
        from rapidfuzz.fuzz import ratio

        first, second = (self.hypothesis[form.start : form.end].strip().lower()[:500] for form in forms)
        return ratio(first, second) >= 60

    def _gaps(self) -> Iterator[Finding]:
        lang, span = self.context.target_lang, in_hypothesis(0, len(self.hypothesis))
        # Programs seldom ask for 0, unless the source has words for it.
        has_zero = any(form.counts == (0,) for form in self.expected.forms)
        counts = [n for n in self.found.unserved if n not in self.expected.unserved and (n or has_zero)]
        needs_forms = len(self.expected.forms) > 1 and len(everyday_categories(lang)) > 1
        if counts and self.plurals.throws_if_unserved:
            message = f"No form is for counts such as {listed(counts)}, so the formatter throws."
            yield rules.MISSING_FORM.finding(message, span, impact="breaks")
        elif needs_forms and not one_form_serves(lang):
            if len(self.found.forms) == 1:
                counts = [1]
            elif has_zero and len(self.found.forms) == 2 and self.found.forms[0].counts == (1,):
                counts = counts or [0]
            if counts:
                message = f"Counts such as {listed(counts)} get a form that is meant for others."
                yield rules.MISSING_FORM.finding(message, span, severity="warning")

    def _originals(self, form: Form) -> list[Form]:
        """The source forms that it may translate, the likeliest first."""
        forms = self.expected.forms[:_MOST_FORMS]
        if form.counts is None:
            return forms[::-1]
        serving = [each for n in reversed(form.counts) for each in forms if n in (each.counts or ())]
        return list(dict.fromkeys([*serving, forms[-1], *(each for each in forms if each.counts is None)]))

    def _check_form(self, form: Form, finish: Callable[[Sheet], None]) -> Sheet:
        context = self.context
        if len(self.expected.forms) > 1 or len(self.found.forms) > 1:
            counts = tuple(count for count in form.counts or () if count) or (0,)
            context = replace(context, plural_counts=counts)
        sheets = []
        for original in self._originals(form):
            sheet = Sheet(_only(original, self.source), _only(form, self.hypothesis), context, self.dialect)
            if (
                not self.hypothesis[form.start : form.end].strip()
                and self.source[original.start : original.end].strip()
            ):
                span = in_hypothesis(form.start, form.end)
                sheet.report(rules.MISSING_FORM.finding("This form is empty, so nothing is shown.", span))
                sheet.source.mask([(0, len(self.source))])
            else:
                finish(sheet)
                self._excuse_count_names(sheet)
            findings = sheet.findings()
            if not has_errors(findings) or any(each.code == rules.MISSING_COUNT.code for each in findings):
                return sheet
            sheets.append(sheet)
        return sheets[0]

    def _excuse_count_names(self, sheet: Sheet) -> None:
        """The formatter offers the count under each of these names, if it is passed as a count."""
        names = self.plurals.count_names if len(self.expected.forms) > 1 else ()
        for index, (finding, origin) in enumerate(sheet.reports):
            if (
                finding.found in names
                and finding.found not in self.source
                and finding.expected in (*names, None)
            ):
                sheet.reports[index] = finding.model_copy(update={"severity": "warning"}), origin


def _most_repeats(text: str) -> int:
    return max(Counter(_STEM.findall(text.lower())).values(), default=0)


def _only(form: Form, raw: str) -> Text:
    hidden = [(0, form.start), (form.end, len(raw))]
    return Text(raw, masked(raw, hidden), hidden=hidden)
