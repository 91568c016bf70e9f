"""From a translator's name to the translator."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from pydantic import BaseModel

from mtprobe.config import Precision, Profile, config_path, load_profiles
from mtprobe.models.worker import INSTALL_LOCAL, has_local_extra
from mtprobe.translators.base import Translator, TranslatorLike
from mtprobe.translators.objects import ObjectTranslator
from mtprobe.translators.prompt import Prompt
from mtprobe_validators.errors import InputError


@dataclass(frozen=True, slots=True)
class _Kind:
    """A family of translators, and the settings that its profiles may have. It is imported on first use."""

    module: str
    class_name: str
    settings: frozenset[str]
    takes_model: bool = False


_PROGRAM = frozenset({"concurrency", "timeout", "version"})
_SERVICE = _PROGRAM | {"base_url", "api_key_env", "options"}
_LLM = _SERVICE | {"prompt", "temperature", "max_tokens"}

_KINDS = {
    "hf": _Kind("local", "LocalTranslator", frozenset({"prompt", "precision"}), takes_model=True),
    "openai": _Kind("openai_chat", "OpenAITranslator", _LLM, takes_model=True),
    "anthropic": _Kind("anthropic_chat", "AnthropicTranslator", _LLM, takes_model=True),
    "deepl": _Kind("deepl", "DeepLTranslator", _SERVICE),
    "google": _Kind("google", "GoogleTranslator", _SERVICE),
    "azure": _Kind("azure", "AzureTranslator", _SERVICE | {"region"}),
}
_COMMAND = _Kind("command", "CommandTranslator", _PROGRAM)


class TranslatorStatus(BaseModel):
    """A way to name a translator, and what it still `needs` if it is not usable here."""

    name: str
    usable: bool
    needs: str | None = None


def open_translator(
    spec: str | TranslatorLike,
    prompt: str | None = None,
    argument: str = "translator",
    precision: Precision | None = None,
) -> Translator:
    """The translator that `spec` names or is. Nothing is loaded or sent; errors name `argument`."""
    if isinstance(spec, str):
        translator = _open_named(spec.strip(), prompt, argument, precision)
    else:
        translator = ObjectTranslator(spec, argument)
    if prompt is not None and not translator.is_llm:
        raise InputError(f"prompt: {translator.name} is not an LLM and takes no prompt. Leave it out.")
    if precision is not None and translator.precision is None:
        raise InputError(f"precision: {translator.name} is not a local model. Leave it out.")
    return translator


def usable_translators() -> list[TranslatorStatus]:
    """Every profile and every kind of translator, those usable here first."""
    try:
        statuses = [_status(name) for name in _profiles()]
    except InputError as error:
        statuses = [TranslatorStatus(name="profiles", usable=False, needs=str(error))]
    return sorted([*statuses, *map(_status, _KINDS)], key=lambda status: not status.usable)


def _status(name: str) -> TranslatorStatus:
    try:
        kind, model = _kind_of(name, _find_profile(name, "translator"))
        if kind.takes_model and not model:
            name = f"{name}:MODEL"
        if kind is _KINDS["hf"]:
            # Opening one would ask the hub about it.
            needs = None if has_local_extra() else INSTALL_LOCAL
        else:
            needs = open_translator(name).needs()
    except InputError as error:
        needs = str(error)
    return TranslatorStatus(name=name, usable=needs is None, needs=needs)


def _open_named(spec: str, prompt: str | None, argument: str, precision: Precision | None) -> Translator:
    name, _, chosen_model = spec.partition(":")
    profile = _find_profile(name, argument)
    kind, profile_model = _kind_of(name, profile)
    model = chosen_model or profile_model
    if kind.takes_model and not model:
        raise InputError(f"{argument}: name a model too, as in {name}:MODEL.")
    if model and not kind.takes_model:
        raise InputError(f"{argument}: {name} takes no model. Name it as just {name}.")
    module = import_module(f"mtprobe.translators.{kind.module}")
    make: Callable[..., Translator] = getattr(module, kind.class_name)
    instructions = profile.prompt if prompt is None else prompt
    if kind is _KINDS["hf"]:
        return make(model, instructions, argument, precision or profile.precision)
    return make(spec, profile, model, Prompt(instructions)) if kind.takes_model else make(spec, profile)


def _kind_of(name: str, profile: Profile) -> tuple[_Kind, str]:
    """The profile's family, and its model if it names one."""
    family, _, model = (profile.translator or "").partition(":")
    kind = _COMMAND if profile.command else _KINDS.get(family)
    if kind is None:
        raise InputError(f"{config_path()}: {name}.translator must start with one of {', '.join(_KINDS)}.")
    if idle := profile.model_fields_set - kind.settings - {"translator", "command", "price"}:
        raise InputError(f"{config_path()}: {name}.{min(idle)} does not apply to {family or 'a command'}.")
    return kind, model


def _profiles() -> dict[str, Profile]:
    profiles = load_profiles()
    if taken := profiles.keys() & _KINDS:
        raise InputError(f"{config_path()}: {min(taken)} is a built-in name. Give the profile another.")
    return profiles


def _find_profile(name: str, argument: str) -> Profile:
    """A built-in name is a profile with no settings, and works whatever state the configuration is in."""
    if name in _KINDS:
        return Profile(translator=name)
    profiles = _profiles()
    if name in profiles:
        return profiles[name]
    known = [f"{family}:MODEL" if kind.takes_model else family for family, kind in _KINDS.items()]
    on_hub = [f"hf:{name[:200]}"] if "/" in name else []
    close = on_hub or difflib.get_close_matches(name.lower(), [*_KINDS, *profiles], n=1)
    raise InputError(
        f"{argument}: {name[:60]!r} is not a translator.{f' Did you mean {close[0]}?' if close else ''} "
        f"Use one of {', '.join([*known, *profiles])}, or add a profile to {config_path()}."
    )
