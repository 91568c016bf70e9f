"""Ren'Py: text tags such as `{b}` and `{size=+8}`, and `[name]` for a variable."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_TOKEN = lazy_regex(
    r"""\{\{|\[\[
      |\{(?P<tag>\#|/?[^{}=]*+)(?P<argument>[^{}]*+)\}
      |\[(?P<variable>(?:[^\[\]!:]|\[[^\[\]]*+\])*+)(?:!(?P<flags>\w*+))?(?::(?P<format>[^\[\]]*+))?\]
      |[{\[]""",
    re.VERBOSE,
)
_PAIRED = "a|alpha|alt|b|color|cps|font|i|k|noalt|outlinecolor|plain|rb|rt|s|shader|size|u"
_STYLES = frozenset({"b", "i", "u", "s", "rb", "rt"})
# The pace of a line is the translator's to set.
_PAUSES = frozenset({"w", "p", "nw", "fast", "done", "clear"})
_SECONDS = lazy_regex(r"(?:=[0-9]*+\.?[0-9]++)?")
# The value is a matter of looks, and may suit the script.
_ADJUSTABLE = {"size": r"=[-+*]?[0-9.]++", "cps": r"=\*?[0-9.]++", "k": r"=-?[0-9.]++", "font": r"=.+"}


def _scan(text: str) -> Scan:
    scan = Scan()
    opened: list[str] = []
    # A game may define tags of its own.
    paired = {*_PAIRED.split("|"), *re.findall(r"\{/(\w++)\}", text)}
    for match in _TOKEN.finditer(text):
        if match["tag"] is not None:
            _add_tag(match, opened, paired, scan)
        elif match["variable"] is not None:
            # Letter case may change; translation and quoting should not.
            style = re.sub("[ulc]", "", match["flags"] or "") + (match["format"] or "")
            scan.add(match, f"[{match['variable'].strip()}]", style=style, noun="variable")
        elif len(match[0]) == 1:
            scan.stray(match.start(), f"Ren'Py reads a single {match[0]} as the start of code", match[0] * 2)
        else:
            scan.has_escapes = True
    return scan


def _add_tag(match: re.Match[str], opened: list[str], paired: set[str], scan: Scan) -> None:
    name, argument = match["tag"], match["argument"]
    if name == "#":
        scan.add(match, "", optional=True)
    elif name in _PAUSES and _SECONDS.fullmatch(argument):
        scan.add(match, name, noun="tag", if_lost="warning", if_added="warning")
    elif name in _ADJUSTABLE and re.fullmatch(_ADJUSTABLE[name], argument):
        scan.add(match, name, style=argument, noun="tag")
    else:
        is_style = name.removeprefix("/") in _STYLES
        scan.add(match, name + argument, noun="tag", if_added="warning" if is_style else "error")
    if not name.startswith("/"):
        opened += [name] * (name in paired)
    elif not opened or opened.pop() != name[1:]:
        scan.misnest(match, "does not close the tag that is open, so Ren'Py throws")


_TAG = has(rf"\{{(?:/(?:{_PAIRED})|nw|fast|[wp]=[0-9.]++|(?:size|color|cps|image)=[^{{}}]{{1,60}}+)\}}")
# Not a stage direction such as [laughs], a link's text, or an argument in a line of usage.
_VARIABLE = has(
    r"\[(?<![\w\]\[]\[)(?:[a-z][a-z0-9]*+(?:[_.][a-z]|[A-Z][a-z]|![a-z])[\w.!]*+|mc|(?:mc|pov|player)name)\]"
    r"(?![(\[\]:])"
)
_USAGE = has(r"[Uu]sage|(?:^|[\s\[])--?[a-z]|<\w++>|\] \[|^[a-z][\w-]*+ (?:[a-z-]++ )?\[|\{")


RENPY = Dialect(
    "brace",
    "{[",
    _scan,
    mark=lambda source: _TAG(source) or ("[" in source and _VARIABLE(source) and not _USAGE(source)),
    proof=has(r"\{/(?:size|color|cps)\}|\{w=[0-9.]++\}|\{nw\}"),
    displaces=("bracket", "template"),
)
