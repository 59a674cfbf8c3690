"""A battle that goes one answer at a time."""

from collections.abc import Callable, Sequence
from typing import Self, TypeAlias

from . import _native
from ._choices import Answer
from ._errors import InputError
from ._options import each, options
from ._record import Record
from ._scenario import Rules, Scenario, ScenarioLike, place_of, read
from ._view import View

General: TypeAlias = str | Callable[[View], Answer]
"""A built-in general's name, or a function from a view to the answer that it asks for."""

Generals: TypeAlias = General | Sequence[General]
"""One for both sides, or one for each in the order of the scenario."""


class Game:
    """A battle in progress. It rolls its own dice, and stops at each question for a player.

    It has the dice that `simulate` gives this `battle` of this `seed`, which is random unless it is
    given. A copy goes on by itself with the same dice. It draws itself in a notebook.
    """

    def __init__(
        self,
        scenario: ScenarioLike,
        rules: Rules = None,
        *,
        seed: int | None = None,
        battle: int = 1,
    ) -> None:
        self._game = begin(read(scenario, rules), (None, None), seed, battle)

    @classmethod
    def _of(cls, native: _native.Game) -> Self:
        game = cls.__new__(cls)
        game._game = native
        return game

    @classmethod
    def resume(cls, record: Record) -> Self:
        """Goes on from where `record` stops, with its dice."""
        return cls._of(_native.Game(record._record))

    @property
    def scenario(self) -> Scenario:
        """What is being fought."""
        return self.record().scenario

    @property
    def sides(self) -> tuple[str, str]:
        """What the sides are called, in the order of the scenario."""
        return self._game.view(0).sides()

    @property
    def asked(self) -> str | None:
        """The side that must answer next, or None once the battle is over."""
        return self._name(self._game.asked())

    @property
    def winner(self) -> str | None:
        """None for a draw, and until the battle is over."""
        return self._name(self._game.winner())

    def view(self, side: str | None = None) -> View:
        """What a side can see: by default the one that is asked, or at the end the first."""
        place = (self._game.asked() or 0) if side is None else place_of(side, self.sides)
        return View(self._game.view(place))

    def apply(self, answer: Answer) -> None:
        """Takes the answer of the side that is asked, and plays on to the next question.

        It raises `Refusal` if the rules do not allow it, and nothing has changed then.
        """
        self._game.apply(answer)

    def play(self, generals: Generals) -> None:
        """Has `generals` answer until the battle is over. An exception leaves it where it is."""
        both = pair(generals)
        while (side := self._game.asked()) is not None:
            self._leave_to(both[side])

    def record(self) -> Record:
        """All that has passed. It holds the seed, and so the dice to come."""
        return Record._of(self._game.record())

    def copy(self) -> Self:
        """Another game at the same point."""
        return self._of(self._game.copy())

    def to_svg(self) -> str:
        """The map."""
        return self.view().to_svg()

    def _leave_to(self, general: General) -> None:
        if isinstance(general, str):
            self._game.leave_to(general)
        else:
            self.apply(general(self.view()))

    def _name(self, side: int | None) -> str | None:
        return None if side is None else self.sides[side]

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        state = f"{self.asked} to answer" if self.asked else f"won by {self.winner or 'nobody'}"
        return f"<Game in turn {self.view().turn}: {state}>"


def fight(
    scenario: ScenarioLike,
    *,
    rules: Rules = None,
    generals: Generals = "marshal",
    seed: int | None = None,
    battle: int = 1,
) -> Record:
    """Fights one battle: the one that `simulate` gives this number, with the same seed."""
    game = Game._of(begin(read(scenario, rules), pair(generals), seed, battle))
    game.play(generals)
    return game.record()


def pair(generals: Generals) -> tuple[General, General]:
    """One for each side."""
    given = generals.split(",") if isinstance(generals, str) else each(generals)
    if not all(isinstance(it, str) or callable(it) for it in given):
        raise TypeError(f"a general is a name or a function of a view, and not {generals!r}")
    if len(given) not in (1, 2):
        raise InputError("name one general for both sides or one for each")
    return given[0], given[-1]


def begin(
    setup: _native.Setup, generals: Sequence[General | None], seed: int | None, battle: int = 1
) -> _native.Game:
    """A game whose record names those of `generals` who are built in."""
    named, programs = commanding(generals)
    return _native.Game.begin(setup, named + options(seed=seed, battle=battle), programs)


def commanding(generals: Sequence[General | None]) -> tuple[list[str], tuple[bool, bool]]:
    """The option that names those who are built in, and whether each is not."""
    names = ",".join(dict.fromkeys(it for it in generals if isinstance(it, str)))
    first, second = (not isinstance(it, str) for it in generals)
    return options(generals=None if first and second else names), (first, second)
