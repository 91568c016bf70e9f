"""Work is counted in function calls, which a busy machine does not change."""

import cProfile
import pstats

import pytest
from tests.support.segments import findings_of


def calls(source, hypothesis, syntax):
    profile = cProfile.Profile()
    profile.runcall(findings_of, source, hypothesis, syntax=syntax, dimensions=frozenset({"D1", "D2"}))
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("source", "hypothesis", "syntax"),
    [
        ("![", "![ ", None),
        ("%s %d ", "%d %s ", None),
        ("{n} a | ", "{n} b |", "vue"),
        ("{1} a|", "{1} b |", "laravel"),
        ("{0,choice,1#a|2#{1}} ", "{0,choice,1#a|2#b} ", "java"),
        ("{b}a{/b}", "{/b}", "renpy"),
        (":ref:`a` ", ":ref:`b`x ", "rst"),
        ("yy ", "aaaa ", "date"),
    ],
)
def test_four_times_the_text_is_about_four_times_the_work(source, hypothesis, syntax):
    findings_of(source * 2, hypothesis * 2, syntax=syntax, dimensions=frozenset({"D1", "D2"}))
    short, long = (calls(source * times, hypothesis * times, syntax) for times in (100, 400))
    assert long < 5 * short


def test_no_fix_numbers_more_arguments_than_a_formatter_reads():
    """Trying it would read each `%10000$s` as a number, and compare them all."""
    (finding,) = [
        each for each in findings_of("%s %d " * 60, "%d %s " * 60) if each.code == "placeholder_order"
    ]
    assert finding.fix is None
