"""The record of a battle."""

import json
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from . import _native
from ._errors import warn
from ._scenario import Scenario
from ._table import Table


class Record:
    """A battle as far as it has been fought: its scenario, and every choice, roll and event.

    Printing it tells the battle, and it draws its last position in a notebook.
    """

    def __init__(self, source: str | PathLike[str]) -> None:
        """Reads a record's file, or a string that has a line break as the text of one."""
        if isinstance(source, str) and "\n" in source:
            self._record = _native.Record(source)
        else:
            self._record, warnings = _native.Record.open(source)
            warn(warnings)

    @classmethod
    def _of(cls, native: _native.Record) -> Self:
        record = cls.__new__(cls)
        record._record = native
        return record

    @cached_property
    def scenario(self) -> Scenario:
        """What was fought, and under which rules."""
        return Scenario._of(self._record.setup())

    @cached_property
    def json(self) -> dict[str, Any]:
        """What `sabretache replay --json` prints."""
        described: dict[str, Any] = json.loads(self._record.describe())
        return described

    @property
    def winner(self) -> str | None:
        """None for a draw, or an unfinished battle."""
        winner: str | None = self.json["winner"]
        return winner

    @cached_property
    def events(self) -> Table:
        """A row for each thing that happened, such as a move, a charge or a change of morale."""
        return Table(self._record.events())

    @cached_property
    def fates(self) -> Table:
        """A row for each unit, as it stood when the last turn ended."""
        rows = [{"unit": name, **state} for name, state in self.json["units"].items()]
        return Table.of_rows(rows)

    def verify(self) -> None:
        """Plays it again, and raises `InputError` at the first line that parts from the rules."""
        self._record.verify()

    def tell(self, dice: bool = False) -> str:
        """The battle turn by turn, with every roll if `dice` is true."""
        return self._record.tell(dice)

    def to_svg(self, turn: int | None = None) -> str:
        """The map after a game turn, or else at the end. Turn 0 is the set-up."""
        return self._record.draw(turn)

    def to_text(self) -> str:
        """The file, in JSON Lines."""
        return self._record.to_text()

    def save(self, file: str | PathLike[str]) -> None:
        """Writes that file, for `sabretache replay`, `review` or `play`."""
        Path(file).write_bytes(self.to_text().encode())

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._record == other._record

    def __str__(self) -> str:
        return self.tell()

    def __repr__(self) -> str:
        return f"<Record of {self.scenario.name!r} after {self.json['turns']} turns>"
