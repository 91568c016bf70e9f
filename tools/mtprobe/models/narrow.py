"""Linear layers in 8-bit integers, which x86 processors multiply more than twice as fast as floats."""

from functools import cache, partial

import torch
from torch import Tensor
from torch.nn.functional import linear

from mtprobe.models.pinned import is_float32_forced
from mtprobe.models.products import Product

_BLOCK = 32
# AVX2 adds two products in 16 bits, which weights of 8 bits could overflow.
_WEIGHT_STEPS = 63
_STATE_STEPS = 127
_ZERO = 128


def product(weight: Tensor, bias: Tensor, device: str) -> Product:
    """The layer in integers where they are fast, unless `MTPROBE_MEANING_PRECISION` is `float32`."""
    weight, bias = weight.to(device, torch.float32), bias.to(device, torch.float32)
    if (
        device == "cpu"
        and not is_float32_forced()
        and torch.backends.cpu.get_cpu_capability().startswith("AVX")
        and hasattr(torch.ops.onednn, "qlinear_pointwise")
    ):
        return _in_integers(weight, bias)
    return partial(linear, weight=weight, bias=bias)


def _in_integers(weight: Tensor, bias: Tensor) -> Product:
    """Each token is rounded on a scale of its own, so its result does not depend on the rest of the batch."""
    weight = _mixed(weight)
    steps = _largest(weight) / _WEIGHT_STEPS
    packed = torch.ops.onednn.qlinear_prepack((weight / steps).round_().to(torch.int8), None)
    steps, zeros = steps.flatten(), torch.zeros(len(weight), dtype=torch.long)

    def multiply(states: Tensor) -> Tensor:
        states = _mixed(states)
        step = _largest(states) / _STATE_STEPS
        rounded = states.div_(step).add_(_ZERO + 0.5).to(torch.uint8)
        result = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, _ZERO, packed, steps, zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(bias, result, step, out=result)

    return multiply


def _largest(rows: Tensor) -> Tensor:
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-12)


def _mixed(rows: Tensor) -> Tensor:
    """Rotating both factors alike keeps their product, and spreads out the few huge values of a layer."""
    return (rows.reshape(-1, _BLOCK) @ _rotation()).view(rows.shape)


@cache
def _rotation() -> Tensor:
    """A Hadamard matrix."""
    matrix = torch.ones(1, 1)
    while len(matrix) < _BLOCK:
        matrix = torch.kron(matrix, torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / 2**0.5)
    return matrix
