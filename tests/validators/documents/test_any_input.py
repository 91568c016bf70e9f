import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.support.documents import check, errors

from mtprobe import validate_record
from mtprobe_validators.documents import RULES
from mtprobe_validators.errors import InputError

PIECES = [
    *[
        "<p>",
        "</p>",
        "<b>",
        "</b>",
        "<a",
        "href='#x'>",
        "</a>",
        "<table>",
        "<tr>",
        "<td>",
        "</table>",
        "<svg>",
        "<math>",
        "<select>",
        "<option>",
        "<template>",
    ],
    *[
        "<pre>",
        "<code>",
        "<script>",
        "</script>",
        "<!--",
        "-->",
        "<div",
        "translate=no>",
        "</div>",
        "<li>",
        "<h1",
        "id=x>",
        "<x-y/>",
        "<frameset>",
        "<",
    ],
    *[
        "```",
        "~~~",
        "**",
        "_",
        "`",
        "[",
        "]",
        "(",
        ")",
        "![",
        "[^1]",
        "[^1]:",
        "[x]:",
        "{#x}",
        "|",
        "|-|-|",
        "---",
        "+++",
        "$$",
        "$x$",
        ":::",
        "[!NOTE]",
        "&amp;",
        "\\",
        "{0}",
        "12",
        "www.a.bc",
    ],
    *[
        "\n",
        "\n\n",
        "\r",
        "    ",
        "> ",
        "- ",
        "1. ",
        "# ",
        "a: ",
        "word ",
        "文",
        "\0",
        "\ufeff",
        "\ufffc",
        "!!! a",
    ],
    *['<a href="#', '<i data-mtprobe-at="99999">', "[a](#x)", "&a [*a]", "<button>", "<sup>"],
    *["/// a", "{", "}", "<A b={", "</A>", "import a", "```{note}", '=== "a"', "{* a *}"],
]
DOCUMENTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
FORMATS = st.sampled_from(["html", "markdown", "mdx"])


@settings(max_examples=300)
@given(DOCUMENTS, DOCUMENTS, DOCUMENTS, FORMATS)
def test_any_two_texts_give_findings_on_their_lines(shared, source, hypothesis, format):
    hypothesis = shared + hypothesis
    for finding in check(shared + source, hypothesis, format):
        assert 1 <= (finding.line or 1) <= hypothesis.count("\n") + hypothesis.count("\r") + 1


@settings(max_examples=300)
@given(DOCUMENTS, FORMATS)
def test_any_text_has_the_same_structure_as_itself(text, format):
    assert errors(text, text, format, "en", dimensions=frozenset({"D4"})) == []


@pytest.mark.parametrize(
    ("unit", "format"),
    [
        ("<div>", "html"),
        ("<table><td>", "html"),
        ("<li><dd>", "html"),
        ("> ", "markdown"),
        ("- ", "markdown"),
    ],
)
def test_nesting_is_limited(unit, format):
    deep = unit * 5000 + "text"
    with pytest.raises(InputError, match="200 levels"):
        check(deep, "Text", format)
    assert errors("Text", deep, format) == ["markup_unclosed"]


@pytest.mark.parametrize(
    ("unit", "format"), [("<div>", "html"), ("<b>", "html"), ("<button><svg>", "html"), ("> ", "markdown")]
)
def test_nesting_within_the_limit_is_compared(unit, format):
    opening = unit * (190 // max(unit.count("<"), 1))
    assert errors(f"{opening}Hello", f"{opening}Hallo", format) == []


def test_aliases_in_front_matter_do_not_multiply():
    lines = ["k0: &k0 [x, x]", *(f"k{n}: &k{n} [*k{n - 1}, *k{n - 1}]" for n in range(1, 60))]
    matter = "---\n" + "\n".join(lines) + "\n---\n"
    assert errors(f"{matter}Hello", f"{matter}Hallo", "markdown") == []


@pytest.mark.parametrize("lost", [slice(700, 701), slice(100, 900)])
def test_a_long_document_loses_blocks_once(lost):
    source = [
        f"<p>See <a href='/{n}'>this</a></p>" if n % 50 == 0 else f"<p>Step {n}</p>" for n in range(1500)
    ]
    german = [
        block.replace("See", "Siehe").replace("this", "dies").replace("Step", "Schritt") for block in source
    ]
    del german[lost]
    assert errors("\n".join(source), "\n".join(german), "html") == ["block_missing"]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_each_rule_has_an_example_that_shows_it(rule):
    assert [(f.code, f.severity) for f in validate_record(**rule.example).findings] == [
        (rule.code, rule.severity)
    ]
