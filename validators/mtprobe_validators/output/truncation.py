"""Output that stops before the source does."""

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.language.function_words import DANGLING, FINAL_VERB
from mtprobe_validators.language.scripts import HAN, script_of
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.language.writing import NO_FULL_STOP, TERSE, english_length
from mtprobe_validators.output import rules
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

_STOPS = ".!?…。！？．｡؟۔।॥։።။។།;:："
_FINAL = tuple(".!?。！？")
_CLOSERS = f" \t\r\n\"'”’“»«)）]」』*_{MASK}\u200e\u200f"
_SENTENCE_END = lazy_regex(r"[.!?](?=\s+[A-Z]|\s*$)|[。！？।؟]")


def check_truncation(source: str, hypothesis: str, context: Context) -> Finding | None:
    """Both texts have their syntax masked."""
    if len(source) < 25 or not source.rstrip(_CLOSERS).endswith(_FINAL):
        return None
    ending = hypothesis.rstrip(_CLOSERS)[-1:]
    if ending in _STOPS and (len(hypothesis) * 2 > len(source) or len(source) < 45):
        return None
    span = in_hypothesis(len(hypothesis), len(hypothesis))
    # A template's indentation is no text.
    source, hypothesis = " ".join(source.split()), " ".join(hypothesis.split())
    full = english_length(source)
    if full < 25:
        return None
    share = english_length(hypothesis) / full
    language = language_of(context.target_lang)
    if (
        ending not in _STOPS
        and language not in NO_FULL_STOP
        and _breaks_off(source, hypothesis, share, language)
    ):
        return rules.CUT_OFF.finding(
            "The translation stops in the middle of a sentence. Translate the rest.", span
        )
    if (
        share < 0.45
        and full >= 45
        and len(_SENTENCE_END.findall(source)) > max(1, len(_SENTENCE_END.findall(hypothesis)))
    ):
        message = "The translation is much shorter than the source and has fewer sentences."
        return rules.CUT_OFF.finding(message, span, severity="warning")
    return None


def _breaks_off(source: str, hypothesis: str, share: float, language: str) -> bool:
    text = hypothesis.rstrip()
    if source.rstrip().endswith("...") or FINAL_VERB.search(text[-4:]):
        return False
    if text.endswith((",", "，", "、")):
        return share < 0.85
    if text.rpartition(" ")[2] in DANGLING.get(language, "").split():
        return share < 1.3
    # Translators often leave out a final full stop, so much must be missing as well.
    # Japanese that ends on a noun is a heading, and as terse as Chinese.
    least = (
        0.33
        if language in TERSE or script_of(text[-1:] or " ") == HAN
        else 0.55
        if len(source) >= 40
        else 0.4
    )
    return share < least or (share < 0.9 and _share_of_the_rest(source, text) < least - 0.1)


def _share_of_the_rest(source: str, hypothesis: str) -> float:
    """How much there is of what follows the sentences that the translation completes."""
    done = [match.end() for match in _SENTENCE_END.finditer(hypothesis)]
    ends = [match.end() for match in _SENTENCE_END.finditer(source)]
    if not 0 < len(done) < len(ends):
        return 1
    rest = english_length(source[ends[len(done) - 1] :])
    return english_length(hypothesis[done[-1] :]) / rest if rest >= 25 else 1
