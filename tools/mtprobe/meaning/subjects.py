"""Takes a segment or a file apart into passages, and puts findings about them back in their place."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mtprobe_validators.context import Context
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Finding, in_hypothesis, in_source
from mtprobe_validators.formats import Format
from mtprobe_validators.output.check import find_answer
from mtprobe_validators.output.wrapping import Answer
from mtprobe_validators.passage import Passage, locate
from mtprobe_validators.rulebook import rules_of

# One defect gives one finding: these errors already say that a text is not simply a translation.
_NO_TRANSLATION = frozenset(rule.code for rule in rules_of("output")) - {"more_findings"}


class Entry(NamedTuple):
    passage: Passage
    # Whether the caller asked about it.
    is_wanted: bool
    is_rejected: bool
    # An entailment model takes a changed number for a contradiction.
    has_wrong_number: bool


@dataclass
class Subject:
    source: str
    hypothesis: str
    context: Context
    format: Format | None
    findings: list[Finding]
    keys: Collection[str] | None = None

    def entries(self) -> Iterator[Entry]:
        """A file that does not load has none; the rules report it."""
        errors = [each for each in self.findings if each.severity == "error"]
        if self._answer:
            wrapping = {each.code for each in self._answer.findings}
            errors = [each for each in errors if each.key or each.code not in wrapping]
        if self.format is None:
            yield _entry(Passage(self.source, self._text, syntax=self.context.syntax), errors, is_wanted=True)
            return
        from mtprobe_validators.files import passages

        try:
            found = passages(self.source, self._text, self.format, self.context)
        except InputError:
            return
        by_place = defaultdict(list)
        for each in errors:
            by_place[each.key or each.line].append(each)
        for passage in found:
            key = passage.key or ""
            name = key or passage.hypothesis
            is_wanted = self.keys is None or name in self.keys or key.rpartition("[")[0] in self.keys
            yield _entry(passage, by_place[key or passage.line], is_wanted=is_wanted)

    def placed(self, finding: Finding, passage: Passage) -> Finding:
        if self.format is not None:
            finding = self._in_file(finding, passage)
        return self._answer.placed([finding])[0] if self._answer else finding

    @cached_property
    def _answer(self) -> Answer | None:
        """The translation proper, where the rules found a fence, a preamble or a note around it."""
        if not any(each.code in _NO_TRANSLATION and each.key is None for each in self.findings):
            return None
        answer = find_answer(self.source, self.hypothesis, self.context)
        return answer if answer and answer.text else None

    @property
    def _text(self) -> str:
        return self._answer.text if self._answer else self.hypothesis

    def _in_file(self, finding: Finding, passage: Passage) -> Finding:
        """At the words if they can be found in their file, else at the translated passage."""
        span, line, words = passage.span, passage.line, finding.span
        if words and words.side == "source":
            quote = passage.source[words.start : words.end]
            for text, offset in ((passage.source, words.start), (quote, 0)):
                if (at := self.source.find(text)) >= 0 and self.source.find(text, at + 1) < 0:
                    span = in_source(at + offset, at + offset + len(quote))
                    break
        elif words and span:
            spelled = self._text[span.start : span.end]
            if exact := locate(passage.hypothesis, words.start, words.end, spelled):
                span = in_hypothesis(span.start + exact[0], span.start + exact[1])
                line = line and line + spelled.count("\n", 0, exact[0])
        return finding.model_copy(update={"span": span, "key": passage.key, "line": line})


def _entry(passage: Passage, errors: list[Finding], *, is_wanted: bool) -> Entry:
    is_rejected = any(each.code in _NO_TRANSLATION for each in errors)
    return Entry(passage, is_wanted, is_rejected, any(each.dimension == "D2" for each in errors))
