"""A program's error message where the translation should be."""

import re
from http import HTTPStatus

from mtprobe_validators.patterns import lazy_regex

_SIGN = lazy_regex(r"[45:\[]")
_STATUS = lazy_regex(r"[45](?<![\d.,].)\d\d(?!\d)")
_REASONS = {str(status.value): status.phrase.lower() for status in HTTPStatus}
_CODE_ALONE = lazy_regex(r"\W*+(?:HTTP(?: ?error)?|error(?: code)?|status(?: code)?)\W{1,3}[45]\d\d\b", re.I)
_EXCEPTION = lazy_regex(
    r"""\s*+(?:Traceback\ \(most\ recent|[\w.]{3,80}(?:Error|Exception):\s|\{\s*+["']error["']\s*+:
            |\[object\ Object\])""",
    re.VERBOSE,
)
# "None" and "null" are left out: they are words, and the second is German for zero.
_NO_VALUE = ("undefined", "NaN")
_LONGEST = 600


def is_service_error(source: str, output: str) -> bool:
    """Whether the output has the shape of an error, and the source is about none."""
    if output in _NO_VALUE:
        return output.lower() not in source.lower() and "not a number" not in source.lower()
    if len(output) > _LONGEST or not _SIGN.search(output):
        return False
    if exception := _EXCEPTION.match(output):
        return exception[0].strip(": \n") not in source and not _EXCEPTION.match(source)
    for code in _STATUS.findall(output):
        reason = _REASONS.get(code)
        is_status = reason is not None and (reason in output.lower() or _CODE_ALONE.match(output))
        if is_status and code not in source and str(reason) not in source.lower():
            return True
    return False
