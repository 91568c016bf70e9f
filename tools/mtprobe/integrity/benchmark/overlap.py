"""How much the outputs overlap their references: chrF and BLEU, computed by sacreBLEU.

Both are functions of n-gram counts summed over the records. Those are kept for each record, so that a
comparison can resample them. sacreBLEU's own significance tests reach them by the same methods.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from mtprobe.integrity.benchmark.plan import stored_cases
from mtprobe.integrity.benchmark.result import DatasetItem, DatasetRun, Scores
from mtprobe.integrity.cases import Case
from mtprobe.paths import replacing
from mtprobe.runs.store import RunFolder
from mtprobe_validators.language.tags import language_of

Metric = Literal["chrf", "bleu"]
Counts = Mapping[Metric, Sequence[int]]

METRICS: tuple[Metric, ...] = ("chrf", "bleu")
_COUNTS_FILE = "overlap.json"


def score_of(metric: Metric, counts: Sequence[float]) -> float:
    """From 0 to 100."""
    return float(_metric(metric, "")._compute_score_from_stats(list(counts)).score)


@dataclass(slots=True)
class Overlap:
    """The counts of a run's items, by id."""

    counts: dict[str, Counts] = field(default_factory=dict)
    _ids_by_language: dict[str, list[str]] = field(default_factory=dict)

    def add(self, case: Case, item: DatasetItem) -> None:
        """A record that could not be translated counts as an empty output."""
        if case.reference is None or (item.not_applicable and case.source.strip()):
            return
        texts = [item.hypothesis or ""], [[case.reference]]
        language = language_of(case.target_lang)
        counts = {name: _metric(name, language)._extract_corpus_statistics(*texts)[0] for name in METRICS}
        self.counts[item.id] = counts
        self._ids_by_language.setdefault(case.target_lang, []).append(item.id)
        item.chrf = round(score_of("chrf", counts["chrf"]), 1)

    def scores(self) -> Scores | None:
        if not self.counts:
            return None
        whole = Scores(
            chrf=self._score("chrf", self.counts),
            bleu=self._score("bleu", self.counts),
            records=len(self.counts),
            chrf_signature=self._signature("chrf"),
            bleu_signature=self._signature("bleu"),
        )
        if len(self._ids_by_language) > 1:
            whole.languages = {
                tag: {name: round(self._score(name, ids), 2) for name in METRICS}
                for tag, ids in sorted(self._ids_by_language.items())
            }
        return whole

    def _signature(self, name: Metric) -> str:
        metrics = (_metric(name, language_of(tag)) for tag in self._ids_by_language)
        return " ".join(sorted({str(metric.get_signature()) for metric in metrics}))

    def _score(self, name: Metric, ids: Iterable[str]) -> float:
        return score_of(
            name, [sum(column) for column in zip(*(self.counts[id][name] for id in ids), strict=True)]
        )

    def store(self, folder: RunFolder) -> None:
        if self.counts:
            with replacing(folder.path / _COUNTS_FILE) as file:
                file.write(json.dumps(self.counts, separators=(",", ":")).encode())


def stored_counts(run: DatasetRun) -> dict[str, Counts]:
    """They are counted afresh where the run has none that fit: it is unfinished, or older than they are."""
    folder = RunFolder(run.run_id)
    if run.status == "complete" and run.scores:
        try:
            counts: dict[str, Counts] = json.loads((folder.path / _COUNTS_FILE).read_bytes())
            if len(counts) == run.scores.records:
                return counts
        except (FileNotFoundError, ValueError):
            pass
    overlap = Overlap()
    cases = {case.key: case for case in stored_cases(folder) if case.reference is not None}
    for item in run.stream_items() if cases else ():
        if item.key in cases and (item.hypothesis is not None or item.error):
            overlap.add(cases[item.key], item)
    return overlap.counts


@cache
def _metric(name: Metric, language: str) -> Any:
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF

    if name == "chrf":
        return CHRF()
    try:
        return BLEU(trg_lang=language)
    except RuntimeError:
        # Japanese and Korean need MeCab, from sacreBLEU's extras. The signature names the tokeniser.
        return BLEU(tokenize="char")
