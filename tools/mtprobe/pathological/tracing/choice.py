"""Turns the argument `meaning` into a tracer."""

from mtprobe.integrity.checker import checker_for
from mtprobe.meaning.stage import Meaning
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.tracing.judged import JudgedTracer
from mtprobe.pathological.tracing.local import LocalTracer
from mtprobe.pathological.tracing.tracer import Tracer
from mtprobe.runs.active import ActiveRun
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.known_to_models import is_known_to_models
from mtprobe_validators.language.tags import english_name


def check_tracer(meaning: str, source_lang: str, target_lang: str | None) -> None:
    """In a language that the local models do not know, every word would seem lost."""
    unknown = [tag for tag in (source_lang, target_lang) if tag and not is_known_to_models(tag)]
    if Meaning(meaning).is_local and unknown:
        raise InputError(
            f"meaning: the local models do not know {english_name(unknown[0])}. "
            "Name a judge such as openai:MODEL, or leave meaning out."
        )


def open_tracer(
    meaning: str, run: ActiveRun[PathologicalRun], source_lang: str, target_lang: str, concurrency: int | None
) -> Tracer:
    """A judge may be sent as many requests as the translator may be sent texts."""
    stage = Meaning(
        meaning,
        max_calls=run.state.max_calls,
        concurrency=concurrency,
        in_background=True,
        stopping=run.stopping,
    )
    return (
        LocalTracer(run)
        if stage.is_local
        else JudgedTracer(run, stage, checker_for(target_lang, source_lang))
    )
