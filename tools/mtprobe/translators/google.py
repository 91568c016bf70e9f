"""`google`: Google Cloud Translation, version 2, which takes an API key."""

import re

from pydantic import BaseModel

from mtprobe.translators.base import Request
from mtprobe.translators.service import ServiceTranslator, json_size, markup_of, script_of
from mtprobe.web import Complaint
from mtprobe_validators.language.tags import language_of

_ROUTE = "/language/translate/v2"
_LANGUAGES = {"he": "iw", "jv": "jw", "nb": "no", "fil": "tl"}
_REGIONAL_TARGETS = ("pt-PT", "fr-CA")
_QUOTES = {"&#39;": "'", "&quot;": '"'}
_TAG_OR_QUOTE = re.compile("|".join(["<[^<>]*>", *_QUOTES]))


class _Translation(BaseModel):
    translatedText: str


class _Data(BaseModel):
    translations: list[_Translation]


class _Answer(BaseModel):
    data: _Data


class GoogleTranslator(ServiceTranslator):
    service = "google"
    default_url = "https://translation.googleapis.com"
    url_variables = ("GOOGLE_TRANSLATE_ENDPOINT",)
    key_variables = ("GOOGLE_TRANSLATE_API_KEY", "GOOGLE_API_KEY")
    target_field = "target"
    batch_size = 128
    # Bytes. The limit is 100 KB for the whole body.
    batch_weight = 95_000

    def weight(self, request: Request) -> int:
        return json_size(request.text)

    # The daily quota, the limit for a minute and a bad key can all be 403: only the wording differs.
    def is_out_of_quota(self, complaint: Complaint) -> bool:
        return complaint.status in (403, 429) and complaint.mentions("daily limit", "per day", "billing")

    def is_throttling(self, complaint: Complaint) -> bool:
        for_now = complaint.status == 403 and complaint.mentions("rate limit", "per minute")
        return for_now or super().is_throttling(complaint)

    def target_code(self, tag: str) -> str:
        return tag if tag in _REGIONAL_TARGETS else _language(tag)

    def translate_texts(self, texts: list[str], like: Request) -> list[str]:
        body = {
            "q": texts,
            "source": _language(like.source_lang),
            "target": self.target_code(like.target_lang),
            "format": "html" if markup_of(like) else "text",
            **self.profile.options,
        }
        route = "" if self.base_url.endswith(_ROUTE) else _ROUTE
        # In a header rather than the address, which proxies and HTTP libraries log.
        answer = _Answer.model_validate_json(self.post(route, body, {"X-Goog-Api-Key": self.key}))
        translations = [translation.translatedText for translation in answer.data.translations]
        if body["format"] != "html" or len(translations) != len(texts):
            return translations
        return list(map(_with_plain_quotes, translations, texts))


def _language(tag: str) -> str:
    language = language_of(tag)
    if language == "zh":
        return "zh-TW" if script_of(tag) == "Hant" else "zh-CN"
    return _LANGUAGES.get(language, language)


def _with_plain_quotes(translation: str, source: str) -> str:
    """For HTML the service escapes every quotation mark. That is its transport, not its translation."""
    added = {entity: quote for entity, quote in _QUOTES.items() if entity not in source}
    return _TAG_OR_QUOTE.sub(lambda found: added.get(found[0], found[0]), translation)
