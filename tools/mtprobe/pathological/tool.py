"""The tool: find sentences that differ in meaning and get the same translation."""

from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Field

from mtprobe.definition import tool
from mtprobe.pathological import inputs
from mtprobe.pathological.dry_run import estimate
from mtprobe.pathological.english import require_english_tag
from mtprobe.pathological.inputs import Pair, Translation
from mtprobe.pathological.job import Job, Translating, find_judge
from mtprobe.pathological.pipeline import extends_budget, work
from mtprobe.pathological.result import Kind, PathologicalRun
from mtprobe.pathological.variants.generation import Recipe
from mtprobe.runs.engine import launch
from mtprobe.runs.types import WaitSeconds
from mtprobe.translators.arguments import Concurrency, DryRun, PromptArgument, TranslatorArgument
from mtprobe.translators.base import TranslatorLike


@tool
def generate_pathological_pairs(
    *,
    sentences: Annotated[list[str] | None, Field(description="English sentences to vary.")] = None,
    path: Annotated[str | Path | None, Field(description="A file of sentences or pairs.")] = None,
    pairs: Annotated[list[Pair] | None, Field(description="Ready-made pairs.")] = None,
    translator: TranslatorArgument = None,
    translations: Annotated[
        list[Translation] | None, Field(description="Your own, of sources and variants.")
    ] = None,
    translations_path: Annotated[str | Path | None, Field(description="A file of them.")] = None,
    target_lang: Annotated[str | None, Field(description="Such as de.")] = None,
    source_lang: Annotated[str, Field(description="English only.")] = "en",
    back_translator: Annotated[
        str | TranslatorLike | None, Field(description="Into English, to explain issues.")
    ] = None,
    prompt: PromptArgument = None,
    kinds: Annotated[
        list[Kind] | None, Field(min_length=1, description="Edits to make; default all.")
    ] = None,
    top_k: Annotated[int, Field(ge=1, le=1000, description="Replacements tried per word.")] = 50,
    masked_model: Annotated[str | None, Field(description="Proposes replacements.")] = None,
    entailment_model: Annotated[str | None, Field(description="Judges meaning.")] = None,
    max_similarity: Annotated[
        float | None, Field(gt=0, le=1, description="Drop variants whose embedding is closer.")
    ] = None,
    judge_first: Annotated[bool, Field(description="Put off paraphrases: fewer calls, more CPU.")] = False,
    max_calls: Annotated[
        int | None,
        Field(ge=0, description="Most texts to send in all; raise it to go on. Hosted: 20 a sentence."),
    ] = None,
    concurrency: Concurrency = None,
    dry_run: DryRun = False,
    wait_seconds: WaitSeconds = None,
) -> PathologicalRun:
    """Find English sentences that differ in meaning yet get the same translation (PatInv).

    With no translator, returns the pairs, best first; hand back `translations` with the same input.
    Once translated, returns the collisions, by tier: likely, review, near.
    """
    require_english_tag(source_lang)
    texts = inputs.read_texts(sentences, path, pairs)
    supplied = inputs.read_translations(translations, translations_path)
    target = inputs.check_target(target_lang, translator, supplied, back_translator, prompt)
    translating = Translating.of(target, translator, prompt, supplied, back_translator) if target else None
    job = Job(
        texts=texts,
        recipe=None if texts.pairs else Recipe.of(kinds, top_k, masked_model, max_similarity),
        translating=translating,
        judge=find_judge(entailment_model, required=judge_first) if translating else None,
        judge_first=judge_first,
        max_calls=max_calls,
        concurrency=concurrency,
    )
    if dry_run:
        return estimate(job)
    state = job.new_run()
    return launch(state, partial(work, job), wait_seconds=wait_seconds, brings_input=extends_budget(state))
