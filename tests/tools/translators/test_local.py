"""`hf:`, on tiny random models and on real small ones."""

import pytest
from tests.support.tiny_models import CAUSAL, SEQ2SEQ, copy_of, tiny_model

from mtprobe import InputError
from mtprobe.models import device, generation
from mtprobe.models.loading import load
from mtprobe.translators.base import Request
from mtprobe.translators.registry import open_translator

TEXTS = ["Hi", "The old bridge is not safe.", "No.", "We have no time."]


def translate(translator, texts, target_lang="de"):
    return translator.translate_batch([Request(text, target_lang) for text in texts])


@pytest.mark.parametrize("name", [*SEQ2SEQ, *CAUSAL])
def test_a_batch_translates_as_its_texts_do_alone(name, monkeypatch):
    # A random model never chooses to stop, so its first few tokens stand for a translation.
    monkeypatch.setattr(generation, "_until_stop", lambda tokens, job: (*tokens, *[tokens[-1]] * 5)[:5])
    translator = open_translator(f"hf:{tiny_model(name)}", "{text}" if name in CAUSAL else None)
    together = translate(translator, TEXTS)
    assert together == [translate(translator, [text])[0] for text in TEXTS]
    assert all(reply.error is None for reply in together)


@pytest.mark.parametrize("name", ["marian", "mbart50"])
def test_a_translation_that_never_ends_is_an_error(name, tmp_path):
    translator = open_translator(f"hf:{copy_of(name, tmp_path / 'endless')}")
    loaded = load(translator.ref, "translator")
    loaded.model.final_logits_bias[0, loaded.tokenizer.eos_token_id] = -1e4
    loaded.model.generation_config.forced_eos_token_id = loaded.tokenizer.eos_token_id
    assert all(reply.error.startswith("Truncated") for reply in translate(translator, TEXTS[:2]))


def test_a_long_text_and_an_unknown_language_are_errors():
    translator = open_translator(f"hf:{tiny_model('marian')}")
    assert translate(translator, ["word " * 40])[0].error.startswith("Too long: 201 tokens")
    assert "does not translate into Catalan" in translate(translator, ["Hi"], "ca")[0].error


def test_precision_is_the_checkpoints_on_a_gpu_unless_it_is_chosen(tmp_path, monkeypatch, configure):
    spec = f"hf:{copy_of('llama', tmp_path / 'half', dtype='bfloat16')}"
    on_cpu = open_translator(spec)
    monkeypatch.setattr(device, "describe_device", lambda: "cuda (any, 80 GB)")
    on_gpu = open_translator(spec)
    configure(f"translators.mine = {{ translator = '{spec}', precision = 'float16' }}")
    chosen = [open_translator("mine"), open_translator("mine", precision="float32")]
    assert [each.precision for each in (on_cpu, on_gpu, *chosen)] == [
        "float32",
        "bfloat16",
        "float16",
        "float32",
    ]
    assert on_cpu.identity == chosen[1].identity != on_gpu.identity
    with pytest.raises(InputError, match="precision: deepl is not a local model"):
        open_translator("deepl", precision="float16")


def test_a_model_decodes_in_its_precision(monkeypatch):
    used = []
    monkeypatch.setattr(
        generation, "_reply", lambda loaded, job, output: used.append(str(loaded.model.dtype))
    )
    translate(open_translator(f"hf:{tiny_model('t5')}", precision="bfloat16"), ["Hi"])
    assert used == ["torch.bfloat16"]


def test_only_a_prompted_model_takes_resources_and_the_prompt_is_in_its_identity():
    seq2seq, chat = (f"hf:{tiny_model(name)}" for name in ("t5", "llama"))
    assert not open_translator(seq2seq).takes_glossary and open_translator(chat).takes_glossary
    assert open_translator(chat).identity != open_translator(chat, "Be brief.").identity


@pytest.mark.model
def test_t5_small_translates_long_sentences_to_their_end():
    text = "The committee will publish its report on the new railway line next week, " * 2 + "said the mayor."
    short, long = translate(open_translator("hf:google-t5/t5-small"), ["The house is small.", text])
    assert short.text == "Das Haus ist klein."
    assert long.output_tokens > 20 and "Bürgermeister" in long.text


@pytest.mark.model
def test_a_chat_model_follows_its_prompt_and_ends_its_turn():
    prompt = "Translate into {target_language}: {text}"
    [reply] = translate(
        open_translator("hf:HuggingFaceTB/SmolLM2-135M-Instruct", prompt), ["Thank you."], "fr"
    )
    assert reply.error is None and reply.text.strip() and "<|" not in reply.text
