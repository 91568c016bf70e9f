"""The outcome of checking one segment or file."""

from dataclasses import dataclass

from mtprobe_validators.findings import Finding


@dataclass(slots=True)
class Checked:
    """The rules' findings, then those of meaning. The counts are of passages, and 0 without `meaning`."""

    findings: list[Finding]
    judged: int = 0
    # Left for a later call, for lack of time or budget or because a judge failed. No pass can be claimed.
    pending: int = 0
    # In a language that the models do not know.
    unknown: int = 0
    # Not put to a model, since a rule has found them empty, cut off, refused or otherwise no translation.
    rejected: int = 0
