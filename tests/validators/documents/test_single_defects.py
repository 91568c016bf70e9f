"""Defects that touch several nodes at once, and their harmless neighbours."""

import pytest
from tests.support.documents import check, errors

FRUIT = "- Fruit\n  - Apple\n    - Red\n  - Pear\n- Bread\n  - Rye\n- Milk\n"
HELP = '<script type="text/html" id="help"><p>Sends <code>{}</code> {}.</p></script><script>go()</script>'
BRAND = '<div translate="no"><img src="a.png" alt="{}"></div><p>{}</p>'


@pytest.mark.parametrize(
    "hypothesis",
    [
        "- Obst\n- Apfel\n- Rot\n- Birne\n- Brot\n- Roggen\n- Milch\n",
        "- Obst\n  - Apfel\n    - Rot\n- Birne\n- Brot\n  - Roggen\n- Milch\n",
        "- Obst\n  - Apfel\n    - Rot\n  - Birne\n  - Brot\n  - Roggen\n- Milch\n",
    ],
)
def test_a_renested_list_is_one_finding(hypothesis):
    assert errors(FRUIT, hypothesis, "markdown") == ["block_changed"]


def test_the_items_of_a_renested_list_are_still_checked():
    found = errors("- Fruit\n  - 12 apples\n", "- Obst\n- 21 Äpfel\n", "markdown")
    assert sorted(found) == ["block_changed", "number_changed"]


def test_a_lost_badge_is_one_finding():
    assert errors("[![CI](a.svg)](https://a.org) Read it.", "Lies es.", "markdown") == ["element_missing"]


def test_a_link_that_switches_languages_points_back():
    assert errors("English | [Deutsch](README.de.md)", "[English](README.md) | Deutsch", "markdown") == []
    assert errors("[中文](README_CN.md)", "[English](README.md)", "markdown", "zh-CN") == []


def test_an_address_that_is_no_longer_linked_is_not_called_new():
    assert check("Go to https://a.org/d now.", "今すぐhttps://a.org/d へ。", "markdown", "ja") == []


def test_a_script_that_is_a_template_is_translated():
    source = HELP.format("msg", "onward")
    assert errors(source, HELP.format("msg", "weiter").replace("Sends", "Sendet"), "html") == []
    broken = HELP.format("Text", "weiter").replace("Sends", "Sendet")
    assert errors(source, broken, "html") == ["document_code_changed"]


def test_translate_no_holds_for_attributes():
    source = BRAND.format("Blue Harbor", "Welcome")
    assert check(source, BRAND.format("Blue Harbor", "Willkommen"), "html") == []
    (finding,) = check(source, BRAND.format("Blauer Hafen", "Willkommen"), "html")
    assert (finding.severity, finding.expected) == ("error", "Blue Harbor")


def test_a_lost_doctype_fails():
    assert errors("<!DOCTYPE html><p>Welcome</p>", "<p>Willkommen</p>", "html") == ["block_missing"]


def test_a_direction_may_be_wrapped_around_blocks():
    page = '<div {}="rtl">\n\n# مرحبا\n\n- افتح الملف\n\n</div>\n'
    assert errors("# Welcome\n\n- Open the file\n", page.format("dir"), "markdown", "ar") == []
    assert errors("# Welcome\n\n- Open the file\n", page.format("id"), "markdown", "ar") == ["block_changed"]


def test_an_emoji_code_is_syntax():
    assert errors("Good :tada: work.", "お疲れ:tada:さまです。", "markdown", "ja") == []
    assert errors("Good :smile: work.", "Gute :lächeln: Arbeit.", "markdown") == ["directive_changed"]
