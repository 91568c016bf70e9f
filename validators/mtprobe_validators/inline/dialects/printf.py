"""printf as C, Apple's Foundation and Java (so Android) read it."""

import re
from collections.abc import Mapping
from functools import partial

from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Scan

STRAY_PERCENT = "The formatter reads this percent sign as the start of a placeholder"
_POSITION = r"(?:(?P<position>[1-9][0-9]{0,3})\$)?"
_STAR = r"\*(?:[0-9]{1,4}\$)?"
_SIZE = rf"(?:[0-9]{{1,9}}|{_STAR})?(?:\.(?:[0-9]{{1,9}}|{_STAR})?)?"
_LENGTH = r"(?P<length>hh|ll|I64|[hlLqjzt])?"
_LONG = frozenset({"l", "ll", "q", "j", "z", "t", "I64"})


def _grammar(flags: str, length: str, conversions: str, position: str = _POSITION) -> re.Pattern[str]:
    # The space flag is left out: in real strings "% d" is prose, or a placeholder pulled apart.
    directive = rf"{position}(?P<style>[{flags}]{{0,6}}{_SIZE}){length}(?P<conversion>{conversions})"
    return re.compile(rf"%(?:%|{directive}|(?P<unfinished>[0-9]{{1,4}}\$))?")


def _kinds(**letters: str) -> dict[str, str]:
    return {letter: kind for kind, group in letters.items() for letter in group}


_C_KINDS = _kinds(integer="diouxXDUO", float="eEfFgGaA", character="cC", string="s", pointer="p", object="@")
_JAVA_KINDS = _kinds(integer="doxX", float="eEfgGaA", character="cC", string="sS", boolean="bB")
_C = _grammar(r"-+#0'I", _LENGTH, r"[diouxXeEfFgGaAcCsSpm]")
_APPLE = _grammar(r"-+#0'", _LENGTH, r"(?<=#)@\w{1,99}@|arg\b|[@diouxXDUOeEfFgGaAcCsSp]")
_JAVA = _grammar(r"-+#0,(<", "(?P<length>)", r"[tT][A-Za-z]|[bBhHsScCdoxXeEfgGaAn]")
# With no syntax given, any printf may be meant: Go's verbs count too, unless they start a word.
_ANY = _grammar(
    r"-+#0',<",
    r"(?P<length>hh|ll|I64|[hlLz]|[qjt](?=[diux]\b))?",
    r"(?<=#)@\w{1,99}@|(?<=\$)t[A-Za-z]|[@diuxXfgcs]|[oeEFGaSpvqwrbTm](?![A-Za-z])",
    # Go's %[1]s; and %,2f is %.2f with a decimal comma, though Java would take it.
    r"(?:(?P<go>\[)?(?P<position>[1-9][0-9]{0,3})(?(go)\]|\$))?(?!,[1-9]f)",
)
_ILLEGAL_IN_JAVA = re.compile(
    r"""%(?:[0-9]+\$)?+(?:
        [^.]*\.[0-9]*[doxXc]             # precision on a whole number
       |[-<]*[+\#0,(][^a-zA-Z]*[sSc]     # a number's flag on text
       |[+\#,(<]*[-0][-+\#0,(<]*[.a-zA-Z].*  # padding without a width
    )""",
    re.VERBOSE,
)
# The 1$ of %1$s, typed before the percent sign or after the letter.
_POSITION_ASTRAY = re.compile(r"(?<![0-9])(?:[1-9]\$|\$[1-9])%[sd@]|%[sd@](?:[1-9]\$|\$[1-9](?![0-9.,]))")
_WITHOUT_ARGUMENT = frozenset("nm")


def is_prose(match: re.Match[str], previous_end: int) -> bool:
    """Whether a percent sign belongs to the number before it, as in "100%ig" and "50%-os"."""
    text, start = match.string, match.start()
    if start == previous_end or not text[start - 1 : start].isdigit():
        return False
    return text[match.end() : match.end() + 1].isalpha() or match[0][1] in "-',."


def _scan(grammar: re.Pattern[str], kinds: Mapping[str, str], may_mix: bool, text: str) -> Scan:
    scan = Scan()
    taken = end = 0
    key = "1"
    for match in grammar.finditer(text):
        conversion = match["conversion"]
        if match[0] == "%%":
            scan.has_escapes = True
        elif match["unfinished"]:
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
            scan.add(match, key, _kind(match, kinds), _style(match), sequential=sequential)
        end = match.end()
    if "$" in text:
        for match in _POSITION_ASTRAY.finditer(text):
            scan.reject(match, "has its number out of place")
    if not may_mix:
        _reject_mixing(scan)
    return scan


def _kind(match: re.Match[str], kinds: Mapping[str, str]) -> str:
    conversion, length = match["conversion"], match["length"]
    kind = "date" if len(conversion) == 2 else kinds.get(conversion, f"%{conversion}")
    if (kind == "integer" and length in _LONG) or length == "L" or (kind == "string" and length):
        kind = f"long {kind}"
    return kind + " with a width argument" * match["style"].count("*")


def _style(match: re.Match[str]) -> str:
    if len(match["conversion"]) == 2:
        return ""  # the fields of a date follow the language
    style = match["style"]
    if style:
        style = re.sub(r"[0-9]+\$|['I,<]", "", style)  # digit grouping does too
    return style + match["conversion"].replace("i", "d")


def _reject_mixing(scan: Scan) -> None:
    plain = [found for found in scan.placeholders if found.sequential]
    if plain and any("$" in found.text for found in scan.placeholders):
        reason = "has no number while others have one, and printf cannot mix the two"
        scan.faults += [Fault(found.start, found.end, reason) for found in plain]
        scan.placeholders = [found for found in scan.placeholders if not found.sequential]


def _scan_java(text: str) -> Scan:
    """Where C ignores a flag that makes no sense, Java throws."""
    scan = _scan(_JAVA, _JAVA_KINDS, True, text)
    legal: list[Placeholder] = []
    for found in scan.placeholders:
        if _ILLEGAL_IN_JAVA.fullmatch(found.text) or (not legal and "<" in found.text):
            scan.faults.append(
                Fault(found.start, found.end, "has a flag or precision that Java rejects here")
            )
        else:
            legal.append(found)
    scan.placeholders = legal
    return scan


def _never(source_kind: str, target_kind: str) -> bool:
    return False


def _java_accepts(source_kind: str, target_kind: str) -> bool:
    return target_kind == "string"


def _numbered(text: str, key: str) -> str:
    return f"%{key}${text[1:]}"


C = Dialect("percent", partial(_scan, _C, _C_KINDS, False), _never, _numbered)
APPLE = Dialect("percent", partial(_scan, _APPLE, _C_KINDS, True), _never, _numbered)
ANDROID = Dialect("percent", _scan_java, _java_accepts, _numbered)
ANY_PRINTF = Dialect("percent", partial(_scan, _ANY, _C_KINDS, True), _never, _numbered)
