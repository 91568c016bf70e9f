"""What `validate_files` returns."""

from pydantic import BaseModel, Field, PrivateAttr

from mtprobe_validators.findings import Finding


class FileFinding(Finding):
    """A finding in a project. `file` is relative to the report's `root`; `span` counts from its start."""

    language: str | None = None
    column: int | None = None


class ProjectReport(BaseModel):
    """The verdict and the counts cover the whole project; only `findings` is filtered and paged."""

    passed: bool
    files_checked: int
    errors: int
    warnings: int
    by_code: dict[str, int]
    languages: list[str]
    baselined: int = Field(default=0, description="Known findings that the baseline hides.")
    suppressed: int = Field(default=0, description="Findings that mtprobe.toml hides.")
    root: str
    notes: list[str] = []
    signature: str
    findings: list[FileFinding]

    _present: list[FileFinding] | None = PrivateAttr(default=None)

    def remember(self, present: list[FileFinding]) -> None:
        self._present = present

    def everything_present(self) -> list[FileFinding]:
        """The findings before the baseline and the filters: what a new baseline must hold."""
        return self.findings if self._present is None else self._present
