"""Qt Linguist files."""

import pytest
from tests.support.resource_files import errors_of, findings_of, qt, qt_plural, table

from mtprobe_validators.context import Context
from mtprobe_validators.files import string_states
from mtprobe_validators.formats import FORMATS
from mtprobe_validators.language.plurals import qt_form_of


@table(
    ("sound", "", qt("Open %1 in %2", "In %2 %1 öffnen"), "de", ""),
    ("lost argument", "", qt("Open %1 in %2", "%1 öffnen"), "de", "D1"),
    ("bare ampersand", "", qt("&amp;Open", "&Öffnen"), "de", "file_unparsable"),
    ("stray text", "", qt("Open", "Auf").replace("</message>", "x</message>"), "de", "file_unparsable"),
    ("raw tag", "", qt("&lt;b>Open&lt;/b>", "<b>Öffnen</b>"), "de", "file_unparsable"),
    ("unfinished is shipped", "", qt("Open %1", "Öffnen", "unfinished"), "de", "D1"),
    ("vanished is not", "", qt("Open %1", "Öffnen", "vanished"), "de", ""),
    ("empty", "", qt("Open", "", "unfinished"), "de", "key_missing"),
    ("other language", "", qt("Open", "Ouvrir"), "fr", "locale_mismatch"),
    ("source changed", qt("Open", "", lang="en"), qt("Öffnen", "Öffnen"), "de", "key_changed"),
    (
        "lengths",
        "",
        qt("Open %1", "<lengthvariant>%1 öffnen</lengthvariant><lengthvariant>Auf</lengthvariant>"),
        "de",
        "D1",
    ),
    ("two forms", "", qt_plural("de", "Eine Datei", "%n Dateien"), "de", ""),
    ("one form serves Turkish", "", qt_plural("tr", "%n dosya"), "tr", ""),
    ("spare form", "", qt_plural("ru", "%n файл", "%n файла", "%n файлов", ""), "ru", ""),
    ("absent form", "", qt_plural("pl", "%n plik", "%n pliki"), "pl", "plural_form_missing"),
    ("empty form", "", qt_plural("pl", "%n plik", "%n pliki", ""), "pl", "plural_form_missing"),
    (
        "no forms",
        "",
        qt_plural("de").replace("</translation>", "%n Dateien</translation>"),
        "de",
        "plural_form_missing",
    ),
    ("21 needs its number", "", qt_plural("ru", "Один файл", "%n файла", "%n файлов"), "ru", "D1"),
)
def test_verdicts(source, hypothesis, lang, errors):
    assert errors_of("qt", source, hypothesis, lang) == errors


@pytest.mark.parametrize(
    ("lang", "forms"),
    [
        ("de", [1, 0, 1, 1, 1]),
        ("fr", [0, 0, 1, 1, 1]),
        ("hu", [0] * 5),
        ("pl", [2, 0, 1, 2, 2]),
        ("lv", [2, 0, 1, 1, 0]),
    ],
)
def test_forms_are_chosen_as_lconvert_says(lang, forms):
    assert [qt_form_of(lang, count) for count in (0, 1, 2, 5, 21)] == forms


def test_the_file_names_its_languages_and_its_states():
    assert FORMATS["qt"].languages('<TS sourcelanguage="en_GB" language="pt_BR">') == ("en-GB", ["pt-BR"])
    (state,) = string_states("", qt("Open", "Auf", "unfinished"), FORMATS["qt"], Context("de"))
    assert (state.key, state.status) == ("Main|Open", "review")
    (state,) = string_states("", qt_plural("tr", ""), FORMATS["qt"], Context("tr"))
    assert (state.status, state.plural_forms) == ("empty", ("other",))


def test_a_bare_ampersand_has_a_fix():
    (finding,) = findings_of("qt", "", qt("&amp;Open", "&Abrir"))
    assert (finding.found, finding.fix) == ("&", "&amp;")
