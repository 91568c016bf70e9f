import pytest

from mtprobe_validators.context import Context
from mtprobe_validators.documents import check_document, document_passages, pending_passages

GERMAN = Context("de")
SOURCE = """\
---
title: Daily use
layout: page
---
# Saving { #saving }

Run `save` to keep **all**
your [files](a.md).

/// tip | Good habit

![A full disk](disk.png)

///

```sh
save --all
```

Nothing is sent to us.
"""
TRANSLATION = """\
---
title: Im Alltag
layout: page
---
# Speichern { #saving }

Mit `save` behältst du **alle**
[Dateien](a.md).

/// tip | Gute Gewohnheit

![Eine volle Platte](disk.png)

///

```sh
save --all
```

Nichts wird an uns gesendet.
"""
TEXTS = [
    "Daily use",
    "Saving",
    "Run save to keep all your files.",
    "Good habit",
    "A full disk",
    "Nothing is sent to us.",
]


def written(text, passage):
    return text[passage.span.start : passage.span.end].strip()


@pytest.mark.parametrize("format", ["markdown", "mdx"])
def test_passages_are_what_a_reader_sees(format):
    found = document_passages(SOURCE, TRANSLATION, format, GERMAN)
    assert [each.source for each in found] == TEXTS
    assert [(each.line, each.hypothesis, written(TRANSLATION, each)) for each in found] == [
        (2, "Im Alltag", "Im Alltag"),
        (5, "Speichern", "Speichern"),
        (7, "Mit save behältst du alle Dateien.", "Mit `save` behältst du **alle**\n[Dateien](a.md)."),
        (10, "Gute Gewohnheit", "Gute Gewohnheit"),
        (12, "Eine volle Platte", "Eine volle Platte"),
        (20, "Nichts wird an uns gesendet.", "Nichts wird an uns gesendet."),
    ]


def test_passages_of_html():
    page = "<ul>\n<li>Tee &amp; <b>Milch</b></li>\n</ul>"
    (found,) = document_passages("<ul><li>Tea &amp; <b>milk</b></ul>", page, "html", GERMAN)
    assert (found.source, found.hypothesis, found.line) == ("Tea & milk", "Tee & Milch", 2)
    assert written(page, found) == "Tee &amp; <b>Milch</b>"


def test_asking_for_passages_changes_no_finding():
    pair = ("See [below](#end).\n\n## End\n", "Siehe [unten](#end).\n\n## Ende\n", "markdown", GERMAN)
    first = check_document(*pair)
    assert len(document_passages(*pair)) == 2
    assert check_document(*pair) == first != []


@pytest.mark.parametrize(
    ("translation", "pending"),
    [
        (TRANSLATION, []),
        ("", TEXTS),
        (SOURCE, TEXTS),
        (TRANSLATION.replace("Nichts wird an uns gesendet.", ""), TEXTS[-1:]),
        (TRANSLATION.replace("Nichts wird an uns gesendet.", TEXTS[-1]), TEXTS[-1:]),
        (TRANSLATION[: TRANSLATION.index("/// tip")], TEXTS[3:]),
    ],
)
def test_pending_passages_are_those_left_out_or_copied(translation, pending):
    assert [each.source for each in pending_passages(SOURCE, translation, "markdown", GERMAN)] == pending


def test_a_pending_passage_is_placed_in_the_source():
    found = pending_passages(SOURCE, "", "markdown", GERMAN)[2]
    assert (found.line, written(SOURCE, found)) == (7, "Run `save` to keep **all**\nyour [files](a.md).")
