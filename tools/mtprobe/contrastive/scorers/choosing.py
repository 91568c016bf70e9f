"""From the `model` argument to its scorer. Each kind is imported on first use."""

from mtprobe.contrastive.scorers.base import Scorer, Settings
from mtprobe.contrastive.scorers.objects import ModelLike, ObjectScorer
from mtprobe.translators.base import Translator
from mtprobe.translators.registry import open_translator
from mtprobe_validators.errors import InputError


def open_scorer(
    model: str | ModelLike | None,
    settings: Settings,
    prompt: str | None,
    forced_choice: bool,
    higher_is_better: bool | None,
) -> Scorer | None:
    """None without a model. An argument that would have no effect on this kind of model is refused."""
    asked = {
        "prompt": prompt is not None,
        "forced_choice": forced_choice,
        "higher_is_better": higher_is_better is False,
        "normalize": settings.normalize != "mean",
        "precision": settings.precision != "float32",
        "discrepancy": settings.discrepancy,
    }
    scorer: Scorer | None
    if model is None:
        scorer, taken, kind = None, {"higher_is_better"}, "a call without a model"
    elif not isinstance(model, str):
        scorer = ObjectScorer(model, settings, higher_is_better)
        taken, kind = {"higher_is_better", "discrepancy"}, "an object that scores by itself"
    elif forced_choice:
        scorer = _forced_choice(open_translator(model, argument="model"), settings)
        taken, kind = {"forced_choice"}, "a forced choice"
    else:
        translator = open_translator(model, prompt, "model")
        scorer, kind = _by_likelihood(translator, settings), translator.name
        taken = {"prompt", "normalize", "discrepancy", *([] if translator.hosted else ["precision"])}
    if unused := [name for name, given in asked.items() if given and name not in taken]:
        raise InputError(f"{unused[0]} does not apply to {kind}. Leave it out.")
    return scorer


def _forced_choice(translator: Translator, settings: Settings) -> Scorer:
    from mtprobe.contrastive.scorers.choice import ForcedChoice

    if not translator.is_llm:
        raise InputError(f"forced_choice: {translator.name} is not a chat model, so it cannot be asked.")
    return ForcedChoice(translator, settings)


def _by_likelihood(translator: Translator, settings: Settings) -> Scorer:
    from mtprobe.contrastive.scorers.local import LocalScorer
    from mtprobe.contrastive.scorers.server import ServerScorer
    from mtprobe.translators.local import LocalTranslator
    from mtprobe.translators.openai_chat import OpenAITranslator

    if isinstance(translator, LocalTranslator):
        return LocalScorer(translator, settings)
    if isinstance(translator, OpenAITranslator) and not translator.is_at_vendor:
        return ServerScorer(translator, settings)
    advice = (
        "Set forced_choice to have it pick between the variants (not comparable with likelihood), or use"
        if translator.is_llm
        else "Use"
    )
    raise InputError(
        f"model: {translator.name} gives no log-probabilities for a supplied text. "
        f"{advice} hf:MODEL, a vLLM-style server, or scores_path."
    )
