"""Arguments that mean the same in every tool that calls a translator."""

from typing import Annotated

from pydantic import Field

from mtprobe.config import Precision
from mtprobe.translators.base import Translator, TranslatorLike

TranslatorArgument = Annotated[
    str | TranslatorLike | None,
    Field(description="hf:MODEL, openai:MODEL, anthropic:MODEL, deepl, google, azure or a profile."),
]
PromptArgument = Annotated[
    str | None, Field(description="An LLM's instructions. Slots: {target_language} {text} {glossary} {tm}.")
]
PrecisionArgument = Annotated[Precision | None, Field(description="Of an hf: model.")]
MaxCalls = Annotated[int | None, Field(ge=0, description="Most texts to send; cache hits are free.")]
Concurrency = Annotated[
    int | None, Field(ge=1, le=Translator.max_concurrency, description="Requests in flight.")
]
DryRun = Annotated[bool, Field(description="Only count the calls needed.")]
