"""Where local models run, and how much room they have there."""

import os
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from typing import Any

from mtprobe.config import Precision
from mtprobe.models.worker import has_local_extra, run_task
from mtprobe_validators.errors import MtprobeError

_GIB = 2**30
_ASSUMED_MEMORY_BYTES = 16 * _GIB
# CUDA and MPS; the CPU's allocator on Linux and on Windows; MPS for a single tensor that is too large.
_OUT_OF_MEMORY = ("out of memory", "can't allocate memory", "not enough memory", "invalid buffer size")


def describe_device() -> str:
    """The device in a few words, for people."""
    if not has_local_extra():
        return 'none (the "local" extra is not installed)'
    chosen = os.environ.get("MTPROBE_DEVICE", "")
    # A CPU build has no other choice, which saves importing torch to ask.
    if chosen == "cpu" or (not chosen and version("torch").endswith("+cpu")):
        return _describe_cpu()
    return _describe_once(chosen)


def choose_device() -> str:
    """`MTPROBE_DEVICE`, or else the fastest device present. Call it inside a task."""
    import torch

    chosen = os.environ.get("MTPROBE_DEVICE")
    if not chosen:
        return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        torch.empty(1, device=chosen)
    except (RuntimeError, AssertionError, ImportError):
        raise MtprobeError(
            f"MTPROBE_DEVICE: PyTorch cannot use {chosen[:40]!r} here. Use cpu, cuda, cuda:N or mps."
        ) from None
    return chosen


def usual_precision(settings: Mapping[str, Any]) -> Precision:
    """The checkpoint's on a GPU. Most CPUs are slower in half precision, so there it is float32."""
    stated: Precision = settings.get("dtype") or settings.get("torch_dtype") or "float32"
    is_half = stated in ("bfloat16", "float16")
    return stated if is_half and not describe_device().startswith("cpu") else "float32"


def memory_bound(device: str) -> int:
    """The bytes that loaded models may take: `MTPROBE_MODEL_MEMORY_GB`, or half of the device's."""
    chosen = os.environ.get("MTPROBE_MODEL_MEMORY_GB")
    if not chosen:
        return _total_memory(device) // 2
    try:
        return int(float(chosen) * _GIB)
    except (ValueError, OverflowError):
        raise MtprobeError(
            f"MTPROBE_MODEL_MEMORY_GB: {chosen[:40]!r} is not a number of gigabytes."
        ) from None


def is_out_of_memory(error: BaseException) -> bool:
    """CUDA has an exception class for this; MPS and the CPU's allocator only say so."""
    text = str(error).lower()
    said = any(words in text for words in _OUT_OF_MEMORY)
    return isinstance(error, MemoryError) or (isinstance(error, RuntimeError) and said)


def release_memory() -> None:
    """Hand back to the device what dropped tensors held."""
    import gc

    import torch

    gc.collect()
    if torch.cuda.is_available():
        torch.cuda.empty_cache()
    elif torch.backends.mps.is_available():
        torch.mps.empty_cache()


def _total_memory(device: str) -> int:
    if device.startswith("cuda"):
        import torch

        return int(torch.cuda.get_device_properties(device).total_memory)
    try:
        return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    except (AttributeError, ValueError, OSError):
        return _ASSUMED_MEMORY_BYTES


@cache
def _describe_once(chosen: str) -> str:
    return run_task(_describe)


def _describe() -> str:
    import torch

    device = choose_device()
    if device.startswith("cuda"):
        return f"{device} ({torch.cuda.get_device_name(device)}, {_total_memory(device) / _GIB:.0f} GB)"
    return _describe_cpu() if device == "cpu" else device


def _describe_cpu() -> str:
    return f"cpu ({os.cpu_count()} cores)"
