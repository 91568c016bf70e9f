"""reStructuredText and Sphinx: roles, links, literals and emphasis. Titles are text; targets are not."""

import re
import unicodedata
from collections import Counter

from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder, Scan, has
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

_ROLE = r"[A-Za-z][A-Za-z0-9]*+(?:[-_.:+][A-Za-z0-9]++){0,4}"
_TOKEN = lazy_regex(
    rf"""\\.
      |``(?P<literal>(?:[^`]|`(?!`)){{1,500}}+)``
      |(?::(?P<role>{_ROLE}):)?`(?P<content>(?:[^`\\]|\\.){{1,500}}+)`(?P<reference>(?:(?<=>`)\s)?__?)?
      |(?P<stars>\*\*?)(?P<emphasised>[^*`\s][^*`]{{0,500}}+)(?P=stars)
      |\|(?P<substitution>[^\W_][\w.-]{{0,60}}+)\|_?
      |\[(?P<footnote>[0-9]{{1,4}}|\#[\w-]{{0,60}}+|\*)\]_
      |`++""",
    re.VERBOSE | re.DOTALL,
)
_TITLED = lazy_regex(r"(?P<title>[^<>]*?)(?P<gap>\s?)<(?P<target>(?!\s)[^<>]++)(?<!\s)>")
# What these roles hold is read by people. A glossary's terms are translated with it.
_TEXT_ROLES = frozenset(
    {"abbr", "dfn", "emphasis", "guilabel", "index", "kbd", "menuselection", "strong", "sub", "sup", "term"}
    | {"subscript", "superscript", "title", "title-reference"}
)
_PLAIN_AFTER = "-/:.,;!?\\\"')>]}" + MASK
_PLAIN_BEFORE = "-/:\"'(<[{" + MASK


def _may_touch(character: str, plain: str, bracket: str) -> bool:
    """Whether docutils sees markup beside this character."""
    if not character or character.isspace() or character.isascii() or character in plain:
        return not character.strip() or character in plain
    return unicodedata.category(character) in ("Pd", "Po", "Pi", "Pf", bracket)


def _check_edges(match: re.Match[str], inner: str, scan: Scan) -> None:
    before, after = ("" if is_free else "\\ " for is_free in _stands_free(match))
    if inner != inner.strip():
        scan.reject(match, "has a space just inside its markers, so it is shown as it is")
    elif before or after:
        fix = None if MASK in match[0] else f"{before}{match[0]}{after}"
        reason = "touches the text beside it, so it is shown as it is. Put a space or “\\ ” between them"
        scan.reject(match, reason, fix)


def _stands_free(match: re.Match[str]) -> tuple[bool, bool]:
    text, (start, end) = match.string, match.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    return _may_touch(before, _PLAIN_BEFORE, "Ps"), _may_touch(after, _PLAIN_AFTER, "Pe")


def _scan(text: str, source: Scan | None = None) -> Scan:
    scan = Scan()
    nouns = {each.noun for each in source.placeholders} if source else set()
    seen: Counter[str] = Counter()
    for match in _TOKEN.finditer(text):
        inner = match["literal"] or match["content"] or match["emphasised"] or match["substitution"]
        # Stars and bars that touch their neighbours are often text, unless the source has such markup.
        is_meant = nouns & ({"bold", "italics"} if match["stars"] else {"reference"})
        if (match["stars"] or match["substitution"]) and not (is_meant or all(_stands_free(match))):
            continue
        if match["literal"]:
            scan.add(match, f"``{inner}``", noun="literal", if_added="warning")
        elif match["role"] or match["reference"]:
            _add_titled(match, seen, scan)
        elif match["stars"]:
            kind = "bold" if len(match["stars"]) == 2 else "italics"
            seen[kind] += 1
            whole = Placeholder(
                *match.span(), match[0], f"{kind} {seen[kind]}", noun=kind, if_added="warning"
            )
            _add_around(whole, match.span("emphasised"), match.string, scan)
        elif match["substitution"] or match["footnote"]:
            scan.add(match, match[0], noun="reference")
        elif match[0][0] == "`" and not inner:
            scan.stray(match.start(), "This backtick has no partner, so docutils objects", "\\`")
        if inner or match["footnote"]:
            _check_edges(match, inner or "", scan)
    return scan


def _add_titled(match: re.Match[str], seen: Counter[str], scan: Scan) -> None:
    role, (start, end) = (
        (match["role"] or "").lower().removeprefix("py:").removeprefix("std:"),
        match.span("content"),
    )
    titled = _TITLED.fullmatch(match["content"])
    target = titled["target"] if titled else match["content"]
    if role in _TEXT_ROLES or not (role or titled):
        # Sphinx pairs `translated names`_ with the source's, in order.
        seen[role] += 1
        key = f"{role} {seen[role]}"
    elif role:
        target = " ".join(target.lstrip("~!.").removesuffix("()").split())
        key = f":{role}:{target.lower() if role == 'ref' else target}"
        end = end if titled else start
    else:
        key = "".join(target.split())
        if titled and titled["title"] and not titled["gap"]:
            scan.reject(match, "needs a space before its <target>")
        elif match["reference"][0] != "_":
            scan.reject(match, "has a space before its underscore, so it makes no link")
    if titled:
        end = start + titled.end("title")
    whole = Placeholder(*match.span(), match[0], key, noun="role" if role else "link")
    _add_around(whole, (start, end), match.string, scan)


def _add_around(whole: Placeholder, title: tuple[int, int], text: str, scan: Scan) -> None:
    """Markup with text inside is two pieces. The last, which has any target, stands for both."""
    if title[0] < title[1]:
        scan.placeholders.append(
            Placeholder(whole.start, title[0], text[whole.start : title[0]], "", optional=True)
        )
        whole = whole._replace(start=title[1], text=text[title[1] : whole.end], label=whole.text)
    scan.placeholders.append(whole)


_MARK = has(rf":(?<![\w:]:){_ROLE}:`[^`]++`|`[^`\s][^`]*+`__?(?!\w)")

RST = Dialect(
    "rst",
    "`*|[",
    _scan,
    scan_translation=_scan,
    mark=_MARK,
    proof=has(r":(?:ref|doc|func|class|meth|mod):`[^`]++`"),
    is_markup=True,
)
