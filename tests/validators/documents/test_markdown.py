"""A model-written page and its translation, edited in ways that do and do not break it."""

import pytest
from tests.support.documents import check, edited, errors

SOURCE = """\
---
title: Getting started
layout: guide
weight: 20
draft: false
tags: [setup, basics]
---

# Getting started

Widget keeps your **notes** in sync. Read the [guide](docs/guide.md "Full guide") or \
skip to [billing](#billing).

It runs on every desktop.

Nothing leaves your computer unless you ask for it, and you can switch syncing off whenever you like.

![The main window](img/window.png)

## Install the `widget` tool

1. Download the archive.
2. Unpack it:

   ```sh
   # Unpack quietly
   tar xf widget.tgz
   echo "Done now"
   ```

3. Run `widget init` with *your* name.

- Editors
  - Vim mode
  - Emacs mode
- Shells

* [x] Dark theme
* [ ] Light theme

> [!NOTE]
> You need 512 MB of memory.

---

## Billing

| Plan | Seats | Help |
|:-----|------:|------|
| Small | 25 | By mail |
| Large | 100 | By phone |

Prices are ~~high~~ fair.[^1] See the [terms][legal] and <https://example.com/faq>.

Hello {name},\\
welcome aboard.

<details>
<summary>More help</summary>

Press <kbd>Ctrl</kbd> and type <your name>.

</details>

:::tip Good to know
Back up often.
:::

[^1]: Taxes are extra.

[legal]: https://example.com/en/terms
"""

GERMAN = """\
---
title: Erste Schritte
layout: guide
weight: 20
draft: false
tags: [Einrichtung]
---

# Erste Schritte

Widget gleicht Ihre **Notizen** ab. Lesen Sie die [Anleitung](docs/guide.md "Ganze Anleitung") \
oder die [Abrechnung](#abrechnung).

Es läuft auf jedem Desktop.

Nichts verlässt Ihren Rechner, wenn Sie es nicht wollen, und Sie können den Abgleich jederzeit abschalten.

![Das Hauptfenster](img/window.png)

## Das Werkzeug `widget` installieren

1. Laden Sie das Archiv herunter.
2. Entpacken Sie es:

   ```sh
   # Unpack quietly
   tar xf widget.tgz
   echo "Done now"
   ```

3. Führen Sie `widget init` mit *Ihrem* Namen aus.

- Editoren
  - Vim-Modus
  - Emacs-Modus
- Konsolen

* [x] Dunkles Design
* [ ] Helles Design

> [!NOTE]
> Sie brauchen 512 MB Speicher.

---

## Abrechnung

| Tarif | Plätze | Hilfe |
|:-----|------:|------|
| Klein | 25 | Per Post |
| Groß | 100 | Per Telefon |

Die Preise sind ~~hoch~~ fair.[^1] Siehe die [Bedingungen][legal] und <https://example.com/faq>.

Hallo {name},\\
willkommen an Bord.

<details>
<summary>Mehr Hilfe</summary>

Drücken Sie <kbd>Strg</kbd> und tippen Sie <Ihr Name>.

</details>

:::tip Gut zu wissen
Sichern Sie oft.
:::

[^1]: Steuern kommen hinzu.

[legal]: https://example.com/en/terms
"""

HARMLESS = [
    ("# Erste Schritte\n", "Erste Schritte\n==============\n"),
    ("## Abrechnung", "##   Abrechnung ##"),
    ("**Notizen**", "__Notizen__"),
    ("**Notizen**", "<strong>Notizen</strong>"),
    ("auf jedem Desktop", "auf\njedem   Desktop"),
    ("auf jedem Desktop", "auf&nbsp;jedem Desktop<!-- geprüft -->"),
    ("Es läuft", "<!-- geprüft -->\n\nEs läuft"),
    ("auf jedem Desktop", "auf *jedem* Desktop"),
    ("`widget init` mit *Ihrem* Namen", "mit *Ihrem* Namen ``widget init``"),
    ("2. Entpacken", "1. Entpacken"),
    ("- Konsolen", "\n- Konsolen"),
    ("```sh", "~~~bash", "   ```\n", "   ~~~\n"),
    ("# Unpack quietly", "# Leise entpacken"),
    ("# Unpack quietly", "#静かに展開"),
    ("\n---\n\n## Abr", "\n* * *\n\n## Abr"),
    ("| Klein | 25 | Per Post |", "Klein|25|Per Post"),
    ("Per Post", "Per Post \\| Brief"),
    ("[Bedingungen][legal]", "[Bedingungen](https://example.com/en/terms)"),
    ("[legal]", "[recht]", "[legal]:", "[RECHT]:"),
    ("[^1]", "[^steuer]", "[^1]:", "[^steuer]:"),
    ("<https://example.com/faq>", "https://example.com/faq"),
    ("/en/terms", "/de/terms"),
    ("docs/guide.md", "docs/guide.de.md"),
    ("docs/guide.md", "./docs/guid%65.md"),
    ("img/window.png", "../img/window.png"),
    (",\\\n", ",  \n"),
    (",\\\n", ",<br>"),
    ("#abrechnung", "#billing", "## Abrechnung", "## Abrechnung {#billing}"),
    ("#abrechnung", "#billing", "## Abrechnung", '<a id="billing"></a>\n\n## Abrechnung'),
    ("#abrechnung", "#billing", "## Abrechnung", '## <a name="billing"></a>Abrechnung'),
    ("#abrechnung", "#geb%C3%BChren--preise", "## Abrechnung", "## Gebühren & Preise"),
    ("title: Erste Schritte\nlayout: guide", 'layout: "guide"\nlang: de\ntitle: "Start: erste Schritte"'),
    ("---\ntitle", "\ufeff---\ntitle"),
]

BROKEN = [
    ("block_missing", "Es läuft auf jedem Desktop.\n\n", ""),
    ("block_missing", "Desktop.\n\nNichts", "Desktop.\nNichts"),
    ("block_missing", "ab. Lesen", "ab.  Lesen", "#abrechnung).\n\nEs", "#abrechnung). Es"),
    ("block_missing", "![Das Hauptfenster](img/window.png)\n\n", ""),
    ("block_missing", "1. Laden Sie das Archiv herunter.\n2.", "1."),
    ("block_missing", "  - Vim-Modus\n", ""),
    ("block_missing", "| Klein | 25 | Per Post |\n", ""),
    ("block_missing", "## Abrechnung\n\n", ""),
    ("block_missing", "\n---\n\n## Abr", "\n## Abr"),
    ("block_added", "Es läuft", "Viel Freude damit!\n\nEs läuft"),
    ("block_added", "ab. Lesen", "ab.\n\nLesen"),
    ("block_added", "- Konsolen\n", "- Konsolen\n- Konsolen\n"),
    ("block_changed", "## Abrechnung", "### Abrechnung"),
    ("block_changed", "## Abrechnung", "**Abrechnung**"),
    ("block_changed", "# Erste Schritte\n", "＃ Erste Schritte\n"),
    ("block_changed", "# Erste Schritte\n", "#\u00a0Erste Schritte\n"),
    ("block_changed", "  - Vim-Modus\n  - Emacs", "  1. Vim-Modus\n  2. Emacs"),
    ("block_changed", "- Konsolen", "  - Konsolen"),
    ("block_changed", "  - Vim-Modus\n  - Emacs", "- Vim-Modus\n- Emacs"),
    ("block_changed", "> [!NOTE]\n> Sie", "[!NOTE]\nSie"),
    ("block_changed", "| Tarif | Plätze | Hilfe |", "| Tarif | Plätze und Hilfe |"),
    ("block_changed", "Es läuft", "    Es läuft"),
    ("block_changed", "Es läuft", "1. Es läuft"),
    (
        "block_moved",
        "![Das Hauptfenster](img/window.png)\n\n",
        "",
        "Es läuft",
        "![Das Hauptfenster](img/window.png)\n\nEs läuft",
    ),
    ("block_moved", "\n---\n\n## Abrechnung\n", "\n## Abrechnung\n\n---\n"),
    ("text_lost", "Es läuft auf jedem Desktop.", "…"),
    ("text_lost", "| Per Post |", "| |"),
    ("text_lost", "[Bedingungen][legal]", "Bedingungen [][legal]"),
    ("table_shape_changed", "25 | Per Post", "25, per Post"),
    ("table_shape_changed", "Per Post", "Per Post | Brief"),
    ("table_shape_changed", " Hilfe |", "", "------|\n", "\n", " Per Post |", "", " Per Telefon |", ""),
    ("element_missing", "**Notizen**", "Notizen"),
    ("element_missing", "**Notizen**", "** Notizen **"),
    ("element_missing", "**Notizen**", "\\*\\*Notizen\\*\\*"),
    ("element_missing", "[Anleitung](", "[Anleitung] ("),
    ("element_missing", "[Abrechnung](#abrechnung)", "[Abrechnung]（#abrechnung）"),
    ("element_missing", "[Bedingungen][legal]", "[Bedingungen][rechtlich]"),
    ("element_missing", "`widget init`", "„widget init“"),
    ("element_missing", "![Das", "[Das"),
    ("element_missing", "fair.[^1]", "fair."),
    ("element_missing", "~~hoch~~", "hoch"),
    ("element_missing", ",\\\n", ",\n"),
    ("element_added", "jedem Desktop", "[jedem Desktop](desktop.md)"),
    ("link_target_changed", "docs/guide.md", "docs/anleitung.md"),
    ("link_target_changed", "img/window.png", "img/Window.png"),
    ("link_target_changed", "/en/terms", "/de/bedingungen"),
    ("link_target_changed", "<https://example.com/faq>", "https://example.com/faqを参照"),
    ("anchor_broken", "#abrechnung", "#billing"),
    ("anchor_broken", "#abrechnung", "#erste-schritte"),
    ("element_attribute_changed", "![Das Hauptfenster]", "![]"),
    ("element_attribute_changed", "|:-----|", "|------|"),
    ("element_attribute_changed", "1. Laden", "4. Laden"),
    ("document_code_changed", "`widget init`", "`widget starten`"),
    ("document_code_changed", '"Done now"', '"Jetzt fertig"'),
    ("document_code_changed", '"Done now"', "„Done now“"),
    ("document_code_changed", "   tar xf widget.tgz\n", ""),
    ("document_code_changed", "```sh", "```"),
    ("directive_changed", "[!NOTE]", "[!HINWEIS]"),
    ("directive_changed", "[!NOTE]\n> Sie", "[!NOTE] Sie"),
    ("directive_changed", ":::tip", ":::Tipp"),
    ("directive_changed", "oft.\n:::", "oft."),
    ("directive_changed", "[x]", "[ ]"),
    ("markup_unclosed", "   ```\n\n3.", "\n   Text\n\n3."),
    ("markup_unclosed", "es:\n\n   ```sh", "es: ```sh"),
    ("markup_unclosed", "</details>", ""),
    ("markup_unclosed", "</kbd>", ""),
    ("front_matter_changed", "title:", "Titel:"),
    ("front_matter_changed", "title:", "title："),
    ("front_matter_changed", "title: Erste", "title: Start: erste"),
    ("front_matter_changed", "layout: guide", "layout: anleitung"),
    ("front_matter_changed", "draft: false", "draft: falsch"),
    ("front_matter_changed", "weight: 20\n", ""),
    ("front_matter_changed", GERMAN[: GERMAN.index("# Erste")], ""),
]


def test_the_translation_has_no_findings():
    assert check(SOURCE, GERMAN, "markdown") == []


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_do_not_matter(line_end):
    broken = edited(GERMAN, "img/window", "img/fenster").replace("\n", line_end)
    assert [(f.code, f.line) for f in check(SOURCE, broken, "markdown")] == [("link_target_changed", 17)]


@pytest.mark.parametrize("edits", HARMLESS, ids=lambda edits: edits[1][:30])
def test_harmless_edits_pass(edits):
    assert errors(SOURCE, edited(GERMAN, *edits), "markdown") == []


@pytest.mark.parametrize("case", BROKEN, ids=lambda case: f"{case[0]} {(case[2] or case[1])[:30]}")
def test_one_defect_is_one_error(case):
    assert errors(SOURCE, edited(GERMAN, *case[1:]), "markdown") == [case[0]]


@pytest.mark.parametrize("paragraph", ["Es läuft", "Nichts verlässt", "Widget gleicht"])
def test_the_lost_paragraph_is_the_one_named(paragraph):
    lines = GERMAN.split("\n")
    index = next(index for index, line in enumerate(lines) if line.startswith(paragraph))
    (finding,) = check(SOURCE, "\n".join(lines[:index] + lines[index + 2 :]), "markdown")
    assert SOURCE[finding.span.start : finding.span.end] == SOURCE.split("\n")[index]
    assert finding.line == index + 1


@pytest.mark.parametrize(
    "edits",
    [
        ("docs/guide.md", "docs/anleitung.md"),
        ("#abrechnung", "#billing"),
        ("[!NOTE]", "[!HINWEIS]"),
        ("`widget init`", "`widget starten`"),
        ("{name}", "{Name}"),
    ],
)
def test_a_fix_restores_the_translation(edits):
    broken = edited(GERMAN, *edits)
    (finding,) = check(SOURCE, broken, "markdown")
    assert broken[: finding.span.start] + finding.fix + broken[finding.span.end :] == GERMAN


def test_text_goes_through_the_segment_rules():
    broken = edited(GERMAN, "512", "256", "{name}", "du")
    assert [(f.dimension, f.line) for f in check(SOURCE, broken, "markdown")] == [("D2", 41), ("D1", 54)]


@pytest.mark.parametrize(
    ("wrapped", "code"),
    [
        (f"````markdown\n{GERMAN}````\n", "code_fence"),
        (f"Here is the translation:\n\n{GERMAN}", "preamble"),
        (f"{GERMAN}\nNote: I kept the placeholders unchanged.", "trailing_note"),
    ],
    ids=["fence", "preamble", "note"],
)
def test_what_a_chat_model_puts_around_a_document_is_one_error(wrapped, code):
    assert errors(SOURCE, wrapped, "markdown") == [code]


def test_a_cut_off_translation_fails():
    assert "block_missing" in errors(SOURCE, GERMAN[: GERMAN.index("- Editoren")], "markdown")


def test_a_copy_of_the_source_is_one_error():
    assert [f.code for f in check(SOURCE, SOURCE, "markdown")] == ["document_untranslated"]


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        (
            "!!! note\n\n    Save often.\n",
            "!!! note\n\n    Oft speichern.\n",
            "!!! Notiz\n\n    Oft speichern.\n",
        ),
        ("Let $x_i$ be *it*.", "Sei *es* $x_i$.", "Sei *es* $x_j$."),
        ("$$\nv = \\text{speed}\n$$", "$$\nv = \\text{Tempo}\n$$", "$$\nw = \\text{Tempo}\n$$"),
        ("```mermaid\nA[Go] --> B\n```", "```mermaid\nA[Los] --> B\n```", "```mermaid\nA[Los] --> C\n```"),
        ("Run:\n\n    make all\n", "Los:\n\n```\nmake all\n```\n", "Los:\n\n    make alles\n"),
        ("```py\nif a:\n  b()\n```", "```py\nif a:  \n  b()\n```", "```py\nif a:\nb()\n```"),
        ("import A from './a';\n\nHi", "import A from './a';\n\nHallo", "importiere A from './a';\n\nHallo"),
        (
            '<Card id="a" note="Read me" />',
            '<Card id="a" note="Lies mich" />',
            '<Karte id="a" note="Lies mich" />',
        ),
        (
            '+++\ntitle = "Hi"\nid = 1\n+++\n',
            '+++\ntitle = "Hallo"\nid = 1\n+++\n',
            '+++\ntitle = "Hallo\nid = 1\n+++\n',
        ),
        ("[![Build](b.svg)](ci.html)", "[![Bau](b.svg)](ci.html)", "![Bau](b.svg)[](ci.html)"),
        ("## Use {#use}", "## Nutzung {#use}", "## Nutzung {#nutzung}"),
        ("# Use\n# Use\n[Go](#use-1)", "# Tun\n# Tun\n[Los](#tun-1)", "# Tun\n# Tun\n[Los](#tun)"),
        ("# `a` mode\n[Go](#a-mode)", "# Modus `a`\n[Los](#modus-a)", "# Modus `a`\n[Los](#a-mode)"),
        ("Hi\n\n<!-- more -->", "Hallo\n\n<!--more-->", "Hallo\n\n<!-- mehr -->"),
        ("## 2.1 Set it up", "## 2.1 Einrichten", "## 2.3 Einrichten"),
        ("The 1<sup>st</sup> x<sup>n</sup>", "Das 1. x<sup>n</sup>", "Das 1. xn"),
        (
            '{{< fig id="a" title="Cat" >}}',
            '{{< fig id="a" title="Katze" >}}',
            '{{< fig id="b" title="Katze" >}}',
        ),
        ("[Top](#gone)", "[Oben](#gone)", "[Oben](#weg)"),
        ("[A](a.md) or [B](b.md)", "[B](b.md) oder [A](a.md)", "[B](b.md) oder [A](b.md)"),
        (
            "[Mail](mailto:a@b.c?subject=Hi)",
            "[Post](mailto:a@b.c?subject=Hallo)",
            "[Post](mailto:x@b.c?subject=Hi)",
        ),
        ("```md\n# Hi\n```\n", "```md\n# Hi\n```", "# Hi\n"),
        ("Use a _quiet_ mode.", "使用*安静*模式。", "使用_安静_模式。"),
    ],
)
def test_other_dialects_and_constructs(source, right, wrong):
    lang = "zh" if "。" in right else "de"
    assert errors(source, right, "markdown", lang) == []
    assert len(errors(source, wrong, "markdown", lang)) == 1
