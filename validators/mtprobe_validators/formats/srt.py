"""SubRip subtitles."""

import re

from mtprobe_validators.formats.catalog import Catalog, MalformedError
from mtprobe_validators.formats.cues import add_cues, parse_cues

_TIME = r"[0-9]{1,2}:[0-5][0-9]:[0-5][0-9],[0-9]{3}"
_TIMING = re.compile(rf"{_TIME} +--> +{_TIME}")


def read(catalog: Catalog) -> None:
    cues = parse_cues(catalog, int(catalog.text.startswith("\ufeff")), _TIMING)
    if catalog.problems and not cues:
        raise MalformedError("no line gives a timing, as in 00:00:01,000 --> 00:00:02,500", 0)
    add_cues(catalog, cues)
