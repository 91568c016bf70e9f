"""INI and TOML catalogues."""

import pytest
from tests.support.resource_files import errors_of, findings_of, table, texts_of

GOGS = 'home = Home\n\n[home]\nshow = Show %d more\nlink = `Go <a href="#top">up</a>`\n'
GERMAN = 'home=Start\n[home]\nshow=%d weitere zeigen\nlink=`Nach <a href="#top">oben</a>`\n'
JOOMLA = 'SAVE="Press \\"Save\\" (%s)"\nBACK="Back"\n'


@table(
    ("sound", GOGS, GERMAN, "de", ""),
    ("lost placeholder", GOGS, GERMAN.replace("%d ", ""), "de", "D1"),
    ("broken line", GOGS, GERMAN.replace("weitere ", "weitere\n"), "de", "file_unparsable"),
    ("open backtick", GOGS, GERMAN.replace("=Start", "=`Start"), "de", "file_unparsable"),
    ("code at the start", GOGS, GERMAN.replace("=Start", "=`Start` hier"), "de", "bad_escape"),
    ("translated section", GOGS, GERMAN.replace("[home]", "[start]"), "de", "key_changed"),
    ("key twice", GOGS, GERMAN + "[home]\nshow=%d mehr\n", "de", "key_duplicate"),
    ("quoted", JOOMLA, 'SAVE="Drücke "_QQ_"Sichern"_QQ_" (%s)" ; note\nBACK="Zurück"', "de", ""),
    ("bare quotes", JOOMLA, 'SAVE="Drücke "Sichern" (%s)"\nBACK="Zurück"', "de", "bad_escape"),
    ("open quote", JOOMLA, 'SAVE="Drücke Sichern (%s)\nBACK="Zurück"', "de", "file_unparsable"),
    ("no quotes", JOOMLA, 'SAVE=Drücke Sichern (%s)\nBACK="Zurück"', "de", "file_unparsable"),
)
def test_ini(source, hypothesis, lang, errors):
    assert errors_of("ini", source, hypothesis, lang) == errors


def test_ini_values():
    text = (
        '; c\r\na = x; y # z\r\nb: "q"\r\nc = """1\r\n2"""\r\n'
        '[s] ; c\r\nd = e \\\r\n  f\r\ng = h\r\n  i j\r\nk = "l" or "m"'
    )
    assert texts_of("ini", text) == {
        "a": ["x; y # z"], "b": ["q"], "c": ["1\n2"], "s.d": ["e f"], "s.g": ["h\ni j"], "s.k": ['"l" or "m"']
    }  # fmt: skip


HELLO = 'Hello = "Hello, {{.Name}}"\n'
CATS = '[Cats]\ndescription = "Pets"\none = "{{.Count}} cat"\nother = "{{.Count}} cats"\n'


@table(
    ("merged by goi18n", HELLO, '[Hello]\nhash = "sha1-5b"\nother = "Hallo, {{ .Name }}"\n', "de", ""),
    ("translated field", HELLO, "Hello = 'Hallo, {{.Vorname}}'\n", "de", "D1"),
    ("translated other", HELLO, '[Hello]\nandere = "Hallo, {{.Name}}"\n', "de", "entry_invalid"),
    ("raw line break", HELLO, 'Hello = "Hallo,\n{{.Name}}"\n', "de", "file_unparsable"),
    ("bare quote", HELLO, 'Hello = "Hallo, "{{.Name}}""\n', "de", "file_unparsable"),
    ("key twice", HELLO, HELLO * 2, "de", "file_unparsable"),
    ("plural", CATS, '[Cats]\none = "Eine Katze"\nother = "{{.Count}} Katzen"\n', "de", ""),
    ("no plural in Japanese", CATS, '[Cats]\nother = "猫{{.Count}}匹"\n', "ja", ""),
    (
        "absent forms",
        CATS,
        'Cats = {one = "{{.Count}} kot", other = "{{.Count}} kota"}',
        "pl",
        "plural_form_missing",
    ),
    ("other alone is no plural", '[More]\nother = "More"', '[More]\nother = "Więcej"', "pl", ""),
)
def test_toml(source, hypothesis, lang, errors):
    assert errors_of("toml", source, hypothesis, lang) == errors


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_toml_values(line_end):
    text = (
        'a . "b.c" = "\\u00fc" # c\nd = """\nx \\\n  "y"""""\n'
        "[[e]]\nf = ['\\n', 1,]\n[[e]]\n[e.g]\nh = ''''''\n"
    )
    assert texts_of("toml", text.replace("\n", line_end)) == {
        "a.b.c": ["ü"], "d": ['x "y""'], "e[0].f[0]": ["\\n"], "e[1].g.h": [""]
    }  # fmt: skip


def test_a_toml_fault_has_its_line():
    (finding,) = findings_of("toml", HELLO, '# c\r\n\r\nHello = "Hallo\r\n"')
    assert finding.line == 3
