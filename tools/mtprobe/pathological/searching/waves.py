"""Spends the budget in waves, each chosen in the light of those before it."""

from collections.abc import Iterable, Iterator

from mtprobe.pathological.comparing.meaning import Judge
from mtprobe.pathological.comparing.sameness import exact_form
from mtprobe.pathological.comparing.tiers import Hit
from mtprobe.pathological.searching.candidates import Candidates
from mtprobe.pathological.searching.examination import RETESTS, Examination, examine, recurred
from mtprobe.pathological.searching.priorities import Priorities
from mtprobe.pathological.searching.translations import TranslationStore
from mtprobe.pathological.tracing.tracer import Tracer

_SMALLEST_WAVE, _USUAL_WAVE = 16, 256
_WAVES_IN_A_BUDGET = 10
_MOST_PROBES = 8
_CALLS_FOR_A_PROBE = 8


def probe_repeats(texts: int, budget: int | None) -> tuple[int, tuple[int, ...]]:
    """How many of the texts to ask for again to test determinism, and under which repeat numbers."""
    calls = _MOST_PROBES if budget is None else min(_MOST_PROBES, int(budget / _CALLS_FOR_A_PROBE + 0.5))
    return min(texts, calls), RETESTS if 2 * texts <= calls else RETESTS[:1]


class Search:
    def __init__(
        self,
        space: Candidates,
        store: TranslationStore,
        judge: Judge,
        tracer: Tracer | None,
        *,
        budget: int | None,
        judge_first: bool,
    ) -> None:
        self.examinations: dict[str, Examination] = {}
        self.deterministic: bool | None = None
        self._space = space
        self._store = store
        self._judge = judge
        self._tracer = tracer
        self._budget = budget
        self._screen = judge if judge_first else None

    def waves(self, rounds: Iterable[Candidates]) -> Iterator[None]:
        """Test the pairs of each round, a part of the space, pausing whenever `examinations` has news."""
        for planned in rounds:
            self._examine(planned)
            yield
            priorities = Priorities(planned, self.examinations, self._store.was_tried, self._screen)
            has_budget = self._store.translating.translator is not None
            while has_budget and (wave := priorities.next_wave(self._wave_size())):
                has_budget = self._store.translate([text for source, v in wave for text in (source, v.text)])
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
        some = {source: self._space[source] for source in sources}
        sampling = self.deterministic is False
        self.examinations |= examine(some, self._store, self._judge, self._tracer, sampling=sampling)

    def _wave_size(self) -> float:
        """Near the end of the budget waves shrink, so that calls are left to follow up on their hits."""
        share = _USUAL_WAVE if self._budget is None else self._budget / _WAVES_IN_A_BUDGET
        # Each wave is followed by a look at all that went before, so a long search takes ever larger ones.
        compared = sum(len(examination.tested) for examination in self.examinations.values())
        usual = max(_SMALLEST_WAVE, min(share, _USUAL_WAVE), compared / _WAVES_IN_A_BUDGET)
        may_sample = self.deterministic is not True and self._tracer is None
        must_follow_up = may_sample or self._store.translating.back_translator
        if must_follow_up and self._store.remaining:
            return max(1, min(usual, self._store.remaining / 3))
        return usual

    def _probe(self) -> None:
        """Ask again for a few texts. Long ones give sampling the most chances to show.

        Tracing needs no equal translations, so with it sampling does not matter.
        """
        store = self._store
        if self.deterministic is not None or self._tracer or store.translating.translator is None:
            return
        answered = [text for text, answer in store.first_answers() if not store.refusals.fault(text, answer)]
        count, repeats = probe_repeats(len(answered), self._budget)
        texts = sorted(answered, key=lambda text: (not store.was_tried(text, 1), -len(text)))[:count]
        for repeat in repeats:
            store.translate(texts, repeat)
        agreements = [
            exact_form(again) == exact_form(store.answer(text) or "")
            for text in texts
            for repeat in repeats
            if (again := store.answer(text, repeat)) is not None
        ]
        self.deterministic = all(agreements) if agreements else None

    def _follow_up(self) -> None:
        if self.deterministic is False:
            self._retest()
        if self._store.translating.back_translator:
            self._store.translate_back([hit.collision.translation for hit in self.leads()])

    def _retest(self) -> None:
        for repeat in RETESTS:
            unsure = [hit.collision for hit in self.leads() if hit.tier != "near"]
            unsure = [collision for collision in unsure if recurred(collision, self._store) is None]
            self._store.translate([text for collision in unsure for text in collision.texts], repeat)
            self._examine(collision.source for collision in unsure)
