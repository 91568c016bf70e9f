"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """Only called once for each method, which is then kept as an attribute."""
        if name.startswith("_"):
            raise AttributeError(name)
        value = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, on first use. A class of many letters takes milliseconds, and most jobs need few.

    Call its methods: the functions of `re` do not take it.
    """
    return cast(re.Pattern[str], _Lazy(pattern, flags))
