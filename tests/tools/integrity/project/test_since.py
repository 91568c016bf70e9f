import subprocess

import pytest
from tests.support import resource_files as build
from tests.support.projects import commit, git
from tests.support.resource_files import as_json, write_files

from mtprobe import InputError, validate_files
from mtprobe.caller import Caller, calling_as

ENGLISH = {"old": "Hi {name}", "act": "Archive", "keep": "Keep it for 30 days", "later": "Later"}
GERMAN = {"old": "Hallo", "act": "Archivieren", "keep": "30 Tage behalten"}
PAGE = "# Start\n\nInstall the program first.\n\nThen wait for 5 minutes.\n"
SEITE = "# Anfang\n\nInstalliere zuerst das Programm.\n\nWarte dann 5 Minuten.\n"


@pytest.fixture
def repository(tmp_path):
    commit(tmp_path, {"locales/en.json": as_json(ENGLISH), "locales/de.json": as_json(GERMAN)})
    return tmp_path


def edited(folder, english=None, german=None, **arguments):
    files = {"locales/en.json": ENGLISH | (english or {}), "locales/de.json": GERMAN | (german or {})}
    write_files(folder, {name: as_json({k: v for k, v in each.items() if v}) for name, each in files.items()})
    return validate_files(path=folder, since="HEAD", **arguments)


def summary(result):
    return [(each.code, each.key, each.severity) for each in result.findings]


def test_only_new_findings_count_wherever_the_old_ones_moved(repository):
    result = edited(repository)
    assert (result.passed, result.findings, result.preexisting) == (True, [], 2)
    write_files(
        repository, {"locales/de.json": as_json(dict(reversed(GERMAN.items()))).replace("\n", "\r\n")}
    )
    assert validate_files(path=repository, since="HEAD").findings == []
    result = edited(repository, {"bye": "Bye {name}", "more": "More"}, {"bye": "Tschüss {nam}"})
    assert summary(result) == [("changed_placeholder", "bye", "error"), ("key_missing", None, "warning")]
    assert result.findings[1].message == "1 more key than at HEAD is not translated: 'more'."


def test_a_stale_string_stands_for_the_faults_that_it_causes(repository):
    result = edited(repository, {"act": "Delete", "keep": "Keep <b>it</b> for 14 days"})
    assert summary(result) == [("stale", "keep", "error"), ("stale", "act", "warning")]
    stale = result.findings[1]
    assert (stale.line, stale.source, stale.hypothesis) == (3, "Delete", "Archivieren")
    assert "'Archive'" in stale.message
    assert edited(repository, {"act": "Delete"}, {"act": "Löschen"}).findings == []
    assert edited(repository, {"keep": "Keep it  for 30 days"}).findings == []


def test_a_removed_translation_is_an_error_unless_its_source_changed_or_went(repository):
    [removed] = edited(repository, german={"act": None}).findings
    assert (removed.code, removed.key, removed.expected) == ("key_removed", "act", "Archivieren")
    assert summary(edited(repository, german={"keep": ENGLISH["keep"]}))[0] == (
        "key_removed",
        "keep",
        "error",
    )
    assert edited(repository, {"act": None}, {"act": None}).findings == []
    assert summary(edited(repository, {"act": "Delete"}, {"act": None})) == [("key_missing", None, "warning")]


def test_a_deleted_language_is_an_error_and_a_moved_one_is_not(repository):
    commit(repository, {"locales/fr.json": as_json(act="Archiver")})
    (repository / "locales").rename(repository / "i18n")
    assert validate_files(path=repository, since="HEAD").findings == []
    (repository / "i18n").rename(repository / "locales")
    (repository / "locales/de.json").rename(repository / "locales/de-DE.json")
    assert validate_files(path=repository, since="HEAD").findings == []
    (repository / "locales/de-DE.json").unlink()
    [gone] = validate_files(path=repository, since="HEAD").findings
    assert (gone.code, gone.file, gone.language) == ("key_removed", "locales/de.json", "de")
    assert validate_files(path=repository, since="HEAD", target_langs=["fr"]).passed
    assert validate_files(path=repository / "locales/fr.json", since="HEAD").passed


def test_a_gettext_entry_that_turned_fuzzy_or_was_wiped_is_removed(tmp_path):
    entry = 'msgid "Open"\nmsgstr "Öffnen"'
    commit(tmp_path, {"po/de.po": build.po(entry)})
    for body in (f"#, fuzzy\n{entry}", ""):
        result = validate_files(path=write_files(tmp_path, {"po/de.po": build.po(body)}), since="HEAD")
        assert result.by_code == {"key_removed": 1}


def test_a_shortened_list_is_one_finding(tmp_path):
    commit(
        tmp_path, {"en.json": as_json(sizes=["Small", "Large"]), "de.json": as_json(sizes=["Klein", "Groß"])}
    )
    result = validate_files(path=write_files(tmp_path, {"de.json": as_json(sizes=["Klein"])}), since="HEAD")
    assert result.by_code == {"array_length": 1}


def test_in_a_file_of_several_languages_each_has_its_own_line_and_can_be_removed(tmp_path):
    texts = {"en": build.unit("Save"), "de": build.unit("Sichern"), "fr": build.unit("Enregistrer")}
    commit(tmp_path, {"A.xcstrings": build.xcstrings(**texts)})
    text = build.xcstrings(en=build.unit("Delete"), de=texts["de"])
    result = validate_files(path=write_files(tmp_path, {"A.xcstrings": text}), since="HEAD")
    [stale] = [each for each in result.findings if each.language == "de"]
    assert (stale.code, '"de"' in text.splitlines()[stale.line - 1]) == ("stale", True)
    assert result.by_code == {"key_removed": 1, "stale": 1}


def test_a_submodule_is_compared_with_the_commit_that_was_recorded(tmp_path):
    commit(tmp_path / "words", {"en.json": as_json(ENGLISH), "de.json": as_json(GERMAN)})
    commit(tmp_path, {})
    commit(tmp_path / "words", {"en.json": as_json(ENGLISH | {"act": "Delete"})})
    assert summary(validate_files(path=tmp_path, since="HEAD")) == [("stale", "act", "warning")]


def test_a_page_whose_source_moved_on_is_one_finding(tmp_path):
    commit(tmp_path, {"docs/en/a.md": PAGE, "docs/de/a.md": SEITE})
    newer = PAGE.replace("5", "9") + "\n```sh\nrun\n```\n"
    result = validate_files(path=write_files(tmp_path, {"docs/en/a.md": newer}), since="HEAD")
    assert [(each.code, each.severity, each.line) for each in result.findings] == [("stale", "error", 5)]
    files = {"docs/en/a.md": PAGE.replace("Install", "Remove"), "docs/de/a.md": SEITE.replace("5", "7")}
    result = validate_files(path=write_files(tmp_path, files), since="HEAD")
    assert [(each.code, each.line) for each in result.findings] == [("number_changed", 5), ("stale", 3)]


def test_what_another_branch_gained_meanwhile_was_not_removed(repository):
    git(repository, "branch", "work")
    commit(repository, {"locales/de.json": as_json(GERMAN | {"later": "Später"})})
    git(repository, "checkout", "-q", "work")
    assert validate_files(path=repository, since="main").findings == []


def test_a_folder_inside_a_repository_is_compared_with_its_own_past(repository):
    write_files(repository, {"locales/de.json": as_json(GERMAN | {"keep": "3 Tage behalten"})})
    with calling_as(Caller(roots=(repository / "locales",))):
        assert summary(validate_files(since="HEAD")) == [("number_changed", "keep", "error")]
    pair = {"source_path": repository / "locales/en.json", "target_path": repository / "locales/de.json"}
    assert validate_files(**pair, since="HEAD").by_code == {"number_changed": 1}


def test_a_file_that_did_not_load_then_either_is_named_as_unread(repository):
    commit(repository, {"locales/fr.json": "{"})
    result = validate_files(path=repository, since="HEAD")
    assert (result.passed, [each.file for each in result.unread]) == (True, ["locales/fr.json"])


@pytest.mark.parametrize(
    "since", ["--output=x", "-h", ":/Change", "HEAD..HEAD", "HEAD; echo", "absent", "a\nb"]
)
def test_a_revision_is_only_ever_a_revision(repository, since):
    with pytest.raises(InputError, match=r"^since: "):
        validate_files(path=repository, since=since)
    assert git(repository, "status", "--porcelain") == ""


def test_a_shallow_clone_is_told_what_to_fetch_and_no_repository_that_it_is_none(
    repository, tmp_path_factory
):
    base = git(repository, "rev-parse", "HEAD")
    commit(repository, {})
    clone = tmp_path_factory.mktemp("clone")
    subprocess.run(["git", "clone", "-q", "--depth=1", repository.as_uri(), clone], check=True)
    with pytest.raises(InputError, match=f"shallow clone: run `git fetch --depth=1 origin {base}`"):
        validate_files(path=clone, since=base)
    with pytest.raises(InputError, match="git fetch --unshallow"):
        validate_files(path=clone, since="HEAD~1")
    plain = write_files(tmp_path_factory.mktemp("plain"), {"en.json": "{}", "de.json": "{}"})
    with pytest.raises(InputError, match="since needs a git repository"):
        validate_files(path=plain, since="HEAD")
