"""How each kind of model is asked to translate, in tokens. Translating and scoring both start here."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from mtprobe.messages import Message
from mtprobe.models.languages import UnsupportedLanguageError, is_one_language, match_code, require_code
from mtprobe.models.loading import LoadedModel
from mtprobe.models.reference import CODE_SLOT
from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import english_name, language_of

Tokens = tuple[int, ...]

_NLLB_CODE = re.compile(r"[a-z]{3}_[A-Z][a-z]{3}")
_TARGET_TOKEN = re.compile(r">>\w+<<|<2[a-z]{2,3}(?:_\w+)?>")
_T5_TASK = re.compile(r"translation_([a-z]+)_to_([a-z]+)")
# A private-use character, which no chat template has or alters.
_MARK = "\ue000"
# Tokenizers that state no limit give a huge number.
_NO_LIMIT = 1_000_000


@dataclass(frozen=True, slots=True)
class Question:
    """A text to translate, with the chat messages that ask for it."""

    text: str
    source_lang: str
    target_lang: str
    # Empty for a seq2seq model, unless the user wrote a prompt.
    messages: tuple[Message, ...] = ()


@dataclass(frozen=True, slots=True)
class Frame:
    """What the encoder reads (nothing, in a causal model), and what stands before and after a translation."""

    source: Tokens
    lead: Tokens
    end: Tokens


def plain_prompt(messages: Sequence[Message]) -> str:
    """The messages as one text, for a model without a chat template."""
    return f"{_joined(messages)}\n\nTranslation:\n"


def framing_of(loaded: LoadedModel) -> "Framing":
    if "framing" not in loaded.derived:
        chat = CodedChatFraming if CODE_SLOT in str(loaded.tokenizer.chat_template) else ChatFraming
        kind = Seq2SeqFraming if loaded.model.config.is_encoder_decoder else chat
        loaded.derived["framing"] = kind(loaded.model, loaded.tokenizer)
    framing: Framing = loaded.derived["framing"]
    return framing


class Framing:
    """The part that all models share."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model = model
        self._tokenizer = tokenizer
        config = model.config.get_text_config()
        positions = getattr(config, "max_position_embeddings", None)
        stated = positions or getattr(config, "n_positions", None) or tokenizer.model_max_length
        # The length that the model was made for, and whether it has no positions beyond that, as T5 has.
        self.max_tokens: int = min(stated, _NO_LIMIT)
        self.has_hard_limit = positions is not None
        self.unknown: int | None = tokenizer.unk_token_id
        # A tokenizer that was trained at home may leave it to the model to name its end token.
        ends = (tokenizer.eos_token_id, getattr(config, "eos_token_id", None))
        self._eos: Any = next((token for token in ends if isinstance(token, int)), None)

    def frame(self, question: Question) -> Frame:
        """Raises `UnsupportedLanguageError`."""
        raise NotImplementedError

    def target(self, text: str) -> Tokens:
        return self._words(text_target=text)

    def _words(self, **text: str) -> Tokens:
        """Tokens of users' text, in which `</s>` is four characters like any others."""
        return tuple(self._tokenizer(**text, add_special_tokens=False, split_special_tokens=True).input_ids)


@dataclass(frozen=True, slots=True)
class _Direction:
    """What a seq2seq model needs around every text of one language pair."""

    prefix: str
    before: Tokens
    after: Tokens
    lead: Tokens


class Seq2SeqFraming(Framing):
    """T5's task prefixes, and the language tokens of Marian, MADLAD, M2M100, NLLB and mBART."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__(model, tokenizer)
        self._directions: dict[tuple[str, str, bool], _Direction] = {}
        vocabulary = tokenizer.get_vocab()
        self._target_tokens = list(filter(_TARGET_TOKEN.fullmatch, vocabulary))
        self._codes = list(getattr(tokenizer, "lang_code_to_id", ()))
        if not self._codes and hasattr(tokenizer, "set_src_lang_special_tokens"):
            self._codes = list(filter(_NLLB_CODE.fullmatch, vocabulary))
        if self._codes:
            # It cannot tokenise a target without one, though the words' tokens are the same in any.
            tokenizer.tgt_lang = self._codes[0]

    def frame(self, question: Question) -> Frame:
        key = (question.source_lang, question.target_lang, bool(question.messages))
        if key not in self._directions:
            self._directions[key] = self._direction(*key)
        direction = self._directions[key]
        text = _joined(question.messages) or question.text
        source = direction.before + self._words(text=direction.prefix + text) + direction.after
        return Frame(source, direction.lead, (self._eos,))

    def _direction(self, source_lang: str, target_lang: str, prompted: bool) -> _Direction:
        tokenizer = self._tokenizer
        if self._codes:
            tokenizer.src_lang = require_code(source_lang, self._codes, "from")
            tokenizer.tgt_lang = require_code(target_lang, self._codes, "into")
        prefix = "" if prompted else self._prefix(source_lang, target_lang)
        before, after = self._around(tokenizer("").input_ids)
        if self._model.config.model_type == "marian" and prefix:
            before, prefix = (tokenizer.convert_tokens_to_ids(prefix.strip()), *before), ""
        forced, (_, *language) = self._around(tokenizer(text_target="").input_ids)
        start = self._model.generation_config.decoder_start_token_id
        if start is None:
            start = getattr(self._model.config, "decoder_start_token_id", None)
        # The first mBART writes the language after a target, and starts its decoder with it.
        lead = tuple(language) or (self._eos if start is None else start, *forced)
        return _Direction(prefix, before, after, lead)

    def _around(self, specials: list[int]) -> tuple[Tokens, Tokens]:
        """The tokens of an empty text, split where a text would stand."""
        eos = self._eos
        if eos not in specials:
            return tuple(specials), (eos,)
        return tuple(specials[: specials.index(eos)]), tuple(specials[specials.index(eos) :])

    def _prefix(self, source_lang: str, target_lang: str) -> str:
        self._require_stated("source_lang", source_lang, "from")
        if self._target_tokens:
            return require_code(target_lang, self._target_tokens, "into") + " "
        self._require_stated("target_lang", target_lang, "into")
        if "t5" not in self._model.config.model_type:
            return ""
        tasks = getattr(self._model.config, "task_specific_params", None) or {}
        if pairs := [task.groups() for task in map(_T5_TASK.fullmatch, tasks) if task]:
            try:
                origin = require_code(source_lang, [source for source, _ in pairs], "from")
                require_code(target_lang, [target for source, target in pairs if source == origin], "into")
            except UnsupportedLanguageError as error:
                raise UnsupportedLanguageError(f"{error} (if it was tuned for more, give a prompt)") from None
        source_name, target_name = (english_name(language_of(tag)) for tag in (source_lang, target_lang))
        return f"translate {source_name} to {target_name}: "

    def _require_stated(self, attribute: str, tag: str, direction: str) -> None:
        """A Marian tokenizer states its languages."""
        stated = getattr(self._tokenizer, attribute, None)
        if isinstance(stated, str) and is_one_language(stated):
            require_code(language_of(tag), [stated], direction)


class ChatFraming(Framing):
    """The model's chat template, up to where the assistant speaks."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__(model, tokenizer)
        self._specials = {
            number: token.content for number, token in tokenizer.added_tokens_decoder.items() if token.special
        }
        self._special_text = re.compile("|".join(map(re.escape, self._specials.values())) or _MARK)
        self._end = self._end_of_turn()

    def frame(self, question: Question) -> Frame:
        if self._tokenizer.chat_template:
            return Frame((), self._chat(question.messages), self._end)
        bos = self._tokenizer.bos_token_id
        start = (bos,) if self._tokenizer("a").input_ids[0] == bos else ()
        return Frame((), start + self._words(text=plain_prompt(question.messages)), self._end)

    def _chat(self, messages: Sequence[Message], **facts: str) -> Tokens:
        if not any(self._special_text.search(message["content"]) for message in messages):
            return self._markup(self._render(messages, **facts))
        # A text that spells out a control token must not end its own turn, so it is tokenised apart.
        marked = [Message(role=m["role"], content=f"{_MARK}{n}{_MARK}") for n, m in enumerate(messages)]
        tokens: Tokens = ()
        for place, piece in enumerate(self._render(marked, **facts).split(_MARK)):
            tokens += self._words(text=messages[int(piece)]["content"]) if place % 2 else self._markup(piece)
        return tokens

    def _render(self, messages: Sequence[Message], **facts: str) -> str:
        from jinja2 import TemplateError

        options = {"tokenize": False, "add_generation_prompt": messages[-1]["role"] != "assistant"}
        turns = [self._turn(message, **facts) for message in messages]
        try:
            return str(self._tokenizer.apply_chat_template(turns, enable_thinking=False, **options))
        except (TemplateError, TypeError) as error:
            if messages[0]["role"] != "system":
                raise InputError(
                    f"The model's chat template refuses a plain message ({str(error)[:200]}). "
                    "Serve the model behind a server that knows its form, and use openai:MODEL."
                ) from None
            # Gemma's and Mistral's templates have no system role.
            return self._render([Message(role="user", content=_joined(messages[:2])), *messages[2:]])

    def _turn(self, message: Message, **facts: str) -> Mapping[str, object]:
        return message

    def _markup(self, text: str) -> Tokens:
        return tuple(self._tokenizer(text, add_special_tokens=False).input_ids)

    def _end_of_turn(self) -> Tokens:
        """The control token with which the template closes a reply."""
        closing: Tokens = ()
        if self._tokenizer.chat_template:
            turns = [Message(role="user", content="a"), Message(role="assistant", content=_MARK)]
            closing = self._markup(self._render(turns).partition(_MARK)[2])
        end = next((token for token in closing if token in self._specials), self._eos)
        return () if end is None else (end,)


class CodedChatFraming(ChatFraming):
    """TranslateGemma: its template writes the instructions from two language codes."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__(model, tokenizer)
        self._code = cache(self._find_code)

    def frame(self, question: Question) -> Frame:
        message = Message(role="user", content=question.text)
        source, target = self._code(question.source_lang, "from"), self._code(question.target_lang, "into")
        return Frame((), self._chat([message], source=source, target=target), self._end)

    def _find_code(self, tag: str, direction: str) -> str:
        """The template holds the table of its languages, and fails on a code that is not in it."""
        for code in (tag, match_code(tag, [language_of(tag)])):
            with suppress(InputError):
                if code and self._render([Message(role="user", content="a")], source=code, target=code):
                    return code
        raise UnsupportedLanguageError(f"does not translate {direction} {english_name(tag)} ({tag})")

    def _turn(
        self, message: Message, source: str = "en", target: str = "de", **facts: str
    ) -> Mapping[str, object]:
        part = {"type": "text", CODE_SLOT: source, "target_lang_code": target, "text": message["content"]}
        return {"role": "user", "content": [part]} if message["role"] == "user" else message


def _joined(messages: Sequence[Message]) -> str:
    return "\n\n".join(message["content"] for message in messages)
