"""What runs where the models live. Arguments and results are plain data."""

from collections.abc import Sequence

from mtprobe.models.device import choose_device
from mtprobe.models.entailment import infer
from mtprobe_validators.meaning.doubts import Doubt
from mtprobe_validators.meaning.evidence import Evidence
from mtprobe_validators.meaning.weighing import needs_entailment, weigh

# What a task gets through in a few seconds.
CPU_CHARACTERS, _GPU_CHARACTERS = 5_000, 200_000


def room() -> int:
    return CPU_CHARACTERS if choose_device() == "cpu" else _GPU_CHARACTERS


def judge(pairs: Sequence[tuple[str, str]]) -> tuple[list[list[Doubt]], dict[str, str]]:
    """The doubts about each source and translation, and the packed vector of each text."""
    from mtprobe.meaning.alignment import align, read
    from mtprobe.meaning.shifts import packed

    texts = read(text for pair in pairs for text in pair)
    evidence = [align(texts[source], texts[hypothesis]) for source, hypothesis in pairs]
    _ask_entailment([each for passage in evidence for each in passage])
    doubts = [weigh(passage, *pair) for passage, pair in zip(evidence, pairs, strict=True)]
    return doubts, {text: packed(each.vector().numpy()) for text, each in texts.items()}


def vectors(texts: Sequence[str]) -> dict[str, str]:
    from mtprobe.meaning.alignment import read
    from mtprobe.meaning.shifts import packed

    return {text: packed(each.vector().numpy()) for text, each in read(texts).items()}


def _ask_entailment(evidence: list[Evidence]) -> None:
    """It is most of the work, so each direction is asked only where its answer can matter."""
    asked = list(filter(needs_entailment, evidence))
    for each, answer in zip(asked, infer([each.texts for each in asked]), strict=True):
        each.forward = answer
    asked = list(filter(needs_entailment, asked))
    for each, answer in zip(asked, infer([each.texts[::-1] for each in asked]), strict=True):
        each.backward = answer
