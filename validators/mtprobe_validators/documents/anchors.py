"""Links within a page. A Markdown heading's anchor is made of its words, and changes with them."""

import re
import unicodedata
from collections import Counter

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.addresses import canonical
from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.tree import Document, Node
from mtprobe_validators.documents.report import Report
from mtprobe_validators.text import MASK

# How many other links a link may pass within its block.
_FARTHEST_MOVE = 20


class _Anchors:
    def __init__(self, document: Document) -> None:
        self.explicit: set[str] = set()
        self.headings: dict[str, Node] = {}
        self.name_of: dict[Node, str] = {}
        seen: Counter[str] = Counter()
        numbered = 0
        for node in document.root.walk():
            self.explicit.update(node.attributes[key] for key in ("id", "name") if key in node.attributes)
            if document.is_markdown and node.tag in elements.HEADINGS:
                slug = _slug(node)
                name = node.attributes.get("id") or (f"{slug}-{seen[slug]}" if seen[slug] else slug)
                seen[slug] += 1
                self.name_of[node] = name
                self.headings.setdefault(_loosely(name), node)
                if "id" not in node.attributes:
                    # MkDocs drops all but ASCII, and numbers the headings of which nothing is left.
                    plain = _loosely(_loosely(name).encode("ascii", "ignore").decode())
                    numbered += not plain
                    self.headings.setdefault(plain or f"_{numbered}", node)

    def heading(self, fragment: str) -> Node | None:
        return self.headings.get(_loosely(fragment))


def check_page_links(report: Report) -> None:
    if not report.page_links:
        return
    source, target = _Anchors(report.source), _Anchors(report.hypothesis)
    for source_links, found_links in report.page_links:
        links, unmatched = list(found_links), []
        for source_link in source_links:
            wanted = _fragment(source_link)
            heading = None if wanted in source.explicit else source.heading(wanted)
            counterpart = report.counterparts.get(heading) if heading else None
            right = (
                link
                for link in links[:_FARTHEST_MOVE]
                if _leads_there(link, wanted, heading, counterpart, target)
            )
            if (link := next(right, None)) is not None:
                links.remove(link)
            else:
                unmatched.append((wanted, heading, counterpart))
        for (wanted, heading, counterpart), link in zip(unmatched, links, strict=True):
            # A link to a heading that is lost, or no longer a heading, is part of that defect.
            if heading is None or counterpart in target.name_of:
                _report(link, target.name_of[counterpart] if counterpart else wanted, bool(heading), report)


def _leads_there(
    link: Node, wanted: str, heading: Node | None, counterpart: Node | None, target: _Anchors
) -> bool:
    fragment = _fragment(link)
    if heading is None:
        # A link that follows its target's new id is not a second defect.
        return fragment == wanted or (wanted not in target.explicit and fragment in target.explicit)
    return fragment in target.explicit or (
        counterpart is not None and target.heading(fragment) is counterpart
    )


def _report(link: Node, anchor: str, is_heading: bool, report: Report) -> None:
    href = link.attributes["href"]
    span, is_exact = report.locate(href, link)
    reason = "the translated heading's anchor is" if is_heading else "in the source it leads to"
    finding = rules.ANCHOR_BROKEN.finding(
        f"The link to {href[:100]!r} misses its place in the page: {reason} {'#' + anchor[:100]!r}.",
        span,
        expected=f"#{anchor}",
        found=href,
        fix=f"#{anchor}" if is_exact else None,
    )
    report.add(finding, link.start)


def _fragment(link: Node) -> str:
    return canonical(link.attributes["href"]).removeprefix("#")


def _slug(heading: Node) -> str:
    """As GitHub makes it: lower case, hyphens for spaces, and no other punctuation."""
    text = ""
    for run in heading.children:
        words = [node.verbatim or "" for node in run.masked]
        pieces = run.text.split(MASK)
        text += "".join(piece + word for piece, word in zip(pieces, words + [""] * len(pieces), strict=False))
    kept = (char for char in text.lower() if char in " -_" or unicodedata.category(char)[0] in "LMN")
    return unicodedata.normalize("NFC", "".join(kept)).replace(" ", "-")


def _loosely(anchor: str) -> str:
    """Site generators differ on accents and on runs of hyphens."""
    plain = re.sub("[\u0300-\u036f\ufe0f]", "", unicodedata.normalize("NFD", anchor.lower()))
    return re.sub(r"-+", "-", plain).strip("-")
