"""Windows refuses to replace a file that someone has open, and to open one that is being replaced."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

# About ten seconds in all. Elsewhere a refusal is final.
_PAUSES = (0.001, 0.005, 0.02, *[0.1] * 100) if sys.platform == "win32" else ()


def patiently(action: Callable[[], Result]) -> Result:
    """Do `action`, waiting for another process to let go of the file."""
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()
