"""Dollar variables: `$name`, `${name:-default}`, `$(NAME)` and the `$NAME$` of browser extensions."""

import re
from functools import partial

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_VARIABLE = lazy_regex(
    r"""\\\$
      |\$\{(?P<braced>[^{}:]*+)(?::[^{}]*+)?\}
      |\$\((?P<called>[^()$]{1,200}+)\)
      |\$(?P<enclosed>[A-Za-z_][A-Za-z0-9_]*+)\$(?![A-Za-z_{(])
      |\$(?P<bare>[A-Za-z_][A-Za-z0-9_\u00c0-\u024f]*+|[1-9](?![0-9]|[.,][0-9]))
      |\$\{""",
    re.VERBOSE,
)
_TICKER = lazy_regex(r"(?<![A-Za-z$])(?<!\$ )[A-Z]{2,5}(?![A-Za-z])")
_CURRENCIES = frozenset({"US", "USD", "CA", "CAD", "AU", "AUD", "NZ", "HK", "MX", "MXN", "SG"})


def _scan(positional: bool, text: str) -> Scan:
    scan = Scan()
    for match in _VARIABLE.finditer(text):
        bare = match["bare"]
        if match[0] == "${":
            scan.reject(match, "is never closed")
        elif match["enclosed"]:
            scan.add(match, f"${match['enclosed'].upper()}$")
        elif match["called"]:
            scan.add(match, match[0])
        elif match["braced"] is not None:
            scan.add(match, "$" + match["braced"])
        elif bare and bare not in _CURRENCIES and (positional or not bare.isdigit()):
            scan.add(match, "$" + bare)
    return scan


def _scan_with_tickers(text: str, source: Scan) -> Scan:
    """`$tsla` that became TSLA is a share's symbol: nobody puts a lost variable into capitals."""
    scan = _scan(False, text)
    lost = {each.key.upper(): each.key for each in source.placeholders if each.text[1:].islower()}
    for match in _TICKER.finditer(text) if lost else ():
        if (key := lost.get(f"${match[0]}")) and key not in text:
            scan.add(match, key)
    return scan


SHELL = Dialect("dollar", "$", partial(_scan, True))
# Unless the caller says that this is shell, "$5" is money.
NAMED_DOLLAR = Dialect(
    "dollar",
    "$",
    partial(_scan, False),
    scan_translation=_scan_with_tickers,
    mark=has(r"\$(?:\{[^\W\d]|\(\w++\)|[A-Z_]{2,40}+\$|(?<![\w$]\$)[A-Za-z_])"),
    unmistakable=has(r"\$\{[A-Za-z_]\w*+ ?\}"),
)
