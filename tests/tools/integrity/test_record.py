import io

import pytest
from rich.console import Console
from tests.support.benchmark_records import d1, d2, d3, d5, one_of_each, withheld

from mtprobe import InputError, validate_record
from mtprobe.integrity.cases import read_case
from mtprobe_server.cli.views import validate as view

SEGMENT = {"source": "Open the folder %s", "target_lang": "de"}
FOLDER = {"source": "folder", "target": "Ordner"}


def test_a_segment_is_judged_by_the_production_rules():
    good = validate_record(**SEGMENT, hypothesis="Ordner %s öffnen")
    assert (good.passed, good.findings, good.rules, good.gates) == (True, [], "production", None)
    bad = validate_record(**SEGMENT, hypothesis="Ordner öffnen")
    assert (bad.passed, [finding.dimension for finding in bad.findings]) == (False, ["D1"])


def test_dimensions_narrow_the_checks():
    assert validate_record(**SEGMENT, hypothesis="Ordner öffnen", dimensions=["D2"]).passed


def test_a_format_makes_it_a_whole_file():
    file = {"source": '{"save": "Save"}', "hypothesis": '{"sichern": "Sichern"}', "target_lang": "de"}
    assert {finding.dimension for finding in validate_record(**file, format=".JSON").findings} == {"D3"}


def test_a_glossary_is_the_same_inline_and_in_a_file(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("source,target\nfolder,Ordner\n", encoding="utf-8")
    inline = validate_record(**SEGMENT, hypothesis="Mappe %s öffnen", glossary=[FOLDER])
    assert not inline.passed
    assert validate_record(**SEGMENT, hypothesis="Mappe %s öffnen", glossary_path=path) == inline


def test_the_signature_changes_with_every_setting_and_not_with_spelling():
    def signature(**settings):
        return validate_record(**SEGMENT | settings, hypothesis="Ordner %s").signature

    settings = [
        {},
        {"target_lang": "fr"},
        {"syntax": "printf"},
        {"glossary": [FOLDER]},
        {"glossary": [FOLDER | {"target": "Mappe"}]},
        {"tm": [FOLDER]},
        {"do_not_translate": ["Open"]},
        {"dimensions": ["D1"]},
    ]
    assert len({signature(**each) for each in settings}) == len(settings)
    assert signature(target_lang="pt_pt") == signature(target_lang="pt-PT")


def test_a_benchmark_record_gets_the_official_rules():
    result = validate_record(record=d2(), hypothesis="Summe [1234,50 €]")
    assert (result.rules, result.gates) == ("prompsit", {"locale_form_conformant": False})
    assert (result.failure_class, result.severity, result.track) == ("wrong_grouping", "Minor", "format")
    assert "rules:prompsit-1.1" in result.signature


@pytest.mark.parametrize("rules", ["prompsit", "production"])
@pytest.mark.parametrize("record", [*one_of_each(), d3("xml"), d3("arb"), d3("properties")])
def test_references_pass_under_both_rule_sets(record, rules):
    assert validate_record(record=record, hypothesis=record["reference"], rules=rules).passed


@pytest.mark.parametrize(
    ("record", "hypothesis"),
    [
        (d1("Export as PDF", assets=[{"type": "dnt", "raw": "PDF"}]), "Als Dokument exportieren"),
        (d5("glossary"), "Versand nach Spain [Spanien | Spanien]"),
        (d5("tm_exact"), "[Spanien]"),
    ],
)
def test_the_production_rules_use_a_records_own_resources(record, hypothesis):
    assert validate_record(record=record, hypothesis=hypothesis).passed
    assert not validate_record(record=record, hypothesis=hypothesis, rules="production").passed


def test_a_plain_record_gets_the_production_rules():
    result = validate_record(record=SEGMENT | {"glossary": [FOLDER]}, hypothesis="Mappe %s öffnen")
    assert (result.rules, result.passed) == ("production", False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"target_lang": "de"}, "source is required"),
        ({"source": "x"}, "target_lang is required"),
        (SEGMENT | {"target_lang": "German!"}, "target_lang: .* is not a language tag"),
        (SEGMENT | {"format": "jsno"}, "format: .* Did you mean json.* android, "),
        (SEGMENT | {"syntax": "c++"}, "syntax: .* Use one of: .*printf"),
        (SEGMENT | {"rules": "prompsit"}, "need a benchmark record"),
        (SEGMENT | {"source": "x" * 1_000_001}, "source is over the limit"),
        (SEGMENT | {"glossary": [{"source": "x"}]}, r"glossary\[0\].target is required"),
        ({"record": SEGMENT, "rules": "prompsit"}, "only the benchmark's own"),
        ({"record": {"target_lang": "de"}}, "record: source"),
        ({"record": d1(), "source": "Another"}, "another source"),
        ({"record": d1(), "glossary": [FOLDER]}, 'rules="production"'),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        validate_record(**arguments, hypothesis="x")


@pytest.mark.parametrize(
    ("record", "hypothesis", "shown"),
    [
        (d2(), "Summe [\x1b1234 €]", ["FAIL locale_form_mismatch (Major)", "␛1234", "fix: 1.234,50"]),
        (d1(), "<b>%s</b>", ["PASS", "inventory"]),
        (withheld(d5("tm_fuzzy")), "[Spanien]", ["NOT JUDGED", "withheld"]),
    ],
)
def test_the_terminal_view(record, hypothesis, shown):
    result, screen = validate_record(record=record, hypothesis=hypothesis), io.StringIO()
    view.show(result, Console(file=screen, width=200))
    assert all(text in screen.getvalue() for text in shown)
    assert view.failed(result) == (shown[0] != "PASS")


def test_a_cell_in_brackets_need_not_be_json():
    case = read_case({"source": "a", "target_lang": "de", "category": "[ui]", "do_not_translate": '["Acme"]'})
    assert (case.categories, case.do_not_translate) == (["[ui]"], ["Acme"])


@pytest.mark.parametrize(("code", "meant"), [("jp", "ja"), ("cn", "zh"), ("DK", "da"), ("ua", "uk")])
def test_a_countrys_code_is_not_taken_for_a_language(code, meant):
    with pytest.raises(InputError, match=f"target_lang: .* Did you mean {meant}"):
        validate_record(source="1,000.5 kg", hypothesis="1.000,5 kg", target_lang=code)


@pytest.mark.parametrize(
    ("source", "hypothesis", "format"),
    [
        ("The trial ends in 14 days.", "Der Test endet in 30 Tagen.", None),
        ("%d files in %s", "In %s: %d Dateien", None),
        ("Turn <mark>replies</mark> off.", "Schalte mark>Antworten/mark> aus.", None),
        ('{"a": "It costs $1,250.50."}', '{"a": "Es kostet 1.520,50 $."}', "json"),
    ],
)
def test_found_is_the_text_that_the_fix_replaces(source, hypothesis, format):
    texts = {"source": source, "target_lang": "de", "format": format}
    (finding,) = validate_record(hypothesis=hypothesis, **texts).findings
    assert validate_record(hypothesis=hypothesis.replace(finding.found, finding.fix), **texts).findings == []


@pytest.mark.parametrize(
    ("source", "hypothesis", "format", "wrapping"),
    [
        ('{"a": "Hi {name}"}', '```json\n{"a": "Hallo {Name}"}\n```', "json", "code_fence"),
        ("# Hi {name}\n", "Here is the translation:\n# Hallo {Name}\n", "markdown", "preamble"),
    ],
)
def test_a_wrapper_does_not_hide_the_faults_in_a_file(source, hypothesis, format, wrapping):
    outer, inner = validate_record(
        source=source, hypothesis=hypothesis, target_lang="de", format=format
    ).findings
    assert (outer.code, inner.code, inner.line) == (wrapping, "changed_placeholder", 2)
    assert hypothesis[inner.span.start : inner.span.end] == "{Name}"


def test_a_dropped_sentence_is_a_warning():
    source = "Do not close this window. Your payment is being processed."
    (finding,) = validate_record(
        source=source, hypothesis="Nie zamykaj tego okna.", target_lang="pl"
    ).findings
    assert (finding.code, finding.severity) == ("cut_off", "warning")
