"""`validate_record`: does one translation still work?"""

from pathlib import Path
from typing import Annotated, Any, NotRequired

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from mtprobe.definition import tool
from mtprobe.integrity.cases import Case, read_case
from mtprobe.integrity.checker import Entries, Rules, checker_for, official_signature
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension, Finding, has_errors
from mtprobe_validators.language.tags import normalize_tag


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
    if record is not None:
        case = _read(record, source, target_lang, source_lang)
        if rules == "prompsit" or (rules is None and case.official):
            settings = (format, syntax, glossary, glossary_path, tm, tm_path, do_not_translate)
            return _official_result(case, hypothesis, dimensions, has_settings=any(settings))
        source, target_lang, source_lang = case.source, case.target_lang, case.source_lang
        format, syntax = format or case.format, syntax or case.syntax
        do_not_translate = [*case.do_not_translate, *(do_not_translate or ())]
        entries: Entries | None = [*(glossary or ()), *case.glossary]
        matches: Entries | None = [*(tm or ()), *case.tm]
    elif rules == "prompsit":
        raise InputError(
            "rules: the prompsit rules need a benchmark record. Give record, or leave rules out."
        )
    elif source is None or target_lang is None:
        raise InputError(
            f"{'source' if source is None else 'target_lang'} is required, unless record is given."
        )
    else:
        entries, matches = glossary, tm
    checker = checker_for(
        target_lang, source_lang, format, syntax, tuple(do_not_translate or ()), tuple(dimensions or ())
    ).with_terminology(entries, matches, glossary_path, tm_path)
    findings = checker.check(source, hypothesis)
    passed = not (findings and has_errors(findings))
    return RecordResult(passed=passed, findings=findings, rules="production", signature=checker.signature)


def _read(record: dict[str, Any], source: str | None, target_lang: str | None, source_lang: str) -> Case:
    given = {"source": source, "target_lang": target_lang, "source_lang": source_lang}
    try:
        case = read_case(given | record)
    except InputError as error:
        raise InputError(f"record: {error}") from None
    if (
        source not in (None, case.source)
        or normalize_tag(target_lang or case.target_lang) != case.target_lang
    ):
        raise InputError("record has another source or target_lang than those given. Leave those two out.")
    return case


def _official_result(
    case: Case, hypothesis: str, dimensions: list[Dimension] | None, *, has_settings: bool
) -> RecordResult:
    if case.official is None:
        raise InputError("rules: the prompsit rules judge only the benchmark's own records. Leave rules out.")
    if has_settings or (dimensions and case.dimension not in dimensions):
        raise InputError(
            f"The prompsit rules judge this record's {case.dimension} gates and take no format, syntax, "
            'resources or other dimension. Leave those out, or give rules="production".'
        )
    verdict = case.official.judge(hypothesis)
    return RecordResult(
        passed=verdict.passed,
        findings=verdict.findings,
        rules="prompsit",
        signature=official_signature(case.source_lang, case.target_lang, case.dimension),
        gates=verdict.gates,
        failure_class=verdict.failure_class,
        severity=verdict.severity,
        track=verdict.track,
        unjudged=verdict.unjudged or None,
    )
