"""What a model holds against a translation, and the finding that tells a reader so."""

from typing import NamedTuple

from mtprobe_validators.findings import Finding, Rule, Side, Span
from mtprobe_validators.inline.sheet import shown
from mtprobe_validators.meaning import rules
from mtprobe_validators.meaning.prose import Prose

_LONGEST_QUOTE = 200


class _Kind(NamedTuple):
    rule: Rule
    side: Side
    # {} is the words in doubt, or `unnamed` where they are not known.
    message: str
    unnamed: str = "The translation"


_KINDS = {
    "unrelated": _Kind(
        rules.UNRELATED, "hypothesis", "{} does not seem to translate the source. Translate it again."
    ),
    "answer": _Kind(
        rules.UNRELATED, "hypothesis", "{} seems to answer the source's question. Translate the question."
    ),
    "omission": _Kind(
        rules.OMISSION,
        "source",
        "The translation seems to leave out {}. Add it, unless other words say it.",
        "a part",
    ),
    "addition": _Kind(
        rules.ADDITION,
        "hypothesis",
        "The source does not seem to say {}. Remove or correct it, unless it is implied.",
        "a part of this",
    ),
    "contradiction": _Kind(
        rules.CONTRADICTION,
        "hypothesis",
        "{} seems to contradict the source. Check negations, opposites and names.",
    ),
    "lost_negation": _Kind(
        rules.CONTRADICTION,
        "source",
        "The translation seems to say the opposite: it lacks the source's {}. Negate it.",
    ),
    "added_negation": _Kind(
        rules.CONTRADICTION,
        "hypothesis",
        "The translation seems to say the opposite: the source has nothing like {}. Take the negation out.",
    ),
    "mistranslation": _Kind(
        rules.MISTRANSLATION,
        "hypothesis",
        "{} seems to have the wrong sense. Compare it with the source.",
        "A part",
    ),
}


class Doubt(NamedTuple):
    """Plain data, as the cache holds it. The offsets are into what the model read, and equal if unknown."""

    kind: str
    start: int
    end: int
    confidence: float
    # Whether it is of a kind that is measured to be right often enough for an error.
    is_sure: bool = False
    # A judge's own words.
    reason: str = ""

    @property
    def side(self) -> Side:
        return _KINDS[self.kind].side

    @property
    def code(self) -> str:
        return _KINDS[self.kind].rule.code

    def finding(self, source: Prose, hypothesis: Prose, fitting_key: str | None = None) -> Finding:
        prose = source if self.side == "source" else hypothesis
        quote, span = prose.original_text(self.start, self.end), None
        if quote:
            start, end = prose.original(self.start, self.end)
            span = Span(side=self.side, start=start, end=end)
        rule, _, template, unnamed = _KINDS[self.kind]
        message = template.format(shown(" ".join(quote.split())) if quote else unnamed)
        if fitting_key is not None:
            message = f"This value fits the source of the key {shown(fitting_key)} better than its own. "
            message += "Check whether values were shifted or swapped."
        if self.reason:
            message += f" The judge says: “{self.reason}”"
        words = quote[:_LONGEST_QUOTE] or None
        finding = rule.finding(
            message,
            span,
            expected=words if self.side == "source" else None,
            found=words if self.side == "hypothesis" else None,
            severity="error" if self.is_sure else None,
        )
        return finding.model_copy(update={"confidence": round(self.confidence, 2)})
