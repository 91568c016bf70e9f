from tests.support.resource_files import errors_of, stringsdict, table, unit, varied, xcstrings

SAVE = '"a" = "Save";\n'


@table(
    ("unquoted key", SAVE, 'a = "Sichern";', "de", ""),
    ("line break in a value", SAVE, '"a" = "Jetzt\nsichern";', "de", ""),
    ("comment marks in a value", '"a" = "A // B /* C";', '"a" = "Ä // B /* C";', "de", ""),
    ("unicode escape", SAVE, '\ufeff"a" = "\\U00D6ffnen";', "de", ""),
    ("semicolon lost", SAVE, '"a" = "Sichern"\n', "de", "file_unparsable"),
    ("full-width semicolon", SAVE, '"a" = "保存"；\n', "zh", "file_unparsable"),
    ("bare quotes", SAVE, '"a" = "Auf "Sichern" tippen";', "de", "file_unparsable"),
    ("typographic delimiters", SAVE, '"a" = „Sichern“;', "de", "file_unparsable"),
    ("string never ends", SAVE, '"a" = "Sichern\\";', "de", "file_unparsable"),
    ("comment never ends", SAVE, '/* Knopf\n"a" = "Sichern";', "de", "file_unparsable"),
    ("key translated", '"Save" = "Save";', '"Sichern" = "Sichern";', "de", "key_changed"),
    ("duplicate", SAVE, '"a" = "Sichern";\n"a" = "Speichern";', "de", "key_duplicate"),
    ("key stands for itself", '"Hi %@";', '"Hi %@" = "Hallo %@";', "de", ""),
    ("arguments numbered", '"a" = "%@ has %d";', '"a" = "%2$d hat %1$@";', "de", ""),
    ("object read as a C string", '"a" = "Hi %@";', '"a" = "Hallo %s";', "de", "D1"),
    (
        "saved as XML",
        SAVE,
        '<?xml version="1.0"?><plist><dict><key>a</key><string>Los</string></dict></plist>',
        "de",
        "",
    ),
)
def test_strings(source, hypothesis, lang, errors):
    assert errors_of("strings", source, hypothesis, lang) == errors


FILES = stringsdict(one="%d file", other="%d files")
IN_FOLDER = stringsdict("%#@n@ in %@", one="%d file", other="%d files")
GERMAN = {"one": "%d Datei", "other": "%d Dateien"}


@table(
    ("German", FILES, stringsdict(**GERMAN), "de", ""),
    ("zero may be added", FILES, stringsdict(zero="Keine Dateien", **GERMAN), "de", ""),
    ("variable renamed throughout", FILES, stringsdict("%#@zahl@", "zahl", **GERMAN), "de", ""),
    ("variable renamed in one place", FILES, stringsdict("%#@zahl@", **GERMAN), "de", "entry_invalid"),
    ("variable broken by a space", FILES, stringsdict("%# @n@", **GERMAN), "de", "D1"),
    ("rule type translated", FILES, stringsdict(rule="Pluralregel", **GERMAN), "de", "entry_invalid"),
    ("value type changed", FILES, stringsdict(value_type="f", **GERMAN), "de", "entry_invalid"),
    ("no other", FILES, stringsdict(one="%d Datei"), "de", "plural_form_missing"),
    ("Russian as English", FILES, stringsdict(one="%d файл", other="%d файлов"), "ru", "plural_form_missing"),
    ("category translated", FILES, stringsdict(eins="%d Datei", other="%d Dateien"), "de", "entry_invalid"),
    ("number lost", FILES, stringsdict(one="%d Datei", other="Dateien"), "de", "D1"),
    ("key without a value", FILES, FILES.replace("<string>%d file</string>", ""), "de", "file_unparsable"),
    (
        "singular spelled out",
        IN_FOLDER,
        stringsdict("%#@n@ in %@", one="Eine Datei", other="%d Dateien"),
        "de",
        "",
    ),
    ("arguments reordered", IN_FOLDER, stringsdict("In %2$@: %1$#@n@", **GERMAN), "de", ""),
    (
        "argument moved into the forms",
        IN_FOLDER,
        stringsdict(one="%1$d Datei in %2$@", other="%1$d Dateien in %2$@"),
        "de",
        "",
    ),
    ("outer argument lost", IN_FOLDER, stringsdict("%1$#@n@", **GERMAN), "de", "D1"),
    ("variable names itself", FILES, stringsdict(one="%#@n@", other="%#@n@"), "de", "entry_invalid"),
)
def test_stringsdict(source, hypothesis, lang, errors):
    assert errors_of("stringsdict", source, hypothesis, lang) == errors


def substituted(outer, **forms):
    return unit(outer) | {"substitutions": {"n": {"argNum": 2, "formatSpecifier": "lld", **varied(**forms)}}}


def catalog(source, key="a", extra=None, **translations):
    english = {"en": source} if source else {}
    return xcstrings(key, extra, **english), xcstrings(key, extra, **english, **translations)


COUNTED = varied(one="%lld file", other="%lld files")
HOLDS = substituted("%@ holds %#@n@", one="%arg file", other="%arg files")


@table(
    ("the key is the source", *catalog(None, "Hi %@", de=unit("Hallo %@")), "de", ""),
    ("the key's argument lost", *catalog(None, "Hi %@", de=unit("Hallo")), "de", "D1"),
    ("language not added", *catalog(unit("Save"), fr=unit("Enregistrer")), "de", "key_missing"),
    ("another language's fault", *catalog(unit("Hi %@"), de=unit("Hallo %@"), fr=unit("Salut")), "de", ""),
    ("not to be translated", *catalog(unit("Acme"), extra={"shouldTranslate": False}), "de", ""),
    ("stale", *catalog(unit("Old"), extra={"extractionState": "stale"}), "de", ""),
    ("state translated", *catalog(unit("Save"), de=unit("Sichern", "übersetzt")), "de", "entry_invalid"),
    (
        "English overwritten",
        xcstrings(en=unit("Save")),
        xcstrings(en=unit("Sichern"), de=unit("Sichern")),
        "de",
        "protected_value",
    ),
    (
        "Polish as English",
        *catalog(COUNTED, pl=varied(one="%lld plik", other="%lld plików")),
        "pl",
        "plural_form_missing",
    ),
    ("Japanese needs no variation", *catalog(COUNTED, ja=unit("%lld 個")), "ja", ""),
    (
        "a variation added",
        *catalog(unit("Files: %lld"), de=varied(one="Eine Datei", other="%lld Dateien")),
        "de",
        "",
    ),
    (
        "by device",
        *catalog(
            varied("device", mac="Click %@", other="Tap %@"),
            de=varied("device", mac="Klicke", other="Tippe %@"),
        ),
        "de",
        "D1",
    ),
    (
        "substitution",
        *catalog(HOLDS, de=substituted("%@ hat %#@n@", one="eine Datei", other="%arg Dateien")),
        "de",
        "",
    ),
    ("substitution written out", *catalog(HOLDS, ja=unit("%1$@ に %2$lld 個")), "ja", ""),
    ("substitution undefined", *catalog(HOLDS, de=unit("%@ hat %#@n@")), "de", "entry_invalid"),
    ("no catalogue", xcstrings(en=unit("Save")), '{"a": "Sichern"}', "de", "file_unparsable"),
)
def test_xcstrings(source, hypothesis, lang, errors):
    assert errors_of("xcstrings", source, hypothesis, lang) == errors
