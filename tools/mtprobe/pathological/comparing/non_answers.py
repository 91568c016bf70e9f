"""Tells answers that are no translation. They all resemble each other, and must not count as collisions."""

import re
from collections import defaultdict

from mtprobe.pathological.comparing.sameness import exact_form
from mtprobe_validators.context import Context
from mtprobe_validators.output.refusals import is_refusal

_FAILURE = re.compile(
    r"\W*(?:error|refused|blocked|translation (?:failed|unavailable))\s*(?:[:\]]|\W*$)", re.I
)
_UNRELATED_SENTENCES = 3
_WORDS_IN_A_SENTENCE = 4
_SHARED_WORDS = 0.3


class NonAnswers:
    """Knows refusals by their wording, and stock answers by their being given to unrelated sentences."""

    def __init__(self, source_lang: str = "en", target_lang: str = "und") -> None:
        # From English, an English refusal is never a translation, whatever the target is called.
        self._context = Context("und" if source_lang == "en" else target_lang, source_lang)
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
        if is_refusal(sentence, answer, self._context) or _FAILURE.match(answer):
            return f"The answer is a refusal: {answer[:80]}"
        if len(self._unrelated.get(exact_form(answer), ())) >= _UNRELATED_SENTENCES:
            return f"Unrelated sentences got the same answer: {answer[:80]}"
        return None


def _related(text: str, other: str) -> bool:
    ours, theirs = set(text.lower().split()), set(other.lower().split())
    return len(ours & theirs) > _SHARED_WORDS * len(ours | theirs)
