"""What `validate_files` returns."""

from typing import Any

from pydantic import BaseModel, Field, PrivateAttr

from mtprobe_validators.findings import Finding


class FileFinding(Finding):
    """A finding in a project. `file` is relative to the report's `root`; `span` counts from its start."""

    language: str | None = None
    column: int | None = None
    # The string or passage that it is about, in both languages.
    source: str | None = None
    hypothesis: str | None = None


class Unread(BaseModel):
    """A file that looks like a translation and was not checked."""

    file: str
    reason: str


class ProjectReport(BaseModel):
    """The verdict and the counts cover the whole project; only `findings` is filtered and paged."""

    passed: bool
    files_checked: int
    errors: int
    warnings: int
    by_code: dict[str, int]
    languages: list[str]
    unread: list[Unread] = []
    unjudged: int = Field(default=0, description="Passages whose meaning is still to be judged.")
    coverage: dict[str, float] = Field(default={}, description="Each language's share of translated strings.")
    preexisting: int = Field(default=0, description="Findings that were there at `since`.")
    baselined: int = Field(default=0, description="Known findings that the baseline hides.")
    suppressed: int = Field(default=0, description="Findings that mtprobe.toml hides.")
    root: str
    notes: list[str] = []
    signature: str
    findings: list[FileFinding]

    # The `Review` behind it, from which a baseline is written and fixes are made.
    _review: Any = PrivateAttr(default=None)

    @property
    def review(self) -> Any:
        return self._review

    def remember(self, review: object) -> None:
        self._review = review

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProjectReport) and self.__dict__ == other.__dict__
