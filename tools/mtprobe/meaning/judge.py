"""What the local models and an LLM have in common as judges of meaning."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mtprobe.identity import digest
from mtprobe.translators.cache import TranslationCache
from mtprobe_validators.context import Context
from mtprobe_validators.meaning.doubts import Doubt
from mtprobe_validators.meaning.prose import Prose

if TYPE_CHECKING:
    from mtprobe.runs.types import Usage


class Question(NamedTuple):
    """Does this say what its source says? The languages are given only to a judge that reads them."""

    source: str
    hypothesis: str
    source_lang: str = ""
    target_lang: str = ""


Verdicts = dict[Question, list[Doubt]]


class Judge(ABC):
    """Made for one call. It loads and sends nothing until it is asked something that the cache lacks."""

    # All that can change a verdict: short for a signature, and whole for the cache.
    signature: str
    identity: object
    calls = 0
    calls_needed = 0
    usage: "Usage | None" = None

    def __init__(self, stopping: Callable[[], bool], cache: TranslationCache) -> None:
        self.stopping = stopping
        self.cache = cache
        # Why questions were left open, other than for lack of time.
        self.excuses: dict[str, None] = {}

    def knows(self, language: str) -> bool:
        return True

    @abstractmethod
    def readings(self, source: str, hypothesis: str, context: Context) -> dict[Question, tuple[Prose, Prose]]:
        """What must be asked about a passage, with the texts that the answers' offsets count in."""

    @abstractmethod
    def answer(self, questions: Sequence[Question]) -> Iterator[Verdicts]:
        """Verdicts as they come, each already `remember`ed. Raises `RunStoppedError` when told to stop."""

    def misplaced(self, entries: Sequence[Question], asked: Sequence[int]) -> dict[int, tuple[int, float]]:
        """For those `asked` of a file's entries whose text fits another's source: which, and how surely."""
        return {}

    def recall(self, questions: Sequence[Question]) -> Verdicts:
        rows = ((question, self.cache.get(self.key(question))) for question in questions)
        return {question: [Doubt(*each) for each in json.loads(row)] for question, row in rows if row}

    def remember(self, verdicts: Mapping[Question, list[Doubt]]) -> None:
        self.cache.put({self.key(question): json.dumps(doubts) for question, doubts in verdicts.items()})

    def key(self, subject: object) -> str:
        return digest(["meaning", self.identity, subject])
