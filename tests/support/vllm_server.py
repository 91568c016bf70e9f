"""A stand-in for vLLM's tokenize and completions routes, over a real tokenizer and model."""

import threading

import torch
import transformers
from tests.support.llm_server import LLMServer
from tests.support.loopback import Response


class VllmServer(LLMServer):
    """Without `tokenizes` it has the completions route alone; without `echoes` it acts as llama.cpp does."""

    def __init__(self, folder, *, tokenizes=True, echoes=True):
        super().__init__(lambda chat: "Eigene Worte.")
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.model = transformers.AutoModelForCausalLM.from_pretrained(folder)
        self.tokenizes, self.echoes = tokenizes, echoes
        self._busy = threading.Lock()

    def respond(self, request):
        with self._busy:
            if request.path == "/tokenize" and self.tokenizes:
                return Response({"tokens": self._tokenize(request.json)})
            if request.path == "/v1/completions":
                return Response(self._complete(request.json["prompt"]))
        return super().respond(request)

    def log_probabilities(self, ids):
        with torch.inference_mode():
            scores = self.model(torch.tensor([ids])).logits[0].log_softmax(-1)
        return [None, *scores[range(len(ids) - 1), ids[1:]].tolist()]

    def _tokenize(self, body):
        if "messages" not in body:
            return self.tokenizer(body["prompt"], add_special_tokens=body["add_special_tokens"]).input_ids
        return self.tokenizer.apply_chat_template(
            body["messages"],
            add_generation_prompt=body.get("add_generation_prompt", True),
            continue_final_message=body.get("continue_final_message", False),
        )["input_ids"]

    def _complete(self, prompt):
        ids = self.tokenizer(prompt).input_ids if isinstance(prompt, str) else prompt
        with_generated = [*ids, 0]
        shown = slice(0 if self.echoes else -1, None)
        logprobs = {
            "tokens": self.tokenizer.convert_ids_to_tokens(with_generated)[shown],
            "token_logprobs": self.log_probabilities(with_generated)[shown],
        }
        return {"choices": [{"logprobs": logprobs}], "usage": {"prompt_tokens": len(ids)}}
