"""The files of a project, without what Git ignores and what others wrote."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pathspec import GitIgnoreSpec

from mtprobe.caller import current_caller
from mtprobe.integrity.project.discovery.names import known_language
from mtprobe.integrity.project.discovery.tree import Tree
from mtprobe_validators.limits import FILE_COUNT

_INSTALLED = frozenset(
    {"node_modules", "bower_components", "jspm_packages", "site-packages", "Pods", "Carthage", "__pycache__"}
)
_VENDORED = re.compile(r"_?vendor(?:s|ed)?|(?:third|3rd)[-_]?party", re.IGNORECASE)
# A library's copy is often named for its release, `pdfjs-4.2.67`; so are a manual's own older editions.
_RELEASE = re.compile(
    r"(?!version|release|docs?[-_]|v\d)[a-z][\w.-]*[-@]v?\d+\.\d+\.\d+[\w.-]*", re.IGNORECASE
)
_MARKED_VENDORED = re.compile(r"^(\S+)[ \t].*?(?<!\S)linguist-vendored(?:=true)?(?!\S)", re.MULTILINE)

# Ignore rules with the folder that they start from, outermost first.
Rules = tuple[tuple[Path, GitIgnoreSpec], ...]


@dataclass(slots=True)
class Walker:
    tree: Tree
    root: Path
    exclude: Sequence[str] = ()
    # What was passed over, since it is a copy of another project or since `exclude` names it.
    vendored: list[Path] = field(default_factory=list)
    excluded: list[Path] = field(default_factory=list)

    def files(self, folder: Path) -> Iterator[Path]:
        """In a fixed order. Links to folders are not followed."""
        excluded: Rules = ((self.root, _spec(self.exclude)),) if self.exclude else ()
        marked = self._marked_vendored(folder)
        pending = [(folder, self._inherited_rules(folder))]
        count = 0
        while pending:
            current_caller().on_progress(0, 0)
            current, rules = pending.pop()
            rules += self._own_rules(current)
            folders = []
            for name, kind in self.tree.listing(current).items():
                path, is_folder = current / name, kind != "file"
                # macOS leaves `._name` beside the real files.
                if kind == "linked folder" or name.startswith("._") or _ignores(rules, path, is_folder):
                    continue
                if _ignores(excluded, path, is_folder):
                    self.excluded.append(path)
                elif is_folder and self._is_installed(path):
                    continue
                elif _ignores(marked, path, is_folder) or (is_folder and _is_vendored(path, folder)):
                    self.vendored.append(path)
                elif is_folder:
                    folders.append((path, rules))
                else:
                    count += 1
                    FILE_COUNT.enforce(count, str(folder))
                    yield path
            pending += reversed(folders)

    def _is_installed(self, folder: Path) -> bool:
        if folder.name in _INSTALLED or folder.name.startswith("."):
            return True
        # Apple's built bundles hold compiled strings.
        return folder.suffix in (".framework", ".xcframework") or self.tree.has(folder / "pyvenv.cfg")

    def _marked_vendored(self, folder: Path) -> Rules:
        """`linguist-vendored` is also used just to keep a language out of GitHub's statistics: `*.js`."""
        text = self.tree.peek(self.root / ".gitattributes").decode("utf-8-sig", "replace")
        folders = (re.sub(r"/\*+$", "/", pattern) for pattern in _MARKED_VENDORED.findall(text))
        patterns = [each for each in folders if each.endswith("/") and not re.search("doc|locale|i18n", each)]
        rules = ((self.root, _spec(patterns)),) if patterns else ()
        return () if _ignores(rules, folder, True) else rules

    def _inherited_rules(self, folder: Path) -> Rules:
        """The rules from above `folder`, unless they ignore it: what is asked for by name is checked."""
        rules: Rules = ()
        for parent in reversed([parent for parent in folder.parents if parent.is_relative_to(self.root)]):
            rules += self._own_rules(parent)
        return () if _ignores(rules, folder, True) else rules

    def _own_rules(self, folder: Path) -> Rules:
        path = folder / ".gitignore"
        if not self.tree.has(path):
            return ()
        return ((folder, _spec(self.tree.read(path).decode("utf-8-sig", "replace").split("\n"))),)


def _is_vendored(folder: Path, start: Path) -> bool:
    if not (_VENDORED.fullmatch(folder.name) or (folder.parent != start and _RELEASE.fullmatch(folder.name))):
        return False
    # `locales/de/vendor/` and `docs/third-party/` are about vendors.
    above = folder.parent.parts[len(start.parts) - 1 :]
    return not any(name in ("docs", "content") or (len(name) != 3 and known_language(name)) for name in above)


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
