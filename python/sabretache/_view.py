"""What one side can see of a game."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from . import _native
from ._choices import Answer, Point, Question
from ._errors import Refusal

if TYPE_CHECKING:
    from ._game import Game


@dataclass(frozen=True)
class Unit:
    """A unit as it stands. Its words, such as `"cavalry"` or `"shaken"`, are those of the files."""

    name: str
    side: str
    commander: int
    """Its brigade's, by his place in `View.commanders`."""
    troop_type: str
    arm: str
    at: Point
    facing: Point
    """A vector of length 1."""
    formation: str
    morale: str
    casualties: int
    stamina: int
    cohesion: int
    disordered: bool
    in_melee: bool
    has_acted: bool
    """Whether it has had its initiative or its order in this turn."""
    standing: bool
    """Whether it has arrived, and is neither routed nor eliminated."""


@dataclass(frozen=True)
class Commander:
    """A brigade's commander, or a side's general."""

    name: str
    side: str
    at: Point | None
    """None until he has arrived."""


@dataclass(frozen=True)
class Objective:
    """A place worth holding."""

    at: Point
    holder: str | None


@dataclass(frozen=True)
class Odds:
    """What a charge, a volley or a rout may come to, down to any breaking point that follows."""

    win: float
    """The chance that the charger's side wins the round; 0 if this is no charge."""
    lose: float
    broken: dict[str, float]
    """The chance that a unit ends retreating, routed or eliminated, for each that may."""
    error: float | None
    """None if they are exact, and otherwise how far out a sampled chance may be, 19 times in 20."""


class View:
    """What one side can see at one moment: the table and its question, but no dice to come.

    It stays as it is when the game moves on, and draws itself in a notebook.
    """

    def __init__(self, view: _native.View) -> None:
        """`Game.view` gives one."""
        self._view = view
        self._sides = view.sides()

    @property
    def side(self) -> str:
        """Whose view it is."""
        return self._sides[self._view.side()]

    @property
    def moving(self) -> str:
        """The side whose turn it is. The other may be asked too, as when it is charged."""
        return self._sides[self._view.moving()]

    @property
    def turn(self) -> int:
        """The game turn, from 1."""
        return self._view.turn()

    @property
    def last_turn(self) -> int:
        """The game turn after which night falls."""
        return self._view.last_turn()

    @property
    def table(self) -> Point:
        """The centimetres that the table runs east and north."""
        return self._view.table()

    @cached_property
    def units(self) -> dict[str, Unit]:
        """Those of both sides by name, in the order of the scenario."""
        return {it["name"]: Unit(**it) for it in self._view.units()}

    @cached_property
    def commanders(self) -> list[Commander]:
        """Those of both sides, each side's general after its brigades' commanders."""
        return [Commander(*it) for it in self._view.commanders()]

    @cached_property
    def objectives(self) -> list[Objective]:
        """In the order of the scenario."""
        return [Objective(*it) for it in self._view.objectives()]

    @property
    def question(self) -> Question | None:
        """What this side is being asked, if anything."""
        return self._view.question()

    def candidates(self) -> list[Answer]:
        """Answers that the rules allow. There is always one, if this side is being asked.

        Where there are only so many, these are all of them. For moves, the first is to pass and the
        rest are the planner's: a handful for each unit. A later version may offer others.
        """
        return self._view.candidates()

    def refusal(self, answer: Answer) -> str | None:
        """Why this side may not give `answer` now, or None if it may."""
        try:
            self._view.check(answer)
        except Refusal as refusal:
            return str(refusal)
        return None

    def ask(self, general: str) -> Answer:
        """What a built-in general, such as `"marshal"`, would answer."""
        return self._view.ask(general)

    def imagine(self, seed: int) -> "Game":
        """A copy of the game whose dice to come are those of `seed`, for looking ahead fairly."""
        from ._game import Game

        return Game._of(self._view.imagine(seed))

    def charge_odds(self, unit: str, target: str) -> Odds:
        """The odds of a charge after any run-up, which meets the target's best response.

        The command check is taken as passed. It raises `Refusal` if there is no such charge.
        """
        return Odds(**self._view.charge_odds(unit, target))

    def volley_odds(self, unit: str, target: str) -> Odds:
        """The odds if `unit` alone fires at `target`. It raises `Refusal` if it cannot."""
        return Odds(**self._view.volley_odds(unit, target))

    def rout_odds(self, unit: str) -> Odds:
        """The odds if `unit` routs where it stands. It raises `Refusal` if it is off the table."""
        return Odds(**self._view.rout_odds(unit))

    def to_svg(self) -> str:
        """The map."""
        return self._view.draw()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<View of {self.side} in turn {self.turn}: {self.question}>"
