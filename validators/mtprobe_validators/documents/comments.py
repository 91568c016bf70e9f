"""What a parser takes for a comment, but a server, a mail client or a site generator obeys."""

import re
from collections import Counter

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.report import Report
from mtprobe_validators.findings import Rule

_INSTRUCTION = re.compile(
    r"<!--\s*+(#(?:include|echo|set)\s[^<>]{0,200}?|\[if [^\]<>]{0,80}\]|more|truncate"
    r"|(?:prettier|markdownlint)-[\w-]++|/?wp:[\w/-]++)(?=\s*+-->|>|\s++\{)"
)
_SERVER_CODE = re.compile(r"(<\?(?:php|=)(?:(?!\?>|<\?).)*+\?>|<%(?:(?!%>|<%).)*+%>)", re.DOTALL)


def check_instructions(report: Report) -> None:
    _check(_INSTRUCTION, rules.DIRECTIVE_CHANGED, report)
    # In Markdown, such code is an example in a code block, and is compared as that.
    if not report.source.is_markdown:
        _check(_SERVER_CODE, rules.CODE_CHANGED, report)


def _check(pattern: re.Pattern[str], rule: Rule, report: Report) -> None:
    kept = Counter("".join(text.split()) for text in pattern.findall(report.hypothesis.text))
    for instruction in pattern.finditer(report.source.text):
        key = "".join(instruction[1].split())
        kept[key] -= 1
        if kept[key] == -1:
            finding = rule.finding(
                f"{instruction[1][:100]!r} is an instruction, and is lost or changed. Copy it as it is.",
                report.source.span(*instruction.span(1)),
                expected=instruction[1],
            )
            report.add(finding, min(instruction.start(), len(report.hypothesis.text)))
