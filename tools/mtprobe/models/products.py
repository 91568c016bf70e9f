"""Faster matrix products for a model's linear layers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

Product = Callable[[Tensor], Tensor]

# Weights laid out for oneDNN are a second copy, which only a small model can afford.
_MOST_BYTES_REPACKED = 2**30


class Products:
    """Makes linear layers. On x86, oneDNN's float32 kernels are faster than PyTorch's default ones."""

    def __init__(self, model: Any) -> None:
        self.use_onednn = (
            model.device.type == "cpu"
            and model.dtype == torch.float32
            and torch.backends.cpu.get_cpu_capability().startswith("AVX")
            and hasattr(torch.ops.mkldnn, "_linear_pointwise")
        )
        self._repack = model.get_memory_footprint() <= _MOST_BYTES_REPACKED

    def linear(self, weight: Tensor, bias: Tensor | None) -> Product:
        if not self.use_onednn:
            return partial(linear, weight=weight, bias=bias)
        laid_out = torch.ops.mkldnn._reorder_linear_weight(weight, 1_024) if self._repack else weight
        return lambda states: torch.ops.mkldnn._linear_pointwise(states, laid_out, bias, "none", [], "")

    def layers(self, model: Any) -> dict[nn.Module, Product]:
        """A faster `forward` for each linear layer that can have one, the output layer apart."""
        return {
            module: self.linear(module.weight, module.bias)
            for module in model.modules()
            if self.use_onednn and type(module) is nn.Linear and module is not model.get_output_embeddings()
        }
