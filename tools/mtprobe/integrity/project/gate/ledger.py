"""Which strings were translated at a baseline or a revision, so that only those gaps are excused."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from mtprobe.identity import digest
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.gate.known import Known
from mtprobe.integrity.project.places import counted, keys_briefly
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.findings import Finding
from mtprobe_validators.formats.rules import ARRAY_LENGTH, FILE_UNTRANSLATED, KEY_MISSING, TYPE_CHANGED
from mtprobe_validators.language.tags import same_language
from mtprobe_validators.project.rules import FILE_EMPTY, KEY_REMOVED
from mtprobe_validators.resources.states import StringState

# More removals than this are one accident.
_MOST_SINGLE_REMOVALS = 10


@dataclass(frozen=True, slots=True)
class Account:
    """One language of one resource file."""

    catalogue: str
    # By key, the fingerprint of the source text.
    translated: dict[str, str] = field(default_factory=dict)
    gaps: set[str] = field(default_factory=set)
    # The translations themselves, which a revision has and a baseline has not.
    texts: Mapping[str, StringState] = field(default_factory=dict)


# By file and language.
Ledger = dict[tuple[str, str], Account]


@lru_cache(maxsize=65_536)
def fingerprint(source: str) -> str:
    return digest(source.split())[:8]


def ledger_of(examined: Iterable[Examined], project: Project) -> Ledger:
    ledger = {}
    for each in examined:
        if each.strings:
            done = {one.key: fingerprint(one.source) for one in each.strings if each.is_translated(one)}
            catalogue = project.name_of(each.translation.catalogue)
            account = Account(catalogue, done, each.by_key.keys() - done.keys(), each.by_key)
            ledger[each.file, each.translation.lang] = account
    return ledger


def with_gaps_settled(
    findings: Sequence[FileFinding], examined: Sequence[Examined], ledger: Ledger, project: Project, when: str
) -> tuple[list[FileFinding], list[FileFinding]]:
    """Splits a file's summary of gaps. Gives the findings with only the new gaps, and the removed strings."""
    files = {(each.file, each.translation.lang): each for each in examined}
    ledger = _with_renamed(ledger, files, project)
    emptied = {(each.file, each.language) for each in findings if each.code == FILE_EMPTY.code}
    removals, new_gaps = list(_deleted_files(ledger, files, project, when)), {}
    for place, each in files.items():
        account = ledger.get(place)
        if account is None or each.obstacle or place in emptied:
            continue
        gaps = [one for one in each.strings if not each.is_translated(one) and one.key not in account.gaps]
        removed = {one.key for one in gaps if account.translated.get(one.key) == fingerprint(one.source)}
        # What a shortened list or a group that became text held is reported with it.
        misshapen = {one.key for one in each.findings if one.code in (ARRAY_LENGTH.code, TYPE_CHANGED.code)}
        lost = [one.key for one in gaps if one.key in removed and not _lies_within(one.key, misshapen)]
        removals += _removals(each, lost, account, when)
        removals += _dropped_entries(each, account, examined, when)
        new_gaps[place] = [one.key for one in gaps if one.key not in removed and not one.optional]
    settled = []
    for finding in findings:
        keys = new_gaps.get((finding.file or "", finding.language or "")) if is_summary(finding) else None
        if keys:
            subject = f"{counted(len(keys), 'more key')} than {when} {'are' if keys[1:] else 'is'}"
            settled.append(
                finding.model_copy(update={"message": f"{subject} not translated: {keys_briefly(keys)}."})
            )
        elif keys is None:
            settled.append(finding)
    return settled, removals


def is_summary(finding: Finding | Known) -> bool:
    return finding.code in (KEY_MISSING.code, FILE_UNTRANSLATED.code) and finding.key is None


def _lies_within(key: str, containers: set[str | None]) -> bool:
    return bool(containers) and any(
        key[: step.start()] in containers for step in re.finditer(r"[.\[]|$", key)
    )


def _with_renamed(ledger: Ledger, files: Mapping[tuple[str, str], Examined], project: Project) -> Ledger:
    """`de.json` may have become `de-DE.json`."""
    ledger = dict(ledger)
    for place in [place for place in ledger if place not in files]:
        for (file, lang), each in files.items():
            is_heir = (file, lang) not in ledger and each.translation.exists and same_language(lang, place[1])
            if is_heir and project.name_of(each.translation.catalogue) == ledger[place].catalogue:
                ledger[file, lang] = ledger.pop(place)
                break
    return ledger


def _removals(examined: Examined, keys: list[str], account: Account, when: str) -> Iterator[FileFinding]:
    if len(keys) > _MOST_SINGLE_REMOVALS:
        yield examined.placed(_many_removed(keys, when))
        return
    for key in keys:
        message = f"This was translated {when}, and is not now, though its source is the same. Restore it."
        old = account.texts.get(key)
        yield examined.placed(
            KEY_REMOVED.finding(message, key=key, expected=old.translation if old else None)
        )


def _many_removed(keys: list[str], when: str) -> Finding:
    subject = f"{counted(len(keys), 'string')} that {'were' if keys[1:] else 'was'} translated {when}"
    return KEY_REMOVED.finding(f"{subject} {'are' if keys[1:] else 'is'} gone: {keys_briefly(keys)}.")


def _dropped_entries(
    examined: Examined, account: Account, everything: Sequence[Examined], when: str
) -> Iterator[FileFinding]:
    """A file without a source says itself which strings there are. Only other languages can gainsay it."""
    translation = examined.translation
    keys = [] if translation.source else [key for key in account.translated if key not in examined.by_key]
    if keys and not examined.strings:
        yield examined.placed(_many_removed(keys, when))
    elif keys:
        alike = (each for each in everything if each.translation.catalogue == translation.catalogue)
        others = [each.by_key for each in alike if each is not examined and each.strings]
        if others and (keys := [key for key in keys if all(key in other for other in others)]):
            finding = _many_removed(keys, when)
            message = f"{finding.message} Every other language still has them."
            yield examined.placed(finding.model_copy(update={"message": message, "severity": "warning"}))


def _deleted_files(
    ledger: Ledger, files: Mapping[tuple[str, str], Examined], project: Project, when: str
) -> Iterator[FileFinding]:
    in_use = {project.name_of(each.catalogue) for each in (*project.translations, *project.peers)}
    for (file, lang), account in ledger.items():
        path, catalogue = project.root / file, project.root / account.catalogue
        if (file, lang) in files or not account.translated or not project.scope.covers(path, lang, catalogue):
            continue
        # A file of several languages is still there when one of them has gone, and so is one that was wiped.
        is_gone = (
            not project.tree.has(path)
            or path in project.unread
            or (catalogue == path and account.catalogue in in_use)
        )
        if is_gone and (account.catalogue in in_use or project.tree.has(catalogue)):
            finding = _many_removed(list(account.translated), when)
            yield FileFinding.model_validate(dict(finding) | {"file": file, "language": lang})
