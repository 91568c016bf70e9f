from tests.support.resource_files import android, android_plural, errors_of, findings_of, repaired, table
from tests.support.resource_files import android_string as string

ADD = string("Add the item")
FILES = android_plural(one="%d file", other="%d files")
ARRAY = android('<string-array name="a"><item>Small</item><item>@string/big</item></string-array>')
ENTITY = '<!DOCTYPE resources [<!ENTITY app "Notes">]>'
FIXED = android('<string name="a">Save</string><string name="mode" translatable="false">dark</string>')


@table(
    ("escaped apostrophe", ADD, string(r"Ajouter l\'article"), "fr", ""),
    ("typographic apostrophe", ADD, string("Ajouter l’article"), "fr", ""),
    ("apostrophe as a unicode escape", ADD, string(r"Ajouter l\u0027article"), "fr", ""),
    ("only the word with the apostrophe quoted", ADD, string('Ajouter "l\'article"'), "fr", ""),
    ("bare apostrophe", ADD, string("Ajouter l'article"), "fr", "bad_escape"),
    ("two bare apostrophes are one defect", ADD, string("J'ajoute l'article"), "fr", "bad_escape"),
    ("numeric reference is still bare", ADD, string("Ajouter l&#39;article"), "fr", "bad_escape"),
    ("escaped backslash leaves it bare", ADD, string(r"Ajouter l\\'article"), "fr", "bad_escape"),
    ("CDATA does not escape it", ADD, string("<![CDATA[Ajouter l'article]]>"), "fr", "bad_escape"),
    ("escaped quotes do not protect it", ADD, string('\\"Ajouter l\'article\\"'), "fr", "bad_escape"),
    ("apostrophe in a comment", ADD, android("<!-- l'un --><string name='a'>Ajouter</string>"), "fr", ""),
    ("escaped quotes", string(r"Tap \"Save\""), string(r"Auf \"Sichern\" tippen"), "de", ""),
    ("bare quotes vanish", string(r"Tap \"Save\""), string('Auf "Sichern" tippen'), "de", "bad_escape"),
    ("half typographic quotes", string("Tap “Save”"), string('Auf „Sichern" tippen'), "de", "bad_escape"),
    ("quotes that the source loses too", string('Tap "Save"'), string('Auf "Sichern" tippen'), "de", ""),
    ("bad unicode escape", ADD, string(r"Hinzuf\u0fgen"), "de", "bad_escape"),
    ("surrogate pair", ADD, string(r"Hinzufügen \uD83D\uDE00"), "de", ""),
    ("leading at sign", string(r"\@mentions"), string("@Erwähnungen"), "de", "bad_escape"),
    ("leading question mark", string("Help"), string("?hilfe"), "de", "bad_escape"),
    ("a reference in place of text", ADD, string("@string/other"), "de", ""),
    ("a reference need not be translated", string("@string/other"), android(""), "de", ""),
    ("HTML entity", ADD, string("Ajouter&nbsp;un article"), "fr", "file_unparsable"),
    ("bare less-than", string("Under"), string("< Unter"), "de", "file_unparsable"),
    ("blank line before the declaration", ADD, "\n" + string("Hinzufügen"), "de", "file_unparsable"),
    ("byte order mark", ADD, "\ufeff" + string("Hinzufügen"), "de", ""),
    (
        "root translated",
        ADD,
        '<Ressourcen><string name="a">Neu</string></Ressourcen>',
        "de",
        "file_unparsable",
    ),
    (
        "double hyphen in a comment",
        ADD,
        android('<!-- a -- b --><string name="a">Neu</string>'),
        "de",
        "file_unparsable",
    ),
    ("stray text", ADD, android('<string name="a">Neu</string>。'), "de", "entry_invalid"),
    ("name translated", ADD, android('<string name="b">Neu</string>'), "de", "key_changed"),
    ("same name twice", ADD, android('<string name="a">Neu</string>' * 2), "de", "key_duplicate"),
    (
        "one name in two types and products",
        android('<string name="a">Go</string><string name="a" product="tv">Watch</string>'),
        android(
            '<string name="a" product="tv">Sehen</string><string name="a" product="default">Los</string>'
        ),
        "de",
        "",
    ),
    (
        "colours are no strings",
        android('<string name="a">Go</string><color name="c">#fff</color>'),
        string("Los"),
        "de",
        "",
    ),
    ("protected value kept", FIXED, FIXED.replace("Save", "Sichern"), "de", ""),
    (
        "protected value translated",
        FIXED,
        FIXED.replace("Save", "Sichern").replace("dark", "dunkel"),
        "de",
        "protected_value",
    ),
    ("arguments reordered", string("%1$s has %2$d"), string("%2$d hat %1$s"), "de", ""),
    ("argument changes type", string("%1$s has %2$d"), string("%1$s hat %2$f"), "de", "D1"),
    ("numbers dropped", string("%1$s of %2$s"), string("%s von %s"), "de", "entry_invalid"),
    ("unnumbered in the source too", string("%s of %s"), string("%s von %s"), "de", ""),
    ("braces beside a percentage", string("{name}, 5% off"), string("5 % Rabatt"), "de", "D1"),
    ("argument lost", string("Hello %s"), string("Hallo"), "de", "D1"),
    ("percent sign in prose", string("50% off", ' formatted="false"'), string("50 % Rabatt"), "de", ""),
    ("xliff wrapper dropped", string('Hi <xliff:g id="n">%1$s</xliff:g>'), string("Hallo %1$s"), "de", ""),
    (
        "xliff content translated",
        string('Open <xliff:g id="n">Game Center</xliff:g>'),
        string('<xliff:g id="n">Spielezentrum</xliff:g> öffnen'),
        "de",
        "D1",
    ),
    (
        "xliff namespace lost",
        string('Hi <xliff:g id="n">%s</xliff:g>'),
        '<resources><string name="a">Hallo <xliff:g id="n">%s</xliff:g></string></resources>',
        "de",
        "file_unparsable",
    ),
    ("style lost", string("Tap <b>Save</b>"), string("Auf Sichern tippen"), "de", "D1"),
    (
        "CDATA for escaped tags",
        string("Tap &lt;b>Save&lt;/b>"),
        string("<![CDATA[<b>Sichern</b> tippen]]>"),
        "de",
        "",
    ),
    (
        "styles escaped",
        string("Tap <b>Save</b>"),
        string("&lt;b>Sichern&lt;/b> tippen"),
        "de",
        "markup_escaping",
    ),
    (
        "internal entity",
        ENTITY + '<resources><string name="a">Open &app;</string></resources>',
        ENTITY + '<resources><string name="a">&app; öffnen</string></resources>',
        "de",
        "",
    ),
    ("array keeps a reference", ARRAY, ARRAY.replace("Small", "Klein"), "de", ""),
    ("array gains an item", ARRAY, ARRAY.replace("Small", "Klein</item><item>Mittel"), "de", "array_length"),
    ("apostrophe in an array", ARRAY, ARRAY.replace("Small", "P'tit"), "fr", "bad_escape"),
    (
        "Polish in full",
        FILES,
        android_plural(one="%d plik", few="%d pliki", many="%d plików", other="%d pliku"),
        "pl",
        "",
    ),
    (
        "Polish as English",
        FILES,
        android_plural(one="%d plik", other="%d plików"),
        "pl",
        "plural_form_missing",
    ),
    ("Japanese needs one form", FILES, android_plural(other="%d 個のファイル"), "ja", ""),
    ("Turkish may use one form", FILES, android_plural(other="%d dosya"), "tr", ""),
    ("French needs no many", FILES, android_plural(one="%d fichier", other="%d fichiers"), "fr", ""),
    (
        "Czech needs no many",
        FILES,
        android_plural(one="%d soubor", few="%d soubory", other="%d souborů"),
        "cs",
        "",
    ),
    ("no other", FILES, android_plural(one="%d Datei"), "de", "plural_form_missing"),
    (
        "quantity translated",
        FILES,
        android_plural(eins="%d Datei", other="%d Dateien"),
        "de",
        "entry_invalid",
    ),
    (
        "German one may spell the number",
        FILES,
        android_plural(one="Eine Datei", other="%d Dateien"),
        "de",
        "",
    ),
    (
        "Russian one is also 21",
        android_plural(one="One file", other="%d files"),
        android_plural(one="Один файл", few="%d файла", many="%d файлов", other="%d файла"),
        "ru",
        "D1",
    ),
    (
        "Russian one adds the number",
        android_plural(one="One file", other="%d files"),
        android_plural(one="%d файл", few="%d файла", many="%d файлов", other="%d файла"),
        "ru",
        "",
    ),
    (
        "Arabic spells zero, one and two",
        FILES,
        android_plural(
            zero="لا ملفات", one="ملف واحد", two="ملفان", few="%d ملفات", many="%d ملفًا", other="%d ملف"
        ),
        "ar",
        "",
    ),
    ("one slip in every form", FILES, android_plural(one="%f Datei", other="%f Dateien"), "de", "D1"),
    ("plural made a string", FILES, string("%d 個のファイル"), "ja", "type_changed"),
)
def test_verdict(source, hypothesis, lang, errors):
    assert errors_of("android", source, hypothesis, lang) == errors


def test_one_fix_escapes_every_apostrophe():
    hypothesis = string("Ça, j'ajoute <b>l&apos;article</b> d\\'ici")
    source = string("I add <b>the item</b>")
    (finding,) = findings_of("android", source, hypothesis, "fr")
    assert (finding.key, finding.line) == ("a", 3)
    assert repaired(hypothesis, finding) == string(r"Ça, j\'ajoute <b>l\'article</b> d\'ici")
