"""The syntax that site generators add to Markdown."""

import pytest
from tests.support.documents import check, edited

BOXES = {
    "pymdown": "/// warning | {title}\n\n{text}\n\n///\n",
    "pymdown tabs": "//// tab | {title}\n\n{text}\n\n////\n",
    "docusaurus": ":::warning[{title}]\n\n{text}\n\n:::\n",
    "vitepress": "::: warning {title}\n{text}\n:::\n",
    "mkdocs": '!!! warning "{title}"\n\n    {text}\n',
    "mkdocs, folded": '???+ warning "{title}"\n    {text}\n',
    "mkdocs tabs": '=== "{title}"\n\n    {text}\n',
    "myst": "```{{admonition}} {title}\n:class: warning\n\n{text}\n```\n",
    "hugo": '{{{{% notice title="{title}" %}}}}\n{text}\n{{{{% /notice %}}}}\n',
}
WORDS = {
    "en": ("Storage", "Take care", "It needs 20 GB and the `sync` tool.", "That is all."),
    "de": ("Speicher", "Vorsicht", "Es braucht 20 GB und das Werkzeug `sync`.", "Das ist alles."),
    "ja": ("ストレージ", "ご注意", "20 GB と `sync` ツールが必要です。", "以上です。"),
    "ru": ("Хранилище", "Осторожно", "Нужны 20 ГБ и программа `sync`.", "Это всё."),
}


def page(box, lang):
    heading, title, text, end = WORDS[lang]
    return f"# {heading}\n\n{BOXES[box].format(title=title, text=text)}\n{end}\n"


def verdicts(source, hypothesis, lang="de"):
    return [(each.code, each.severity, each.impact) for each in check(source, hypothesis, "markdown", lang)]


@pytest.mark.parametrize("lang", ["de", "ja", "ru"])
@pytest.mark.parametrize("box", BOXES)
def test_a_box_has_its_title_and_text_translated_and_checked(box, lang):
    source, translation = page(box, "en"), page(box, lang)
    assert verdicts(source, translation, lang) == []
    assert verdicts(source, translation.replace("\n", "\r\n"), lang) == []
    (finding,) = check(source, edited(translation, "20", "30"), "markdown", lang)
    assert finding.dimension == "D2"
    assert translation[finding.span.start :].startswith("20")


@pytest.mark.parametrize(
    ("box", "old", "new", "impact"),
    [
        ("pymdown", "/// warning", "/// Warnung", "breaks"),
        ("pymdown", "\n///\n", "", "breaks"),
        ("pymdown", "/// warning", "／／／ warning", "breaks"),
        ("pymdown tabs", "//// tab", "//// Reiter", "breaks"),
        ("docusaurus", ":::warning", ":::Warnung", "breaks"),
        ("docusaurus", "\n:::\n", "", "breaks"),
        ("vitepress", "::: warning", "：：： warning", "breaks"),
        ("mkdocs", "!!! warning", "!!! Warnung", "misleads"),
        ("mkdocs", "!!! warning", "! ! ! warning", "breaks"),
        ("mkdocs tabs", '"Vorsicht"', "„Vorsicht“", "breaks"),
        ("myst", ":class:", ":Klasse:", "breaks"),
        ("hugo", "/notice", "/Hinweis", "breaks"),
    ],
)
def test_broken_syntax_is_one_error(box, old, new, impact):
    broken = edited(page(box, "de"), old, new)
    assert verdicts(page(box, "en"), broken) == [("directive_changed", "error", impact)]


def test_a_box_that_lost_both_its_lines_is_one_error():
    plain = edited(page("pymdown", "de"), "/// warning | Vorsicht\n\n", "", "///\n\n", "")
    assert verdicts(page("pymdown", "en"), plain) == [("directive_changed", "error", "misleads")]


@pytest.mark.parametrize("box", BOXES)
def test_a_box_that_is_absent_breaks_nothing(box):
    assert verdicts(page(box, "en"), "# Speicher\n\nDas ist alles.\n") == [
        ("block_missing", "error", "misleads")
    ]


def test_blank_lines_around_a_marker_do_not_matter():
    assert verdicts(page("pymdown", "en"), page("pymdown", "de").replace("\n\n", "\n")) == []


@pytest.mark.parametrize(
    "include", ["{* ../src/app.py hl[12,14:20] *}", "{!> ../src/app.py!}", '--8<-- "src/app.py:12:20"']
)
def test_an_include_is_copied(include):
    source = f"Like this:\n\n{include}\n"
    assert verdicts(source, f"Etwa so:\n\n{include}\n") == []
    changed = f"Etwa so:\n\n{include.replace('app', 'anwendung')}\n"
    assert verdicts(source, changed) == [("directive_changed", "error", "breaks")]


def test_a_marker_in_a_code_block_is_code():
    source = "Write:\n\n```md\n:::tip\n:::\n```\n"
    assert verdicts(source, edited(source, "Write", "Schreibe")) == []
    changed = edited(source, "Write", "Schreibe", "tip", "tipp")
    assert verdicts(source, changed) == [("document_code_changed", "error", "breaks")]


@pytest.mark.parametrize(
    ("source", "hypothesis"),
    [
        ("## 2.3 Access control", "## 2.3 Zugriffskontrolle"),
        ("Read about backups (5.1-5.4).", "Lesen Sie über Sicherungen (5.1-5.4)."),
        ("See [lesson 4.2](b.md).", "Siehe [Lektion 4.2](b.md)."),
        ("| No | Topic |\n|-|-|\n| 6.1 | Firewalls |", "| Nr. | Thema |\n|-|-|\n| 6.1 | Brandmauern |"),
    ],
)
def test_a_section_number_keeps_its_point(source, hypothesis):
    assert verdicts(source, hypothesis) == []


def test_tabs_in_another_order_are_one_error():
    tabs = [f'=== "Node {version}"\n\n    `run{version}`\n\n' for version in ("18.2", "20.1")]
    assert verdicts("".join(tabs), "".join(tabs[::-1])) == [("block_moved", "error", "misleads")]


@pytest.mark.parametrize(("anchor", "codes"), [("_2", []), ("_1", ["anchor_broken"])])
def test_mkdocs_numbers_the_headings_that_have_no_ascii(anchor, codes):
    source, hypothesis = (
        "# Guide\n\n[Skip](#speed)\n\n## Speed\n",
        f"# 指南\n\n[跳过](#{anchor})\n\n## 速度\n",
    )
    assert [code for code, _, _ in verdicts(source, hypothesis, "zh")] == codes


def test_mkdocs_keeps_the_ascii_of_a_heading():
    source, hypothesis = "[Skip](#using-git)\n\n## Using Git\n", "[Далее](#git)\n\n## Работа с Git\n"
    assert verdicts(source, hypothesis, "ru") == []
