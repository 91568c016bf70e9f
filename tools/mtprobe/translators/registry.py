"""From a translator's name to the translator."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from pydantic import BaseModel

from mtprobe.config import Profile, config_path, load_profiles
from mtprobe.models.worker import INSTALL_LOCAL, has_local_extra
from mtprobe.translators.base import Translator, TranslatorLike
from mtprobe.translators.objects import ObjectTranslator
from mtprobe.translators.prompt import Prompt
from mtprobe_validators.errors import InputError


@dataclass(frozen=True, slots=True)
class _Kind:
    """A family of translators. Its module is imported on first use."""

    module: str
    class_name: str
    takes_model: bool = False


_KINDS = {
    "hf": _Kind("local", "LocalTranslator", takes_model=True),
    "openai": _Kind("openai_chat", "OpenAITranslator", takes_model=True),
    "anthropic": _Kind("anthropic_chat", "AnthropicTranslator", takes_model=True),
    "deepl": _Kind("deepl", "DeepLTranslator"),
    "google": _Kind("google", "GoogleTranslator"),
    "azure": _Kind("azure", "AzureTranslator"),
}
_COMMAND = _Kind("command", "CommandTranslator")


class TranslatorStatus(BaseModel):
    """A way to name a translator, and what it still `needs` if it is not usable here."""

    name: str
    usable: bool
    needs: str | None = None


def open_translator(
    spec: str | TranslatorLike, prompt: str | None = None, argument: str = "translator"
) -> Translator:
    """The translator that `spec` names or is. Nothing is loaded or sent; errors name `argument`."""
    if isinstance(spec, str):
        translator = _open_named(spec.strip(), prompt, argument)
    else:
        translator = ObjectTranslator(spec, argument)
    if prompt is not None and not translator.is_llm:
        raise InputError(f"prompt: {translator.name} is not an LLM and takes no prompt. Leave it out.")
    return translator


def usable_translators() -> list[TranslatorStatus]:
    """Every profile and every kind of translator, those usable here first."""
    statuses = [_status(name, name) for name in load_profiles() if name not in _KINDS]
    statuses += [
        _status(f"{name}:MODEL" if kind.takes_model else name, name) for name, kind in _KINDS.items()
    ]
    return sorted(statuses, key=lambda status: not status.usable)


def _status(shown: str, name: str) -> TranslatorStatus:
    try:
        profile = _find_profile(name, "translator")
        family, _, model = (profile.translator or "").partition(":")
        if family == "hf":
            needs = None if has_local_extra() else INSTALL_LOCAL
        else:
            takes_model = family in _KINDS and _KINDS[family].takes_model
            needs = _open_named(f"{name}:{model or 'MODEL'}" if takes_model else name, None, name).needs()
    except InputError as error:
        needs = str(error)
    return TranslatorStatus(name=shown, usable=needs is None, needs=needs)


def _open_named(spec: str, prompt: str | None, argument: str) -> Translator:
    name, _, chosen_model = spec.partition(":")
    profile = _find_profile(name, argument)
    if profile.translator is None:
        family, model, kind = "command", chosen_model, _COMMAND
    else:
        family, _, model = profile.translator.partition(":")
        if family not in _KINDS:
            raise InputError(
                f"{config_path()}: {name}.translator must start with one of {', '.join(_KINDS)}."
            )
        model, kind = chosen_model or model, _KINDS[family]
    if kind.takes_model and not model:
        raise InputError(f"{argument}: name a model too, as in {name}:MODEL.")
    if model and not kind.takes_model:
        raise InputError(f"{argument}: {name} takes no model. Name it as just {name}.")
    make: Callable[..., Translator]
    make = getattr(import_module(f"mtprobe.translators.{kind.module}"), kind.class_name)
    instructions = profile.prompt if prompt is None else prompt
    if family == "hf":
        return make(model, instructions, argument)
    return make(spec, profile, model, Prompt(instructions)) if kind.takes_model else make(spec, profile)


def _find_profile(name: str, argument: str) -> Profile:
    """A built-in name is a profile with no settings, and the configuration cannot redefine it."""
    if name in _KINDS:
        return Profile(translator=name)
    profiles = load_profiles()
    if name in profiles:
        return profiles[name]
    known = [f"{family}:MODEL" if kind.takes_model else family for family, kind in _KINDS.items()]
    close = difflib.get_close_matches(name.lower(), [*_KINDS, *profiles], n=1)
    raise InputError(
        f"{argument}: {name[:60]!r} is not a translator.{f' Did you mean {close[0]}?' if close else ''} "
        f"Use one of {', '.join([*known, *profiles])}, or add a profile to {config_path()}."
    )
