"""Subtitles are compared by sentence, since each language divides one among its cues in its own way."""

import re
from collections import Counter
from dataclasses import replace

from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.formats.catalog import Entry, Form
from mtprobe_validators.resources.alignment import Pair

_STOP = r"[.!?。！？؟।](?<!\.\.)"
_ENDS_SENTENCE = re.compile(rf"""(?:{_STOP}|[♪\])])(?:<[^<>]*+>|["'”“»」\s])*+\Z""")
# What shows that words have moved to a neighbour: a number, a tag, or the end of a sentence.
_LANDMARK = re.compile(rf"(\d+|<[^<>]*+>)|{_STOP}(?![\d.])")
# Captions without punctuation have no sentences.
_LONGEST_SENTENCE = 8
_LONGEST_RUN = 24


def joined_cues(pairs: list[Pair]) -> list[Pair]:
    sentences: list[list[Pair]] = []
    for pair in pairs:
        if sentences and len(sentences[-1]) < _LONGEST_SENTENCE and not _ends_sentence(sentences[-1][-1]):
            sentences[-1].append(pair)
        else:
            sentences.append([pair])
    runs: list[list[Pair]] = []
    for sentence in sentences:
        if runs and len(runs[-1]) < _LONGEST_RUN and _exchange_words(runs[-1], sentence):
            runs[-1] += sentence
        else:
            runs.append(sentence)
    return [_joined(run) if run[1:] else run[0] for run in runs]


def in_its_cue(finding: Finding, cues: list[Entry]) -> tuple[Finding, Entry]:
    """A finding about joined cues, with its span counted from the start of the one that it is in."""
    if finding.span is None or finding.span.side != "hypothesis":
        return finding, cues[0]
    start, end = finding.span.start, finding.span.end
    for cue in cues:
        length = len(cue.forms[0].text)
        if start <= length:
            break
        start, end = start - length - 1, end - length - 1
    changes = {"span": in_hypothesis(start, min(end, length)), "fix": finding.fix if end <= length else None}
    return finding.model_copy(update=changes), cue


def _ends_sentence(pair: Pair) -> bool:
    """Many languages' subtitles leave out the full stop, so only a comma overrules the source."""
    return bool(_ENDS_SENTENCE.search(pair.source[0].text[-80:])) and not pair.target.forms[0].text.endswith(
        (",", "，", "、")
    )


def _exchange_words(before: list[Pair], after: list[Pair]) -> bool:
    first, second = _surplus(before), _surplus(after)
    return any(count * second[landmark] < 0 for landmark, count in first.items())


def _surplus(run: list[Pair]) -> Counter[str]:
    surplus = Counter(mark for pair in run for mark in _LANDMARK.findall(pair.target.forms[0].text))
    surplus.subtract(mark for pair in run for mark in _LANDMARK.findall(pair.source[0].text))
    return surplus


def _joined(run: list[Pair]) -> Pair:
    def whole(forms: list[Form]) -> list[Form]:
        return [Form(" ".join(form.text for form in forms), forms[0].start, forms[-1].end)]

    cues = [pair.target for pair in run]
    target = replace(cues[0], forms=whole([cue.forms[0] for cue in cues]))
    return Pair(whole([pair.source[0] for pair in run]), target, run[0].syntax, cues)
