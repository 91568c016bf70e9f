"""Most translations repeat their source's everyday syntax exactly, which needs no grammar to judge."""

import re

from mtprobe_validators.text import MASK

# Any sign that some check looks for, with the rest of its token where that is an everyday one.
_TOKEN = re.compile(
    r"""([%{}$&<`\]*_~@\\]
      (?<![A-Za-z]_(?=[A-Za-z]))(?<!\](?![(\[]))  # snake_case and [brackets] are no Markdown
      (?:(?<=%)(?:\(\w++\)[sdr]|(?<![0-9]%)(?:[1-9]\$)?[sd@](?!\w++%))
        |(?<=\{)(?:\w*+\}|\{\w++\}\})
        |(?<=<)(?:(?:[biq]|em|strong|a[ ]href="[^<>"]*+"[^<>]*+)>(?=[^\s<])
                 |/(?:[abiq]|em|strong)>|br[ ]?/?>|code>[^<>]++</code>)
        |(?<=`)(?<![\w`]`)[^`'\s]++`
      )?)""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"://|\.[a-z]{2,3}/")


def prose_if_intact(source: str, hypothesis: str, syntax: str | None) -> tuple[str, str] | None:
    """The masked texts where nothing can be wrong with their syntax; None where the checks must tell."""
    expected, found = _TOKEN.split(source), _TOKEN.split(hypothesis)
    if len(expected) > 1 or len(found) > 1:
        wanted, present = expected[1::2], found[1::2]
        if wanted != present and not _names_reordered(wanted, present):
            return None
        if "{" in source and ("''" in source or (syntax in ("icu", "java") and "'" in source + hypothesis)):
            return None
        for index in range(1, len(expected), 2):
            if len(expected[index]) == 1:
                return None
            expected[index], found[index] = MASK * len(expected[index]), MASK * len(found[index])
        source, hypothesis = "".join(expected), "".join(found)
    if ":" in source and (" :" in source or source[0] == ":" or syntax == "laravel"):
        return None
    if "[" in source and ("[[" in source or "[/" in source):
        return None
    if "://" in hypothesis or "www." in source or ("/" in source and _ADDRESS.search(source)):
        return None
    return source, hypothesis


def _names_reordered(wanted: list[str], present: list[str]) -> bool:
    return sorted(wanted) == sorted(present) and all(len(token) > 2 and token[0] in "%{" for token in wanted)
