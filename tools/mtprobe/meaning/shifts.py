"""Finds the values of a file that belong to other keys, from stored vectors and with no model."""

from base64 import b64decode, b64encode
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# A value is sought a better place only if it fits its own source worse than this.
_POOR_FIT = 0.7
# It must fit the other source this well, and this much better than its own.
_GOOD_FIT, _OVER_ITS_OWN = 0.78, 0.25
# Synonyms fit each other's keys, so it must also beat the value that the other key has.
_OVER_THE_HOLDER = 0.2
_HOPELESS_FIT = 0.4
# Its place is sought this many entries to either side, which keeps a huge file linear.
_REACH = 2000


def packed(vector: NDArray[np.float32]) -> str:
    """As text, a byte for each number."""
    return b64encode((vector * (127 / np.abs(vector).max())).round().astype(np.int8).tobytes()).decode()


def misplaced(entries: Sequence[tuple[str, str]], asked: Sequence[int]) -> dict[int, tuple[int, float]]:
    """Entries are the packed vectors of a source and its value. The result gives the better one's cosine."""
    sources, values = (_unpacked(column) for column in zip(*entries, strict=True))
    own = (sources * values).sum(1)
    found = {}
    for at in (at for at in asked if own[at] < _POOR_FIT):
        first = max(0, at - _REACH)
        fits = sources[first : at + _REACH] @ values[at]
        best, fit = first + int(fits.argmax()), float(fits.max())
        is_wanted_there = fit - own[best] >= _OVER_THE_HOLDER or own[at] < _HOPELESS_FIT
        if fit >= max(_GOOD_FIT, own[at] + _OVER_ITS_OWN) and is_wanted_there:
            found[at] = best, min(0.99, fit)
    return found


def _unpacked(column: Sequence[str]) -> NDArray[np.float32]:
    rows = (
        np.frombuffer(b"".join(map(b64decode, column)), np.int8).reshape(len(column), -1).astype(np.float32)
    )
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return rows
