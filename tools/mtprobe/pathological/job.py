"""One call's checked input and resolved settings, and the run that they name."""

from dataclasses import dataclass
from typing import Self

from mtprobe.config import Precision
from mtprobe.identity import digest, signature
from mtprobe.meaning.stage import Meaning
from mtprobe.models.pinned import ENTAILMENT
from mtprobe.models.reference import ModelRef, resolve_model
from mtprobe.models.worker import has_local_extra
from mtprobe.pathological.inputs import Texts, lookup_form
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.variants.generation import Recipe
from mtprobe.runs.engine import run_id_for
from mtprobe.translators.base import Translator, TranslatorLike
from mtprobe.translators.registry import open_translator

# Raise it when the variants, their order or a tier can change.
METHOD_VERSION = "1"
# Likewise, for a search with `meaning` alone.
AIM_VERSION = "1"
ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-small"

_HOSTED_CALLS_A_SENTENCE = 20
_HOSTED_CALLS_AT_LEAST, _HOSTED_CALLS_AT_MOST = 40, 500


@dataclass(frozen=True, slots=True)
class Translating:
    """Where translations come from: a translator, or the caller."""

    source_lang: str
    target_lang: str
    translator: Translator | None
    supplied: dict[str, list[str]]
    back_translator: Translator | None

    @classmethod
    def of(
        cls,
        source_lang: str,
        target_lang: str,
        translator: str | TranslatorLike | None,
        prompt: str | None,
        precision: Precision | None,
        supplied: dict[str, list[str]] | None,
        back_translator: str | TranslatorLike | None,
    ) -> Self:
        return cls(
            source_lang,
            target_lang,
            None if translator is None else open_translator(translator, prompt, precision=precision),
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
            "lang": f"{self.source_lang}-{self.target_lang}",
            **(self.translator.signature_parts if self.translator else own),
            "back": self.back_translator and self.back_translator.name,
        }


@dataclass(frozen=True, slots=True)
class Job:
    texts: Texts
    source_lang: str
    # None for ready-made pairs.
    recipe: Recipe | None
    # None when only the pairs are wanted.
    translating: Translating | None
    # None when meaning cannot be judged.
    judge: ModelRef | None
    judge_first: bool
    max_calls: int | None
    concurrency: int | None
    # What aims the search: `local`, or an LLM's name.
    meaning: str | None = None

    @property
    def has_translated_variants(self) -> bool:
        """Whether the caller supplied translations of more than the sentences themselves."""
        if not (self.translating and self.translating.supplied):
            return False
        return bool(self.translating.supplied.keys() - map(lookup_form, self.texts.sentences))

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
        # Even a None would change the names of the runs that have neither.
        if self.meaning and translating:
            settings["meaning"] = f"{Meaning(self.meaning).signature}/aim-{AIM_VERSION}"
        if self.source_lang != "en" and not translating:
            settings["source_lang"] = self.source_lang
        budget = self.budget if translating else None
        return PathologicalRun(
            run_id=run_id_for("pairs", [settings, translating and translating.identity]),
            signature=signature(**settings, max_calls=budget),
            sentences=len(self.texts.sentences),
            total=len(self.texts.sentences),
            max_calls=budget,
            notes=list(self.texts.notes),
        )


def find_judge(name: str | None, source_lang: str, *, required: bool) -> ModelRef | None:
    """The entailment model. Without the `local` extra there is none, unless the caller insists."""
    if name is None and not required and not has_local_extra():
        return None
    usual = ENTAILMENT_MODEL if source_lang == "en" else ENTAILMENT.name
    return resolve_model(name or usual, "entailment_model")
