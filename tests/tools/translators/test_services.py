import pytest
from tests.support.loopback import Response
from tests.support.mt_services import KEY, SERVICES, Service
from tests.support.translating import dispatcher_for, outcomes_of, translations_of

from mtprobe import MtprobeError
from mtprobe.translators.base import Request
from mtprobe.translators.registry import open_translator


@pytest.fixture(params=SERVICES)
def name(request):
    return request.param


@pytest.fixture
def service(name, monkeypatch):
    with SERVICES[name]() as server:
        monkeypatch.setenv(server.variables[0], server.url)
        monkeypatch.setenv(server.variables[1], KEY)
        yield server


@pytest.mark.parametrize(("count", "filler"), [(1_100, ""), (100, '語"\n' * 400)], ids=["many", "heavy"])
def test_batches_keep_to_the_limits(name, service, count, filler):
    texts = [f"text {number}{filler}" for number in range(count)]
    dispatcher = dispatcher_for(name)
    assert [outcome.translation for outcome in outcomes_of(dispatcher, texts)] == [t.upper() for t in texts]
    assert 1 < len(service.batches) == len(service.requests) <= count / 15
    assert (dispatcher.calls, dispatcher.usage.characters) == (count, sum(map(len, texts)))


def test_max_calls_counts_texts_not_requests(name, service):
    assert translations_of(name, "abcde", max_calls=3) == ["A", "B", "C", None, None]
    assert service.batches == [["a", "b", "c"]]


@pytest.mark.parametrize(
    ("tag", "codes"),
    {
        "de-AT": ("DE", "de", "de"),
        "en": ("EN-US", "en", "en"),
        "pt": ("PT-BR", "pt", "pt"),
        "pt-PT": ("PT-PT", "pt-PT", "pt-pt"),
        "es-MX": ("ES-419", "es", "es"),
        "zh": ("ZH-HANS", "zh-CN", "zh-Hans"),
        "zh-TW": ("ZH-HANT", "zh-TW", "zh-Hant"),
        "he": ("HE", "iw", "he"),
        "nb": ("NB", "no", "nb"),
        "sr": ("SR", "sr", "sr-Cyrl"),
        "fr-CA": ("FR-CA", "fr-CA", "fr-ca"),
        "de-CH": ("DE-CH", "de", "de"),
    }.items(),
)
def test_language_codes(name, service, tag, codes):
    translations_of(name, [Request("Hello", tag, "fr-CA")])
    source, target = service.languages(service.requests[0])
    assert (source.lower(), target) == ("fr", dict(zip(SERVICES, codes, strict=True))[name])


def test_markup_is_declared_and_batched_apart(name, service):
    requests = [
        Request("it's <b>bold</b>", "de"),
        Request("it's a < b", "de"),
        Request("<p>page</p>", "de", format="html"),
        Request('{"k": "<b>v</b>"}', "de", format="json"),
    ]
    assert translations_of(name, requests, concurrency=1) == [request.text.upper() for request in requests]
    assert [service.markup(request) for request in service.requests] == ["html", None]
    assert service.batches == [[r.text for r in requests[start::2]] for start in (0, 1)]


def test_resources_are_not_taken_and_do_not_split_the_cache(name, service):
    translator = open_translator(name)
    assert translator.hosted and not translator.takes_glossary and not translator.takes_memory
    translations_of(name, ["cart", Request("cart", "de", glossary=[{"source": "cart", "target": "Korb"}])])
    assert service.batches == [["cart"]]


def test_throttling_is_waited_out(name, service):
    service.script = [service.throttled] * 5
    assert translations_of(name, "ab") == ["A", "B"]


def test_faults_and_cut_connections_are_retried(name, service):
    service.script = [Service.failure(503, "Down."), Response(b"[" * 100, cut_after=10)]
    assert translations_of(name, "ab") == ["A", "B"]
    assert len(service.requests) == 3


def test_a_spent_quota_is_not_retried(name, service):
    service.script = [service.quota_spent]
    with pytest.raises(MtprobeError, match=r"quota or credit .* is spent"):
        translations_of(name, "ab")
    assert len(service.requests) == 1


def test_a_bad_key_names_its_variable(name, service, monkeypatch):
    monkeypatch.setenv(service.variables[1], "wrong")
    with pytest.raises(MtprobeError, match=f"refused the key.*check {service.variables[1]}"):
        translations_of(name, "ab")
    assert len(service.requests) == 1


def test_one_rejected_text_does_not_fail_its_batch(name, service):
    assert translations_of(name, ["a", "b", "poison", "c", "d"]) == ["A", "B", None, "C", "D"]


def test_nor_does_a_text_that_cannot_be_encoded(name, service):
    assert translations_of(name, ["a", "\ud83d", "b"]) == ["A", None, "B"]


def test_an_unsupported_language_fails_its_batch_in_one_request(name, service):
    service.script = [Service.failure(400, "The target language is not valid.")]
    assert all("not valid" in outcome.error for outcome in outcomes_of(dispatcher_for(name), "abc"))
    assert len(service.requests) == 1


def test_a_reply_that_lacks_a_text_is_never_shifted(name, service):
    translations_of(name, "a")
    service.script = [Response(service.reply(["C"], service.requests[0])), Response(b"[")]
    for _ in range(2):
        assert all("malformed" in outcome.error for outcome in outcomes_of(dispatcher_for(name), "bc"))


@pytest.mark.parametrize("name", ["deepl"])
def test_deepl_pins_its_tag_handling_and_takes_options(service, configure):
    configure('translators.formal = { translator = "deepl", options = { formality = "more" } }')
    translations_of("formal", [Request("<resources/>", "de", format="xml")])
    body = service.requests[0].json
    assert (body["tag_handling"], body["tag_handling_version"], body["formality"]) == ("xml", "v2", "more")


def test_a_free_deepl_key_has_its_own_host(monkeypatch):
    monkeypatch.setenv("DEEPL_API_KEY", f"{KEY}:fx")
    assert open_translator("deepl").base_url == "https://api-free.deepl.com"


@pytest.mark.parametrize("name", ["azure"])
def test_azure_sends_its_region(service, monkeypatch):
    monkeypatch.setenv("AZURE_TRANSLATOR_REGION", "westeurope")
    translations_of("azure", "a")
    assert service.requests[0].headers["Ocp-Apim-Subscription-Region"] == "westeurope"


@pytest.mark.parametrize("name", ["deepl"])
def test_deepl_sends_markup_to_its_regional_variants_without_tag_handling(service):
    assert translations_of("deepl", [Request("<b>a</b>", "de-CH")]) == ["<B>A</B>"]
    assert "tag_handling" not in service.requests[0].json


def test_a_script_is_honoured_or_an_error(name, service):
    serbian, uzbek = outcomes_of(dispatcher_for(name), [Request("a", "sr-Latn"), Request("a", "uz-Cyrl")])
    assert "cannot be asked for Uzbek (Cyrillic" in uzbek.error
    if name == "azure":
        assert service.languages(service.requests[0])[1] == "sr-Latn"
    else:
        assert "gives another script" in serbian.error and not service.requests


@pytest.mark.parametrize("name", ["google"])
def test_a_profile_can_give_the_services_own_code(service, configure):
    configure('translators.mine = { translator = "google", options = { target = "pa-Arab" } }')
    assert translations_of("mine", [Request("a", "pa-PK")]) == ["A"]


@pytest.mark.parametrize("name", ["azure"])
def test_azures_refusal_of_a_key_mentions_the_region(service):
    service.script = [Service.failure(401, "Access denied.")]
    with pytest.raises(MtprobeError, match="AZURE_TRANSLATOR_REGION"):
        translations_of("azure", "a")
