"""The tokens with which each kind of model is asked to translate."""

import pytest
import transformers
from tests.support.tiny_models import CHAT_TEMPLATE, copy_of, tiny_model
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from mtprobe import InputError
from mtprobe.models.framing import Question, Seq2SeqFraming, framing_of
from mtprobe.models.languages import UnsupportedLanguageError, match_code
from mtprobe.models.loading import load
from mtprobe.models.reference import resolve_model
from mtprobe.translators.registry import open_translator

MESSAGES = ({"role": "system", "content": "Translate."}, {"role": "user", "content": "Hi"})


def spelled(folder, question):
    """The frame's source, lead and end, as text."""
    loaded = load(resolve_model(folder, "model"), "translator")
    frame = framing_of(loaded).frame(question)
    tokens = (
        loaded.tokenizer.convert_ids_to_tokens(list(ids)) for ids in (frame.source, frame.lead, frame.end)
    )
    return tuple("".join(part).replace("▁", " ").replace("Ġ", " ").replace("Ċ", "\n") for part in tokens)


@pytest.mark.parametrize(
    ("name", "source", "lead"),
    [
        ("t5", " translate English to German: Hi</s>", "<pad>"),
        ("madlad", " <2de> Hi</s>", "<pad>"),
        ("marian", " Hi</s>", "<pad>"),
        ("marian-multi", ">>deu<< Hi</s>", "<pad>"),
        ("m2m100", "__en__ Hi</s>", "</s>__de__"),
        ("nllb", "eng_Latn Hi</s>", "</s>deu_Latn"),
        ("mbart", " Hi</s>en_XX", "de_DE"),
        ("mbart50", "en_XX Hi</s>", "</s>de_DE"),
    ],
)
def test_prefixes_and_language_tokens(name, source, lead):
    assert spelled(tiny_model(name), Question("Hi", "en-GB", "de-AT")) == (source, lead, "</s>")


@pytest.mark.parametrize(
    ("name", "source_lang", "target_lang", "message"),
    [
        ("marian", "en", "fr", r"into French \(fr\), only into de"),
        ("marian", "fr", "de", "from French"),
        ("marian-multi", "en", "fr", "only into de, nl"),
        ("mbart", "en", "ca", "into Catalan"),
        ("m2m100", "en", "zh-TW", r"\(zh-TW\)"),
    ],
)
def test_a_language_that_the_model_lacks(name, source_lang, target_lang, message):
    with pytest.raises(UnsupportedLanguageError, match=message):
        spelled(tiny_model(name), Question("Hi", source_lang, target_lang))


def test_a_prompt_replaces_the_task_prefix_and_its_list_of_languages(tmp_path):
    folder = copy_of("t5", tmp_path / "model", task_specific_params={"translation_en_to_de": {}})
    with pytest.raises(UnsupportedLanguageError, match="give a prompt"):
        spelled(folder, Question("Hi", "en", "es"))
    prompted = Question("Hi", "en", "es", ({"role": "user", "content": "In Spanish: Hi"},))
    assert spelled(folder, prompted)[0] == " In Spanish: Hi</s>"


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("zh", "zho_Hans"),
        ("zh-TW", "zho_Hant"),
        ("ar", "arb_Arab"),
        ("no", "nob_Latn"),
        ("ko", "kor_Hang"),
        ("pt-BR", ">>pt_br<<"),
        ("pt-PT", ">>pt<<"),
        ("sr", "srp_Cyrl"),
        ("sr-Latn", None),
    ],
)
def test_tags_find_a_models_codes(tag, code):
    codes = ["zho_Hant", "zho_Hans", "arb_Latn", "arb_Arab", "nob_Latn", "kor_Hang", "srp_Cyrl"]
    assert match_code(tag, [*codes, ">>pt_br<<", ">>pt<<"]) == code


@pytest.mark.parametrize(
    ("tag", "code"),
    {
        "zh": "cmn_Hans",
        "zh-CN": "cmn_Hans",
        "zh-Hans": "cmn_Hans",
        "zh-TW": "cmn_Hant",
        "pt-BR": "pob",
        "pt-PT": "por",
        "pt": "por",
    }.items(),
)
def test_opus_mts_own_codes(tag, code):
    codes = ["zho", "cmn", "cmn_Hani", "cmn_Hans", "cmn_Hant", "pob", "por"]
    assert match_code(tag, [f">>{each}<<" for each in codes]) == f">>{code}<<"
    assert match_code("pt-BR", [">>por<<"]) == ">>por<<"


def test_nllb_names_a_variety_for_each_macrolanguage():
    codes = list(transformers.models.nllb.tokenization_nllb.FAIRSEQ_LANGUAGE_CODES)
    wanted = {
        "ps": "pbt_Arab",
        "qu": "quy_Latn",
        "ff": "fuv_Latn",
        "fa": "pes_Arab",
        "ms": "zsm_Latn",
        "sq": "als_Latn",
    }
    assert {tag: match_code(tag, codes) for tag in wanted} == wanted
    others = "az ay et lv mg mn ne om or sw uz yi ku kr gn tl ak"
    assert [tag for tag in others.split() if not match_code(tag, codes)] == []


CODED_TEMPLATE = (
    "{% set names = {'en': 'English', 'de': 'German', 'pt-BR': 'Brazilian', 'sr': 'Serbian'} %}"
    "{% for m in messages %}<|start|>{% if m.role == 'assistant' %}{{ m.content }}"
    "{% elif m.role != 'user' or m.content is string %}{{ raise_exception('One part, please') }}"
    "{% else %}{% set part = m.content[0] %}"
    "{{ names[part.source_lang_code] + '>' + names[part.target_lang_code] + ': ' + part.text }}"
    "{% endif %}<|end|>{% endfor %}{% if add_generation_prompt %}<|start|>{% endif %}"
)


def test_a_template_that_takes_language_codes(tmp_path):
    folder = copy_of("llama", tmp_path / "model")
    (folder / "chat_template.jinja").write_text(CODED_TEMPLATE, "utf-8")
    lead = "<|start|>English>{}: Hi<|end|><|start|>"
    assert spelled(folder, Question("Hi", "en-GB", "de-AT")) == ("", lead.format("German"), "<|end|>")
    assert spelled(folder, Question("Hi", "en", "pt-BR"))[1] == lead.format("Brazilian")
    for lacking in ("fr", "sr-Latn"):
        with pytest.raises(UnsupportedLanguageError, match="does not translate into"):
            spelled(folder, Question("Hi", "en", lacking))
    with pytest.raises(InputError, match="takes no prompt"):
        open_translator(f"hf:{folder}", "Be formal.")


def test_a_template_that_takes_no_plain_message_is_explained(tmp_path):
    folder = copy_of("llama", tmp_path / "model")
    (folder / "chat_template.jinja").write_text("{{ raise_exception('Images only') }}", "utf-8")
    with pytest.raises(InputError, match=r"chat template refuses a plain message \(Images only\)"):
        spelled(folder, Question("Hi", "en", "de", MESSAGES))


def test_a_chat_model_gets_its_template_and_a_base_model_plain_text():
    question = Question("Hi", "en", "de", MESSAGES)
    chat = "<|start|>system\nTranslate.<|end|>\n<|start|>user\nHi<|end|>\n<|start|>assistant\n"
    assert spelled(tiny_model("llama"), question) == ("", chat, "<|end|>")
    assert spelled(tiny_model("gpt2"), question) == ("", "Translate.\n\nHi\n\nTranslation:\n", "<|eos|>")


def test_a_template_without_a_system_role_gets_the_instructions_from_the_user(tmp_path):
    folder = copy_of("llama", tmp_path / "model")
    refusal = "{% if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}"
    (folder / "chat_template.jinja").write_text(refusal + CHAT_TEMPLATE, "utf-8")
    assert spelled(folder, Question("Hi", "en", "de", MESSAGES))[1].startswith(
        "<|start|>user\nTranslate.\n\nHi"
    )


@pytest.mark.parametrize(("name", "control"), [("llama", "<|end|>"), ("nllb", "</s>"), ("marian", "</s>")])
def test_text_that_spells_a_control_token_stays_text(name, control):
    loaded = load(resolve_model(tiny_model(name), "model"), "translator")
    framing, text = framing_of(loaded), f"a{control}b"
    frame = framing.frame(Question(text, "en", "de", ({"role": "user", "content": text},)))
    assert (frame.source + frame.lead[1:] + framing.target(text)).count(frame.end[0]) == 1


def test_a_tokenizer_without_an_end_token_takes_the_models():
    model, tokenizer = (
        auto.from_pretrained(tiny_model("t5")) for auto in (AutoModelForSeq2SeqLM, AutoTokenizer)
    )
    tokenizer.eos_token = None
    frame = Seq2SeqFraming(model, tokenizer).frame(Question("a", "en", "de"))
    assert frame.end == frame.source[-1:] == (model.config.eos_token_id,)
