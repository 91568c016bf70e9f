"""Faults of an answer as a whole, for a segment or a file."""

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Dimension, Finding, in_hypothesis
from mtprobe_validators.language import phrases
from mtprobe_validators.output import rules
from mtprobe_validators.output.refusals import is_refusal
from mtprobe_validators.output.service_errors import is_service_error
from mtprobe_validators.output.wrapping import Answer, unwrap
from mtprobe_validators.patterns import lazy_regex

_VISIBLE = lazy_regex(r"[^\s\u200b-\u200f\u2060\ufeff]")
# Whatever is put around an answer brings one of these, or else is English chatter.
_DIVIDER = lazy_regex(r"[:：\n`~(\[（<]")
_CHATTER = lazy_regex(rf"[.!?。] (?=[A-Z])(?i:{phrases.SIGN_OFF.pattern})")


def find_answer(source: str, output: str, context: Context) -> Answer | None:
    """None where the output is all answer. An answer without text means that none was given."""
    if not _VISIBLE.search(output):
        return _nothing(source, output)
    if is_refusal(source, output, context):
        message = "The model answered with a message of its own instead of a translation."
        finding = rules.REFUSAL.finding(message, in_hypothesis(0, len(output)), found=output[:200])
        return Answer(output, 0, 0, [finding])
    if is_service_error(source, output, context):
        message = "This is a program's error message, not a translation. Translate the text again."
        finding = rules.SERVICE_ERROR.finding(message, in_hypothesis(0, len(output)), found=output[:200])
        return Answer(output, 0, 0, [finding])
    is_quoted = output[0] in '"«“„「' and output.rstrip()[-1] in '"»“”」'
    if is_quoted or phrases.ENGLISH_ASSENT.match(output) or _has_additions(source, output):
        return _examine(source, output, context)
    return None


def _has_additions(source: str, output: str) -> bool:
    if _DIVIDER.search(output) and _dividers(output) != _dividers(source):
        return True
    return len(output) > len(source) and (source in output or _CHATTER.search(output) is not None)


def _dividers(text: str) -> list[str]:
    return _DIVIDER.findall(text.replace("：", ":").replace("（", "("))


def _examine(source: str, output: str, context: Context) -> Answer | None:
    answer = unwrap(source, output, context)
    if output == source or not answer.findings:
        return None
    return answer if _VISIBLE.search(output, answer.start, answer.end) else _nothing(source, output)


def _nothing(source: str, output: str) -> Answer:
    finding = rules.EMPTY_OUTPUT.finding("The translation is empty.", in_hypothesis(0, len(output)))
    return Answer(output, 0, 0, [finding] if _VISIBLE.search(source) else [])


def under(dimension: Dimension, findings: list[Finding]) -> list[Finding]:
    return [
        each if each.dimension == dimension else each.model_copy(update={"dimension": dimension})
        for each in findings
    ]


def check_whole_output(source: str, hypothesis: str, context: Context, dimension: Dimension) -> list[Finding]:
    """An empty file, a refusal, or a fence, preamble or note around it."""
    answer = find_answer(source, hypothesis, context)
    return under(dimension, [each for each in answer.findings if each.severity == "error"]) if answer else []
