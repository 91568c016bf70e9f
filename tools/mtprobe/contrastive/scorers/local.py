"""A local model, here or on a Ray cluster."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice

from mtprobe.contrastive.cases import Case
from mtprobe.contrastive.likelihood import task
from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.contrastive.scorers.base import Scored, Scorer, Settings
from mtprobe.models import cluster
from mtprobe.models.worker import run_task
from mtprobe.runs.active import ActiveRun
from mtprobe.translators.local import LocalTranslator

# Actors wait for the slowest of them at the end of each round; more chunks make that a smaller share.
_CHUNKS_AN_ACTOR = 4


class LocalScorer(Scorer):
    def __init__(self, translator: LocalTranslator, settings: Settings) -> None:
        super().__init__(settings)
        self.name = translator.name
        self._translator = translator
        self._model = task.Model(translator.ref, settings.precision)
        self._cluster = cluster.configured()

    @property
    def identity(self) -> Mapping[str, object]:
        return {**self._translator.identity, **self.signature_parts}

    @property
    def signature_parts(self) -> dict[str, object]:
        parts = self._translator.signature_parts
        return {
            "model": parts["translator"],
            "prompt": parts["prompt"],
            "norm": self.settings.normalize,
            "precision": self.settings.precision,
        }

    def score(self, cases: Iterator[Case], run: ActiveRun[ContrastiveRun]) -> Iterator[Scored]:
        if self._cluster:
            first, *rest = run_task(cluster.on_each, self._cluster, task.prepare, self._model)
            workers = 1 + len(rest)
            setup = task.Setup(f"{workers} Ray workers: {first.description}", first.chunk_characters, workers)
        else:
            setup = run_task(task.prepare, self._model)
        run.state.computed_on = setup.description
        # Translating costs several times what scoring does.
        characters = setup.chunk_characters // (4 if self.settings.discrepancy else 1)
        chunks = self.chunks(cases, characters, run.state)
        while batch := list(islice(chunks, setup.workers * _CHUNKS_AN_ACTOR if self._cluster else 1)):
            run.checkpoint()
            for chunk, results in zip(batch, self._compute(batch), strict=True):
                yield from map(self._scored, chunk, results)

    def _compute(self, chunks: list[list[Case]]) -> list[list[task.Result]]:
        problems = [[self._problem(case) for case in chunk] for chunk in chunks]
        if self._cluster:
            return run_task(cluster.spread, self._cluster, partial(task.score, self._model), problems)
        return [run_task(task.score, self._model, chunk) for chunk in problems]

    def _problem(self, case: Case) -> task.Problem:
        return task.Problem(
            self._translator.question(case.request()), case.targets, self.settings.discrepancy
        )

    def _scored(self, case: Case, result: task.Result) -> Scored:
        scores = [self.settings.score(total, tokens) for total, tokens in result.likelihoods]
        own = None if result.translation is None else (result.translation, scores.pop())
        return Scored(case, scores, result.error, result.flags, own)
