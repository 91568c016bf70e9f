from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st

from mtprobe_validators.documents.parsing import markdown_html
from mtprobe_validators.documents.parsing.markdown_tree import parse_markdown

PIECES = [
    *("word", "é", "文", " ", " ", "\u00a0", "\t", "\n", "\r\n", "\n\n", "\n- ", "\n  ", "\n> ", "\0"),
    *("*", "**", "_", "`", "`a  b`", "*a*", "**b**", "[", "](x)", "[c](y)", "![i](z)", "&amp;", "&#13;"),
    *("<", "\\", "www.a.bc", "a@b.c", "{r}", "<b>", "</b>", "<div translate=no>", "\n\n!!! a\n    "),
]


def parsed(text):
    page = parse_markdown(text, "source", body_start=0, formulas=False, is_mdx=False)
    return repr(page.root), page.extents, page.block_starts, page.unclosed


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
@example("Use `a` *now*`b`, [**as** `c`](d)\nsays.\n\n- one *two*\n- three\n")
def test_the_short_way_gives_the_tree_that_html_would(text):
    direct = parsed(text)
    with patch.object(markdown_html, "plain_run", return_value=None):
        assert direct == parsed(text)
