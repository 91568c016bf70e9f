"""The rule, on evidence that is written out: a word in brackets has no counterpart."""

import re
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from mtprobe_validators.meaning.evidence import Evidence, Excerpt, Token
from mtprobe_validators.meaning.weighing import needs_entailment, weigh

AGREES, NEUTRAL, DENIES = (0.98, 0.005), (0.005, 0.005), (0.001, 0.998)


def excerpt(marked, cover=0.85, negation="not"):
    text, tokens = marked.replace("[", "").replace("]", ""), []
    for word, marks in zip(re.finditer(r"\S+", text), marked.split(), strict=True):
        is_lost = marks.startswith("[")
        tokens.append(
            Token(*word.span(), 0.45 if is_lost else cover, not is_lost, 0.4 + 0.4 * (word[0] == negation))
        )
    return Excerpt(text, 0, len(text), tokens)


def doubts(source, hypothesis, similarity, forward, backward):
    evidence = Evidence(excerpt(source), excerpt(hypothesis), similarity, forward, backward)
    texts = dict(zip(("source", "hypothesis"), evidence.texts, strict=True))
    found = weigh([evidence], *evidence.texts)
    return [(each.code, texts[each.side][each.start : each.end], each.is_sure) for each in found]


def test_a_sound_translation_needs_only_one_pass():
    evidence = Evidence(excerpt("a b c d"), excerpt("w x y z"), 0.9)
    assert needs_entailment(evidence) and not needs_entailment(replace(evidence, forward=AGREES))
    assert doubts("a b c d", "w x y z", 0.9, AGREES, None) == []


def test_each_fault_is_placed_on_its_words():
    assert doubts("a b [c] [d] [e] f", "x y z", 0.75, AGREES, NEUTRAL) == [("omission", "c d e", False)]
    assert doubts("a b c", "x [u] [v] [w] y z", 0.6, NEUTRAL, AGREES) == [("addition", "u v w", False)]
    assert doubts("a [not] b c", "x y z", 0.85, DENIES, DENIES) == [("contradiction", "not", True)]
    assert doubts("a b c", "x y z", 0.85, DENIES, DENIES) == [("contradiction", "x y z", False)]


def test_only_a_long_unrelated_text_is_an_error():
    assert doubts("[a] [b] [c] [d] [e]", "[v] [w] [x] [y] [z]", 0.1, NEUTRAL, NEUTRAL) == [
        ("unrelated", "v w x y z", True)
    ]
    assert doubts("[a] [b]", "[v] [w] [x] [y] [z]", 0.1, NEUTRAL, NEUTRAL) == [
        ("unrelated", "v w x y z", False)
    ]


def test_a_sentence_alone_is_lost_unless_its_words_stand_elsewhere():
    assert [each.code for each in weigh([Evidence(excerpt("[a] [b] [c]"), None)], "a b c", "")] == [
        "omission"
    ]
    assert weigh([Evidence(excerpt("a b c"), None)], "a b c", "") == []
    assert weigh([Evidence(None, excerpt("[Dr.]"))], "", "Dr.") == []


WORDS = st.lists(st.sampled_from(["a", "[b]", "not", "[not]", "X", "c?", "d."]), min_size=1).map(" ".join)
ANSWERS = st.sampled_from([AGREES, NEUTRAL, DENIES, (1.0, 0.0), (0.0, 1.0), (0.0, 0.0), (0.4, 0.4)])


@given(WORDS, WORDS, st.floats(0, 1), ANSWERS, ANSWERS)
def test_a_skipped_pass_never_changes_whether_there_is_a_doubt(
    source, hypothesis, similarity, forward, backward
):
    lazy = Evidence(excerpt(source), excerpt(hypothesis), similarity)
    whole = replace(lazy, forward=forward, backward=backward)
    if needs_entailment(lazy):
        lazy.forward = forward
    if needs_entailment(lazy):
        lazy.backward = backward
    assert len(weigh([lazy], *lazy.texts)) == len(weigh([whole], *whole.texts))
