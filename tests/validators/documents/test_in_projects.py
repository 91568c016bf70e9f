"""What a documentation project reports of a page."""

import pytest
from tests.support.documents import check, edited

from mtprobe import validate_files
from mtprobe_validators.context import Policy

TOOLS = ("init", "sync", "prune", "verify", "restore")
SOURCE = "# Commands\n" + "".join(f"\n## `{each}`\n\nRun `{each}` *once* a week.\n" for each in TOOLS)
GERMAN = "# Befehle\n" + "".join(f"\n## `{each}`\n\nNutze `{each}` *einmal* pro Woche.\n" for each in TOOLS)
LAGGING = edited(GERMAN, *(x for each in TOOLS[::2] for x in (f"Nutze `{each}` *einmal* pro Woche.\n", "")))


def verdicts(source, hypothesis, policy=Policy.PROJECT):
    found = check(source, hypothesis, "markdown", policy=policy)
    return [(each.code, each.severity, each.impact) for each in found]


def test_lost_italics_are_one_cosmetic_warning():
    plain = GERMAN.replace("*", "")
    assert verdicts(SOURCE, plain) == [("element_missing", "warning", "cosmetic")]
    assert verdicts(SOURCE, plain, Policy.FINISHED) == [("element_missing", "error", "cosmetic")] * 5


def test_italics_that_show_their_markers_break():
    assert verdicts(SOURCE, edited(GERMAN, "*einmal*", "* einmal *")) == [
        ("element_missing", "error", "breaks")
    ]


def test_a_page_that_lags_is_one_finding():
    assert verdicts(SOURCE, LAGGING) == [("document_outdated", "error", "misleads")]
    assert verdicts(SOURCE, LAGGING, Policy.FINISHED) == [("block_missing", "error", "misleads")] * 3


def test_a_lag_does_not_hide_what_no_longer_renders():
    assert verdicts(SOURCE, edited(LAGGING, "*einmal*", "* einmal *")) == [
        ("document_outdated", "error", "misleads"),
        ("element_missing", "error", "breaks"),
    ]


def test_code_that_the_source_has_since_put_in_tabs_is_a_lag():
    tabs = "## `{0}`\n\n" + '=== "Shell"\n\n    ```\n    {0}\n    ```\n\n' * 2
    source, old = ("".join(map(form.format, TOOLS)) for form in (tabs, "## `{0}`\n\n```\n{0}\n```\n\n"))
    assert verdicts(source, old) == [("document_outdated", "error", "misleads")]


def test_a_page_that_stops_early_is_one_error():
    assert verdicts(SOURCE, GERMAN[: GERMAN.index("## `sync`")]) == [("block_missing", "error", "misleads")]


@pytest.mark.parametrize(
    "page",
    [
        GERMAN + "\n---\n\n**Hinweis**: Diese Seite wurde mit [Polyglott](https://example.com) übersetzt.\n",
        "> Dies ist eine Übersetzung des [Originals](../en/a.md).\n\n" + GERMAN,
        "Dies ist eine Übersetzung des [Originals](../en/a.md).\n\n" + GERMAN,
        edited(GERMAN, "\n", "\n\n/// note\n\nDiese Seite wurde maschinell übersetzt.\n\n///\n"),
    ],
)
def test_a_notice_about_the_translation_is_no_fault(page):
    assert verdicts(SOURCE, page) == []
    assert verdicts(SOURCE, page, Policy.FINISHED) == [("block_added", "warning", "cosmetic")]


@pytest.mark.parametrize(("with_footer", "errors"), [(5, 0), (3, 0), (2, 2), (1, 1)])
def test_a_footer_is_the_projects_own_if_half_the_pages_have_it(tmp_path, with_footer, errors):
    for lang, text in (("en", SOURCE), ("de", GERMAN)):
        (tmp_path / "docs" / lang).mkdir(parents=True)
        for number in range(5):
            footer = f"\nGeprüft am {number + 1}. Mai.\n" * (lang == "de" and number < with_footer)
            (tmp_path / "docs" / lang / f"{number}.md").write_text(text + footer, "utf-8")
    assert [each.code for each in validate_files(path=tmp_path).findings] == ["block_added"] * errors


@pytest.mark.parametrize(
    ("source", "hypothesis"),
    [
        ("![Map](img/map.png)", "![Karte](../../translated/map.3fa1.de.png)"),
        ("![Map](/img/map.png)", "![Karte](https://example.com/img/map.png)"),
        ("[German](./translations/de/README.md)", "[Deutsch](./README.md)"),
        ('```py\nprint("Good morning")\n```', '```py\nprint("Guten Morgen")\n```'),
        ("```\nHello {{name}}, welcome.\n```", "```\nHallo {{name}}, willkommen.\n```"),
        ("Run `git clone <your fork>`.", "Nutze `git clone <dein Fork>`."),
    ],
)
def test_what_may_be_a_translators_choice_only_warns(source, hypothesis):
    assert [severity for _, severity, _ in verdicts(source, hypothesis)] == ["warning"]


def test_a_note_within_the_page_is_not_taken_for_a_remark_after_it():
    source = "# Help\n\nAsk us.\n\nMind the rules.\n\nWrite `a`.\n\nWrite `b`.\n\n"
    source += "Write [c](c).\n\nWrite [d](d).\n"
    page = "# Hilfe\n\nFrag uns.\n\nHinweis: Beachte die Regeln.\n\nSchreib `a`.\n\nSchreib `b`.\n\n"
    codes = [code for code, _, _ in verdicts(source, page + "Schreib [c](x).\n\nSchreib [d](y).\n")]
    assert codes == ["link_target_changed"] * 2


@pytest.mark.parametrize(("lang", "codes"), [("de", []), ("nl", ["wrong_language"])])
def test_a_long_page_in_another_language_is_one_finding(lang, codes):
    source = "Save your work before you close the window, since nothing is kept for you.\n\n" * 8
    page = "Speichere deine Arbeit, bevor du das Fenster schließt, denn nichts wird aufbewahrt.\n\n" * 8
    assert [each.code for each in check(source, page, "markdown", lang, policy=Policy.PROJECT)] == codes


def test_a_lost_paragraph_has_not_moved_to_an_unlike_one():
    lost = "Nothing here is ever sent to us, and you can switch all of it off whenever you like.\n\n"
    source, page = (
        edited(SOURCE, "## `init`", f"{lost}## `init`"),
        edited(GERMAN, "## `prune`", "Gut.\n\n## `prune`"),
    )
    assert [code for code, _, _ in verdicts(source, page)] == ["block_missing", "block_added"]


@pytest.mark.parametrize(
    ("code", "translated", "severity"),
    [
        ("`is not empty`", "`ist nicht leer`", "warning"),
        ("`HTTP Answer`", "`HTTP-Antwort`", "warning"),
        ('`log.error("Failed")`', '`log.error("Gescheitert")`', "warning"),
        ("\n\n```\n* *Bold*\n```", "\n\n```\n* *Fett*\n```", "warning"),
        (
            "\n\n```\n{{toc}} => lists all headings\n```",
            "\n\n```\n{{toc}} => nennt jeden Titel\n```",
            "warning",
        ),
        ("\n\n```\nlines\nof code\n```", "\n\n```\nZeilen\nmit Code\n```", "warning"),
        ("\n\n```\n{{toc}} => lists all headings\n```", "\n\n```\n{{inhalt}} => nennt sie\n```", "error"),
        ("\n\n```\nnpm run build\n```", "\n\n```\nnpm ausführen bauen\n```", "error"),
        ("\n\n```\nh1. Heading\n```", "\n\n```\nh1. Titel\n```", "warning"),
        ("\n\n```\ngit checkout -- main\n```", "\n\n```\ngit checkout -- haupt\n```", "error"),
        ("\n\n```\n* _slanted_\n```", "\n\n```\n* _schräg_\n```", "warning"),
        ("\n\n```\ncp a.txt . backup\n```", "\n\n```\ncp a.txt . Kopie\n```", "error"),
        ("click `Save`", "klicke `Sichern`", "warning"),
        ("the `Help` menu", "das Menü `Hilfe`", "warning"),
        ("return `None`", "gib `Nichts`", "error"),
        ("\n\n```\nplan → review\n```", "\n\n```\nPlan → Prüfung\n```", "warning"),
        ("\n\n```\nBUILD REPORT\nTests:\n```", "\n\n```\nBAUBERICHT\nProben:\n```", "warning"),
        ("\n\n```\n1. Open `a.md` first\n```", "\n\n```\n1. Öffne `a.md`\n```", "warning"),
        ("\n\n```\n├─ notes.txt\n```", "\n\n```\n├─ notizen.txt\n```", "error"),
        ("\n\n```\nMODE=fast\n```", "\n\n```\nMODE=schnell\n```", "error"),
        ("\n\n```\nmode: fast\n```", "\n\n```\nmode: schnell\n```", "error"),
        ("\n\n```jsx\n<Tab>Files</Tab>\n```", "\n\n```jsx\n<Tab>Dateien</Tab>\n```", "warning"),
        ("\n\n```xml\n<scope>test</scope>\n```", "\n\n```xml\n<scope>Probe</scope>\n```", "error"),
        ("\n\n```js\nf('Sum: ' + a)\n```", "\n\n```js\nf('Summe: ' + a)\n```", "warning"),
        ("\n\n```js\nlet cow = 1\nf(cow)\n```", "\n\n```js\nlet kuh = 1\nf(kuh)\n```", "warning"),
        ("\n\n```js\nlet cow = 1\nf(cow)\n```", "\n\n```js\nlet cow = 1\nf(kuh)\n```", "error"),
        ("\n\n```js\nlet cow = 1\nf(cow)\n```", "\n\n```js\nlet kuh = 1\nf(cow)\n```", "error"),
        ("\n\n```\nMark: 1-5 (1=poor)\n|--|\n```", "\n\n```\nNote: 1-5 (1=mies)\n|---|\n```", "warning"),
        ("\n\n```jsx\n<a>\n  Go back\n</a>\n```", "\n\n```jsx\n<a>\n  Zurück\n</a>\n```", "warning"),
        ("`Result\n======`", "`Ergebnis\n======`", "warning"),
        ("`bold`", "`bold (fett)`", "warning"),
        ("`npm install`", "`npm installieren`", "error"),
        ("`ORDER BY name`", "`SORTIERE NACH name`", "error"),
        ("`yield from`", "`liefere von`", "error"),
        ("`Waiting`", "`Wartend`", "warning"),
        ("`horse`", "`Pferd`", "warning"),
        ("`good morning`", "`guten Morgen`", "warning"),
        ("the `width` option", "die Option `Breite`", "error"),
        ("`body` in `res.body`", "`Rumpf` in `res.body`", "error"),
        ("`max_size`", "`max_größe`", "error"),
        ("`--force`", "`--erzwingen`", "error"),
        ("`true`", "`wahr`", "error"),
        ("`manage.py`", "`verwalten.py`", "error"),
        ("create a file `horses.py`", "erstelle `pferde.py`", "warning"),
        ("create a file `site.toml`", "erstelle `seite.toml`", "error"),
        ("`app.open(fileName)`", "`app.open(dateiName)`", "warning"),
        ("`app.open(name)`", "`app.öffne(name)`", "error"),
        ("`open(mode=1)`", "`open(modus=1)`", "error"),
        ('`row["id"]`', "`row[“id”]`", "error"),
        ("\n\n```js\nsay('cat');\n```", "\n\n```js\nsay('Katze')\n```", "warning"),
        ('\n\n```json\n{"size": 1}\n```', '\n\n```json\n{"größe": 1}\n```', "error"),
        ('\n\n```toml\nmode = "fast"\n```', '\n\n```toml\nmode = "schnell"\n```', "error"),
        ("\n\n```py\nif a:\n    b()\n```", "\n\n```py\nif a:\nb()\n```", "error"),
    ],
)
def test_words_that_are_set_as_code(code, translated, severity):
    [(found, level, _)] = verdicts(f"Try this one: {code}\n", f"Versuche dieses: {translated}\n")
    assert (found, level) == ("document_code_changed", severity)


def test_a_mention_may_go_unless_the_page_then_lacks_a_name():
    source = "Set `max_size` first.\n\nThen raise `max_size` a little.\n"
    page = "Setze zuerst `max_size`.\n\nErhöhe den Wert dann etwas.\n"
    assert verdicts(source, page) == [("element_missing", "warning", "misleads")]
    assert verdicts(source, page, Policy.FINISHED) == [("element_missing", "error", "misleads")]
    assert verdicts("Raise `max_size` a little.\n", "Erhöhe den Wert etwas.\n")[0][1] == "error"


def test_a_placeholder_may_go_unless_the_page_then_lacks_it():
    source = "Start {tool} now.\n\nThen {tool} shows its help.\n"
    page = "Starte jetzt {tool}.\n\nDann erscheint die Hilfe.\n"
    assert verdicts(source, page) == [("missing_placeholder", "warning", "misleads")]
    assert {level for _, level, _ in verdicts(source, page.replace("{tool}", "alles"))} == {"error"}


def test_an_added_paragraph_only_warns():
    page = edited(GERMAN, "## `prune`", "Das dauert meist nur wenige Minuten.\n\n## `prune`")
    assert verdicts(SOURCE, page) == [("block_added", "warning", "misleads")]
    assert verdicts(SOURCE, page, Policy.FINISHED) == [("block_added", "error", "misleads")]


def test_many_like_errors_are_one_that_counts_them():
    [finding] = check(SOURCE, GERMAN.replace("*einmal*", "* einmal *"), "markdown", policy=Policy.PROJECT)
    assert (finding.severity, finding.found) == ("error", "(and 4 more)")


def test_mending_the_sources_heading_fails_nothing():
    assert verdicts("#Welcome\n", "# Willkommen\n") == [("block_changed", "warning", "cosmetic")]


def test_a_function_may_be_named_with_or_without_brackets():
    assert verdicts("Call `list.sort()` now.\n", "Rufe jetzt `list.sort` auf.\n") == []
