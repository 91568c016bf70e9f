"""Tiny random models of real architectures, each with its real kind of tokenizer, saved to folders."""

import atexit
import io
import json
import shutil
import string
import tempfile
from functools import cache
from pathlib import Path

import sentencepiece
import tokenizers
import torch
import transformers

CHARACTERS = "▁" + string.ascii_letters + string.digits + ".,:!?<>/äöüß"
CHAT_TEMPLATE = (
    "{% for m in messages %}<|start|>{{ m.role }}\n{{ m.content }}<|end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|start|>assistant\n{% endif %}"
)

# Wide initial weights, so that a wrong position or mask changes the scores well beyond rounding.
BART = {
    "d_model": 16,
    "init_std": 0.3,
    "max_position_embeddings": 128,
    **{f"{side}_layers": 2 for side in ("encoder", "decoder")},
    **{f"{side}_attention_heads": 2 for side in ("encoder", "decoder")},
    **{f"{side}_ffn_dim": 32 for side in ("encoder", "decoder")},
}
T5 = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2, "decoder_start_token_id": 0}
GPT = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 4, "initializer_range": 0.3}
LLAMA = GPT | {
    "intermediate_size": 32,
    "num_key_value_heads": 2,
    "head_dim": 4,
    "max_position_embeddings": 1024,
}


def _pieces(*specials):
    return [(token, 0.0) for token in specials] + [(character, -1.0) for character in CHARACTERS]


def _t5(folder, *extra):
    return transformers.T5Tokenizer(
        _pieces("<pad>", "</s>", "<unk>", *extra), extra_ids=0, model_max_length=128
    )


def _sentencepiece_files(folder, *tokens):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([" ".join(CHARACTERS[1:])]),
        model_writer=model,
        model_type="char",
        minloglevel=2,
    )
    (folder / "pieces.spm").write_bytes(model.getvalue())
    vocabulary = {token: number for number, token in enumerate([*tokens, *CHARACTERS])}
    (folder / "vocab.json").write_text(json.dumps(vocabulary), "utf-8")
    return str(folder / "pieces.spm"), str(folder / "vocab.json")


def _marian(folder, target_lang, *codes):
    pieces, vocabulary = _sentencepiece_files(folder, "</s>", "<unk>", "<pad>", *codes)
    return transformers.MarianTokenizer(pieces, pieces, vocabulary, source_lang="en", target_lang=target_lang)


def _m2m100(folder):
    pieces, vocabulary = _sentencepiece_files(folder, "<s>", "<pad>", "</s>", "<unk>")
    return transformers.M2M100Tokenizer(vocabulary, pieces)


def _nllb(folder):
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *CHARACTERS]
    return transformers.NllbTokenizer({token: number for number, token in enumerate(tokens)})


def _mbart(tokenizer_class):
    return lambda folder: tokenizer_class(_pieces("<s>", "<pad>", "</s>", "<unk>"))


def _bytes(folder, chat_template=CHAT_TEMPLATE):
    alphabet = sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    core = tokenizers.Tokenizer(tokenizers.models.BPE({byte: n for n, byte in enumerate(alphabet)}, []))
    core.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    core.decoder = tokenizers.decoders.ByteLevel()
    core.add_special_tokens(["<|start|>", "<|end|>", "<|eos|>"])
    return transformers.TokenizersBackend(
        tokenizer_object=core, eos_token="<|eos|>", chat_template=chat_template
    )


# By name: the model type, its settings, and its tokenizer.
SEQ2SEQ = {
    "t5": ("t5", T5, _t5),
    "mt5": ("mt5", T5, _t5),
    "madlad": (
        "t5",
        T5 | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False},
        lambda folder: _t5(folder, "<2de>", "<2zh_Hant>"),
    ),
    "marian": ("marian", BART | {"decoder_start_token_id": 2}, lambda folder: _marian(folder, "de")),
    "marian-multi": (
        "marian",
        BART | {"decoder_start_token_id": 2},
        lambda folder: _marian(folder, "gem", ">>deu<<", ">>nld<<"),
    ),
    "m2m100": ("m2m_100", BART, _m2m100),
    "nllb": ("m2m_100", BART, _nllb),
    "mbart": ("mbart", BART, _mbart(transformers.MBartTokenizer)),
    "mbart50": ("mbart", BART | {"decoder_start_token_id": 2}, _mbart(transformers.MBart50Tokenizer)),
}
CAUSAL = {
    "llama": ("llama", LLAMA, _bytes),
    "qwen3": ("qwen3", LLAMA, _bytes),
    "mistral": ("mistral", LLAMA | {"sliding_window": 48}, _bytes),
    "gemma2": ("gemma2", LLAMA | {"sliding_window": 48, "attn_logit_softcapping": 0.5}, _bytes),
    "gpt2": ("gpt2", GPT, lambda folder: _bytes(folder, chat_template=None)),
}
# Its attention is its own, so the tuned path cannot take it.
UNUSUAL = {"bloom": ("bloom", GPT, _bytes)}


@cache
def tiny_model(name):
    """The folder of the model of that name, built once. Copy it before changing it."""
    model_type, settings, make_tokenizer = (SEQ2SEQ | CAUSAL | UNUSUAL)[name]
    scratch = Path(tempfile.mkdtemp()).resolve()
    atexit.register(shutil.rmtree, scratch)
    tokenizer = make_tokenizer(scratch)
    size = max([*tokenizer.get_vocab().values(), *getattr(tokenizer, "lang_code_to_id", {}).values()]) + 1
    ids = {name: getattr(tokenizer, name) for name in ("pad_token_id", "eos_token_id", "bos_token_id")}
    config = transformers.AutoConfig.for_model(model_type, vocab_size=size, **ids, **settings)
    torch.manual_seed(0)
    auto = transformers.AutoModelForSeq2SeqLM if name in SEQ2SEQ else transformers.AutoModelForCausalLM
    model = auto.from_config(config)
    if hasattr(model, "final_logits_bias"):
        model.final_logits_bias.normal_()
    model.save_pretrained(scratch / name)
    tokenizer.save_pretrained(scratch / name)
    return scratch / name


def copy_of(name, folder, **settings):
    """A copy in `folder`, with these settings changed in its configuration."""
    shutil.copytree(tiny_model(name), folder)
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_bytes()) | settings), "utf-8")
    return folder
