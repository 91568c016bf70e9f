"""How close `run_dataset` comes to the ideal throughput against a translator that takes 200 ms.

python benchmarks/throughput.py
"""

import multiprocessing
import os
import sys
import tempfile
import time
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

from mtprobe import run_dataset

LATENCY_SECONDS = 0.2
CONCURRENCY = 32
RECORDS = 3_200
LANGUAGES = ["de", "fr", "es", "it", "pl", "nl"]


class Sleeper:
    cache_key = "sleeper"

    def translate(self, text: str, target_lang: str, **resources: object) -> str:
        time.sleep(LATENCY_SECONDS)
        return text.swapcase()


class Instant:
    def translate(self, text: str, target_lang: str, **resources: object) -> str:
        return text.swapcase()


def serve(pipe: Connection) -> None:
    """In a process of its own, so that the server does not compete for the interpreter."""
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.support.llm_server import LLMServer

    with LLMServer(lambda chat: chat.text.swapcase(), LATENCY_SECONDS) as server:
        pipe.send(server.environment)
        pipe.recv()


def measure(label: str, translator: str | Sleeper, dimensions: list[str] | None = None) -> None:
    """The whole call is timed: reading, caching, judging and storing."""
    began, cpu_began = time.perf_counter(), time.process_time()
    run = run_dataset(
        translator=translator,
        target_langs=LANGUAGES,
        dimensions=dimensions,
        limit=RECORDS,
        concurrency=CONCURRENCY,
    )
    seconds, cpu_seconds = time.perf_counter() - began, time.process_time() - cpu_began
    if run.status != "complete" or run.errors:
        sys.exit(f"{label}: {run.status}, {run.errors} errors. {run.message}")
    ideal = run.translator_calls * LATENCY_SECONDS / CONCURRENCY
    print(
        f"{label:<26} {run.translator_calls:,} calls in {seconds:.1f} s: {ideal / seconds:.1%} of the ideal, "
        f"{1000 * cpu_seconds / run.translator_calls:.1f} ms of CPU a call"
    )


def main() -> None:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs,), daemon=True).start()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ours.recv(), MTPROBE_HOME=home, OPENAI_API_KEY="", ANTHROPIC_API_KEY="")
        began = time.perf_counter()
        run_dataset(translator=Instant(), target_langs=LANGUAGES, dimensions=["D5"])
        print(f"Loading the languages' word lists, once a process: {time.perf_counter() - began:.1f} s")
        for sdk in ("openai", "anthropic"):
            began = time.perf_counter()
            import_module(sdk)
            print(f"Importing {sdk}, once a process: {time.perf_counter() - began:.1f} s")
            measure(f"{sdk}:", f"{sdk}:stand-in")
            measure(f"{sdk}:, segments only", f"{sdk}:another", ["D1", "D2"])
        measure("Python object", Sleeper())


if __name__ == "__main__":
    main()
