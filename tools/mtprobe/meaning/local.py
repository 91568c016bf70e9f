"""`meaning="local"`: hands passages to the local models, a step at a time."""

import contextvars
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from functools import partial
from itertools import groupby
from typing import TypeVar

from mtprobe.meaning import tasks
from mtprobe.meaning.judge import Judge, Question, Verdicts
from mtprobe.models import cluster
from mtprobe.models.pinned import ENTAILMENT, MEANING_MODELS, SIMILARITY, download_notice, is_float32_forced
from mtprobe.models.worker import require_local_extra, run_task
from mtprobe.runs.active import RunStoppedError
from mtprobe.translators.cache import TranslationCache
from mtprobe_validators.context import Context
from mtprobe_validators.language.known_to_models import is_known_to_models
from mtprobe_validators.meaning.prose import Prose, readings
from mtprobe_validators.meaning.weighing import VERSION

T = TypeVar("T")

# Fewer passages are judged before a cluster has started.
_WORTH_A_CLUSTER = 500
_POLL_SECONDS = 0.1
_CACHE_BYTES = 2**30
# One passage is one task, which can be neither stopped nor resumed.
_LONGEST_PASSAGE = 200_000

# A step that outlived its call ends before the next begins, which then finds its verdicts in the cache.
_turn = threading.Lock()
_log = logging.getLogger(__name__)


class LocalJudge(Judge):
    signature = f"local-{VERSION}"

    def __init__(
        self,
        stopping: Callable[[], bool],
        on_progress: Callable[[int, int], None],
        *,
        dry_run: bool,
        has_deadline: bool,
    ) -> None:
        require_local_extra('meaning="local"')
        super().__init__(stopping, TranslationCache("meaning-v1", _CACHE_BYTES))
        self.identity = (VERSION, SIMILARITY.commit, ENTAILMENT.commit, is_float32_forced())
        self._on_progress = on_progress
        self._dry_run = dry_run
        self._has_deadline = has_deadline

    def knows(self, language: str) -> bool:
        return is_known_to_models(language)

    def readings(self, source: str, hypothesis: str, context: Context) -> dict[Question, tuple[Prose, Prose]]:
        """A copy of the source is the rules' concern."""
        if source == hypothesis:
            return {}
        return {
            Question(one.text, other.text): (one, other)
            for one, other in readings(source, hypothesis, context)
            if one.text and other.text and one.text != other.text and (one.has_words or other.has_words)
        }

    def answer(self, questions: Sequence[Question]) -> Iterator[Verdicts]:
        short = [each for each in questions if len(each.source) + len(each.hypothesis) <= _LONGEST_PASSAGE]
        if len(short) < len(questions):
            self.excuses[
                f"A passage has over {_LONGEST_PASSAGE:,} characters. Give its format, or split it."
            ] = None
        if not short:
            return
        notice = download_notice()
        if self._dry_run:
            self.excuses[f"This is a dry run. {notice or ''}".strip()] = None
            return
        if notice:
            self._download(notice)
        ray = cluster.configured() if len(questions) >= _WORTH_A_CLUSTER else None
        yield {}
        workers, room = self._wait_for(partial(_prepare, ray))
        chunks = list(_chunks(short, room))
        for at in range(0, len(chunks), workers):
            yield self._wait_for(partial(self._step, chunks[at : at + workers], ray))

    def misplaced(self, entries: Sequence[Question], asked: Sequence[int]) -> dict[int, tuple[int, float]]:
        from mtprobe.meaning.shifts import misplaced

        texts = dict.fromkeys(text for entry in entries for text in entry[:2])
        vectors = {text: row for text in texts if (row := self.cache.get(self._vector_key(text)))}
        absent = [Question(text, "") for text in texts if text not in vectors]
        # Where only some entries were asked about, the rest are worth reading only for one in doubt.
        if absent and (self._dry_run or not any(self.recall([entries[at] for at in asked]).values())):
            return {}
        for chunk in _chunks(absent, tasks.CPU_CHARACTERS):
            vectors |= self._wait_for(partial(self._encode, [each.source for each in chunk]))
        return misplaced([(vectors[each.source], vectors[each.hypothesis]) for each in entries], asked)

    def _download(self, notice: str) -> None:
        """Progress is in megabytes."""
        _log.warning(notice)
        self.excuses[notice] = None
        come = {model: 0 for model in MEANING_MODELS if not model.is_downloaded}
        total = round(sum(model.gigabytes for model in come) * 1000)

        def fetch() -> None:
            for model in come:
                model.download(partial(come.__setitem__, model))

        self._wait_for(fetch, lambda: self._on_progress(min(total, sum(come.values()) // 10**6), total))
        del self.excuses[notice]

    def _step(self, chunks: list[list[Question]], ray: cluster.Cluster | None) -> Verdicts:
        verdicts = self.recall([question for chunk in chunks for question in chunk])
        chunks = [left for chunk in chunks if (left := [each for each in chunk if each not in verdicts])]
        work = [[(each.source, each.hypothesis) for each in chunk] for chunk in chunks]
        results = (
            run_task(cluster.spread, ray, tasks.judge, work)
            if ray
            else [run_task(tasks.judge, each) for each in work]
        )
        for chunk, (doubts, vectors) in zip(chunks, results, strict=True):
            answered = dict(zip(chunk, doubts, strict=True))
            self._remember_vectors(vectors)
            self.remember(answered)
            verdicts |= answered
        return verdicts

    def _encode(self, texts: list[str]) -> dict[str, str]:
        vectors = run_task(tasks.vectors, texts)
        self._remember_vectors(vectors)
        return vectors

    def _remember_vectors(self, vectors: dict[str, str]) -> None:
        self.cache.put({self._vector_key(text): vector for text, vector in vectors.items()})

    def _vector_key(self, text: str) -> str:
        return self.key({"vector": text})

    def _wait_for(self, work: Callable[[], T], meanwhile: Callable[[], None] | None = None) -> T:
        """Under a deadline the work has its own thread, so a download or a long text ends after the call."""
        if self.stopping():
            raise RunStoppedError
        if not (self._has_deadline or meanwhile):
            with _turn:
                return work()
        future: Future[T] = Future()

        def run() -> None:
            try:
                with _turn:
                    if not self.stopping():
                        future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
            finally:
                self.cache.release()

        threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
        while not wait([future], _POLL_SECONDS).done:
            if self.stopping():
                raise RunStoppedError
            if meanwhile:
                meanwhile()
        return future.result()


def _prepare(ray: cluster.Cluster | None) -> tuple[int, int]:
    """How many tasks can run at once, and the characters that each should hold."""
    rooms = run_task(cluster.on_each, ray, tasks.room) if ray else [run_task(tasks.room)]
    return len(rooms), min(rooms)


def _chunks(questions: Iterable[Question], room: int) -> Iterator[list[Question]]:
    """Like lengths go together, and a source stays with all its translations, so that it is encoded once."""
    chunk: list[Question] = []
    size = 0
    ordered = sorted(questions, key=lambda each: (len(each.source), each.source))
    for source, translations in groupby(ordered, key=lambda each: each.source):
        size += len(source)
        for each in translations:
            # Only a source with very many translations is parted from some.
            if size > 4 * room and chunk:
                yield chunk
                chunk, size = [], len(source)
            chunk.append(each)
            size += len(each.hypothesis)
        if size >= room:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
