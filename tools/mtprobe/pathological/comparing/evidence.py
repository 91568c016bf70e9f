"""With `meaning`: weighs a pair by what its edit left in the translations, and says which one is at fault."""

import re
from collections import Counter
from dataclasses import replace

from mtprobe.pathological.comparing.collisions import Collision
from mtprobe.pathological.comparing.meaning import Judgement
from mtprobe.pathological.comparing.tiers import PARAPHRASE, Hit, is_certain, ranked
from mtprobe.pathological.difference import PIECE, difference
from mtprobe.pathological.result import Faulty
from mtprobe.pathological.tracing.reading import LOST, WEAK, Reading, Trace

IGNORED = "The edit was ignored: the translations differ only in incidental wording."
THROUGHOUT = "The source is mistranslated throughout."

_NO_TRACE = 0.2
# Words that a free translation may rightly leave out have a low cover too, so the sentences must differ more.
_CLEARLY_DIFFERENT = 0.02
_SIDES: dict[tuple[bool, ...], Faulty] = {
    (True, False): "first",
    (False, True): "second",
    (True, True): "both",
}


def may_be_ignored(pair: Collision, source: Reading) -> bool:
    """Whether a pair whose translations differ is worth tracing. Most plainly show their edit."""
    change = difference(*pair.texts)
    if not change.second_words:
        return source.cover(*change.first_span) < WEAK
    # A number or a name is copied.
    before, after = (set(re.findall(r"\w+", text.lower())) for text in pair.contrast[2:])
    new_words = set(re.findall(r"\w+", " ".join(change.second_words)))
    return source.cover(*change.first_span) < LOST or not new_words & (after - before)


def is_ignored(pair: Collision, trace: Trace) -> bool:
    first, second = (cover < LOST for cover in _covers(pair, trace))
    if trace.first.is_wrong_throughout:
        return first
    return (first or second) and trace.are_alike and trace.kept < _NO_TRACE


def ignored_edit(pair: Collision, judgement: Judgement | None, trace: Trace) -> Hit | None:
    """Ranked as if its translations were equal. They are not, so a paraphrase is no issue at all."""
    hit = ranked(pair._replace(variant_translation=None), judgement)
    is_paraphrase = judgement and (judgement.akin or judgement.entailment >= PARAPHRASE)
    if is_paraphrase and hit.tier != "likely" and not trace.first.is_wrong_throughout:
        return None
    return weighed(replace(hit, collision=pair, reason=f"{IGNORED} {hit.reason}"), trace)


def weighed(hit: Hit, trace: Trace | None) -> Hit:
    """`likely` only if the sentences differ in meaning, and the words in which they do are lost."""
    if trace is None:
        return _in_doubt(hit, "Its words were not traced.")
    pair, readings = hit.collision, (trace.first, trace.second)
    change, covers = difference(*pair.texts), _covers(pair, trace)
    spans = change.first_span, change.second_span
    # One translation cannot be right both with and without a negation, or for two numbers.
    is_proven = (
        is_certain(pair) and pair.variant.kind in ("negation", "number") and not pair.variant_translation
    )
    lost = tuple(cover < LOST or (is_proven and cover == min(covers) < max(covers)) for cover in covers)
    words = (
        reading.text[slice(*span)]
        for reading, span, is_lost in zip(readings, spans, lost, strict=True)
        if is_lost
    )
    hit = replace(hit, faulty=_SIDES.get(lost), lost_words=tuple(words))
    if trace.first.is_wrong_throughout and not pair.sibling:
        stretches = tuple(trace.first.text[slice(*span)] for span in trace.first.stretches())
        faulty: Faulty = "both" if trace.second.is_wrong_throughout else "first"
        return replace(hit, tier="likely", reason=THROUGHOUT, faulty=faulty, lost_words=stretches)
    if not change.second_words and _only_shrank(pair):
        return _in_doubt(hit, "But words went with the edit, and may be its translation.")
    if not is_certain(pair) and (hit.entailment or 0) >= _CLEARLY_DIFFERENT:
        return _in_doubt(hit, "But the difference is slight.")
    return hit if is_proven or any(lost) else _in_doubt(hit, "But the translation may cover both wordings.")


def _covers(pair: Collision, trace: Trace) -> tuple[float, float]:
    """Of the words in which the two sentences differ."""
    change = difference(*pair.texts)
    return trace.first.cover(*change.first_span), trace.second.cover(*change.second_span)


def _only_shrank(pair: Collision) -> bool:
    """The encoder misses some rare words, which then seem lost. Their going shows that they were there."""
    before, after = (Counter(PIECE.findall(text.lower())) for text in pair.contrast[2:])
    return not after - before and any(map(str.isalnum, before - after))


def _in_doubt(hit: Hit, why: str) -> Hit:
    return replace(hit, tier="review", reason=f"{hit.reason} {why}") if hit.tier == "likely" else hit
