"""`validate_record`: does one translation still work?"""

from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from mtprobe.definition import tool
from mtprobe.integrity.cases import Case, read_case
from mtprobe.integrity.checker import Checker, Entries, Pair, Rules, checker_for, official_signature
from mtprobe.meaning.stage import Meaning, MeaningArgument
from mtprobe.translators.arguments import DryRun
from mtprobe_validators.context import Policy
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension, Finding, has_errors
from mtprobe_validators.language.tags import normalize_tag

_POLICIES = {None: Policy.FINISHED} | {policy.value: policy for policy in Policy}


class Term(TypedDict):
    source: str
    target: str
    forbidden: NotRequired[list[str]]


class Match(TypedDict):
    source: str
    target: str


class RecordResult(BaseModel):
    """The verdict on one translation. Only the official rules set the fields from `gates` to `track`."""

    passed: bool
    findings: list[Finding]
    rules: Rules
    signature: str
    gates: dict[str, bool] | None = None
    failure_class: str | None = None
    severity: str | None = None
    track: str | None = None
    # Gates that cannot be judged without the fields that test inputs withhold, and `meaning` where some
    # of the text was not judged for it.
    unjudged: list[str] | None = None
    notes: list[str] | None = None


@tool
def validate_record(
    *,
    hypothesis: Annotated[str, Field(description="The translation.")],
    source: Annotated[str | None, Field(description="The original text.")] = None,
    target_lang: Annotated[str | None, Field(description="Such as de or pt-PT.")] = None,
    source_lang: Annotated[str, Field(description="Language of source.")] = "en",
    record: Annotated[
        dict[str, Any] | None,
        Field(
            description="A benchmark record with all its fields, in place of source and target_lang.",
            json_schema_extra={
                "properties": {name: {"type": "string"} for name in ("item_id", "source", "target_lang")}
            },
        ),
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
    policy: Annotated[
        Literal["finished", "benchmark", "project"] | None,
        Field(description="As strict as run_dataset (benchmark) or validate_files (project)."),
    ] = None,
    meaning: MeaningArgument = None,
    max_calls: Annotated[int | None, Field(ge=0, description="Most requests to a judge.")] = None,
    dry_run: DryRun = False,
) -> RecordResult:
    """Check that one translation keeps its placeholders, tags, numbers, structure, terms and meaning.

    Needs no reference. Only `error` findings fail it; `fix` is the text to put in place of `span`.
    """
    stage = Meaning(meaning, max_calls=max_calls, dry_run=dry_run) if meaning else None
    if record is not None:
        case = _read(record, source, target_lang, source_lang)
        if rules == "prompsit" or (rules is None and case.official):
            settings = (format, syntax, glossary, glossary_path, tm, tm_path, do_not_translate, policy)
            official = _official_result(case, hypothesis, dimensions, has_settings=any(settings))
            if stage is None:
                return official
            checker = checker_for(case.target_lang, case.source_lang, case.format, case.syntax)
            official.signature = official_signature(case.source_lang, case.target_lang, case.dimension, stage)
            return _with_meaning(official, Pair(checker, case.source, hypothesis, official.findings), stage)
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
        target_lang,
        source_lang,
        format,
        syntax,
        tuple(do_not_translate or ()),
        tuple(dimensions or ()),
        _POLICIES[policy],
    ).with_terminology(entries, matches, glossary_path, tm_path)
    findings = checker.check(source, hypothesis)
    passed = not (findings and has_errors(findings))
    result = RecordResult(passed=passed, findings=findings, rules="production", signature=checker.signature)
    if stage is None:
        return result
    result.signature = checker.signature_with(stage)
    return _with_meaning(result, Pair(checker, source, hypothesis, findings), stage)


def _with_meaning(result: RecordResult, pair: Pair, stage: Meaning) -> RecordResult:
    (checked,) = Checker.check_many([pair], stage)
    doubts = checked.findings[len(result.findings) :]
    result.findings = checked.findings
    result.passed &= not (checked.pending or has_errors(doubts))
    if checked.pending or checked.unknown:
        result.unjudged = [*(result.unjudged or ()), "meaning"]
    result.notes = stage.notes() or None
    return result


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
            'policy, resources or other dimension. Leave those out, or give rules="production".'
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
