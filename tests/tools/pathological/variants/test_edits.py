"""The generators that need no model."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtprobe.pathological.difference import difference
from mtprobe.pathological.variants.generation import Recipe, generate

KINDS = ("remove", "negation", "number", "quantifier", "antonym", "modal")


def variants(sentence, *kinds):
    [(_, made)] = generate(Recipe.of(list(kinds or KINDS), 1, None, None), [sentence])
    return made


def texts(sentence, *kinds):
    return [variant.text for variant in variants(sentence, *kinds)]


@pytest.mark.parametrize(
    ("kind", "source", "expected"),
    [
        ("negation", "She did not sign it.", "She did sign it."),
        ("negation", "She didn't sign it.", "She did sign it."),
        ("negation", "We won’t sign it.", "We will sign it."),
        ("negation", "Can't you see it?", "Can you see it?"),
        ("negation", "You cannot undo this.", "You can undo this."),
        ("negation", "Never open the door.", "Open the door."),
        ("negation", "There are no seats left.", "There are some seats left."),
        ("negation", "It is no longer free.", "It is still free."),
        ("negation", "The door is open.", "The door is not open."),
        ("negation", "They have signed it.", "They have not signed it."),
        ("negation", "They have a dog.", "They do not have a dog."),
        ("negation", "She wrote a letter.", "She did not write a letter."),
        ("negation", "He likes the plan.", "He does not like the plan."),
        ("negation", "Delete the file.", "Do not delete the file."),
        ("negation", "Please enter a name.", "Please do not enter a name."),
        ("number", "It costs $4.34 today.", "It costs $4.33 today."),
        ("number", "We sold 1,000 cars.", "We sold 2,000 cars."),
        ("number", "Take 2 pills.", "Take 3 pills."),
        ("number", "It is due on the 1st day.", "It is due on the 2nd day."),
        ("number", "It ends on 2020-01-31.", "It ends on 2020-01-30."),
        ("number", "It was a 7-day trial.", "It was a 6-day trial."),
        ("number", "It was a 9% rise.", "It was an 8% rise."),
        ("number", "Three people left.", "Four people left."),
        ("number", "It cost two billion euros.", "It cost two trillion euros."),
        ("number", "She bought one ticket.", "She bought two tickets."),
        ("quantifier", "All students passed.", "Some students passed."),
        ("quantifier", "It is the most useful tool.", "It is the least useful tool."),
        ("quantifier", "He always pays.", "He sometimes pays."),
        ("modal", "You may leave.", "You must leave."),
        ("antonym", "It was an expensive meal.", "It was a cheap meal."),
        ("antonym", "She buys shares.", "She sells shares."),
        ("antonym", "Wash it before use.", "Wash it after use."),
        ("antonym", "It is an important step.", "It is an unimportant step."),
        ("remove", "He ate an unusually big pear.", "He ate a big pear."),
        ("remove", "He ate a big apple.", "He ate an apple."),
        ("remove", "It took a full hour.", "It took an hour."),
        ("remove", "It is an old university.", "It is a university."),
        ("remove", "Meanwhile, prices rose.", "Prices rose."),
        ("remove", "Prices rose, unfortunately.", "Prices rose."),
        ("remove", "Prices rose (sharply) then.", "Prices rose then."),
        ("remove", "She sang in the garden.", "She sang."),
        ("remove", "According to the report, prices rose.", "Prices rose."),
        ("remove", "It is still  cold ;  come IN!", "It is cold ;  come IN!"),
        ("remove", "Plan A clearly is best.", "Plan A is best."),
    ],
)
def test_makes_the_edit_and_mends_its_seams(kind, source, expected):
    assert expected in texts(source, kind)


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("negation", "Is the door open?"),
        ("negation", "More than do the others."),
        ("quantifier", "After all, they met each other a few times."),
        ("modal", "You may not leave."),
        ("modal", "It opens in May."),
        ("modal", "It was against his will."),
        ("number", "At first he came once."),
    ],
)
def test_leaves_alone_what_would_not_surely_change_the_meaning(kind, source):
    assert texts(source, kind) == []


def test_a_removal_that_may_break_the_sentence_is_doubtful():
    doubtful = {variant.text: variant.doubtful for variant in variants("She bought a red car.", "remove")}
    assert not doubtful["She bought a car."]
    assert doubtful["She a red car."]


MARKUP = ['<a href="/old/3">', "</a>", "%(new_count)d", "{first}", "`run fast`", "https://old.example/big/2"]


def test_markup_is_never_touched():
    source = "Open {}the 2 old files{} for {} users of {} with {} at {} now.".format(*MARKUP)
    made = texts(source)
    assert any("new files" in text for text in made)
    assert all(piece in text for text in made for piece in MARKUP)


def test_only_the_branches_of_an_icu_message_are_edited():
    made = texts("{count, plural, =1 {One old file} other {# old files}}")
    assert "{count, plural, =1 {One old file} other {# new files}}" in made
    assert all(re.fullmatch(r"\{count, plural, =1 \{.*\} other \{#.*\}\}", text) for text in made)


PIECES = "a an The old owl not can't never 2 10th , . ( ) \" ' s İ é 中 {x} <b> </b> %s".split()  # noqa: SIM905


@given(
    st.lists(st.sampled_from([*PIECES, " ", " ", "\n"]), min_size=1, max_size=14), st.sampled_from(["", " "])
)
def test_any_text_gives_distinct_variants_with_spans_inside_it(pieces, joint):
    source = joint.join(pieces)
    made = variants(source)
    assert len({source, *(variant.text for variant in made)}) == len(made) + 1
    for variant in made:
        assert 0 <= variant.start < variant.end <= len(source)
        assert variant.text.count("{x}") == source.count("{x}")
        assert difference(source, variant.text).second_span[1] <= len(variant.text)
