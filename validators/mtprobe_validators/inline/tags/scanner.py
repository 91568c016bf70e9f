"""Find tags, and tell elements from words in angle brackets."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from mtprobe_validators.inline.names import names
from mtprobe_validators.inline.sheet import Text
from mtprobe_validators.patterns import lazy_regex

_NAME = r"(?P<slash>/?)(?P<name>\w[\w:.-]*+)"
_TAG = lazy_regex(
    rf"""<{_NAME}(?P<rest>(?:[\s\ufffc](?:="[^"<]*+"|='[^'<]*+'|[^<>])*+|/|=[^<>]{{1,200}}+)?)>
      |<(?P<comment>!--(?:(?!-->|<!--).)*+-->|!\[CDATA\[|\?[a-z][^<>]*+>)|\]\]>""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPED_TAG = lazy_regex(rf"&lt;{_NAME}(?P<rest>(?:\s(?:(?!&[lg]t;)[^<>])*+|/)?)(?:&gt;|>)(?P<comment>)")
_ATTRIBUTE = lazy_regex(
    r"""(?P<name>[^\s=/"']++)(?:\s*+=\s*+(?:
        \\?"(?P<double>(?:[^"\\]|\\(?!"))*+)\\?"|\\?'(?P<single>(?:[^'\\]|\\(?!'))*+)\\?'
        |&quot;(?P<escaped>(?:(?!&quot;).){0,2000}+)&quot;|(?P<bare>\S*+)))?""",
    re.VERBOSE,
)
# Unity writes <size=20>, and a line of usage <key=value>: without a number, only a closing tag tells.
_USAGE = lazy_regex(r"=[^#0-9]*+")
_VOID = names("area base br col embed hr img input link meta param source track wbr")
# Even alone and bare these are markup; `<input>`, `<title>` or `<address>` alone is a word to fill in.
_NEVER_PROSE = names("b i u p br hr wbr em strong span div ul ol li td tr h1 h2 h3 h4 h5 h6 sub sup")

# Other names may be XML elements or components, where `<Link>` is not `<link>`.
_ANY_CASE = _NEVER_PROSE | names("a img code pre font small big tt kbd table th s q xliff:g")

# A language may need these where English does not: ordinals, readings, titles, changes of direction.
FORMATTING = names(
    "b i u s em strong sup sub small big mark br wbr nobr q cite abbr bdi bdo ruby rt rp span code kbd tt"
    " var emph emphasis xliff:g !comment"
)

Role = Literal["open", "close", "void"]


@dataclass(slots=True, eq=False)
class Tag:
    start: int
    end: int
    name: str  # with a leading & where the brackets are entities
    role: Role
    attributes_at: tuple[int, int]
    partner: "Tag | None" = None
    parent: "Tag | None" = None
    crossed: bool = False  # it closes while something inside is still open
    # The id of a pair that the other text spells another way, with other attributes.
    stands_for: str | None = None


@dataclass(frozen=True, slots=True)
class Attribute:
    value_start: int
    value_end: int


def find_tags(
    text: str, known: Collection[str] = (), prose: Collection[str] = ()
) -> tuple[list[Tag], set[str]]:
    """The tags, paired, and the names that are prose. A translation is given those of its source."""
    matches = list(_TAG.finditer(text))
    if "&lt;" in text:
        matches = sorted([*matches, *_ESCAPED_TAG.finditer(text)], key=re.Match.start)
    candidates = [_tag(match) for match in matches]
    closed = {tag.name for tag in candidates if tag.role == "close"}
    known = {*known, *(tag.name for tag in candidates if _has_tag_syntax(tag, text))}
    tags, words = [], set()
    for tag in candidates:
        rest = text[slice(*tag.attributes_at)]
        bare_name = tag.name.removeprefix("&")
        if (
            tag.name in known
            or tag.name[0] == "!"
            or (bare_name in _NEVER_PROSE and not rest.strip() and not prose)
        ):
            tags.append(tag)
        else:
            words.add(tag.name)
    for tag in tags:
        if tag.role == "open" and tag.name.removeprefix("&") in _VOID and tag.name not in closed:
            tag.role = "void"
    _pair(tags)
    return tags, words


def _has_tag_syntax(tag: Tag, text: str) -> bool:
    rest = text[slice(*tag.attributes_at)]
    if _USAGE.fullmatch(rest):
        return False
    return tag.role == "close" or "=" in rest or text.endswith("/>", 0, tag.end)


def _tag(match: re.Match[str]) -> Tag:
    if match["name"] is None:
        name = {"<!-": "!comment", "<![": "!CDATA", "]]>": "!]]"}.get(match[0][:3], "!instruction")
        return Tag(*match.span(), name, "void", (0, 0))
    name = match["name"].lower()
    name = ("&" if match[0][0] == "&" else "") + (name if name in _ANY_CASE else match["name"])
    start, end = match.span("rest")
    if match["rest"].endswith("/") or name == "br":
        return Tag(*match.span(), name, "void", (start, end - match["rest"].endswith("/")))
    return Tag(*match.span(), name, "close" if match["slash"] else "open", (start, end))


def _pair(tags: list[Tag]) -> None:
    waiting: dict[str, list[Tag]] = {}
    for tag in tags:
        if tag.role == "open":
            waiting.setdefault(tag.name, []).append(tag)
        elif tag.role == "close" and waiting.get(tag.name):
            tag.partner = waiting[tag.name].pop()
            tag.partner.partner = tag
    inside: list[Tag] = []
    for tag in tags:
        while inside and inside[-1].partner and inside[-1].partner.end <= tag.start:
            inside.pop()
        tag.parent = inside[-1] if inside else None
        if tag.partner and tag.role == "open":
            inside.append(tag)
        elif tag.partner:
            tag.crossed = tag.parent is not tag.partner


def attributes_of(tag: Tag, text: Text) -> dict[str, Attribute]:
    found = {}
    if text.rest.startswith("=", *tag.attributes_at):
        return {tag.name: Attribute(tag.attributes_at[0] + 1, tag.attributes_at[1])}
    for match in _ATTRIBUTE.finditer(text.rest, *tag.attributes_at):
        value = (
            match.span(match.lastgroup)
            if match.lastgroup and match.lastgroup != "name"
            else (match.end(),) * 2
        )
        if match["name"][0].isalpha() or match["name"][0] in ":@":
            found[match["name"].lower()] = Attribute(*value)
    return found
