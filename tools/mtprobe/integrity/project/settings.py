"""A project's `mtprobe.toml`. It comes with the files under test, so it names only things inside them."""

import os
import re
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator, model_validator

from mtprobe.integrity.project.result import FileFinding
from mtprobe.paths import is_allowed
from mtprobe.reading.text import read_text
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import DOCUMENT_SIZE

SETTINGS_FILE = "mtprobe.toml"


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
        # Keys hold brackets and question marks, which mean nothing here.
        return all(
            pattern is None
            or (value is not None and fnmatchcase(value, re.sub(r"[\[?]", r"[\g<0>]", pattern)))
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
