import json
from pathlib import Path

import pytest
from rich.console import Console
from tests.support import resource_files as build
from tests.support.resource_files import as_json, write_files

from mtprobe import InputError, validate_files
from mtprobe.integrity.project.gate.baseline import write_baseline
from mtprobe.integrity.project.sarif import to_sarif
from mtprobe_server.cli.views import check as view

SOURCE = as_json(hello="Hi {name}", bye="Bye {name}", folder="Open the folder", later="Later")


@pytest.fixture
def project(tmp_path):
    return write_files(
        tmp_path,
        {
            "locales/en.json": SOURCE,
            "locales/de.json": as_json(
                hello="Hallo {Name}", bye="Tschüss {name}", folder="Verzeichnis öffnen"
            ),
            "locales/fr.json": '{\n  "hello": "Salut {name}",\n}',
        },
    )


def places(result):
    return [(finding.file, finding.line, finding.severity) for finding in result.findings]


def configured(project, toml):
    return validate_files(path=write_files(project, {"mtprobe.toml": toml}))


def test_a_file_that_does_not_load_stops_no_other_and_nothing_is_written(project):
    before = {path: path.read_bytes() for path in project.rglob("*.*")}
    result = validate_files(path=project)
    assert places(result) == [
        ("locales/de.json", 2, "error"),
        ("locales/fr.json", 2, "error"),
        ("locales/de.json", None, "warning"),
    ]
    assert (result.passed, result.files_checked, result.errors, result.warnings) == (False, 2, 2, 1)
    assert (result.findings[0].key, result.findings[0].column, result.by_code["file_unparsable"]) == (
        "hello",
        19,
        1,
    )
    assert {path: path.read_bytes() for path in project.rglob("*.*")} == before


def test_filters_and_paging_leave_the_verdict_alone(project):
    everything = validate_files(path=project).findings
    warnings = validate_files(path=project, severity="warning")
    assert (warnings.passed, warnings.errors, warnings.findings) == (False, 2, everything[2:])
    assert validate_files(path=project, codes=["file_unparsable"]).findings == everything[1:2]
    assert validate_files(path=project, severity="error", offset=1).findings == everything[1:2]
    with pytest.raises(InputError, match="Did you mean key_missing"):
        validate_files(path=project, codes=["key_mising"])


def test_a_broken_source_is_one_error(project):
    result = validate_files(path=write_files(project, {"locales/en.json": "{\n\n,"}))
    assert places(result) == [("locales/en.json", 3, "error")]


def test_documents_are_checked(tmp_path):
    source = "# Start\n\nRead [the guide](guide.md).\n"
    result = validate_files(
        path=write_files(tmp_path, {"README.md": source, "README.de.md": "# Anfang\n\nLies die Anleitung.\n"})
    )
    assert (result.passed, {finding.file for finding in result.findings}) == (False, {"README.de.md"})


LATIN_PO = build.po('msgid "Size"\nmsgstr "Größe"').replace("UTF-8", "ISO-8859-1")
LATIN_XML = build.android_string("Größe").replace("utf-8", "iso-8859-1")


@pytest.mark.parametrize(
    ("files", "faults"),
    [
        (
            {
                "en.lproj/a.strings": '"a" = "Size";',
                "de.lproj/a.strings": '"a" = "Größe";\r\n'.encode("utf-16"),
            },
            [],
        ),
        ({"m.properties": "a=Size", "m_de.properties": "a=Größe\r\n".encode("latin-1")}, []),
        ({"en.json": '{"a": "Size"}', "de.json": '{"a": "Größe"}'.encode("utf-8-sig")}, []),
        ({"po/de.po": LATIN_PO.encode("latin-1")}, []),
        ({"values/s.xml": build.android_string("Size"), "values-de/s.xml": LATIN_XML.encode("latin-1")}, []),
        (
            {"en.json": '{"a": "Size"}', "de.json": '{\n"a": "Größe"}'.encode("cp1252")},
            [("wrong_encoding", 2, "error")],
        ),
        ({"po/de.po": LATIN_PO.encode("utf-16")}, [("wrong_encoding", 1, "error")]),
        (
            {"m.properties": "a=Size", "m_de.properties": "a=Maß".encode("utf-8-sig")},
            [("wrong_encoding", 1, "warning")],
        ),
        ({"en.json": '{"a": "Size"}', "de.json": bytes(range(256))}, [("file_unparsable", 1, "error")]),
        ({"en.json": '{"a": "Size"}', "de.json": "[" * 999}, [("file_unparsable", 1, "error")]),
        (
            {"en.json": '{"a": "Size"}', "de.json": '{"a": "Maß", "\\ud800": ""}'},
            [("key_extra", None, "warning")],
        ),
    ],
)
def test_files_are_decoded_as_their_loaders_do(tmp_path, files, faults):
    result = validate_files(path=write_files(tmp_path, files))
    assert [
        (each["code"], each["line"], each["severity"])
        for each in json.loads(result.model_dump_json())["findings"]
    ] == faults


def test_settings_add_patterns_and_exclusions(project):
    write_files(project, {"text/master/a/b.txt": "x=Hi %s", "text/out-pl/a/b.txt": "x=Cześć"})
    toml = """
        exclude = ["locales/"]
        [[files]]
        source = "text/master/**/*.txt"
        target = "text/out-{lang}/**/*.txt"
        format = "properties"
    """
    result = configured(project, toml)
    assert (result.languages, places(result)) == (["pl"], [("text/out-pl/a/b.txt", 1, "error")])


def test_settings_add_terms_and_suppressions(project):
    write_files(project, {"terms.csv": "en,de\nfolder,Ordner\n"})
    toml = """
        glossary = "terms.csv"
        do_not_translate = ["Bye"]
        suppress = [{code = "key_*"}, {key = "hello", lang = "de"}, {file = "*/fr.json", reason = "draft"}]
    """
    result = configured(project, toml)
    assert [(finding.key, finding.dimension) for finding in result.findings] == [
        ("bye", "D1"),
        ("folder", "D5"),
    ]
    assert result.suppressed == 3
    assert result.notes[0].startswith("No glossary was applied to fr")
    assert validate_files(path=project / "locales/de.json").findings == result.findings


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("glossary = \n", "not valid TOML.*line 1"),
        ('command = "x"', "command is no setting"),
        ('glossary = "../terms.csv"', "inside the project"),
        ('glossary = "https://example.invalid/terms.csv"', "inside the project"),
        ('glossary = "absent.csv"', "does not exist"),
        ('files = [{target = "locales/{lang}.json", source = "../en.json"}]', "inside the project"),
        ('files = [{target = "locales/{lang}.json"}]', "add a source"),
        ('files = [{target = "a", format = "docx"}]', "files.0.format: use one of android"),
        ("suppress = [{}]", "give a code, key, file or lang"),
        ('suppress = [{code = "key_mising"}]', "Did you mean"),
    ],
)
def test_bad_settings_are_named(project, toml, complaint):
    with pytest.raises(InputError, match=complaint):
        configured(project, toml)


def test_a_baseline_survives_moved_lines_and_lets_new_errors_through(project):
    baseline = project / "baseline.json"
    assert write_baseline(validate_files(path=project, severity="warning"), baseline) == 3
    moved = {"folder": "Verzeichnis öffnen", "bye": "Tschüss {name}", "hello": "Hallo {Name}"}
    known = validate_files(
        path=write_files(project, {"locales/de.json": as_json(moved)}), baseline_path=baseline
    )
    assert (known.passed, known.baselined, known.findings) == (True, 3, [])
    assert write_baseline(known, baseline) == 3
    write_files(project, {"locales/de.json": as_json(moved | {"bye": "Tschüss {Name}"})})
    assert [finding.key for finding in configured(project, 'baseline = "baseline.json"').findings] == ["bye"]


def test_the_first_baseline_format_stays_readable(project):
    result = validate_files(path=project, baseline_path=Path(__file__).parent / "fixtures/baseline-1.json")
    assert (result.passed, result.baselined, result.findings) == (True, 3, [])


def test_what_is_no_baseline_is_neither_read_nor_overwritten(project):
    write_files(project, {"new": '{"mtprobe_baseline": 3}'})
    with pytest.raises(InputError, match="newer mtprobe"):
        validate_files(path=project, baseline_path=project / "new")
    with pytest.raises(InputError, match="is not a baseline"):
        validate_files(path=project, baseline_path=project / "locales/en.json")
    with pytest.raises(InputError, match="exists and is not a baseline"):
        write_baseline(validate_files(path=project), project / "locales/en.json")


def test_sarif_locates_and_repairs(project):
    log = to_sarif(validate_files(path=project))
    (run,) = log["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert log["version"] == "2.1.0"
    assert all(rules[each["ruleIndex"]]["id"] == each["ruleId"] for each in run["results"])
    assert [each["level"] for each in run["results"]] == ["error", "error", "warning"]
    first = run["results"][0]
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "locales/de.json", "uriBaseId": "PROJECTROOT"},
        "region": {"startLine": 2, "startColumn": 19},
    }
    (replacement,) = first["fixes"][0]["artifactChanges"][0]["replacements"]
    text = (project / "locales/de.json").read_text(encoding="utf-8")
    start, length = replacement["deletedRegion"].values()
    assert "Hallo {name}" in text[:start] + replacement["insertedContent"]["text"] + text[start + length :]


def test_sarif_paths_start_at_the_repository(tmp_path):
    files = {".git/HEAD": "", "web/mtprobe.toml": "", "web/en.json": SOURCE, "web/de.json": "{"}
    (run,) = to_sarif(validate_files(path=write_files(tmp_path, files) / "web"))["runs"]
    assert run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "web/de.json"
    assert run["originalUriBaseIds"]["PROJECTROOT"]["uri"] == f"{tmp_path.as_uri()}/"


def test_the_view_shows_a_screenful_with_the_worst_kind_first(tmp_path):
    english = {f"k{n}": f"Read *page* {n + 20}" for n in range(30)} | {"z": "Hi {name}"}
    german = {f"k{n}": f"Lies Seite {n + 20}" for n in range(30)} | {"z": "Hallo {Name}"}
    files = {"lang/en.json": as_json(english), "lang/de.json": as_json(german), "lang/fr.lng": "a"}
    result, console = validate_files(path=write_files(tmp_path, files)), Console(record=True, width=200)
    view.show(result, console)
    lines = console.export_text().splitlines()
    assert lines[0] == "changed_placeholder 1 error in 1 file (breaks)"
    assert len(lines) < 40
    assert "Not shown: 24 findings. --all shows them, and --codes CODE picks a kind." in lines
    assert lines[-1].endswith("in 1 file, 1 language; 1 file not read")
    view.show(result, console, everything=True)
    assert console.export_text().count("de.json:") == 31


def test_the_view_marks_the_span_and_obeys_no_markup(tmp_path):
    files = {"en.json": as_json(a="[red] Hi {name}"), "ja.json": as_json(a="[red] やあ {名前}")}
    result = validate_files(path=write_files(tmp_path, files))
    console = Console(record=True, width=80)
    view.show(result, console)
    shown = console.export_text()
    assert '| "a": "[red] やあ {名前}"\n      |                  ^^^^^^\n' in shown
    assert "FAILED 1 error and 0 warnings in 1 file, 1 language" in shown
    assert view.failed(result)


def test_the_example_app_shows_its_planted_defects():
    result = validate_files(path=Path(__file__).parents[4] / "examples" / "app")
    errors = {(finding.language, finding.key) for finding in result.findings if finding.severity == "error"}
    assert errors == {
        ("de", "notes_deleted"),
        ("fr", "share_note"),
        ("de", "plan.storage"),
        ("de", "welcome"),
        ("fr", "help"),
    }


def test_shipped_projects_need_no_settings(shared_data):
    results = {
        folder.name: validate_files(path=folder) for folder in (shared_data / "shipped/projects").iterdir()
    }
    for result in results.values():
        assert [lang[:2] for lang in result.languages] == ["de", "fr", "ja", "pl", "ru"]
    errors = [finding for finding in results["android-firebaseui"].findings if finding.severity == "error"]
    assert [(finding.key, finding.language) for finding in errors] == [
        ("fui_signed_in_as", lang) for lang in ("ja", "pl", "ru")
    ]


def test_the_view_names_files_that_were_not_checked(project):
    result = validate_files(path=write_files(project, {"app/locales/pl.json": "{}"}))
    console = Console(record=True, width=200)
    view.show(result, console)
    assert "no source file in en was found: app/locales/pl.json" in console.export_text()
