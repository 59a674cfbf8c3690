"""The laboratory's commands. An option that is None has the command's own default."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from threading import Event
from typing import TYPE_CHECKING, TypeVar

from . import _dask, _native, _shards
from ._errors import InputError, warn
from ._game import Generals, commanding, pair
from ._options import options, varied
from ._progress import Progress, reporter
from ._results import Balance, Comparison, Results, Simulation, Sweep
from ._scenario import Rules, ScenarioLike, inputs, one_input
from ._table import Table

if TYPE_CHECKING:
    from distributed import Client

R = TypeVar("R", bound=Results)

MOST_KEPT = 100_000
"""The most battles that have a row each, unless more are asked for."""


def simulate(
    scenario: ScenarioLike,
    n: int | None = None,
    *,
    rules: Rules = None,
    generals: Generals = "marshal",
    seed: int | None = None,
    first_battle: int | None = None,
    keep: bool | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    progress: Progress = None,
) -> Simulation:
    """Fights `n` battles, and says who wins and how.

    `scenario` and `rules` are as `Scenario` takes them. `generals` is one for both sides or one for
    each, by name or as a function of a `View`. The same `seed` gives the same figures on any number
    of `threads`, or on the cluster of a Dask `client`.

    A row is kept for each battle if `keep` is true, and by default for up to 100,000 with no
    client. `progress` turns the bar on or off, or is a function of the battles done and planned.

    Ctrl-C raises `KeyboardInterrupt` once the battles in hand are over, or at once if it is pressed
    again. If any were finished, the exception has their results as `partial`.
    """
    words = options(battles=n, first_battle=first_battle, seed=seed, threads=threads)
    study = _Study(scenario, rules, generals, client, progress)
    return study.run(Simulation, "simulate", words, keep=_keeps(keep, n, client))


def compare(
    scenario: ScenarioLike,
    change: "ScenarioLike | Sequence[ScenarioLike]",
    n: int | None = None,
    *,
    rules: Rules = None,
    generals: Generals = "marshal",
    seed: int | None = None,
    metric: str | None = None,
    precision: float | None = None,
    cross_check: bool | str = False,
    cross_check_battles: int | None = None,
    keep: bool | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    progress: Progress = None,
) -> Comparison:
    """Fights the same `n` battles with and without a change, and says what it does.

    `change` is any rules or a second scenario, or a list that makes one change. `rules` apply both
    ways. `metric` decides the verdict in place of who wins. `precision` fights as many as it takes
    to know that to so many points, or of its units. `cross_check` asks a second general, or the one
    that it names. The rest is as in `simulate`, but `precision` keeps no rows by default.
    """
    words = options(
        battles=n,
        seed=seed,
        metric=metric,
        precision=precision,
        cross_check=cross_check,
        cross_check_battles=cross_check_battles,
        threads=threads,
    )
    changes = inputs(change)
    if not any(it != {"json": "{}"} for it in changes):
        raise InputError("there is no change to compare; give one such as {'shock.reach': 0}")
    study = _Study(scenario, rules, generals, client, progress)
    return study.run(Comparison, "compare", words, changes, _keeps(keep, n, client, precision))


def sweep(
    scenario: ScenarioLike,
    vary: Mapping[str, object],
    n: int | None = None,
    *,
    rules: Rules = None,
    generals: Generals = "marshal",
    seed: int | None = None,
    metric: str | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    progress: Progress = None,
) -> Sweep:
    """Fights the same `n` battles at each value of a key, or over a grid of several.

    `vary` has each key's values, as a list, a range or a string such as `"0..10:2"`. The rest is as
    in `compare`.
    """
    words = options(vary=varied(vary), battles=n, seed=seed, metric=metric, threads=threads)
    return _Study(scenario, rules, generals, client, progress).run(Sweep, "sweep", words)


def balance(
    scenario: ScenarioLike,
    vary: Mapping[str, object] | None = None,
    *,
    rules: Rules = None,
    generals: Generals = "marshal",
    seed: int | None = None,
    target: float | None = None,
    within: float | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    progress: Progress = None,
) -> Balance:
    """Finds the smallest change that makes a battle even.

    The first side is to win `target` percent of the decided battles, to `within` so many points.
    With `vary`, only those keys are changed. The rest is as in `sweep`.
    """
    words = options(vary=varied(vary), seed=seed, target=target, within=within, threads=threads)
    return _Study(scenario, rules, generals, client, progress).run(Balance, "balance", words)


def _keeps(
    keep: bool | None, n: object, client: "Client | None", precision: float | None = None
) -> bool:
    may_be_many = precision is not None or (isinstance(n, Integral) and int(n) > MOST_KEPT)
    return (client is None and not may_be_many) if keep is None else keep


@dataclass
class Call:
    """What the compiled part is asked."""

    command: str
    scenario: "_native.Input"
    rules: "list[_native.Input]"
    changes: "Sequence[_native.Input]"
    options: list[str]
    programs: tuple[bool, bool]
    keeps_battles: bool


@dataclass
class _Study:
    """What every study is given."""

    scenario: ScenarioLike
    rules: Rules
    generals: Generals
    client: "Client | None"
    progress: Progress

    def run(
        self,
        kind: type[R],
        command: str,
        words: list[str],
        changes: "Sequence[_native.Input]" = (),
        keep: bool = False,
    ) -> R:
        generals = pair(self.generals)
        named, programs = commanding(generals)
        scenario, rules = one_input(self.scenario), inputs(self.rules)
        stopped = Event()
        call = Call(command, scenario, rules, changes, named + words, programs, keep)
        shards: _shards.Shards | None = None
        if self.client is not None:
            shards = _dask.on(self.client, generals)
        elif any(programs):
            shards = partial(_shards.here, generals, stopped)
        with reporter(self.progress) as report:
            found, stop = _native.study(call, report, shards, stopped.set)

        figures = json.loads(found["json"])
        seconds = figures.pop("seconds")
        battles = None if found["battles"] is None else Table(found["battles"])
        results = kind(
            figures, seconds, found["html"], found["text"], battles, Table(found["totals"])
        )
        if stop is not None:
            vars(stop)["partial"] = results
            raise stop
        warn(found["warnings"], depth=2)
        return results
