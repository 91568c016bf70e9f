"""What each HTML element is, for the purpose of comparing two documents."""

import re

# The language of the code in a JSX expression.
EXPRESSION = "expression"
_COMPONENT = "jsx:"


def names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


HEADINGS = names("h1 h2 h3 h4 h5 h6")
LISTS = names("ul ol")
CELLS = names("td th")
BLOCKS = (
    HEADINGS
    | CELLS
    | names(
        "html head body title meta link base address article aside blockquote center details dialog dd div "
        "dl dt fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p pre "
        "search section summary ul table caption colgroup col thead tbody tfoot tr option optgroup frameset "
        "frame script style md-directive md-admonition md-footnote"
    )
)
# These stand in a sentence as one thing, and their contents are not part of it.
EMBEDDED = names("button select datalist textarea svg math video audio iframe object picture canvas map")
VERBATIM_BLOCKS = names("pre script style")
CODE = names("code samp tt")
# Languages differ in what they emphasise and where they break a line, so adding these is no error.
STYLING = names(
    "b strong i em u mark small big sub sup s del ins q cite dfn abbr br span kbd var code nobr font"
)
# These help a script to display properly, and a translation may add or drop them.
TYPOGRAPHIC = names("ruby rb rt rp bdi bdo wbr")
VOID = names("area base br col embed hr img input link meta param source track wbr frame")
OPTIONAL_END = names(
    "html head body p li dt dd option optgroup thead tbody tfoot tr td th caption colgroup rt rp rb"
)
RAW_TEXT = names("script style textarea title xmp iframe noembed noframes")
KNOWN = BLOCKS | EMBEDDED | CODE | STYLING | TYPOGRAPHIC | VOID | RAW_TEXT
KNOWN |= names("a label time data output meter progress slot template noscript strike acronym")

_DESCRIPTIONS = {
    "p": "paragraph",
    "ul": "bulleted list",
    "ol": "numbered list",
    "li": "list item",
    "blockquote": "block quote",
    "pre": "code block",
    "hr": "horizontal rule",
    "table": "table",
    "tr": "table row",
    "tbody": "table body",
    "td": "table cell",
    "th": "header cell",
    "a": "link",
    "img": "image",
    "br": "line break",
    "strong": "bold text",
    "em": "emphasis",
    "s": "strikethrough",
    "code": "inline code",
    "md-footnote": "footnote",
    "md-footnote-ref": "footnote reference",
    "md-directive": "directive",
    "md-admonition": "admonition or tab",
    "#text": "text",
} | {tag: f"level-{tag[1]} heading" for tag in HEADINGS}


def component_tag(name: str) -> str:
    """A JSX component as an element of HTML, whose names have no capitals."""
    return _COMPONENT + re.sub("[A-Z]", lambda capital: f"^{capital[0].lower()}", name)


def is_component(tag: str) -> bool:
    return tag.startswith(_COMPONENT)


def describe(tag: str) -> str:
    if is_component(tag):
        name = re.sub(r"\^(.)", lambda capital: capital[1].upper(), tag.removeprefix(_COMPONENT))
        return f"<{name}> element"
    return _DESCRIPTIONS.get(tag, f"<{tag}> element")
