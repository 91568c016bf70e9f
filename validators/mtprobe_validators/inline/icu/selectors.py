"""Whether each plural and select of a translation has the branches that it needs."""

from collections.abc import Iterator

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, Severity, in_hypothesis
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.icu.parser import Branch, Choice
from mtprobe_validators.language import plurals
from mtprobe_validators.language.plurals import GENDERLESS, INFLECTED_ORDINALS, SAME_AFTER_NUMERALS
from mtprobe_validators.language.tags import english_name, language_of

_GENDERS = frozenset({"male", "female", "masculine", "feminine", "neuter"})


def reach(choice: Choice, key: str, lang: str) -> tuple[float, ...]:
    """Sample counts that select a branch of a plural, once exact matches have taken theirs."""
    if key.startswith("="):
        return (float(key[1:]),)
    counts = plurals.counts_for(lang, key, ordinal=choice.type == "selectordinal")
    shifted = (count + choice.offset for count in counts)
    return tuple(count for count in shifted if f"={count}" not in choice.branches)


def check_selectors(old: Choice | None, new: Choice, context: Context) -> Iterator[Finding]:
    """`old` is the source's choice on the same argument, if it has one."""
    head = in_hypothesis(new.start, new.head_end)
    if old and (old.type, old.offset) != (new.type, new.offset):
        fix = f"{{{old.name}, {old.type}," + (f" offset:{old.offset}" if old.offset else "")
        message = f"“{new.name}” must keep the type and offset that it has in the source."
        yield rules.PLACEHOLDER_TYPE.finding(message, head, expected=fix, fix=fix)
        return
    if new.type == "select":
        known = set(old.branches if old else new.branches) | {"other"}
        unknown = [branch for key, branch in new.branches.items() if key not in known]
        lacking = [key for key in (old.branches if old else ()) if key not in new.branches and key != "other"]
    else:
        unknown = [b for key, b in new.branches.items() if key[0] != "=" and key not in plurals.CATEGORIES]
        lacking = _lacking_categories(new, context)
    if "other" not in new.branches and (old is None or "other" in old.branches):
        lacking.append("other")
    yield from _unknown_keys(new, unknown, lacking)
    if lacking := lacking[len(unknown) :]:
        yield from _lacking_branches(old, new, lacking, context)
    elif old and new.type == "plural" and "=0" in old.branches and not {"=0", "zero"} & set(new.branches):
        message = "The source has its own text for 0 (“=0”), and the translation does not."
        yield rules.ICU_MISSING_BRANCH.finding(message, head, expected="=0", severity="warning")


def _lacking_categories(choice: Choice, context: Context) -> list[str]:
    lang = context.target_lang
    names = plurals.required_categories(lang, ordinal=choice.type == "selectordinal")
    return [name for name in names[:-1] if name not in choice.branches and reach(choice, name, lang)]


def _unknown_keys(choice: Choice, unknown: list[Branch], lacking: list[str]) -> Iterator[Finding]:
    for index, branch in enumerate(unknown):
        meant = lacking[index] if len(unknown) == len(lacking) else None
        harmless = choice.type == "select" and not lacking
        yield rules.ICU_SELECTOR.finding(
            f"Nothing selects the branch “{branch.key}” of “{choice.name}”. Keys are not translated.",
            in_hypothesis(*branch.key_range),
            expected=meant,
            found=branch.key,
            fix=meant,
            severity="warning" if harmless else None,
            impact="breaks" if "other" in lacking else "cosmetic" if harmless else None,
        )


def _lacking_branches(
    old: Choice | None, new: Choice, lacking: list[str], context: Context
) -> Iterator[Finding]:
    lang = context.target_lang
    severity: Severity
    if "other" in lacking:
        why, severity = "ICU requires “other”", "error"
    elif new.type == "select":
        why = "those cases would get the text of “other”"
        severity = "warning" if set(lacking) <= _GENDERS and language_of(lang) in GENDERLESS else "error"
    else:
        counts = " and ".join(f"{reach(new, name, lang)[0]:g}" for name in lacking)
        why = f"{english_name(lang)} needs that for counts such as {counts}"
        severity = "error" if any(_is_needed(old, new, name, context) for name in lacking) else "warning"
        if old and len(old.branches) == 1 and len(lacking) == 1:
            return
    yield rules.ICU_MISSING_BRANCH.finding(
        f"“{new.name}” has no branch for {', '.join(lacking[:10])}: {why}.",
        in_hypothesis(new.start, new.head_end),
        expected=" ".join(lacking),
        severity=severity,
        impact="breaks" if "other" in lacking else None,
    )


def _is_needed(old: Choice | None, new: Choice, category: str, context: Context) -> bool:
    language = language_of(context.target_lang)
    if new.type == "selectordinal":
        return language in INFLECTED_ORDINALS
    if old is None or len(old.branches) == 1 or SAME_AFTER_NUMERALS.get(language) == category:
        return False
    if {"zero": "=0", "one": "=1", "two": "=2"}.get(category) not in new.branches:
        return True
    # Flutter reads `=1` as `one`. Elsewhere that leaves out French 0, which is minor, or Russian 21, 31…
    return context.syntax != "flutter" and len(reach(new, category, context.target_lang)) > 1
