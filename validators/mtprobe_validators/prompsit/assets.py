"""The inline assets that the official scorer sees in a text. What it overlooks, this overlooks too."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mtprobe_validators.prompsit.icu import Block

Kind = Literal["icu", "xliff", "html", "markdown", "printf", "variable", "dnt"]

_HTML_NAMES = (
    "b|i|u|em|strong|a|code|span|font|tt|sup|sub|big|small|h1|h2|p|li|ul|ol|div|bold|annotation|emph|ahelp"
    "|link|item|alt|variable|menuitem|embedvar|switchinline|caseinline|defaultinline"
)
_XLIFF_PAIR = re.compile(r"<(/?)(xliff:g)\b[^<>]*(?<!/)>", re.IGNORECASE)
_XLIFF_EMPTY = re.compile(r"<xliff:g\b[^<>]*/>|<ph\b(?=[^<>]*\bname=)[^<>]*/>", re.IGNORECASE)
_XLIFF_IGNORED = re.compile(r'(?<!\s)\s+(?:id|example)\s*=\s*"[^"]*"', re.IGNORECASE)
_HTML_PAIRS = (
    re.compile(rf"<(/?)({_HTML_NAMES})(?:\s[^<>]*)?>", re.IGNORECASE),
    re.compile(rf"&lt;(/?)({_HTML_NAMES})(?:\s(?:(?!&[lg]t;).)*)?&gt;", re.IGNORECASE),
)
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r'(?<![\w:-])([\w:-]+)\s*=\s*"([^"]*)"')
_TRANSLATABLE_ATTRIBUTES = {"name", "title", "alt", "label", "aria-label"}
_MARKDOWN = (
    re.compile(r"\[[^\[\]]+\]\([^()]+\)"),
    re.compile(r"`[^`\n]+`"),
    re.compile(r"\*\*[^*]+\*\*"),
)
_PLACEHOLDER = re.compile(
    r"(?P<printf>%(?:\d+\$)?(?:\.\d+)?[sdfeEgGxXc]|%\d+(?![\w$]))"
    r"|\{\d+\}|%[A-Z][A-Z0-9_]+|\$\(\w+\)|\{\{\s*[\w.]+\s*\}\}|\{[A-Za-z_]\w*\}|\$[A-Za-z_]\w*"
)
_ADDRESS = re.compile(r"""https?://[^\s<>"')]+|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+""")


class Asset(NamedTuple):
    """Two assets are the same if their `identity` is."""

    kind: Kind
    start: int
    raw: str
    identity: str
    paired: bool = False
    attributes: tuple[tuple[str, str], ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.raw)


def extract_assets(text: str, blocks: tuple[Block, ...]) -> list[Asset]:
    """The assets of `text`, whose outermost ICU blocks are `blocks`, class by class."""
    assets = [Asset("icu", b.start, text[b.start : b.end], b.shape()) for b in blocks if b.closed]
    outside_icu = _blanked(text, assets)
    markup = [*_tags(outside_icu), *(a for p in _MARKDOWN for a in _literal("markdown", p, text))]
    placeholders = [
        Asset("printf" if match["printf"] else "variable", match.start(), match[0], match[0])
        for match in _PLACEHOLDER.finditer(outside_icu)
    ]
    addresses = _literal("dnt", _ADDRESS, _blanked(text, markup)) if "@" in text or "://" in text else []
    return [*assets, *markup, *placeholders, *addresses]


def _literal(kind: Kind, pattern: re.Pattern[str], text: str) -> list[Asset]:
    return [Asset(kind, match.start(), match[0], match[0]) for match in pattern.finditer(text)]


def _blanked(text: str, assets: list[Asset]) -> str:
    if not assets:
        return text
    characters = list(text)
    for asset in assets:
        characters[asset.start : asset.end] = " " * len(asset.raw)
    return "".join(characters)


def _tags(text: str) -> Iterator[Asset]:
    if "<" not in text and "&lt;" not in text:
        return
    yield from (_xliff(tag, paired=True) for tag in _outermost_pairs(_XLIFF_PAIR, text))
    yield from (_xliff(tag, paired=False) for tag in _XLIFF_EMPTY.finditer(text))
    yield from _literal("html", _LINE_BREAK, text)
    for pattern in _HTML_PAIRS:
        yield from map(_html, _outermost_pairs(pattern, text))


def _outermost_pairs(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Each opening tag with the next closing tag of its name. Whatever lies between is passed over."""
    tags = list(pattern.finditer(text))
    last_closing = {tag[2].lower(): tag.start() for tag in tags if tag[1]}
    opening = None
    for tag in tags:
        name = tag[2].lower()
        if opening is None:
            opening = tag if not tag[1] and tag.start() < last_closing.get(name, -1) else None
        elif tag[1] and name == opening[2].lower():
            yield from (opening, tag)
            opening = None


def _xliff(tag: re.Match[str], *, paired: bool) -> Asset:
    raw = tag[0]
    identity = raw if raw[1:3].lower() == "ph" else _XLIFF_IGNORED.sub("", raw).lower()
    return Asset("xliff", tag.start(), raw, identity, paired, _attributes(raw))


def _html(tag: re.Match[str]) -> Asset:
    attributes = _attributes(tag[0])
    identity = f"{tag[0][0]}{tag[2]} {attributes}" if attributes else tag[0]
    return Asset("html", tag.start(), tag[0], identity, True, attributes)


def _attributes(raw: str) -> tuple[tuple[str, str], ...]:
    found = _ATTRIBUTE.findall(raw) if "=" in raw else ()
    return tuple(sorted((name, "" if name in _TRANSLATABLE_ATTRIBUTES else value) for name, value in found))
