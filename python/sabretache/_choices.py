"""What a general is asked, and what he may answer.

A unit goes by its name, and a commander by his place in `View.commanders`, since two may share a
name. A place is so many centimetres east and north of the table's south-west corner.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Question:
    """A choice that is a player's to make. `Pass()` will do for any, later versions' too."""

    kind: Literal[
        "initiative",
        "orders",
        "commanders",
        "support-charge",
        "response",
        "fire-target",
        "blow-target",
        "sweep-on",
        "house-rule",
    ]
    unit: str | None
    """The unit that it is about, if it is about one."""
    other: str | None
    """The enemy that advances on that unit, or charges it."""
    rule: str | None
    """The optional house rule that the unit may use."""


@dataclass(frozen=True)
class Go:
    """A step towards a place and a facing, as far as one move allows. Facing (0, 1) is north."""

    at: Point
    facing: Point


@dataclass(frozen=True)
class Form:
    """A change of formation on the spot, as to `"square"`."""

    formation: str


@dataclass(frozen=True)
class Charge:
    """A charge on an enemy, which ends the order."""

    target: str


Step: TypeAlias = Go | Form | Charge


@dataclass(frozen=True)
class Pass:
    """Nothing, or no more. A unit that must do something stands, or takes the nearest enemy."""


@dataclass(frozen=True)
class Initiative:
    """One step with no command check."""

    unit: str
    step: Step


@dataclass(frozen=True)
class Order:
    """An order to units of one brigade, who move in turn. Each is given one to three steps."""

    commander: int
    moves: Sequence[tuple[str, Sequence[Step]]]


@dataclass(frozen=True)
class Rally:
    """A try at rallying a unit."""

    commander: int
    unit: str


@dataclass(frozen=True)
class MoveCommander:
    """A commander rides to a place."""

    commander: int
    to: Point


@dataclass(frozen=True)
class Try:
    """Try the support charge, or use the house rule."""


@dataclass(frozen=True)
class Respond:
    """The response to a charge: `"stand"`, `"fire"`, `"square"`, `"meet"` or `"evade"`."""

    response: str


@dataclass(frozen=True)
class Target:
    """The enemy to fire at, strike or sweep on to."""

    unit: str


Answer: TypeAlias = Pass | Initiative | Order | Rally | MoveCommander | Try | Respond | Target
