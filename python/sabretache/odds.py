"""Exact odds in a scenario as it is set up. For those in a game in play, see `View`.

Each function gives the JSON of the `sabretache odds` command of its name. If the rules do not allow
what is asked, `allowed` is false there, and `reason` says why. With `quick`, whatever would take
more than a moment is sampled. Ctrl-C returns at once, and leaves the work to end by itself.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._options import options, varied
from ._scenario import Rules, ScenarioLike, inputs, read
from ._table import Table

__all__ = ["cascade", "charge", "fire", "matchup", "order", "support"]


def charge(
    scenario: ScenarioLike,
    unit: str,
    target: str,
    *,
    response: str | None = None,
    rank: bool = False,
    rules: Rules = None,
    quick: bool = False,
) -> dict[str, Any]:
    """A charge, from the `response` to it down to the breaking point. `rank` tries each one."""
    return _ask(
        read(scenario, rules),
        "charge",
        unit=unit,
        target=target,
        response=response,
        rank=rank,
        quick=quick,
    )


def support(
    scenario: ScenarioLike,
    unit: str,
    mover: str,
    to: tuple[float, float],
    *,
    initiative: bool = False,
    rules: Rules = None,
) -> dict[str, Any]:
    """Whether `unit` can support charge an enemy that advances `to` a place, and on what roll."""
    place = ",".join(map(str, to))
    return _ask(
        read(scenario, rules), "support", unit=unit, mover=mover, to=place, initiative=initiative
    )


def cascade(
    scenario: ScenarioLike, routs: str | Sequence[str], *, rules: Rules = None, quick: bool = False
) -> dict[str, Any]:
    """How far the panic spreads if some units of one side rout."""
    return _ask(read(scenario, rules), "cascade", routs=routs, quick=quick)


def order(
    scenario: ScenarioLike,
    units: str | Sequence[str],
    *,
    commander: str | None = None,
    rules: Rules = None,
) -> dict[str, Any]:
    """The command check for an order, by default from the brigade's commander."""
    return _ask(read(scenario, rules), "order", unit=units, commander=commander)


def fire(
    scenario: ScenarioLike,
    unit: str,
    target: str | None = None,
    *,
    rules: Rules = None,
    quick: bool = False,
) -> dict[str, Any]:
    """One unit's fire, by default at the nearest enemy that it can reach."""
    return _ask(read(scenario, rules), "fire", unit=unit, target=target, quick=quick)


def matchup(
    attackers: str | Sequence[str] | None = None,
    defenders: str | Sequence[str] | None = None,
    *,
    rules: Rules = None,
    vary: Mapping[str, object] | None = None,
    response: str | None = None,
    trench: int | None = None,
    offence: int | None = None,
) -> Table:
    """A row for each troop type charging each other, as `sabretache matchup` has them.

    Its notes and warnings go to standard error, as the command's do.
    """
    words = options(
        attackers=attackers,
        defenders=defenders,
        vary=varied(vary),
        response=response,
        trench=trench,
        offence=offence,
        json=True,
    )
    return Table.of_rows(json.loads(_native.matchup(inputs(rules), words))["matchups"])


def _ask(setup: _native.Setup, question: str, **values: object) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(setup.odds([question, *options(**values, json=True)]))
    return answer
