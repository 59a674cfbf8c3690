"""Tables."""

from collections.abc import Mapping, Sequence
from typing import Any, Self


class Table(dict[str, list[Any]]):
    """A list for each column, by its name. `pandas.DataFrame` and `polars.DataFrame` take it."""

    @classmethod
    def of_rows(cls, rows: Sequence[Mapping[str, Any]]) -> Self:
        """The table with a row for each of these, and None where one lacks a key."""
        names = dict.fromkeys(name for row in rows for name in row)
        return cls({name: [row.get(name) for row in rows] for name in names})

    @property
    def height(self) -> int:
        """How many rows it has."""
        return len(next(iter(self.values()), []))

    def __repr__(self) -> str:
        return f"<Table of {self.height:,} rows: {', '.join(self)}>"
