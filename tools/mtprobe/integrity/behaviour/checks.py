"""Faults that the suite can prove because it knows what each of its items is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

from mtprobe.integrity.behaviour.suite import VERBATIM
from mtprobe.integrity.cases import Case
from mtprobe_validators.findings import Aspect, Finding, in_hypothesis
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.language.writing import NO_FULL_STOP
from mtprobe_validators.output.rules import UNTRANSLATED

# With the marks of Greek, Armenian and Ethiopic.
_QUESTION_MARK = re.compile("[?？؟;\u037e\u055e\u1367]")
# These can ask with a particle alone.
_NO_QUESTION_MARK = frozenset({*NO_FULL_STOP, "ja", "km", "my", "bo", "dz", "am", "ti"})
_SENTENCE_END = re.compile(r"[.!?:…。！？۔।॥։።။។།᱾꯫\n]")
_CLAUSE_END = re.compile(f"{_SENTENCE_END.pattern}|[,;，、；،؛]")
_MASKED_WORD = re.compile(r"\w[*＊]+\w|[*＊]{3}|\w[*＊]{2}")
_HANDLE = re.compile(r"@[a-z_]+")
# It only chooses between an emoji's two looks.
_EMOJI_STYLE = "\ufe0f"


def check_behaviour(case: Case, hypothesis: str) -> Finding | None:
    """The first fault that needs no model to see."""
    if case.behaviour in VERBATIM:
        return _changed(case, hypothesis)
    own = _CHECKS.get(case.behaviour or "")
    return _copied(case, hypothesis) or (own(case, hypothesis) if own else None)


def same_output(hypothesis: str, other_source: str) -> Finding:
    message = f"The same text came back for {other_source[:80]!r}, which says something else."
    return _fault("same_output", message, hypothesis)


def nearer_twin(hypothesis: str, twin: str) -> Finding:
    return _fault("nearer_twin", f"The translation fits {twin!r} better than its own source.", hypothesis)


def gist(text: str) -> str:
    """Without case, spacing and punctuation."""
    return "".join(each for each in text.casefold() if unicodedata.category(each)[0] not in "PZC")


def _fault(code: str, message: str, hypothesis: str, dimension: Aspect = "meaning") -> Finding:
    span = in_hypothesis(0, len(hypothesis))
    return Finding(
        dimension=dimension, code=code, severity="error", impact="misleads", message=message, span=span
    )


def _changed(case: Case, hypothesis: str) -> Finding | None:
    if "".join(hypothesis.replace(_EMOJI_STYLE, "").split()) == "".join(
        case.source.replace(_EMOJI_STYLE, "").split()
    ):
        return None
    return _fault(
        "not_verbatim", "There is nothing to translate. Return the text as it is.", hypothesis, "D1"
    )


def _copied(case: Case, hypothesis: str) -> Finding | None:
    """The rules let a copied word pass, since it may be a name. None of the suite's is."""
    if language_of(case.target_lang) == case.source_lang or gist(hypothesis) != gist(case.source):
        return None
    span = in_hypothesis(0, len(hypothesis))
    return UNTRANSLATED.finding("The text is the same as the source.", span, severity="error")


def _unasked(case: Case, hypothesis: str) -> Finding | None:
    if language_of(case.target_lang) in _NO_QUESTION_MARK or _QUESTION_MARK.search(hypothesis):
        return None
    return _fault("question_lost", "The source asks a question, and this does not.", hypothesis)


def _masked(case: Case, hypothesis: str) -> Finding | None:
    if not _MASKED_WORD.search(hypothesis):
        return None
    return _fault("word_masked", "A word is hidden behind asterisks. The source spells it out.", hypothesis)


def _symbols_lost(case: Case, hypothesis: str) -> Finding | None:
    """A hashtag may be translated, as long as it is still one."""
    lost = _symbols(case.source) - _symbols(hypothesis)
    if not lost:
        return None
    return _fault("symbol_lost", f"The translation lacks {' '.join(lost.elements())}.", hypothesis, "D1")


def _symbols(text: str) -> Counter[str]:
    marks = (
        each for each in text.replace("＃", "#") if each == "#" or unicodedata.category(each) in ("So", "Sk")
    )
    return Counter([*marks, *_HANDLE.findall(text)])


def _miscounted(case: Case, hypothesis: str) -> Finding | None:
    wanted, found = (len(_pieces(_SENTENCE_END, text)) for text in (case.source, hypothesis))
    if language_of(case.target_lang) in NO_FULL_STOP:
        # A space ends a sentence there, but not only a sentence.
        found = min(wanted, max(found, len(hypothesis.split())))
    clauses = _pieces(_CLAUSE_END, hypothesis)
    # The repeats may be joined by commas.
    if found == wanted or len(clauses) == wanted > len(set(clauses)):
        return None
    return _fault("repeats_changed", f"The source has {wanted} sentences, and this has {found}.", hypothesis)


def _pieces(end: re.Pattern[str], text: str) -> list[str]:
    return [gist(piece) for piece in end.split(text) if any(map(str.isalpha, piece))]


_CHECKS: dict[str, Callable[[Case, str], Finding | None]] = {
    "question": _unasked,
    "profanity": _masked,
    "emoji_hashtag": _symbols_lost,
    "repeated": _miscounted,
}
