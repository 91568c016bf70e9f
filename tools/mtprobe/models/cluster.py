"""Tasks on Ray actors, one for each GPU or group of cores. Only the environment turns this on."""

import importlib.util
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from mtprobe.config import environment
from mtprobe_validators.errors import MtprobeError

C = TypeVar("C")
T = TypeVar("T")

_CORES_A_WORKER = 4
_START_SECONDS = 600
# A private cluster only carries token lists between processes.
_LOCAL_STORE_BYTES = 100_000_000


@dataclass(frozen=True, slots=True)
class Cluster:
    # `local` starts a private one on this machine; `auto` or an address joins one that is running.
    address: str
    workers: int | None


def configured() -> Cluster | None:
    address, workers = environment("MTPROBE_RAY"), environment("MTPROBE_RAY_WORKERS")
    if address is None:
        return None
    if importlib.util.find_spec("ray") is None:
        raise MtprobeError(
            'MTPROBE_RAY is set, but Ray is not installed. Install the "ray" extra, or unset it.'
        )
    if workers and not (workers.isdecimal() and int(workers)):
        raise MtprobeError(f"MTPROBE_RAY_WORKERS: {workers[:40]!r} is not a number of workers.")
    return Cluster(address, int(workers) if workers else None)


def on_each(cluster: Cluster, task: Callable[..., T], *arguments: object) -> list[T]:
    """The task's result on every actor. Call this and `spread` through `run_task`."""
    import ray

    with _explained():
        return list(ray.get([actor.call.remote(task, *arguments) for actor in _actors(cluster)]))


def spread(cluster: Cluster, task: Callable[[C], T], chunks: Sequence[C]) -> list[T]:
    """Each chunk goes to the first actor that is free."""
    from ray.util import ActorPool

    with _explained():
        pool = ActorPool(_actors(cluster))
        return list(pool.map(lambda actor, chunk: actor.call.remote(task, chunk), list(chunks)))


class _Worker:
    """Holds its loaded models between calls, as the model worker on one machine does."""

    def __init__(self, threads: int) -> None:
        import torch

        torch.set_num_threads(threads)

    def call(self, function: Callable[..., object], *arguments: object) -> object:
        return function(*arguments)


def _connect(address: str) -> None:
    import ray

    quiet = {"log_to_driver": False, "logging_level": logging.ERROR}
    if address != "local":
        ray.init(address, **quiet)
        return
    from unittest.mock import patch

    # Ray has no argument for either of two things that a private cluster needs. Asked for 127.0.0.1, it still
    # listens on the outward address, with no password, unless it is in its single-machine mode. And with the
    # dashboard and statistics off, it still starts a server that asks cloud metadata services where it runs.
    with (
        patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        patch("ray._private.services.start_api_server", return_value=("", None)),
    ):
        ray.init(address, include_dashboard=False, object_store_memory=_LOCAL_STORE_BYTES, **quiet)


@cache
def _actors(cluster: Cluster) -> list[Any]:
    import ray

    if not ray.is_initialized():
        _connect(cluster.address)
    resources = ray.cluster_resources()
    gpus, cores = int(resources.get("GPU", 0)), int(resources.get("CPU", 1))
    workers = cluster.workers or gpus or max(1, cores // _CORES_A_WORKER)
    # No more than the smallest machine has, or an actor could find no place.
    smallest = min(int(node["Resources"]["CPU"]) for node in ray.nodes() if node["Resources"].get("CPU"))
    threads = max(1, min(cores // workers, smallest, _CORES_A_WORKER))
    share = {"num_cpus": min(threads, cores / workers), "num_gpus": min(1, gpus / workers)}
    actor = ray.remote(max_restarts=1, max_task_retries=1, **share)(_Worker)
    actors = [actor.remote(threads) for _ in range(workers)]
    ray.get([each.call.remote(os.getpid) for each in actors], timeout=_START_SECONDS)
    return actors


@contextmanager
def _explained() -> Iterator[None]:
    from ray.exceptions import RayError

    try:
        yield
    except (RayError, ConnectionError, ValueError) as error:
        cause = getattr(error, "cause", error)
        if isinstance(cause, MtprobeError):
            raise cause from None
        _actors.cache_clear()
        raise MtprobeError(
            f"Ray failed ({type(cause).__name__}: {str(cause)[:200]}). Check MTPROBE_RAY, and that every "
            "node has mtprobe and room for a worker; then repeat the call to resume."
        ) from None
