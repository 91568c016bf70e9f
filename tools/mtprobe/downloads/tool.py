"""The `download_dataset` tool."""

import contextlib
import difflib
import json
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field

from mtprobe.caller import current_caller
from mtprobe.definition import tool
from mtprobe.downloads import github, mdc, prompsit
from mtprobe.downloads.archive import BadArchiveError
from mtprobe.downloads.pins import DISTIL_LINGEVAL_FILES
from mtprobe.downloads.published import DATASETS, Dataset, datasets_folder, find_dataset
from mtprobe.downloads.transfer import Progress
from mtprobe.paths import home_folder, user_path
from mtprobe.web import new_client
from mtprobe_validators.errors import InputError, MtprobeError

_READ_SECONDS = 60.0
_REPORT_EVERY_SECONDS = 0.1


class Download(BaseModel):
    """A verified dataset on disk."""

    name: str
    title: str
    path: str
    # Records in each split, or pairs in each contrastive set.
    counts: dict[str, int]
    licence: str
    version: str | None = None
    # False if it was here already.
    fetched: bool
    notes: list[str] = []
    # What to do next.
    message: str


@tool
def download_dataset(
    *,
    name: Annotated[
        str,
        Field(description="prompsit-d1 to -d5, lingeval97, distil-lingeval or one set, as np_agreement.mt."),
    ],
    archive_path: Annotated[
        str | Path | None, Field(description="A Prompsit .tar.gz already on disk, to use instead.")
    ] = None,
) -> Download:
    """Fetch and verify a public dataset, so that its name works in run_dataset or score_contrastive.

    Prompsit's need MDC_API_KEY in the environment. Repeating a call resumes it.
    """
    dataset = _known(name)
    if archive_path is not None and not dataset.mdc_id:
        raise InputError(f"archive_path is for the Prompsit datasets. Leave it out to fetch {dataset.name}.")
    archive = None if archive_path is None else _archive_file(archive_path)
    progress = _reporter()
    with _turn_to_download(dataset, progress) as parts:
        if dataset.mdc_id:
            return _get_prompsit(dataset, archive, parts, progress)
        return _get_pinned(dataset, parts, progress)


def _known(name: str) -> Dataset:
    if dataset := find_dataset(name):
        return dataset
    if name.strip().lower() in ("builtin", "behaviour"):
        raise InputError(
            f"name: {name.strip()} is part of mtprobe and needs no download. Give it to run_dataset."
        )
    close = difflib.get_close_matches(name[:60].lower(), DATASETS, n=1)
    guess = f" Did you mean {close[0]}?" if close else ""
    raise InputError(f"name: {name[:60]!r} is not a dataset.{guess} The names are: {', '.join(DATASETS)}.")


def _archive_file(value: str | Path) -> Path:
    path = user_path(value, "archive_path")
    if not path.is_file():
        raise InputError(
            f"archive_path: {value} is not a file. An unpacked folder works as dataset as it is."
        )
    return path


@contextlib.contextmanager
def _turn_to_download(dataset: Dataset, progress: Progress) -> Iterator[Path]:
    """A folder for unfinished files, which outlives a failure. One process has it at a time."""
    home_folder("datasets")
    # A suite and its sets share their files, and so their turn.
    parts = datasets_folder() / ".unfinished" / dataset.place.partition("/")[0]
    parts.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(parts.with_suffix(".lock"))
    while not lock.is_locked:
        progress(0, 0)
        with contextlib.suppress(Timeout):
            lock.acquire(timeout=_REPORT_EVERY_SECONDS)
    try:
        parts.mkdir(exist_ok=True)
        yield parts
        shutil.rmtree(parts, ignore_errors=True)
    finally:
        lock.release()


def _reporter() -> Progress:
    """Tells the caller of progress, though not for every chunk."""
    reported_at = 0.0

    def report(done: int, total: int) -> None:
        nonlocal reported_at
        if done == total or time.monotonic() - reported_at >= _REPORT_EVERY_SECONDS:
            reported_at = time.monotonic()
            current_caller().on_progress(done, total)

    return report


def _get_prompsit(dataset: Dataset, archive: Path | None, parts: Path, progress: Progress) -> Download:
    root = datasets_folder() / dataset.place
    fetched = archive is not None or not _is_sound(dataset, root)
    if archive is not None:
        try:
            prompsit.install(dataset, archive, root, parts / "unpacking")
        except BadArchiveError as error:
            raise InputError(f"archive_path: {archive} cannot be used: {error}. Fetch it again.") from None
    elif fetched:
        with new_client(_READ_SECONDS) as client:
            part = mdc.fetch_archive(client, dataset, parts, progress)
        try:
            prompsit.install(dataset, part, root, parts / "unpacking")
        except BadArchiveError as error:
            part.unlink()
            raise MtprobeError(f"The downloaded archive was discarded: {error}. Repeat the call.") from None
    counts = {split: _count_lines(path) for split, path in prompsit.split_files(root).items()}
    details = {"version": prompsit.version(root), "notes": prompsit.doubts(dataset, root)}
    return _result(dataset, counts, fetched).model_copy(update=details)


def _is_sound(dataset: Dataset, root: Path) -> bool:
    try:
        prompsit.verify(dataset, root)
    except BadArchiveError:
        return False
    return True


def _get_pinned(dataset: Dataset, parts: Path, progress: Progress) -> Download:
    missing = [file for file in dataset.files if not github.is_in_place(file)]
    if missing:
        with new_client(_READ_SECONDS) as client:
            github.fetch_files(client, missing, parts, progress)
    counts = {}
    for path in (datasets_folder() / file.place for file in dataset.files):
        if path.suffix == ".json":
            counts[dataset.name] = sum(len(entry["errors"]) for entry in json.loads(path.read_bytes()))
        elif path.name == DISTIL_LINGEVAL_FILES[0]:
            counts[path.parent.name] = _count_lines(path)
    return _result(dataset, counts, bool(missing))


def _count_lines(path: Path) -> int:
    with path.open("rb") as lines:
        return sum(1 for _ in lines)


def _result(dataset: Dataset, counts: dict[str, int], fetched: bool) -> Download:
    argument = "dataset" if dataset.tool == "run_dataset" else "testset"
    return Download(
        name=dataset.name,
        title=dataset.title,
        path=str(datasets_folder() / dataset.place),
        counts=counts,
        licence=dataset.licence,
        fetched=fetched,
        message=f'Use it as {argument}="{dataset.name}" in {dataset.tool}.',
    )
