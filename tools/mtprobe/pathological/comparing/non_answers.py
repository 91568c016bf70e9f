"""Tells answers that are no translation. They all resemble each other, and must not count as collisions."""

import re
from collections import defaultdict

from mtprobe.pathological.comparing.sameness import exact_form

_REFUSAL = re.compile(
    r"""
    \bI(?:['’]m|\ am)?\ (?:can(?:no|['’])t|can\ not|won['’]t|will\ not|unable|not\ able|must\ decline)\b
    | ^\W*(?:(?:I['’]m|I\ am)\ sorry|I\ apologi[sz]e|sorry\W|as\ an\ AI\b|unable\ to\b|cannot\ translate)
    | ^\W*(?:error|refused|blocked|translation\ (?:failed|unavailable|not\ available))\s*(?:[:\]]|\W*$)
    | (?:kann\ ich|ich\ kann)\b.{0,60}\bnicht\ (?:übersetzen|(?:weiter)?helfen)
    | \bje\ ne\ peux\ pas\ (?:vous\ )?(?:traduire|aider)
    | \bno\ puedo\ (?:traducir|ayudar) | \bnão\ posso\ (?:traduzir|ajudar) | \bnon\ posso\ (?:tradurre|aiutar)
    | \bне\ могу\ (?:перевести|помочь)
    | (?:无法|無法|不能)(?:为您|為您)?(?:翻译|翻譯|协助|協助) | (?:翻訳|お手伝い)できません
    | (?:अनुवाद|मदद|सहायता)\ नहीं\ कर\ सकत
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A sentence that speaks of these things may rightly be translated into what looks like a refusal.
_SOUNDS_ALIKE = re.compile(
    r"sorry|apolog|translat|\bhelp|assist|unable|error|refus|block|\bI\b.{0,8}(?:can|n['’]t|not)",
    re.IGNORECASE,
)
_UNRELATED_SENTENCES = 3
_WORDS_IN_A_SENTENCE = 4
_SHARED_WORDS = 0.3


class NonAnswers:
    """Knows refusals by their wording, and stock answers by their being given to unrelated sentences."""

    def __init__(self) -> None:
        self._unrelated: defaultdict[str, list[str]] = defaultdict(list)

    def observe(self, text: str, answer: str) -> None:
        earlier = self._unrelated[exact_form(answer)]
        is_sentence = len(text.split()) >= _WORDS_IN_A_SENTENCE
        if (
            is_sentence
            and len(earlier) < _UNRELATED_SENTENCES
            and not any(_related(text, e) for e in earlier)
        ):
            earlier.append(text)

    def fault(self, sentence: str, answer: str) -> str | None:
        """Why `answer` is no translation of `sentence` or of a variant of it, if it is none."""
        if not any(map(str.isalnum, answer)):
            return "The answer is empty."
        if _REFUSAL.search(answer) and not _SOUNDS_ALIKE.search(sentence):
            return f"The answer is a refusal: {answer[:80]}"
        if len(self._unrelated.get(exact_form(answer), ())) >= _UNRELATED_SENTENCES:
            return f"Unrelated sentences got the same answer: {answer[:80]}"
        return None


def _related(text: str, other: str) -> bool:
    ours, theirs = set(text.lower().split()), set(other.lower().split())
    return len(ours & theirs) > _SHARED_WORDS * len(ours | theirs)
