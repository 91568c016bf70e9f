"""Attention over sentences packed end to end in one row.

Queries are cut into blocks of equal size, and each block gathers the few keys that it may see. So the rest of
the model never computes on padding, and attention's cost is linear in the number of sentences.
"""

from dataclasses import dataclass, field
from typing import Any, Self

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence

from mtprobe.contrastive.likelihood.forest import Forest


@dataclass(slots=True)
class Blocks:
    """Who may see whom. `keys` is (blocks, keys a block); the others are (blocks, queries, keys)."""

    keys: Tensor
    visible: Tensor
    # The key's position in its sentence less the query's.
    offsets: Tensor
    # All layers use the same few masks.
    _masks: dict[int | None, tuple[Tensor | None, Tensor]] = field(default_factory=dict)

    @classmethod
    def of_forest(cls, forest: Forest, size: int, device: str) -> Self:
        """Each node sees itself and its ancestors: those in its block, and the block's first node's."""
        count = len(forest.tokens)
        rows = [[*forest.ancestors(first), *range(first, first + size)] for first in range(0, count, size)]
        keys = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=-1).to(
            device
        )
        ends, depths = (
            torch.tensor(values, device=device) for values in (forest.subtree_ends(), forest.depths)
        )
        queries, seen = torch.arange(count, device=device).view(-1, size, 1), keys[:, None]
        visible = (seen >= 0) & (seen <= queries) & (queries < ends[seen])
        return cls(keys.clamp(min=0), visible, depths[seen] - depths[queries])

    @classmethod
    def of_spans(cls, starts: Tensor, ends: Tensor, size: int) -> Self:
        """Each query sees the keys from its start up to its end. Neither falls along the queries."""
        starts, ends = starts.view(-1, size, 1), ends.view(-1, size, 1)
        width = int((ends[:, -1] - starts[:, 0]).max())
        seen = starts[:, :1] + torch.arange(width, device=starts.device)
        queries = torch.arange(starts.numel(), device=starts.device).view_as(starts)
        return cls(seen[:, 0].clamp(max=ends.max() - 1), (starts <= seen) & (seen < ends), seen - queries)

    def mask(self, dtype: torch.dtype, window: int | None, bias: Tensor | None) -> Tensor:
        """What to add to the attention logits. `bias` is (blocks, heads, queries, keys)."""
        if window not in self._masks or self._masks[window][0] is not bias:
            visible = self.visible if window is None else self.visible & (self.offsets.abs() < window)
            allowed = visible.new_zeros((), dtype=dtype) if bias is None else bias.to(dtype)
            mask = torch.where(visible[:, None], allowed, torch.finfo(dtype).min)
            self._masks[window] = (bias, mask.contiguous())
        return self._masks[window][1]


def attend(blocks: Blocks, query: Tensor, key: Tensor, value: Tensor, **options: Any) -> Tensor:
    """Takes (1, heads, tokens, width) and transformers' own options; gives (1, tokens, heads, width)."""
    count, size, _ = blocks.visible.shape
    heads = query.shape[1]

    def gathered(states: Tensor) -> Tensor:
        picked = states[0].transpose(0, 1).index_select(0, blocks.keys.flatten())
        return picked.view(count, -1, *picked.shape[1:]).transpose(1, 2)

    query = query[0].transpose(0, 1).reshape(count, size, heads, -1).transpose(1, 2)
    key, value = gathered(key), gathered(value)
    bias, scale = options.get("position_bias"), options.get("scaling") or query.shape[-1] ** -0.5
    mask = blocks.mask(
        query.dtype, options.get("sliding_window"), bias if bias is not None and bias.numel() else None
    )
    if cap := options.get("softcap"):
        key, value = (states.repeat_interleave(heads // states.shape[1], dim=1) for states in (key, value))
        logits = torch.tanh(query @ key.mT * (scale / cap)) * cap + mask
        output: Tensor = logits.softmax(-1, dtype=torch.float32).to(value.dtype) @ value
    else:
        output = scaled_dot_product_attention(
            query, key, value, mask, scale=scale, enable_gqa=key.shape[1] != heads
        )
    return output.transpose(1, 2).reshape(1, count * size, heads, -1)
