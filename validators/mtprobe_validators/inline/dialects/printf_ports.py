"""printf as Java (so Android), PHP and Go read it."""

import re
from functools import partial

from mtprobe_validators.inline.dialects.grammar import Dialect, Fault, Placeholder, Scan
from mtprobe_validators.inline.dialects.printf import grammar, kinds, numbered, scan_printf
from mtprobe_validators.patterns import lazy_regex

_NO_LENGTH = "(?P<length>)"
_JAVA = grammar(r"[-+#0,(< ]", _NO_LENGTH, r"[tT][A-Za-z]|[bBhHsScCdoxXeEfgGaAn]")
_JAVA_KINDS = kinds(integer="doxX", float="eEfgGaA", character="cC", string="sS", boolean="bB")
_ILLEGAL_IN_JAVA = lazy_regex(
    r"""%(?:[0-9]+\$)?+(?:
        [^.]*\.[0-9]*[doxXc]             # precision on a whole number
       |[-<]*[+\#0,(\ ][^a-zA-Z]*[sSc]   # a number's flag on text
       |[+\#,(<]*[-0][-+\#0,(<]*[.a-zA-Z].*  # padding without a width
       |[^.]*\.[^0-9].*                  # a point without a precision
    )""",
    re.VERBOSE,
)
_PHP = grammar(r"[-+0 ]|'.", "(?:l?(?P<length>))", r"[bcdeEfFgGhHosuxX]")
_PHP_KINDS = kinds(integer="bdouxX", float="eEfFgGhH", character="c", string="s")
_GO = grammar(r"[-+#0 ]", rf"(?:\[(?P<position>[1-9][0-9]?)\])?{_NO_LENGTH}", r"[vTtbcdoOqxXUeEfFgGspw]", "")
_GO_KINDS = kinds(integer="bcdoOUxX", float="eEfFgG", string="sq", value="vw")


def _scan_java(text: str) -> Scan:
    """Where C ignores a flag that makes no sense, Java throws."""
    scan = scan_printf(_JAVA, _JAVA_KINDS, text)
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


def _java_accepts(source_kind: str, target_kind: str) -> bool:
    return target_kind == "string"


def _php_accepts(source_kind: str, target_kind: str) -> bool:
    return target_kind == "string" or (source_kind, target_kind) == ("integer", "float")


def _scan_go(text: str) -> Scan:
    """After `%[2]s`, a verb without a number takes the third argument."""
    scan = scan_printf(_GO, _GO_KINDS, text)
    if "[" in text and not all(each.sequential for each in scan.placeholders):
        last = 0
        for index, each in enumerate(scan.placeholders):
            last = last + 1 if each.sequential else int(each.key)
            scan.placeholders[index] = each._replace(key=str(last), sequential=False)
    return scan


def _go_accepts(source_kind: str, target_kind: str) -> bool:
    return "value" in (source_kind, target_kind)


def _go_numbered(text: str, key: str) -> str:
    return f"{text[:-1]}[{key}]{text[-1]}"


ANDROID = Dialect("percent", "%", _scan_java, _java_accepts, numbered, self_contained=True)
PHP = Dialect(
    "percent", "%", partial(scan_printf, _PHP, _PHP_KINDS), _php_accepts, numbered, self_contained=True
)
GO = Dialect(
    "percent", "%", _scan_go, _go_accepts, _go_numbered, uses_every_argument=True, self_contained=True
)
