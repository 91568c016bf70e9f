"""One call's checked input and resolved settings, and the run that they name."""

from dataclasses import dataclass
from typing import Self

from mtprobe.identity import digest, signature
from mtprobe.models.reference import ModelRef, resolve_model
from mtprobe.models.worker import has_local_extra
from mtprobe.pathological.inputs import Texts
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.variants.generation import Recipe
from mtprobe.runs.engine import run_id_for
from mtprobe.translators.base import Translator, TranslatorLike
from mtprobe.translators.registry import open_translator

# Raise it when the variants, their order or a tier can change.
METHOD_VERSION = "1"
ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-small"

_HOSTED_CALLS_A_SENTENCE = 20
_HOSTED_CALLS_AT_LEAST, _HOSTED_CALLS_AT_MOST = 40, 500


@dataclass(frozen=True, slots=True)
class Translating:
    """Where translations come from: a translator, or the caller."""

    target_lang: str
    translator: Translator | None
    supplied: dict[str, list[str]]
    back_translator: Translator | None

    @classmethod
    def of(
        cls,
        target_lang: str,
        translator: str | TranslatorLike | None,
        prompt: str | None,
        supplied: dict[str, list[str]] | None,
        back_translator: str | TranslatorLike | None,
    ) -> Self:
        return cls(
            target_lang,
            None if translator is None else open_translator(translator, prompt),
            supplied or {},
            None if back_translator is None else open_translator(back_translator, None, "back_translator"),
        )

    @property
    def hosted(self) -> bool:
        return any(system and system.hosted for system in (self.translator, self.back_translator))

    @property
    def identity(self) -> object:
        systems = [system and dict(system.identity) for system in (self.translator, self.back_translator)]
        return [self.target_lang, self.supplied, systems]

    @property
    def signature_parts(self) -> dict[str, object]:
        own = {"translator": "supplied", "translations": digest(self.supplied)[:8]}
        return {
            "lang": f"en-{self.target_lang}",
            **(self.translator.signature_parts if self.translator else own),
            "back": self.back_translator and self.back_translator.name,
        }


@dataclass(frozen=True, slots=True)
class Job:
    texts: Texts
    # None for ready-made pairs.
    recipe: Recipe | None
    # None when only the pairs are wanted.
    translating: Translating | None
    # None when meaning cannot be judged.
    judge: ModelRef | None
    judge_first: bool
    max_calls: int | None
    concurrency: int | None

    @property
    def budget(self) -> int | None:
        """`max_calls`, or a modest default where calls cost money."""
        if self.max_calls is not None or not (self.translating and self.translating.hosted):
            return self.max_calls
        # Ready-made pairs were chosen one by one, so there is no space to sample from.
        wanted = (
            _HOSTED_CALLS_AT_MOST
            if self.texts.pairs
            else _HOSTED_CALLS_A_SENTENCE * len(self.texts.sentences)
        )
        return min(max(wanted, _HOSTED_CALLS_AT_LEAST), _HOSTED_CALLS_AT_MOST)

    def new_run(self) -> PathologicalRun:
        translating = self.translating
        settings = {
            "method": f"patinv-{METHOD_VERSION}",
            "input": digest(list(self.texts.pairs.items()) or self.texts.sentences)[:12],
            **(self.recipe.signature_parts if self.recipe else {"pairs": "given"}),
            **(translating.signature_parts if translating else {}),
            "judge": self.judge and str(self.judge),
            "judge_first": "yes" if self.judge_first and translating else None,
        }
        budget = self.budget if translating else None
        return PathologicalRun(
            run_id=run_id_for("pairs", [settings, translating and translating.identity]),
            signature=signature(**settings, max_calls=budget),
            sentences=len(self.texts.sentences),
            total=len(self.texts.sentences),
            max_calls=budget,
            notes=list(self.texts.notes),
        )


def find_judge(name: str | None, *, required: bool) -> ModelRef | None:
    """The entailment model. Without the `local` extra there is none, unless the caller insists."""
    if name is None and not required and not has_local_extra():
        return None
    return resolve_model(name or ENTAILMENT_MODEL, "entailment_model")
