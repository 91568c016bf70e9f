"""`azure`: Azure AI Translator, version 3, the service behind Bing Translator."""

from typing import Annotated

from pydantic import BaseModel, Field, RootModel

from mtprobe.config import environment
from mtprobe.translators.base import Request
from mtprobe.translators.service import ServiceTranslator, markup_of, script_of
from mtprobe.web import Complaint
from mtprobe_validators.language.tags import language_of

_LANGUAGES = {"no": "nb", "tl": "fil"}
_REGIONAL = {"pt-PT": "pt-pt", "fr-CA": "fr-ca"}
# These must name their script; the value is the usual one.
_SCRIPTS = {"zh": "Hans", "sr": "Cyrl", "mn": "Cyrl"}
_FREE_QUOTA_SPENT = "403001"


class _Translation(BaseModel):
    text: str


class _Result(BaseModel):
    translations: Annotated[list[_Translation], Field(min_length=1)]


_Answer = RootModel[list[_Result]]


class AzureTranslator(ServiceTranslator):
    service = "azure"
    default_url = "https://api.cognitive.microsofttranslator.com"
    url_variables = ("AZURE_TRANSLATOR_ENDPOINT",)
    key_variables = ("AZURE_TRANSLATOR_KEY",)
    target_field = "to"
    batch_size = 1_000
    # The limit is 50,000 characters, but the free tier would throttle so large a request for ever.
    batch_weight = 30_000

    def weight(self, request: Request) -> int:
        return len(request.text.encode("utf-16-le", errors="replace")) // 2

    def is_out_of_quota(self, complaint: Complaint) -> bool:
        return _FREE_QUOTA_SPENT in complaint.codes

    @property
    def _key_advice(self) -> str:
        # A right key gets the same 401 when its resource's region is missing or wrong.
        return f"{super()._key_advice}, and the region: AZURE_TRANSLATOR_REGION or a profile's region"

    def target_code(self, tag: str) -> str:
        return _REGIONAL.get(tag) or _language(tag)

    def translate_texts(self, texts: list[str], like: Request) -> list[str]:
        query = {
            "api-version": "3.0",
            "from": _language(like.source_lang),
            "to": self.target_code(like.target_lang),
            "textType": "html" if markup_of(like) else "plain",
            **{name: str(value) for name, value in self.profile.options.items()},
        }
        headers = {
            "Ocp-Apim-Subscription-Key": self.key,
            "Ocp-Apim-Subscription-Region": self.profile.region or environment("AZURE_TRANSLATOR_REGION"),
        }
        # A resource's own domain serves other products too.
        prefix = "/translator/text/v3.0" if self.base_url.endswith(".cognitiveservices.azure.com") else ""
        reply = self.post(f"{prefix}/translate", [{"Text": text} for text in texts], headers, query)
        return [result.translations[0].text for result in _Answer.model_validate_json(reply).root]


def _language(tag: str) -> str:
    language = language_of(tag)
    if language in _SCRIPTS:
        return f"{language}-{script_of(tag) or _SCRIPTS[language]}"
    return _LANGUAGES.get(language, language)
