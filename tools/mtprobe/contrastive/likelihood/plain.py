"""The plain path: padded batches through the model's ordinary forward pass. It suits every architecture."""

from collections.abc import Sequence
from typing import Any

import torch

from mtprobe.contrastive.likelihood.forest import Row
from mtprobe.models.batching import padded


@torch.inference_mode()
def score_padded(model: Any, device: str, rows: Sequence[Row]) -> list[float]:
    """Each row's sum of log-probabilities. Padding is on the right, where a decoder cannot see it."""
    filler = getattr(model.config, "pad_token_id", None) or 0
    ids, mask = padded((row.inputs for row in rows), filler, device)
    inputs = {"input_ids": ids, "attention_mask": mask}
    if model.config.is_encoder_decoder:
        sources, source_mask = padded((row.source for row in rows), filler, device)
        inputs = {"input_ids": sources, "attention_mask": source_mask, "decoder_input_ids": ids}
    totals = []
    for row, logits in zip(rows, model(**inputs, use_cache=False).logits, strict=True):
        scores = logits[len(row.lead) - 1 : len(row.inputs)].float().log_softmax(-1)
        picked = scores.gather(1, torch.tensor(row.target, dtype=torch.long, device=device)[:, None])
        totals.append(float(picked.cpu().double().sum()))
    return totals
