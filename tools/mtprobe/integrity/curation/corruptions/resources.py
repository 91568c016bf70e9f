"""Damage to flat resource files in the benchmark's four formats."""

import re

from mtprobe.integrity.cases import Case
from mtprobe.integrity.curation.corruptions.editing import replaced

_JSON_ENTRY = r'^[ \t]*"(?P<key>[^"@][^"]*)":\s*"(?P<value>(?:[^"\\]|\\.)*)",?\r?\n'
_ENTRIES = {
    "android": r'^[ \t]*<string name="(?P<key>[^"]+)"[^>]*>(?P<value>.*)</string>\r?\n',
    "properties": r"^(?P<key>[^#!=\s]+)\s*=(?P<value>.*)\r?\n",
    "json": _JSON_ENTRY,
    "arb": _JSON_ENTRY,
}


def entries(case: Case, text: str) -> list[re.Match[str]]:
    """Each one-line entry, with its `key` and `value`."""
    pattern = _ENTRIES.get(case.format or "")
    return list(re.finditer(pattern, text, re.MULTILINE)) if pattern else []


def blind(case: Case, reference: str) -> str | None:
    return " ".join(entry["value"] for entry in entries(case, reference)) or None


def _break_syntax(case: Case, reference: str) -> str | None:
    if case.format == "properties":
        return reference + "\\u00zz\n"
    return reference.rstrip()[:-1] if entries(case, reference) else None


def _translate_key(case: Case, reference: str) -> str | None:
    first = next(iter(entries(case, reference)), None)
    return first and replaced(first, f"{first['key']}_clave", 1)


def _drop_entry(case: Case, reference: str) -> str | None:
    found = entries(case, reference)
    return replaced(found[0], "") if len(found) > 1 else None


def _copy_source_values(case: Case, reference: str) -> str:
    originals = {entry["key"]: entry["value"] for entry in entries(case, case.source)}
    for entry in reversed(entries(case, reference)):
        reference = reference[: entry.start(2)] + originals.get(entry["key"], "") + reference[entry.end(2) :]
    return reference


def _change_literal(case: Case, reference: str) -> str | None:
    literals = (
        entry
        for entry in entries(case, reference)
        if re.fullmatch(r"[\d.]+", entry["value"]) and "translatable" not in entry[0]
    )
    return replaced(next(literals, None), "9.9.9.9", 2)


def _change_marked(case: Case, reference: str) -> str | None:
    marked = (entry for entry in entries(case, reference) if 'translatable="false"' in entry[0])
    return replaced(next(marked, None), "traducido", 2)


OPERATORS = {
    "parser_break": _break_syntax,
    "key_path_translated": _translate_key,
    "schema_changed": _drop_entry,
    "value_untranslated": _copy_source_values,
    "nonvalue_modified_literal": _change_literal,
    "nonvalue_modified_marked": _change_marked,
}
