import pytest
from tests.support.resource_files import errors_of, findings_of, repaired, table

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
    ("full-width equals sign", SAVE, "a＝保存\n", "ja", "entry_invalid"),
    ("backslashes of a path undoubled", "a=In C:\\\\temp\n", "a=Unter C:\\temp\n", "de", "bad_escape"),
    ("path kept", "a=In C:\\\\temp\n", "a=Unter C:\\\\temp\n", "de", ""),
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


@pytest.mark.parametrize("line", ["a＝打开{0}", "a＝打开 {0}", "a ：打开{0}"])
def test_a_full_width_separator_is_replaced_and_the_text_kept(line):
    (finding,) = findings_of("properties", "a=Open {0}", line, "zh")
    assert repaired(line, finding) == line.replace("＝", "=").replace("：", "=")


def test_a_stray_line_is_not_renamed_into_a_key():
    (finding,) = findings_of("properties", "a=Save\nb=Go\n", "a=Sichern\nLos\n")
    assert (finding.code, finding.fix) == ("key_changed", None)
