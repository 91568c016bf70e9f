"""The tool: find sentences that differ in meaning and get the same translation."""

from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Field

from mtprobe.definition import tool
from mtprobe.meaning.stage import MeaningArgument
from mtprobe.pathological import inputs
from mtprobe.pathological.dry_run import estimate
from mtprobe.pathological.english import check_source_lang
from mtprobe.pathological.inputs import Pair, Translation
from mtprobe.pathological.job import Job, Translating, find_judge
from mtprobe.pathological.pipeline import must_go_on, require_ready, work
from mtprobe.pathological.result import Kind, PathologicalRun
from mtprobe.pathological.tracing.choice import check_tracer
from mtprobe.pathological.variants.generation import Recipe
from mtprobe.runs.engine import launch
from mtprobe.runs.types import WaitSeconds
from mtprobe.translators.arguments import (
    Concurrency,
    DryRun,
    PrecisionArgument,
    PromptArgument,
    TranslatorArgument,
)
from mtprobe.translators.base import TranslatorLike


@tool
def generate_pathological_pairs(
    *,
    sentences: Annotated[list[str] | None, Field(description="Sentences to vary.")] = None,
    path: Annotated[str | Path | None, Field(description="A file of sentences or pairs.")] = None,
    pairs: Annotated[list[Pair] | None, Field(description="Ready-made pairs.")] = None,
    translator: TranslatorArgument = None,
    translations: Annotated[
        list[Translation] | None, Field(description="Your own, of sources and variants.")
    ] = None,
    translations_path: Annotated[str | Path | None, Field(description="A file of them.")] = None,
    target_lang: Annotated[str | None, Field(description="Such as de.")] = None,
    source_lang: Annotated[str, Field(description="Other than English needs meaning.")] = "en",
    back_translator: Annotated[str | TranslatorLike | None, Field(description="To explain issues.")] = None,
    prompt: PromptArgument = None,
    precision: PrecisionArgument = None,
    meaning: MeaningArgument = None,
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
    """Find sentences that differ in meaning yet get the same translation (PatInv).

    With no translator, returns the pairs, best first; hand back `translations` with the same input.
    Once translated, returns the collisions, by tier: likely, review, near. meaning="local" aims at
    words that a translation lost, and finds far more.
    """
    source = check_source_lang(source_lang, is_aimed=bool(meaning))
    texts = inputs.read_texts(sentences, path, pairs, source)
    supplied = inputs.read_translations(translations, translations_path)
    target = inputs.check_target(target_lang, translator, supplied, back_translator, prompt, precision)
    translating = (
        Translating.of(source, target, translator, prompt, precision, supplied, back_translator)
        if target
        else None
    )
    if meaning:
        check_tracer(meaning, source, target)
    recipe = partial(Recipe.of, is_english=source == "en", is_aimed=bool(meaning and translating))
    job = Job(
        texts=texts,
        source_lang=source,
        recipe=None if texts.pairs else recipe(kinds, top_k, masked_model, max_similarity),
        translating=translating,
        judge=find_judge(entailment_model, source, required=judge_first) if translating else None,
        judge_first=judge_first,
        max_calls=max_calls,
        concurrency=concurrency,
        meaning=meaning or None,
    )
    if dry_run:
        return estimate(job)
    state = job.new_run()
    require_ready(job, state)
    return launch(state, partial(work, job), wait_seconds=wait_seconds, brings_input=must_go_on(state))
