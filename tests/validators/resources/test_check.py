"""What holds for every format: places, repairs, and finished against unfinished translations."""

import json

import pytest
from tests.support import resource_files as build
from tests.support.resource_files import as_json, errors_of, findings_of, repaired

import mtprobe
from mtprobe_validators.formats.rules import RULES
from mtprobe_validators.termbase.glossary import Glossary

GREETINGS = {
    "android": lambda text: build.android_string(f"\\u00dc  {text}"),
    "json": lambda text: f'{{\n"b": "😀",\n"a": "\\"\\u00dc\\" {text}"}}',
    "arb": lambda text: f'{{\r\n\r\n"a": "\\u00dc {text}"}}',
    "properties": lambda text: f"# Ü\na=\\u00dc \\\n  {text}\n",
    "yaml": lambda text: f"# Ü\n\na: 'Ü''s {text}'\n",
    "strings": lambda text: f'/* Ü */\n\n"a" = "\\"Ü\\" {text}";',
    "resx": lambda text: build.resx_string(f"Ü &amp; {text}"),
    "xliff": lambda text: build.xliff1("Ü &amp; Hi {name}", f"Ü &amp; {text}"),
    "po": lambda text: f'msgid "Ü Hi {{name}}"\nmsgstr "Ü "\n"{text}"\n',
}


@pytest.mark.parametrize("format", GREETINGS)
def test_a_fault_in_a_value_is_placed_and_repaired_in_the_file(format):
    source, hypothesis = GREETINGS[format]("Hi {name}"), GREETINGS[format]("Hola {nombre}")
    (finding,) = findings_of(format, source, hypothesis, "es")
    assert (finding.dimension, finding.line) == ("D1", 3)
    assert "nombre" in hypothesis[finding.span.start : finding.span.end]
    assert repaired(hypothesis, finding) == GREETINGS[format]("Hola {name}")


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_each_rule_example_shows_its_rule_alone(rule):
    findings = mtprobe.validate_record(**rule.example).findings
    assert [(finding.code, finding.severity) for finding in findings] == [(rule.code, rule.severity)]


def test_work_in_progress_has_one_warning_for_all_that_is_untranslated():
    sentence = "Close all the windows."
    source = as_json(a="Save", b="Open", c={"d": "Up", "e": "Down"}, f=sentence, g="Cut", h="Copy")
    hypothesis = as_json(a="Sichern", b="", f=sentence, g="Ausschneiden", h="Kopieren", old="Alt")
    missing, extra = findings_of("json", source, hypothesis, finished=False)
    assert (missing.code, missing.severity) == ("key_missing", "warning")
    assert missing.message.startswith(
        "4 keys are not translated yet (2 absent, 1 empty or pending, 1 same as the source): 'c.d', 'c.e'"
    )
    assert (extra.code, extra.severity) == ("key_extra", "warning")


@pytest.mark.parametrize(
    ("source", "hypothesis", "lang"),
    [
        ("a: th", 'a: " "', "sw"),
        ("a: A user with that name already exists here.", "a: Vārds aizņemts", "lv"),
        (
            "a: {one: '%{count} hour', other: '%{count} hours'}",
            "a: {one: une heure, other: '%{count} h'}",
            "fr",
        ),
        ("a: Save\nn: 1", "a: Sichern\nn: 2", "de"),
    ],
)
def test_what_may_be_deliberate_only_warns_in_a_project(source, hypothesis, lang):
    assert errors_of("yaml", source, hypothesis, lang)
    (finding,) = findings_of("yaml", source, hypothesis, lang, finished=False)
    assert finding.severity == "warning"


def test_a_copied_file_fails_only_when_finished():
    source = as_json(a="Save your changes", b="Close the window")
    assert errors_of("json", source, source) == "file_untranslated"
    (finding,) = findings_of("json", source, source, finished=False)
    assert (finding.code, finding.severity) == ("file_untranslated", "warning")
    assert findings_of("json", source, source, "en-GB") == []


@pytest.mark.parametrize(
    ("format", "source", "body"),
    [("json", '{"a": "Save"}', '{"a": "Sichern"}'), ("properties", "a=Save", "a=Sichern")],
)
def test_a_fence_is_one_finding(format, source, body):
    assert errors_of(format, source, f"```{format}\n{body}\n```\n") == "code_fence"


def test_keys_are_not_taken_for_a_models_remarks():
    source = "translation: Translation\nsorry: Sorry\n\nnote: Note\n"
    assert findings_of("yaml", source, "translation: Übersetzung\nsorry: Pardon\n\nnote: Hinweis\n") == []


def test_a_changed_key_is_repaired():
    source, hypothesis = as_json(a="Save", open="Open"), as_json(a="Sichern", öffnen="Öffnen")
    (finding,) = findings_of("json", source, hypothesis)
    assert repaired(hypothesis, finding) == as_json(a="Sichern", open="Öffnen")


def test_terms_and_dimensions_reach_the_values():
    glossary = Glossary([{"source": "folder", "target": "Ordner"}], "en", "de")
    files = as_json(a="Open the folder {x}", b="Go"), as_json(a="Das Verzeichnis öffnen", c="Los")
    assert errors_of("json", *files, glossary=glossary) == "D1 D5 key_changed"
    assert errors_of("json", *files, glossary=glossary, dimensions=frozenset({"D5"})) == "D5"


def test_a_form_for_zero_alone_may_drop_its_arguments():
    source = as_json(f_one="{{count}} file in {{folder}}", f_other="{{count}} files in {{folder}}")
    hypothesis = as_json(
        f_zero="Nichts", f_one="Eine Datei in {{folder}}", f_other="{{count}} Dateien in {{folder}}"
    )
    assert errors_of("json", source, hypothesis) == ""


def test_rails_offers_arguments_that_english_does_not_use():
    source = "en:\n  errors:\n    blank: is blank\n  title: Welcome\n"
    hypothesis = "de:\n  errors:\n    blank: '%{attribute} ist leer'\n  title: 'Hallo %{attribute}'\n"
    findings = findings_of("yaml", source, hypothesis)
    assert [(finding.key, finding.severity) for finding in findings] == [
        ("errors.blank", "warning"),
        ("title", "error"),
    ]


def test_bad_arguments_are_named():
    with pytest.raises(mtprobe.InputError, match="format: 'docx' is unknown"):
        mtprobe.validate_record(source="a=b", hypothesis="a=c", target_lang="de", format="docx")
    with pytest.raises(mtprobe.InputError, match="source, line 2: This does not load as json"):
        findings_of("json", '{\n"a": }', "{}")


def test_a_files_other_strings_decide_its_dialect():
    plural = "{n, plural, one {# photo} other {# photos}}"
    alone, beside = ({"from": "Photos of {name}", **more} for more in ({}, {"count": plural}))
    for source, expected in ((alone, []), (beside, ["from"])):
        findings = findings_of(
            "json", json.dumps(source), json.dumps(source | {"from": "Photos d'{name}"}), "fr"
        )
        assert [finding.key for finding in findings if finding.severity == "error"] == expected


@pytest.mark.parametrize(
    ("format", "source", "hypothesis", "impact"),
    [
        ("properties", "a=Open", "a=Otwórz\na=Otwórz", "cosmetic"),
        ("properties", "a=Open", "a=Otwórz\na=Zamknij", "misleads"),
        (
            "android",
            build.android_string("Open"),
            build.android('<string name="a">Otwórz</string>' * 2),
            "breaks",
        ),
        (
            "android",
            build.android_plural(other="%d files"),
            build.android_plural(other="%d plików"),
            "misleads",
        ),
        ("android", build.android_plural(other="%d files"), build.android_plural(one="%d plik"), "breaks"),
    ],
)
def test_impact_follows_what_the_loader_does(format, source, hypothesis, impact):
    assert [finding.impact for finding in findings_of(format, source, hypothesis, "pl")] == [impact]
