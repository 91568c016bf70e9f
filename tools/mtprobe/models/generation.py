"""The task that translates with a local model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from mtprobe.messages import Reply
from mtprobe.models.batching import TokenBudget, padded
from mtprobe.models.framing import Frame, Question, Tokens, framing_of
from mtprobe.models.languages import UnsupportedLanguageError
from mtprobe.models.loading import LoadedModel, load
from mtprobe.models.reference import ModelRef

_BATCH_TOKENS = {"cpu": 6_000, "accelerator": 32_000}
# Room for a translation, as (tokens per token of the text, extra tokens). A batch lasts as long as its
# longest output, so all texts get a little room first, and only those that need more are done again.
_USUAL_ROOM = (1.6, 12)
_MOST_ROOM = (5.0, 96)


@dataclass(frozen=True, slots=True)
class _Job:
    frame: Frame
    text_tokens: int
    # The most new tokens: what the model's positions leave, and then what this attempt allows.
    room: int
    stops: frozenset[int]

    def within(self, share: float, extra: int) -> "_Job":
        return replace(self, room=min(self.room, int(self.text_tokens * share) + extra))

    def length(self) -> int:
        return len(self.frame.source) + len(self.frame.lead) + self.room


def translate(ref: ModelRef, questions: Sequence[Question], dtype: str = "float32") -> list[Reply]:
    """One reply for each question. A text that does not fit, or whose translation never ends, is an error."""
    loaded = load(ref, "translator", dtype)
    planned = [_plan(loaded, ref, question) for question in questions]
    jobs = [job for job in planned if isinstance(job, _Job)]
    outputs = dict(zip(jobs, _complete(loaded, jobs), strict=True))
    return [job if isinstance(job, Reply) else _reply(loaded, job, outputs[job]) for job in planned]


def _plan(loaded: LoadedModel, ref: ModelRef, question: Question) -> _Job | Reply:
    framing = framing_of(loaded)
    try:
        frame = framing.frame(question)
    except UnsupportedLanguageError as error:
        return Reply(error=f"{ref.name} {error}.")
    length = max(len(frame.source), len(frame.lead) + 1)
    if length > framing.max_tokens:
        return Reply(error=f"Too long: {length} tokens, and {ref.name} takes {framing.max_tokens}. Split it.")
    ends = loaded.model.generation_config.eos_token_id
    stops = {*frame.end, *(ends if isinstance(ends, list) else [] if ends is None else [ends])}
    if not (frame.source or loaded.tokenizer.chat_template or "\n" in question.text):
        # A model that was not tuned to chat writes on and on; its translation is the first line.
        stops.update(token for breaks in ("\n", "\n\n") for token in framing.target(breaks)[-1:])
    room = framing.max_tokens - len(frame.lead)
    return _Job(frame, len(framing.target(question.text)), room, frozenset(stops))


def _complete(loaded: LoadedModel, jobs: list[_Job]) -> list[Tokens | None]:
    tokens = _BATCH_TOKENS["cpu" if loaded.device == "cpu" else "accelerator"] // _beams(loaded)
    budget: TokenBudget = loaded.derived.setdefault("generation", TokenBudget(tokens))
    outputs: dict[_Job, Tokens | None] = dict.fromkeys(jobs)
    # A beam search that is cut short may settle for another translation, so it gets all its room at once.
    for room in (_USUAL_ROOM, _MOST_ROOM) if _beams(loaded) == 1 else (_MOST_ROOM,):
        unfinished = [job for job, output in outputs.items() if output is None]
        attempts = [job.within(*room) for job in unfinished]
        results = budget.run_padded(partial(_generate, loaded), attempts, _Job.length)
        outputs.update(zip(unfinished, results, strict=True))
    return [outputs[job] for job in jobs]


def _generate(loaded: LoadedModel, jobs: Sequence[_Job]) -> list[Tokens | None]:
    """Each job's new tokens, or None if they did not end within its room."""
    import torch

    filler = loaded.model.generation_config.pad_token_id or 0
    leads, mask = padded((job.frame.lead for job in jobs), filler, loaded.device, left=True)
    room = max(job.room for job in jobs)
    if len(jobs) > 1 and leads.shape[1] + room > framing_of(loaded).max_tokens:
        # Together they would run past the model's last position.
        return [output for job in jobs for output in _generate(loaded, [job])]
    inputs = {"input_ids": leads, "attention_mask": mask}
    if loaded.model.config.is_encoder_decoder:
        sources, mask = padded((job.frame.source for job in jobs), filler, loaded.device)
        inputs = {"input_ids": sources, "attention_mask": mask, "decoder_input_ids": leads}
        inputs["decoder_start_token_id"] = leads[:, 0]
    with torch.inference_mode():
        rows = loaded.model.generate(
            **inputs,
            do_sample=False,
            num_beams=_beams(loaded),
            num_return_sequences=1,
            return_dict_in_generate=False,
            max_new_tokens=room,
            eos_token_id=sorted(frozenset.intersection(*(job.stops for job in jobs))) or None,
            pad_token_id=filler,
            # Marian and mBART would close a cut translation as if it had ended.
            forced_eos_token_id=None,
        )
    return [_until_stop(row, job) for row, job in zip(rows[:, leads.shape[1] :].tolist(), jobs, strict=True)]


def _beams(loaded: LoadedModel) -> int:
    return int(loaded.model.generation_config.num_beams or 1)


def _until_stop(tokens: list[int], job: _Job) -> Tokens | None:
    return next((tuple(tokens[:n]) for n, token in enumerate(tokens[: job.room]) if token in job.stops), None)


def _reply(loaded: LoadedModel, job: _Job, output: Tokens | None) -> Reply:
    read = len(job.frame.source or job.frame.lead)
    if output is None:
        room = job.within(*_MOST_ROOM).room
        error = f"Truncated: the translation had not ended after {room} tokens."
        return Reply(error=error, input_tokens=read, output_tokens=room)
    text = loaded.tokenizer.decode(list(output), skip_special_tokens=True, clean_up_tokenization_spaces=False)
    return Reply(text, input_tokens=read, output_tokens=len(output) + 1)
