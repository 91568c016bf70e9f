"""The production rules for a whole file: a resource file (D3) or a document (D4)."""

from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Finding
from mtprobe_validators.formats import RESOURCE_FORMATS
from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.limits import DOCUMENT_SIZE
from mtprobe_validators.output import find_answer
from mtprobe_validators.output.rules import CODE_FENCE, PREAMBLE, TRAILING_NOTE
from mtprobe_validators.repairs import with_exact_found
from mtprobe_validators.resources.check import check_resource, unparsable

DOCUMENT_FORMATS = ("html", "markdown")
FORMATS: tuple[str, ...] = (*RESOURCE_FORMATS, *DOCUMENT_FORMATS)

_WRAPPINGS = (CODE_FENCE.code, PREAMBLE.code, TRAILING_NOTE.code)


def check_file(
    source: str, hypothesis: str, format: str, context: Context, *, finished: bool
) -> list[Finding]:
    """Everything wrong with a translated file.

    In a `finished` translation a missing key is an error; otherwise one warning sums them up.
    A bilingual format carries its own source text, so there `source` may be empty.
    """
    if format not in FORMATS:
        raise InputError(f"format: {format[:40]!r} is not one of {', '.join(FORMATS)}.")
    DOCUMENT_SIZE.enforce(len(source), "source")
    DOCUMENT_SIZE.enforce(len(hypothesis), "hypothesis")
    findings = _check(source, hypothesis, format, context, finished)
    # What a model put around the file is reported alone, and must not hide the faults inside.
    is_wrapped = findings and all(each.code in _WRAPPINGS and each.key is None for each in findings)
    if is_wrapped and (answer := find_answer(source, hypothesis, context)) and answer.text:
        findings += answer.placed(_check(source, answer.text, format, context, finished))
    return with_exact_found(findings, hypothesis)


def _check(source: str, hypothesis: str, format: str, context: Context, finished: bool) -> list[Finding]:
    if format in DOCUMENT_FORMATS:
        from mtprobe_validators.documents import check_document

        return check_document(source, hypothesis, format, context)
    try:
        catalog = read_source(source, format, context.source_lang)
    except MalformedError as error:
        fault = unparsable(error, source, RESOURCE_FORMATS[format])
        raise InputError(
            f"source, line {fault.line}: {fault.message} Fix it, or name another format."
        ) from None
    findings = check_resource(catalog, hypothesis, RESOURCE_FORMATS[format], context, finished=finished)
    # A file that does not load cannot pass in any dimension.
    return [
        item for item in findings if item.dimension in context.dimensions or item.code == "file_unparsable"
    ]


@lru_cache(maxsize=16)
def read_source(text: str, format: str, lang: str) -> Catalog | None:
    """A source's entries, remembered for its other translations."""
    if RESOURCE_FORMATS[format].bilingual and not text.strip():
        return None
    return RESOURCE_FORMATS[format].read(text, lang)
