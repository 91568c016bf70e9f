"""Which pairs to translate next, in the light of what has been found."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping

from mtprobe.pathological.comparing.meaning import Judge
from mtprobe.pathological.comparing.tiers import PARAPHRASE
from mtprobe.pathological.searching.candidates import Candidates, best_first
from mtprobe.pathological.searching.examination import Examination
from mtprobe.pathological.variants.editing import Variant, overlap

Pair = tuple[str, Variant]

# Each blurred edit earns its position a few more tries, up to a limit: some positions merge rightly.
_TRIES_EARNED = 3
_MOST_TRIES_AT_A_POSITION = 12
# The rest of a wave goes on in the planned order, so that new positions are still reached.
_SHARE_FOR_LEADS = 0.5


class Priorities:
    """The planned order, with more tries where the translator blurs and none where a fault is settled."""

    def __init__(
        self,
        space: Candidates,
        examinations: Mapping[str, Examination],
        was_tried: Callable[[str], bool],
        screen: Judge | None,
    ) -> None:
        self._space = space
        self._examinations = examinations
        self._was_tried = was_tried
        self._screen = screen
        self._planned = deque(best_first(space))
        # Pairs that are worth a call only once all others have had theirs.
        self._put_off: deque[Pair] = deque()

    def next_wave(self, size: float) -> list[Pair]:
        """Pairs with about `size` untried texts between them. Empty when none is left."""
        wave: list[Pair] = []
        texts: set[str] = set()
        for pairs, room in ((self._leads(), size * _SHARE_FOR_LEADS), (self._in_order(), size)):
            while len(texts) < room and (pair := next(pairs, None)):
                if untried := {text for text in (pair[0], pair[1].text) if not self._was_tried(text)} - texts:
                    wave.append(pair)
                    texts |= untried
        return wave

    def _in_order(self) -> Iterator[Pair]:
        while self._planned:
            source, variant = pair = self._planned.popleft()
            if not self._was_tried(variant.text) and self._can_wait(source, variant):
                self._put_off.append(pair)
            else:
                yield pair
        while self._put_off:
            yield self._put_off.popleft()

    def _leads(self) -> Iterator[Pair]:
        for source, variants in self._space.items():
            blurred = self._examinations[source].blurred
            for position, blurs in Counter((each.start, each.end) for each in blurred).items():
                here = [each for each in variants if (each.start, each.end) == position]
                untried = [each for each in here if not self._was_tried(each.text)]
                earned = (
                    min(blurs * (1 + _TRIES_EARNED), _MOST_TRIES_AT_A_POSITION) - len(here) + len(untried)
                )
                best = sorted(untried, key=lambda each: -each.promise)[: max(0, earned)]
                yield from ((source, each) for each in best if not self._can_wait(source, each))

    def _can_wait(self, source: str, variant: Variant) -> bool:
        examination = self._examinations[source]
        settled = (issue[0].collision.variant for issue in examination.issues if issue[0].tier == "likely")
        if source in examination.faults or any(overlap(variant, other) for other in settled):
            return True
        if self._screen is None or variant.kind not in ("replace", "remove"):
            return False
        self._screen.study([(source, variant.text)])
        judgement = self._screen.of(source, variant.text)
        return judgement is not None and judgement.entailment >= PARAPHRASE
