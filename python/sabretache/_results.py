"""What the studies give."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from ._errors import InputError
from ._table import Table

T = TypeVar("T")


class _Key(Generic[T]):
    """An attribute that is a key of the JSON."""

    def __init__(self, key: str) -> None:
        self._key = key

    def __get__(self, results: "Results | None", owner: type) -> T:
        value: T = self if results is None else results.json[self._key]  # type: ignore[assignment]
        return value


@dataclass(frozen=True, repr=False)
class Results:
    """What a study found. It prints as the command does, and equals any with the same figures."""

    json: dict[str, Any]
    """What the command's `--json` prints, less `seconds`."""
    seconds: float = field(compare=False)
    html: str = field(compare=False)
    """The report, as one page that needs no other file."""
    _text: str = field(compare=False)
    _battles: Table | None = field(compare=False)
    _totals: Table = field(compare=False)

    seed = _Key[int]("seed")
    """The one that was given or chosen, with which it can be run again."""

    def save_report(self, file: str | PathLike[str]) -> None:
        """Writes the page that `--report` would."""
        Path(file).write_bytes(self.html.encode())

    def __repr__(self) -> str:
        return self._text.rstrip()


class _Battles(Results):
    n = _Key[int]("battles")
    """How many battles were fought, or pairs of them."""

    @property
    def battles(self) -> Table:
        """A row for each of them, with the columns of `--out`."""
        if self._battles is None:
            raise InputError("this run kept no row for each battle; run it with `keep=True`")
        return self._battles

    @property
    def fates(self) -> Table:
        """A row for each unit, with the columns of `--fates`."""
        return self._totals


class Simulation(_Battles):
    """Who wins, and how."""

    wins = _Key[dict[str, int]]("wins")
    """The battles that each side won."""
    draws = _Key[int]("draws")
    means = _Key[dict[str, float]]("means")
    """Each metric's, such as `"charges.Blue"`."""
    intervals = _Key[dict[str, dict[str, float | None]]]("intervals")
    """The `low` and `high` of each mean's 95% interval."""


class Comparison(_Battles):
    """What a change does."""

    verdict = _Key[str]("verdict")
    effects = _Key[dict[str, dict[str, Any]]]("effects")
    """Each metric's `base`, `changed`, `difference`, `low`, `high` and `clear`."""

    @property
    def metrics(self) -> Table:
        """The same with a row for each `metric`."""
        return Table.of_rows([{"metric": key, **effect} for key, effect in self.effects.items()])


class Sweep(Results):
    """What each setting does."""

    n = _Key[int]("battles")
    """How many battles were fought at each."""
    verdict = _Key[str]("verdict")

    @property
    def points(self) -> Table:
        """A row for each, with the columns of `--out`."""
        settings = Table.of_rows([point["settings"] for point in self.json["points"]])
        return Table(self._totals | settings)


class Balance(Results):
    """The smallest change that makes a battle even, or else the nearest."""

    balanced = _Key[bool]("balanced")
    """Whether it meets the target."""
    verdict = _Key[str]("verdict")
    settings = _Key[dict[str, Any]]("settings")
    """The change, which can be given as `rules`."""
    share = _Key[float]("share")
    """The first side's share of the decided battles with it, on fresh dice."""
    low = _Key[float]("low")
    high = _Key[float]("high")
