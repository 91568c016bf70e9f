"""SubRip subtitles."""

import re

from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.formats.cues import add_cues, parse_cues
from mtprobe_validators.formats.rules import ENTRY_INVALID

_TIME = r"[0-9]{1,2}:[0-5][0-9]:[0-5][0-9],[0-9]{3}"
_TIMING = re.compile(rf"{_TIME} +--> +{_TIME}")


def read(catalog: Catalog) -> None:
    cues = parse_cues(catalog, int(catalog.text.startswith("\ufeff")), _TIMING)
    if catalog.problems and not cues:
        raise MalformedError("no line gives a timing, as in 00:00:01,000 --> 00:00:02,500", 0)
    for number, cue in enumerate(cues, 1):
        if cue.label and not re.fullmatch("[0-9]+", cue.label.text) and not catalog.mark("named cues"):
            message = "The line above a timing must be the cue's number, in the digits 0 to 9."
            fix = str(int(cue.label.text[:9])) if cue.label.text.isdecimal() else None
            catalog.report(ENTRY_INVALID, message, cue.label.start, cue.label.end, str(number), fix=fix)
    add_cues(catalog, cues)
