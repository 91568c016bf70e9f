"""A page of strings to translate. A text is whole, or its entry says what was cut and where to read it."""

from collections.abc import Sequence

from mtprobe.integrity.project.strings.result import ListedString, StringList
from mtprobe_server.serving.trimming import Payload, fit_summary, shrink, size, without_idle_fields

_SUMMARY_BYTES = 1_500
_TERMS_BYTES = 1_000
_NOTICE_BYTES = 200
_CUT_FIELD_BYTES = 300
# A translator needs the source most, so it is cut last.
_CUT_ORDER = (
    "precedent",
    "previous_source",
    "translation_forms",
    "translation",
    "comment",
    "glossary",
    "key",
    "source_forms",
    "source",
    "source_file",
    "file",
)


def page_of_strings(result: StringList, room: int) -> Payload:
    """Each page has the habits that concern its own strings."""
    summary, omitted = fit_summary(
        result.model_dump(mode="json", exclude={"strings", "habits"}), _SUMMARY_BYTES
    )
    room -= size(summary)
    entries: list[Payload] = []
    habits: Payload = {}
    for count, string in enumerate(result.strings, 1):
        entry, with_it = without_idle_fields(string), _habits(result, result.strings[:count])
        if size([*entries, entry]) + size(with_it) <= room:
            entries.append(entry)
            habits = with_it
            continue
        if not entries:
            for habit in with_it.values():
                habit["terms"], lost = _fitted_terms(habit["terms"])
                omitted |= lost
            entries, habits = [_cut(entry, room - size(with_it))], with_it
        break
    if left := len(result.strings) - len(entries):
        omitted["strings"] = left
    return summary | {"habits": habits, "strings": entries} | ({"omitted": omitted} if omitted else {})


def _habits(result: StringList, strings: Sequence[ListedString]) -> Payload:
    return {lang: habit.model_dump(mode="json") for lang, habit in result.habits_for(strings).items()}


def _fitted_terms(terms: Payload) -> tuple[Payload, dict[str, int]]:
    fitted, lost = fit_summary({"terms": terms}, _TERMS_BYTES)
    return fitted["terms"], lost


def _cut(entry: Payload, room: int) -> Payload:
    cut = []
    for name in _CUT_ORDER:
        if size(entry) + _NOTICE_BYTES > room and size(entry.get(name)) > _CUT_FIELD_BYTES:
            smaller = shrink(entry[name], _CUT_FIELD_BYTES)
            entry[name] = smaller if size(smaller) <= _CUT_FIELD_BYTES else None
            cut.append(name)
    notice = (
        f"Too long for a page: {', '.join(cut)}. Read it whole in source_file or file, at the line given."
    )
    return entry | {"cut": notice} if cut else entry
