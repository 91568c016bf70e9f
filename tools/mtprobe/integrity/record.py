"""`validate_record`: does one translation still work?"""

from pathlib import Path
from typing import Annotated, Any, NotRequired

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from mtprobe.definition import tool
from mtprobe.integrity.judging import Rules, checker_for
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension, Finding, has_errors


class Term(TypedDict):
    source: str
    target: str
    forbidden: NotRequired[list[str]]


class Match(TypedDict):
    source: str
    target: str


class RecordResult(BaseModel):
    """The verdict on one translation. The fields after `signature` are set by the official rules alone."""

    passed: bool
    findings: list[Finding]
    rules: Rules
    signature: str
    gates: dict[str, bool] | None = None
    failure_class: str | None = None
    severity: str | None = None
    track: str | None = None
    # Gates that cannot be judged without the fields that test inputs withhold.
    unjudged: list[str] | None = None


@tool
def validate_record(
    *,
    hypothesis: Annotated[str, Field(description="The translation.")],
    source: Annotated[str | None, Field(description="The original text.")] = None,
    target_lang: Annotated[str | None, Field(description="Such as de or pt-PT.")] = None,
    source_lang: Annotated[str, Field(description="Language of source.")] = "en",
    record: Annotated[
        dict[str, Any] | None, Field(description="A benchmark record, in place of source and target_lang.")
    ] = None,
    format: Annotated[
        str | None, Field(description="For a whole file: json, android, po, yaml, html, markdown...")
    ] = None,
    syntax: Annotated[
        str | None, Field(description="Placeholder dialect (printf, icu, python...). Default: inferred.")
    ] = None,
    glossary: Annotated[list[Term] | None, Field(description="Required terms.")] = None,
    glossary_path: Annotated[str | Path | None, Field(description="TBX, CSV, XLSX or JSON glossary.")] = None,
    tm: Annotated[list[Match] | None, Field(description="Approved translations.")] = None,
    tm_path: Annotated[str | Path | None, Field(description="TMX, CSV, XLSX or JSON memory.")] = None,
    do_not_translate: Annotated[list[str] | None, Field(description="Terms to keep verbatim.")] = None,
    dimensions: Annotated[
        list[Dimension] | None,
        Field(description="Only these: D1 markup, D2 numbers, D3 files, D4 documents, D5 terms."),
    ] = None,
    rules: Annotated[
        Rules | None, Field(description="Default: prompsit for a benchmark record, else production.")
    ] = None,
) -> RecordResult:
    """Check that one translation keeps its placeholders, tags, numbers, structure and terms.

    Needs no reference. Only `error` findings fail it; `fix` is the text to put in place of `span`.
    """
    if source is None or target_lang is None:
        raise InputError("Give source and target_lang, or a benchmark record.")
    checker = checker_for(
        target_lang, source_lang, format, syntax, tuple(do_not_translate or ()), tuple(dimensions or ())
    )
    if glossary or tm or glossary_path is not None or tm_path is not None:
        from mtprobe.integrity.resources import load_glossary, load_memory

        languages = checker.context.source_lang, checker.context.target_lang
        checker = checker.with_resources(
            load_glossary(glossary, glossary_path, *languages), load_memory(tm, tm_path, *languages)
        )
    findings = checker.check(source, hypothesis)
    return RecordResult(
        passed=not (findings and has_errors(findings)),
        findings=findings,
        rules="production",
        signature=checker.signature,
    )
