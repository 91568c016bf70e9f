"""The rule itself: each fault has a score, a weighted sum of signals, and is reported above 0.

The weights come from a logistic regression on labelled translations, so a score is the log odds of the fault.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from mtprobe_validators.meaning.signals import log_odds

Signals = Mapping[str, float]

_EXTREME = log_odds(1)


@dataclass(frozen=True, slots=True)
class Score:
    base: float
    weights: Signals

    def of(self, signals: Signals) -> float:
        """A signal that was not measured counts for nothing."""
        return self.base + sum(weight * signals.get(name, 0) for name, weight in self.weights.items())

    def bounds(self, signals: Signals) -> tuple[float, float]:
        """The least and the most that it can come to, once the entailment model has given the rest."""
        doubt = _EXTREME * sum(abs(weight) for name, weight in self.weights.items() if name not in signals)
        return self.of(signals) - doubt, self.of(signals) + doubt


UNRELATED = Score(9.1, {"cover": -19.7, "distance": 21.6, "length": 1.0, "follows": -0.38, "implies": -0.22})
OMITTED = Score(
    -3.0, {"lost": 8.4, "extra": -2.4, "matched": -13.4, "length": 2.6, "implies": -0.36, "follows": 0.14}
)
ADDED = Score(
    -3.2,
    {
        "extra": 6.0,
        "lost": -3.4,
        "similarity": -9.4,
        "length": 1.7,
        "unasked": 8.8,
        "follows": -0.53,
        "implies": 0.14,
    },
)
REVERSED = Score(-2.7, {"negation": 3.4, "denies": 0.34, "denied": 0.34})
# The words match well, and yet the translation does not follow from its source.
ALTERED = Score(-16.5, {"cover": 14.2, "placeholder": -2.9, "follows": -1.0, "denies": 0.08, "denied": 0.08})

SCORES = (UNRELATED, OMITTED, ADDED, REVERSED, ALTERED)
