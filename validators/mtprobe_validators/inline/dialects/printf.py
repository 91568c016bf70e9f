"""printf as C and Apple's Foundation read it, and the scanner that its ports share."""

import re
from collections.abc import Mapping
from functools import partial

from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Scan, has
from mtprobe_validators.patterns import lazy_regex

STRAY_PERCENT = "The formatter reads this percent sign as the start of a placeholder"
_POSITION = r"(?:(?P<position>[1-9][0-9]{0,3})\$)?"
_STAR = r"\*(?:[0-9]{1,4}\$)?"
_SIZE = rf"(?:[0-9]{{1,9}}|{_STAR})?(?:\.(?:[0-9]{{1,9}}|{_STAR})?)?"
_LENGTH = r"(?P<length>hh|ll|I64|[hlLqjzZt])?"
_LONG = frozenset({"l", "ll", "q", "j", "z", "t", "I64"})
# The 1$ of %1$s, typed before the percent sign or after the letter.
_POSITION_ASTRAY = lazy_regex(r"(?<![0-9])(?:[1-9]\$|\$[1-9])%[sd@]|%[sd@](?:[1-9]\$|\$[1-9](?![0-9.,]))")
_WITHOUT_ARGUMENT = frozenset("nm")


def grammar(flags: str, length: str, conversions: str, position: str = _POSITION) -> re.Pattern[str]:
    directive = rf"{position}(?P<style>(?:{flags}){{0,6}}{_SIZE}){length}(?P<conversion>{conversions})"
    return lazy_regex(rf"%(?:%|{directive}|(?P<unfinished>[0-9]{{1,4}}\$))?")


def kinds(**letters: str) -> dict[str, str]:
    return {letter: kind for kind, group in letters.items() for letter in group}


_KINDS = kinds(integer="diouxXDUO", float="eEfFgGaA", character="cC", string="s", pointer="p", object="@")
# As msgfmt does, tell signed from unsigned: a large size printed with %d turns negative.
_C_KINDS = _KINDS | dict.fromkeys("ouxX", "unsigned integer")
# Gettext writes the macros of <inttypes.h> as %<PRIu64>.
_C = grammar(r"[-+#0'I ]", _LENGTH, r"[diouxXeEfFgGaAcCsSpm]|<PRI[diouxX](?:(?:LEAST|FAST)?[0-9]++|MAX|PTR)>")
_APPLE = grammar(r"[-+#0']", _LENGTH, r"(?<=#)@\w{1,99}@|arg\b|[@diouxXDUOeEfFgGaAcCsSp]")
# With no syntax given, any printf may be meant: Go's verbs count too, unless they start a word.
# The space flag does not, as some of them throw on it.
_ANY = grammar(
    r"[-+#0',]|<(?!PRI)| (?=q\b)",
    r"(?P<length>hh|ll|I64|[hlLz]|[qjt](?=[diux]\b))?",
    r"(?<=#)@\w{1,99}@|(?<=\$)t[A-Za-z]|[@diuxXfgcs]|[oeEFGaSpvqwrbTm](?![A-Za-z])|<PRI\w{2,9}>",
    # Go's %[1]s; and %,2f is %.2f with a decimal comma, though Java would take it.
    r"(?:(?P<go>\[)?(?P<position>[1-9][0-9]{0,3})(?(go)\]|\$))?(?!,[1-9]f)",
)


def takes_a_word(match: re.Match[str]) -> bool:
    """Whether a space, which is a flag, has made the next word's first letter the conversion."""
    following = match.string[match.end() : match.end() + 1]
    is_word = (
        match[0][-1] not in "sdfuq>" or following in ("'", "’") or (following.isalpha() and following < "ɐ")
    )
    return " " in match[0] and is_word


def is_prose(match: re.Match[str], previous_end: int) -> bool:
    """Whether a percent sign belongs to the words around it, as in "100%ig", "50%-os" and "5 % de"."""
    text, start = match.string, match.start()
    following = text[match.end() : match.end() + 1]
    if " " in match[0]:
        follows_number = start == previous_end or text[max(0, start - 2) : start].rstrip()[-1:].isdigit()
        return follows_number or takes_a_word(match)
    if start == previous_end or not text[start - 1 : start].isdigit():
        return False
    return following.isalpha() or match[0][1] in "-',."


def scan_printf(directives: re.Pattern[str], kind_of: Mapping[str, str], text: str) -> Scan:
    scan = Scan()
    taken, end = 0, -1
    key = "1"
    for match in directives.finditer(text):
        conversion = match["conversion"]
        if match[0] == "%%":
            scan.has_escapes = True
        elif match["unfinished"] or (match["position"] and takes_a_word(match)):
            scan.reject(match, "has no conversion letter")
        elif not conversion or (not match["position"] and is_prose(match, end)):
            scan.stray(match.start(), STRAY_PERCENT, "%%")
        elif conversion[0] == "@" and len(conversion) > 1:
            taken += 1
            scan.add(match, conversion)
        elif conversion not in _WITHOUT_ARGUMENT:
            sequential = not match["position"] and "<" not in match["style"]
            taken += (1 + match["style"].count("*")) * sequential
            key = str(taken) if sequential else match["position"] or key
            scan.add(match, key, _kind(match, kind_of), _style(match), sequential=sequential)
        end = match.end()
    if "$" in text:
        for match in _POSITION_ASTRAY.finditer(text):
            scan.reject(match, "has its number out of place")
    return scan


def _kind(match: re.Match[str], kind_of: Mapping[str, str]) -> str:
    conversion, length = match["conversion"], match["length"]
    if conversion[0] == "<":
        return f"{conversion[5:-1]}-bit {kind_of.get(conversion[4], '')}"
    kind = "date" if len(conversion) == 2 else kind_of.get(conversion, f"%{conversion}")
    if length and kind_of is _C_KINDS and (kind != "float" or length == "L"):
        kind = f"{length.replace('Z', 'z')}-sized {kind}"
    elif (kind == "integer" and length in _LONG) or length == "L" or (kind == "string" and length):
        kind = f"long {kind}"
    return kind + " with a width argument" * match["style"].count("*")


def _style(match: re.Match[str]) -> str:
    if len(match["conversion"]) == 2:
        return ""  # the fields of a date follow the language
    style = match["style"]
    if style:
        style = re.sub(r"[0-9]+\$|['I,<]", "", style)  # digit grouping does too
    return style + match["conversion"].replace("i", "d")


def _scan_c(text: str) -> Scan:
    scan = scan_printf(_C, _C_KINDS, text)
    plain = [found for found in scan.placeholders if found.sequential]
    if plain and any("$" in found.text for found in scan.placeholders):
        reason = "has no number while others have one, and printf cannot mix the two"
        scan.faults += [Fault(found.start, found.end, reason) for found in plain]
        scan.placeholders = [found for found in scan.placeholders if not found.sequential]
    return scan


def _either_is_any_value(source_kind: str, target_kind: str) -> bool:
    """Go's %v prints any value, and its %q and %w print what %s does."""
    return "%v" in (source_kind, target_kind) or {source_kind, target_kind} <= {"%q", "%w", "string"}


def _never(source_kind: str, target_kind: str) -> bool:
    return False


def numbered(text: str, key: str) -> str:
    return f"%{key}${text[1:]}"


C = Dialect("percent", "%", _scan_c, _never, numbered, self_contained=True)
APPLE = Dialect("percent", "%", partial(scan_printf, _APPLE, _KINDS), _never, numbered, self_contained=True)
ANY_PRINTF = Dialect(
    "percent",
    "%",
    partial(scan_printf, _ANY, _KINDS),
    _either_is_any_value,
    numbered,
    mark=has(r"%(?![\s)]|$)"),
    unmistakable=has(r"%(?<![\w%]%)(?:[1-9]\$)?(?:[sd@]|l{1,2}[du])(?![A-Za-z])"),
    self_contained=True,
)
