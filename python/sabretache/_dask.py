"""A study's battles as tasks on a Dask cluster.

Dask places the tasks, and runs one again if its worker is lost. This only cuts the battles up, and
keeps a few tasks for each thread in hand, so that memory does not grow with the run.
"""

import sys
import time
import zlib
from collections import deque
from collections.abc import Generator, Sequence
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, TypeAlias

import sabretache

from . import _native, _shards
from ._errors import ClusterError
from ._game import General

if TYPE_CHECKING:
    from distributed import Client, Future

Task: TypeAlias = "Future[tuple[bytes, float]]"

SHARD_SECONDS = 1.0
"""Long beside the cost of a task, and short enough that a lost one is no loss."""

TASKS_PER_THREAD = 4
RETRIES = 2
POLL_SECONDS = 0.01


def build() -> str:
    """What two machines must share, to fight the same battles."""
    return f"{sabretache.__version__} (build {_native.BUILD})"


def connect(address: str) -> _shards.Shards:
    """The shards for `--scheduler`."""
    try:
        from distributed import Client
    except ImportError as error:
        raise ClusterError("`--scheduler` needs Dask: install `sabretache[dask]`") from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at `{address}`: {error}") from error
    if not client.nthreads():
        print("The scheduler has no workers yet, so this waits for one.", file=sys.stderr)
    return on(client, generals=())


def on(client: "Client", generals: Sequence[General]) -> _shards.Shards:
    """The shards of a study on the workers of `client`, unless any of those is of another build.

    `generals` are needed only if one is a function.
    """
    if not hasattr(client, "nthreads"):
        raise TypeError(f"give a Dask client, such as Client(address), and not {client!r}")

    # A function from within another is sent whole, so it runs where the package is not installed.
    def its_build() -> str:
        try:
            return str(import_module("sabretache._dask").build())
        except ImportError:
            return "none"

    for worker, theirs in client.run(its_build).items():
        _refuse_other(worker, theirs, build())
    return _Cutter(client, generals).shards


def _refuse_other(worker: str, its_build: str, wanted: str) -> None:
    if its_build != wanted:
        raise ClusterError(
            f"the worker at {worker} has another version of sabretache: {its_build}, where the "
            f"study has {wanted}. Install the same on every machine."
        )


class _Cutter:
    """Cuts battles into tasks, by how long the last ones took."""

    def __init__(self, client: "Client", generals: Sequence[General]) -> None:
        self._client = client
        self._generals = generals
        self._size = 1
        self._threads = 1
        self._recount_at = 0.0

    def shards(self, job: bytes, first: int, last: int) -> Generator[bytes | None, None, None]:
        job = zlib.compress(job)
        pending: deque[Task] = deque()
        try:
            while pending or first <= last:
                threads = self._count_threads()
                while first <= last and len(pending) < TASKS_PER_THREAD * threads:
                    # The last tasks are ever smaller, so that the threads finish together.
                    size = max(1, min(self._size, (last - first + 1) // (2 * threads)))
                    pending.append(self._submit(job, first, first + size - 1))
                    first += size
                yield self._take(pending)
        finally:
            for task in pending:
                task.release()

    def _count_threads(self) -> int:
        """Workers may come and go."""
        if time.monotonic() >= self._recount_at:
            self._threads = max(1, sum(self._client.nthreads().values()))
            self._recount_at = time.monotonic() + SHARD_SECONDS
        return self._threads

    def _submit(self, job: bytes, first: int, last: int) -> Task:
        arguments = (build(), job, first, last, self._generals)
        return self._client.submit(_fight, *arguments, pure=False, retries=RETRIES)

    def _take(self, pending: deque[Task]) -> bytes | None:
        """The next shard, if it is ready."""
        # A timeout on `result` would cancel the download too, and can leave the client broken.
        if not pending[0].done():
            time.sleep(POLL_SECONDS)
            return None
        shard, seconds_each = pending[0].result()
        pending.popleft().release()
        self._size = max(1, int(SHARD_SECONDS / seconds_each))
        return shard


def _fight(
    wanted: str, job: bytes, first: int, last: int, generals: Sequence[General]
) -> tuple[bytes, float]:
    """The task: a shard, and the seconds that each of its numbers took."""
    from distributed import get_worker

    # A worker that joins in mid-run has not been asked.
    _refuse_other(get_worker().address, build(), wanted)
    loaded, start = _load(job), time.perf_counter()
    shard = _shards.fight(loaded, first, last, generals)
    return shard, (time.perf_counter() - start) / (last - first + 1)


@lru_cache(maxsize=4)
def _load(job: bytes) -> _native.Job:
    return _native.Job(zlib.decompress(job))
