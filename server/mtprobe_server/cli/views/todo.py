"""`mtprobe todo`: each language's habits, then its strings file by file."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from mtprobe.integrity.project.places import counted
from mtprobe.integrity.project.strings.result import Habit, ListedString, StringList
from mtprobe_server.cli.text import plain

_STYLES = {"missing": "bold red", "stale": "yellow", "changed": "green"}
_STRINGS_SHOWN = 40


def show(result: StringList, console: Console) -> None:
    shown = result.strings[:_STRINGS_SHOWN]
    files = defaultdict[str, defaultdict[str, list[ListedString]]](lambda: defaultdict(list))
    for string in shown:
        files[string.language][string.file].append(string)
    for lang, habit in result.habits_for(shown).items():
        for file, strings in files[lang].items():
            lines = [
                plain(f"{file} ({lang})", "bold"),
                *(line for each in strings for line in _describe(each)),
            ]
            console.print(Text("\n").join(lines), soft_wrap=True)
        for line in _advice(habit):
            console.print(plain(f"{lang} {line}", "magenta"), soft_wrap=True)
        console.print()
    if left := len(result.strings) - len(shown):
        advice = "--offset N skips ahead, --target-langs picks a language, and --json has all."
        console.print(plain(f"Not shown: {counted(left, 'string')}. {advice}", "dim"), soft_wrap=True)
    for note in result.notes:
        console.print(plain(note, "yellow"), soft_wrap=True)
    totals = (
        f"{lang}: " + ", ".join(f"{count:,} {status}" for status, count in counts.items())
        for lang, counts in result.counts.items()
    )
    nothing = "Nothing to translate" + (" in the files that were read." if result.unread else ".")
    console.print(plain("; ".join(totals) or nothing, "bold"), soft_wrap=True)


def failed(result: StringList) -> bool:
    return False


def _describe(string: ListedString) -> Iterator[Text]:
    name = f"{string.source_file}:{string.source_line}" if string.key is None else string.key
    yield Text.assemble("  ", plain(string.status, _STYLES[string.status]), " ", plain(name, "cyan"))
    glossary = (
        " ".join(filter(None, [entry["source"], entry["target"] and f"→ {entry['target']}"]))
        + "".join(f" (not {each})" for each in entry.get("forbidden", ()))
        for entry in string.glossary or ()
    )
    facts = [
        *_forms("source", string.source, string.source_forms),
        ("source was", string.previous_source),
        *_forms("translation", string.translation, string.translation_forms),
        ("comment", string.comment),
        ("plural forms", ", ".join(string.plural_forms)),
        ("glossary", "; ".join(glossary)),
        ("elsewhere", string.precedent),
    ]
    for label, text in facts:
        if text:
            yield plain(f"      {label}: ", "dim") + plain(text.replace("\n", "\n        "))


def _forms(label: str, text: str | None, forms: dict[str, str] | None) -> list[tuple[str, str | None]]:
    return [(f"{label} ({name})", each) for name, each in forms.items()] if forms else [(label, text)]


def _advice(habit: Habit) -> Iterator[str]:
    if habit.address:
        yield f"addresses the reader as: {habit.address}"
    elif len(habit.address_counts) > 1:
        yield "mixes forms of address: " + ", ".join(
            f"{form} {count:,}" for form, count in habit.address_counts.items()
        )
    if habit.terms:
        yield "usually writes: " + "; ".join(f"{term} → {wording}" for term, wording in habit.terms.items())
