"""Verdicts against real formatters and parsers, and robustness against any string."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from tests.support.segments import findings_of, passes

from mtprobe_validators import inline, output
from mtprobe_validators.inline.markdown.emphasis import find_emphasis
from mtprobe_validators.inline.shortcut import prose_if_intact

VALUES = {"name": "⟦N⟧", "count": 7351, "size": 86.25}
SHOWN = ("⟦N⟧", "7351", "86.2")


def works(render, text):
    """The formatter accepts the text, and every value shows."""
    try:
        result = render(text)
    except (ValueError, TypeError, KeyError, IndexError, AttributeError):
        return False
    return all(value in result for value in SHOWN) and "'name'" not in result


FORMATTERS = {
    "named percent": (
        "python-format",
        lambda text: text % VALUES,
        ["%(name)s", "%(count)d", "%(size).2f"],
        [
            "%(count)s",
            "%(size)s",
            "%(name)d",
            "%(Name)s",
            "%(name)",
            "%%",
            "%",
            "%s",
            "%(count)i",
            "%(size)f",
        ],
    ),
    "unnamed percent": (
        "python-format",
        lambda text: text % tuple(VALUES.values()),
        ["%s", "%d", "%.2f"],
        ["%s", "%d", "%%", "%", "%1$s", "%(name)s", "%r"],
    ),
    "named braces": (
        "python-brace",
        lambda text: text.format(**VALUES),
        ["{name}", "{count:d}", "{size:.2f}"],
        [
            "{count}",
            "{size}",
            "{name:d}",
            "{size:d}",
            "{Name}",
            "{ name }",
            "{{",
            "}}",
            "{",
            "}",
            "{}",
            "{{name}}",
            "{name!r}",
            "{name!x}",
            "{count:.2f}",
        ],
    ),
    "indexed braces": (
        "python-brace",
        lambda text: text.format(*VALUES.values()),
        ["{0}", "{1:d}", "{2:.2f}"],
        ["{}", "{3}", "{1}", "{2}", "{0:d}", "{00}", "{0 }", "{{", "{", "{name}"],
    ),
}


@pytest.mark.parametrize("name", FORMATTERS)
def test_verdicts_agree_with_python(name):
    syntax, render, placeholders, others = FORMATTERS[name]
    rng = random.Random(1)
    verdicts = set()
    for _ in range(600):
        pieces = rng.sample(placeholders, 3) if rng.random() < 0.5 else list(placeholders)
        for _ in range(rng.randrange(3)):
            at = rng.randrange(len(pieces) + 1)
            pieces[at : at + rng.randrange(2)] = rng.choices(others, k=rng.randrange(2))
        hypothesis = " wort, ".join(pieces) + " weg"
        verdict = passes(" word, ".join(placeholders), hypothesis, syntax=syntax)
        assert verdict == works(render, hypothesis), hypothesis
        verdicts.add(verdict)
    assert verdicts == {True, False}


def test_emphasis_agrees_with_commonmark():
    markdown = MarkdownIt("commonmark")
    rng = random.Random(2)
    for _ in range(2000):
        text = "".join(
            rng.choices(["*", "**", "_", "__", "a", "字", " ", "：", ".", "\\*"], k=rng.randrange(12))
        )
        html = markdown.renderInline(text)
        widths = [len(each.marker) for each in find_emphasis(text)]
        assert (widths.count(1), widths.count(2)) == (html.count("<em>"), html.count("<strong>")), text


TOKENS = """
    %s %1$d %(a)s %% %@ %1 %Y %{a} %<a>d {a} {0} {} {{a}} {{#a}} {{/a}} ${a} $t(a, {%if%} {0,choice,0#
    {n,plural, {g,select, {n,selectordinal, offset:1 =1{ one{ other{ {d,date, '{ <b> </b> <br/> <code>
    </code> <a href="x"> </a> <ex/> <!-- --> &lt;b&gt; &amp; ]( ![ ** ``` https:// a.org a@b.org word
    Note: -> Translation:
"""
PIECES = (*"%{}<>[]()$&#'\"`*_~\\/:;,.=|@!- \n0１％｛\u200f\ud800\ufffc٣²", *TOKENS.split())
WHOLE = (
    "{n, plural, offset:1 =0 {<b>a</b>} one {{g, select, x {# {a}} other {`b`}}} other {# [c](d.e)}}",
    '<a href="https://a.org/%s" title="t">**%(a)s**</a> <code>{a}</code> `x` a@b.org',
    "{0,choice,0#a|1<{1,date,short}} ''{2}''",
)


def mutated(text, rng):
    for _ in range(rng.randrange(4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(("", *PIECES)) + text[at + rng.randrange(4) :]
    return text


def assert_sound(source, hypothesis, lang="de", **settings):
    for each in findings_of(source, hypothesis, lang, **settings):
        text = source if each.span.side == "source" else hypothesis
        assert 0 <= each.span.start <= each.span.end <= len(text), (source, hypothesis, each)
        assert each.fix is None or each.span.side == "hypothesis"


@pytest.mark.parametrize("syntax", [None, None, None, *inline.SYNTAXES])
def test_no_mix_of_syntax_raises_and_a_copy_never_fails(syntax, request):
    rng = random.Random(request.node.name)
    for _ in range(250):
        source = (
            rng.choice(WHOLE) if rng.random() < 0.4 else "".join(rng.choices(PIECES, k=rng.randrange(12)))
        )
        lang = rng.choice(["de", "ru", "tr", "ja", "qaa"])
        counts = rng.choice([None, None, (), (1,), (1, 21)])
        assert_sound(
            source, mutated(source, rng), lang, syntax=syntax, plural_counts=counts, do_not_translate=("a",)
        )
        if "plural" not in source and "select" not in source:
            assert passes(source, source, syntax=syntax), source


@given(st.text(), st.text())
def test_no_text_raises(source, hypothesis):
    assert_sound(source, hypothesis)


@pytest.mark.parametrize("rule", [*inline.RULES, *output.RULES], ids=lambda rule: rule.code)
def test_each_rule_is_the_only_finding_of_its_example(rule):
    example = dict(rule.example)
    texts = example.pop("source"), example.pop("hypothesis"), example.pop("target_lang")
    findings = findings_of(*texts, **example)[99 if rule.code == "more_findings" else 0 :]
    assert [(each.code, each.severity) for each in findings] == [(rule.code, rule.severity)]


@pytest.mark.parametrize("syntax", [None, "printf", "python", "icu", "java", "dotnet", "i18next", "ruby"])
def test_the_shortcut_passes_nothing_that_the_checks_would_report(syntax):
    rng = random.Random(3)
    tokens = [
        "%s",
        "%d",
        "%1$s",
        "%2$d",
        "%(a)s",
        "%(b)d",
        "{a}",
        "{0}",
        "{}",
        "{{a}}",
        "<b>",
        "</b>",
        "<br>",
    ]
    tokens += ["`%s`", "<code>%d</code>", "a_b", "[x]"]
    taken = 0
    for _ in range(300):
        chosen = rng.choices(tokens, k=rng.randrange(1, 4))
        source, hypothesis = (
            "".join(token + rng.choice([" w ", " w ", "x", "'", "", "5"]) for token in order)
            for order in (chosen, rng.choice([chosen, chosen[::-1]]))
        )
        if prose_if_intact(source, hypothesis, syntax):
            taken += 1
            # Protected terms turn the shortcut off.
            assert passes(source, hypothesis, syntax=syntax, do_not_translate=("absent",)), (
                source,
                hypothesis,
            )
    assert taken > 50
