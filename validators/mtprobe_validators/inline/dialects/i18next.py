"""i18next: `{{name}}`, `{{- raw}}`, `{{value, format}}` and nested `$t(key, {options})`."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder, Scan, has
from mtprobe_validators.patterns import lazy_regex

_INTERPOLATION = r"\{\{(?P<raw>-)?(?P<name>[^{},]*+)(?:,(?P<format>[^{}]*+))?\}\}"
_TOKEN = lazy_regex(
    rf"{_INTERPOLATION}|(?P<head>\$t\((?P<key>[^(),$]*+))(?P<options>,(?:[^()$]|\([^()]*+\))*+)?\)|\{{\{{|\$t\("
)
_INNER = lazy_regex(_INTERPOLATION)
_OPTION_NAME = lazy_regex(r"""["']?(\w++)["']?\s*+:""")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _TOKEN.finditer(text):
        if match["name"] is not None:
            _add_interpolation(match, scan)
            scan.reject_clinging_braces(match)
        elif match["head"]:
            _add_nesting(match, scan)
        else:
            scan.reject(match, "is never closed")
    return scan


def _add_interpolation(match: re.Match[str], scan: Scan) -> None:
    # A formatter is called by name; its options may suit the language.
    formatter = (match["format"] or "").partition("(")[0].strip().lower()
    kind = f"value formatted by {formatter}" if formatter.isalpha() else ""
    scan.add(match, match["name"].strip(), kind, match["raw"] or "")


def _add_nesting(match: re.Match[str], scan: Scan) -> None:
    key = f"$t({match['key'].strip()})"
    options = match["options"]
    if not options:
        scan.add(match, key)
        return
    names = sorted(set(_OPTION_NAME.findall(options[:1000])) - {"context"})
    kind = f"nesting with options {', '.join(names)}" if names else ""
    if options.count("{") != options.count("}") or re.search("[“”„«»]", options):
        kind = "nesting whose options are not JSON"
    scan.placeholders.append(Placeholder(*match.span(), match[0], key, kind))
    for inner in _INNER.finditer(match.string, *match.span("options")):
        _add_interpolation(inner, scan)


def _accepts(source_kind: str, target_kind: str) -> bool:
    if "nesting" in source_kind or "JSON" in target_kind:
        return False
    return not source_kind or not target_kind


I18NEXT = Dialect(
    "template",
    "{$",
    _scan,
    _accepts,
    mark=has(r"\$t\([\w{]|\{\{(?:- ?\w[\w.]*+ ?\}(?<!end\})(?<!end \})| ?[\w.]++ ?,)"),
    proof=has(r"\$t\([\w.:-]++[,)]"),
    self_contained=True,
)
