"""What is left in a translation of a placeholder that its formatter no longer reads."""

import re
from collections import Counter

from mtprobe_validators.inline.dialects.grammar import Placeholder
from mtprobe_validators.inline.disguises import undisguised
from mtprobe_validators.inline.sheet import Range, Sheet, without_placeholders
from mtprobe_validators.patterns import lazy_regex

# Each costs a search of the text.
_MOST_COPIES = 20
# Of an alphabet, from Latin to Arabic. A single Han character or Hangul syllable is a word.
_LONE_LETTER = lazy_regex(r"(?=[a-\u06ff])[^\W\d_](?![^\W\d_])")


def find_remains(old: Placeholder, text: str) -> Range | None:
    """The placeholder pulled apart by spaces, with the wrong brackets, or typed right to left."""
    if len(old.text) > 100 or old.label:
        return None
    pieces = [re.escape(piece) for piece in re.findall(r"[^\W\d]+|[0-9]+|\S", old.text)]
    word_ends = "" if old.text == r"\n" else "(?<![A-Za-z](?=[A-Za-z]))"
    shapes = [r"[%{\\]?" + r"\s{0,2}".join(pieces) + r"\}?" + word_ends]
    if named := re.fullmatch(r"[%$]?[{(]+\s*([\w.$-]+)\s*[})]+([sd]?)", old.text):
        name, letter = re.escape(named[1]), r"(?: ?[sd]\b)?" if named[2] else ""
        opener, closer = r"(?:[%$] ?)?[{(\[](?: ?[{(]){0,2} ?", r" ?[})\]](?: ?\}){0,2}"
        shapes += [rf"{opener}{name}\b(?:{closer}{letter})?%?", rf"(?:[%$]|\b){name}[}})]{{1,3}}{letter}"]
        shapes.append(rf"[%$]{name}\b")
    elif named := re.fullmatch(r"(%%?)(\w{2,}+)\1", old.text):
        shapes.append(rf"%{{0,2}} ?{named[2]} ?%%?|%%? ?{named[2]}\b")
    elif old.text.startswith("@") and "." in (key := old.text.partition(":")[2]):
        shapes.append(rf"[@＠]?(?:[.．]?\w{{0,12}}[:：]{{1,2}})? ?{re.escape(key)}")
    elif old.text.startswith("%"):
        shapes.append(rf"(?<![A-Za-z0-9])(?:{re.escape(old.text[1:])}%|{re.escape(old.text[::-1])})")
    for shape in shapes:
        if match := re.search(shape, text):
            return match.span()
    return None


def with_garbled_letter(remains: Range, old: Placeholder, text: str) -> Range:
    """In `%1$с`, the Cyrillic letter stands for the `s`. A fix must not leave it behind."""
    start, end = remains
    lacks_letter = old.text[-1].isalpha() and not text[end - 1].isalpha()
    return (start, end + 1) if lacks_letter and _LONE_LETTER.match(text, end) else remains


def is_garbled(old: Placeholder, sheet: Sheet) -> bool:
    """Whether a placeholder that could have been left out was meant to be there."""
    text = without_placeholders(sheet.hypothesis.visible, sheet.hypothesis.placeholders)
    text, name = undisguised(text), old.text.strip(":%${} ")
    is_bare = len(name) > 3 and name.isidentifier() and name not in sheet.source.rest.replace(old.text, "")
    return bool(find_remains(old, text) or (is_bare and re.search(rf"\b{name}\b", text)))


def damaged_copies(expected: list[Placeholder], found: list[Placeholder], sheet: Sheet) -> list[Placeholder]:
    """A value that the source shows twice may be shown once, but not once and a half."""
    kept = Counter(each.key for each in found)
    fewer = Counter(each.key for each in expected) - kept
    copies = list({each.key: each for each in expected if fewer[each.key] and kept[each.key]}.values())
    if not copies:
        return []
    rest = undisguised(without_placeholders(sheet.hypothesis.visible, found))
    return [each for each in copies[:_MOST_COPIES] if find_remains(each, rest)]
