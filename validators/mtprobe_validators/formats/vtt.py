"""WebVTT subtitles, as browsers read them."""

import html
import re

from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.formats.cues import Cue, add_cues, parse_cues
from mtprobe_validators.formats.rules import BAD_ESCAPE, ENTRY_INVALID

# The header runs to a blank line, or to the first cue.
_HEADER = re.compile(r"\ufeff?WEBVTT(?![^ \t\r\n])[^\r\n]*+(?:(?:\r\n?|\n)(?![^\r\n]*-->)[^\r\n]++)*+")
_TIME = r"(?:[0-9]+:)?[0-5][0-9]:[0-5][0-9]\.[0-9]{3}"
_TIMING = re.compile(rf"{_TIME}[ \t]*-->[ \t]*{_TIME}")
_SETTING = re.compile(
    r"vertical:(?:rl|lr)|align:(?:start|center|middle|end|left|right)|size:[0-9.]+%|region:\S+"
    r"|(?:line|position):-?[0-9.]+%?(?:,(?:start|center|middle|end|line-left|line-right))?"
)
# A voice needs no end tag and its name may be translated. Times of words move with the words.
_FREE_TAG = re.compile(r"</?v(?:[ .\t][^<>]*+)?>|<[0-9:.]{9,}>")
_CLASSES = re.compile(r"<(\w+)((?:\.[\w-]+)+)>")
_ENTITY = re.compile(r"&(?:amp|nbsp|lrm|rlm);")


def read(catalog: Catalog) -> None:
    header = _HEADER.match(catalog.text)
    if header is None:
        raise MalformedError("the first line must be WEBVTT", 0)
    cues = parse_cues(catalog, header.end(), _TIMING, r"(?:NOTE|STYLE|REGION)(?!\S)")
    for number, cue in enumerate(cues, 1):
        _check_syntax(catalog, cue, str(number))
        text = _CLASSES.sub(r'<\1 class="\2">', _FREE_TAG.sub("", cue.text.text))
        cue.text.text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
    add_cues(catalog, cues)


def _check_syntax(catalog: Catalog, cue: Cue, key: str) -> None:
    for setting in re.finditer(r"\S+", cue.settings.text):
        if not _SETTING.fullmatch(setting[0]) and not catalog.mark(("setting", setting[0])):
            message = "Players ignore this setting. Settings are never translated."
            start, end = (cue.settings.start + offset for offset in setting.span())
            catalog.report(ENTRY_INVALID, message, start, end, key, impact="cosmetic", found=setting[0])
            break
    if (arrow := catalog.text.find("-->", cue.text.start, cue.text.end)) >= 0:
        message = "An arrow in the text ends the cue. Write --&gt;."
        catalog.report(BAD_ESCAPE, message, arrow, arrow + 3, key, fix="--&gt;")
