import re

from mtprobe_validators.context import MASK

_MARKUP = re.compile(r"</?\w[^<>]*>|%(?:\(\w+\)|\d+\$)?[sd@]|\{+[^{}]*\}+|https?://\S+")


def mask_markup(text: str) -> str:
    return _MARKUP.sub(lambda match: MASK * len(match[0]), text)
