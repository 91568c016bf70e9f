import pytest
from tests.support.segments import findings_of

FILES = "{n, plural, one {# file} other {# files}}"


@pytest.mark.parametrize(
    ("impact", "source", "hypothesis", "syntax"),
    [
        ("misleads", "Open %(name)s", "Öffnen", "python-format"),
        ("breaks", "Open %s", "Öffnen", "python-format"),
        ("breaks", "%d in %s", "%s hat %d", "printf"),
        ("breaks", "Logs|*.log", "Protokolle", None),
        ("cosmetic", r"{\i1}Far", "Fern", None),
        ("cosmetic", "Read <b>this</b>", "Lies das", None),
        ("breaks", "Read <b>this</b>", "Lies <b>das", None),
        ("misleads", 'Read <a href="/x">this</a>', "Lies das", None),
        ("breaks", "Read <b>this</b>", "Lies <b>das</b></b>", None),
        ("misleads", '<a href="/pay">Pay</a>', '<a href="/zahlen">Zahlen</a>', None),
        ("cosmetic", '<b class="note">Go</b>', '<b class="notiz">Los</b>', None),
        ("cosmetic", "Read **this**", "Lies das", None),
        ("misleads", "Read [this](/guide)", "Lies das", None),
        ("misleads", FILES, "{n, plural, eins {# Datei} other {# Dateien}}", None),
        ("breaks", FILES, "{n, plural, one {# Datei} sonst {# Dateien}}", None),
        ("breaks", FILES, "{n, plural, one {# Datei}}", None),
    ],
)
def test_the_impact_is_what_a_user_would_meet(impact, source, hypothesis, syntax):
    assert [each.impact for each in findings_of(source, hypothesis, syntax=syntax)] == [impact]
