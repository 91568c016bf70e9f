"""`deepl`: DeepL's API, version 2."""

from pydantic import BaseModel

from mtprobe.translators.base import Request
from mtprobe.translators.service import ServiceTranslator, json_size, markup_of, script_of
from mtprobe.web import Complaint
from mtprobe_validators.language.tags import language_of

_LANGUAGES = {"no": "nb", "fil": "tl"}
_EUROPEAN_SPANISH = ("es", "es-ES")
# The service refuses these together with `tag_handling`.
_WITHOUT_TAG_HANDLING = ("fr-CA", "de-CH")


class _Translation(BaseModel):
    text: str


class _Answer(BaseModel):
    translations: list[_Translation]


class DeepLTranslator(ServiceTranslator):
    service = "deepl"
    default_url = "https://api.deepl.com"
    url_variables = ("DEEPL_SERVER_URL",)
    key_variables = ("DEEPL_AUTH_KEY", "DEEPL_API_KEY")
    target_field = "target_lang"
    batch_size = 50
    # Bytes. The limit is 128 KiB for the whole body.
    batch_weight = 120_000

    def usual_url(self) -> str:
        return "https://api-free.deepl.com" if (self.key or "").endswith(":fx") else self.default_url

    def weight(self, request: Request) -> int:
        return json_size(request.text)

    def is_out_of_quota(self, complaint: Complaint) -> bool:
        return complaint.status == 456

    def target_code(self, tag: str) -> str:
        return tag.upper() if tag in _WITHOUT_TAG_HANDLING else _target(tag)

    def revision(self, request: Request) -> int:
        return int(request.target_lang in _WITHOUT_TAG_HANDLING)

    def translate_texts(self, texts: list[str], like: Request) -> list[str]:
        body: dict[str, object] = {
            "text": texts,
            "source_lang": _language(like.source_lang),
            "target_lang": self.target_code(like.target_lang),
        }
        if (markup := markup_of(like)) and like.target_lang not in _WITHOUT_TAG_HANDLING:
            # Pinned, because the default version is due to change.
            body |= {"tag_handling": markup, "tag_handling_version": "v2"}
        route = "/translate" if self.base_url.endswith("/v2") else "/v2/translate"
        headers = {"Authorization": self.key and f"DeepL-Auth-Key {self.key}"}
        answer = _Answer.model_validate_json(self.post(route, body | self.profile.options, headers))
        return [translation.text for translation in answer.translations]


def _language(tag: str) -> str:
    language = language_of(tag)
    return _LANGUAGES.get(language, language).upper()


def _target(tag: str) -> str:
    """A few targets must name their variant; the rest must not."""
    match language_of(tag):
        case "en":
            return "EN-US" if tag in ("en", "en-US") else "EN-GB"
        case "pt":
            return "PT-BR" if tag in ("pt", "pt-BR") else "PT-PT"
        case "zh":
            return "ZH-HANT" if script_of(tag) == "Hant" else "ZH-HANS"
        case "es" if tag not in _EUROPEAN_SPANISH:
            return "ES-419"
    return _language(tag)
