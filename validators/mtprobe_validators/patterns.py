"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, cast

_PARTS = (
    "search",
    "match",
    "fullmatch",
    "findall",
    "finditer",
    "split",
    "sub",
    "subn",
    "flags",
    "groups",
    "groupindex",
)


class _Compiled:
    __slots__ = ("_flags", "pattern", *_PARTS)


class _Lazy(_Compiled):
    __slots__ = ()

    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        if name not in _PARTS:
            raise AttributeError(name)
        compiled = re.compile(self.pattern, self._flags)
        for part in _PARTS:
            setattr(self, part, getattr(compiled, part))
        # Merely having this method slows every look-up on an object.
        self.__class__ = _Compiled  # type: ignore[assignment]
        return getattr(compiled, name)


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, on first use. A class of many letters takes milliseconds, and most jobs need few.

    Call its methods: the functions of `re` do not take it.
    """
    return cast(re.Pattern[str], _Lazy(pattern, flags))
