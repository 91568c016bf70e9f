"""What each HTML element is, for the purpose of comparing two documents."""


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
LISTS = _names("ul ol")
CELLS = _names("td th")
BLOCKS = (
    HEADINGS
    | CELLS
    | _names(
        "html head body title meta link base address article aside blockquote center details dialog dd div "
        "dl dt fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p pre "
        "search section summary ul table caption colgroup col thead tbody tfoot tr option optgroup frameset "
        "frame script style"
    )
)
# These stand in a sentence as one thing, and their contents are not part of it.
EMBEDDED = _names("button select datalist textarea svg math video audio iframe object picture canvas map")
VERBATIM_BLOCKS = _names("pre script style")
CODE = _names("code samp tt")
# Languages differ in what they emphasise and where they break a line, so adding these is no error.
STYLING = _names(
    "b strong i em u mark small big sub sup s del ins q cite dfn abbr br span kbd var code nobr font"
)
# These help a script to display properly, and a translation may add or drop them.
TYPOGRAPHIC = _names("ruby rb rt rp bdi bdo wbr")
VOID = _names("area base br col embed hr img input link meta param source track wbr frame")
OPTIONAL_END = _names(
    "html head body p li dt dd option optgroup thead tbody tfoot tr td th caption colgroup rt rp rb"
)
RAW_TEXT = _names("script style textarea title xmp iframe noembed noframes")
KNOWN = BLOCKS | EMBEDDED | CODE | STYLING | TYPOGRAPHIC | VOID | RAW_TEXT
KNOWN |= _names("a label time data output meter progress slot template noscript strike acronym")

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
    "#text": "text",
} | {tag: f"level-{tag[1]} heading" for tag in HEADINGS}


def describe(tag: str) -> str:
    return _DESCRIPTIONS.get(tag, f"<{tag}> element")
