"""Character references. A language may swap one for its character, but not pull it apart."""

from mtprobe_validators.findings import in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import Sheet, shown
from mtprobe_validators.patterns import lazy_regex

REFERENCE = lazy_regex(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_SPACED = lazy_regex(r"& ?(?:amp;)?(?:[A-Za-z][A-Za-z0-9]{1,31}|# ?[0-9]{1,7})[ \xa0\u202f]?[;；]")


def check_references(sheet: Sheet) -> None:
    expected = list(REFERENCE.finditer(sheet.source.rest))
    known = {match[0] for match in expected}
    for match in _SPACED.finditer(sheet.hypothesis.rest) if known else ():
        meant = "".join(match[0].split()).replace("；", ";")
        if meant not in known and meant != "&amp;":
            meant = meant.replace("amp;", "", 1)
        if meant in known and match[0] != meant and match[0] not in sheet.source.raw:
            message = f"{shown(match[0])} is shown as it is; the source has {shown(meant)}."
            span = in_hypothesis(*match.span())
            sheet.report(rules.BROKEN_TAG.finding(message, span, expected=meant, found=match[0], fix=meant))
    sheet.source.mask(match.span() for match in expected)
    sheet.hypothesis.mask(match.span() for match in REFERENCE.finditer(sheet.hypothesis.rest))
