"""The tuned path: a model's own layers, run once over a forest of all the sentences in a batch."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from mtprobe.contrastive.likelihood.attention import Blocks, attend
from mtprobe.contrastive.likelihood.forest import Forest, Row
from mtprobe.contrastive.likelihood.projection import OutputLayer
from mtprobe.models.products import Products

_ATTENTION = "mtprobe_forest"
_SMALLEST_BLOCK = 32
# A block gathers keys for the whole depth of its sentences, so long sentences get large blocks.
_BLOCKS_A_SENTENCE = 6
_CROSS_ATTENTION_NAMES = ("EncDecAttention", "encoder_attn", "cross_attn")


class _Pass(threading.local):
    """What the layers of the stack that this thread is running need to know."""

    scorer: "TreeScorer"
    positions: Tensor
    own: Blocks
    cross: Blocks | None


_current = _Pass()


def _forest_attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: object, **options: Any
) -> tuple[Tensor, None]:
    scorer = _current.scorer
    scorer.applies_window |= options.get("sliding_window") is not None
    blocks = _current.cross if module in scorer.cross_attention else _current.own
    assert blocks is not None
    return attend(blocks, query, key, value, **options), None


transformers.AttentionInterface.register(_ATTENTION, _forest_attention)


class TreeScorer:
    """May raise or be wrong on an architecture that it does not know: check it before trusting it."""

    def __init__(self, model: Any, device: str) -> None:
        self._model, self._device = model, device
        self.cross_attention = {
            m for name, m in model.named_modules() if name.endswith(_CROSS_ATTENTION_NAMES)
        }
        # Whether the model has told its attention of a sliding window. Some leave that to a mask.
        self.applies_window = False
        products = Products(model)
        self._output = OutputLayer(model, products)
        self._linears: dict[nn.Module, Any] = products.layers(model)

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Fit the model out for `score`, and leave it as it was: it also translates."""
        modules = list(self._model.modules())
        configs = {id(module.config): module.config for module in modules if hasattr(module, "config")}
        forwards = dict(self._linears)
        with ExitStack() as undo:
            for config in configs.values():
                undo.callback(setattr, config, "_attn_implementation", config._attn_implementation)
            for config in configs.values():
                config._attn_implementation = _ATTENTION
            for module in modules:
                if hasattr(module, "has_relative_attention_bias"):
                    undo.callback(module.register_forward_pre_hook(_relative_bias, with_kwargs=True).remove)
                elif self._model.config.is_encoder_decoder and hasattr(module, "embed_positions"):
                    forwards[module.embed_positions] = partial(_absolute_positions, module.embed_positions)
            for module, forward in forwards.items():
                vars(module)["forward"] = forward
                undo.callback(delattr, module, "forward")
            yield

    @torch.inference_mode()
    def score(self, rows: Sequence[Row]) -> list[float]:
        """Each row's sum of log-probabilities. Several threads may call this at once."""
        longest = max(row.length for row in rows)
        size = _SMALLEST_BLOCK * max(1, longest // (_SMALLEST_BLOCK * _BLOCKS_A_SENTENCE))
        forest = Forest(rows)
        forest.fill(size)
        _current.scorer = self
        states = self._decode(forest, size)
        nodes, places = torch.unique(self._tensor(list(chain(*forest.predictors))), return_inverse=True)
        tokens = self._tensor([token for row in rows for token in row.target])
        # oneDNN compiles and keeps a kernel for each shape, so shapes should repeat.
        nodes = nn.functional.pad(nodes, (0, -len(nodes) % _SMALLEST_BLOCK))
        scores = self._output.log_probabilities(states[0, nodes], places, tokens).cpu().double()
        return [float(part.sum()) for part in torch.split(scores, [len(row.target) for row in rows])]

    def _decode(self, forest: Forest, size: int) -> Tensor:
        positions = self._tensor(forest.depths)
        if self._model.config.is_encoder_decoder:
            encoded, starts, ends = self._encode(forest, size)
            source_of = self._tensor(forest.source_of)
            _current.cross = Blocks.of_spans(starts[source_of], ends[source_of], size)
            stack, inputs = self._model.get_decoder(), {"encoder_hidden_states": encoded}
        else:
            stack, inputs = self._model.base_model, {"position_ids": positions[None]}
        _current.positions, _current.own = positions, Blocks.of_forest(forest, size, self._device)
        states: Tensor = stack(input_ids=self._tensor(forest.tokens)[None], use_cache=False, **inputs)[0]
        return states

    def _encode(self, forest: Forest, size: int) -> tuple[Tensor, Tensor, Tensor]:
        """The sources' states, end to end, and where each source starts and ends."""
        filler = -sum(map(len, forest.sources)) % size
        sources = [*forest.sources, *[forest.sources[0][:1]] * filler]
        lengths = self._tensor([len(source) for source in sources])
        ends = lengths.cumsum(0)
        starts = ends - lengths
        own_starts = starts.repeat_interleave(lengths)
        _current.positions = torch.arange(len(own_starts), device=self._device) - own_starts
        _current.own = Blocks.of_spans(own_starts, ends.repeat_interleave(lengths), size)
        return self._model.get_encoder()(input_ids=self._tensor(list(chain(*sources)))[None])[0], starts, ends

    def _tensor(self, values: list[int]) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=self._device)


def _absolute_positions(module: Any, *arguments: object, **options: object) -> Tensor:
    """Marian, M2M100 and mBART count positions along the row, whatever they are told."""
    table: Tensor = module.weights if hasattr(module, "weights") else module.weight
    return table[_current.positions + getattr(module, "offset", 0)]


def _relative_bias(module: Any, arguments: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """T5's first layer would compute a bias between all places in the row, and hand it to the others."""
    if module.has_relative_attention_bias:
        offsets = _current.own.offsets
        lowest = int(offsets.min())
        buckets = module._relative_position_bucket(
            torch.arange(lowest, int(offsets.max()) + 1, device=offsets.device),
            bidirectional=not module.is_decoder,
            num_buckets=module.relative_attention_num_buckets,
            max_distance=module.relative_attention_max_distance,
        )
        by_offset = module.relative_attention_bias(buckets).T.contiguous()
        options["position_bias"] = by_offset[:, offsets - lowest].transpose(0, 1)
    elif options.get("position_bias") is None:
        options["position_bias"] = torch.empty(0)
    return arguments, options
