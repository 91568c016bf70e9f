"""The production rules for a whole file: a resource file (D3) or a document (D4)."""

from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Finding
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.limits import DOCUMENT_SIZE
from mtprobe_validators.output import find_answer
from mtprobe_validators.output.check import under
from mtprobe_validators.output.rules import CODE_FENCE, EMPTY_OUTPUT, PREAMBLE, TRAILING_NOTE
from mtprobe_validators.passage import Passage
from mtprobe_validators.repairs import Keys, with_exact_found, with_proven_file_fixes
from mtprobe_validators.resources.check import check_resource, read_target, resource_passages
from mtprobe_validators.resources.states import StringState, resource_states
from mtprobe_validators.resources.syntax_fault import unparsable

_WRAPPINGS = (CODE_FENCE.code, PREAMBLE.code, TRAILING_NOTE.code)


def check_file(source: str, hypothesis: str, format: Format, context: Context) -> list[Finding]:
    """Everything wrong with a translated file. A bilingual one holds its source, so `source` may be empty."""
    DOCUMENT_SIZE.enforce(len(source), "source")
    DOCUMENT_SIZE.enforce(len(hypothesis), "hypothesis")
    if _is_blank(hypothesis):
        return _check_blank(source, format, context)
    findings = _check_output(source, hypothesis, format, context)
    proven = with_proven_file_fixes(
        findings, hypothesis, lambda text, keys: _check_output(source, text, format, context, keys)
    )
    return with_exact_found(proven, hypothesis)


def passages(source: str, hypothesis: str, format: Format, context: Context) -> list[Passage]:
    """Each translated text of a file, with its source. Raises `InputError` if either file does not load."""
    if format.is_document:
        from mtprobe_validators.documents import document_passages

        return document_passages(source, hypothesis, format.name, context)
    catalog = _loaded_source(source, format, context)
    try:
        found = list(resource_passages(catalog, hypothesis, format, context.target_lang))
    except MalformedError as error:
        raise _refusal(error, hypothesis, format) from None
    return [each._replace(syntax=context.syntax) for each in found] if context.syntax else found


def string_states(source: str, hypothesis: str, format: Format, context: Context) -> list[StringState]:
    """Each translatable string of a resource file, in the source's order, and what became of it.

    An empty `hypothesis` stands for a file that is not there yet. Raises `InputError` as `passages` does.
    """
    catalog = _loaded_source(source, format, context)
    target = Catalog("", context.target_lang)
    try:
        if not _is_blank(hypothesis):
            target = read_target(hypothesis, format, context.target_lang, catalog, False)
    except MalformedError as error:
        raise _refusal(error, hypothesis, format) from None
    return list(resource_states(catalog, target, format))


def _refusal(error: MalformedError, hypothesis: str, format: Format) -> InputError:
    fault = unparsable(error, hypothesis, format)
    return InputError(f"hypothesis, line {fault.line}: {fault.message}")


def _is_blank(text: str) -> bool:
    return not text.removeprefix("\ufeff").strip()


def _check_blank(source: str, format: Format, context: Context) -> list[Finding]:
    """Some loaders refuse an empty file and others read nothing from it. Either way, all is lost."""
    if _is_blank(source) and not format.bilingual:
        return []
    if not format.is_document:
        _loaded_source(source, format, context)
    return under("D4" if format.is_document else "D3", [EMPTY_OUTPUT.finding("The file is empty.", line=1)])


def _check_output(
    source: str, hypothesis: str, format: Format, context: Context, only: Keys | None = None
) -> list[Finding]:
    findings = _check(source, hypothesis, format, context, only)
    # What a model put around the file is reported alone, and must not hide the faults inside.
    is_wrapped = findings and all(each.code in _WRAPPINGS and each.key is None for each in findings)
    if is_wrapped and (answer := find_answer(source, hypothesis, context)) and answer.text:
        findings += answer.placed(_check(source, answer.text, format, context, only))
    return findings


def _check(
    source: str, hypothesis: str, format: Format, context: Context, only: Keys | None
) -> list[Finding]:
    if format.is_document:
        from mtprobe_validators.documents import check_document

        return check_document(source, hypothesis, format.name, context)
    findings = check_resource(_loaded_source(source, format, context), hypothesis, format, context, only)
    # A file that does not load cannot pass in any dimension.
    return [
        item for item in findings if item.dimension in context.dimensions or item.code == "file_unparsable"
    ]


def _loaded_source(source: str, format: Format, context: Context) -> Catalog | None:
    try:
        return read_source(source, format, context.source_lang)
    except MalformedError as error:
        fault = unparsable(error, source, format)
        raise InputError(
            f"source, line {fault.line}: {fault.message} Fix it, or name another format."
        ) from None


@lru_cache(maxsize=16)
def read_source(text: str, format: Format, lang: str) -> Catalog | None:
    """A source's entries, remembered for its other translations."""
    return None if format.bilingual and not text.strip() else format.read(text, lang)
