from tests.support.resource_files import errors_of, table

SAVE = "a=Save\n"


@table(
    ("space as the separator", SAVE, "a Sichern\n", "de", ""),
    ("both kinds of comment", SAVE, "! eins\n  # zwei \\u00\n\ta = Sichern", "de", ""),
    ("a comment does not continue", SAVE, "# eins \\\na=Sichern\n", "de", ""),
    ("carriage returns", "a=Save\nb=Go\n", "a=Sichern\rb=Los\r\n", "de", ""),
    ("escaped key", "a\\ b=Save\n", "a\\u0020b:Sichern\n", "de", ""),
    ("separators in a value", "a=Ratio a:b=c\n", "a=Verhältnis a\\:b\\=c\n", "de", ""),
    ("continuation swallows a key", "a=Save\nb=Go\n", "a=Sichern\\\nb=Los\n", "de", "key_missing"),
    ("escaped backslash does not continue", "a=Save\\\\\nb=Go\n", "a=Sichern\\\\\nb=Los\n", "de", ""),
    ("continuation lost", "a=Save \\\n  now\n", "a=Sichern\n  jetzt\n", "de", "key_extra"),
    ("short unicode escape", SAVE, "a=Gr\\u0f\n", "de", "file_unparsable"),
    ("Windows path", SAVE, "a=In C:\\users sichern\n", "de", "file_unparsable"),
    ("full-width equals sign", SAVE, "a＝保存\n", "ja", "key_changed"),
    ("duplicate", SAVE, "a=Sichern\na=Speichern\n", "de", "key_duplicate"),
    ("apostrophe without arguments", SAVE, "a=L'enregistrer\n", "fr", ""),
    ("apostrophe hides an argument", "a=The user {0}\n", "a=L'utilisateur {0}\n", "fr", "D1"),
    ("apostrophe doubled", "a=The user {0}\n", "a=L''utilisateur {0}\n", "fr", ""),
    ("argument spelled with escapes", "a=Hi {0}\n", "a=Hallo \\u007b0\\u007d\n", "de", ""),
    ("printf", "a=Hi %s\n", "a=Hallo\n", "de", "D1"),
    ("decoded wrongly", "a=Size\n", "a=GrÃ¶ÃŸe\n", "de", "wrong_encoding"),
    ("Portuguese capitals", "a=No\n", "a=NÃO, IRMÃ»\n", "pt", ""),
)
def test_verdict(source, hypothesis, lang, errors):
    assert errors_of("properties", source, hypothesis, lang) == errors
