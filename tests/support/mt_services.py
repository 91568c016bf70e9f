"""Stand-ins for DeepL, Google and Azure, which hold requests to each service's documented limits."""

from tests.support.loopback import LoopbackServer, Response

KEY = "service-key-0123456789"


class Service(LoopbackServer):
    """Translates by upper-casing, and rejects any request with a text that says `poison`."""

    def __init__(self):
        super().__init__()
        self.batches = []

    def respond(self, request):
        if request.path != self.route:
            return super().respond(request)
        if not self.is_authorised(request):
            return self.bad_key
        texts = self.texts(request)
        if self.is_too_large(request, texts) or "poison" in texts:
            return self.failure(400, "Bad request.")
        self.batches.append(texts)
        return Response(self.reply([text.upper() for text in texts], request))

    @staticmethod
    def failure(status, message, code=None):
        return Response({"error": {"code": code or status, "message": message}}, status)


class DeepL(Service):
    route = "/v2/translate"
    variables = ("DEEPL_SERVER_URL", "DEEPL_AUTH_KEY")
    bad_key = Response({"message": "Forbidden."}, 403)
    quota_spent = Response({"message": "Quota exceeded."}, 456)
    throttled = Response({"message": "Too many requests."}, 529)

    def is_authorised(self, request):
        return request.headers["Authorization"] == f"DeepL-Auth-Key {KEY}"

    def texts(self, request):
        return request.json["text"]

    def is_too_large(self, request, texts):
        return len(request.content) > 128 * 1024

    def reply(self, texts, request):
        return {"translations": [{"detected_source_language": "EN", "text": text} for text in texts]}

    def languages(self, request):
        return request.json["source_lang"], request.json["target_lang"]

    def markup(self, request):
        return request.json.get("tag_handling")


class Google(Service):
    route = "/language/translate/v2"
    variables = ("GOOGLE_TRANSLATE_ENDPOINT", "GOOGLE_API_KEY")
    bad_key = Service.failure(400, "API key not valid. Please pass a valid API key.")
    quota_spent = Service.failure(403, "Daily Limit Exceeded")
    throttled = Service.failure(403, "User Rate Limit Exceeded")

    def is_authorised(self, request):
        return request.headers["X-Goog-Api-Key"] == KEY

    def texts(self, request):
        return request.json["q"]

    def is_too_large(self, request, texts):
        return len(texts) > 128 or len(request.content) > 100_000

    def reply(self, texts, request):
        escaped = (text.replace("'", "&#39;") if self.markup(request) else text for text in texts)
        return {"data": {"translations": [{"translatedText": text} for text in escaped]}}

    def languages(self, request):
        return request.json["source"], request.json["target"]

    def markup(self, request):
        return None if request.json.get("format") == "text" else "html"


class Azure(Service):
    route = "/translate"
    variables = ("AZURE_TRANSLATOR_ENDPOINT", "AZURE_TRANSLATOR_KEY")
    bad_key = Service.failure(401, "The request is not authorized.", 401000)
    quota_spent = Service.failure(403, "The subscription has exceeded its free quota.", 403001)
    throttled = Service.failure(429, "The client has exceeded request limits.", 429001)

    def is_authorised(self, request):
        return request.headers["Ocp-Apim-Subscription-Key"] == KEY and request.query["api-version"] == "3.0"

    def texts(self, request):
        return [entry["Text"] for entry in request.json]

    def is_too_large(self, request, texts):
        return len(texts) > 1_000 or sum(map(len, texts)) > 50_000

    def reply(self, texts, request):
        return [{"translations": [{"text": text, "to": request.query["to"]}]} for text in texts]

    def languages(self, request):
        return request.query["from"], request.query["to"]

    def markup(self, request):
        return "html" if request.query.get("textType") == "html" else None


SERVICES = {"deepl": DeepL, "google": Google, "azure": Azure}
