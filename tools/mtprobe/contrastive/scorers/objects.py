"""A Python object as the model."""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol, runtime_checkable

from mtprobe.contrastive.cases import Case
from mtprobe.contrastive.result import ContrastiveRun
from mtprobe.contrastive.scorers.base import Scored, Scorer, Settings
from mtprobe.identity import digest
from mtprobe.runs.active import ActiveRun
from mtprobe_validators.errors import InputError, MtprobeError

_CHARACTERS_A_CALL = 20_000


@runtime_checkable
class ModelLike(Protocol):
    """The public protocol: one score for each source and target, the higher the likelier.

    The object may have a `name`, and a `cache_key` that changes whenever its scores would; without one no
    run is reused or resumed. For `discrepancy` it also needs `translate(text, target_lang) -> str`.
    """

    def score(self, sources: list[str], targets: list[str], /) -> Iterable[float]: ...


class ObjectScorer(Scorer):
    uses_languages = False

    def __init__(self, model: ModelLike, settings: Settings, higher_is_better: bool | None) -> None:
        super().__init__(settings)
        self._model = model
        self.name = f"python:{getattr(model, 'name', None) or type(model).__name__}"
        self.higher_is_better = higher_is_better is not False
        cache_key = getattr(model, "cache_key", None)
        self._version = digest(str(cache_key))[:8] if cache_key else None
        self._key = self._version or uuid.uuid4().hex
        self._translate = getattr(model, "translate", None) if settings.discrepancy else None
        if settings.discrepancy and not callable(self._translate):
            raise InputError(f"discrepancy: {self.name} needs a method translate(text, target_lang) for it.")

    @property
    def identity(self) -> Mapping[str, object]:
        return {**self.signature_parts, "class": type(self._model).__qualname__, "key": self._key}

    @property
    def signature_parts(self) -> dict[str, object]:
        better = None if self.higher_is_better else "lower"
        return {"model": self.name, "settings": self._version, "better": better}

    def score(self, cases: Iterator[Case], run: ActiveRun[ContrastiveRun]) -> Iterator[Scored]:
        for chunk in self.chunks(cases, _CHARACTERS_A_CALL, run.state):
            run.checkpoint()
            try:
                scored = self._score(chunk)
            except MtprobeError:
                raise
            except Exception as error:
                raise MtprobeError(f"{self.name} raised {type(error).__name__}: {error}") from error
            yield from scored

    def _score(self, chunk: list[Case]) -> list[Scored]:
        own: dict[tuple[str, str | None], str] = {}
        if self._translate:
            texts = dict.fromkeys((case.source, case.target_lang) for case in chunk)
            own = {text: self._translate(*text) for text in texts}
        pairs = [(case.source, target) for case in chunk for target in case.targets]
        pairs = list(dict.fromkeys(pairs + [(source, target) for (source, _), target in own.items()]))
        values = [float(value) for value in self._model.score([s for s, _ in pairs], [t for _, t in pairs])]
        if len(values) != len(pairs):
            raise InputError(f"model: {self.name} gave {len(values)} scores for {len(pairs)} sentences.")
        scores = dict(zip(pairs, values, strict=True))
        results = []
        for case in chunk:
            text = own.get((case.source, case.target_lang))
            best = None if text is None else (text, scores[case.source, text])
            results.append(Scored(case, [scores[case.source, target] for target in case.targets], own=best))
        return results
