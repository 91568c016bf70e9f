"""How sure a share is."""

from math import sqrt

_Z_95 = 1.959964


def wilson_interval(successes: int, total: int) -> list[float] | None:
    """The 95% Wilson score interval, as [low, high]. It stays sound near 0 and 1 and on few items."""
    if not total:
        return None
    share, spread = successes / total, _Z_95**2 / total
    centre = share + spread / 2
    reach = _Z_95 * sqrt(share * (1 - share) / total + spread / (4 * total))
    return [round(min(1.0, max(0.0, (centre + side * reach) / (1 + spread))), 4) for side in (-1, 1)]
