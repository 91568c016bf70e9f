"""Which dialects a string is written in. All that is known of each comes from the table."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mtprobe_validators.inline.dialects import DIALECTS, TABLE
from mtprobe_validators.inline.dialects.grammar import Dialect, Test

_ORDER = {dialect: place for place, (dialect, _) in enumerate(TABLE)}
_MARKED = [(dialect, dialect.mark) for dialect in _ORDER if dialect.mark]
_UNMISTAKABLE = [(dialect, dialect.unmistakable) for dialect in _ORDER if dialect.unmistakable]
_PROOFS = [(names[-1], dialect.proof) for dialect, names in TABLE if dialect.proof]

# A source with none of these is in no dialect, unless it is wholly in one.
SIGNS = "".join(sorted({sign for dialect, _ in _MARKED for sign in dialect.signs}))
WHOLE_STRING_MARKS = [mark for dialect, mark in _MARKED if not dialect.signs]
# A translation with none of these has invented no placeholder.
INVENTED_SIGNS = "".join(sorted({sign for dialect, _ in _UNMISTAKABLE for sign in dialect.signs}))
_SIGN = re.compile(f"[{re.escape(SIGNS)}]")
_PROVING_SIGNS = SIGNS + "".join(dialect.signs for dialect in _ORDER if dialect.proof)
_PROVING_SIGN = re.compile(f"[{re.escape(''.join(sorted(set(_PROVING_SIGNS))))}]")
_INVENTED_SIGN = re.compile(f"[{re.escape(INVENTED_SIGNS)}]")

LONGEST_REMEMBERED = 400

_ICU_CHOICE = re.compile(r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_ICU_TYPED = re.compile(
    r"\{\s*+(?:[^\W\d]\w*+\s*+,|[0-9]++, )\s*+(?:number|date|time|spellout|ordinal|duration)\b"
)
_PADDED_ARGUMENT = re.compile(r"(?<!\{)\{ (?!(?:or|and|to) )\w++ \}")
_QUOTED_ARGUMENT = re.compile(r"(?<!')'\{\w++\}'")


class Dialects(NamedTuple):
    """What to apply to a source and its translations, in order."""

    firm: list[Dialect]
    # The named formatter leaves these alone, but something else may fill them in.
    doubtful: list[Dialect]
    # The named formatter is at work, so no other would fill in what a translation invents.
    is_settled: bool = False


@lru_cache(maxsize=512)
def _candidates(signs: frozenset[str]) -> list[tuple[Dialect, Test]]:
    return [(dialect, mark) for dialect, mark in _MARKED if not dialect.signs or signs & set(dialect.signs)]


def _passing(tests: list[tuple[Dialect, Test]], text: str, taken: set[str]) -> list[Dialect]:
    """At most one dialect of each family."""
    found = []
    for dialect, test in tests:
        if dialect.family not in taken and test(text):
            found.append(dialect)
            taken.add(dialect.family)
            taken.update(dialect.displaces)
    return found


def _families(dialects: Iterable[Dialect]) -> set[str]:
    return {family for dialect in dialects for family in (dialect.family, *dialect.displaces)}


def dialects_of(source: str, syntax: str | None, *, has_arguments: bool = False) -> Dialects:
    """A source that has nothing of the named syntax is read as though none were named.

    `has_arguments` is for a branch of an ICU message, whose own arguments are masked.
    """
    infer = _infer_once if len(source) <= LONGEST_REMEMBERED else _infer
    return infer(source, syntax, has_arguments)


def _infer(source: str, syntax: str | None, has_arguments: bool) -> Dialects:
    inferred = _passing(_candidates(frozenset(_SIGN.findall(source))), source, set())
    if not syntax and not has_arguments:
        return Dialects(inferred, [])
    named = list(DIALECTS.get(syntax or "", ()))
    in_use = [dialect for dialect in named if dialect.scan(source).is_formatted]
    is_settled = has_arguments or any(not dialect.is_markup for dialect in in_use)
    is_idle = not (in_use or is_settled)
    # Beside an idle formatter, `{}` and `{PASSWORD}` are as likely to be text.
    unsure = [each for each in inferred if is_idle and each.unmistakable and not each.unmistakable(source)]
    unsure = [] if all(dialect.is_markup for dialect in named) else unsure
    overriding = [each for each in inferred if each.overrides or (is_idle and each not in unsure)]
    replaced = {dialect.family for dialect in overriding}
    chosen = [*overriding, *(dialect for dialect in in_use or named if dialect.family not in replaced)]
    taken = _families(chosen)
    if has_arguments or "brace" in taken:
        taken |= {"brace", "template"}
    others = [dialect for dialect in inferred if dialect.family not in taken]
    doubtful = [dialect for dialect in others if (is_settled and not dialect.is_markup) or dialect in unsure]
    firm = {*chosen, *others} - set(doubtful)
    return Dialects(sorted(firm, key=_ORDER.__getitem__), doubtful, is_settled)


# A project's source strings are met again in each of its languages.
_infer_once = lru_cache(maxsize=2048)(_infer)


def infer_invented(hypothesis: str, applied: list[Dialect]) -> list[Dialect]:
    """The other dialects of placeholders that no prose could be mistaken for."""
    return (
        _passing(_UNMISTAKABLE, hypothesis, _families(applied)) if _INVENTED_SIGN.search(hypothesis) else []
    )


def infer_icu(source: str, hypothesis: str, syntax: str | None) -> str | None:
    """The ICU syntax of the pair, if it is in one. A translation may be the first to need a plural."""
    if "," in source and (_ICU_CHOICE.search(source) or (not syntax and _ICU_TYPED.search(source))):
        # Nobody means '{name}' to be printed literally: that program does not quote.
        return "flutter" if _QUOTED_ARGUMENT.search(source) else "icu"
    if not syntax and (
        ("{ " in source and _PADDED_ARGUMENT.search(source)) or _ICU_CHOICE.search(hypothesis)
    ):
        return "flutter"
    return None


def proven_syntax(sources: Iterable[str]) -> str | None:
    """The syntax that a file's source strings prove it to be in. Of several, the one with most proofs."""
    proofs: Counter[str] = Counter()
    quotes_arguments = False
    for source in filter(_PROVING_SIGN.search, sources):
        quotes_arguments |= "'{" in source and bool(_QUOTED_ARGUMENT.search(source))
        if _ICU_CHOICE.search(source):
            proofs["icu"] += 1
        else:
            proofs.update(name for name, proof in _PROOFS if proof(source))
    syntax = max(proofs, key=proofs.__getitem__, default=None)
    return "flutter" if syntax == "icu" and quotes_arguments else syntax
