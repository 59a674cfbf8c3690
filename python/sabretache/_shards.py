"""A study's battles in parts, for a cluster or for a general who is written in Python."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from threading import Event
from typing import TypeAlias

from . import _native
from ._choices import Answer
from ._game import Game, General
from ._view import View

Shards: TypeAlias = Callable[[bytes, int, int], Generator[bytes | None, None, None]]
"""Given a job and its first and last battles, it yields their shards in order.

While it waits it yields None, so that it can be stopped.
"""


def fight(job: _native.Job, first: int, last: int, generals: Sequence[General]) -> bytes:
    """The shard of these battles."""
    return job.fight(first, last, partial(_play, generals))


def _play(generals: Sequence[General], game: _native.Game, places: list[int]) -> None:
    Game._of(game).play([generals[place] for place in places])


class _Stopped(Exception):
    pass


def here(
    generals: Sequence[General], stopped: Event, job: bytes, first: int, last: int
) -> Generator[bytes, None, None]:
    """Fights the battles one at a time in this process, and asks nothing more once `stopped`."""

    def ask(general: Callable[[View], Answer], view: View) -> Answer:
        if stopped.is_set():
            raise _Stopped
        return general(view)

    loaded = _native.Job(job)
    stoppable = [it if isinstance(it, str) else partial(ask, it) for it in generals]
    with suppress(_Stopped):
        for number in range(first, last + 1):
            yield fight(loaded, number, number, stoppable)
