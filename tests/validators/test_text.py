import pytest

from mtprobe.pathological.comparing.sameness import exact_form
from mtprobe_validators.context import Context, Policy
from mtprobe_validators.language.words import folded_words
from mtprobe_validators.output.copying import check_copying
from mtprobe_validators.text import line_starts


@pytest.mark.parametrize("text", ["กขคงจฉ", "ཀཁགངཅཆ", "ကခဂဃငစ", "កខគឃងច", "あいうえおか", "㐀㐁々山川海"])
def test_every_check_knows_the_same_scripts_without_spaces(text):
    assert len(folded_words(text)) == len(text)
    assert exact_form(" ".join(text)) == exact_form(text)
    assert "loanword" not in check_copying(text, text, Context("de", "und", policy=Policy.BENCHMARK)).message


@pytest.mark.parametrize(
    ("text", "starts"),
    [("", [0]), ("a\n", [0, 2]), ("a\n\nb\u2028c\x0cd", [0, 2, 3]), ("a\r\nb\rc\nd", [0, 3, 5, 7])],
)
def test_only_line_feeds_and_carriage_returns_end_a_line(text, starts):
    assert line_starts(text) == starts
