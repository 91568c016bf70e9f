"""Keys that only one file has: an error each in a finished translation, and one warning in a project."""

from mtprobe_validators.findings import Rule, in_source
from mtprobe_validators.formats.catalog import Catalog, Entry
from mtprobe_validators.formats.rules import KEY_EXTRA, KEY_MISSING
from mtprobe_validators.resources.alignment import Alignment
from mtprobe_validators.text import clipped

_KEYS_NAMED = 3


def report_each_key(target: Catalog, alignment: Alignment) -> None:
    for entry in alignment.absent:
        span = in_source(entry.start, entry.end)
        target.problems.append(
            KEY_MISSING.finding("This key is not in the translation.", span, key=entry.key)
        )
    for entry in alignment.blank:
        message = f"The translation of this key {entry.pending or 'is empty'}."
        target.report(KEY_MISSING, message, entry.start, entry.end, entry.key)
    for entry in alignment.extra:
        target.report(KEY_EXTRA, "This key is not in the source.", entry.start, entry.end, entry.key)


def sum_up_keys(target: Catalog, alignment: Alignment, copied: list[Entry]) -> None:
    kinds = {"absent": alignment.absent, "empty or pending": alignment.blank, "same as the source": copied}
    counts = ", ".join(f"{len(entries):,} {kind}" for kind, entries in kinds.items() if entries)
    untranslated = alignment.absent + alignment.blank + copied
    _sum_up(target, KEY_MISSING, untranslated, f"not translated yet ({counts})")
    _sum_up(target, KEY_EXTRA, alignment.extra, "not in the source")


def _sum_up(target: Catalog, rule: Rule, entries: list[Entry], state: str) -> None:
    if not entries:
        return
    named = ", ".join(repr(clipped(entry.key, 40)) for entry in entries[:_KEYS_NAMED])
    more = f" and {len(entries) - _KEYS_NAMED:,} more" if entries[_KEYS_NAMED:] else ""
    subject = f"{len(entries):,} keys are" if entries[1:] else "1 key is"
    target.problems.append(rule.finding(f"{subject} {state}: {named}{more}.", severity="warning"))
