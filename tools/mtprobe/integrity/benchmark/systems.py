"""Where a run's outputs come from: a translator, a submission, the dataset itself or the calling agent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mtprobe.config import load_profiles
from mtprobe.identity import digest
from mtprobe.integrity.benchmark.selection import Selection, read_cases
from mtprobe.integrity.benchmark.submissions import Hypothesis, read_submission
from mtprobe.integrity.cases import Case
from mtprobe.translators.base import Translator
from mtprobe.translators.prompt import DEFAULT_INSTRUCTIONS
from mtprobe_validators.errors import InputError

OutputFor = Callable[[Case], str | None]


@dataclass(frozen=True, slots=True)
class System:
    """`identity` is JSON and joins the run's. With no translator and no outputs, it is the calling agent."""

    name: str
    identity: object
    signature_parts: dict[str, object]
    translator: Translator | None = None
    output_for: OutputFor | None = None
    prompt: str | None = None
    # The first part of a translator's name, under which the configuration may give prices.
    profile: str | None = None
    # The name, where it came from a file's and so is not settled by `identity`.
    label: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def is_agent(self) -> bool:
        return self.translator is None and self.output_for is None


def translating(translator: Translator, spec: object, prompt: str | None, selection: Selection) -> System:
    notes = []
    if (translator.takes_glossary or translator.takes_memory) and selection.has_resources():
        notes.append(
            f"Each record's resources were given {'in the prompt' if translator.is_llm else 'with its text'}."
        )
    profile = spec.strip().partition(":")[0] if isinstance(spec, str) else None
    instructions = (prompt or _profile_prompt(profile) or DEFAULT_INSTRUCTIONS) if translator.is_llm else None
    parts = translator.signature_parts
    return System(
        translator.name,
        translator.identity,
        parts,
        translator,
        prompt=instructions,
        profile=profile,
        notes=notes,
    )


def _profile_prompt(name: str | None) -> str | None:
    try:
        profile = load_profiles().get(name or "")
    except InputError:
        # A built-in name works whatever state the configuration is in.
        return None
    return profile.prompt if profile else None


def submitted(inline: Sequence[Hypothesis] | None, path: str | Path | None, selection: Selection) -> System:
    keys = dict.fromkeys(entry.key for entry in selection.entries)
    submission = read_submission(
        inline, path, keys, selection.languages(), selection.keys_before_sampling, selection.extent
    )
    outputs = submission.outputs
    if not outputs:
        raise InputError(
            f"hypotheses_path: {path} holds no hypothesis. Fill it, or leave it out to get the sources."
        )
    identity = digest([digest(outputs.get(key)) for key in keys])
    return System(
        submission.label or "hypotheses",
        identity,
        {"translator": f"hypotheses-{identity[:8]}"},
        output_for=lambda case: outputs.get(case.key),
        label=submission.label,
        notes=submission.notes(),
    )


def references(selection: Selection) -> System:
    if not any(entry.answer for entry in selection.entries):
        raise InputError(
            "use_references: these records have no reference. The built-in suite needs none, and the "
            'benchmark withholds those of its test split: use split "dev".'
        )
    return System(
        "references", "references", {"translator": "references"}, output_for=lambda case: case.reference
    )


def unnamed(selection: Selection) -> System:
    """Given nothing to score: the outputs that the records carry, or else those of the calling agent."""
    if not any(entry.has_hypothesis for entry in selection.entries):
        return System("agent", "agent", {"translator": "agent"})
    identity = digest([digest(case.hypothesis) for case in read_cases(selection.lines())])
    parts: dict[str, object] = {"translator": f"recorded-{identity[:8]}"}
    return System("recorded outputs", identity, parts, output_for=lambda case: case.hypothesis)
