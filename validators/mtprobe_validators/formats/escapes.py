"""What the formats with backslash escapes share."""

import re

from mtprobe_validators.formats.catalog import MalformedError

C_ESCAPES = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_JAVASCRIPT_MEANINGS = C_ESCAPES | {"a": "a", "0": "\0"} | dict.fromkeys(("\r\n", *"\r\n\u2028\u2029"), "")
_JAVASCRIPT_ESCAPE = re.compile(
    r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{0*+(10[0-9a-fA-F]{4}|[0-9a-fA-F]{0,5})\}|(\r\n|.))",
    re.DOTALL,
)


def join_surrogates(text: str) -> str:
    """Make one character of each escaped UTF-16 pair."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def unescape_javascript(spelled: str, offset: int) -> str:
    """The text of a string literal that starts at `offset`, without its quotes."""

    def meaning(escape: re.Match[str]) -> str:
        if escape[4] is None:
            return chr(int(escape[1] or escape[2] or escape[3] or "0", 16))
        if escape[4] in "ux123456789":
            raise MalformedError(
                f"{escape[0]} is no escape; write a backslash as \\\\", offset + escape.start()
            )
        return _JAVASCRIPT_MEANINGS.get(escape[4], escape[4])

    return join_surrogates(_JAVASCRIPT_ESCAPE.sub(meaning, spelled)) if "\\" in spelled else spelled
