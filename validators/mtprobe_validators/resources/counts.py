"""Which plural forms a language cannot do without."""

import re
from functools import lru_cache

from mtprobe_validators.locales import language_of
from mtprobe_validators.plurals import CATEGORIES, counts_for

# A noun keeps its singular after a numeral here, so one form often serves, whatever CLDR allows.
_ONE_FORM_SERVES = re.compile(r"az|ba|bn|cv|fa|hu|hy|ka|kk|ky|mn|tg|tk|tr|tt|udm|ug|uz")
_LARGEST_EVERYDAY_COUNT = 1000


@lru_cache(maxsize=1024)
def everyday_categories(lang: str, ordinal: bool = False) -> tuple[str, ...]:
    """The categories that everyday whole numbers reach: not Polish `other`, nor French `many`."""
    first = {name: counts_for(lang, name, ordinal=ordinal)[:1] for name in CATEGORIES}
    return tuple(
        name for name in CATEGORIES if first[name] and first[name][0] in range(_LARGEST_EVERYDAY_COUNT)
    )


def one_form_serves(lang: str) -> bool:
    return bool(_ONE_FORM_SERVES.fullmatch(language_of(lang)))
