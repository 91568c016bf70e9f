"""Find out whether a machine translation can be trusted.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mtprobe.version import __version__ as __version__
from mtprobe_validators.errors import InputError, MtprobeError

if TYPE_CHECKING:
    from mtprobe.contrastive.tool import score_contrastive
    from mtprobe.downloads.tool import download_dataset
    from mtprobe.integrity.benchmark.tool import run_dataset
    from mtprobe.integrity.project.strings.tool import list_strings
    from mtprobe.integrity.project.tool import validate_files
    from mtprobe.integrity.record import validate_record
    from mtprobe.pathological.tool import generate_pathological_pairs
    from mtprobe.results.available import list_available
    from mtprobe.results.comparison import compare_runs
    from mtprobe.results.lookup import cancel_run, get_run

__all__ = [
    "InputError",
    "MtprobeError",
    "cancel_run",
    "compare_runs",
    "download_dataset",
    "generate_pathological_pairs",
    "get_run",
    "list_available",
    "list_strings",
    "run_dataset",
    "score_contrastive",
    "validate_files",
    "validate_record",
]

# Imported on first use, so that a program pays only for the tools that it calls.
_TOOL_MODULES = {
    "validate_record": "integrity.record",
    "validate_files": "integrity.project.tool",
    "list_strings": "integrity.project.strings.tool",
    "run_dataset": "integrity.benchmark.tool",
    "score_contrastive": "contrastive.tool",
    "generate_pathological_pairs": "pathological.tool",
    "download_dataset": "downloads.tool",
    "get_run": "results.lookup",
    "cancel_run": "results.lookup",
    "compare_runs": "results.comparison",
    "list_available": "results.available",
}


def __getattr__(name: str) -> object:
    if name not in _TOOL_MODULES:
        raise AttributeError(f"module 'mtprobe' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"mtprobe.{_TOOL_MODULES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
