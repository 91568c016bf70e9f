"""What tags hold: other tags in the right order, some text, or content that must not change."""

from collections import Counter

from mtprobe_validators.findings import Impact, in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.names import names
from mtprobe_validators.inline.sheet import Range, Sheet, Text, shown
from mtprobe_validators.inline.tags.attributes import structure_of
from mtprobe_validators.inline.tags.scanner import FORMATTING, Tag
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

Pairs = list[tuple[Tag, Tag]]

_PROTECTED = names("code pre samp script style xliff:g ph bpt ept it")
_CONTAINERS = names("ul ol dl table thead tbody tfoot tr select ruby")
# XLIFF writes a pair as two elements, tied by an id.
_OPENER_OF = {"ept": "bpt", "ex": "bx", "ec": "sc"}
_NOT_BLANK = lazy_regex(r"\S")


def check_nesting(pairs: Pairs, expected: list[Tag], found: list[Tag], sheet: Sheet) -> None:
    """Report the first tag that is out of place; whatever follows is out of place because of it."""
    problem = None if any(tag.crossed for tag in expected) else _misplaced(pairs, found)
    if not (problem or _early_end(expected, sheet.source)):
        problem = _early_end(found, sheet.hypothesis)
    if problem:
        tag, reason = problem
        text = sheet.hypothesis.raw[tag.start : tag.end]
        sheet.report(
            rules.TAG_NESTING.finding(
                f"{shown(text)} {reason}.", in_hypothesis(tag.start, tag.end), found=text
            )
        )


def _misplaced(pairs: Pairs, found: list[Tag]) -> tuple[Tag, str] | None:
    return (
        next(((tag, "closes while a tag inside it is still open") for tag in found if tag.crossed), None)
        or next(
            ((new, "comes after its closing tag") for old, new in pairs if old.partner and not new.partner),
            None,
        )
        or next(
            ((new, "has left its place in the structure") for old, new in pairs if _moved(old, new)), None
        )
    )


def _moved(old: Tag, new: Tag) -> bool:
    before, after = old.parent and old.parent.name, new.parent and new.parent.name
    return before != after and (before in _CONTAINERS or (after == new.name == "a"))


def _early_end(tags: list[Tag], text: Text) -> tuple[Tag, str] | None:
    begun = set()
    for tag in tags:
        if tag.role != "close" and (tag.name in _OPENER_OF or tag.name in _OPENER_OF.values()):
            attributes = structure_of(tag, text)
            name = (
                attributes.get("startref")
                or attributes.get("rid")
                or attributes.get("i")
                or attributes.get("id")
            )
            if tag.name not in _OPENER_OF:
                begun |= {(tag.name, name), (tag.name, attributes.get("id"))}
            elif (_OPENER_OF[tag.name], name) not in begun:
                return tag, "comes before the tag that it ends"
    return None


def check_contents(pairs: Pairs, sheet: Sheet) -> None:
    """Also masks protected content, which is no prose."""
    held = [(old, new, _inside(old), _inside(new)) for old, new in pairs if old.partner and new.partner]
    protected = []
    reach = 0
    for old, new, before, after in sorted(held, key=lambda each: each[2]):
        if before[0] < reach:
            continue
        if _is_protected(old, sheet.source):
            protected.append((before, after))
            reach = before[1]
        elif _NOT_BLANK.search(sheet.source.raw, *before) and not _NOT_BLANK.search(
            sheet.hypothesis.raw, *after
        ):
            text = sheet.hypothesis.raw[new.start : new.end]
            message = f"{shown(text)} no longer holds any text; put it around the translation of its content."
            impact: Impact | None = "cosmetic" if old.name in FORMATTING else None
            span = in_hypothesis(new.start, after[1])
            sheet.report(rules.EMPTIED_TAG.finding(message, span, found=text, impact=impact), before)
    if protected:
        _check_protected(protected, sheet)


def _inside(tag: Tag) -> Range:
    return tag.end, tag.partner.start if tag.partner else tag.end


def _is_protected(tag: Tag, text: Text) -> bool:
    if tag.name in _PROTECTED:
        return True
    attributes = structure_of(tag, text)
    return (
        attributes.get("translate") == "no"
        or attributes.get("mtype") == "protected"
        or "notranslate" in attributes.get("class", "").split()
    )


def _check_protected(protected: list[tuple[Range, Range]], sheet: Sheet) -> None:
    """Two `<code>` elements may change places, so contents are matched by their text."""
    sources, targets = [before for before, _ in protected], [after for _, after in protected]
    lost = _absent(sources, sheet.source, targets, sheet.hypothesis)
    changed = _absent(targets, sheet.hypothesis, sources, sheet.source)
    for before, after in zip(lost, changed, strict=True):
        expected, found = sheet.source.raw[slice(*before)], sheet.hypothesis.raw[slice(*after)]
        # A placeholder that is damaged in there has a finding that says more.
        if _only_placeholders(before, sheet.source) and found.strip() and _is_blamed(before, sheet):
            continue
        message = f"{shown(expected)} is protected by its tag, and must stay as it is."
        finding = rules.CHANGED_CODE.finding(
            message,
            in_hypothesis(*after),
            expected=expected,
            found=found,
            fix=sheet.restoration(before, after),
        )
        sheet.report(finding, (before[0] - 1, before[1]))
    sheet.source.mask(sources)
    sheet.hypothesis.mask(targets)


def _only_placeholders(where: Range, text: Text) -> bool:
    return not text.rest[slice(*where)].replace(MASK, "").strip()


def _is_blamed(where: Range, sheet: Sheet) -> bool:
    return any(origin and where[0] <= origin[0] < where[1] for _, origin in sheet.reports[:50])


def _content(where: Range, text: Text) -> str:
    """Quotation marks around a placeholder follow the language."""
    content = text.canonical(*where).strip()
    bare = content.strip("\"'“”„‘’«»「」 \xa0")
    return bare if bare.startswith(MASK) and bare.endswith(MASK) else content


def _absent(ranges: list[Range], text: Text, others: list[Range], other_text: Text) -> list[Range]:
    available = Counter(_content(where, other_text) for where in others)
    absent = []
    for where in ranges:
        content = _content(where, text)
        available[content] -= 1
        if available[content] < 0:
            absent.append(where)
    return absent
