"""Plurals whose forms go by position."""

import pytest
from tests.support.resource_files import as_json, findings_of

FILES = ["One file", "%{n} files"]
RUSSIAN = ["%{n} файл", "%{n} файла", "%{n} файлов"]


def keyed(forms):
    return dict(enumerate(forms)) if isinstance(forms, list) else forms


def verdicts(source, translation, lang):
    found = findings_of("json", as_json(a=source), as_json(a=translation), lang, finished=False)
    return [(each.code, each.severity) for each in found]


@pytest.mark.parametrize("shape", [lambda forms: forms, keyed], ids=["list", "keys"])
@pytest.mark.parametrize(
    ("forms", "lang", "expected"),
    [
        (["Eine Datei", "%{n} Dateien"], "de", []),
        (RUSSIAN, "ru", []),
        (["%{n} 個のファイル"], "ja", []),
        ("%{n} 個のファイル", "ja", []),
        (["Un fichero", "%{n} de ficheros", "%{n} ficheros"], "es", []),
        (["Один файл", *RUSSIAN[1:]], "ru", [("missing_count", "error")]),
        (["Eine Datei", "%{z} Dateien"], "de", [("changed_placeholder", "error")]),
        (["Один файл", RUSSIAN[2]], "ru", [("plural_form_missing", "warning")]),
    ],
)
def test_each_language_has_its_own_number_of_forms(shape, forms, lang, expected):
    assert verdicts(shape(FILES), shape(forms), lang) == expected


def test_a_language_may_need_forms_where_the_source_has_none():
    assert verdicts("%{n} file(s)", keyed(RUSSIAN), "ru") == []


def test_two_messages_are_no_plural():
    assert verdicts(["Open %{name}", "Close %{name}"], ["%{name} öffnen"], "de") == [
        ("array_length", "error")
    ]


@pytest.mark.parametrize(
    "source",
    [
        ["%d day left", "%d days left"],
        ["%d reply", "%d replies"],
        ["%d address", "%d addresses"],
        ["%d person", "%d people"],
        ["%d unread", "%d unread"],
    ],
)
def test_english_plurals_of_any_spelling(source):
    assert verdicts(source, ["残り%d"], "ja") == []


def test_none_one_and_several_go_by_the_exact_count():
    source = {"zero": "No posts", "one": "1 post", "other": "%d posts"}
    russian = {"zero": "Нет постов", "one": "1 пост", "other": "%d постов"}
    assert verdicts(source, russian, "ru") == [("plural_form_missing", "warning")]
    assert ("missing_count", "error") in verdicts(source, russian | {"other": "Посты"}, "ru")
