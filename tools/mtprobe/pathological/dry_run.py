"""A dry run: what a job would cost."""

from math import ceil, inf

from mtprobe.pathological.job import Job
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.searching.candidates import variants_of
from mtprobe.pathological.searching.translations import calls_spent
from mtprobe.pathological.searching.waves import probe_repeats
from mtprobe.runs.journal import Journal
from mtprobe.runs.store import RunFolder
from mtprobe.translators.base import Request
from mtprobe.translators.dispatch import Dispatcher

# Generating takes a fraction of a second a sentence, and a dry run should answer at once.
_SAMPLE = 20


def estimate(job: Job) -> PathologicalRun:
    state, sentences = job.new_run(), job.texts.sentences
    sample = sentences[:: ceil(len(sentences) / _SAMPLE)] if job.recipe else sentences
    scale = len(sentences) / len(sample)
    space = dict(variants_of(job, sample, Journal(None, "variants")))
    texts = list({text: None for source, made in space.items() for v in made for text in (source, v.text)})
    state.status, state.total = "partial", round(scale * sum(map(len, space.values())))
    about = "about " if scale > 1 else ""
    state.message = f"Dry run: {about}{state.total:,} pairs"
    translating = job.translating
    if translating and not translating.translator:
        state.calls_needed = 0
        state.message += ", compared by the supplied translations."
    else:
        everything = _calls_for_all(job, texts, scale)
        spent = calls_spent(RunFolder(state.run_id).path)
        left = inf if job.budget is None else max(0, job.budget - spent)
        state.calls_needed = int(min(everything, left))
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


def _calls_for_all(job: Job, texts: list[str], scale: float) -> int:
    """Those that the cache cannot answer, with the probes of determinism."""
    translating = job.translating
    if not (translating and translating.translator):
        return round(scale * len(texts))
    requests = (Request(text, translating.target_lang) for text in texts)
    uncached = Dispatcher(translating.translator).calls_needed(requests)
    probed, repeats = probe_repeats(len(texts), job.budget)
    return round(scale * uncached) + (probed * len(repeats) if uncached else 0)
