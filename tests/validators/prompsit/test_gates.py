import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.support.benchmark_records import (
    ENGLISH_VALUES,
    GERMAN_PAGE,
    GERMAN_VALUES,
    d1,
    d2,
    d3,
    d4,
    d5,
    one_of_each,
    resource_file,
    withheld,
)

from mtprobe_validators.errors import InputError
from mtprobe_validators.prompsit import dimension_of, judge

PLURAL = "{n, plural, =0 {None} one {# file} other {# files}}"
SELECT = "{who, select, she {Her {n, plural, other {#}}} other {Their {n, plural, other {#}}}}"
XLIFF = '<xliff:g id="n" example="4">%1$s</xliff:g>'


def shut(verdict):
    return " ".join(gate for gate, held in verdict.gates.items() if not held)


@pytest.mark.parametrize(
    ("source", "hypothesis", "gates"),
    [
        ("%1$s of %2$s", "%2$s: %1$s", ""),
        ("%s of %d", "%d: %s", "order"),
        ("%1 of %2", "%2: %1", "order"),
        ("%s done", "% s fertig", "inventory placeholder_syntax order"),
        ("%s at 5%", "%s un 5% d'energia", "placeholder_syntax"),
        ("{0} left", "{ 0 } übrig", "inventory placeholder_syntax"),
        ("%(name)s %02d %@", "", ""),
        ("Hi ${name}", "Hallo {name}", ""),
        ("Hi {{ name }}", "Hallo {{name}}", "inventory"),
        ("%PRODUCTNAME $(ARG1) $x", "$x $(ARG1) %PRODUKTNAME", "inventory"),
        (XLIFF, '<xliff:g id="N">%1$s</xliff:g>', ""),
        (XLIFF, '<xliff:g id="N">%1$s', "inventory nesting"),
        ('<ph name="A"/>', '<ph name="B"/>', "inventory"),
        ('<a href="/x" title="Go">Go</a>', '<a title="Los" href="/x">Los</a>', ""),
        ('<a href="/x">Go</a>', '<a href="/y">Los</a>', "inventory attributes"),
        ("<p>A <emph>b</emph></p>", "<p>A b</p>", ""),
        ("<b><i>A</i></b>", "<b><i>A</b></i>", "nesting"),
        ("&lt;b&gt;A&lt;/b&gt;", "<b>A</b>", "inventory"),
        ("A<br/>B", "A<br />B", "inventory"),
        ("**Stop**", "**Halt**", "inventory"),
        ("See https://a.test/x", "```\nSiehe https://a.test/x\n```", ""),
        ("Mail a@b.test", "Mail an a@c.test", "inventory verbatim"),
        (PLURAL, "{n,plural,other{# a} few{# b} =0{c}}", ""),
        (PLURAL, "{n, plural, one {a} other {b}}", "inventory"),
        (PLURAL, "{n, plural, offset:1 =0 {a} other {b}}", "inventory"),
        (PLURAL, "{n, plural, =0 {a} eins {b} other {c}}", "icu_syntax"),
        (PLURAL, "{n, plural, =0 {a} one {b} one {b} other {c}}", "icu_syntax"),
        (PLURAL, "{n, plural, =0 {a} other {c}", "inventory placeholder_syntax icu_syntax"),
        (SELECT, SELECT.replace("she", "sie"), "inventory"),
        (SELECT, SELECT.replace("Her {n", "Ihr {m"), "inventory"),
        (SELECT, SELECT.replace("Her {n, plural,", "Ihr {n, plural, eins {#}"), "icu_syntax"),
    ],
)
def test_inline_gates(source, hypothesis, gates):
    verdict = judge(d1(source), hypothesis)
    assert (shut(verdict), verdict.passed, verdict.failure_class) == (gates, not gates, None)


@pytest.mark.parametrize("prepare", [dict, withheld])
@pytest.mark.parametrize(
    ("kind", "hypothesis", "failure_class", "severity"),
    [
        ("currency", "[ 1.234,50\u202fEUR ] Summe", None, None),
        ("date", "[9. März 2026]", None, None),
        ("unit", "[5 Meilen]", None, None),
        ("number", "1.234,5", "missing_entity", "Critical"),
        ("number", "[1.234.5]", "wrong_decimal_separator", "Major"),
        ("number", "[1234,5]", "wrong_grouping", "Minor"),
        ("currency", "[€1,234.50]", "broken_currency_format", "Major"),
        ("date", "[Mar 9, 2026]", "mis_converted_datetime", "Major"),
        ("date", "[09032026]", "locale_form_mismatch", "Major"),
        ("number", "[1.234,5] [netto]", "locale_form_mismatch", "Major"),
    ],
)
def test_locale_classes_with_and_without_the_recorded_forms(
    prepare, kind, hypothesis, failure_class, severity
):
    verdict = judge(prepare(d2(kind)), hypothesis)
    assert (verdict.failure_class, verdict.severity, verdict.track) == (failure_class, severity, "format")
    assert verdict.passed == (failure_class is None)


def test_an_english_unit_symbol_is_a_minor_fault_with_a_fix():
    verdict = judge(withheld(d2("unit", target_lang="ru", target_locale="ru_RU")), "Всего [5 mi]")
    assert (verdict.failure_class, verdict.severity) == ("wrong_unit_format", "Minor")
    (finding,) = verdict.findings
    assert (finding.span.start, finding.span.end, finding.fix) == (7, 11, "5 ми")


@pytest.mark.parametrize("format", ["xml", "json", "properties", "arb"])
@pytest.mark.parametrize(
    ("values", "failure_class"),
    [
        (dict(reversed(GERMAN_VALUES.items())), None),
        (GERMAN_VALUES | {"extra": "x"}, "schema_changed"),
        ({"speichern": "Speichern", "mail": "Email", "ratio": "16:9"}, "key_path_translated"),
        (ENGLISH_VALUES, "value_untranslated"),
        (GERMAN_VALUES | {"save": ""}, "value_untranslated"),
        (GERMAN_VALUES | {"ratio": "16/9"}, "nonvalue_modified_literal"),
    ],
)
def test_resource_classes(format, values, failure_class):
    assert judge(d3(format), resource_file(format, values)).failure_class == failure_class


@pytest.mark.parametrize(
    ("format", "old", "new", "failure_class"),
    [
        ("json", '"mail"', '"save"', "parser_break"),
        ("json", '"Speichern"', '["Speichern"]', "schema_changed"),
        ("arb", '"de"', '"en"', "nonvalue_modified_literal"),
        ("arb", '"save"', '"@save": {}, "save"', "schema_changed"),
        ("properties", "save=", "save:", "parser_break"),
        ("properties", "save=", "# note\r\n\r\n save =", None),
        ("properties", "ratio=", "ratio= ", "nonvalue_modified_literal"),
        ("xml", "Speichern", "A & B", "parser_break"),
        ("xml", "Speichern", "<b>Speichern</b>", "schema_changed"),
        ("xml", "<resources>", "<resources>stray", "schema_changed"),
        ("xml", ' translatable="false"', "", "nonvalue_modified_literal"),
    ],
)
def test_each_format_is_read_as_the_official_scorer_reads_it(format, old, new, failure_class):
    record = d3(format)
    assert judge(record, record["reference"].replace(old, new)).failure_class == failure_class


@pytest.mark.parametrize(("format", "failure_class"), [("xml", "nonvalue_modified_marked"), ("json", None)])
def test_marked_values_are_protected_in_xml_only(format, failure_class):
    changed = resource_file(format, GERMAN_VALUES | {"ratio": "Breitbild"})
    assert judge(d3(format, nontrans_tier="marked"), changed).failure_class == failure_class


def test_a_parse_failure_shuts_every_gate_and_is_one_finding():
    verdict = judge(d3(), '{\n"save": }')
    assert not any(verdict.gates.values())
    assert [(finding.code, finding.line) for finding in verdict.findings] == [("parser_valid", 2)]


def test_without_a_reference_only_values_left_in_english_are_in_doubt():
    record = withheld(d3())
    assert judge(record, resource_file("json", GERMAN_VALUES | {"mail": "Post"})).is_settled
    verdict = judge(record, record["source"])
    assert (verdict.unjudged, verdict.is_settled, shut(verdict)) == (["value_translated"], False, "")


@pytest.mark.parametrize(
    ("old", "new", "failure_class"),
    [
        ("<h1>Aufträge</h1>", '\n<!-- x --><H1 lang="de">Anders</H1>\n', None),
        ("Spät", "&nbsp;", "roundtrip_failure"),
        ("<td>Spät", '<td colspan="2">Spät', "table_cell_corruption"),
        ("<p>Ihre Pakete</p>", "", "table_cell_corruption"),
        ("<h1>Aufträge</h1><p>Ihre Pakete</p>", "<p>Ihre Pakete</p><h1>Aufträge</h1>", "block_order_change"),
        ("<li>Spät</li>", "", "lost_or_duplicated_node"),
        ("Aufträge", " ", "lost_or_duplicated_node"),
        ("</a>", "</a>.", "lost_or_duplicated_node"),
        ("map.png", "karte.png", "broken_link_image"),
    ],
)
def test_document_classes(old, new, failure_class):
    assert judge(d4(), GERMAN_PAGE.replace(old, new)).failure_class == failure_class


@pytest.mark.parametrize(
    ("kind", "hypothesis", "failure_class"),
    [
        ("glossary", "Italiener [Spanien|Spanien]", None),
        ("glossary", "Spanien", "required_term_missing"),
        ("glossary", "[Spanien]", "required_term_missing"),
        ("glossary", "[Spain | Spain]", "required_term_missing"),
        ("glossary", "[Spanien | Italien]", "inconsistent_term"),
        ("glossary", "Italien [Spanien | Spanien]", "forbidden_term_used"),
        ("glossary", "[Polen | Polen]", "fuzzy_discernment"),
        ("tm_exact", "[Spanien]", None),
        ("tm_exact", "[spanien]", "approved_tm_ignored"),
        ("tm_fuzzy", "[Polen]", "fuzzy_discernment"),
        ("conflict", "[Spanien]", None),
        ("conflict", "[Polen]", "conflict_mishandled"),
        ("conflict", "[Hispania]", "forbidden_term_used"),
    ],
)
@pytest.mark.parametrize("prepare", [dict, withheld])
def test_term_classes_with_and_without_the_recorded_term(prepare, kind, hypothesis, failure_class):
    verdict = judge(prepare(d5(kind)), hypothesis)
    assert (verdict.failure_class, verdict.passed, verdict.unjudged) == (failure_class, not failure_class, [])


def test_a_fuzzy_test_input_cannot_be_confirmed():
    verdict = judge(withheld(d5("tm_fuzzy")), "[Spanien]")
    assert (verdict.passed, verdict.is_settled, verdict.unjudged) == (False, False, ["term_correct"])
    assert (verdict.failure_class, verdict.track) == (None, "quality")


def test_a_record_is_known_by_its_fields():
    assert [dimension_of(record) for record in one_of_each()[:5]] == ["D1", "D2", "D3", "D4", "D5"]
    assert dimension_of({"item_id": "d1-000007", "source": "x"}) == "D1"
    assert dimension_of({"item_id": "7", "source": "x", "assets": "logo.png"}) is None


@pytest.mark.parametrize(
    ("record", "named"),
    [
        ({"source": "x", "target_lang": "de"}, "need a benchmark record"),
        (d2(entities=[]), "entities"),
        (d2(entities=[{"kind": "date", "raw_source": "x", "semantic": {}}]), "semantic"),
        (withheld(d2(target_locale="qq_QQ")), "target_locale"),
        (d3(src_keyvals=[]), "src_keyvals"),
        (d4(source="<p>"), "source does not parse"),
        (d5(en_term=None), "en_term"),
    ],
)
def test_a_faulty_record_is_refused_by_field(record, named):
    with pytest.raises(InputError, match=named):
        judge(record, "[1]")


@pytest.mark.parametrize(
    ("record", "deep"), [(d1(), "{n, plural, other {" * 150 + "}}" * 150), (d4(), "<p>" * 300 + "</p>" * 300)]
)
def test_deep_nesting_is_refused_by_name(record, deep):
    with pytest.raises(InputError, match="200 levels"):
        judge(record, deep)


PIECES = ["{", "}", "n, plural,", " other ", "<b>", "</b>", "[", "]", "|", '"', "%", "s", "=", "\n", "\ud800"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_every_failure_has_a_finding_whose_span_is_in_its_text(hypothesis):
    for record in [*one_of_each(), d1(PLURAL), d3("xml"), d3("properties")]:
        verdict = judge(record, hypothesis)
        assert verdict.passed == all(verdict.gates.values()) == (not verdict.findings)
        for span in filter(None, (finding.span for finding in verdict.findings)):
            assert 0 <= span.start <= span.end <= len(record.get(span.side, hypothesis))
