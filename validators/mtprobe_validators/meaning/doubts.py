"""What a model holds against a translation, and the finding that tells a reader so."""

from typing import NamedTuple

from mtprobe_validators.findings import Finding, Side, Span
from mtprobe_validators.inline.sheet import shown
from mtprobe_validators.meaning import rules
from mtprobe_validators.meaning.prose import Prose

_RULES = {rule.code: rule for rule in rules.RULES}
_LONGEST_QUOTE = 200

# {} is the words in doubt, or else the second part.
_MESSAGES = {
    "unrelated": ("{} does not translate the source. Translate it again.", "The text"),
    "omission": ("The translation seems to leave out {}. Add it, unless other words say it.", "a part"),
    "addition": ("The source does not seem to say {}. Remove it, unless it is implied.", "a part of this"),
    "contradiction": ("{} seems to contradict the source. Check negations and opposites.", "The translation"),
    "mistranslation": ("{} seems to have the wrong sense. Compare it with the source.", "A part"),
}


class Doubt(NamedTuple):
    """Plain data, as the cache holds it. The offsets are into what the model read, and equal if unknown."""

    code: str
    start: int
    end: int
    confidence: float
    # Whether it is of a kind that is measured to be right often enough for an error.
    is_sure: bool = False
    # A judge's own words.
    reason: str = ""

    @property
    def side(self) -> Side:
        return "source" if self.code == rules.OMISSION.code else "hypothesis"

    def finding(self, source: Prose, hypothesis: Prose, fitting_key: str | None = None) -> Finding:
        prose = source if self.side == "source" else hypothesis
        quote, span = prose.original_text(self.start, self.end), None
        if quote:
            start, end = prose.original(self.start, self.end)
            span = Span(side=self.side, start=start, end=end)
        template, unnamed = _MESSAGES[self.code]
        message = template.format(shown(" ".join(quote.split())) if quote else unnamed)
        if fitting_key is not None:
            message = f"This value fits the source of the key {shown(fitting_key)} better than its own. "
            message += "Check whether values were shifted or swapped."
        if self.reason:
            message += f" The judge says: “{self.reason}”"
        words = quote[:_LONGEST_QUOTE] or None
        finding = _RULES[self.code].finding(
            message,
            span,
            expected=words if self.side == "source" else None,
            found=words if self.side == "hypothesis" else None,
            severity="error" if self.is_sure else None,
        )
        return finding.model_copy(update={"confidence": round(self.confidence, 2)})
