"""Xcode's string catalogues, which hold every language in one file."""

from dataclasses import replace
from functools import lru_cache

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, MalformedError, has_directive
from mtprobe_validators.formats.json_syntax import parse_json_object
from mtprobe_validators.formats.rules import ENTRY_INVALID, KEY_MISSING, PROTECTED_VALUE
from mtprobe_validators.formats.substitutions import Variable, expand
from mtprobe_validators.formats.tree import Node, unique_members
from mtprobe_validators.language.tags import same_language, tag_or_none

_STATES = ("translated", "needs_review", "new", "stale")


def languages(text: str) -> tuple[str, list[str]]:
    """The catalogue's source language, and the others that it has."""
    root = _parse(text)
    source = tag_or_none(root.text_of("sourceLanguage")) or "en"
    return source, [tag for tag in _language_names(root) if tag != source]


def read(catalog: Catalog) -> None:
    root = _parse(catalog.text)
    source_name = root.text_of("sourceLanguage")
    _check_source_language(catalog, root)
    names = _language_names(root)
    _check_other_languages(catalog, root, names)
    near = (name for tag, name in names.items() if same_language(tag, catalog.lang))
    target_name = names.get(catalog.lang) or next(near, catalog.lang)
    for key, string in unique_members(catalog, root.get("strings") or root):
        entry = Entry((key.text,), key.start, key.end)
        # The key is the source text, unless the source language spells it out.
        original = string.get("localizations", source_name)
        entry.original = (original and _forms(Catalog(catalog.text, catalog.lang), entry, original)) or [
            key.form()
        ]
        # The source's own state says nothing of the translation.
        entry.needs_review = False
        if translation := string.get("localizations", target_name):
            # All languages share the key's line, so a finding points at this language's part.
            entry.start, entry.end = translation.start, translation.start + 1
            entry.forms = _forms(catalog, entry, translation)
        entry.comment = string.text_of("comment")
        entry.protected = string.text_of("shouldTranslate") == "false"
        entry.optional = string.text_of("extractionState") == "stale"
        entry.syntax = "apple" if has_directive(entry.original) else None
        catalog.add(entry)


@lru_cache(maxsize=1)
def _parse(text: str) -> Node:
    """Remembered, since one file is read once for each of its languages."""
    root = parse_json_object(text)
    strings = root.get("strings")
    if strings is None or strings.kind != "group" or not root.text_of("sourceLanguage"):
        raise MalformedError('a string catalogue needs "sourceLanguage" and "strings"', root.start)
    return root


def _language_names(root: Node) -> dict[str, str]:
    strings = (string for _, string in root.members_of("strings"))
    names = {name.text for string in strings for name, _ in string.members_of("localizations")}
    return {tag: name for name in sorted(names) if (tag := tag_or_none(name))}


def _check_source_language(catalog: Catalog, root: Node) -> None:
    declared = root.get("sourceLanguage")
    if declared and not catalog.mark(("source language", declared.text)) and catalog.source:
        message = "sourceLanguage names the language of the keys, and must stay as it is."
        catalog.report(PROTECTED_VALUE, message, declared.start, declared.end, found=declared.text)


def _check_other_languages(catalog: Catalog, root: Node, names: dict[str, str]) -> None:
    """A translation of a catalogue takes its place, so it must keep the languages that were there."""
    if catalog.source is None or not catalog.finished:
        return
    _, before = languages(catalog.source.text)
    if lost := [tag for tag in before if tag not in names and not same_language(tag, catalog.lang)]:
        message = f"The catalogue lost its translations into {', '.join(lost)}."
        catalog.report(KEY_MISSING, message, root.start, root.start + 1)


def _forms(catalog: Catalog, entry: Entry, localization: Node) -> list[Form]:
    variables = {
        name.text: Variable(
            _units(catalog, entry, rule),
            rule.text_of("formatSpecifier"),
            int(number) if (number := rule.text_of("argNum")).isdecimal() and len(number) < 4 else None,
        )
        for name, rule in localization.members_of("substitutions")
    }
    forms = []
    for unit in _units(catalog, entry, localization):
        expanded = expand(catalog, entry.key, unit, variables) if "#@" in unit.text else [unit]
        if not expanded:
            entry.kind = "reported"
        forms += expanded
    return forms


def _units(catalog: Catalog, entry: Entry, node: Node) -> list[Form]:
    """Every string below a node, through its variations by plural and by device."""
    if unit := node.get("stringUnit"):
        value = unit.get("value")
        if value is None or value.kind != "text" or unit.text_of("state") not in _STATES:
            message = f'A stringUnit needs a "value" and a "state" out of {", ".join(_STATES)}.'
            catalog.report(ENTRY_INVALID, message, unit.start, unit.start + 1, entry.key)
        entry.needs_review |= unit.text_of("state") in ("needs_review", "new")
        return [value.form()] if value else []
    forms = [
        replace(form, category=name.text) if axis.text == "plural" else replace(form, variant=name.text)
        for axis, cases in node.members_of("variations")
        for name, case in cases.members
        for form in _units(catalog, entry, case)
    ]
    listed = node.get("stringSet", "values")
    return forms + [item.form() for item in (listed.items if listed else [])]
