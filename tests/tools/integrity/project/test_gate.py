from pathlib import Path

import pytest
from tests.support import resource_files as build
from tests.support.every_format import WRITERS
from tests.support.resource_files import as_json, write_files

from mtprobe import InputError, validate_files
from mtprobe.integrity.project.gate.baseline import write_baseline
from mtprobe_validators.formats import FORMATS

FIXTURES = Path(__file__).parent / "fixtures"
ENGLISH = {"hello": "Hi {name}", "folder": "Open the folder", "later": "Later"}
GERMAN = {"hello": "Hallo {Name}", "folder": "Verzeichnis öffnen"}


@pytest.fixture
def project(tmp_path):
    files = {"en": ENGLISH, "de": GERMAN, "fr": {"later": "Plus tard"}}
    return write_files(tmp_path, {f"locales/{lang}.json": as_json(each) for lang, each in files.items()})


def checked(folder, files, **arguments):
    return validate_files(path=write_files(folder, files), **arguments)


def test_the_second_baseline_format_is_written_and_stays_readable(project):
    write_baseline(validate_files(path=project), project / "baseline.json")
    assert (project / "baseline.json").read_bytes() == (FIXTURES / "baseline-2.json").read_bytes()
    result = validate_files(path=project, baseline_path=FIXTURES / "baseline-2.json")
    assert (result.passed, result.baselined, result.findings, result.notes) == (True, 3, [], [])


def test_a_baseline_excuses_the_gaps_that_it_recorded_and_no_others(project):
    baseline = {"baseline_path": FIXTURES / "baseline-2.json"}
    [gap] = checked(
        project, {"locales/en.json": as_json(ENGLISH | {"new": "New"})}, **baseline, target_langs=["de"]
    ).findings
    assert gap.message == "1 more key than at the baseline is not translated: 'new'."
    wiped = checked(project, {"locales/en.json": as_json(ENGLISH), "locales/de.json": "{}"}, **baseline)
    assert [(each.code, each.key) for each in wiped.findings] == [
        ("key_removed", "hello"),
        ("key_removed", "folder"),
    ]
    assert checked(project, {"locales/de.json": ""}, **baseline).by_code == {"file_empty": 1}
    (project / "locales/de.json").unlink()
    assert validate_files(path=project, **baseline).by_code == {"key_removed": 1}


def test_many_removals_are_one_error(tmp_path):
    files = {
        "en.json": {f"k{n}": f"Item {n}" for n in range(40)},
        "de.json": {f"k{n}": f"Ding {n}" for n in range(40)},
    }
    write_baseline(checked(tmp_path, {name: as_json(each) for name, each in files.items()}), tmp_path / "b")
    [finding] = checked(tmp_path, {"de.json": "{}"}, baseline_path=tmp_path / "b").findings
    assert finding.message.startswith("40 strings that were translated at the baseline are gone: 'k0'")


def test_the_first_format_says_what_it_cannot_hold(project):
    result = checked(
        project, {"locales/de.json": "{}"}, baseline_path=FIXTURES / "baseline-1.json", target_langs=["de"]
    )
    assert result.by_code == {"key_missing": 1}
    assert "format 1" in result.notes[0]


@pytest.mark.parametrize(
    ("german", "failing"),
    [
        ("Lies **5** Seiten, {name}", []),
        ("", ["warning"]),
        ("Lies 5 Seiten, {name}", ["cosmetic", "error", "warning"]),
        ("Lies **6** Seiten, {name}", ["misleads", "cosmetic", "error", "warning"]),
        ("Lies **5** Seiten, {nam}", ["breaks", "misleads", "cosmetic", "error", "warning"]),
    ],
)
def test_fail_on_takes_a_severity_or_an_impact(tmp_path, german, failing):
    write_files(tmp_path, {"en.json": as_json(a="Read **5** pages, {name}"), "de.json": as_json(a=german)})
    levels = ("breaks", "misleads", "cosmetic", "error", "warning")
    assert [level for level in levels if not validate_files(path=tmp_path, fail_on=level).passed] == failing
    assert checked(tmp_path, {"mtprobe.toml": 'fail_on = "breaks"'}).passed == ("breaks" not in failing)


def test_coverage_counts_absent_files_and_what_a_region_inherits(tmp_path):
    files = {
        "locales/en/a.json": as_json(a="One", b="Two", c="Three"),
        "locales/en/new.json": as_json(d="Four"),
        "locales/de/a.json": as_json(a="Eins", b="Zwei"),
        "locales/de-AT/a.json": as_json(c="Drei"),
        "locales/en-GB/a.json": "{}",
    }
    result = checked(tmp_path, files, min_coverage=0.75, fail_on="breaks")
    assert (result.passed, result.coverage) == (False, {"de": 0.5, "de-AT": 0.75})
    assert (result.findings[0].code, result.findings[0].language) == ("low_coverage", "de")
    assert "locales/de/new.json" in [each.file for each in result.findings if each.code == "key_missing"]
    write_baseline(result, tmp_path / "b")
    settings = {"mtprobe.toml": 'baseline = "b"\nmin_coverage = 0.6'}
    assert checked(tmp_path, settings).by_code == {"low_coverage": 1}
    assert validate_files(path=tmp_path, min_coverage=0).passed


def test_settings_raise_and_lower_codes_without_disturbing_a_baseline(project):
    result = checked(project, {"mtprobe.toml": '[severity]\n"*" = "warning"\nkey_missing = "error"'})
    assert {(each.code, each.severity) for each in result.findings} == {
        ("key_missing", "error"),
        ("changed_placeholder", "warning"),
    }
    assert validate_files(path=project, baseline_path=FIXTURES / "baseline-2.json").findings == []


def test_a_setting_that_silences_gaps_is_named(tmp_path):
    tools = 'xmlns:tools="http://schemas.android.com/tools" tools:ignore="MissingTranslation"'
    source = f'<resources {tools}><string name="a">Size</string><string name="b">Open</string></resources>'
    result = checked(tmp_path, {"values/s.xml": source, "values-de/s.xml": build.android_string("Größe")})
    assert result.notes == [
        'tools:ignore="MissingTranslation" in values/s.xml silences 1 missing translation.'
    ]
    assert (result.findings, result.coverage) == ([], {"de": 0.5})


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ('meaning = "openai:gpt"', 'may choose only "local"'),
        ('tokens = ["(a"]', "not a regular expression"),
        ('tokens = ["a*"]', "matches an empty text"),
        ("min_coverage = 90", "min_coverage"),
        ('fail_on = "fatal"', "fail_on"),
        ('severity = {key_mising = "error"}', "Did you mean key_missing"),
    ],
)
def test_bad_settings_of_the_gate_are_named(project, toml, complaint):
    with pytest.raises(InputError, match=complaint):
        checked(project, {"mtprobe.toml": toml})


def test_an_empty_file_gets_one_verdict_in_every_format(tmp_path):
    for name, write in WRITERS.items():
        extension, sources = FORMATS[name].extensions[0], ["Open the folder"]
        source = {} if FORMATS[name].multilingual else {f"{name}/lang/en{extension}": write(sources, sources)}
        write_files(tmp_path, source | {f"{name}/lang/de{extension}": " \n"})
    result = validate_files(path=tmp_path)
    assert (result.by_code, result.unread) == ({"file_empty": len(FORMATS)}, [])
