"""Mustache and Handlebars, the braces and blocks of Jinja, Liquid and Vue, and ERB's `<%= %>`."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_TAG = lazy_regex(
    r"""\{\{\{(?P<raw>[^{}]++)\}\}\}
      |\{\{(?P<body>[^{}]++)\}\}
      |\{%(?P<statement>(?:[^%{}]|%(?!\}))++)%\}
      |<%(?P<embedded>[=-][^%<>]++)%>
      |\{\{""",
    re.VERBOSE,
)
_DEFAULT_TEXT = lazy_regex(r"""(default[:(])(?:"[^"]*"|'[^']*')""")
_SPACING = lazy_regex(r" (?!\w)|(?<!\w) ")
_BLOCKS = frozenset({"if", "for", "unless", "with", "block", "trans", "blocktrans", "blocktranslate"})


def _scan(text: str) -> Scan:
    scan = Scan()
    sections: list[tuple[str, re.Match[str]]] = []
    for match in _TAG.finditer(text):
        content = match["raw"] or match["body"] or match["statement"] or match["embedded"]
        if content is None:
            scan.reject(match, "is never closed")
            continue
        key = _DEFAULT_TEXT.sub(r"\1", _SPACING.sub("", " ".join(content.strip("-~").split())))
        if key.startswith("!"):
            continue
        unescaped = bool(match["raw"]) or key.startswith("&")
        scan.add(match, key.removeprefix("&"), "unescaped value" if unescaped else "escaped value")
        _track_section(match, key, sections, scan)
        scan.reject_clinging_braces(match)
    for _, match in sections:
        scan.misnest(match, "opens a section that is never closed")
    return scan


def _track_section(
    match: re.Match[str], key: str, sections: list[tuple[str, re.Match[str]]], scan: Scan
) -> None:
    word = key.partition(" ")[0]
    is_statement = match["statement"] is not None
    if (word in _BLOCKS) if is_statement else (word[:1] in ("#", "^") and len(word) > 1):
        sections.append((word.lstrip("#^"), match))
    elif (word.startswith("end") and word[3:] in _BLOCKS) if is_statement else word.startswith("/"):
        if not sections:
            scan.misnest(match, "closes a section that is not open")
        elif sections.pop()[0] != word[3 if is_statement else 1 :]:
            scan.misnest(match, "does not close the section that is open")


MUSTACHE = Dialect(
    "template",
    "{%",
    _scan,
    mark=has(r"\{\{[^{}]++\}\}|\{%-? ?[a-z]{2}[^{}%]*+%\}|<%[=-][^%<>]++%>"),
    unmistakable=has(r"\{\{ ?[A-Za-z0-9_]++ ?\}"),
)
