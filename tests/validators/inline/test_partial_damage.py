"""Damage that leaves every value on show for some count, and so looks harmless."""

import pytest

from mtprobe import validate_record

CHOICE = "{0,choice,0#no files|1#one file|1<{0,number,integer} files}"


@pytest.mark.parametrize(
    ("syntax", "source", "hypothesis", "passes"),
    [
        ("symfony", "From %start%, as in %start%", "Ab %start%", True),
        ("symfony", "From %start%, as in %start%", "Ab %start%, wie in %start", False),
        ("python", "From %(start)s, as in %(start)s", "Ab %(start)s, wie in %(\u200fstart)s", False),
        ("i18next", "From {{start}}, as in {{start}}", "Ab {{start}}, wie in {start}}", False),
        ("java", CHOICE, "{0,choice,0#keine Dateien|1#eine Datei|1<{0,number,integer} Dateien}", True),
        ("java", CHOICE, "{0,choice,0#keine Dateien|1#eine Datei|2<{0,number,integer} Dateien}", False),
        ("java", "{0,number,#,##0} files", "{0,number,#,##0} Dateien", True),
        ("java", "{0,number,integer} files", "{0,number,,integer} Dateien", False),
    ],
)
def test_verdict(syntax, source, hypothesis, passes):
    assert (
        validate_record(source=source, hypothesis=hypothesis, target_lang="de", syntax=syntax).passed
        is passes
    )


@pytest.mark.parametrize(
    ("source", "hypothesis", "lang", "mended"),
    [
        ("Welcome, %1$s!", "Привет, %1$с!", "ru", "Привет, %1$s!"),
        ("Welcome, %(name)s!", "Γεια σου, %(name)σ!", "el", "Γεια σου, %(name)s!"),
        ("Files: %1$d", "ファイル：%1$件", "ja", "ファイル：%1$d件"),
    ],
)
def test_a_fix_leaves_no_stray_conversion_letter(source, hypothesis, lang, mended):
    (finding,) = validate_record(source=source, hypothesis=hypothesis, target_lang=lang).findings
    assert hypothesis[: finding.span.start] + finding.fix + hypothesis[finding.span.end :] == mended
