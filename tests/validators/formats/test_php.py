"""PHP language files."""

import pytest
from tests.support.resource_files import errors_of, findings_of, table, texts_of


def returned(body):
    return f"<?php\n\nreturn [\n    {body}\n];\n"


def filled(value):
    return f"<?php\n$lang['name'] = 'Mail';\n$lang['hi'] = {value};\n"


CITY = returned("'city' => 'City: :city',")
WELCOME = filled("'Welcome to $product'")


@table(
    ("sound", CITY, returned('"city" => "Stadt: :city", # note'), "de", ""),
    ("renamed placeholder", CITY, returned("'city' => 'Stadt: :stadt',"), "de", "D1"),
    ("bare apostrophe", CITY, returned("'city' => 'L'adresse: :city',"), "fr", "file_unparsable"),
    ("typographic quotes", filled("'Save'"), filled("„Sichern“"), "de", "file_unparsable"),
    ("lost arrow", CITY, returned("'city' 'Stadt: :city',"), "de", "file_unparsable"),
    ("lost semicolon", CITY, returned("'city' => 'Stadt: :city',")[:-2], "de", "file_unparsable"),
    ("lost opening tag", CITY, returned("'city' => 'Stadt: :city',")[5:], "de", "file_unparsable"),
    ("bad escape", CITY, returned(r"""'city' => "\u{zz} :city","""), "de", "file_unparsable"),
    ("translated key", CITY, returned("'stadt' => 'Stadt: :city',"), "de", "key_changed"),
    ("text after the end", CITY, returned("'city' => 'Stadt: :city',") + "?>\nx", "de", "entry_invalid"),
    ("merged with the source", CITY, "<?php return array_merge(require 'en.php', []);", "de", ""),
    ("variable kept", WELCOME, filled('"Willkommen bei \\$product"'), "de", ""),
    ("variable filled in too early", WELCOME, filled('"Willkommen bei $product"'), "de", "bad_escape"),
    ("own text reused", filled("'Open Mail'"), filled("$lang['name'] . ' öffnen'"), "de", ""),
    ("own text put in", filled("'Open Mail'"), filled("\"{$lang['name']} öffnen\""), "de", ""),
    ("constant lost", filled("'Go to ' . SITE . ' now'"), filled("'Geh jetzt hin'"), "de", "D1"),
    ("printf", filled("'%d of %s'"), filled("'%d von'"), "de", "D1"),
    ("key twice", filled("'Hello'"), filled("'Hallo'") + "$lang['hi'] = 'Tag';", "de", "key_duplicate"),
    ("appended", filled("'Hello, %s'"), filled("'Hallo, '") + "$lang['hi'] .= '%s';", "de", ""),
)
def test_verdicts(source, hypothesis, lang, errors):
    assert errors_of("php", source, hypothesis, lang) == errors


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        (r"return array('a' => array('b' => 'it\'s \n \\'));", {"a.b": ["it's \\n \\"]}),
        (r'return ["a" => "\xc3\xbc\u{1F600}\t\q\""];', {"a": ['ü😀\t\\q"']}),
        (
            "return ['a' => <<<EOT\r\n    x\r\n     y\r\n    EOT, 'b' => <<<'N'\n\\n\nN];",
            {"a": ["x\n y"], "b": ["\\n"]},
        ),
        (
            "$l = array(); $l['a']['b'] = 'x'; $l['c'] = ['y', 'z']; return $l;",
            {"a.b": ["x"], "c[0]": ["y"], "c[1]": ["z"]},
        ),
        ("if (empty($l)) { $l = []; } $l = array_merge($l, ['A' => 'x']);", {"l.A": ["x"]}),
        ("define('A', 'x'); const B = 'y'; $c = 'z' . PHP_EOL;", {"A": ["x"], "B": ["y"], "c": ["z\n"]}),
    ],
)
def test_values_load_as_in_php(code, texts):
    assert texts_of("php", f"<?php {code}") == texts


def test_a_bare_apostrophe_has_a_fix():
    source = "<?php return ['a' => 'Yes', 'b' => 'It is off.'];"
    (finding,) = findings_of("php", source, "<?php return ['a' => 'Oui', 'b' => 'C'est coupé.'];", "fr")
    assert (finding.found, finding.fix) == ("'", "\\'")
