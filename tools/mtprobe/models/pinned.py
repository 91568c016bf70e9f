"""The models of the check of meaning, at the commits that its rule was calibrated on."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mtprobe.models import hub
from mtprobe_validators.errors import MtprobeError

_WEIGHTS, _TOKENIZER = "model.safetensors", "tokenizer.json"


@dataclass(frozen=True, slots=True)
class PinnedModel:
    name: str
    commit: str
    gigabytes: float
    files: tuple[str, ...] = (_TOKENIZER, _WEIGHTS)

    def __str__(self) -> str:
        return f"{self.name} ({self.gigabytes} GB)"

    @property
    def is_downloaded(self) -> bool:
        return all(hub.cached_file(self.name, self.commit, file) for file in self.files)

    def download(self, on_bytes: Callable[[int], None] | None = None) -> None:
        """Progress is that of the weights, beside which the other files are nothing."""
        for file in self.files:
            hub.download_file(self.name, self.commit, file, "meaning", on_bytes if file == _WEIGHTS else None)

    def weights(self, file: str = _WEIGHTS) -> dict[str, Any]:
        """Mapped from the disk, so only what is used takes memory."""
        from safetensors import SafetensorError
        from safetensors.torch import load_file

        try:
            return load_file(self._path(file))
        except SafetensorError:
            raise self._damaged(file) from None

    def tokenizer(self, longest: int) -> Any:
        from tokenizers import Tokenizer

        path = self._path(_TOKENIZER)
        try:
            tokenizer = Tokenizer.from_file(str(path))
        except Exception:  # tokenizers has no class of its own
            raise self._damaged(_TOKENIZER) from None
        tokenizer.enable_truncation(longest)
        return tokenizer

    def _path(self, file: str) -> Path:
        return hub.download_file(self.name, self.commit, file, "meaning")

    def _damaged(self, file: str) -> MtprobeError:
        path = self._path(file).resolve()
        return MtprobeError(f"meaning: {file} of {self.name} is damaged. Delete {path}, and repeat the call.")


SIMILARITY = PinnedModel(
    "sentence-transformers/LaBSE",
    "836121a0533e5664b21c7aacc5d22951f2b8b25b",
    1.9,
    (_TOKENIZER, "2_Dense/model.safetensors", _WEIGHTS),
)
ENTAILMENT = PinnedModel(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    0.6,
)
MEANING_MODELS = (SIMILARITY, ENTAILMENT)


def is_float32_forced() -> bool:
    return os.environ.get("MTPROBE_MEANING_PRECISION") == "float32"


def download_notice() -> str | None:
    absent = " and ".join(str(model) for model in MEANING_MODELS if not model.is_downloaded)
    return f'The first use of meaning="local" downloads {absent} from Hugging Face.' if absent else None
