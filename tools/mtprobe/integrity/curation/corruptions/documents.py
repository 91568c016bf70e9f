"""Damage to HTML and Markdown documents."""

import re

from mtprobe.integrity.cases import Case
from mtprobe.integrity.curation.corruptions.editing import replaced, swapped


def blind(case: Case, reference: str) -> str:
    return " ".join(re.sub(r"<[^<>]+>|^[#>*|-]+", " ", reference, flags=re.MULTILINE).split())


def _first(case: Case, reference: str, html: str, markdown: str) -> re.Match[str] | None:
    return re.search(markdown if case.format == "markdown" else html, reference, re.MULTILINE)


def _leave_unclosed(case: Case, reference: str) -> str | None:
    return replaced(_first(case, reference, r"(?=<ul>)", r"^(?=#{1,6} )"), "<!-- ")


def _drop_cell(case: Case, reference: str) -> str | None:
    return replaced(_first(case, reference, r"<td>.*?</td>", r"^\|[^|\n]+(?=\|.*\|\n\|[ :-]+\|)"), "")


def _exchange_blocks(case: Case, reference: str) -> str | None:
    heading = _first(case, reference, r"<h1>.*?</h1>", r"^# .*")
    paragraph = _first(case, reference, r"<p>.*?</p>", r"(?<=\n\n)\w.*(?=\n\n)")
    if not (heading and paragraph):
        return None
    return swapped(*sorted((heading, paragraph), key=re.Match.start))


def _drop_item(case: Case, reference: str) -> str | None:
    return replaced(_first(case, reference, r"<li>.*?</li>", r"^[*-] .*\n"), "")


def _redirect_link(case: Case, reference: str) -> str | None:
    return replaced(_first(case, reference, r'<(?:img src|a href)="([^"]+)"', r"\]\(([^)\s]+)"), "perdido", 1)


OPERATORS = {
    "roundtrip_failure": _leave_unclosed,
    "table_cell_corruption": _drop_cell,
    "block_order_change": _exchange_blocks,
    "lost_or_duplicated_node": _drop_item,
    "broken_link_image": _redirect_link,
}
