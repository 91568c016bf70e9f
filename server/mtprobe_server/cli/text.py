"""Users' text on a terminal: shown as text, never obeyed as markup or as an escape sequence."""

from rich.text import Text

# One visible character for each, so that offsets still hold.
_VISIBLE = (
    {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\n\t"}
    | dict.fromkeys(range(0x7F, 0xA0), 0xFFFD)
    | dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)
)


def plain(text: str, style: str = "") -> Text:
    return Text(text.translate(_VISIBLE), style=style)


def marked(text: str, start: int, end: int) -> Text:
    """`text` with a span picked out."""
    shown = plain(text)
    shown.stylize("bold red underline", start, end)
    return shown


def repair(fix: str) -> Text:
    """A finding's fix, on one line. `--json` has all of a longer one."""
    first, *rest = fix.split("\n")
    return plain(f"{first} …" if any(rest) else first or "(delete it)", "green")
