"""The checks of markup, each run only where one of its signs is."""

from mtprobe_validators.inline.addresses import check_addresses
from mtprobe_validators.inline.markdown.code import check_code_spans
from mtprobe_validators.inline.markdown.emphasis import check_emphasis
from mtprobe_validators.inline.markdown.links import check_links
from mtprobe_validators.inline.sheet import Sheet
from mtprobe_validators.inline.tags.compare import check_tags
from mtprobe_validators.inline.tags.references import check_references

# In CommonMark's order of precedence.
_CHECKS = (
    (("`",), check_code_spans),
    (("<", "&lt;"), check_tags),
    (("](", "]["), check_links),
    (("/", "@", "www."), check_addresses),
    (("&",), check_references),
    (("*", "_", "~~"), check_emphasis),
)
MARKUP_SIGNS = tuple(sign for signs, _ in _CHECKS for sign in signs)


def check_markup(sheet: Sheet) -> None:
    both = sheet.source.rest + sheet.hypothesis.rest
    for signs, check in _CHECKS:
        for sign in signs:
            if sign in both:
                check(sheet)
                both = sheet.source.rest + sheet.hypothesis.rest
                break
