"""Vue I18n from version 9: `{name}`, `{0}`, literals such as `{'@'}`, links, and forms between bars."""

import re

from mtprobe_validators.inline.dialects.grammar import (
    Dialect,
    Fault,
    Form,
    Plurals,
    Scan,
    Split,
    has,
    name_key,
)
from mtprobe_validators.language.plurals import everyday_categories
from mtprobe_validators.patterns import lazy_regex

_LITERAL = r"'(?:[^'\\\n]|\\[\\']|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{6})*+'"
_NAME = r"[A-Za-z_][A-Za-z0-9_$-]*+"
_ESCAPE = r"\\[\\{}@|]"
_TOKEN = lazy_regex(
    rf"""{_ESCAPE}
      |\{{[ \n]*+(?:(?P<name>{_NAME}|-?[0-9]++)|(?P<literal>{_LITERAL}))[ \n]*+\}}
      |@(?:\.(?P<modifier>[A-Za-z_][A-Za-z0-9_$]*+))?:
        (?:\{{(?P<variable>{_NAME})[ ]*+\}}|\{{(?P<quoted>{_LITERAL})\}}|(?P<key>[^ {{@|():.][^ {{@|()]*+))
      |(?P<malformed>\{{\{{[^{{}}]{{0,80}}+\}}\}}|\{{[^{{}}]{{0,80}}+\}})
      |[{{}}@]""",
    re.VERBOSE,
)
_BAR = lazy_regex(rf"{_ESCAPE}|\{{[^{{}}]{{0,80}}+\}}|(\|)")
_MODIFIERS = (None, "upper", "lower", "capitalize")
_SWALLOWING = lazy_regex(r"(?P<key>[A-Za-z0-9_.\[\]-]*[A-Za-z0-9_\]])(?P<rest>.+)", re.DOTALL)
_SEVERAL = (2, 5, 21)


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _TOKEN.finditer(text):
        if match["name"]:
            scan.add(match, name_key(match["name"]))
        elif match["literal"] or match[0][0] == "\\":
            scan.add(match, "", optional=True)
        elif target := match["key"] or match["quoted"] or match["variable"]:
            key = f"@:{{{target}}}" if match["variable"] else f"@:{match['key'] or target[1:-1]}"
            kind = "" if match["modifier"] in _MODIFIERS else f"link modified by {match['modifier']}"
            # A translation may write out the text that a link stands for, or link to a message of its own.
            scan.add(match, key, kind, noun="link", if_lost="warning", if_added="warning")
        elif match["malformed"]:
            scan.reject(match, "is no name, number or 'literal' to vue-i18n's compiler")
        else:
            scan.stray(match.start(), f"vue-i18n's compiler rejects a bare {match[0]}", f"{{'{match[0]}'}}")
    return scan


def _scan_translation(text: str, source: Scan) -> Scan:
    """A link's key runs to the next space, so it swallows a full stop, a suffix or Japanese text."""
    scan, known = _scan(text), source.keys
    for index, each in enumerate(scan.placeholders):
        if each.noun == "link" and each.key not in known:
            parts = _SWALLOWING.fullmatch(each.key[2:202])
            if parts and (key := f"@:{parts['key']}") in known:
                fix = f"{each.text.partition(':')[0]}:{{'{parts['key']}'}}{parts['rest']}"
                reason = f"links to a message that does not exist: the key takes in “{parts['rest']}”"
                scan.faults.append(Fault(each.start, each.end, reason, fix))
                scan.placeholders[index] = each._replace(key=key)
    return scan


def _split(text: str, lang: str) -> Split:
    bars = [match.start() for match in _BAR.finditer(text) if match[1]]
    spans = list(zip([0, *(bar + 1 for bar in bars)], [*bars, len(text)], strict=True))
    # A language with more forms comes with a rule of the project's own.
    counts: list[tuple[int, ...] | None] = [*[None] * len(bars), _SEVERAL]
    if len(spans) == 2:
        counts = [(1,), _SEVERAL]
    elif bars and len(everyday_categories(lang)) <= 2:
        counts = [(0,), (1,), _SEVERAL, *[()] * (len(spans) - 3)]
    split = Split([Form(*span, each) for span, each in zip(spans, counts, strict=True)])
    for index, (start, end) in enumerate(spans if bars else ()):
        if not text[start:end].strip(" \n"):
            bar = bars[min(index, len(bars) - 1)]
            split.faults.append(Fault(bar, bar + 1, "stands beside an empty form, which vue-i18n rejects"))
            break
    return split


def _accepts(source_kind: str, target_kind: str) -> bool:
    return not target_kind


_ESCAPED_SIGN = has(r"\{'[@|{}$]'\}|@:\{'")
_LAST_FORMS = lazy_regex(r"(?:^|\|)([^|]++)\|([^|]++)$")
_COUNT = has(r"\{(?:n|count)\}")


def _is_plural(source: str) -> bool:
    """Whether the last two forms are a singular and its plural, and not the parts of a title."""
    if "|" not in source or "{{" in source or not (forms := _LAST_FORMS.search(source)):
        return False
    one, other = (re.sub(r"\{\w*+\}", " ", form).lower().split() for form in forms.groups())
    stems = {word[: max(3, len(word) - 1)] for word in one}
    repeated = sum(any(word[:length] in stems for length in range(1, 30)) for word in other)
    if _COUNT(forms[2]):
        return 2 * repeated >= len(other) or bool(_COUNT(forms[1]))
    return " | " in source and one != other and repeated == len(other) and ":" not in source


VUE = Dialect(
    "brace",
    "{}@|",
    _scan,
    _accepts,
    scan_translation=_scan_translation,
    plurals=Plurals(_split, bool, "{'|'}", count_names=("{n}", "{count}")),
    mark=lambda source: _ESCAPED_SIGN(source) or _is_plural(source),
    proof=lambda source: _ESCAPED_SIGN(source) or (" | " in source and _COUNT(source) and _is_plural(source)),
    displaces=("link",),
    strict=True,
)
