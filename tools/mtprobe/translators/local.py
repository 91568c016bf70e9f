"""`hf:`: a seq2seq or chat model that runs on this machine, through transformers."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from mtprobe.config import Precision
from mtprobe.messages import Reply
from mtprobe.models import generation
from mtprobe.models.device import usual_precision
from mtprobe.models.framing import Question
from mtprobe.models.reference import ModelRef, model_settings, resolve_model, writes_own_prompt
from mtprobe.models.worker import run_task
from mtprobe.translators.base import Request, Translator
from mtprobe.translators.prompt import Prompt
from mtprobe_validators.language.tags import language_of

# Raise it with any change to framing or decoding that can change a translation.
_DECODING_VERSION = 1
# For configurations that leave `is_encoder_decoder` to their class.
_SEQ2SEQ_TYPES = ("t5", "mt5", "umt5", "marian", "m2m_100", "nllb-moe", "mbart", "bart", "fsmt")


class LocalTranslator(Translator):
    """Decodes without sampling. The weights are fetched and loaded for the first text."""

    max_concurrency = 1

    def __init__(
        self,
        name: str,
        prompt: str | None = None,
        argument: str = "translator",
        precision: Precision | None = None,
    ) -> None:
        self.ref: ModelRef = resolve_model(name, argument)
        self.name = f"hf:{self.ref.name}"
        self._prompt = Prompt(prompt)
        settings = model_settings(self.ref)
        is_seq2seq = bool(settings.get("is_encoder_decoder", settings.get("model_type") in _SEQ2SEQ_TYPES))
        self.precision: Precision = precision or usual_precision(settings)
        self._is_marian = settings.get("model_type") == "marian"
        # A seq2seq model is prompted only on request, as one that was tuned on instructions can be.
        is_prompted = (prompt is not None or not is_seq2seq) and not writes_own_prompt(self.ref)
        self.is_llm = self.takes_glossary = self.takes_memory = is_prompted
        # Sized so that one call takes seconds on a CPU.
        self.batch_size, self.batch_weight = (64, 8_000) if is_seq2seq else (8, 2_000)

    @cached_property
    def identity(self) -> Mapping[str, object]:
        return {**self.signature_parts, "decoding": _DECODING_VERSION}

    @property
    def signature_parts(self) -> dict[str, object]:
        parts = {"translator": f"hf:{self.ref}", "prompt": self._prompt.fingerprint if self.is_llm else None}
        return {**parts} if self.precision == "float32" else {**parts, "precision": self.precision}

    def revision(self, request: Request) -> int:
        # OPUS-MT has tokens of its own for these, such as `>>cmn_Hans<<` and `>>pob<<`.
        return int(self._is_marian and language_of(request.target_lang) in ("zh", "pt"))

    def question(self, request: Request) -> Question:
        messages = tuple(self._prompt.messages(request)) if self.is_llm else ()
        return Question(request.text, request.source_lang, request.target_lang, messages)

    def translate_batch(self, requests: Sequence[Request]) -> list[Reply]:
        questions = [self.question(request) for request in requests]
        return run_task(generation.translate, self.ref, questions, self.precision)
