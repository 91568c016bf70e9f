"""The paper's optional filter: how close each variant's sentence embedding is to its source's."""

from mtprobe.models.encoders import padded_batches
from mtprobe.models.loading import load
from mtprobe.models.reference import ModelRef


def similarities(encoder: ModelRef, source: str, variants: list[str]) -> list[float]:
    """A task: the cosines between the mean-pooled embeddings."""
    import torch

    loaded = load(encoder, "encoder")
    embeddings = torch.empty(1 + len(variants), loaded.model.config.hidden_size)
    with torch.inference_mode():
        for rows, batch in padded_batches(loaded, [source, *variants]):
            states = loaded.model(**batch).last_hidden_state
            embeddings[rows] = (states * batch["attention_mask"].unsqueeze(-1)).sum(1).cpu()
    return torch.cosine_similarity(embeddings[1:], embeddings[:1]).tolist()
