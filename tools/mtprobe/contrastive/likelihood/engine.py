"""Scores rows with one loaded model: on the tuned path if that proves right, else in padded batches."""

import math
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import groupby, pairwise

import torch

from mtprobe.contrastive.likelihood.forest import Row, shared_length
from mtprobe.contrastive.likelihood.plain import score_padded
from mtprobe.contrastive.likelihood.tree import TreeScorer
from mtprobe.models.batching import TokenBudget
from mtprobe.models.framing import framing_of
from mtprobe.models.loading import LoadedModel

_TREE_TOKENS = {"cpu": 1_536, "accelerator": 32_768}
# The plain path holds full logits, so its batches are sized by them.
_PADDED_LOGITS = {"cpu": 2**25, "accelerator": 2**29}
# How far a token's mean log-probability may differ between the paths.
_TOLERANCE = {torch.float32: 5e-5, torch.float16: 2e-2, torch.bfloat16: 1e-1}
_MOST_LANES = 4

# Sources of different lengths, with translations that part early and late.
_CHECK_SENTENCES = {
    "The old bridge is not safe.": ("Die alte Brücke ist nicht sicher.", "Die alte Brücke ist sicher."),
    "She said that 12 of the letters arrived.": ("Sie sagte, 12 Briefe kamen an.", "Er sagte, 12 kamen."),
}


class Engine:
    def __init__(self, loaded: LoadedModel) -> None:
        model = loaded.model
        self._padded = partial(score_padded, model, loaded.device)
        self._on_cpu = loaded.device == "cpu"
        kind = "cpu" if self._on_cpu else "accelerator"
        self._tree_budget = TokenBudget(_TREE_TOKENS[kind])
        self._padded_budget = TokenBudget(_PADDED_LOGITS[kind] // model.config.get_text_config().vocab_size)
        self._tree, fault = self._checked_tree(loaded)
        self._longest_in_tree = _reach(loaded, self._tree) if self._tree else 0
        self.description = "token trees" if self._tree else f"padded batches (token trees {fault})"

    def score(self, rows: Iterable[Row]) -> dict[Row, float]:
        """Each distinct row's sum of log-probabilities, so that equal rows tie exactly."""
        distinct = sorted(set(rows), key=_sharing_order)
        plain = [row for row in distinct if row.length > self._longest_in_tree]
        scores = self._padded_budget.run_padded(self._padded, plain, lambda row: row.length)
        totals = dict(zip(plain, scores, strict=True))
        if self._tree and len(plain) < len(distinct):
            totals.update(self._score_trees(self._tree, [row for row in distinct if row not in totals]))
        return totals

    def _score_trees(self, tree: TreeScorer, rows: list[Row]) -> Iterator[tuple[Row, float]]:
        lanes = _lane_count() if self._on_cpu else 1
        batches = _batches(rows, self._tree_budget.tokens, lanes)
        with tree.installed(), _lanes(lanes) as pool:
            scores = list(pool.map(lambda batch: self._tree_budget.run(tree.score, *batch), batches))
        for (batch, _), totals in zip(batches, scores, strict=True):
            yield from zip(batch, totals, strict=True)

    def _checked_tree(self, loaded: LoadedModel) -> tuple[TreeScorer | None, str]:
        """The tuned scorer if it agrees with the plain path on a few sentences, else why not."""
        rows = _check_rows(loaded)
        expected = self._padded(rows)
        try:
            tree = TreeScorer(loaded.model, loaded.device)
            with tree.installed():
                found = tree.score(rows)
        except Exception as error:  # an unknown architecture can fail in any way
            return None, f"raised {type(error).__name__}"
        gaps = [abs(a - b) / len(row.target) for a, b, row in zip(found, expected, rows, strict=True)]
        if all(gap <= _TOLERANCE[loaded.model.dtype] for gap in gaps):
            return tree, ""
        return None, f"differed by {max(gaps):.1g} a token"


def _check_rows(loaded: LoadedModel) -> list[Row]:
    framing, rows = framing_of(loaded), []
    most = framing.max_tokens // 3
    for source, targets in _CHECK_SENTENCES.items():
        read = tuple(loaded.tokenizer(source).input_ids[:most])
        lead = framing.target("Translate:")[:most]
        for target in targets:
            words = framing.target(target)[:most]
            rows.append(
                Row(read, lead, words)
                if loaded.model.config.is_encoder_decoder
                else Row((), lead + read, words)
            )
    return rows


def _reach(loaded: LoadedModel, tree: TreeScorer) -> float:
    """The length up to which the check's short sentences vouch for the tuned path."""
    config = loaded.model.config.get_text_config()
    names = ["attention_chunk_size", "window_size", "local_radius", "original_max_position_embeddings"]
    if not tree.applies_window and getattr(config, "use_sliding_window", True):
        names.append("sliding_window")
    return min(
        (value for name in names if isinstance(value := getattr(config, name, None), int)), default=math.inf
    )


def _sharing_order(row: Row) -> tuple[int, Row]:
    """Sources of like length together, as a batch's longest sets the width of its attention."""
    return len(row.source), row


def _batches(rows: list[Row], tokens: int, lanes: int) -> list[tuple[list[Row], int]]:
    """Batches of about equal size, as many for each lane, with their sizes. A source stays in one batch."""
    costs = {
        row: len(row.inputs) - shared_length(previous, row)
        for previous, row in pairwise([None, *rows])
        if row
    }
    groups = [list(group) for _, group in groupby(rows, key=lambda row: (row.source, row.lead))]
    sizes = [len(group[0].source) + sum(costs[row] for row in group) for group in groups]
    total = max(1, sum(sizes))
    count = lanes * math.ceil(total / (tokens * lanes))
    batches: dict[int, tuple[list[Row], int]] = {}
    passed = 0
    for group, size in zip(groups, sizes, strict=True):
        number = (passed + size // 2) * count // total
        held, held_size = batches.get(number, ([], 0))
        batches[number] = (held + group, held_size + size)
        passed += size
    return list(batches.values())


def _lane_count() -> int:
    threads = torch.get_num_threads()
    return next(lanes for lanes in range(_MOST_LANES, 0, -1) if threads % lanes == 0)


@contextmanager
def _lanes(count: int) -> Iterator[ThreadPoolExecutor]:
    """Threads that share out PyTorch's: batches side by side use cores better than one batch across them."""
    threads = torch.get_num_threads()
    try:
        yield _pool(count, threads // count)
    finally:
        # A lane's setting would also be the default of threads started later.
        torch.set_num_threads(threads)


@cache
def _pool(count: int, threads: int) -> ThreadPoolExecutor:
    """Kept, because each new thread brings buffers of its own that are slow to be given back."""

    def start() -> None:
        torch.get_num_threads()  # A thread takes the default at its first call, over any earlier setting.
        torch.set_num_threads(threads)

    return ThreadPoolExecutor(count, "mtprobe-lane", start)
