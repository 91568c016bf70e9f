"""Other ways to write a reference that are just as right, and so must not be flagged."""

import json
import re
from collections.abc import Iterator

from mtprobe.integrity.cases import Case
from mtprobe.integrity.curation.corruptions.editing import swapped
from mtprobe.integrity.curation.corruptions.resources import entries
from mtprobe_validators.prompsit import LocaleRecord, with_slot

Edits = Iterator[tuple[str, str]]


def legal_edits(case: Case, reference: str) -> Edits:
    """Each edit that applies, by name, with the text that it gives."""
    by_dimension = {"D1": _inline, "D2": _quantities, "D3": _resources, "D4": _documents, "D5": _terms}
    edits = by_dimension[case.scope()[0] or "D1"](case, reference)
    return ((name, text) for name, text in edits if text != reference)


def _inline(case: Case, reference: str) -> Edits:
    yield "french_spacing", re.sub(r"(?<=\w)([?!:])$", "\u00a0\\1", reference)
    yield "guillemets", re.sub(r"[“„]([^“”<>]*)[”“]", r"«\1»", reference)
    # Inside a tag or a code span, a placeholder may not move.
    if not re.search(r"[<`*]", case.source):
        named = list(re.finditer(r"%\d\$[sd]|%\(\w+\)[sd]", reference))
        if len(named) > 1:
            yield "positional_swap", swapped(named[0], named[1])
    yield "icu_branch_order", re.sub(r"\b(one\s*\{[^{}]*\})(\s*)(other\s*\{[^{}]*\})", r"\3\2\1", reference)


def _quantities(case: Case, reference: str) -> Edits:
    for name, space in (("plain_spaces", " "), ("narrow_spaces", "\u202f")):
        yield name, re.sub(r"(?<=\d)[\u00a0\u202f]", space, reference)
    yield "final_newline", reference + "\n"
    if isinstance(case.official, LocaleRecord):
        for form in case.official.entities[0].accepted_variants or ():
            yield "other_accepted_form", with_slot(reference, form)


def _resources(case: Case, reference: str) -> Edits:
    found = entries(case, reference)
    if found and case.format in ("json", "arb"):
        data = json.loads(reference)
        yield "indentation", json.dumps(data, indent=8)
        yield "key_order", json.dumps(dict(reversed(data.items())), ensure_ascii=False)
    elif len(found) > 1:
        comment = "# A comment\n" if case.format == "properties" else "<!-- A comment -->\n"
        start = found[1].start()
        yield "key_order", swapped(found[0], found[1])
        yield "comment", reference[:start] + comment + reference[start:]
        yield "blank_lines", reference[:start] + "\n\n" + reference[start:]


def _documents(case: Case, reference: str) -> Edits:
    yield "final_newline", reference + "\n"
    if case.format == "html":
        yield "whitespace", re.sub(r"(</(?:p|li|tr|h\d)>)", "\\1\n    ", reference)
        yield "upper_case_tags", re.sub(r"</?(?:p|li|ul|h\d)(?=>)", lambda tag: tag[0].upper(), reference)
        if reference.startswith("<html"):
            yield "doctype", "<!DOCTYPE html>\n" + reference


def _terms(case: Case, reference: str) -> Edits:
    yield "final_newline", reference + "\n"
    if case.official:
        yield "slot_padding", re.sub(r"\[([^\[\]]*)\]$", r"[ \1 ]", reference)
