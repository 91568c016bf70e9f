"""A translated resource file against its source."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, Entry, MalformedError
from mtprobe_validators.formats.rules import FILE_UNTRANSLATED
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.output import check_whole_output, looks_untranslated, with_file_language
from mtprobe_validators.output.rules import UNTRANSLATED
from mtprobe_validators.passage import Passage
from mtprobe_validators.resources.alignment import Alignment, Pair, align
from mtprobe_validators.resources.changed_keys import report_changed_keys
from mtprobe_validators.resources.evidence import file_syntax
from mtprobe_validators.resources.gaps import report_each_key, sum_up_keys
from mtprobe_validators.resources.plural_forms import check_plural
from mtprobe_validators.resources.running_text import joined_cues
from mtprobe_validators.resources.syntax_fault import with_repair
from mtprobe_validators.resources.values import check_values, forms_in_use

_PLAIN_WORD = re.compile(r"[A-Z][a-z]{2,}")


def check_resource(
    source: Catalog | None,
    hypothesis: str,
    format: Format,
    context: Context,
    only: Container[str | None] | None = None,
) -> list[Finding]:
    """`source` is None where a bilingual file stands alone. A trial checks `only` some keys' values."""
    finished, lang = context.policy.is_finished, context.target_lang
    read = read_target if only is None else read_target.__wrapped__
    try:
        loaded = read(hypothesis, format, lang, source, finished)
    except MalformedError as error:
        around = _around_the_file(source, hypothesis, context)
        return around or [with_repair(error, hypothesis, format, lang, source)]
    target = replace(loaded, problems=list(loaded.problems))
    alignment = _aligned(source, target, format)
    if source and finished:
        report_changed_keys(source, target, alignment)
    # Lenient formats read a fence or a remark as keys. A file with none to spare has neither.
    is_suspect = alignment.extra or target.problems or not target.entries
    if finished and is_suspect and (faults := _around_the_file(source, hypothesis, context)):
        return faults
    if only is None:
        findings, copied = _check_all(target, alignment, format, context)
    else:
        tried = [
            pair for pair in alignment.pairs if any(each.key in only for each in pair.cues or [pair.target])
        ]
        findings, copied = _check_pairs(target, tried, format, context)
    if finished:
        report_each_key(target, alignment)
    else:
        sum_up_keys(target, alignment, copied)
    findings += target.problems
    return sorted(findings, key=lambda finding: finding.span.start if finding.line and finding.span else -1)


def resource_passages(
    source: Catalog | None, hypothesis: str, format: Format, lang: str
) -> Iterator[Passage]:
    """Each translated value with its source text."""
    target = replace(read_target(hypothesis, format, lang, source, False), problems=[])
    for pair in _aligned(source, target, format).pairs:
        for form, _, originals in forms_in_use(pair, lang, format):
            if form.text:
                key = f"{pair.target.key}[{form.category}]" if form.category else pair.target.key
                span = in_hypothesis(form.start, form.end)
                yield Passage(
                    originals[0].text, form.text, key, target.line_at(form.start), span, pair.syntax
                )


@lru_cache(maxsize=1)
def read_target(text: str, format: Format, lang: str, source: Catalog | None, finished: bool) -> Catalog:
    """Remembered, since a project asks for a file's findings and then for its strings. Not to be changed."""
    return format.read(text, lang, source, finished=finished)


def _aligned(source: Catalog | None, target: Catalog, format: Format) -> Alignment:
    alignment = align(source, target, format)
    if proven := file_syntax(source or target):
        for pair in alignment.pairs:
            pair.syntax = pair.syntax or proven
    if format.beside_media:
        alignment.pairs = joined_cues(alignment.pairs)
    return alignment


def _around_the_file(source: Catalog | None, hypothesis: str, context: Context) -> list[Finding]:
    """What a model put around the file, or in its place."""
    faults = check_whole_output(source.text, hypothesis, context, "D3") if source else []
    lines = Catalog(hypothesis, context.target_lang)
    return [
        fault.model_copy(update={"line": fault.span and lines.line_at(fault.span.start)}) for fault in faults
    ]


def _check_all(
    target: Catalog, alignment: Alignment, format: Format, context: Context
) -> tuple[list[Finding], list[Entry]]:
    """The file's language first, and then each value."""
    if _is_untranslated(alignment, context):
        message = "The whole file is still in the source language."
        return [FILE_UNTRANSLATED.finding(message, severity=target.lapse)], []
    findings, copied = _check_pairs(target, alignment.pairs, format, context)
    texts = [(pair.source[-1].text, pair.target.forms[-1].text) for pair in alignment.pairs]
    return with_file_language(findings, texts, context), copied


def _check_pairs(
    target: Catalog, pairs: list[Pair], format: Format, context: Context
) -> tuple[list[Finding], list[Entry]]:
    """The findings in values, and the entries that only repeat their source."""
    findings, copied = [], []
    for pair in pairs:
        if pair.target.is_plural:
            check_plural(target, pair.target, format)
        found = check_values(target, pair, format, context)
        if found and not target.finished and any(finding.code == UNTRANSLATED.code for finding in found):
            # A word or two that read the same are far more often a name or a loanword.
            copied += [pair.target] if len(pair.source[-1].text.split()) > 2 else []
            found = [finding for finding in found if finding.code != UNTRANSLATED.code]
        findings += found
    return findings, copied


def _is_untranslated(alignment: Alignment, context: Context) -> bool:
    sources = [pair.source[-1].text for pair in alignment.pairs]
    targets = [pair.target.forms[-1].text for pair in alignment.pairs]
    if sources == targets and language_of(context.source_lang) != language_of(context.target_lang):
        # A label may be a loanword, but hardly every label of a file.
        labels = [text for text in sources if _PLAIN_WORD.fullmatch(text)]
        if len(set(labels) - set(context.do_not_translate)) > 1:
            return True
    return looks_untranslated(sources, targets, context)
