import json

import pytest
from tests.support.projects import commit
from tests.support.resource_files import as_json, po, write_files
from tests.support.serving import ask, follow, in_memory

from mtprobe import InputError, list_strings, validate_files
from mtprobe_server.cli.main import main

ENGLISH = {
    "open": "Open your folder",
    "empty": "Your folder is empty",
    "none": "You have no folder",
    "name": "Name your folder",
    "retry": "Please try again later.",
}
GERMAN = {
    "open": "Öffne deinen Ordner",
    "empty": "Dein Ordner ist leer",
    "none": "Du hast keinen Ordner",
    "name": "Benenne deinen Ordner",
    "retry": "Bitte versuche es später erneut.",
}


def files(english=(), german=()):
    return {"en.json": as_json(ENGLISH | dict(english)), "de.json": as_json(GERMAN | dict(german))}


def listed(folder, **arguments):
    return [(each.key, each.status) for each in list_strings(path=folder, **arguments).strings]


def warned(folder, **arguments):
    return [(each.key, each.code) for each in validate_files(path=folder, **arguments).findings]


def test_a_string_comes_with_all_that_its_translator_needs(tmp_path):
    source = """<resources>
        <string name="brand" translatable="false">Jotter</string>
        <string name="ok">Yes</string>
        <!-- Below the list -->
        <plurals name="notes">
            <item quantity="one">%d notebook</item><item quantity="other">%d notebooks</item>
        </plurals>
    </resources>"""
    russian = '<resources><string name="ok">Да</string></resources>'
    glossary = "en,ru\nnotebook,блокнот\npage,страница\n"
    write_files(
        tmp_path, {"values/strings.xml": source, "values-ru/strings.xml": russian, "terms.csv": glossary}
    )
    [string] = list_strings(path=tmp_path, glossary_path=tmp_path / "terms.csv").strings
    assert string.model_dump(exclude_none=True) == {
        "file": "values-ru/strings.xml",
        "key": "notes",
        "language": "ru",
        "status": "missing",
        "source": "%d notebooks",
        "comment": "Below the list",
        "plural_forms": ["one", "few", "many", "other"],
        "source_file": "values/strings.xml",
        "source_line": 5,
        "source_forms": {"one": "%d notebook", "other": "%d notebooks"},
        "glossary": [{"source": "notebook", "target": "блокнот"}],
    }


def test_habits_give_the_address_the_terms_and_a_precedent(tmp_path):
    new = {"delete": "Delete all folders", "again": ENGLISH["retry"]}
    result = list_strings(path=write_files(tmp_path, files(new)))
    assert result.habits["de"].model_dump() == {
        "address": "du",
        "address_counts": {"du": 5},
        "terms": {"folder": "Ordner"},
    }
    assert [each.precedent for each in result.strings] == [None, GERMAN["retry"]]


def test_since_lists_what_is_new_and_counts_the_rest(tmp_path):
    commit(tmp_path, files({"old": "Old gap"}))
    write_files(
        tmp_path,
        files({"old": "Old gap", "new": "Print", "open": "Close your folder"}, {"name": "Taufe ihn"}),
    )
    result = list_strings(path=tmp_path, since="HEAD")
    assert listed(tmp_path, since="HEAD") == [("open", "stale"), ("new", "missing"), ("name", "changed")]
    assert (result.strings[0].previous_source, result.preexisting) == ("Open your folder", 1)
    assert result.counts == {"de": {"stale": 1, "missing": 1, "changed": 1}}
    assert listed(tmp_path, since="HEAD", status="missing") == [("new", "missing")]
    assert listed(tmp_path, offset=1) == [("new", "missing")]
    with pytest.raises(InputError, match="needs since"):
        list_strings(path=tmp_path, status="changed")


def test_a_fuzzy_entry_is_stale_without_git(tmp_path):
    entries = '#, fuzzy\nmsgid "Close"\nmsgstr "Öffnen"\n\nmsgid "Print"\nmsgstr ""\n'
    write_files(tmp_path, {"locale/de/LC_MESSAGES/app.po": po(entries)})
    assert listed(tmp_path) == [("Close", "stale"), ("Print", "missing")]


def test_fallbacks_are_no_gaps_and_a_broken_file_is_named(tmp_path):
    others = {"de-AT.json": "{}", "en-GB.json": "{}", "fr.json": "{", "it.json": "{}"}
    result = list_strings(path=write_files(tmp_path, files() | others))
    assert result.counts == {"it": {"missing": 5}}
    assert [each.file for each in result.unread] == ["fr.json"]


def test_documents_are_listed_by_passage_with_their_markup(tmp_path):
    page = "# Setup\n\nRun the **installer** first.\n\n## Use\n\nOpen the program.\n"
    german = "# Einrichtung\n\nStarte zuerst das **Setup**.\n\n## Nutzung\n\nÖffne das Programm.\n"
    commit(tmp_path, {"docs/en/setup.md": page, "docs/de/setup.md": german})
    edited = page.replace("first", "last") + "\n- Read the [guide](guide.md).\n"
    write_files(tmp_path, {"docs/en/setup.md": edited, "docs/en/help.md": "# Get help\n"})
    for _ in ("worked out", "remembered"):
        strings = list_strings(path=tmp_path, since="HEAD").strings
        assert [
            (each.file, each.source_line, each.status, each.source, each.translation) for each in strings
        ] == [
            ("docs/de/help.md", 1, "missing", "Get help", None),
            ("docs/de/setup.md", 3, "stale", "Run the **installer** last.", "Starte zuerst das **Setup**."),
            ("docs/de/setup.md", 9, "missing", "Read the [guide](guide.md).", None),
        ]


@pytest.mark.anyio
async def test_pages_hold_every_string_whole_or_say_what_was_cut(tmp_path):
    new = {
        f"k{number}": f"Keep folder {number}. " + "Ünusually long. " * (number * 9) for number in range(20)
    }
    huge = {"huge": "Far too long. " * 900, "noted": "Short"}
    write_files(
        tmp_path,
        files(new | huge) | {"fr.json": as_json(dict.fromkeys(ENGLISH | new | huge, "Oui") | {"open": ""})},
    )
    async with in_memory(tmp_path) as client:
        pages = [await ask(client, "list_strings")]
        while "more" in pages[-1]:
            pages.append(await follow(client, pages[-1]["more"]))
    strings = {each["key"]: each for page in pages for each in page["strings"]}
    assert "source" in strings.pop("huge")["cut"]
    assert {key: each["source"] for key, each in strings.items()} == new | {
        "noted": "Short",
        "open": ENGLISH["open"],
    }
    assert pages[0]["habits"]["de"]["terms"] == {"folder": "Ordner"}
    assert all(set(page["habits"]) == {each["language"] for each in page["strings"]} for page in pages)


def test_the_command_prints_strings_and_habits(tmp_path, capsys):
    write_files(tmp_path, files({"delete": "Delete the [red]\x1b folder"}))
    assert main(["todo", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    assert all(
        part in printed for part in ("missing delete", "[red]␛", "as: du", "folder → Ordner", "de: 1 missing")
    )
    assert main(["todo", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["strings"][0]["translation"] is None


def test_new_strings_cannot_outvote_the_old_and_old_breaches_are_not_new(tmp_path):
    sure = {"sure": "Are you sure?"}, {"sure": "Sind Sie sicher?"}
    more = (
        {f"n{count}": f"You have {count}" for count in range(5)},
        {f"n{count}": f"Du hast {count}" for count in range(5)},
    )
    old = sure[0] | more[0], sure[1] | more[1]
    commit(tmp_path, files(*old))
    assert (warned(tmp_path), warned(tmp_path, since="HEAD")) == ([("sure", "address_differs")], [])
    new = {f"k{count}": f"Wait {count} days" for count in range(12)}
    polite = {f"k{count}": f"Warten Sie {count} Tage" for count in range(12)}
    write_files(tmp_path, files(old[0] | new, old[1] | polite))
    assert (warned(tmp_path), warned(tmp_path, since="HEAD")) == (
        [],
        [(key, "address_differs") for key in new],
    )


def test_a_string_with_an_error_gets_no_warning_about_its_wording(tmp_path):
    write_files(tmp_path, files({"x": "Show the folder of {name}"}, {"x": "Zeigen Sie das Verzeichnis"}))
    assert warned(tmp_path) == [("x", "missing_placeholder")]


def test_a_page_in_another_form_of_address_is_one_warning(tmp_path):
    def page(sentence):
        return "".join(f"{sentence.format(count)}\n\n" for count in range(2, 7))

    commit(tmp_path, {"docs/en/a.md": page("You get {} days."), "docs/de/a.md": page("Du erhältst {} Tage.")})
    write_files(
        tmp_path, {"docs/en/b.md": page("Wait {} hours."), "docs/de/b.md": page("Warten Sie {} Stunden.")}
    )
    [finding] = validate_files(path=tmp_path, since="HEAD").findings
    assert (finding.file, finding.line, finding.found) == ("docs/de/b.md", 1, "Sie")
    assert "4 more" in finding.message
