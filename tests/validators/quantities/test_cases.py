from pathlib import Path

import pytest

from mtprobe_validators.context import Context
from mtprobe_validators.quantities import RULES, check_quantities
from mtprobe_validators.text import MASK


def table(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").split("\n")
    return [pytest.param(line.split(" | "), id=line[:70]) for line in lines if line and line[0] != "#"]


def check(languages, source, hypothesis, **settings):
    source_lang, _, target_lang = languages.rpartition(">")
    return check_quantities(source, hypothesis, Context(target_lang, source_lang or "en", **settings))


def repaired(hypothesis, finding):
    assert finding.span.side == "hypothesis"
    return hypothesis[: finding.span.start] + finding.fix + hypothesis[finding.span.end :]


@pytest.mark.parametrize("row", table("right.txt"))
def test_a_right_translation_gets_no_finding(row):
    assert check(*row) == []


@pytest.mark.parametrize("row", table("wrong.txt"))
def test_one_defect_gives_one_finding_and_its_fix_passes(row):
    languages, source, hypothesis, code, *expected = row
    findings = check(languages, source, hypothesis)
    assert [finding.code + "?" * (finding.severity == "warning") for finding in findings] == [code]
    if findings[0].severity == "warning" and code != "number_format?":
        assert findings[0].fix is None
    if expected:
        assert repaired(hypothesis, findings[0]) == expected[0]
    if findings[0].fix is not None:
        assert check(languages, source, repaired(hypothesis, findings[0])) == []


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_each_rule_is_shown_by_its_example(rule):
    findings = check(*(rule.example[name] for name in ("target_lang", "source", "hypothesis")))
    assert [(finding.code, finding.severity) for finding in findings] == [(rule.code, rule.severity)]


def test_markup_may_stand_between_a_number_and_its_unit():
    tag = MASK * 4
    [finding] = check("de", f"It is {tag}12{tag} miles away.", f"Es ist {tag}12{tag} km entfernt.")
    assert finding.code == "unit_changed"


def test_a_fix_never_swallows_markup():
    tag = MASK * 4
    [finding] = check("de", f"It has {tag}3{tag} billion users.", f"Es hat {tag}3{tag} Billionen Nutzer.")
    assert (finding.code, finding.fix) == ("number_changed", None)


def test_spans_count_the_direction_marks_that_reading_skips():
    hypothesis = "\u200fلديك \u200e٥٤ نقطة."
    [finding] = check("ar-EG", "You have 45 points.", hypothesis)
    assert hypothesis[finding.span.start : finding.span.end] == "٥٤"
    assert finding.fix == "٤٥"


def test_a_missing_number_is_marked_in_the_source():
    [finding] = check("de", "Returns are free within 30 days.", "Rücksendungen sind kostenlos.")
    assert (finding.span.side, finding.span.start, finding.span.end) == ("source", 24, 31)


def test_a_plural_form_may_drop_or_add_its_own_count():
    assert check("ru", "1 file", f"{MASK * 2} файл", plural_counts=(1, 21, 31)) == []
    assert check("ar", f"{MASK * 2} files", "2 ملف", plural_counts=(2,)) == []


def test_each_of_several_defects_is_paired_with_its_own_number():
    findings = check("de", "Order 150 boxes of 2.5 kg for $980.", "Für 890 $ gibt es 105 Kisten zu 2,5 kg.")
    assert {(finding.expected, finding.found) for finding in findings} == {("150", "105"), ("$980", "890 $")}


@pytest.mark.parametrize(
    ("source", "hypothesis", "impact"),
    [
        ("It weighs 2.5 kg.", "Es wiegt 2.5 kg.", "cosmetic"),
        ("It weighs 1.250 kg.", "Es wiegt 1.250 kg.", "misleads"),
        ("It ends on 11/25/2027.", "Es endet am 11/25/2027.", "cosmetic"),
        ("It ends on 11/12/2027.", "Es endet am 11/12/2027.", "misleads"),
        ("It opened in 2019.", "Es öffnete 2.019.", "cosmetic"),
        ("Use port 8080.", "Nutze Port 8.080.", "misleads"),
    ],
)
def test_a_foreign_form_is_cosmetic_unless_it_can_be_misread(source, hypothesis, impact):
    assert [finding.impact for finding in check("de", source, hypothesis)] == [impact]


def test_numbers_that_were_paired_by_a_guess_get_no_fix():
    findings = check("de", "It has 150 rooms and 48 suites.", "Es hat 61 Suiten und 275 Zimmer.")
    assert [(finding.severity, finding.fix) for finding in findings] == [("error", None)] * 2


def test_a_source_is_judged_afresh_in_each_language():
    source = "It ends on March 14, 2027."
    assert [finding.code for finding in check("de", source, "Es endet am 14. März.")] == ["number_missing"]
    assert check("fr", source, "Cela finit le 14 mars 2027.") == []
