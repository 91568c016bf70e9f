import shutil
import subprocess

import pytest
from tests.support.resource_files import POLISH_RULE, RUSSIAN_RULE, errors_of, po, po_plural, table


def message(translation, source="Save", flags=""):
    return po(f'{flags}\nmsgid "{source}"\nmsgstr "{translation}"')


SAVE = message("")
FILES = po_plural("", "", rule="nplurals=INTEGER; plural=EXPRESSION;")
POLISH = ("%d plik", "%d pliki", "%d plików")
CONTEXTS = 'msgctxt "verb"\nmsgid "Open"\nmsgstr "{}"\n\nmsgctxt "state"\nmsgid "Open"\nmsgstr "{}"'

# Cases on which `msgfmt --check` has a verdict too.
COMPILED = (
    ("strings joined over lines", SAVE, po('msgid ""\n"Sa"\n"ve"\nmsgstr ""\n"Sich"\n"ern"'), "de", ""),
    ("escaped quotes", SAVE, message('\\"Sichern\\"'), "de", ""),
    ("bare quotes", SAVE, message('„Sichern" jetzt'), "de", "file_unparsable"),
    ("escaped apostrophe", SAVE, message("L\\'enregistrer"), "fr", "file_unparsable"),
    ("line break in a string", SAVE, message("Sich\nern"), "de", "file_unparsable"),
    ("typographic delimiters", SAVE, po('msgid "Save"\nmsgstr „Sichern“'), "de", "file_unparsable"),
    ("no msgstr", SAVE, po('msgid "Save"'), "de", "file_unparsable"),
    ("msgstr twice", SAVE, po('msgid "Save"\nmsgstr "A"\nmsgstr "B"'), "de", "file_unparsable"),
    ("CRLF", SAVE, message("Sichern").replace("\n", "\r\n"), "de", ""),
    (
        "obsolete and fuzzy",
        SAVE,
        message("Sichern", flags='#, fuzzy\n#~ msgid "a"\n#~ msgstr "b"\n'),
        "de",
        "",
    ),
    ("duplicate", SAVE, po('msgid "Save"\nmsgstr "Sichern"\n\n' * 2), "de", "key_duplicate"),
    ("contexts", po(CONTEXTS.format("", "")), po(CONTEXTS.format("Öffnen", "Offen")), "de", ""),
    ("final line break lost", message("", "Save\\n"), message("Sichern", "Save\\n"), "de", "entry_invalid"),
    ("first line break added", SAVE, message("\\nSichern"), "de", "entry_invalid"),
    (
        "name translated",
        message("", "Hi %(name)s", "#, python-format"),
        message("Hola %(nombre)s", "Hi %(name)s", "#, python-format"),
        "es",
        "D1",
    ),
    (
        "types exchanged",
        message("", "%d in %s", "#, c-format"),
        message("%s mit %d", "%d in %s", "#, c-format"),
        "de",
        "D1",
    ),
    ("Polish", FILES, po_plural(*POLISH, rule=POLISH_RULE), "pl", ""),
    ("a form short", FILES, po_plural(*POLISH[:2], rule=POLISH_RULE), "pl", "plural_form_missing"),
    ("a form too many", FILES, po_plural("%d Datei", "%d Dateien", "%d Dateien"), "de", "plural_header"),
    (
        "index skipped",
        FILES,
        po_plural("%d Datei", "%d Dateien").replace("[1]", "[2]"),
        "de",
        "file_unparsable",
    ),
    ("plural with one msgstr", FILES, po_plural("%d 個").replace("[0]", ""), "ja", "file_unparsable"),
    (
        "template's header",
        FILES,
        po_plural(*POLISH, rule="nplurals=INTEGER; plural=EXPRESSION;"),
        "pl",
        "plural_header",
    ),
    ("no plural rule", FILES, po_plural(*POLISH, rule=None), "pl", "plural_header"),
    (
        "formula out of range",
        FILES,
        po_plural("%d Datei", "%d Dateien", rule="nplurals=2; plural=n;"),
        "de",
        "plural_header",
    ),
    (
        "formula divides by zero",
        FILES,
        po_plural("%d Datei", "%d Dateien", rule="nplurals=2; plural=1/n;"),
        "de",
        "plural_header",
    ),
    (
        "formula is code",
        FILES,
        po_plural("%d Datei", "%d Dateien", rule="nplurals=2; plural=len(n);"),
        "de",
        "plural_header",
    ),
    ("Japanese", FILES, po_plural("%d 個", rule="nplurals=1; plural=0;"), "ja", ""),
    ("German singular spelled out", FILES, po_plural("Eine Datei", "%d Dateien"), "de", ""),
    (
        "Russian singular is also 21",
        FILES,
        po_plural("Один файл", "%d файла", "%d файлов", rule=RUSSIAN_RULE),
        "ru",
        "D1",
    ),
    (
        "the only form drops the number",
        FILES,
        po_plural("ファイル", rule="nplurals=1; plural=0;"),
        "ja",
        "D1",
    ),
)


@table(
    *COMPILED,
    ("empty", SAVE, SAVE, "de", "key_missing"),
    ("fuzzy", SAVE, message("Sichern", flags="#, fuzzy"), "de", "key_missing"),
    ("msgid translated", SAVE, message("Sichern", "Sichern"), "de", "key_changed"),
    ("header dropped", SAVE, 'msgid "Save"\nmsgstr "Sichern"\n', "de", "entry_invalid"),
    ("an excerpt has no header", 'msgid "Save"\nmsgstr ""\n', 'msgid "Save"\nmsgstr "Sichern"\n', "de", ""),
    ("source given twice", message("Hallo", "Hi %s"), message("Hallo", "Hi %s"), "de", "D1"),
    ("no separate source", "", message("Hallo", "Hi %s"), "de", "D1"),
    ("keys for msgids", message("Hi %s", "home.greeting"), message("Hallo %s", "home.greeting"), "de", ""),
    (
        "not a format string",
        message("", "100%sure", "#, no-c-format"),
        message("ganz sicher, 100%", "100%sure", "#, no-c-format"),
        "de",
        "",
    ),
    ("English rule for Polish", FILES, po_plural(*POLISH[:2]), "pl", "plural_header"),
    (
        "three forms, two reached",
        FILES,
        po_plural(*POLISH, rule="nplurals=3; plural=(n != 1);"),
        "pl",
        "plural_header",
    ),
    ("Russian rule for Polish", FILES, po_plural(*POLISH, rule=RUSSIAN_RULE), "pl", "plural_header"),
    (
        "one form for German",
        FILES,
        po_plural("%d Dateien", rule="nplurals=1; plural=0;"),
        "de",
        "plural_header",
    ),
    ("one form for Turkish", FILES, po_plural("%d dosya", rule="nplurals=1; plural=0;"), "tr", ""),
    ("French", FILES, po_plural("%d fichier", "%d fichiers", rule="nplurals=2; plural=(n > 1);"), "fr", ""),
    (
        "a form left empty",
        FILES,
        po_plural("%d plik", "", "%d plików", rule=POLISH_RULE),
        "pl",
        "plural_form_missing",
    ),
    (
        "a form for fractions left empty",
        FILES,
        po_plural(
            "%d soubor",
            "%d soubory",
            "",
            "%d souborů",
            rule="nplurals=4; plural=n==1 ? 0 : n>=2 && n<=4 ? 1 : 3;",
        ),
        "cs",
        "",
    ),
    (
        "plural source changed",
        FILES,
        po_plural("%d Datei", "%d Dateien").replace("%d files", "%d Dateien"),
        "de",
        "protected_value",
    ),
)
def test_verdict(source, hypothesis, lang, errors):
    assert errors_of("po", source, hypothesis, lang) == errors


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="GNU gettext is not installed")
@table(*COMPILED)
def test_msgfmt_agrees(source, hypothesis, lang, errors):
    compiled = subprocess.run(
        ["msgfmt", "--check", "-o", "-", "-"], input=hypothesis.encode(), capture_output=True
    )
    assert bool(compiled.returncode) == bool(errors)
