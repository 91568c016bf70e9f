"""A model-written page and its translation, edited in ways that do and do not break it."""

import pytest
from tests.support.documents import check, edited, errors

from mtprobe_validators.termbase.glossary import Glossary

SOURCE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<title>Garden shop</title>
<meta name="description" content="Tools for the garden">
<meta name="viewport" content="width=device-width">
<meta property="og:locale" content="en_US">
<link rel="stylesheet" href="site.css">
<style>.note { color: red; }</style>
<script>if (a < b) { show("<p>"); }</script>
<script type="application/ld+json">{"@type": "Store", "name": "Garden shop"}</script>
</head>
<body>
<nav><a href="/">Start here</a> <a href="#prices">Prices</a></nav>
<div class="main wide" data-page="shop" data-tooltip="Main area">
<h1>Welcome to <span translate="no">Green Acre</span></h1>
<p class="note">Order <b>today</b> and <a href="/ship?a=1&amp;b=2" title="Shipping">we deliver</a>.</p>
<p>Hello {{ user }}, you have 250 points.</p>
<p style="text-align: left">First line<br>second line</p>
<img src="spade.png" alt="A spade" width="80">
<ul><li>Spades</li><li>Rakes</li></ul>
<h2 id="prices">Prices</h2>
<table>
<tr><th colspan="2">Our range</th></tr>
<tr><td>Spade</td><td>Cheap</td></tr>
</table>
<pre><code>order --fast</code></pre>
<address class="notranslate">Mill Lane <span translate="yes">near the park</span></address>
<form action="/find" method="post">
<label for="q">Search</label> <input id="q" name="query" placeholder="Type here" required>
<select name="size"><option value="s">Small</option><option value="l">Large</option></select>
<input type="hidden" value="shop"> <input type="submit" value="Go"> <button aria-label="Close">×</button>
</form>
<template><p>Nothing found</p></template>
<svg viewBox="0 0 8 8"><path d="M0 0h8"/><text>Sale</text></svg>
</div>
</body>
</html>
"""

TRANSLATIONS = [
    ('"en"', '"de"'),
    ("Garden shop", "Gartenladen"),
    ("Garden shop", "Gartenladen"),
    ("en_US", "de_DE"),
    ("Tools for the garden", "Werkzeug für den Garten"),
    ("Start here", "Startseite"),
    ("Prices", "Preise"),
    ("Main area", "Hauptbereich"),
    ("Welcome to", "Willkommen bei"),
    ("Order <b>today</b> and", "<b>Heute</b> bestellen und"),
    ("Shipping", "Versand"),
    ("we deliver", "wir liefern"),
    ("Hello", "Hallo"),
    ("you have 250 points", "Sie haben 250 Punkte"),
    ("First line", "Erste Zeile"),
    ("second line", "zweite Zeile"),
    ("A spade", "Ein Spaten"),
    ("Spades", "Spaten"),
    ("Rakes", "Rechen"),
    ("Prices", "Preise"),
    ("Our range", "Sortiment"),
    ("Spade<", "Spaten<"),
    ("Cheap", "Günstig"),
    ("near the park", "am Park"),
    ("Search", "Suche"),
    ("Type here", "Hier tippen"),
    ("Small", "Klein"),
    ("Large", "Groß"),
    ('"Go"', '"Los"'),
    ("Close", "Schließen"),
    ("Nothing found", "Nichts gefunden"),
    ("Sale", "Angebot"),
]
GERMAN = edited(SOURCE, *(text for pair in TRANSLATIONS for text in pair))

HARMLESS = [
    ("<!DOCTYPE html>", "<!doctype html>"),
    ("<!DOCTYPE html>", '\ufeff<?xml version="1.0"?>'),
    ("<head>", '<head><meta charset="utf-8">'),
    ("<head>\n", "", "</head>\n<body>", "", "</body>\n</html>", ""),
    ("<ul><li>Spaten</li><li>Rechen</li></ul>", "<UL>\n  <LI>Spaten\n  <LI>Rechen\n</UL>"),
    ("Punkte.</p>", "Punkte."),
    ("<table>", "<table><tbody>", "</table>", "</tbody></table>"),
    ("<br>", "<br />"),
    ('class="main wide" data-page="shop"', "data-page=shop class='wide  main'"),
    ("required>", 'required="required"/>'),
    ('method="post"', 'method="POST"'),
    ("<td>Spaten", '<td colspan="1">Spaten'),
    ("&amp;b=2", "&#38;b=2"),
    ("Günstig", "G&uuml;nstig &amp; gut"),
    ("Günstig", "Günstig & gut; F&E; neu"),
    ("<p>Hallo", "<!-- <div> geprüft -->\n<p dir=ltr lang=de>Hallo"),
    ("<b>Heute</b> bestellen und", "Bestellen und", "</a>.</p>", "</a>, noch <b>heute</b>.</p>"),
    ("<b>Heute</b>", "<strong>Heute</strong>"),
    ("Sie haben", "<em>Sie</em> haben"),
    ("Rechen", "<ruby>Rechen<rt>rechen</rt></ruby>"),
    ("{{ user }}", "<bdi>{{ user }}</bdi>"),
    ("{{ user }}", '<span dir="ltr">{{ user }}</span>'),
    ("text-align: left", "text-align:left;"),
    (".note { color: red; }", "\n.note {\n  color: red\n}\n"),
    ("Green Acre", "Green\n  Acre"),
    ('href="/"', 'href="/de/"'),
]

BROKEN = [
    ("block_missing", "<p>Hallo {{ user }}, Sie haben 250 Punkte.</p>", ""),
    ("block_missing", "<li>Rechen</li>", ""),
    ("block_missing", '<link rel="stylesheet" href="site.css">', ""),
    ("block_missing", '<option value="s">Klein</option>', ""),
    ("block_missing", "<tr><td>Spaten</td><td>Günstig</td></tr>", ""),
    ("block_missing", '<img src="spade.png" alt="Ein Spaten" width="80">', ""),
    ("block_added", "<ul>", "<p>Neu im Angebot</p><ul>"),
    ("block_changed", "<h1>", "<h2>", "</h1>", "</h2>"),
    ("block_changed", "<ul>", "<ol>", "</ul>", "</ol>"),
    ("block_changed", "<ul>", "<div><ul>", "</ul>", "</ul></div>"),
    ("block_changed", "Spaten</li><li>Rechen</li>", "Spaten<ul><li>Rechen</li></ul></li>"),
    ("block_changed", "<p>Hallo", "&lt;p&gt;Hallo", "Punkte.</p>", "Punkte.&lt;/p&gt;"),
    ("block_moved", '<h2 id="prices">Preise</h2>', "", "<ul>", '<h2 id="prices">Preise</h2><ul>'),
    ("text_lost", "<li>Rechen", "<li>"),
    ("text_lost", "<title>Gartenladen", "<title>"),
    ("text_lost", "<b>Heute</b>", "<b></b>Heute"),
    ("text_lost", "Nichts gefunden", "&nbsp;"),
    ("text_lost", "Angebot", ""),
    ("table_shape_changed", "Spaten</td><td>", "Spaten: "),
    ("table_shape_changed", "<td>Spaten</td>", "<th>Spaten</th>"),
    ("element_missing", "<b>Heute</b>", "Heute"),
    ("element_missing", "<b>Heute</b>", "**Heute**"),
    ("element_missing", "<b>Heute</b>", "&lt;b&gt;Heute&lt;/b&gt;"),
    ("element_missing", "<b>Heute</b>", "＜b＞Heute＜/b＞"),
    ("element_missing", "<br>", " "),
    ("element_missing", '<input type="hidden" value="shop">', ""),
    ("element_added", "Sie haben", '<a href="https://example.com">Sie</a> haben'),
    ("link_target_changed", "spade.png", "spaten.png"),
    ("link_target_changed", '"/find"', '"/suchen"'),
    ("link_target_changed", "b=2", "b=3"),
    ("link_target_changed", ' href="/"', ""),
    ("anchor_broken", "#prices", "#preise"),
    ("element_attribute_changed", 'id="prices"', 'id="preise"'),
    ("element_attribute_changed", 'colspan="2"', 'colspan="3"'),
    ("element_attribute_changed", 'name="query"', 'name="anfrage"'),
    ("element_attribute_changed", 'value="s"', 'value="k"'),
    ("element_attribute_changed", 'value="shop"', 'value="laden"'),
    ("element_attribute_changed", 'data-page="shop"', 'data-page="laden"'),
    ("element_attribute_changed", "device-width", "Gerätebreite"),
    ("element_attribute_changed", 'class="note"', 'klasse="note"'),
    ("element_attribute_changed", 'class="note"', "class=„note“"),
    ("element_attribute_changed", "Ein Spaten", 'Ein "guter" neuer Spaten'),
    ("element_attribute_changed", ' alt="Ein Spaten"', ""),
    ("element_attribute_changed", "Hier tippen", ""),
    ("element_attribute_changed", " required", ""),
    ("element_attribute_changed", "<ul>", '<ul onclick="go()">'),
    ("element_attribute_changed", "text-align: left", "text-align: right"),
    ("element_attribute_changed", ' translate="no"', ""),
    ("element_attribute_changed", "M0 0h8", "M0 0h9"),
    ("document_code_changed", "order --fast", "bestellen --schnell"),
    ("document_code_changed", "color: red", "color: rot"),
    ("document_code_changed", "show(", "zeige("),
    ("document_code_changed", '"Store"', '"Laden"'),
    ("no_translate_changed", "Green Acre", "Grüner Acker"),
    ("no_translate_changed", "Mill Lane", "Mühlenweg"),
    ("markup_unclosed", "Heute</b>", "Heute"),
    ("markup_unclosed", "Heute</b>", "Heute<b>"),
    ("markup_unclosed", "Heute</b>", "Heute</ b>"),
    ("entity_shown_as_text", "Günstig", "G&amp;uuml;nstig"),
    ("entity_shown_as_text", "Sie haben", "Sie& nbsp;haben"),
    ("markup_unclosed", "</div>", ""),
    ("markup_unclosed", "</title>", ""),
    ("markup_unclosed", "</table>", ""),
    ("markup_unclosed", "<ul>", "<!-- Liste <ul>"),
    ("markup_unclosed", GERMAN[GERMAN.index("Rechen") :], "Rech"),
]


def test_the_translation_has_no_findings():
    assert check(SOURCE, GERMAN, "html") == []


@pytest.mark.parametrize("edits", HARMLESS, ids=lambda edits: edits[1][:30])
def test_harmless_edits_pass(edits):
    assert errors(SOURCE, edited(GERMAN, *edits), "html") == []


@pytest.mark.parametrize("case", BROKEN, ids=lambda case: f"{case[0]} {(case[2] or case[1])[:30]}")
def test_one_defect_is_one_error(case):
    assert errors(SOURCE, edited(GERMAN, *case[1:]), "html") == [case[0]]


@pytest.mark.parametrize(
    "edits", [("spade.png", "spaten.png"), ('"note"', '"notiz"'), ("Green Acre", "Acker"), ('"de"', '"en"')]
)
def test_a_fix_restores_the_translation(edits):
    broken = edited(GERMAN, *edits)
    (finding,) = check(SOURCE, broken, "html")
    assert broken[: finding.span.start] + finding.fix + broken[finding.span.end :] == GERMAN


def test_a_changed_number_is_marked_in_the_whole_text():
    broken = edited(GERMAN, "250", "520")
    (finding,) = check(SOURCE, broken, "html")
    assert (finding.dimension, finding.line, broken[finding.span.start : finding.span.end]) == (
        "D2",
        18,
        "520",
    )


def test_the_glossary_reaches_attributes_and_spares_code():
    entries = [{"source": "shipping", "target": "Lieferung"}, {"source": "fast", "target": "schnell"}]
    findings = check(SOURCE, GERMAN, "html", glossary=Glossary(entries, "en", "de"))
    assert [(f.code, f.line) for f in findings] == [("term_missing", 17)]


def test_without_d4_only_the_texts_are_checked():
    broken = edited(GERMAN, "250", "520", "spade.png", "spaten.png")
    assert [f.dimension for f in check(SOURCE, broken, "html", dimensions=frozenset({"D2"}))] == ["D2"]


def test_a_page_that_reads_from_the_right_may_swap_sides():
    source = '<p style="float: left">Hello</p>'
    assert errors(source, '<p dir="rtl" style="float: right">שלום</p>', "html", "he") == []


def test_server_code_stays():
    source = "<p>Hello <?php echo $name; ?></p>"
    assert errors(source, "<p>Hallo <?php echo $name;?></p>", "html") == []
    assert errors(source, "<p>Hallo <?php echo $Name; ?></p>", "html") == ["document_code_changed"]


def test_a_fragment_of_a_table_keeps_its_cells():
    assert errors("<td>Tea</td><td>Milk</td>", "<td>Tee, Milch</td>", "html") == ["table_shape_changed"]


def test_markup_that_the_source_leaves_open_is_not_the_translations_fault():
    assert errors("<div><p><b>Hello", "<div><p><b>Hallo", "html") == []
