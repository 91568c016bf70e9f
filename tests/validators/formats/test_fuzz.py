"""Damaged files never crash a reader, and our parsers agree with the standard library's."""

import json
import os
import random
from xml.etree import ElementTree

import javaproperties
import pytest
from tests.support import resource_files as build
from tests.support.resource_files import errors_of, findings_of

from mtprobe import InputError
from mtprobe_validators.formats import FORMATS
from mtprobe_validators.formats.catalog import MalformedError

ROUNDS = int(os.environ.get("MTPROBE_FUZZ_ROUNDS", "150"))
SUBSTITUTION = {"substitutions": {"n": {"argNum": 1, "formatSpecifier": "d", **build.varied(other="%arg ü")}}}
SAMPLES = {
    "android": build.android(
        '<string name="a">"Ü" <b>x</b> <xliff:g id="n">%1$s</xliff:g>\\\'s \\u00e4</string>'
        '<string-array name="b"><item>@string/a</item><item><![CDATA[<i>x</i>]]></item></string-array>'
        '<plurals name="c"><item quantity="one">%d a</item><item quantity="other">%d b</item></plurals>'
    ),
    "json": build.as_json(
        a={"b": ["x {y}", 1.5e3, True, None]}, f_one="{{count}} ü", f_other='"{{count}}"\n'
    ),
    "arb": build.as_json({"@@locale": "en", "a": "{n, plural, one{ü} other{{n} b}}", "@a": {"b": {}}}),
    "properties": "# c\na=Ü {0} \\\n  \\u00e4\nb\\ c: d\n",
    "po": build.po_plural("%d ü", '%d \\"b\\"') + '#, fuzzy\nmsgctxt "c"\nmsgid "a\\n"\nmsgstr ""\n"b\\n"\n',
    "xliff": build.xliff1('A <g id="1">b</g>', 'Ü <g id="1"><mrk mtype="protected">b</mrk></g>', lang="de"),
    "yaml": "en:\n  a: &x {one: ü, other: '%{count} b'}\n  b:\n    <<: *x\n"
    '  c:\n  - 1\n  - |\n    x\n  no: "y" # c\n',
    "strings": '/* c */\n"a" = "Ü %@ \\"x\\" \\U00e4";\n// d\nb = c;\n',
    "stringsdict": build.stringsdict("%#@n@ in %@", one="%d ü", other="%d b"),
    "xcstrings": build.xcstrings(
        en=build.varied(one="%d a", other="%d b"), de=build.unit("%#@n@") | SUBSTITUTION
    ),
    "resx": build.resx_string("Ü {0} &lt;b>", '{Locked="b"}'),
    "fluent": '-t = Ü\na = { $n ->\n  [0] { -t(x: "y") }\n *[other] { NUMBER($n) } {"{"}\n}\n  .b = { a }\n',
    "jsonc": '// c\n{"a": ["ü {x}", 1,], /* d */ "b_one": "x", "b_other": "{{count}} y",}',
    "json5": "{a: ['ü\\x41 {x}', +.5, 0xF], 'b': \"c\\\n d\", // e\n}",
    "qt": build.qt_plural("de", '%n ü<byte value="x9"/>', "<lengthvariant>%n &lt;b></lengthvariant>"),
    "ini": 'a = ü %s\n; c\n[s]\nb = `x\ny`\nc = "d \\" e"\nf = """g"""\nh = i \\\n j\n',
    "toml": 'a.b = "ü\\n" # c\n[d]\none = \'x\'\nother = """{{.Count}}"""\n[[e]]\nf = [1, {g = true}]\n',
    "javascript": "import x from 'x'\nconst t = 'ü';\nexport default f({a: {t, ...x}, 'b': [`${x} c`, 1],\n"
    "d: (n, {m}) => n ? 'e' + m : `${g(n)}`, [h](n) { return 'i' }})",
    "typescript": "export const a: T = {b: (n: number): string => `ü ${n!}`, c: <U>'d'} as const",
    "php": "<?php $l['a']['b'] = 'ü' . X . \"$y {$z[1]}\\n\"; define('C', 'd'); const E = 'f';\n"
    "$l = array_merge($l, ['g' => [<<<H\n i\n H, 1], ...$j]); $l['k'] .= 'm'; ?>\n",
    "srt": build.srt("<i>Ü</i> 12", "b.\nc", "d"),
    "vtt": build.vtt("<v A>Ü &amp; 12", "<c.x>b</c>.") + "\nNOTE c\n",
}
NOISE = [
    *"\"'\\<>&{}[]:;,=#%@*-!|$/ \t\n\r\0\ufeff\u2028\ud800ü😀0",
    "\\u",
    "%#@n@",
    "null",
    "<a>",
    "</a>",
    "<a/>",
]


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice((0, 0, 1, 1, 3, 12, 60))
        copied = text[chance.randrange(len(text) + 1) :][: chance.randrange(40)]
        text = (
            text[:start]
            + chance.choice(("", copied, chance.choice(NOISE), chance.choice(NOISE)))
            + text[end:]
        )
    return text


def test_every_format_has_a_sample():
    assert SAMPLES.keys() == {name for name, format in FORMATS.items() if not format.is_document}


@pytest.mark.parametrize("format", SAMPLES)
def test_damage_gives_findings_that_point_into_the_file(format):
    chance, sample = random.Random(format), SAMPLES[format]
    for _ in range(ROUNDS):
        source = damaged(sample, chance) if chance.random() < 0.2 else sample
        hypothesis = damaged(sample, chance)
        try:
            findings = findings_of(
                format, source, hypothesis, chance.choice(("de", "ru")), chance.random() < 0.5
            )
        except InputError as error:
            assert str(error).startswith("source, line")
            continue
        for span in (finding.span for finding in findings if finding.span):
            assert 0 <= span.start <= span.end <= len(source if span.side == "source" else hypothesis), (
                hypothesis
            )


@pytest.mark.parametrize(
    ("format", "parse", "failure"),
    [
        ("json", json.loads, ValueError),
        ("resx", ElementTree.fromstring, (ElementTree.ParseError, ValueError)),
    ],
)
def test_files_load_exactly_when_the_standard_library_loads_them(format, parse, failure):
    chance, sample = random.Random(format), SAMPLES[format]
    # ElementTree would also judge the encoding that the declaration names, which is the file reader's job.
    body = sample.split("?>\n")[-1]
    for _ in range(ROUNDS * 2):
        hypothesis = damaged(body, chance).lstrip("\ufeff")
        try:
            parse(hypothesis)
        except failure:
            assert errors_of(format, sample, hypothesis, finished=False) == "file_unparsable", hypothesis
        else:
            assert "file_unparsable" not in errors_of(format, sample, hypothesis, finished=False), hypothesis


@pytest.mark.parametrize(
    ("format", "hypothesis"),
    [
        ("json", '{"a":' * 5000),
        ("yaml", "[" * 300 + "]" * 300),
        ("android", "<resources>" * 5000),
        ("fluent", "a = " + "{" * 5000),
    ],
    ids=lambda value: value[:7],
)
def test_deep_nesting_is_refused_by_name(format, hypothesis):
    with pytest.raises(InputError, match="limit of 200 levels"):
        findings_of(format, SAMPLES[format], hypothesis, finished=False)


def test_properties_load_as_in_the_reference_library():
    chance = random.Random("properties")
    for _ in range(ROUNDS * 4):
        text = damaged(SAMPLES["properties"], chance).lstrip("\ufeff")
        try:
            expected = javaproperties.loads(text)
        except ValueError:
            with pytest.raises(MalformedError):
                FORMATS["properties"].read(text, "de")
        else:
            entries = FORMATS["properties"].read(text, "de").entries
            assert {key: entry.forms[0].text for (key,), entry in entries.items()} == expected, text


def test_xml_never_loads_an_external_entity(tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("12345", encoding="utf-8")
    doctype = f'<!DOCTYPE root [<!ENTITY e SYSTEM "{note.as_uri()}">]>'
    catalog = FORMATS["resx"].read(f'{doctype}<root><data name="A"><value>a&e;</value></data></root>', "de")
    assert catalog.entries["A",].forms[0].text == "a"


def test_xml_entities_cannot_multiply_without_limit():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    bomb = f'<!DOCTYPE root [<!ENTITY e0 "{"x" * 1000}">{entities}]><root>&e11;</root>'
    assert errors_of("resx", SAMPLES["resx"], bomb, finished=False) == "file_unparsable"
