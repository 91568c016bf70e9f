"""The lines that site generators act on: admonitions, tabs, includes and shortcodes."""

import re
from collections.abc import Iterator

from mtprobe_validators.documents.parsing.elements import names
from mtprobe_validators.documents.parsing.stand_ins import AS_BLOCK, AS_CONTAINER, StandIn, start_tag

DIRECTIVE = "md-directive"
# A directive with the indented blocks that it holds.
ADMONITION = "md-admonition"
SYNTAX = "data-mtprobe-syntax"
TITLE = "data-mtprobe-title"

# The kinds of admonition that generators draw without being set up for them.
ADMONITIONS = names(
    "note abstract info tip success check question warning failure danger bug example quote attention "
    "caution error hint important seealso todo"
)
# MyST writes directives as code fences. These hold Markdown, and all others hold code.
_HOLDS_PROSE = ADMONITIONS | names(
    "admonition dropdown toggle topic sidebar margin epigraph tab tab-set tab-item card grid grid-item "
    "grid-item-card table list-table glossary exercise solution figure image versionadded versionchanged "
    "deprecated only container div rubric"
)
_TAKES_NO_TITLE = names("figure image grid versionadded versionchanged deprecated only container div include")

_LINE = re.compile(r"[\r\n][ \t>]*+((?:[-*+] ++|\d++[.)] ++)?)([`~:/!?={(\[-][^\r\n]*+)")
_FENCE = re.compile(r"(`{3,}+(?!.*`)|~{3,}+)\s*+(.*)")
_MYST = re.compile(r"(?P<syntax>[`~:]{3,}+\s*+\{(?P<name>[\w-]+)\})(?P<title>.*)")
_OPTION = re.compile(r"(?P<syntax>:(?:alt|title|caption):)(?P<title>.*)|:[\w-]+:(?: .*)?")
_CONTAINER = re.compile(r'(?P<syntax>(?:!!!|\?\?\?\+?) ?\w[\w -]*+|===[!+]?(?= +"))(?P<title>.*)')
_FORMS = tuple(
    map(
        re.compile,
        (
            # PyMdown's blocks. The title of `html` is a selector.
            r"/{3,}+ *+html\b.*",
            r"(?P<syntax>/{3,}+ *+[\w-]*+)(?: *+\|(?P<title>.*))?",
            # Docusaurus and VitePress; then mkdocstrings and Pandoc, which have no titles.
            r"(?P<syntax>:{3,}+ *+[\w-]++)(?P<title>[ \[{].*)?",
            r":{3,}+.*",
            # Includes, shortcodes, template tags, MyST's labels and tables of contents.
            r"\{\*.*\*\}|\{!.*!\}|\{\{ *+#\w.*\}\}|-+8<-+.*",
            r"\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}",
            r"\([\w:.-]+\)=|\[TOC\]|\[\[_?(?:toc|TOC)_?\]\]",
        ),
    )
)
_SHOWN = re.compile(
    r'\b(title|caption|alt|label|text|summary|description|heading|header|tabName)="([^"]*)"'
    r'|(?<=\btab name)="([^"]*)"|(?<=\btab )"([^"]*)"|(?<=\bdetails )"([^"]*)"'
)


def find_directives(text: str, start: int) -> Iterator[StandIn]:
    """Each is a block of its own, with or without blank lines around it."""
    code_fence, prose_fences, options_at = "", [""], -2
    # A pattern that opens with the line break is found many times faster.
    for line in _LINE.finditer(f"\n{text[start:]}"):
        at, end = start + line.start(2) - 1, start + line.end() - 1
        written = line[2].rstrip()
        fence = _FENCE.fullmatch(written)
        if code_fence:
            code_fence = "" if fence and not fence[2] and fence[1].startswith(code_fence) else code_fence
            continue
        myst = _MYST.fullmatch(written)
        if fence and myst and myst["name"] in _HOLDS_PROSE:
            prose_fences.append(fence[1])
        elif fence and not fence[2] and prose_fences[-1] and fence[1].startswith(prose_fences[-1]):
            prose_fences.pop()
        elif fence:
            code_fence = fence[1]
            continue
        elif line[1]:
            continue
        option = _OPTION.fullmatch(written) if 0 <= line.start() - options_at <= 1 else None
        container = _CONTAINER.fullmatch(written)
        if form := myst or option or fence or container or _other_form(written):
            yield StandIn(at, end, AS_CONTAINER if container else AS_BLOCK, _element(form, at))
            options_at = line.end() if myst or option else -1


def without_captions(shortcode: str) -> str:
    """A shortcode stays as it is, but for the words that it displays."""
    return _SHOWN.sub(lambda shown: f'{shown[1] or ""}=""', shortcode) if '"' in shortcode else shortcode


def _other_form(line: str) -> re.Match[str] | None:
    for form in _FORMS:
        if match := form.fullmatch(line):
            return match
    return None


def _element(form: re.Match[str], at: int) -> str:
    parts = form.groupdict()
    if parts.get("syntax") and parts.get("name") not in _TAKES_NO_TITLE:
        syntax, title = parts["syntax"], (parts["title"] or "").strip()
        if len(title) > 1 and title[0] + title[-1] in ('""', "[]"):
            title = title[1:-1]
        elif title.startswith("{"):
            syntax, title = syntax + without_captions(title), _captions(title)
    else:
        syntax, title = without_captions(form[0]), _captions(form[0])
    return f"{start_tag(DIRECTIVE, at, {SYNTAX: syntax.strip(), TITLE: title})}</{DIRECTIVE}>"


def _captions(shortcode: str) -> str:
    found = _SHOWN.finditer(shortcode) if '"' in shortcode else ()
    return " ".join(shown[shown.lastindex or 0] for shown in found)
