"""Every finding in a project's translations."""

from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path

from mtprobe.caller import current_caller
from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.examining import FileChecks
from mtprobe.integrity.project.checking.pool import map_in_processes, usable_cores
from mtprobe.integrity.project.discovery.finder import Translation
from mtprobe.integrity.project.discovery.layouts import format_of
from mtprobe.integrity.project.discovery.project import Project, relative_name
from mtprobe.integrity.project.result import FileFinding
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.project.notices import without_shared_notices

# With less to do than this, a worker does not repay its start and its memory.
_BYTES_PER_PROCESS = 1_500_000
_BYTES_PER_BATCH = 500_000


def scan(project: Project, checkers: Checkers) -> list[FileFinding]:
    """Errors first, then by file and line."""
    batches, size = _batches(project.translations)
    processes = min(usable_cores(), len(batches), size // _BYTES_PER_PROCESS)
    findings: dict[object, FileFinding] = {}
    done = 0
    with closing(map_in_processes(FileChecks(project.root, checkers), batches, processes)) as outcomes:
        for batch, found in zip(batches, outcomes, strict=True):
            # A broken source, or a file of several languages, is met more than once.
            findings |= {(item.file, item.code) if _is_file_wide(item) else id(item): item for item in found}
            done += len(batch)
            current_caller().on_progress(done, len(project.translations))
    pages = {
        relative_name(each.path, project.root): each.lang
        for each in project.translations
        if each.format.is_document
    }
    return sorted(
        without_shared_notices(list(findings.values()), pages),
        key=lambda item: (item.severity != "error", item.file, item.line or 0, item.column or 0),
    )


def _is_file_wide(finding: FileFinding) -> bool:
    if finding.code != "file_unparsable":
        return False
    format = format_of(Path(str(finding.file)))
    return not (format and format.recovers)


def _batches(translations: list[Translation]) -> tuple[list[list[Translation]], int]:
    """The work in batches, and its bytes.

    A batch keeps to one language: CLDR's data costs more to load and to hold than a source does to parse.
    With documents it is the other way round, so a page's translations follow one another.
    """
    batches: list[list[Translation]] = []
    total = 0
    for _, group in groupby(sorted(translations, key=_order), key=_batch_key):
        room = 0
        for translation in group:
            if room <= 0:
                batches.append([])
                room = _BYTES_PER_BATCH
            batches[-1].append(translation)
            with suppress(OSError):
                size = translation.path.stat().st_size
                total, room = total + size, room - size
    return batches, total


def _order(translation: Translation) -> tuple[str, str]:
    return _batch_key(translation), str(translation.source) if translation.format.is_document else ""


def _batch_key(translation: Translation) -> str:
    if translation.format.is_document:
        return ""
    # A string catalogue is parsed once for all its languages.
    return str(translation.path) if translation.format.multilingual else language_of(translation.lang)
