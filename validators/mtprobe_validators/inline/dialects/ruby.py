"""Ruby I18n: `%{name}` and `%<name>.2f`."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_TOKEN = lazy_regex(
    r"""%%
      |%\{(?P<name>[^{}]*+)\}
      |%<(?P<typed>[^<>%]*+)>(?P<style>[-+\#0-9.]{0,12}(?P<conversion>[bBdiouxXeEfgGcps]))?
      |%\{""",
    re.VERBOSE,
)


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _TOKEN.finditer(text):
        if match["name"] is not None:
            scan.add(match, match["name"])
            scan.reject_clinging_braces(match)
        elif match["conversion"]:
            scan.add(match, match["typed"], "" if match["conversion"] in "sp" else "number", match["style"])
        elif match[0] != "%%":
            scan.reject(match, "is unfinished")
    return scan


def _accepts(source_kind: str, target_kind: str) -> bool:
    return not target_kind


RUBY = Dialect(
    "variable",
    "%",
    _scan,
    _accepts,
    mark=has(r"%(?:\{\w++\}|<\w++>[-+#0-9.]{0,12}[a-z])"),
    unmistakable=has(r"%(?<![\w%]%)\{\w++\}"),
    self_contained=True,
)
