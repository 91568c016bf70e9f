"""A project's `mtprobe.toml`. It comes with the files under test, so it names only things inside them."""

import os
import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from mtprobe.integrity.project.result import FileFinding
from mtprobe.paths import is_allowed
from mtprobe.reading.text import read_text
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Impact, Severity
from mtprobe_validators.limits import DOCUMENT_SIZE

SETTINGS_FILE = "mtprobe.toml"

FailOn = Literal[Severity, Impact]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class FilePattern(_Table):
    """Translations that discovery would not find. Wildcards in `target` carry over to `source`."""

    target: str
    source: str | None = None
    lang: str | None = None
    format: str | None = None
    syntax: str | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.source and self.source.count("*") not in (0, self.target.count("*")):
            raise ValueError("source must have the same wildcards as target, or none")
        if self.target.count("*") > 6:
            raise ValueError("target may have six asterisks at most")
        return self

    @field_validator("format", "syntax")
    @classmethod
    def _is_known(cls, name: str | None, info: ValidationInfo) -> str | None:
        from mtprobe_validators.formats import FORMATS
        from mtprobe_validators.inline import SYNTAXES

        known = FORMATS if info.field_name == "format" else SYNTAXES
        if name is not None and name not in known:
            raise ValueError(f"use one of {', '.join(known)}")
        return name


class Suppression(_Table):
    """Hides the findings that match every given field. `*` stands for any text."""

    code: str | None = None
    key: str | None = None
    file: str | None = None
    lang: str | None = None
    reason: str | None = None

    @model_validator(mode="after")
    def _is_narrower_than_everything(self) -> Self:
        if not (self.code or self.key or self.file or self.lang):
            raise ValueError("give a code, key, file or lang")
        return self

    def hides(self, finding: FileFinding) -> bool:
        wanted = (self.code, self.key, self.file, self.lang and self.lang.replace("_", "-"))
        found = (finding.code, finding.key, finding.file, finding.language)
        return all(
            pattern is None or (value is not None and _matches(value, pattern))
            for pattern, value in zip(wanted, found, strict=True)
        )


class Settings(_Table):
    source_lang: str = "en"
    glossary: str | None = None
    tm: str | None = None
    baseline: str | None = None
    do_not_translate: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    files: tuple[FilePattern, ...] = ()
    suppress: tuple[Suppression, ...] = ()
    tokens: tuple[str, ...] = ()
    fail_on: FailOn = "error"
    min_coverage: float | None = Field(default=None, ge=0, le=1)
    # By code, in which `*` stands for any text.
    severity: dict[str, Severity] = {}
    meaning: str | None = None

    @field_validator("meaning")
    @classmethod
    def _is_free(cls, name: str | None) -> str | None:
        if name not in (None, "local"):
            raise ValueError('a project may choose only "local". Name a judge in the call, with --meaning')
        return name

    @field_validator("tokens")
    @classmethod
    def _are_patterns(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        for pattern in patterns:
            try:
                matches_nothing = re.compile(pattern).fullmatch("")
            except (re.error, RecursionError, OverflowError) as error:
                raise ValueError(f"{pattern[:60]!r} is not a regular expression ({error})") from None
            if matches_nothing:
                raise ValueError(f"{pattern[:60]!r} matches an empty text")
        return patterns

    @property
    def named_codes(self) -> list[str]:
        codes = (*(rule.code for rule in self.suppress), *self.severity)
        return [code for code in codes if code and "*" not in code]

    def severity_of(self, code: str) -> Severity | None:
        """A code's own line wins over a pattern."""
        matching = (level for pattern, level in self.severity.items() if _matches(code, pattern))
        return self.severity.get(code) or next(matching, None)


def _matches(text: str, pattern: str) -> bool:
    # Keys hold brackets and question marks, which mean nothing here.
    return fnmatchcase(text, re.sub(r"[\[?]", r"[\g<0>]", pattern))


def find_root(folder: Path) -> Path:
    """The nearest folder with an `mtprobe.toml` or a repository; failing that, `folder` itself."""
    for candidate in (folder, *folder.parents):
        if not is_allowed(candidate):
            break
        if any(os.path.lexists(candidate / name) for name in (SETTINGS_FILE, ".git")):
            return candidate
    return folder


def load_settings(root: Path) -> Settings:
    if not (root / SETTINGS_FILE).exists():
        return Settings()
    path = inside(root, SETTINGS_FILE)
    try:
        return Settings.model_validate(tomllib.loads(read_text(path, DOCUMENT_SIZE)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))[:80]
        if problem["type"] == "extra_forbidden":
            tables: dict[str, type[_Table]] = {"files": FilePattern, "suppress": Suppression}
            table = tables.get(str(problem["loc"][0]), Settings)
            raise InputError(f"{path}: {place} is no setting. Use {', '.join(table.model_fields)}.") from None
        raise InputError(f"{path}: {place}: {problem['msg'].removeprefix('Value error, ')}.") from None


def inside(root: Path, name: str) -> Path:
    """The file that a setting names, which must lie in the project even after following links."""
    path = Path(os.path.realpath(root / name.replace("\0", "")))
    if "://" in name or not path.is_relative_to(root):
        raise InputError(f"{root / SETTINGS_FILE}: {name[:80]} must be a file inside the project, {root}.")
    return path
