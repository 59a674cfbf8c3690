"""Showing how far a study has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Reporter: TypeAlias = Callable[[int, int], object]
Progress: TypeAlias = bool | Reporter | None


@contextmanager
def reporter(progress: Progress) -> Iterator[Reporter]:
    """What to tell of the battles that are done, and those that are planned."""
    if progress is None:
        progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    if callable(progress):
        yield progress
    elif not progress:
        yield lambda done, planned: None
    else:
        from tqdm import tqdm

        with tqdm(unit=" battles", delay=0.5, leave=False, smoothing=0) as bar:

            def show(done: int, planned: int) -> None:
                bar.total = planned
                bar.update(done - bar.n)

            yield show
