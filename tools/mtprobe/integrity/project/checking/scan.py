"""Checking many translations: from the cache where nothing changed, and else on every core."""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import cache, partial
from itertools import groupby

from mtprobe.caller import current_caller
from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.collector import collecting_seldom
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.examining import FileChecks, Job
from mtprobe.integrity.project.checking.pool import map_in_processes, usable_cores
from mtprobe.integrity.project.checking.remembering import Remembered, key_of, packed, unpacked
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.discovery.translation import Translation
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import language_of

# With less to do than this, a worker does not repay its start and its memory.
_BYTES_PER_PROCESS = 1_500_000
_BYTES_PER_BATCH = 500_000
# A larger file may take over a second, which only a worker can be made to break off.
_BYTES_UNINTERRUPTED = 200_000
_SECONDS_UNSAVED = 2


def scan(project: Project, checkers: Checkers, translations: Sequence[Translation]) -> list[Examined]:
    """One for each translation, in their order. A call that is broken off keeps what it finished."""
    checks, done = FileChecks(project.root, checkers), dict[Translation, Examined]()
    read_source, keys, jobs = cache(project.tree.read), {}, []

    def report() -> None:
        current_caller().on_progress(len(done), len(translations))

    with closing(Remembered()) as remembered:
        for each in translations:
            report()
            try:
                source = read_source(each.source) if each.source else b""
                job = Job(each, source, project.tree.read(each.path) if each.exists else b"")
            except InputError as error:
                done[each] = checks.refused(each, error)
                continue
            keys[each] = _key(job, project, checkers)
            if known := remembered.get(keys[each], each):
                done[each] = known
            else:
                jobs.append(job)
        unsaved, saved_at = dict[str, str](), time.monotonic()
        try:
            with closing(_examined(jobs, checks, report)) as outcomes:
                for examined, stored in outcomes:
                    done[examined.translation] = examined
                    unsaved[keys[examined.translation]] = stored
                    if time.monotonic() - saved_at > _SECONDS_UNSAVED:
                        remembered.put(unsaved)
                        unsaved, saved_at = {}, time.monotonic()
                    report()
        finally:
            remembered.put(unsaved)
    for each, key in keys.items():
        done[each].fingerprint = key
    return [done[each] for each in translations]


def _examined(
    jobs: list[Job], checks: FileChecks, waiting: Callable[[], None]
) -> Generator[tuple[Examined, str], None, None]:
    """Each with its packed form."""
    batches = _batches(jobs)
    processes = min(_processes(jobs, has_patterns=bool(checks.checkers.plain.tokens)), len(batches))
    if not processes:
        yield from ((each, packed(each)) for batch in batches for each in map(checks.examine, batch))
        return
    with closing(map_in_processes(partial(_in_worker, checks), batches, processes, waiting)) as outcomes:
        for batch, texts in zip(batches, outcomes, strict=True):
            yield from (
                (unpacked(text, job.translation), text) for job, text in zip(batch, texts, strict=True)
            )


@collecting_seldom()
def _in_worker(checks: FileChecks, jobs: list[Job]) -> list[str]:
    return [packed(checks.examine(job)) for job in jobs]


def _key(job: Job, project: Project, checkers: Checkers) -> str:
    translation = job.translation
    names = [project.name_of(path) for path in (translation.path, translation.source) if path]
    settings = checkers.of(translation).signature, checkers.plain.tokens, names, translation.exists
    return key_of(settings, job.source, job.own)


def _processes(jobs: list[Job], *, has_patterns: bool) -> int:
    sizes = [len(job.own) for job in jobs]
    processes = min(usable_cores(), sum(sizes) // _BYTES_PER_PROCESS)
    if processes > 1 and len(jobs) > 1:
        return processes
    # Only the server is asked to stop by anything but a signal. A project's own pattern may never end.
    may_be_long = has_patterns or max(sizes, default=0) > _BYTES_UNINTERRUPTED
    return int(current_caller().isolate_models and may_be_long)


def _batches(jobs: list[Job]) -> list[list[Job]]:
    """A batch keeps to one language: CLDR's data costs more to load and to hold than a source does to parse.

    With documents it is the other way round, so a page's translations follow one another.
    """
    batches: list[list[Job]] = []
    for _, group in groupby(sorted(jobs, key=_order), key=_batch_key):
        room = 0
        for job in group:
            if room <= 0:
                batches.append([])
                room = _BYTES_PER_BATCH
            batches[-1].append(job)
            room -= len(job.own)
    return batches


def _order(job: Job) -> tuple[str, str]:
    return _batch_key(job), str(job.translation.source) if job.translation.format.is_document else ""


def _batch_key(job: Job) -> str:
    translation = job.translation
    if translation.format.is_document:
        return ""
    # A string catalogue is parsed once for all its languages.
    return str(translation.path) if translation.format.multilingual else language_of(translation.lang)
