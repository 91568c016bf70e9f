"""What the machinery around a translator leaves in its text: masking tokens and HTML entities."""

import html
import re

from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.inline.tags.references import REFERENCE
from mtprobe_validators.output import rules
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

# Every token has one of these, which are quick to look for.
_SIGN = lazy_regex(
    r"[_\[<{%@#§$~|0-9⟦⟪〚｟⦃⁇▁](?:(?<=[\[⟦⟪〚｟⦃⁇▁])|(?<=_) ?[_\d]|(?<=[<{])[<A-Zumpe]"
    r"|(?<=[%@#§$~|])[%@#§$~|]|(?<=[A-Z\ue000-\ue00f]\d))"
)
_NAME = r"(?:[A-Za-z]{1,16}+[ _:-]?){0,2}"
# A pipeline needs a token that no text has: a serial number, in unusual brackets or after a telling name.
_TOKEN = lazy_regex(
    rf"(?P<fence>__|%%|@@|##|§§|\$\$|~~~|\|\|\|) ?{_NAME}\d{{1,4}} ?(?P=fence)"
    r"|%%[A-Z]{2,16}_[^%\n]{0,300}?_\d{1,4}%%|__[A-Z][A-Z_]{1,30}__"
    rf"|\[\[ ?{_NAME}\d{{1,4}} ?\]\]|<<{_NAME}\d{{1,4}}>>|[⟦⟪〚｟⦃][^⟧⟫〛｠⦄\n]{{1,30}}+[⟧⟫〛｠⦄]"
    r"|[\[<{]{0,2}(?<![A-Za-z])_{0,2}(?:PLACEHOLDER|MASK|TOKEN|TAG|VAR|PH|DNT|NOTRANSLATE|TERM|ENTITY|URL|CODE|NUM)"
    r"(?:_[A-Z]{1,12}){0,2}_\d{1,4}(?!\d)_{0,2}[\]>}]{0,2}"
    r"|[\[<{](?:PLACEHOLDER|MASK|TOKEN|TAG|VAR|PH|DNT)\d{1,4}[\]>}]|\b(?:PLACEHOLDER|NOTRANSLATE|XPH)\d{1,4}X?\b"
    # Pulled apart by the translator; or a nonsense word, which has rare letters or the same on both sides.
    r"|_ _ ?(?:[A-Za-z]{1,16}+ ?_? ?){1,2}\d{1,4} ?_ _"
    r"|(?<![A-Za-z0-9])(?:(?P<word>[A-Z]{2,8})[A-Z]{0,8}\d{1,4}(?P=word)|X[A-Z]{1,12}+\d{1,4}X|[A-Z]{4,16}+_\d{1,2}"
    r"|(?=[A-Z]{0,8}(?:[XZ]Q|Q[XZ]|ZX|XZ|QQ|ZZ))[A-Z]{3,16}+\d{1,4}[A-Z]{1,8}+)(?![A-Za-z0-9])"
    r"|__[a-z]{2,16}+_[a-z]{1,16}+__|[\[<](?:NEWLINE|NEW_LINE|LINEBREAK|LINE_BREAK)[\]>]"
    # A model's own tokens, and the marks of its subwords.
    r"|<(?:unk|pad|mask|extra_id_\d{1,3})>|\[(?:UNK|MASK|PAD|CLS|SEP)\]|⁇|▁(?=\w)|(?<=\w)@@(?= \w)"
    r"|[\ue000-\ue00f]\d{1,4}[\ue000-\ue00f]"
)
_TAG = lazy_regex(r"</?[A-Za-z][^<>]*+>")


def find_mask_tokens(source: str, hypothesis: str) -> list[re.Match[str]]:
    """A source with such tokens uses them as its placeholders, which other checks compare."""
    found = list(_TOKEN.finditer(hypothesis)) if _SIGN.search(hypothesis) else []
    return [] if not found or _TOKEN.search(source) else found


def without(tokens: list[re.Match[str]], hypothesis: str) -> str:
    return _TOKEN.sub(lambda match: MASK * len(match[0]), hypothesis) if tokens else hypothesis


def with_mask_tokens(findings: list[Finding], tokens: list[re.Match[str]], source: str) -> list[Finding]:
    """Each token is a finding, and explains the loss of one thing from the source."""
    lost = [each for each in findings if each.span and each.span.side == "source"][: len(tokens)]
    span = lost[0].span if len(tokens) == len(lost) == 1 else None
    fix = source[span.start : span.end] if span else None
    left = [
        rules.MASK_TOKEN.finding(
            f"{token[0][:40]!r} stood in for something during translation. Put that back.",
            in_hypothesis(*token.span()),
            found=token[0],
            fix=fix,
        )
        for token in tokens
    ]
    explained = set(map(id, lost))
    return left + [each for each in findings if id(each) not in explained]


def check_entities(source: str, hypothesis: str) -> Finding | None:
    """Services that take their input for HTML escape the output."""
    entities = [each for each in REFERENCE.finditer(hypothesis) if html.unescape(each[0])[-1:] != ";"]
    if not entities or REFERENCE.search(source) or _TAG.search(source):
        return None
    start, end = entities[0].start(), entities[-1].end()
    plain = REFERENCE.sub(lambda match: html.unescape(match[0]), hypothesis[start:end])
    message = f"{entities[0][0]} is shown as it is, unless this is HTML. The source has no sign of that."
    return rules.HTML_ENTITY.finding(message, in_hypothesis(start, end), found=entities[0][0], fix=plain)
