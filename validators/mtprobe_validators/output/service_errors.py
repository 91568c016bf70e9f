"""A program's error message where the translation should be."""

import re
from http import HTTPStatus

from mtprobe_validators.context import Context
from mtprobe_validators.language.identifier import code_of, likelihoods, may_be_in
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
# What a service says when it turns a request down, and what a source about such things mentions.
_COMPLAINT = lazy_regex(
    r"\b(?:quota\b.{0,40}\b(?:exceeded|used|reached|exhausted)|(?:exceeded|insufficient|out of).{0,20}quota"
    r"|limit (?:exceeded|reached)|(?:invalid|incorrect|missing) api.key|api.key (?:not valid|is invalid)"
    r"|too many requests|(?:service|temporarily) unavailable|internal server error|bad gateway"
    r"|gateway time.?out|request timed out|translation (?:failed|error)|free translations"
    r"|(?:invalid|unsupported) (?:source |target )?language|e(?:timedout|connre[a-z]+|notfound)\b)"
    r"|^(?:forbidden|unauthorized|bad request)$"
)
_COMPLAINT_SIGN = lazy_regex(
    "quota|limit|key|request|avail|error|gateway|translat|language|forbid|unauth|etimed|econn|enotf"
)
_TROUBLE = lazy_regex(
    rf"{_COMPLAINT_SIGN.pattern}|fail|exceed|too m|time|wrong|server|service|later|maxim|full"
    r"|token|problem|\b5\d\d|denied|allow|permi|auth|access|prohib|bann|connect|invalid"
)


def is_service_error(source: str, output: str, context: Context) -> bool:
    """Whether the output has the shape of an error, and the source is about none."""
    if output in _NO_VALUE:
        return output.lower() not in source.lower() and "not a number" not in source.lower()
    if len(output) > _LONGEST:
        return False
    if output.isascii() and _is_complaint(source, output, context):
        return True
    if not _SIGN.search(output):
        return False
    if exception := _EXCEPTION.match(output):
        return exception[0].strip(": \n") not in source and not _EXCEPTION.match(source)
    for code in _STATUS.findall(output):
        reason = _REASONS.get(code)
        is_status = reason is not None and (reason in output.lower() or _CODE_ALONE.match(output))
        if is_status and code not in source and str(reason) not in source.lower():
            return True
    return False


def _is_complaint(source: str, output: str, context: Context) -> bool:
    """Services complain in English, whichever language was asked for."""
    lowered = output.lower()
    is_shouted = output.isupper() and output.count(" ") > 3 and not source.isupper()
    if not (is_shouted or (_COMPLAINT_SIGN.search(lowered) and _COMPLAINT.search(lowered))):
        return False
    if is_shouted and likelihoods(lowered).get("en", 0) < 0.5:
        return False
    is_from_english = code_of(context.source_lang) == "en" != code_of(context.target_lang)
    is_new = lowered != source.lower() and not _TROUBLE.search(source.lower())
    return is_from_english and is_new and may_be_in(lowered, "en")
