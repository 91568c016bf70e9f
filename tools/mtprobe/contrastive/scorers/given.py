"""Any system at all: the sentences go out as files, and their scores come back in the same order."""

import hashlib
import json
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import cast

from mtprobe.contrastive.cases import Case, Suite
from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.contrastive.scorers.base import Scored, Scorer, Settings
from mtprobe.contrastive.worklist import Worklist
from mtprobe.paths import replacing
from mtprobe.reading.scores import ScoresFile
from mtprobe.runs.active import ActiveRun
from mtprobe_validators.errors import InputError


class GivenScores(Scorer):
    """Scores for the whole test set, or for just the sample that was exported."""

    name = "scores"
    method = "scores"
    uses_languages = False

    def __init__(
        self, scores: Sequence[float] | Path, worklist: Worklist, suite: Suite, higher_is_better: bool | None
    ) -> None:
        super().__init__(Settings())
        self.higher_is_better = suite.higher_is_better if higher_is_better is None else higher_is_better
        file = ScoresFile(scores) if isinstance(scores, Path) else None
        self._scores = array("d", file.read() if file else cast(Sequence[float], scores))
        self._title = file and file.title
        self._fingerprint = hashlib.sha256(self._scores).hexdigest()[:12]
        if len(self._scores) != worklist.line_count:
            self._spread(worklist, suite, file)

    @property
    def identity(self) -> Mapping[str, object]:
        return self.signature_parts

    @property
    def signature_parts(self) -> dict[str, object]:
        return {"scores": self._fingerprint, "better": "higher" if self.higher_is_better else "lower"}

    def calls_needed(self, cases: Iterable[Case]) -> int:
        return 0

    def score(self, cases: Iterator[Case], run: ActiveRun[ContrastiveRun]) -> Iterator[Scored]:
        if self._title:
            run.state.notes.append(f"The scores file's start was taken for a title: {self._title[:60]!r}.")
        return (Scored(case, [self._scores[line] for line in case.lines]) for case in cases)

    def _spread(self, worklist: Worklist, suite: Suite, file: ScoresFile | None) -> None:
        """Put a sample's scores on their lines of the full file."""
        lines = (
            [line for line, _, _ in worklist.sentences()]
            if worklist.is_sample
            else range(worklist.line_count)
        )
        given, wanted = len(self._scores), len(lines)
        if given != wanted:
            whole = f" (or {worklist.line_count} for the whole test set)" if worklist.is_sample else ""
            fault = f"line {wanted + 1} is the first too many"
            if given < wanted:
                fault = (file and file.passed_over) or f"the first without a score is line {given + 1}"
            raise InputError(
                f"{file.path if file else 'scores'} has {given} scores, but {wanted} are needed{whole}: "
                f"{fault}. Give one for each sentence: {suite.line_order}. Omit the scores to export them."
            )
        spread = array("d", bytes(8 * worklist.line_count))
        for line, score in zip(lines, self._scores, strict=True):
            spread[line] = score
        self._scores = spread


def export(worklist: Worklist, folder: Path) -> int:
    """Write the sentences to score, and count them. In the aligned files a line break becomes a space."""
    folder.mkdir(exist_ok=True)
    count = 0
    with ExitStack() as files:
        sources, targets, records = (
            files.enter_context(replacing(folder / name))
            for name in ("source.txt", "target.txt", "sentences.jsonl")
        )
        for _, case, target in worklist.sentences():
            count += 1
            for file, text in ((sources, case.source), (targets, target)):
                file.write(re.sub(r"\r\n?|\n", " ", text).encode() + b"\n")
            record = {"source": case.source, "target": target, "target_lang": case.target_lang}
            records.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
    return count
