"""The text of a PHP expression: strings in either quotes, heredocs, and chains of them."""

import re

from mtprobe_validators.formats.catalog import MalformedError
from mtprobe_validators.formats.code_syntax import Piece, Program, Syntax, descendants, operands, parts
from mtprobe_validators.formats.escapes import C_ESCAPES

STRINGS = ("string", "encapsed_string", "heredoc", "nowdoc")

_MEANINGS = {name: C_ESCAPES[name] for name in "fnrtv"} | {"e": "\x1b", "\\": "\\", "$": "$"}
_ESCAPE = re.compile(r"((?:\\x[0-9a-fA-F]{1,2}|\\[0-7]{1,3})+)|\\u\{([^}]{0,8}\}?)|\\(.)", re.DOTALL)
_INTERPOLATED = re.compile(r"\{\$(\w++)[^{}]*+\}")
_HEREDOC = re.compile(r"[^\r\n]*+(?:\r\n?|\n)(.*?)(?:\r\n?|\n|(?<=[\r\n]))([ \t]*+)\w++", re.DOTALL)


def pieces_of(program: Program, syntax: Syntax) -> list[Piece]:
    """Empty if the expression holds no string. A value that the program puts in is written `${name}`."""
    links = operands(syntax, ".")
    if not any(link.type in STRINGS for link in links):
        return []
    return [(_string if link.type in STRINGS else _value)(program, link) for link in links]


def _value(program: Program, syntax: Syntax) -> Piece:
    if program.spelling(syntax) == "PHP_EOL":
        return Piece("\n", *program.span(syntax))
    names = [
        program.spelling(each) for each in descendants(syntax) if each.type in ("name", "string_content")
    ]
    if not names or names[0] in program.own_names:
        return Piece("…", *program.span(syntax))
    name = re.sub(r"\W+", "_", "_".join(names))[:60]
    return Piece(f"${{{name}}}", *program.span(syntax), is_literal=False)


def _string(program: Program, string: Syntax) -> Piece:
    start, end = program.span(string)
    if string.type in ("heredoc", "nowdoc") and (body := _HEREDOC.fullmatch(program.text, start, end)):
        start, end = body.span(1)
        spelled = re.sub(rf"(?m)^{body[2]}", "", body[1])
    else:
        start, end = start + 1 + (program.text[start] in "bB"), end - 1
        spelled = program.text[start:end]
    spelled = spelled.replace("\r\n", "\n")
    if string.type in ("string", "nowdoc"):
        return Piece(re.sub(r"\\([\\'])", r"\1", spelled) if string.type == "string" else spelled, start, end)
    meanings = _MEANINGS if string.type == "heredoc" else _MEANINGS | {'"': '"'}
    text = _ESCAPE.sub(lambda escape: _unescaped(escape, meanings, start), spelled)
    if all(
        part.type in ("string_content", "escape_sequence")
        for part in parts(string.child_by_field_name("value") or string)
    ):
        return Piece(text, start, end)
    text = _INTERPOLATED.sub(lambda found: "…" if found[1] in program.own_names else f"${{{found[1]}}}", text)
    return Piece(text, start, end, is_literal="$" not in text)


def _unescaped(escape: re.Match[str], meanings: dict[str, str], offset: int) -> str:
    if escape[1]:
        codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in escape[1].split("\\")[1:])
        return bytes(code % 256 for code in codes).decode("utf-8", "replace")
    if escape[3]:
        return meanings.get(escape[3], escape[0])
    if not re.fullmatch(r"0*(?:10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}", escape[2]):
        raise MalformedError("\\u{…} needs the hexadecimal number of a character", offset + escape.start())
    return chr(int(escape[2][:-1], 16))
