"""The findings and the gaps that a project already has, so that only new ones fail it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from mtprobe.integrity.project.gate.known import Known, identify
from mtprobe.integrity.project.gate.ledger import Account, Ledger
from mtprobe.integrity.project.places import encodable
from mtprobe.integrity.project.result import ProjectReport
from mtprobe.paths import replacing, user_path
from mtprobe.reading.text import read_text
from mtprobe_validators.errors import InputError

FORMAT_VERSION = 2


class Baseline(NamedTuple):
    findings: list[Known]
    # None in format 1, which records no strings.
    ledger: Ledger | None


class _Version(BaseModel):
    mtprobe_baseline: int


class _Catalogue(BaseModel):
    source: str
    # By language; a second file of one language is `de#2`.
    files: dict[str, str]
    # A key, its source's fingerprint, and the files that do not translate it.
    strings: list[tuple[str, str, str]]


class _Stored(_Version):
    findings: list[Known]
    catalogues: list[_Catalogue] = []


def write_baseline(result: ProjectReport, path: str | Path) -> int:
    """Record every finding of a check, whatever it filtered or already knew. Returns their number."""
    target = user_path(path, "baseline", must_exist=False)
    if not target.parent.is_dir() or target.is_dir():
        raise InputError(f"baseline: {path} must name a file in a folder that exists.")
    if target.exists() and target.stat().st_size and b"mtprobe_baseline" not in target.read_bytes():
        raise InputError(f"baseline: {path} exists and is not a baseline. Name another file.")
    if result.unjudged:
        raise InputError("baseline: the meaning of some passages is not judged yet. Repeat the command.")
    review = result.review
    # One sorted line for each finding and string keeps diffs small.
    findings = sorted(_json(identify(finding).model_dump(exclude_none=True)) for finding in review.present)
    text = (
        f'{{"mtprobe_baseline": {FORMAT_VERSION}, "findings": {_lines(findings, "")}, '
        f'"catalogues": {_lines(_catalogues(review.ledger), "")}}}\n'
    )
    with replacing(target) as file:
        file.write(encodable(text).encode())
    return len(findings)


def read_baseline(path: Path) -> Baseline:
    text = read_text(path)
    try:
        version = _Version.model_validate_json(text).mtprobe_baseline
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path} has baseline format {version}, from a newer mtprobe. Upgrade, or write it anew."
            )
        stored = _Stored.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        reason = f"{'.'.join(map(str, problem['loc']))} {problem['msg']}".strip()
        raise InputError(
            f"{path} is not a baseline ({reason}). Write one with: mtprobe check --write-baseline FILE"
        ) from None
    return Baseline(stored.findings, _ledger(stored.catalogues) if version > 1 else None)


def _catalogues(ledger: Ledger) -> Iterator[str]:
    groups: defaultdict[str, dict[str, tuple[str, Account]]] = defaultdict(dict)
    for (file, lang), account in sorted(ledger.items()):
        group = groups[account.catalogue]
        group[f"{lang}#{len(group) + 1}" if lang in group else lang] = file, account
    for source, group in sorted(groups.items()):
        accounts = {label: account for label, (_, account) in group.items()}
        strings = {pair for account in accounts.values() for pair in account.translated.items()}
        nowhere = set().union(*(account.gaps for account in accounts.values())) - {key for key, _ in strings}
        rows = (
            _json(
                [
                    key,
                    mark,
                    " ".join(name for name, each in accounts.items() if each.translated.get(key) != mark),
                ]
            )
            for key, mark in sorted(strings | {(key, "") for key in nowhere})
        )
        files = _json({label: file for label, (file, _) in group.items()})
        yield f'{{"source": {_json(source)}, "files": {files}, "strings": {_lines(rows, "  ")}}}'


def _ledger(catalogues: list[_Catalogue]) -> Ledger:
    ledger = {}
    for catalogue in catalogues:
        accounts = {label: Account(catalogue.source) for label in catalogue.files}
        for key, mark, lacking in catalogue.strings:
            gaps = set(lacking.split())
            for label, account in accounts.items():
                if label in gaps:
                    account.gaps.add(key)
                else:
                    account.translated[key] = mark
        for label, account in accounts.items():
            account.gaps.difference_update(account.translated)
            ledger[catalogue.files[label], label.partition("#")[0]] = account
    return ledger


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _lines(items: Iterable[str], indent: str) -> str:
    body = ",\n".join(f"{indent}  {item}" for item in items)
    return f"[\n{body}\n{indent}]" if body else "[]"
