"""Defects that several formats share. Each gives one finding, and a fix that is offered repairs it."""

import pytest
from tests.support import resource_files as build
from tests.support.resource_files import android_string, as_json, errors_of, findings_of, repaired

MENU = "en:\n  menu:\n    open: Open\n    close: Close\n    save: Save\n"
TABS = "a = { $n ->\n  [one] One tab\n *[other] { $n } tabs\n}\n  .title = Your tabs\n"
BUTTON = "save =\n  .label = Save\n  .title = Save it\n"
WHO = "a = { $who ->\n  [male] He left\n  [female] She left\n *[other] They left\n}\n"
LINES = "One line\nAnother line"
ORDER = "en:\n  date:\n    order: [year, month, day]\n"
BEGIN, END = '<bpt id="1">&lt;b></bpt>', '<ept id="1">&lt;/b></ept>'
WIDTH = ' maxwidth="9" size-unit="char"'
MIME = '<resheader name="resmimetype"><value>{}</value></resheader>'


def aliased(text, reference):
    return build.android(f'<string name="save">{text}</string><string name="b">{reference}</string>')


def typed(text, dart_type):
    return as_json({"a": text, "@a": {"placeholders": {"n": {"type": dart_type}}}})


ALIASED = aliased("Save", "@string/save")

CASES = {
    "block outdented": (
        "yaml",
        MENU,
        "de:\n  menu:\n  open: Auf\n  close: Zu\n  save: Sichern",
        "key_changed",
    ),
    "two keys outdented": (
        "yaml",
        MENU,
        "de:\n  menu:\n    open: Auf\n  close: Zu\n  save: Sichern",
        "key_changed",
    ),
    "all outside the locale": (
        "yaml",
        MENU,
        "de:\nmenu:\n  open: Auf\n  close: Zu\n  save: Sichern",
        "locale_mismatch",
    ),
    "group indented": (
        "yaml",
        "m:\n  a: Open\nk:\n  b: Close",
        "m:\n  a: Auf\n  k:\n    b: Zu",
        "key_changed",
    ),
    "flattened": (
        "json",
        as_json(m={"a": "Open", "b": "Close"}),
        '{"m.a": "Auf", "m.b": "Zu"}',
        "key_changed",
    ),
    "wrapped": ("json", as_json(a="Open", b="Close"), as_json(texts={"a": "Auf", "b": "Zu"}), "key_changed"),
    "no default variant": (
        "fluent",
        TABS,
        "a = { $n ->\n  [one] Ein Tab\n  [other] { $n } Tabs\n}\n  .title = Deine Tabs\n",
        "file_unparsable",
    ),
    "broken attribute": (
        "fluent",
        BUTTON,
        "save =\n  .label = Sichern {\n  .title = Los\n",
        "file_unparsable",
    ),
    "full-width equals sign": ("fluent", "a = Save\n", "a ＝ Sichern\n", "file_unparsable"),
    "message renamed": ("fluent", BUTTON, "sichern =\n  .label = Sichern\n  .title = Los\n", "key_changed"),
    "variant key translated": (
        "fluent",
        WHO,
        "a = { $who ->\n  [mann] Er ging\n  [frau] Sie ging\n *[other] Jemand ging\n}\n",
        "entry_invalid",
    ),
    "variant left out": ("fluent", WHO, "a = { $who ->\n  [male] Er ging\n *[other] Sie ging\n}\n", ""),
    "function translated": ("fluent", "a = Total { NUMBER($n) }", "a = Summe { ZAHL($n) }", "entry_invalid"),
    "function added": ("fluent", "a = Total { $n }", "a = Summe { NUMBER($n) }", ""),
    "line break escaped twice": ("json", as_json(a=LINES), as_json(a="Eine Zeile\\nNoch eine"), "bad_escape"),
    "backslash in both": ("json", as_json(a="Type \\n here"), as_json(a="Hier \\n tippen"), ""),
    "line break torn": (
        "android",
        android_string("One line\\nAnother line"),
        android_string("Eine Zeile\\ nNoch eine"),
        "bad_escape",
    ),
    "apostrophe escaped twice": (
        "android",
        android_string("Go"),
        android_string(r"Los geht\\'s"),
        "bad_escape",
    ),
    "apostrophe torn": ("android", android_string("Go"), android_string(r"Los geht\ 's"), "bad_escape"),
    "leading question mark": (
        "android",
        android_string("Help"),
        android_string("?Brauchst du Hilfe"),
        "bad_escape",
    ),
    "formatted=false lost": (
        "android",
        android_string("Save 50% or 60% now", ' formatted="false"'),
        android_string("Jetzt 50% oder 60% sparen"),
        "entry_invalid",
    ),
    "reference kept": ("android", ALIASED, aliased("Sichern", "@string/save"), ""),
    "reference translated": ("android", ALIASED, aliased("Sichern", "@string/sichern"), "protected_value"),
    "symbol translated": ("yaml", "a: Open\nb: :a", "a: Auf\nb: :auf", "protected_value"),
    "comment left out": ("json", as_json(_comment="Do not edit", a="Open"), as_json(a="Auf"), ""),
    "date order changed": ("yaml", ORDER, "de:\n  date:\n    order: [day, month, year]", ""),
    "date order translated": (
        "yaml",
        ORDER,
        "de:\n  date:\n    order: [Tag, Monat, Jahr]",
        "protected_value",
    ),
    "number sign": ("yaml", "a: Order number %{id}", "a: Bestellung #%{id}", "bad_escape"),
    "ampersand unquoted": ("yaml", 'a: "& more"', "a: &mehr davon", "bad_escape"),
    "ampersand quoted": ("yaml", 'a: "& more"', 'a: "& mehr"', ""),
    "a sentence as key": ("json", '{"Hi {name}": ""}', '{"Hi {name}": "Hallo {Nutzer}"}', "D1"),
    "a real comment": ("yaml", "a: Order", "a: Bestellung # 1. Entwurf", ""),
    "type kept": ("arb", typed("{n} left", "int"), typed("{n} übrig", "int"), ""),
    "type translated": ("arb", typed("{n} left", "int"), typed("{n} übrig", "Zahl"), "protected_value"),
    "codes reversed": ("xliff", "", build.xliff1(f"{BEGIN}Save{END}", f"{END}Sichern{BEGIN}"), "D1"),
    "codes in order": ("xliff", "", build.xliff1(f"{BEGIN}Save{END}", f"{BEGIN}Sichern{END}"), ""),
    "short enough": ("xliff", "", build.xliff1("Save", "Speichern", WIDTH), ""),
    "too long": ("xliff", "", build.xliff1("Save", "Abspeichern", WIDTH), "entry_invalid"),
    "language lost": (
        "xcstrings",
        build.xcstrings("Open", fr=build.unit("Ouvrir")),
        build.xcstrings("Open", de=build.unit("Öffnen")),
        "key_missing",
    ),
    "header translated": (
        "resx",
        build.resx(MIME.format("text/microsoft-resx")),
        build.resx(MIME.format("Text/Ressource")),
        "file_unparsable",
    ),
}


@pytest.mark.parametrize(("format", "source", "hypothesis", "error"), CASES.values(), ids=CASES)
def test_verdict_and_fix(format, source, hypothesis, error):
    assert errors_of(format, source, hypothesis) == error
    for finding in findings_of(format, source, hypothesis):
        if finding.fix is not None:
            assert errors_of(format, source, repaired(hypothesis, finding)) == ""


def test_a_doubled_escape_is_undone():
    hypothesis = android_string(r"Los geht\\'s")
    (finding,) = findings_of("android", android_string("Go"), hypothesis)
    assert repaired(hypothesis, finding) == android_string(r"Los geht\'s")
