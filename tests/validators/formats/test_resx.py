from tests.support.resource_files import errors_of, resx, table
from tests.support.resource_files import resx_string as string

SAVE = '<data name="A"><value>Save</value></data>'
SICHERN = SAVE.replace("Save", "Sichern")
SIZE = '<data name="B.Size" type="System.Drawing.Size, System.Drawing"><value>75, 23</value></data>'


@table(
    ("arguments reordered", string("{0} of {1:N0}"), string("{1:N0} mit {0}"), "de", ""),
    ("apostrophes are plain", string("The user {0}"), string("L'utilisateur {0}"), "fr", ""),
    ("brace unclosed", string("Hi {0}"), string("Hallo {0"), "de", "D1"),
    ("argument escaped", string("Hi {0}"), string("Hallo {{0}}"), "de", "D1"),
    ("comment translated", string("Save", "Button"), string("Sichern", "Knopf 2"), "de", ""),
    ("example in a comment", resx(f"<!-- {SIZE} -->", SAVE), resx(SICHERN), "de", ""),
    ("sizes may differ", resx(SAVE, SIZE), resx(SICHERN, SIZE.replace("75", "90")), "de", ""),
    (
        "designer's notes left out",
        resx(SAVE, '<data name="&gt;&gt;A.Name"><value>A</value></data>'),
        resx(SICHERN),
        "de",
        "",
    ),
    ("locked", string("Home", "{Locked}"), string("Start"), "de", "protected_value"),
    (
        "part locked",
        string("Run winget now", '{Locked="winget"}'),
        string("Jetzt Winget starten"),
        "de",
        "D1",
    ),
    ("tags unescaped", string("&lt;b>Save&lt;/b>"), string("<b>Sichern</b>"), "de", "bad_escape"),
    ("name translated", resx(SAVE), resx(SICHERN.replace('"A"', '"Ä"')), "de", "key_changed"),
    ("no value", resx(SAVE), resx('<data name="A"><comment>x</comment></data>'), "de", "key_missing"),
    ("duplicate", resx(SAVE), resx(SICHERN, SICHERN), "de", "key_duplicate"),
)
def test_verdict(source, hypothesis, lang, errors):
    assert errors_of("resx", source, hypothesis, lang) == errors
