"""Spends the budget in waves, each chosen in the light of those before it."""

from collections import deque
from collections.abc import Iterable, Iterator

from mtprobe.pathological.examination import RETESTS, Examination, examine, recurred
from mtprobe.pathological.ledger import Ledger
from mtprobe.pathological.meaning import Judge
from mtprobe.pathological.sameness import exact_form
from mtprobe.pathological.space import Space, best_first
from mtprobe.pathological.tiers import PARAPHRASE, Hit, overlap
from mtprobe.pathological.variants.editing import Variant

_SMALLEST_WAVE, _LARGEST_WAVE = 16, 256
_WAVES_IN_A_BUDGET = 10
_MOST_PROBES = 8
_CALLS_FOR_A_PROBE = 8

_Pair = tuple[str, Variant]


def probe_repeats(texts: int, budget: int | None) -> tuple[int, tuple[int, ...]]:
    """How many of the texts to ask for again to test determinism, and under which repeat numbers."""
    calls = _MOST_PROBES if budget is None else min(_MOST_PROBES, int(budget / _CALLS_FOR_A_PROBE + 0.5))
    return min(texts, calls), RETESTS if 2 * texts <= calls else RETESTS[:1]


class Search:
    def __init__(
        self, space: Space, ledger: Ledger, judge: Judge, *, budget: int | None, judge_first: bool
    ) -> None:
        self.examinations = {source: Examination() for source in space}
        self.deterministic: bool | None = None
        self._space = space
        self._ledger = ledger
        self._judge = judge
        self._judge_first = judge_first
        self._budget = budget
        self._queue = deque(best_first(space))
        # Pairs that are worth a call only once all others have had theirs.
        self._put_off: deque[_Pair] = deque()

    def waves(self) -> Iterator[None]:
        """Do the search, pausing whenever `examinations` has news."""
        self._examine(self._space)
        yield
        has_budget = self._ledger.translating.translator is not None
        while has_budget and (wave := self._next_wave()):
            has_budget = self._ledger.translate([text for source, v in wave for text in (source, v.text)])
            self._probe()
            self._examine(source for source, _ in wave)
            self._follow_up()
            yield
        self._probe()
        # A stock answer may have been recognised only after it first appeared.
        self._examine(self._space)
        self._follow_up()
        yield

    def leads(self) -> list[Hit]:
        """Each issue's surest hit, the surest first."""
        found = (issue[0] for examination in self.examinations.values() for issue in examination.issues)
        return sorted(found, key=lambda hit: hit.rank)

    def _examine(self, sources: Iterable[str]) -> None:
        for source in dict.fromkeys(sources):
            self.examinations[source] = examine(
                source, self._space[source], self._ledger, self._judge, sampling=self.deterministic is False
            )

    def _next_wave(self) -> list[_Pair]:
        wave: list[_Pair] = []
        texts: set[str] = set()
        size = self._wave_size()
        while len(texts) < size and (self._queue or self._put_off):
            is_last_resort = not self._queue
            source, variant = pair = (self._queue or self._put_off).popleft()
            untried = {text for text in (source, variant.text) if not self._ledger.was_tried(text)}
            if untried and not is_last_resort and self._can_wait(source, variant):
                self._put_off.append(pair)
            elif untried:
                wave.append(pair)
                texts |= untried
        return wave

    def _wave_size(self) -> float:
        """Near the end of the budget waves shrink, so that calls are left to follow up on their hits."""
        share = _LARGEST_WAVE if self._budget is None else self._budget / _WAVES_IN_A_BUDGET
        usual = min(max(share, _SMALLEST_WAVE), _LARGEST_WAVE)
        must_follow_up = self.deterministic is not True or self._ledger.translating.back_translator
        if must_follow_up and self._ledger.remaining:
            return max(1, min(usual, self._ledger.remaining / 3))
        return usual

    def _can_wait(self, source: str, variant: Variant) -> bool:
        examination = self.examinations[source]
        settled = (issue[0].collision.variant for issue in examination.issues if issue[0].tier == "likely")
        if source in examination.faults or any(overlap(variant, other) for other in settled):
            return True
        if not self._judge_first or variant.kind not in ("replace", "remove"):
            return False
        self._judge.study([(source, variant.text)])
        judgement = self._judge.of(source, variant.text)
        return judgement is not None and judgement.entailment >= PARAPHRASE

    def _probe(self) -> None:
        """Ask again for a few texts. Long ones give sampling the most chances to show."""
        ledger = self._ledger
        if self.deterministic is not None or ledger.translating.translator is None:
            return
        answered = [
            text for text, answer in ledger.first_answers() if not ledger.refusals.fault(text, answer)
        ]
        count, repeats = probe_repeats(len(answered), self._budget)
        texts = sorted(answered, key=lambda text: (not ledger.was_tried(text, 1), -len(text)))[:count]
        for repeat in repeats:
            ledger.translate(texts, repeat)
        agreements = [
            exact_form(again) == exact_form(ledger.answer(text) or "")
            for text in texts
            for repeat in repeats
            if (again := ledger.answer(text, repeat)) is not None
        ]
        self.deterministic = all(agreements) if agreements else None

    def _follow_up(self) -> None:
        if self.deterministic is False:
            self._retest()
        if self._ledger.translating.back_translator:
            self._ledger.translate_back([hit.collision.translation for hit in self.leads()])

    def _retest(self) -> None:
        for repeat in RETESTS:
            unsure = [hit.collision for hit in self.leads() if hit.tier != "near"]
            unsure = [collision for collision in unsure if recurred(collision, self._ledger) is None]
            self._ledger.translate([text for collision in unsure for text in collision.texts], repeat)
            self._examine(collision.source for collision in unsure)
