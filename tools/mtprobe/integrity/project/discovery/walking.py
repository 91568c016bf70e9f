"""The files of a project, without what Git ignores and what others wrote."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

from mtprobe.paths import is_allowed
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import DOCUMENT_SIZE, FILE_COUNT

_THIRD_PARTY = frozenset(
    {"node_modules", "bower_components", "site-packages", "Pods", "Carthage", "__pycache__"}
)

# Ignore rules with the folder that they start from, outermost first.
Rules = tuple[tuple[Path, GitIgnoreSpec], ...]


def walk(folder: Path, root: Path, exclude: Sequence[str] = ()) -> Iterator[Path]:
    """The files under `folder`, in a fixed order. Links to folders are not followed."""
    excluded: Rules = ((root, _spec(exclude)),) if exclude else ()
    pending = [(folder, _inherited_rules(folder, root))]
    count = 0
    while pending:
        current, rules = pending.pop()
        rules += _own_rules(current)
        folders = []
        for entry in _listing(current):
            path, is_folder = current / entry.name, entry.is_dir(follow_symlinks=False)
            if _ignores(rules, path, is_folder) or _ignores(excluded, path, is_folder):
                continue
            if is_folder and not _is_foreign(path):
                folders.append((path, rules))
            elif _is_own_file(entry, path):
                count += 1
                FILE_COUNT.enforce(count, str(folder))
                yield path
        pending += reversed(folders)


def _listing(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(
            f"{folder} cannot be read: {error.strerror}. Allow it, or exclude it in mtprobe.toml."
        ) from error


def _is_foreign(folder: Path) -> bool:
    if folder.name in _THIRD_PARTY or folder.name.startswith("."):
        return True
    # Apple's built bundles hold compiled strings.
    return folder.suffix in (".framework", ".xcframework") or os.path.lexists(folder / "pyvenv.cfg")


def _is_own_file(entry: os.DirEntry[str], path: Path) -> bool:
    if entry.name.startswith("._"):
        # macOS leaves these beside the real files.
        return False
    return is_readable(path) if entry.is_symlink() else entry.is_file()


def is_readable(path: Path) -> bool:
    return os.path.isfile(path) and is_allowed(path)  # noqa: PTH113 - never raises


def _inherited_rules(folder: Path, root: Path) -> Rules:
    """The rules from above `folder`, unless they ignore it: what is asked for by name is checked."""
    rules: Rules = ()
    for parent in reversed([parent for parent in folder.parents if parent.is_relative_to(root)]):
        rules += _own_rules(parent)
    return () if _ignores(rules, folder, True) else rules


def _own_rules(folder: Path) -> Rules:
    path = folder / ".gitignore"
    if not is_readable(path):
        return ()
    DOCUMENT_SIZE.enforce(path.stat().st_size, str(path))
    return ((folder, _spec(path.read_text("utf-8-sig", "replace").split("\n"))),)


def _spec(lines: Sequence[str]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(filter(_is_pattern, lines))


def _is_pattern(line: str) -> bool:
    """Git skips a line that it cannot read."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True


def _ignores(rules: Rules, path: Path, is_folder: bool) -> bool:
    for base, spec in reversed(rules):
        relative = "/".join(path.parts[len(base.parts) :]) + "/" * is_folder
        verdict = spec.check_file(relative).include
        if verdict is not None:
            return verdict
    return False
