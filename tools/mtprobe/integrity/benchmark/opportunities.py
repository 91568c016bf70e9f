"""Which records could have shown a production finding. Benchmark records have tags that say it."""

import re

from mtprobe.integrity.cases import Case
from mtprobe_validators.findings import Finding

ANY_RECORD = "any"

_SIGNS = {
    "tag": re.compile(r"<[\w/]|&lt;"),
    "icu": re.compile(r",\s*(?:plural|select)"),
    "placeholder": re.compile(r"[%{$]"),
    "markdown": re.compile(r"[*_`~\[]"),
    "address": re.compile(r"://|@|www\."),
    "D2": re.compile(r"\d"),
}
# A D1 code says in one of its words what kind of asset it is about.
_ASSET_OF_WORD = {
    "tag": "tag",
    "attribute": "tag",
    "icu": "icu",
    "placeholder": "placeholder",
    "markdown": "markdown",
    "address": "address",
    "protected": "protected",
}


def offered_by(case: Case) -> set[str]:
    holds = {
        "protected": case.do_not_translate,
        "D3": case.format,
        "D4": case.format,
        "D5": case.glossary or case.tm,
    }
    in_text = {name for name, sign in _SIGNS.items() if sign.search(case.source)}
    return {ANY_RECORD, *in_text, *(name for name, value in holds.items() if value)}


def needed_by(finding: Finding) -> str:
    words = finding.code.split("_")
    if finding.dimension != "D1":
        return finding.dimension
    if words[0] == "extra":
        return ANY_RECORD
    return next((_ASSET_OF_WORD[word] for word in words if word in _ASSET_OF_WORD), ANY_RECORD)
