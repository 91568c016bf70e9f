"""The grammar of PO files, as strict as msgfmt's, with offsets. The libraries forgive what it refuses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mtprobe_validators.formats.catalog import Form, MalformedError
from mtprobe_validators.formats.escapes import C_ESCAPES

_STRING = r'"(?:[^"\\\r\n]++|\\(?:\r\n|.))*+"'
_STATEMENT = re.compile(
    r"[ \t\r\n\f\v]*+(?:(?P<comment>#[^\r\n]*+)"
    r"|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:[ \t]*\[[ \t]*\d{1,3}[ \t]*\])?|domain)"
    rf"[ \t\r\n]*+(?P<strings>{_STRING}(?:[ \t\r\n]*+{_STRING})*+)|\Z)",
    re.DOTALL,
)
_PIECE = re.compile(_STRING, re.DOTALL)
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|(\r\n|.))", re.DOTALL)
_MEANINGS = C_ESCAPES | {'"': '"', "\\": "\\", "\n": "", "\r\n": ""}
_FOLLOWS = {
    "msgid": ("", "msgctxt"),
    "msgid_plural": ("msgid",),
    "msgstr": ("msgid",),
    "msgstr[0]": ("msgid_plural",),
}


@dataclass(slots=True)
class Message:
    """The strings of one message by keyword, in the file's order, and its flags."""

    fields: dict[str, Form] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    # The developer's comments, which xgettext extracted.
    notes: list[str] = field(default_factory=list)
    last_keyword: str = ""

    @property
    def is_complete(self) -> bool:
        return self.last_keyword.startswith("msgstr")


def parse_po(text: str) -> Iterator[Message]:
    message = Message()
    at = int(text.startswith("\ufeff"))
    while at < len(text):
        statement = _STATEMENT.match(text, at)
        if statement is None:
            raise _unreadable(text, at)
        at, (comment, keyword, _) = statement.end(), statement.groups()
        if (comment or keyword in ("msgctxt", "msgid")) and message.is_complete:
            yield message
            message = Message()
        if comment:
            _take_comment(message, comment, statement.start("comment"))
        elif keyword and keyword != "domain":
            _take_field(message, re.sub(r"\s", "", keyword) if "[" in keyword else keyword, statement)
    if message.is_complete:
        yield message
    elif message.fields:
        raise MalformedError("this message has no msgstr", message.fields[message.last_keyword].start)


def _take_comment(message: Message, comment: str, offset: int) -> None:
    if message.fields:
        raise MalformedError("a comment cannot stand inside a message; is a msgstr missing?", offset)
    if comment.startswith("#,"):
        message.flags += [flag.strip() for flag in comment[2:].split(",")]
    elif comment.startswith("#."):
        message.notes.append(comment[2:].strip())
    elif comment.startswith("#~"):
        # What stands above an obsolete message was its own.
        message.flags.clear()
        message.notes.clear()


def _take_field(message: Message, keyword: str, statement: re.Match[str]) -> None:
    allowed = _FOLLOWS.get(keyword) or (
        ("",) if keyword == "msgctxt" else (f"msgstr[{int(keyword[7:-1]) - 1}]",)
    )
    if message.last_keyword not in allowed:
        reason = f"{keyword} cannot follow {message.last_keyword or 'here'}"
        raise MalformedError(reason, statement.start("keyword"))
    start, end = statement.span("strings")
    raw = statement["strings"]
    value = raw[1:-1] if raw.count('"') == 2 else "".join(piece[1:-1] for piece in _PIECE.findall(raw))
    if "\\" in raw:
        _refuse_bad_escapes(raw, start)
        value = _ESCAPE.sub(_unescape, value)
    message.fields[keyword] = Form(value, start + 1, end - 1)
    message.last_keyword = keyword


def _refuse_bad_escapes(raw: str, start: int) -> None:
    for escape in _ESCAPE.finditer(raw):
        if escape[3] and escape[3] not in _MEANINGS:
            raise MalformedError(f"{escape[0]} is no escape that gettext knows", start + escape.start())


def _unescape(escape: re.Match[str]) -> str:
    if escape[3]:
        return _MEANINGS[escape[3]]
    return chr(int(escape[1], 8) if escape[1] else int(escape[2], 16))


def _unreadable(text: str, at: int) -> MalformedError:
    rest = text[at:].lstrip(" \t\r\n\f\v")
    offset = len(text) - len(rest)
    if text[at - 1 : at] == '"' and not re.search(r"[\r\n]", text[at:offset]):
        return MalformedError('there is text after the string; inside one, write " as \\"', offset)
    if re.match(r'(?:msg\S+\s*)?"', rest):
        return MalformedError("this string does not end on its line", offset)
    return MalformedError("expected msgid, msgstr, a string in straight quotes or a comment", offset)
