import pytest
from tests.support.resource_files import as_json as j
from tests.support.resource_files import errors_of, findings_of, repaired, table

SAVE = j(a="Save")
FILES = j(f_one="{{count}} file", f_other="{{count}} files")
OLD_FILES = j(f="{{count}} file", f_plural="{{count}} files")
PLACES = j(p_ordinal_one="{{count}}st", p_ordinal_two="{{count}}nd", p_ordinal_other="{{count}}th")
EXTENSION = {"message": "Hi $USER$", "description": "Greeting", "placeholders": {"user": {"content": "$1"}}}


@table(
    ("unicode escapes", SAVE, r'{"a": "\u00d6ffnen \ud83d\ude00"}', "de", ""),
    ("byte order mark", SAVE, '\ufeff{"a": "Sichern"}', "de", ""),
    ("trailing comma", SAVE, '{"a": "Sichern",}', "de", "file_unparsable"),
    ("single quotes", SAVE, "{'a': 'Sichern'}", "de", "file_unparsable"),
    ("comment", SAVE, '{"a": "Sichern" // ok\n}', "de", "file_unparsable"),
    ("escaped apostrophe", SAVE, '{"a": "L\\\'enregistrer"}', "fr", "file_unparsable"),
    ("line break in a string", SAVE, '{"a": "Sich\nern"}', "de", "file_unparsable"),
    ("full-width colon", SAVE, '{"a"："保存"}', "zh", "file_unparsable"),
    ("NaN", j(a="Save", n=1), '{"a": "Sichern", "n": NaN}', "de", "file_unparsable"),
    ("two objects", SAVE, '{"a": "Sichern"}\n{"a": "Sichern"}', "de", "file_unparsable"),
    ("duplicate", SAVE, '{"a": "Sichern", "a": "Speichern"}', "de", "key_duplicate"),
    (
        "duplicate group",
        j(m={"a": "Save"}),
        '{"m": {"b": "x"}, "m": {"a": "Sichern"}}',
        "de",
        "key_duplicate",
    ),
    ("key missing", j(a="Save", b="Close"), j(a="Sichern"), "de", "key_missing"),
    ("key invented", SAVE, j(a="Sichern", b="Mehr"), "de", "key_extra"),
    ("key changes case", SAVE, j(A="Sichern"), "de", "key_changed"),
    (
        "group translated",
        j(menu={"a": "Save", "b": "Close"}),
        j(menü={"a": "Sichern", "b": "Zu"}),
        "de",
        "key_changed",
    ),
    ("group lost", j(a="Save", m={"b": "Close", "c": "Open"}), j(a="Sichern"), "de", "key_missing"),
    ("group made text", j(m={"a": "Save", "b": "Close"}), j(m="Sichern"), "de", "type_changed"),
    ("group flattened", j(m={"a": "Save"}), j({"m.a": "Sichern"}), "de", "key_changed"),
    ("empty value", j(a="Save", b="Close"), j(a="Sichern", b=""), "de", "key_missing"),
    ("null value", j(a="Save", b="Close"), j(a="Sichern", b=None), "de", "key_missing"),
    ("empty in the source too", j(a="Save", b=""), j(a="Sichern", b=""), "de", ""),
    ("number made text", j(a="Save", n=5), j(a="Sichern", n="5"), "de", "type_changed"),
    ("boolean translated", j(a="Save", on=True), j(a="Sichern", on="wahr"), "de", "type_changed"),
    ("number changed", j(a="Save", n=5), j(a="Sichern", n=6), "de", "protected_value"),
    ("number respelled", j(a="Save", n=5), j(a="Sichern", n=5.0), "de", ""),
    ("list of groups", j(l=[{"t": "Hi {name}"}]), j(l=[{"t": "Hallo"}]), "de", "D1"),
    ("list shortened", j(l=["Up", "Down"]), j(l=["Auf"]), "de", "array_length"),
    ("list at the root", j(["Save", "Close"]), j(["Sichern", "Schließen"]), "de", ""),
    ("locale at the root", j(en={"a": "Save"}), j(de={"a": "Sichern"}), "de", ""),
    (
        "a key that looks like a locale",
        j(en="English", de="German"),
        j(en="Englisch", de="Deutsch"),
        "de",
        "",
    ),
    ("amount changed", j(a="Pay 250 points"), j(a="Zahle 520 Punkte"), "de", "D2"),
    ("every label copied", j(a="Save", b="Cancel"), j(a="Save", b="Cancel"), "de", "file_untranslated"),
    ("a loanword may stay", j(a="Save", b="Email"), j(a="Guardar", b="Email"), "es", ""),
    ("Japanese keeps only other", FILES, j(f_other="{{count}} 個"), "ja", ""),
    ("Japanese keeps both", FILES, j(f_one="{{count}} 個", f_other="{{count}} 個"), "ja", ""),
    ("Turkish one has no fallback", FILES, j(f_other="{{count}} dosya"), "tr", "plural_form_missing"),
    ("only one", FILES, j(f_one="{{count}} Datei"), "de", "plural_form_missing"),
    (
        "zero may be added",
        FILES,
        j(f_zero="Keine Dateien", f_one="Eine Datei", f_other="{{count}} Dateien"),
        "de",
        "",
    ),
    (
        "French many may be added",
        FILES,
        j(f_one="{{count}} a", f_many="{{count}} de b", f_other="{{count}} b"),
        "fr",
        "",
    ),
    (
        "added forms are checked",
        FILES,
        j(f_one="{{count}} plik", f_few="pliki", f_many="{{count}} plików", f_other="{{count}} pliku"),
        "pl",
        "D1",
    ),
    ("empty form", FILES, j(f_one="", f_other="{{count}} Dateien"), "de", "plural_form_missing"),
    (
        "a string gains forms",
        j(f="Files: {{count}}"),
        j(f_one="{{count}} Datei", f_other="{{count}} Dateien"),
        "de",
        "",
    ),
    ("other as a choice", j(g_male="Male", g_other="Other"), j(g_male="Mężczyzna", g_other="Inna"), "pl", ""),
    ("steps are no plural", j(s_one="Open", s_two="Save"), j(s_one="Otwórz", s_two="Zapisz"), "pl", ""),
    ("German ordinals", PLACES, j(p_ordinal_other="{{count}}."), "de", ""),
    (
        "older suffixes",
        OLD_FILES,
        j(f_0="{{count}} plik", f_1="{{count}} pliki", f_2="{{count}} plików"),
        "pl",
        "",
    ),
    ("older suffixes in German", OLD_FILES, j(f="{{count}} Datei", f_plural="{{count}} Dateien"), "de", ""),
    (
        "older suffixes cut short",
        OLD_FILES,
        j(f_0="{{count}} plik", f_1="{{count}} pliki"),
        "pl",
        "plural_form_missing",
    ),
    (
        "nested plural",
        j(f={"one": "%{count} file", "other": "%{count} files"}),
        j(f={"one": "%{count} файл", "other": "%{count} файлов"}),
        "ru",
        "plural_form_missing",
    ),
    (
        "description left out",
        j(a={"message": "Save", "description": "Button"}),
        j(a={"message": "Sichern"}),
        "de",
        "",
    ),
    (
        "placeholder content changed",
        j(a=EXTENSION),
        j(a=EXTENSION).replace("Hi", "Hallo").replace("$1", "$2"),
        "de",
        "protected_value",
    ),
)
def test_json(source, hypothesis, lang, errors):
    assert errors_of("json", source, hypothesis, lang) == errors


HELLO = j({"@@locale": "en", "a": "Hello {name}", "@a": {"placeholders": {"name": {}}}})
DAYS = j(a="{n, plural, =1{One day} other{{n} days}}")


@table(
    ("metadata left out", HELLO, j(a="Hallo {name}"), "de", ""),
    ("metadata translated", HELLO, j({"a": "Hallo {name}", "@a": {"description": "Gruß"}}), "de", ""),
    ("metadata made text", HELLO, j({"a": "Hallo {name}", "@a": "Gruß"}), "de", "entry_invalid"),
    ("global attributes", HELLO, j({"@@last_modified": "2024", "a": "Hallo {name}"}), "de", ""),
    ("locale with an underscore", HELLO, j({"@@locale": "pt_PT", "a": "Olá {name}"}), "pt-PT", ""),
    (
        "locale of another region",
        HELLO,
        j({"@@locale": "pt_BR", "a": "Olá {name}"}),
        "pt-PT",
        "locale_mismatch",
    ),
    ("locale left as English", HELLO, j({"@@locale": "en", "a": "Hallo {name}"}), "de", "locale_mismatch"),
    ("placeholder translated", HELLO, j(a="Hola {nombre}"), "es", "D1"),
    ("Flutter takes apostrophes literally", HELLO, j(a="Bonjour d'{name}"), "fr", ""),
    ("keyword translated", DAYS, j(a="{n, Plural, =1{Ein Tag} andere{{n} Tage}}"), "de", "D1"),
    ("category for exact form", DAYS, j(a="{n, plural, one{Ein Tag} other{{n} Tage}}"), "de", ""),
    ("stray brace", j(a="Save"), j(a="Sichern {"), "de", "D1"),
    ("value made a group", HELLO, j(a={"b": "Hallo {name}"}), "de", "type_changed"),
)
def test_arb(source, hypothesis, lang, errors):
    assert errors_of("arb", source, hypothesis, lang) == errors


@pytest.mark.parametrize(
    ("hypothesis", "loaded_by"),
    [
        ('{"a": "Hallo {name}"}', "json jsonc json5"),
        ('/* c */ {"a": "Hallo {name}", // d\n}', "jsonc json5"),
        ("{a: 'H\\x61llo \\\n{name}',}", "json5"),
        ("{a: 'C'est {name}'}", ""),
        ('{"a": "Hallo\n{name}"}', ""),
        ('{"a": "Hallo {name}",,}', ""),
        ('{"a": "Hallo {name}"} /* c', ""),
    ],
)
def test_each_dialect_is_as_strict_as_its_loaders(hypothesis, loaded_by):
    for format in ("json", "jsonc", "json5"):
        expected = "" if format in loaded_by.split() else "file_unparsable"
        assert errors_of(format, '{"a": "Hello {name}"}', hypothesis) == expected


def test_a_source_with_comments_allows_them():
    assert errors_of("json", '{\n// c\n"a": "Save"}', '{"a": "Sichern" /* d */}') == ""


@pytest.mark.parametrize(
    ("hypothesis", "mended"),
    [
        ('{"a": "Drücke „Sichern" jetzt",\n"b": "Auf"}', '{"a": "Drücke „Sichern\\" jetzt",\n"b": "Auf"}'),
        ('{"a": "Drücke "Sichern"",\n"b": "Auf",}', '{"a": "Drücke \\"Sichern\\"",\n"b": "Auf"}'),
        ('{"a": "Drücke Sichern" "b": "Auf"}', None),
        ('{"a": "Drücke Sichern"\n"b": "Auf"}', None),
    ],
)
def test_stray_quotes_and_commas_have_a_fix(hypothesis, mended):
    (finding,) = findings_of("json", '{"a": "Press Save", "b": "Open"}', hypothesis)
    assert (finding.fix and repaired(hypothesis, finding)) == mended


def test_a_list_that_slang_marks_as_free_may_have_any_length():
    source = j({"names(ignoreMissing)": {"@info": "Need not match 1:1", "fruits": ["Apple", "Pear"]}})
    hypothesis = j({"names(ignoreMissing)": {"@info": "Frei", "fruits": ["Apfel"]}})
    assert findings_of("json", source, hypothesis, finished=False) == []


def test_a_plural_that_shows_no_count_may_do_with_other_unless_its_keys_have_suffixes():
    def severities(shape):
        source, hypothesis = (
            j(shape(*texts)) for texts in (("Open it", "Open them"), ("Otwórz to", "Otwórz je"))
        )
        return [each.severity for each in findings_of("json", source, hypothesis, "pl", finished=False)]

    assert severities(lambda one, other: {"open": {"one": one, "other": other}}) == ["warning"]
    assert severities(lambda one, other: {"open_one": one, "open_other": other}) == ["error"]
