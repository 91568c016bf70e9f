"""A dry run: what a job would cost."""

from math import ceil

from mtprobe.meaning.stage import Meaning
from mtprobe.models.pinned import SIMILARITY
from mtprobe.pathological.job import Job
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.searching.candidates import variants_of
from mtprobe.pathological.searching.translations import calls_spent
from mtprobe.pathological.searching.waves import probe_repeats
from mtprobe.pathological.variants.aimed import MOST_A_SENTENCE
from mtprobe.runs.journal import Journal
from mtprobe.runs.store import RunFolder
from mtprobe.translators.base import Request
from mtprobe.translators.dispatch import Dispatcher

# Generating takes a fraction of a second a sentence, and a dry run should answer at once.
_SAMPLE = 20
_COST_OF_MEANING = {
    True: f"The first use of meaning downloads {SIMILARITY} from the Hugging Face hub.",
    False: "The judge also reads each translation, up to 20 in a request. max_calls caps its requests too.",
}


def estimate(job: Job) -> PathologicalRun:
    state, sentences = job.new_run(), job.texts.sentences
    state.status = "partial"
    if job.meaning and job.translating:
        state.notes.append(_COST_OF_MEANING[Meaning(job.meaning).is_local])
        if job.recipe and job.translating.translator:
            return _estimate_aimed(job, state)
    sample = sentences[:: ceil(len(sentences) / _SAMPLE)] if job.recipe else sentences
    scale = len(sentences) / len(sample)
    space = dict(variants_of(job, sample, Journal(None, "variants")))
    texts = list({text: None for source, made in space.items() for v in made for text in (source, v.text)})
    state.total = round(scale * sum(map(len, space.values())))
    about = "about " if scale > 1 else ""
    state.message = f"Dry run: {about}{state.total:,} pairs"
    translating = job.translating
    if translating and not translating.translator:
        state.calls_needed = 0
        state.message += ", compared by the supplied translations."
    else:
        everything = _calls_for_all(job, texts, scale)
        state.calls_needed = _within_budget(everything, job, state)
        characters = round(state.calls_needed * sum(map(len, texts)) / max(1, len(texts)))
        state.message += (
            f", and {about}{everything:,} calls to test them all. "
            f"This call would send {state.calls_needed:,} texts, about {characters:,} characters."
        )
    if (
        translating
        and state.calls_needed != job.budget
        and (translating.translator or translating.back_translator)
    ):
        state.notes.append("Retests and back-translations add a few calls for each issue, within max_calls.")
    state.run_id = ""
    return state


def _estimate_aimed(job: Job, state: PathologicalRun) -> PathologicalRun:
    """The variants depend on the translations, so only their greatest number is known."""
    sentences = job.texts.sentences
    state.total = MOST_A_SENTENCE * len(sentences)
    state.calls_needed = _within_budget(_calls_for_all(job, sentences, 1) + state.total, job, state)
    state.message = (
        f"Dry run: each sentence is translated once, and gets up to {MOST_A_SENTENCE} variants, "
        f"most often 3 to 5. This call would send at most {state.calls_needed:,} texts."
    )
    state.run_id = ""
    return state


def _within_budget(calls: int, job: Job, state: PathologicalRun) -> int:
    spent = calls_spent(RunFolder(state.run_id).path)
    return calls if job.budget is None else min(calls, max(0, job.budget - spent))


def _calls_for_all(job: Job, texts: list[str], scale: float) -> int:
    """Those that the cache cannot answer, with the probes of determinism."""
    translating = job.translating
    if not (translating and translating.translator):
        return round(scale * len(texts))
    requests = (Request(text, translating.target_lang, job.source_lang) for text in texts)
    uncached = Dispatcher(translating.translator).calls_needed(requests)
    probed, repeats = probe_repeats(len(texts), job.budget)
    return round(scale * uncached) + (probed * len(repeats) if uncached and not job.meaning else 0)
