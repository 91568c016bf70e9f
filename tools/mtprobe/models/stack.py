"""The layers of LaBSE (a BERT) and of mDeBERTa, run straight from their files.

Unlike transformers, this leaves the vocabulary's 2 GB on disk, multiplies no padding, projects DeBERTa's
positions once, and finishes the last layer for the first token alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import gelu, layer_norm, linear, scaled_dot_product_attention

from mtprobe.models.batching import TokenBudget
from mtprobe.models.encoders import LONGEST, batch_tokens
from mtprobe.models.narrow import product
from mtprobe.models.products import Product

Weights = Mapping[str, Tensor]

_LAYERS, _HEADS, WIDTH = 12, 12, 768


class _Layer(NamedTuple):
    query_key_value: Product
    merge: Product
    widen: Product
    narrow: Product
    first_norm: tuple[Tensor, Tensor]
    second_norm: tuple[Tensor, Tensor]


class States(NamedTuple):
    # The first token after the last layer, which stands for the whole text.
    first: Tensor
    # Every token after the layer that was asked for; of the last layer there is only the first.
    tokens: Tensor


class Bert:
    _PREFIX = ""
    _PROJECTIONS = ("query", "key", "value")
    _EPSILON = 1e-12
    _SCALE = (WIDTH / _HEADS) ** -0.5

    def __init__(self, weights: Weights, device: str) -> None:
        self.device = device
        self._budget = TokenBudget(batch_tokens(device))
        self._weights = {name.removeprefix(self._PREFIX): value for name, value in weights.items()}
        self._layers = [self._layer(f"encoder.layer.{number}") for number in range(_LAYERS)]

    def part(self, name: str) -> tuple[Tensor, Tensor]:
        """A layer's weight and bias."""
        weight, bias = (self._weights[f"{name}.{kind}"] for kind in ("weight", "bias"))
        return weight.to(self.device, torch.float32), bias.to(self.device, torch.float32)

    def run(self, texts: Sequence[Sequence[int]], keep_layer: int = _LAYERS) -> list[States]:
        return self._budget.run_padded(lambda batch: list(self._run(batch, keep_layer)), texts, len)

    def _run(self, texts: Sequence[Sequence[int]], keep_layer: int) -> Iterator[States]:
        lengths = torch.tensor([len(ids) for ids in texts])
        places = torch.arange(int(lengths.max())).expand(len(texts), -1)
        real = places < lengths[:, None]
        states = self._embed(torch.tensor([each for ids in texts for each in ids]), places[real])
        states = self._normalise(states.to(self.device), self.part("embeddings.LayerNorm"))
        # The texts lie end to end. Only attention sees them as padded rows, through these indexes.
        padded = ((lengths.cumsum(0) - lengths)[:, None] + places * real).to(self.device)
        unpadded = real.flatten().nonzero().flatten().to(self.device)
        mask = torch.where(real, 0.0, -torch.inf)[:, None, None].to(self.device)
        for number, layer in enumerate(self._layers, 1):
            heads = layer.query_key_value(states).index_select(0, padded.flatten())
            query, key, value = heads.view(*padded.shape, 3, _HEADS, -1).permute(2, 0, 3, 1, 4)
            bias = self._bias(number, query, key, mask)
            seen = scaled_dot_product_attention(query, key, value, bias, scale=self._SCALE).transpose(1, 2)
            if number == _LAYERS:
                states, seen = states[padded[:, 0]], seen[:, 0].flatten(1)
            else:
                seen = seen.reshape(-1, WIDTH).index_select(0, unpadded)
            states = self._normalise(layer.merge(seen).add_(states), layer.first_norm)
            states = self._normalise(layer.narrow(gelu(layer.widen(states))).add_(states), layer.second_norm)
            if number == keep_layer:
                kept = torch.split(states, 1 if number == _LAYERS else lengths.tolist())
        return map(States, states, kept)

    def _embed(self, ids: Tensor, places: Tensor) -> Tensor:
        words, positions, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        return words[ids] + positions[places] + types[0]

    def _bias(self, number: int, query: Tensor, key: Tensor, mask: Tensor) -> Tensor:
        return mask

    def _normalise(self, states: Tensor, norm: tuple[Tensor, Tensor]) -> Tensor:
        return layer_norm(states, (WIDTH,), *norm, self._EPSILON)

    def _layer(self, name: str) -> _Layer:
        weights, biases = zip(
            *(self.part(f"{name}.attention.self.{each}") for each in self._PROJECTIONS), strict=True
        )
        return _Layer(
            product(torch.cat(weights), torch.cat(biases), self.device),
            product(*self.part(f"{name}.attention.output.dense"), self.device),
            product(*self.part(f"{name}.intermediate.dense"), self.device),
            product(*self.part(f"{name}.output.dense"), self.device),
            self.part(f"{name}.attention.output.LayerNorm"),
            self.part(f"{name}.output.LayerNorm"),
        )


class Deberta(Bert):
    """Positions enter through attention, as the distance between two tokens."""

    _PREFIX = "deberta."
    _PROJECTIONS = ("query_proj", "key_proj", "value_proj")
    _EPSILON = 1e-7
    _SCALE = (3 * WIDTH / _HEADS) ** -0.5
    _BUCKETS = 256

    def __init__(self, weights: Weights, device: str) -> None:
        super().__init__(weights, device)
        table = self._weights["encoder.rel_embeddings.weight"].to(device, torch.float32)
        table = self._normalise(table, self.part("encoder.LayerNorm"))
        self._distances = [
            [
                linear(table, *self.part(f"encoder.layer.{number}.attention.self.{name}"))
                .view(len(table), _HEADS, -1)
                .permute(1, 2, 0)
                .mul(self._SCALE)
                for name in self._PROJECTIONS[:2]
            ]
            for number in range(_LAYERS)
        ]
        self._buckets = self._bucket_table().to(device)

    def _bucket_table(self) -> Tensor:
        """Near tokens have a row for each distance; far ones share rows, on a logarithmic scale."""
        near = self._BUCKETS // 2
        apart = torch.arange(LONGEST)[:, None] - torch.arange(LONGEST)
        far = (apart.abs().clamp(min=near) / near).log() / torch.tensor((LONGEST - 1) / near).log()
        far = ((far * (near - 1)).ceil().long() + near) * apart.sign()
        return (torch.where(apart.abs() <= near, apart, far) + self._BUCKETS).clamp(0, 2 * self._BUCKETS - 1)

    def _embed(self, ids: Tensor, places: Tensor) -> Tensor:
        return self._weights["embeddings.word_embeddings.weight"][ids].float()

    def _bias(self, number: int, query: Tensor, key: Tensor, mask: Tensor) -> Tensor:
        length = query.shape[2]
        buckets = self._buckets[:length, :length]
        low, high = int(buckets[0, -1]), int(buckets[-1, 0]) + 1
        as_queries, as_keys = (each[..., low:high] for each in self._distances[number - 1])
        rows = (buckets - low).expand(*query.shape[:2], -1, -1)
        forward = torch.einsum("bhld,hdr->bhlr", query, as_keys).gather(3, rows)
        backward = torch.einsum("bhld,hdr->bhlr", key, as_queries).gather(3, rows.mT)
        return forward.add_(backward.mT).add_(mask)
