"""Comments that stand directly above a key, which is where developers write to translators."""

import re

from mtprobe_validators.formats.catalog import Catalog

# What one comment looks like, with its text as the only group that matches.
HASH = r"#+([^\r\n]*)"
HASH_OR_BANG = r"[#!]+([^\r\n]*)"
HASH_OR_SEMICOLON = r"[#;]+([^\r\n]*)"
SLASHES = r"//+([^\r\n]*)|/\*+(.*?)(?:\*/|\Z)"
XML = r"<!--(.*?)(?:-->|\Z)"

_DISABLED_ENTRY = re.compile(r"""["']?[\w.-]+["']? ?=|<\w+ name=|["'][^"']+["']:""")
_DECORATION = " \t*|=-#"


def comments_by_line(catalog: Catalog, syntax: str) -> dict[int, str]:
    """Each run of comments, by the line that follows it."""
    runs: dict[int, list[str]] = {}
    pattern = re.compile(rf"(?:^|(?<=\r)|(?<=\A\ufeff))[ \t]*+(?:{syntax})", re.MULTILINE | re.DOTALL)
    for comment in pattern.finditer(catalog.text):
        lines = [line.strip(_DECORATION) for line in comment[comment.lastindex or 0].splitlines()]
        run = runs.pop(catalog.line_at(comment.start()), [])
        run += (line for line in lines if line and not _DISABLED_ENTRY.match(line))
        runs[catalog.line_at(comment.end()) + 1] = run
    return {line: " ".join(run) for line, run in runs.items() if run}
