"""What became of each string of a source."""

import pytest
from tests.support import resource_files as build

from mtprobe import InputError
from mtprobe_validators.context import Context
from mtprobe_validators.files import string_states
from mtprobe_validators.formats import FORMATS


def states(format, source, hypothesis="", lang="de"):
    return string_states(source, hypothesis, FORMATS[format], Context(lang))


COMMENTED = {
    "android": build.android(
        '<!-- A\n verb -->\n<string name="a">Open</string>\n<string name="b">Up</string>'
    ),
    "json": build.as_json(a={"message": "Open", "description": "A verb"}, b={"message": "Up"}),
    "arb": build.as_json({"a": "Open", "@a": {"description": "A verb"}, "b": "Up"}),
    "properties": "# Licence\n\n# A\n#old=Unused\n! verb\na=Open\nb=Up\n",
    "po": build.po(
        '#. A\n#. verb\n#: a.c:1\nmsgid "Open"\nmsgstr ""\n\n#. Gone\n#~ msgid "x"\nmsgid "Up"\nmsgstr ""'
    ),
    "yaml": "# Buttons\nmenu:\n  # A verb\n  a: Open\n  b: Up\n",
    "strings": '/* A verb */\n"a" = "Open";\n"b" = "Up";\n',
    "resx": build.resx(
        '<data name="a"><value>Open</value><comment>A verb</comment></data>',
        '<data name="b"><value>Up</value></data>',
    ),
    "json5": "{\n// A verb\na: 'Open',\nb: 'Up'}",
    "javascript": "export default {\n  /**\n   * A verb\n   */\n  a: 'Open', // not for b\n  b: 'Up'}",
    "php": "<?php\n// A\n# verb\n$l['a'] = 'Open';\n$l['b'] = 'Up';",
    "ini": "; A verb\na = Open\nb = Up\n",
    "toml": '[a]\ndescription = "A verb"\nother = "Open"\n[b]\nother = "Up"\n',
    "qt": "<TS><context><message><source>Open</source><extracomment>A verb</extracomment></message>"
    "<message><source>Up</source></message></context></TS>",
    "fluent": "# A\n# verb\na = Open\nb = Up\n",
    "xcstrings": build.as_json(sourceLanguage="en", strings={"Open": {"comment": "A verb"}, "Up": {}}),
    "xliff": '<xliff><file><body><trans-unit id="a"><source>Open</source><note>A verb</note></trans-unit>'
    '<trans-unit id="b"><source>Up</source></trans-unit></body></file></xliff>',
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("format", COMMENTED)
def test_a_comment_belongs_to_the_key_below_it(format, line_end):
    found = states(format, COMMENTED[format].replace("\n", line_end))
    assert [(each.source, each.comment, each.status) for each in found] == [
        ("Open", "A verb", "absent"),
        ("Up", None, "absent"),
    ]


def test_each_string_has_its_status_and_line():
    source = build.as_json(a="One", b="Two", c={"d": "Three"}, e="", n=3, list=["Four"], _comment="Note")
    found = states("json", source, build.as_json(b="", a="Eins", list=["Vier"], extra="Mehr"))
    assert [(each.key, each.status, each.translation, each.line, each.source_line) for each in found] == [
        ("a", "translated", "Eins", 3, 2),
        ("b", "empty", None, 2, 3),
        ("c.d", "absent", None, None, 5),
        ("list[0]", "translated", "Vier", 5, 10),
    ]


@pytest.mark.parametrize(
    ("format", "source", "hypothesis", "status"),
    [
        ("po", "", build.po('#, fuzzy\nmsgid "Open"\nmsgstr "Auf"'), "pending"),
        ("xliff", "", build.xliff1("Open", "Auf", state=' state="needs-review-translation"'), "review"),
        ("xliff", build.xliff1("Open now"), build.xliff1("Open", "Auf"), "outdated"),
        ("xcstrings", "", build.xcstrings(de=build.unit("Auf", "needs_review")), "review"),
        ("xcstrings", "", build.xcstrings(en=build.unit("Open", "new"), de=build.unit("Auf")), "translated"),
    ],
)
def test_a_translation_may_be_there_and_not_count(format, source, hypothesis, status):
    (state,) = states(format, source, hypothesis)
    assert (state.status, state.translation, state.is_translated) == (status, "Auf", status == "translated")


def test_plurals_name_the_forms_that_the_language_needs():
    (state,) = states("android", build.android_plural(one="%d file", other="%d files"), lang="pl")
    assert (state.source, state.source_forms) == ("%d files", {"one": "%d file", "other": "%d files"})
    assert state.plural_forms == ("one", "few", "many", "other")
    (state,) = states("po", "", build.po_plural("%d plik", "%d pliki", "", rule=build.POLISH_RULE), "pl")
    assert state.translation_forms == {"one": "%d plik", "few": "%d pliki", "many": ""}
    assert state.plural_forms == ("one", "few", "many")
    (state,) = states("arb", build.as_json(a="{n, plural, one{A file} other{{n} files}}"), lang="ja")
    assert (state.plural_forms, state.source_forms) == (("other",), {})


def test_what_is_not_for_translation_is_left_out():
    source = build.android(
        '<string name="a" translatable="false">dark</string><string name="b">@string/a</string>'
        '<string name="c" xmlns:tools="t" tools:ignore="MissingTranslation">Beta</string>'
    )
    assert [(each.key, each.optional) for each in states("android", source)] == [("c", True)]


def test_a_file_that_does_not_load_is_refused():
    with pytest.raises(InputError, match="hypothesis, line 2"):
        states("json", '{"a": "b"}', '{\n"a"}')
