"""The codes that a project's findings can have."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib import import_module

from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Rule

_PACKAGES = ("inline", "output", "quantities", "resources", "documents", "terms")


@cache
def known_rules() -> dict[str, Rule]:
    modules = (import_module(f"mtprobe_validators.{package}.rules") for package in _PACKAGES)
    return {rule.code: rule for module in modules for rule in module.RULES}


def require_known(codes: Iterable[str], argument: str) -> None:
    """A misspelled code would match nothing, and look like a clean result."""
    for code in codes:
        if code not in known_rules():
            close = get_close_matches(code, known_rules(), n=3, cutoff=0.5)
            advice = f"Did you mean {' or '.join(close)}?" if close else "A result's by_code lists its codes."
            raise InputError(f"{argument}: {code[:60]!r} is not a finding's code. {advice}")
