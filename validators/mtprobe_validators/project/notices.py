"""A header or footer that a project puts on every translated page is no fault of any of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from mtprobe_validators.findings import Finding

AnyFinding = TypeVar("AnyFinding", bound=Finding)

# The `key` of what a page adds at either end. `found` then holds its words.
PAGE_START, PAGE_END = "page start", "page end"


def without_shared_notices(findings: Sequence[AnyFinding], languages: Mapping[str, str]) -> list[AnyFinding]:
    """Less the additions that half of a language's pages share. `languages` has each page's, by its file."""

    def notice(finding: Finding) -> tuple[str, str | None, str | None] | None:
        lang = languages.get(finding.file or "")
        return (lang, finding.key, finding.found) if lang and finding.key in (PAGE_START, PAGE_END) else None

    pages, counts = Counter(languages.values()), Counter(filter(None, map(notice, findings)))
    shared = {each for each, count in counts.items() if count >= max(2, pages[each[0]] / 2)}
    return [finding for finding in findings if notice(finding) not in shared]
