"""A project's files as git has them at a revision.

Only commands that read objects are used. Comparing with the working tree (`git diff`, `git status`) would run
the filters that a repository's own configuration names.
"""

import hashlib
import os
import re
import subprocess
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from mtprobe.integrity.project.discovery.tree import Kind, Tree
from mtprobe.paths import is_allowed
from mtprobe_validators.errors import InputError, MtprobeError
from mtprobe_validators.limits import DOCUMENT_SIZE

# A hook sets these for the folder that it runs in.
_LOCATING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
# A partial clone would otherwise fetch what it lacks.
_OFFLINE = {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
_LINK, _SUBMODULE = "120000", "160000"


class Revision(Tree):
    """What lies under `root` at `since`, or where the current branch parted from it. All else is on disk."""

    def __init__(self, root: Path, since: str) -> None:
        super().__init__()
        self.root = root
        self.commit = _commit_of(since, root)
        self._folders: defaultdict[Path, dict[str, Kind]] = defaultdict(dict)
        # The repository that holds each file's contents, and their id.
        self._blobs: dict[Path, tuple[Path, str]] = {}
        self._add(root, self.commit)

    def read(self, path: Path) -> bytes:
        if not path.is_relative_to(self.root):
            return super().read(path)
        if path not in self._blobs:
            raise InputError(f"{path} is not in commit {self.commit[:12]}.")
        repository, blob = self._blobs[path]
        with suppress(InputError):
            # Most files are as they were, but for the line ends that a checkout may give them.
            data = super().read(path) if is_allowed(path) else b""
            if any(_id_of(each, blob) == blob for each in (data, data.replace(b"\r\n", b"\n"))):
                return data
        shown = _git(repository, "cat-file", "blob", blob)
        if shown.returncode:
            raise MtprobeError(
                f"since: this partial clone lacks {path.name} as of {self.commit[:12]}. "
                f"Fetch it with: git diff --stat {self.commit[:12]}"
            )
        DOCUMENT_SIZE.enforce(len(shown.stdout), str(path))
        return shown.stdout

    def _list(self, folder: Path) -> dict[str, Kind]:
        return self._folders.get(folder, {}) if folder.is_relative_to(self.root) else super()._list(folder)

    def _add(self, repository: Path, commit: str) -> None:
        listed = _git(repository, "ls-tree", "-r", "-z", commit)
        if listed.returncode and repository == self.root:
            raise InputError(f"since: git cannot list {commit[:12]}: {_complaint(listed)} Fetch it whole.")
        links = {}
        for line in filter(None, os.fsdecode(listed.stdout).split("\0")):
            facts, _, name = line.partition("\t")
            mode, _, object_id = facts.split()
            path = repository / name
            if ".." in path.parts:
                continue
            if mode == _SUBMODULE:
                if os.path.lexists(path / ".git") and is_allowed(path):
                    self._add(path, object_id)
            elif mode == _LINK:
                links[path] = Path(os.path.realpath(path))
            else:
                self._add_file(path, (repository, object_id))
        for link, target in links.items():
            if target in self._blobs:
                self._add_file(link, self._blobs[target])

    def _add_file(self, path: Path, blob: tuple[Path, str]) -> None:
        self._blobs[path] = blob
        self._folders[path.parent][path.name] = "file"
        folder = path.parent
        while folder != self.root and folder.name not in self._folders[folder.parent]:
            self._folders[folder.parent][folder.name] = "folder"
            folder = folder.parent


def _commit_of(since: str, root: Path) -> str:
    # `:/text` is a search, and `a..b` a range.
    if not re.fullmatch(r"[^-:\s\0][^\0\r\n]{0,250}", since) or ".." in since:
        raise InputError(f"since: {since[:60]!r} is not a revision. Give a commit, branch or tag, or HEAD.")
    shallow = _git(root, "rev-parse", "--is-shallow-repository")
    if shallow.returncode:
        raise InputError(f"since needs a git repository, but in {root} git says: {_complaint(shallow)}")
    found = _git(root, "rev-parse", "--quiet", "--verify", "--end-of-options", f"{since}^{{commit}}")
    if found.returncode:
        advice = (
            _what_to_fetch(since) if shallow.stdout.startswith(b"true") else "Check its name, or fetch it."
        )
        raise InputError(f"since: this repository has no commit {since[:60]!r}. {advice}")
    commit = found.stdout.decode().strip()
    # What another branch gained after this one left it was not removed here.
    return _git(root, "merge-base", commit, "HEAD").stdout.decode().strip() or commit


def _what_to_fetch(since: str) -> str:
    name = since.removeprefix("origin/")
    if not re.fullmatch(r"\w[\w./-]{0,80}", name):
        return "It is a shallow clone: run `git fetch --unshallow` (in actions/checkout, fetch-depth: 0)."
    return (
        f"It is a shallow clone: run `git fetch --depth=1 origin {name}` and give FETCH_HEAD, "
        "or run `git fetch --unshallow`."
    )


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _LOCATING} | _OFFLINE
    try:
        return subprocess.run(
            ["git", "-C", str(folder), "-c", "core.fsmonitor=false", *arguments],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except FileNotFoundError:
        raise InputError(
            "since needs git, which is not on the PATH. Install it, or leave since out."
        ) from None


def _complaint(run: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(run.stderr.decode(errors="replace").removeprefix("fatal: ").split())[:300]


def _id_of(data: bytes, like: str) -> str:
    algorithm = "sha1" if len(like) == 40 else "sha256"
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()
