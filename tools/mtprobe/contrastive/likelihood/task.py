"""The tasks that score sentences where the model lives: plain data in, plain data out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mtprobe.contrastive.likelihood.forest import Row
from mtprobe.contrastive.result import Flag
from mtprobe.models import generation
from mtprobe.models.framing import Framing, Question, framing_of
from mtprobe.models.languages import UnsupportedLanguageError
from mtprobe.models.loading import LoadedModel, load
from mtprobe.models.reference import ModelRef

if TYPE_CHECKING:
    from mtprobe.contrastive.likelihood.engine import Engine

# Relative positions have no end, but attention's memory grows with the square of the length.
_MOST_TOKENS_PAST_LIMIT = 2_048
# Parameters times characters that take one core about three seconds, and the cores that a GPU stands for.
_WORK_A_CORE = 10**12
_CORES_A_GPU = 256
# However small the model, a chunk and its tokens are held in memory.
_MOST_CHARACTERS_A_CORE = 30_000


@dataclass(frozen=True, slots=True)
class Model:
    ref: ModelRef
    precision: str = "float32"


@dataclass(frozen=True, slots=True)
class Setup:
    description: str
    # How much text one task should be given.
    chunk_characters: int
    workers: int = 1


@dataclass(frozen=True, slots=True)
class Problem:
    question: Question
    targets: Sequence[str]
    with_own_translation: bool = False


@dataclass(slots=True)
class Result:
    # For each target, and then the `translation` if any: the sum of its log-probabilities, and its tokens.
    likelihoods: list[tuple[float, int]] = field(default_factory=list)
    translation: str | None = None
    flags: list[Flag] = field(default_factory=list)
    error: str | None = None


def prepare(model: Model) -> Setup:
    """Load the model and check its fast path."""
    import torch

    loaded = load(model.ref, "translator", model.precision)
    cores = torch.get_num_threads() if loaded.device == "cpu" else _CORES_A_GPU
    characters = _WORK_A_CORE * cores // loaded.model.num_parameters()
    description = f"{loaded.device}, {model.precision}, {_engine(loaded).description}"
    return Setup(description, max(1_000, min(characters, _MOST_CHARACTERS_A_CORE * min(cores, 16))))


def score(model: Model, problems: Sequence[Problem]) -> list[Result]:
    loaded = load(model.ref, "translator", model.precision)
    results = [Result(translation=text) for text in _own_translations(model, problems)]
    rows = [_rows(loaded, model.ref, *pair) for pair in zip(problems, results, strict=True)]
    totals = _engine(loaded).score([row for group in rows for row in group])
    for result, group in zip(results, rows, strict=True):
        result.likelihoods = [(totals[row], len(row.target)) for row in group]
    return results


def _engine(loaded: LoadedModel) -> "Engine":
    from mtprobe.contrastive.likelihood.engine import Engine

    if "likelihood" not in loaded.derived:
        loaded.derived["likelihood"] = Engine(loaded)
    engine: Engine = loaded.derived["likelihood"]
    return engine


def _own_translations(model: Model, problems: Sequence[Problem]) -> list[str | None]:
    if not any(problem.with_own_translation for problem in problems):
        return [None] * len(problems)
    replies = generation.translate(model.ref, [problem.question for problem in problems], model.precision)
    return [reply.text for reply in replies]


def _rows(loaded: LoadedModel, ref: ModelRef, problem: Problem, result: Result) -> list[Row]:
    """The problem in tokens. What is amiss goes on `result`; nothing is ever cut."""
    framing = framing_of(loaded)
    try:
        frame = framing.frame(problem.question)
    except UnsupportedLanguageError as error:
        result.error = f"{ref.name} {error}."
        return []
    rows = [Row(frame.source, frame.lead, framing.target(text) + frame.end) for text in problem.targets]
    length = max(row.length for row in rows)
    holds: dict[Flag, bool] = {
        "too_long": length > framing.max_tokens,
        "identical": rows[0] in rows[1:],
        "unknown_token": any(framing.unknown in row.target[:-1] for row in rows),
    }
    result.flags = [flag for flag in holds if holds[flag]]
    if length > _most_tokens(framing):
        result.error = f"Too long: {length} tokens, and {ref.name} takes {_most_tokens(framing)}."
        result.translation = None
        return []
    if result.translation is not None:
        own = Row(frame.source, frame.lead, framing.target(result.translation) + frame.end)
        if own.length <= _most_tokens(framing):
            return [*rows, own]
        result.translation = None
    return rows


def _most_tokens(framing: Framing) -> int:
    return framing.max_tokens if framing.has_hard_limit else max(framing.max_tokens, _MOST_TOKENS_PAST_LIMIT)
