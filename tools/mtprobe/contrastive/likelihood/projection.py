"""The output layer in slices of the vocabulary, so that full logits never exist."""

import math
from typing import Any

import torch
from torch import Tensor

from mtprobe.models.products import Products

# Logits of one slice: on a CPU they should stay in its cache.
_SLICE_ROWS = {"cpu": 1_024, "accelerator": 16_384}


class OutputLayer:
    """The model's `lm_head`, with what the known architectures do to its input and its logits."""

    def __init__(self, model: Any, products: Products) -> None:
        config, head = model.config.get_text_config(), model.get_output_embeddings()
        self._weight: Tensor = head.weight
        self._bias: Tensor | None = head.bias
        if hasattr(model, "final_logits_bias"):
            self._bias = model.final_logits_bias[0]
        self._scale = (getattr(config, "logit_scale", None) or 1) / (
            getattr(config, "logits_scaling", None) or 1
        )
        if getattr(config, "scale_decoder_outputs", False):
            self._scale *= config.d_model**-0.5
        self._cap: float | None = getattr(config, "final_logit_softcapping", None)
        rows = _SLICE_ROWS["cpu" if model.device.type == "cpu" else "accelerator"]
        self._slices = [
            products.linear(
                self._weight[at : at + rows], None if self._bias is None else self._bias[at : at + rows]
            )
            for at in range(0, len(self._weight), rows)
        ]

    def log_probabilities(self, states: Tensor, places: Tensor, tokens: Tensor) -> Tensor:
        """The log-probability of each token, as predicted by the row of `states` in the same place."""
        states = states * self._scale
        # Added up in place: small results kept between the slices would stop their memory from being reused.
        totals = torch.full(states.shape[:1], -math.inf, device=states.device)
        for product in self._slices:
            torch.logaddexp(totals, self._log_sum_exp(product(states)), out=totals)
        logits = (states[places].float() * self._weight[tokens].float()).sum(-1)
        return self._capped(logits if self._bias is None else logits + self._bias[tokens]) - totals[places]

    def _log_sum_exp(self, logits: Tensor) -> Tensor:
        logits = self._capped(logits.float())
        highest = logits.amax(-1, keepdim=True)
        # PyTorch's exp2 is several times faster than its exp on some CPUs.
        return logits.sub_(highest).mul_(math.log2(math.e)).exp2_().sum(-1).log_() + highest[:, 0]

    def _capped(self, logits: Tensor) -> Tensor:
        return torch.tanh(logits / self._cap) * self._cap if self._cap else logits
