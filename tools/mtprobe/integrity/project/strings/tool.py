"""The tool that says what to translate in a project, and how the project writes."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from mtprobe.definition import tool
from mtprobe.integrity.project.strings.result import Status, StringList
from mtprobe_validators.errors import InputError


@tool
def list_strings(
    *,
    path: Annotated[
        str | Path | None, Field(description="Project folder or one file; default: current folder")
    ] = None,
    target_langs: Annotated[list[str] | None, Field(description="Only these languages")] = None,
    status: Annotated[Status | None, Field(description="List only this status")] = None,
    since: Annotated[
        str | None, Field(description="Git revision, such as HEAD: only what is new or edited since then")
    ] = None,
    source_lang: Annotated[str | None, Field(description="Default: en")] = None,
    glossary_path: Annotated[
        str | Path | None, Field(description="TBX, CSV, TSV, XLSX or JSON glossary")
    ] = None,
    offset: Annotated[
        int, Field(description="Strings to skip. After editing files, start again at 0", ge=0)
    ] = 0,
) -> StringList:
    """List a project's missing, stale and changed strings, with all that is needed to translate them.

    `habits` gives each language's form of address and its usual words for the terms in these strings.
    """
    # The readers and the rules are loaded on first use, so that the server starts fast.
    from mtprobe.integrity.project.checking.checkers import project_checkers
    from mtprobe.integrity.project.discovery.project import open_project
    from mtprobe.integrity.project.strings.listing import Listing

    if status == "changed" and not since:
        raise InputError("status: changed needs since, the git revision to compare with, such as HEAD.")
    project = open_project(path, target_langs=target_langs or (), source_lang=source_lang)
    return Listing(project, project_checkers(project, glossary_path), since).result(status, offset)
