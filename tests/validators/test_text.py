import pytest

from mtprobe.pathological.comparing.sameness import exact_form
from mtprobe_validators.context import Context, Policy
from mtprobe_validators.language.words import folded_words
from mtprobe_validators.output.copying import check_copying


@pytest.mark.parametrize("text", ["กขคงจฉ", "ཀཁགངཅཆ", "ကခဂဃငစ", "កខគឃងច", "あいうえおか", "㐀㐁々山川海"])
def test_every_check_knows_the_same_scripts_without_spaces(text):
    assert len(folded_words(text)) == len(text)
    assert exact_form(" ".join(text)) == exact_form(text)
    assert "loanword" not in check_copying(text, text, Context("de", "und", policy=Policy.BENCHMARK)).message
