"""Takes a model's thinking out of its reply, where the server has left it in."""

import re
from dataclasses import replace
from itertools import islice

from mtprobe.messages import Reply

# Many chat templates write the opening tag into the prompt, so only the closing one is certain to show.
_CLOSING = re.compile(r"</(?:seed:)?think(?:ing)?>|\[/THINK\]|◁/think▷")
_OPENING = re.compile(r"\s*(?:<(?:seed:)?think(?:ing)?>|\[THINK\]|◁think▷)")
_BLANK_LINE = re.compile(r"(?:\r?\n){0,2}")


def without_reasoning(reply: Reply, source: str) -> Reply:
    """The answer alone. As many closing tags as the source has belong to the translation."""
    text = reply.text or ""
    surplus = len(_CLOSING.findall(text)) - len(_CLOSING.findall(source))
    if surplus > 0:
        answer = text[next(islice(_CLOSING.finditer(text), surplus - 1, None)).end() :]
        answer = _BLANK_LINE.sub("", answer, count=1) if source[:1].isspace() else answer.lstrip()
    elif _OPENING.match(text) and not _OPENING.match(source):
        answer = ""
    else:
        return reply
    # A server that does not part the two does not count them apart, so their lengths must tell.
    tokens = reply.reasoning_tokens or round(reply.output_tokens * (1 - len(answer) / len(text)))
    error = None if answer.strip() else "The model gave its reasoning, and no translation."
    return replace(reply, text=None if error else answer, error=error, reasoning_tokens=tokens)
