"""A study's battles in parts, for a cluster or for a general who is written in Python."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import TypeAlias

from . import _native
from ._game import Game, General

Shards: TypeAlias = Callable[[bytes, int, int], Generator[bytes | None, None, None]]
"""Given a job and its first and last battles, it yields their shards in order.

While it waits it yields None, so that it can be stopped.
"""


def fight(job: _native.Job, first: int, last: int, generals: Sequence[General]) -> bytes:
    """The shard of these battles."""
    return job.fight(first, last, partial(_play, generals))


def _play(generals: Sequence[General], game: _native.Game, places: list[int]) -> None:
    Game._of(game).play([generals[place] for place in places])


def here(
    generals: Sequence[General], job: bytes, first: int, last: int
) -> Generator[bytes, None, None]:
    """Fights the battles one at a time, in this process."""
    loaded = _native.Job(job)
    for number in range(first, last + 1):
        yield fight(loaded, number, number, generals)
