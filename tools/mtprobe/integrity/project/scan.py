"""Every finding in a project's translations."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from mtprobe.caller import current_caller
from mtprobe.integrity.project.checking import Checker
from mtprobe.integrity.project.discovery import Translation
from mtprobe.integrity.project.pool import map_in_processes, usable_cores
from mtprobe.integrity.project.project import Project
from mtprobe.integrity.project.result import FileFinding
from mtprobe.integrity.project.settings import inside
from mtprobe.integrity.terminology.loading import load_glossary, load_memory
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import language_of

Resource = TypeVar("Resource")

# With less to do than this, a worker does not repay its start and its memory.
_BYTES_PER_PROCESS = 1_500_000
_BYTES_PER_BATCH = 500_000


def scan(project: Project, glossary_path: str | Path | None) -> list[FileFinding]:
    """Errors first, then by file and line."""
    settings = project.settings
    glossary = glossary_path or (settings.glossary and inside(project.root, settings.glossary))
    memory = settings.tm and inside(project.root, settings.tm)
    checker = Checker(
        project.root,
        settings.do_not_translate,
        {
            lang: list(terms.entries)
            for lang, terms in _by_language(project, load_glossary, glossary, "glossary")
        },
        {lang: list(units.entries) for lang, units in _by_language(project, load_memory, memory, "memory")},
    )
    batches, size = _batches(project.translations)
    processes = min(usable_cores(), len(batches), size // _BYTES_PER_PROCESS)
    findings: dict[object, FileFinding] = {}
    done = 0
    with closing(map_in_processes(checker, batches, processes)) as outcomes:
        for batch, found in zip(batches, outcomes, strict=True):
            # A broken source, or a file of several languages, is met more than once.
            findings |= {(item.file, item.code) if _is_file_wide(item) else id(item): item for item in found}
            done += len(batch)
            current_caller().on_progress(done, len(project.translations))
    return sorted(
        findings.values(),
        key=lambda item: (item.severity != "error", item.file, item.line or 0, item.column or 0),
    )


def _is_file_wide(finding: FileFinding) -> bool:
    return finding.code == "file_unparsable" and not str(finding.file).endswith(".ftl")


def _by_language(
    project: Project,
    load: Callable[[None, str, str, str], Resource | None],
    path: str | Path | None,
    name: str,
) -> Iterator[tuple[str, Resource]]:
    """A glossary or memory for each language that it covers. Covering none is an error."""
    if not path:
        return
    failures: dict[str, InputError] = {}
    languages = {translation.lang: translation.source_lang for translation in project.translations}
    for lang, source_lang in sorted(languages.items()):
        try:
            if resource := load(None, str(path).replace("{lang}", lang), source_lang, lang):
                yield lang, resource
        except InputError as error:
            failures[lang] = error
    if len(failures) == len(languages):
        raise next(iter(failures.values()))
    if failures:
        project.notes.append(
            f"No {name} was applied to {', '.join(failures)}: {next(iter(failures.values()))}"
        )


def _batches(translations: list[Translation]) -> tuple[list[list[Translation]], int]:
    """The work in batches, and its bytes.

    A batch keeps to one language: CLDR's data costs more to load and to hold than a source does to parse.
    """
    batches: list[list[Translation]] = []
    total = 0
    for _, group in groupby(sorted(translations, key=_batch_key), key=_batch_key):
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


def _batch_key(translation: Translation) -> str:
    # A string catalogue is parsed once for all its languages.
    return str(translation.path) if translation.format == "xcstrings" else language_of(translation.lang)
