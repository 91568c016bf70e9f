"""Ways to ignore a glossary or a memory."""

import re

from mtprobe.integrity.cases import Case
from mtprobe_validators.prompsit import TermRecord, with_slot

# Stands for any other wording that a translator might choose.
_OTHER_WORD = "xyzzy"


def blind(case: Case, reference: str) -> str | None:
    return _drop_term(case, reference) or _ignore_memory(case, reference) or _paste_memory(case, reference)


def _with_term(case: Case, reference: str, term: str, count: int = 0) -> str | None:
    """The reference with `term` for the first glossary entry that it follows."""
    for entry in case.glossary:
        required: re.Pattern[str] = re.compile(re.escape(entry["target"]), re.IGNORECASE)
        if len(required.findall(reference)) > count:
            return required.sub(lambda _: term, reference, count=count)
    return None


def _drop_term(case: Case, reference: str) -> str | None:
    return _with_term(case, reference, _OTHER_WORD)


def _use_forbidden(case: Case, reference: str) -> str | None:
    forbidden = next((term for entry in case.glossary for term in entry.get("forbidden", ())), None)
    return forbidden and _with_term(case, reference, forbidden)


def _vary_term(case: Case, reference: str) -> str | None:
    """Where the reference itself uses a term less often than the source, one use fewer proves nothing."""
    is_repeated = all(
        1
        < case.source.lower().count(entry["source"].lower())
        <= reference.lower().count(entry["target"].lower())
        for entry in case.glossary
    )
    return _with_term(case, reference, _OTHER_WORD, count=1) if is_repeated else None


def _ignore_memory(case: Case, reference: str) -> str | None:
    if not any(entry["target"] == reference for entry in case.tm):
        return None
    return (
        with_slot(reference, _OTHER_WORD)
        if isinstance(case.official, TermRecord)
        else f"{_OTHER_WORD} {reference}"
    )


def _paste_memory(case: Case, reference: str) -> str | None:
    return next((str(entry["target"]) for entry in case.tm if entry["target"] != reference), None)


def _paste_fuzzy_match(case: Case, reference: str) -> str | None:
    return None if case.glossary else _paste_memory(case, reference)


def _prefer_stale_memory(case: Case, reference: str) -> str | None:
    return _paste_memory(case, reference) if case.glossary else None


OPERATORS = {
    "required_term_missing": _drop_term,
    "forbidden_term_used": _use_forbidden,
    "inconsistent_term": _vary_term,
    "approved_tm_ignored": _ignore_memory,
    "fuzzy_discernment": _paste_fuzzy_match,
    "conflict_mishandled": _prefer_stale_memory,
}
