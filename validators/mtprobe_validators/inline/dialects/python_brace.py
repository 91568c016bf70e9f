"""Python's `str.format`, which Rust and C++ follow."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder, Scan, name_key
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

STRAY_BRACE = "The formatter reads this brace as part of a placeholder"
_FIELD = lazy_regex(
    r"""\{\{|\}\}
      |\{(?P<name>[^{}!:.\[]*+)(?P<path>(?:\.[^{}!:.\[]++|\[[^{}\[\]]++\])*+)
         (?:!(?P<conversion>[^{}:]*+))?(?::(?P<spec>(?:[^{}]|\{[^{}]*+\})*+))?\}
      |[{}]""",
    re.VERBOSE,
)
_SPEC = lazy_regex(r"(?:.?[<>=^])?[-+ ]?z?#?[0-9]*[,_]?(?:\.[0-9]+)?(?P<type>[bcdeEfFgGnosxX%]?)", re.DOTALL)
_NESTED = lazy_regex(r"\{([^{}]*)\}")
_KINDS = {**dict.fromkeys("bcdoxX", "integer"), **dict.fromkeys("eEfFgGn%", "number"), "s": "string", "": ""}


def _scan(text: str) -> Scan:
    scan = Scan()
    taken = 0
    by_index = False
    for match in _FIELD.finditer(text):
        name = match["name"]
        if name is None:
            if len(match[0]) == 1:
                scan.stray(match.start(), STRAY_BRACE, match[0] * 2)
            else:
                scan.has_escapes = True
        elif match["conversion"] not in (None, "r", "s", "a"):
            scan.reject(match, "has a conversion other than !r, !s or !a")
        elif (name.isdigit() and taken) or (not name and by_index):
            scan.reject(match, "mixes automatic and manual numbering")
        else:
            by_index |= name.isdigit()
            key = name_key(name) or str(taken)
            taken += (not name) + (match["spec"] or "").count("{}")
            scan.placeholders.append(_placeholder(match, key))
    return scan


def _placeholder(match: re.Match[str], key: str) -> Placeholder:
    spec = match["spec"] or ""
    standard = _SPEC.fullmatch(_NESTED.sub("1", spec))
    # A specification outside the standard language is for the value's own class, usually a date.
    is_date = "%" in spec or MASK in spec  # its fields may have been dealt with
    kind = _KINDS[standard["type"]] if standard else "date" if is_date else f"value with format {spec}"
    if "{" in spec:
        kind += " sized by " + " ".join(_NESTED.findall(spec))
    style = "" if kind == "date" else (match["conversion"] or "") + re.sub("[,_]", "", spec)
    return Placeholder(*match.span(), match[0], key + match["path"], kind, style, not match["name"])


def _accepts(source_kind: str, target_kind: str) -> bool:
    return not target_kind or (source_kind, target_kind) == ("integer", "number")


def _numbered(text: str, key: str) -> str:
    return "{" + key + text[1:]


PYTHON_BRACE = Dialect("brace", "{}", _scan, _accepts, _numbered, self_contained=True)
