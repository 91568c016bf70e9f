"""With `meaning`: translates sentences first, and makes their variants where words left no trace."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import ceil

from mtprobe.models.worker import run_task
from mtprobe.pathological.job import Job
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.searching.candidates import Candidates, variants_of
from mtprobe.pathological.searching.examination import sort_answers
from mtprobe.pathological.searching.translations import TranslationStore
from mtprobe.pathological.tracing.reading import LOST, Reading
from mtprobe.pathological.tracing.tracer import Tracer
from mtprobe.pathological.variants.aimed import aimed_variants
from mtprobe.pathological.variants.editing import Variant
from mtprobe.pathological.variants.generation import Recipe, dissimilar, distinct, in_groups
from mtprobe.runs.active import ActiveRun
from mtprobe.runs.journal import Journal

_SENTENCES_A_ROUND = 64
# The rest of what is left of a budget is kept for the variants at their lost words.
_SHARE_FOR_SENTENCES = 0.5


class Aim:
    def __init__(
        self, job: Job, run: ActiveRun[PathologicalRun], store: TranslationStore, tracer: Tracer
    ) -> None:
        # The sentences that have been reached so far.
        self.space: Candidates = {}
        self._job = job
        self._run = run
        self._store = store
        self._tracer = tracer
        self._journal = Journal(run.folder.path, "aimed")
        self._made = {source: [Variant(*row) for row in rows] for source, rows in self._journal.rows(2)}

    def rounds(self) -> Iterator[Candidates]:
        """Lost words, some sentences at a time. Other edits are worth less than a new sentence, so wait."""
        waiting = self._job.texts.sentences
        while waiting and (reached := self._translate(waiting)):
            waiting = waiting[len(reached) :]
            readings = self._read(reached)
            self.space |= {source: [] for source in reached} | self._variants(readings)
            yield {source: self._at_lost_words(source, readings.get(source)) for source in reached}
        if self._job.recipe is None:
            self.space |= variants_of(self._job, waiting, Journal(None, "variants"))
        yield self.space

    def _translate(self, waiting: Sequence[str]) -> Sequence[str]:
        """The next sentences, as far as the budget reaches."""
        store = self._store
        if store.translating.translator is None:
            return waiting
        # With no budget left, the cache may still know them.
        count = ceil(min(_SENTENCES_A_ROUND, store.remaining * _SHARE_FOR_SENTENCES)) or _SENTENCES_A_ROUND
        store.translate(waiting[:count])
        return list(takewhile(store.was_tried, waiting[:count]))

    def _read(self, sources: Sequence[str]) -> dict[str, Reading]:
        answers = (sort_answers(source, (), self._store)[0] for source in sources)
        pairs = [(source, translations[0]) for sound in answers for source, translations in sound.items()]
        return {reading.text: reading for reading in self._tracer.readings(pairs) if reading}

    def _variants(self, readings: dict[str, Reading]) -> Candidates:
        job = self._job
        if job.recipe is None:
            return {
                source: [
                    each._replace(promise=1 - readings[source].cover(each.start, each.end)) for each in given
                ]
                for source, given in variants_of(job, list(readings), Journal(None, "variants"))
            }
        space = self._aimed(job.recipe, readings)
        if job.has_translated_variants:
            # The caller may have translated any of the pairs that a call without translations lists.
            for source, variants in variants_of(
                job, list(readings), Journal(self._run.folder.path, "variants")
            ):
                translated = [each for each in variants if self._store.translations(each.text)]
                space[source] = distinct(source, [*space[source], *translated])
                self._run.checkpoint()
        return space

    def _aimed(self, recipe: Recipe, readings: dict[str, Reading]) -> Candidates:
        for group in in_groups([source for source in readings if source not in self._made]):
            made = run_task(aimed_variants, recipe, [readings[source] for source in group])
            for source, variants in zip(group, made, strict=True):
                self._made[source] = dissimilar(recipe, source, variants)
                self._journal.add([(source, self._made[source])])
            self._run.checkpoint()
        return {source: self._made[source] for source in readings}

    def _at_lost_words(self, source: str, reading: Reading | None) -> list[Variant]:
        if reading is None:
            return []
        found = [each for each in self.space[source] if reading.cover(each.start, each.end) < LOST]
        if reading.is_wrong_throughout:
            return found[:1]
        # A translator that drops one word seldom drops another in its place, so one such try is enough.
        replacements = [each for each in found if each.kind == "replace"] if self._job.recipe else []
        return [each for each in found if each not in replacements[1:]]
