"""Loads models inside tasks, and keeps them between calls within a memory bound."""

import os
from collections import OrderedDict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from mtprobe.models.device import choose_device, is_out_of_memory, memory_bound, release_memory
from mtprobe.models.reference import ModelRef, model_files
from mtprobe_validators.errors import InputError, MtprobeError

Kind = Literal["translator", "masked", "classifier", "encoder"]

_AUTO_CLASSES = {
    "masked": "AutoModelForMaskedLM",
    "classifier": "AutoModelForSequenceClassification",
    "encoder": "AutoModel",
}
_PURPOSES = {
    "translator": "a translation or chat model",
    "masked": "a masked language model",
    "classifier": "a text classifier",
    "encoder": "a text encoder",
}
_SAMPLE = "the test"
_DATA_ONLY = {"trust_remote_code": False, "local_files_only": True}


@dataclass(slots=True)
class LoadedModel:
    """A transformers model in evaluation mode, on `device`."""

    model: Any
    tokenizer: Any
    device: str
    # What callers derive from the model and want to keep for exactly as long as it stays loaded.
    derived: dict[str, Any] = field(default_factory=dict)


_loaded: OrderedDict[tuple[str, Kind, str, str], LoadedModel] = OrderedDict()


def load(ref: ModelRef, kind: Kind, dtype: str = "float32") -> LoadedModel:
    """The model, from memory if it is there. The least recently used ones make room for it."""
    device = choose_device()
    key = (str(ref), kind, dtype, device)
    if key not in _loaded:
        folder = model_files(ref)
        bound = memory_bound(device)
        _evict(bound - sum(path.stat().st_size for path in folder.glob("*.safetensors")), keep=0)
        _loaded[key] = _read(ref, folder, kind, dtype, device)
        _evict(bound, keep=1)
    _loaded.move_to_end(key)
    return _loaded[key]


def _evict(bound: int, *, keep: int) -> None:
    while len(_loaded) > keep and sum(held.model.get_memory_footprint() for held in _loaded.values()) > bound:
        _loaded.popitem(last=False)
        release_memory()


def _read(ref: ModelRef, folder: Path, kind: Kind, dtype: str, device: str) -> LoadedModel:
    import transformers

    transformers.logging.disable_progress_bar()
    if "TRANSFORMERS_VERBOSITY" not in os.environ:
        transformers.logging.set_verbosity_error()
    subject = f"{ref.argument}: {ref.name}"
    try:
        model = _read_weights(folder, kind, dtype, device).eval().requires_grad_(False)
        tokenizer = _read_tokenizer(folder)
        if kind == "translator":
            _require_fit(tokenizer, model)
        return LoadedModel(model, tokenizer, device)
    except Exception as error:  # transformers raises every kind for files that it cannot use
        if is_out_of_memory(error):
            raise MtprobeError(f"{subject} does not fit in the memory of {device} as {dtype}.") from None
        reason = str(error).strip().partition("\n")[0][:240]
        if "trust_remote_code" in str(error):
            reason = "it needs code of its own, which mtprobe never runs. Serve it, and use openai:MODEL"
        raise InputError(f"{subject} cannot be loaded as {_PURPOSES[kind]}: {reason.rstrip('.')}.") from None


def _read_weights(folder: Path, kind: Kind, dtype: str, device: str) -> Any:
    import torch
    import transformers

    config = transformers.AutoConfig.from_pretrained(folder, **_DATA_ONLY)
    auto_class = getattr(transformers, _AUTO_CLASSES.get(kind) or _translator_class(config))
    options = {
        "dtype": getattr(torch, dtype),
        # Straight to the device: the computer's own memory may be too small for a copy.
        "device_map": device,
        "use_safetensors": True,
        "output_loading_info": True,
        **_DATA_ONLY,
    }
    # Left to the model's own configuration, these two settings could name kernels to download and run.
    options["experts_implementation"] = "eager"
    # PyTorch's fused attention cannot cap its logits, as Gemma 2 does.
    attention = "eager" if getattr(config.get_text_config(), "attn_logit_softcapping", None) else "sdpa"
    try:
        model, report = auto_class.from_pretrained(folder, attn_implementation=attention, **options)
    except ValueError:
        model, report = auto_class.from_pretrained(folder, attn_implementation="eager", **options)
    # transformers fills absent weights with random numbers.
    if absent := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise ValueError(f"its weights lack {absent[0]}")
    return model


def _translator_class(config: Any) -> str:
    import transformers

    if getattr(config, "is_encoder_decoder", False):
        return "AutoModelForSeq2SeqLM"
    if type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not getattr(config, "is_decoder", False):
        raise ValueError(f"{config.model_type} models do not write text")
    return "AutoModelForCausalLM"


def _read_tokenizer(folder: Path) -> Any:
    import warnings

    import transformers

    with warnings.catch_warnings(action="ignore"):
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **_DATA_ONLY)
    # Without its files, transformers builds a tokenizer that knows no words.
    if not any(
        (folder / name).is_file() for name in ("tokenizer.json", *tokenizer.vocab_files_names.values())
    ):
        raise ValueError("its tokenizer's files are missing. Save the tokenizer in the same folder")
    return tokenizer


def _require_fit(tokenizer: Any, model: Any) -> None:
    """transformers reads any vocabulary with the model type's own class, and the result may drop text."""
    words = tokenizer(_SAMPLE, add_special_tokens=False).input_ids
    # Other added tokens do not count, since some models have a few that they never read.
    highest = max([tokenizer.vocab_size - 1, tokenizer.eos_token_id or 0, *words])
    is_whole = _SAMPLE in tokenizer.decode(words).lower()
    if not is_whole or highest >= model.get_input_embeddings().weight.shape[0]:
        raise ValueError("its tokenizer does not fit its weights. Save the model's own tokenizer beside them")
