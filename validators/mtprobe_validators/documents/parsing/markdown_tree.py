"""Markdown or MDX to a tree, by way of HTML that keeps its positions."""

import re

from mtprobe_validators.documents.parsing.directive_lines import find_directives
from mtprobe_validators.documents.parsing.html_tree import build_tree
from mtprobe_validators.documents.parsing.markdown_html import Renderer
from mtprobe_validators.documents.parsing.mdx import MdxReader
from mtprobe_validators.documents.parsing.stand_ins import Rewritten
from mtprobe_validators.documents.parsing.tree import Document
from mtprobe_validators.findings import Side

_FORMULA = re.compile(r"\$(?:\$|(?<![\w$\\]\$)(?=[^\s\d$])[^$\n]{0,200}[^\s$\\/]\$(?![\w$])|[a-zA-Z]\$)")


def has_formulas(text: str) -> bool:
    return bool(_FORMULA.search(text))


def parse_markdown(text: str, side: Side, *, body_start: int, formulas: bool, is_mdx: bool) -> Document:
    """The document after its front matter. Dollar signs delimit `formulas` only where the source has some."""
    start = body_start + text.startswith("\ufeff", body_start)
    stand_ins, refusals = list(find_directives(text, start)), []
    if is_mdx:
        reader = MdxReader(text, stand_ins, formulas=formulas)
        reader.read(start)
        stand_ins, refusals = reader.stand_ins, reader.refusals
    renderer = Renderer(text, Rewritten(text, start, stand_ins), is_mdx=is_mdx)
    root, starts = build_tree("<body>" + renderer.render(formulas=formulas), len(text), renderer.runs)
    unclosed = sorted([*renderer.marker.unclosed, *renderer.open_fences], key=lambda item: item.start)
    return Document(
        text, side, root, starts, unclosed, is_markdown=True, extents=renderer.extents, refusals=refusals
    )
