"""Faults of an answer as a whole, for a segment or a file."""

import re

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Dimension, Finding, in_hypothesis
from mtprobe_validators.output import phrases, rules
from mtprobe_validators.output.wrapping import Answer, unwrap

_VISIBLE = re.compile(r"[^\s\u200b-\u200f\u2060\ufeff]")
# Without one of these, nothing can be around the answer.
_MAY_BE_WRAPPED = re.compile(r'[:：\n`~(\["»”“」]|[!.,] [A-Z]|^Sure|</')


def find_answer(source: str, output: str, context: Context) -> Answer | None:
    """None where the output is plainly all answer. An answer without text means that none was given."""
    if not _VISIBLE.search(output):
        return _nothing(source, Answer(output, 0, 0))
    if (
        phrases.REFUSES.match(output)
        and not context.target_lang.startswith("en")
        and output[:12] not in source
    ):
        message = "The model answered with a message of its own instead of a translation."
        finding = rules.REFUSAL.finding(message, in_hypothesis(0, len(output)), found=output[:200])
        return Answer(output, 0, 0, [finding])
    if output == source or not _MAY_BE_WRAPPED.search(output):
        return None
    answer = unwrap(source, output, context)
    if not answer.findings:
        return None
    return (
        answer
        if _VISIBLE.search(output, answer.start, answer.end)
        else _nothing(source, Answer(output, 0, 0))
    )


def _nothing(source: str, answer: Answer) -> Answer:
    if _VISIBLE.search(source):
        answer.findings.append(
            rules.EMPTY_OUTPUT.finding("The translation is empty.", in_hypothesis(0, len(answer.output)))
        )
    return answer


def under(dimension: Dimension, findings: list[Finding]) -> list[Finding]:
    return [
        each if each.dimension == dimension else each.model_copy(update={"dimension": dimension})
        for each in findings
    ]


def check_whole_output(source: str, hypothesis: str, context: Context, dimension: Dimension) -> list[Finding]:
    """An empty file, a refusal, or a fence, preamble or note around it."""
    answer = find_answer(source, hypothesis, context)
    return under(dimension, [each for each in answer.findings if each.severity == "error"]) if answer else []
