"""The one finding of a file that does not load, and its repair where the reader knows one."""

from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.formats import Format
from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.formats.rules import FILE_UNPARSABLE

# One fix must mend all that keeps the file from loading, and stay short enough to read.
_LONGEST_FIX = 1000
_MOST_CHARACTERS_READ = 400_000


def unparsable(error: MalformedError, text: str, format: Format) -> Finding:
    catalog = Catalog(text, "")
    start = min(error.offset, len(text))
    message = f"This does not load as {format.name}: {error.reason}."
    catalog.report(FILE_UNPARSABLE, message, start, min(start + 1, len(text)))
    return catalog.problems[0]


def with_repair(
    error: MalformedError, text: str, format: Format, lang: str, source: Catalog | None
) -> Finding:
    finding, start, mended = unparsable(error, text, format), error.offset, text
    for _ in range(min(40, 2 + _MOST_CHARACTERS_READ // (len(text) + 1))):
        if error.fix is None or not start <= error.offset < start + _LONGEST_FIX:
            break
        after = mended[error.offset + 1 :]
        mended = mended[: error.offset] + error.fix + after
        try:
            format.read(mended, lang, source)
        except MalformedError as further:
            if further.offset < len(mended) - len(after):
                break
            error = further
        else:
            span = in_hypothesis(start, len(text) - len(after))
            return finding.model_copy(update={"span": span, "fix": mended[start : len(mended) - len(after)]})
    return finding
