"""Output that stops before the source does."""

import re

from mtprobe_validators.context import MASK, Context
from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.locales import language_of
from mtprobe_validators.output import rules

_STOPS = ".!?…。！？．｡؟۔।॥։።။។།;:："
_CLOSERS = f" \t\r\n\"'”’“»«)）]」』*_{MASK}\u200e\u200f"
_SENTENCE_END = re.compile(r"[.!?](?=\s+[A-Z]|\s*$)|[。！？।؟]")
_NO_FULL_STOP = frozenset({"th", "lo", "km", "my", "bo", "dz"})
_TERSE = frozenset({"zh", "yue", "ko"})
# How many English letters one character stands for.
_DENSE = (
    (re.compile(r"[\u3400-\u9fff]"), 3.2),
    (re.compile(r"[\u3040-\u30ff\u1200-\u137f]"), 1.6),
    (re.compile(r"[\uac00-\ud7af]"), 2.2),
    (re.compile(r"[\u0590-\u06ff]"), 1.3),
)
# Japanese and Korean end a sentence with its verb, so these show a whole one, full stop or not.
_FINAL_VERB = re.compile(
    r"(?:ま(?:す|せん|した|しょう)|で(?:す|した)|ください|下さい|니다|[세어아해]요|십시오)$"
)
# Words that no sentence ends on.
_DANGLING = {
    "en": "the a an and or of because",
    "de": "und oder weil dass dem den des einer einem einen eines für wenn im zum zur",
    "fr": "le la les des du de et ou que pour dans une au aux sur avec car",
    "es": "el la los las de del y o que para con una por en porque",
    "ca": "el la els les de del i o que per amb una perquè",
    "it": "il lo la gli le di del della e o che per con una perché",
    "pt": "o os as de do da e ou que para com uma em porque",
    "nl": "de het een en of omdat",
    "pl": "i w z na do że lub oraz dla ponieważ",
    "ru": "и в с на к что или для чтобы по",
}


def _length(prose: str) -> float:
    length: float = len(prose) - prose.count(MASK)
    if not prose.isascii():
        length += sum((weight - 1) * len(script.findall(prose)) for script, weight in _DENSE)
    return length


def check_truncation(source: str, hypothesis: str, context: Context) -> Finding | None:
    """Both texts have their syntax masked."""
    if len(source) < 25 or source.rstrip(_CLOSERS)[-1:] not in ".!?。！？":
        return None
    ending = hypothesis.rstrip(_CLOSERS)[-1:]
    if ending in _STOPS and (len(hypothesis) * 2 > len(source) or len(source) < 45):
        return None
    span = in_hypothesis(len(hypothesis), len(hypothesis))
    # A template's indentation is no text.
    source, hypothesis = " ".join(source.split()), " ".join(hypothesis.split())
    full = _length(source)
    if full < 25:
        return None
    share = _length(hypothesis) / full
    language = language_of(context.target_lang)
    if (
        ending not in _STOPS
        and language not in _NO_FULL_STOP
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
    if source.rstrip().endswith("...") or _FINAL_VERB.search(text[-4:]):
        return False
    if text.endswith((",", "，", "、")):
        return share < 0.85
    if text.rpartition(" ")[2] in _DANGLING.get(language, "").split():
        return share < 1.3
    # Translators often leave out a final full stop, so much must be missing as well.
    least = 0.33 if language in _TERSE else 0.55 if len(source) >= 40 else 0.4
    return share < least or (share < 0.9 and _share_of_the_rest(source, text) < least - 0.1)


def _share_of_the_rest(source: str, hypothesis: str) -> float:
    """How much there is of what follows the sentences that the translation completes."""
    done = [match.end() for match in _SENTENCE_END.finditer(hypothesis)]
    ends = [match.end() for match in _SENTENCE_END.finditer(source)]
    if not 0 < len(done) < len(ends):
        return 1
    rest = _length(source[ends[len(done) - 1] :])
    return _length(hypothesis[done[-1] :]) / rest if rest >= 25 else 1
