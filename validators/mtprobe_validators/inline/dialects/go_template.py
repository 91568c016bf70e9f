"""Go's text/template, as go-i18n and Hugo use it: `{{.Name}}`, pipelines, and `{{if}}` to `{{end}}`."""

import re

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_STRING = r'"(?:[^"\\\n]|\\.){0,500}+"|`[^`]{0,500}+`'
_ACTION = lazy_regex(rf"\{{\{{(?:- )?(?P<body>(?:{_STRING}|[^{{}}\"`])*+)\}}\}}|\{{\{{")
_WORD = lazy_regex(rf"{_STRING}|[\w.$]++|:=|\S")
_OPERAND = lazy_regex(r"""[\w.$]++|["`].+|[|()=,-]|:=""", re.DOTALL)
_BLOCKS = ("if", "range", "with", "block", "define")
_COMPARISONS = frozenset({"if", "else", "end", "eq", "ne", "lt", "le", "gt", "ge", "and", "or", "not", "len"})
_CONDITION = "condition on "
# A comparison, or a test of one of these, may choose a form that another language does not need.
_GRAMMATICAL = lazy_regex(r"(?i:plural|singl|singular|many|multi|several|count|male|gender|vowel)|One\b")


def _scan(text: str) -> Scan:
    scan = Scan()
    blocks: list[re.Match[str]] = []
    for match in _ACTION.finditer(text):
        body = match["body"]
        if body is None:
            scan.reject(match, "is never closed")
        elif body.lstrip().startswith("/*"):
            scan.add(match, "", optional=True)
        elif (words := _WORD.findall(body.removesuffix(" -"))) and all(map(_OPERAND.fullmatch, words)):
            _add_action(match, words, scan)
            _track_block(match, words[0], blocks, scan)
            scan.reject_clinging_braces(match)
        else:
            scan.reject(match, "is not an action that Go can parse")
    for match in blocks:
        scan.misnest(match, "has no {{end}}")
    return scan


def _add_action(match: re.Match[str], words: list[str], scan: Scan) -> None:
    if words[0] in ("if", "else", "end"):
        # Each language has its own conditions, on the same fields.
        used = {word for word in words if word not in _COMPARISONS and (word[0] in ".$" or word[0].isalpha())}
        key = _CONDITION + " ".join(sorted(used))
        is_grammar = len(words) > 2 + ("not" in words) or _GRAMMATICAL.search(key.removeprefix(_CONDITION))
        scan.add(
            match, key, optional=not used, noun="condition", if_lost="warning" if is_grammar else "error"
        )
    else:
        # A string may be text, or the name of something.
        strings = " ".join(word for word in words if word[0] in '"`')
        scan.add(match, " ".join('""' if word[0] in '"`' else word for word in words), style=strings)


def _track_block(match: re.Match[str], word: str, blocks: list[re.Match[str]], scan: Scan) -> None:
    if word in _BLOCKS:
        blocks.append(match)
    elif word in ("else", "end") and not blocks:
        scan.misnest(match, "stands in no {{if}}, {{range}} or {{with}}")
    elif word == "end":
        blocks.pop()


def _scan_translation(text: str, source: Scan) -> Scan:
    scan = _scan(text)
    known = {word for key in source.keys for word in key.split()}
    for index, each in enumerate(scan.placeholders):
        if known.issuperset(each.key.removeprefix(_CONDITION).split()):
            scan.placeholders[index] = each._replace(optional=each.optional or each.key not in source.keys)
    # What is out of place here is not the effect of a loss, as conditions may come and go.
    if any(each.key.startswith(_CONDITION) for each in source.placeholders) and scan.keys <= source.keys:
        scan.faults = [each._replace(nesting=False) for each in scan.faults]
    return scan


_FIELD = r"\{\{-? ?(?:[^{}]{0,80} )?\.[A-Za-z]"

GO_TEMPLATE = Dialect(
    "template",
    "{",
    _scan,
    scan_translation=_scan_translation,
    mark=has(rf"{_FIELD}|\{{\{{-? ?end ?-?\}}\}}"),
    unmistakable=has(r"\{\{ ?\.[A-Z]\w*+ ?\}\}"),
    displaces=("brace",),
)
