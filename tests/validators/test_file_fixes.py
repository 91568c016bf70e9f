"""A fix in a file: spliced in, it leaves a file that loads, and changes only the value that it is for."""

import json
import random
from xml.sax.saxutils import escape

import pytest
from tests.support import resource_files as build
from tests.support.resource_files import findings_of, repaired, texts_of

from mtprobe_validators.findings import in_hypothesis
from mtprobe_validators.formats import FORMATS
from mtprobe_validators.formats.rules import BAD_ESCAPE, FILE_UNPARSABLE
from mtprobe_validators.repairs import with_proven_file_fixes

# A source, a damaged translation, and the translation that its fix gives.
SLIPS = [
    ("Hello {name}", "Hallo {Name}", "Hallo {name}"),
    ("Hello {{user}}", "Hallo {{Nutzer}}", "Hallo {{user}}"),
    ("It costs %s now", "Es kostet jetzt % s", "Es kostet jetzt %s"),
    ("Press <b>Save</b>", "Drücke <b>Sichern</ b>", "Drücke <b>Sichern</b>"),
    ("Run <code>a \"b\" & 'c'</code>", "Starte <code>x</code>", "Starte <code>a \"b\" & 'c'</code>"),
    (
        "See https://example.com/?a=1&b=2",
        "Siehe https://example.com/?a=1&c=2",
        "Siehe https://example.com/?a=1&b=2",
    ),
]
# What stands before the slip, so that escapes shift its place.
LEADS = [
    ("", ""),
    ('"Yes" & more: ', '"Ja" & mehr: '),
    ("It's 😀 - ", "Geht's 😀 schön - "),
    ("One.\nTwo. ", "Eins.\nZwei. "),
]


def quoted(text, quote='"', ascii=False):
    inner = json.dumps(text, ensure_ascii=ascii)[1:-1]
    return quote + (inner if quote == '"' else inner.replace('\\"', '"').replace(quote, f"\\{quote}")) + quote


def lines(template, spell, head="", tail=""):
    return lambda texts, _: (
        head
        + "".join(template.replace("KEY", f"k{n}").replace("TEXT", spell(t)) for n, t in enumerate(texts))
        + tail
    )


def bilingual(template, spell, head, tail=""):
    def write(texts, sources):
        pairs = enumerate(zip(sources, texts, strict=True))
        return head + "".join(template.format(n, spell(a), spell(b)) for n, (a, b) in pairs) + tail

    return write


def android(text):
    return quoted(text)[1:-1].replace("'", "\\'")


def xcstrings(texts, sources):
    pairs = enumerate(zip(sources, texts, strict=True))
    strings = {f"k{n}": {"localizations": {"en": build.unit(a), "de": build.unit(b)}} for n, (a, b) in pairs}
    return build.as_json(sourceLanguage="en", strings=strings)


def flat(text):
    return text.replace("\n", " ")


STRINGSDICT = "<key>KEY</key><dict><key>NSStringLocalizedFormatKey</key><string>TEXT</string></dict>\n"
WRITERS = [
    (
        "android",
        lines(
            '<string name="KEY">\n  TEXT</string>\n',
            lambda t: escape(android(t)),
            "<resources>",
            "</resources>",
        ),
    ),
    (
        "android",
        lines('<string name="KEY"><![CDATA[TEXT]]></string>\n', android, "<resources>", "</resources>"),
    ),
    ("json", lines(',\n"KEY": TEXT', lambda t: quoted(t, ascii=True), '{"n": 1', "}")),
    ("jsonc", lines('"KEY": TEXT, // c\n', quoted, "{", "}")),
    ("json5", lines("KEY: TEXT,\n", lambda t: quoted(t, "'"), "{", "}")),
    ("arb", lines(',\n"KEY": TEXT', quoted, '{"@@x": 1', "}")),
    ("properties", lines("KEY = TEXT\n", lambda t: quoted(t, ascii=True)[1:-1].replace(" ", " \\\n  ", 1))),
    ("po", bilingual('msgctxt "{}"\nmsgid {}\nmsgstr {}\n\n', lambda t: quoted(t).replace(" ", ' "\n"'), "")),
    (
        "xliff",
        bilingual(
            '<trans-unit id="{}"><source>{}</source>\n<target>{}</target></trans-unit>',
            escape,
            "<xliff><file><body>",
            "</body></file></xliff>",
        ),
    ),
    ("yaml", lines("KEY: TEXT\n", quoted)),
    ("yaml", lines("KEY: 'TEXT'\n", lambda t: t.replace("'", "''").replace("\n", "\n\n  "))),
    ("yaml", lines("KEY: |-\n  TEXT\n", lambda t: t.replace("\n", "\n  "))),
    ("strings", lines('"KEY" = TEXT;\n', quoted)),
    ("stringsdict", lines(STRINGSDICT, escape, "<plist><dict>", "</dict></plist>")),
    ("xcstrings", xcstrings),
    ("resx", lines('<data name="KEY"><value>TEXT</value></data>\n', escape, "<root>", "</root>")),
    (
        "fluent",
        lines(
            "KEY =\n    TEXT\n",
            lambda t: (
                t.replace("\n", "\n    ")
                .replace("{{", "{")
                .replace("}}", "}")
                .replace("{", "{ $")
                .replace("}", " }")
            ),
        ),
    ),
    (
        "qt",
        bilingual(
            '<message id="{}"><source>{}</source>\n<translation>{}</translation></message>',
            lambda t: escape(t, {"'": "&apos;"}),
            "<TS><context>",
            "</context></TS>",
        ),
    ),
    ("ini", lines("KEY = `TEXT`\n", str)),
    ("ini", lines('KEY="TEXT"\n', lambda t: flat(t).replace('"', '\\"'))),
    ("toml", lines("[KEY]\nother = TEXT\n", quoted)),
    ("toml", lines("KEY = '''\nTEXT'''\n", str)),
    (
        "javascript",
        lines("KEY: TEXT,\n", lambda t: quoted(t, "'").replace(" ", " ' +\n'", 1), "export default {", "}"),
    ),
    ("typescript", lines("KEY: TEXT,\n", lambda t: quoted(t, "`"), "export default {", "} as const")),
    ("php", lines("'KEY' => 'TEXT',\n", lambda t: t.replace("'", "\\'"), "<?php return [", "];")),
    ("php", lines("$lang['KEY'] = TEXT;\n", quoted, "<?php\n")),
    ("srt", lambda texts, _: build.srt(*(f"{text} ." for text in texts))),
    ("vtt", lambda texts, _: build.vtt(*(f"{text.replace('&', '&amp;')} ." for text in texts))),
    *((name, lines("TEXT\n\n", flat)) for name in ("markdown", "mdx")),
    ("html", lines("<p>TEXT</p>\n", lambda t: t.replace("&", "&amp;"))),
]


def test_every_format_has_a_writer():
    assert {format for format, _ in WRITERS} == FORMATS.keys()


@pytest.mark.parametrize(("format", "write"), WRITERS, ids=[format for format, _ in WRITERS])
def test_a_fix_changes_its_value_as_meant_and_nothing_else(format, write):
    chance, applied = random.Random(format), 0
    slips = [slip for slip in SLIPS if "{" not in slip[0] or format not in ("mdx", "arb")]
    for line_end in ("\n", "\r\n") * 2:
        rows = [(chance.choice(LEADS), slip) for slip in chance.sample(slips, 4)]
        sources, damaged, sound = ([lead[bool(n)] + slip[n] for lead, slip in rows] for n in range(3))
        source, hypothesis = (write(texts, sources).replace("\n", line_end) for texts in (sources, damaged))
        findings = findings_of(format, "" if FORMATS[format].bilingual else source, hypothesis)
        offered = [finding for finding in findings if finding.fix is not None]
        assert "file_unparsable" not in {finding.code for finding in findings}
        for finding in offered:
            assert finding.found == (hypothesis[finding.span.start : finding.span.end] or None)
            mended = repaired(hypothesis, finding)
            assert mended.count("\n") == mended.count(line_end)
            if FORMATS[format].is_document:
                assert len(findings_of(format, source, mended)) < len(findings)
            else:
                meant = texts_of(format, write(sound, sources).replace("\n", line_end))
                assert texts_of(format, mended) == texts_of(format, hypothesis) | {
                    finding.key: meant[finding.key]
                }
        applied += len(offered)
    assert applied >= (1 if FORMATS[format].is_document else 8)


def test_a_bad_fix_does_not_cost_the_others_theirs():
    text = "x " * 200
    findings = [
        BAD_ESCAPE.finding("x", in_hypothesis(2 * n, 2 * n + 1), key=str(n), fix="!" if n == 77 else "y")
        for n in range(200)
    ]
    trials = []

    def check(mended, keys):
        trials.append(keys)
        return [FILE_UNPARSABLE.finding("!")] if "!" in mended else []

    proven = with_proven_file_fixes(findings, text, check)
    assert [finding.key for finding in proven if finding.fix is None] == ["77"]
    assert len(trials) < 20


def test_a_fix_that_would_break_the_file_is_not_offered():
    (finding,) = findings_of("yaml", "a: '{name} left'\n", "a: (name) ging\n")
    assert finding.fix is None
    (finding,) = findings_of("yaml", "a: '{name} left'\n", "a: '(name) ging'\n")
    assert finding.fix == "{name}"


def test_the_same_slip_in_two_forms_keeps_its_fix():
    source = build.android_plural(one="%d file", other="%d files")
    (finding,) = findings_of("android", source, build.android_plural(one="% d Datei", other="% d Dateien"))
    assert finding.fix == "%d"


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("hypothesis", ["", "\ufeff \r\n"])
@pytest.mark.parametrize(("format", "write"), dict(WRITERS).items(), ids=list(dict(WRITERS)))
def test_an_empty_file_has_one_verdict(format, write, hypothesis, finished):
    findings = findings_of(format, write(["Save"], ["Save"]), hypothesis, finished=finished)
    assert [(finding.code, finding.severity) for finding in findings] == [("empty_output", "error")]
