"""Scenarios and rules, from any of the forms that they come in."""

import tomllib
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Self, TypeAlias

from . import _native
from ._errors import InputError, warn
from ._options import each, to_json

Source: TypeAlias = "str | PathLike[str] | Mapping[str, Any]"
ScenarioLike: TypeAlias = "Source | Scenario"
Rules: TypeAlias = "Source | Sequence[Source] | None"


class Scenario:
    """Two armies on a table, and the rules that they fight under. It draws itself in a notebook.

    `source` is a built-in's name, a file, a file's text or a dict of its keys. `rules` go on top of
    its own, and are any of those forms, or a list of them. Among rules, a `"key=value"` or a dict
    such as `{"shock.reach": 0, "turns": 8}` is what `--set` would take. A string is a file's text
    if it has a line break.
    """

    def __init__(self, source: ScenarioLike, rules: Rules = None) -> None:
        self._setup = read(source, rules)

    @classmethod
    def _of(cls, setup: _native.Setup) -> Self:
        scenario = cls.__new__(cls)
        scenario._setup = setup
        return scenario

    @property
    def name(self) -> str:
        """Its title."""
        return self._setup.name()

    @property
    def sides(self) -> tuple[str, str]:
        """What the sides are called, in the order of the file."""
        return self._setup.sides()

    def to_toml(self) -> str:
        """A file that needs no other, with the rules in full and lengths in centimetres."""
        return self._setup.to_toml()

    def to_dict(self) -> dict[str, Any]:
        """The keys of that file."""
        return tomllib.loads(self.to_toml())

    def to_svg(self) -> str:
        """The map of the set-up."""
        return self._setup.draw()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self.to_toml() == other.to_toml()

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {' against '.join(self.sides)}>"


def read(source: ScenarioLike, rules: Rules) -> _native.Setup:
    """Reads a scenario. One that has been read is kept, with what its generals have learnt."""
    if isinstance(source, Scenario) and rules is None:
        return source._setup
    setup, warnings = _native.Setup.read(one_input(source), inputs(rules))
    warn(warnings, depth=2)
    return setup


def one_input(source: ScenarioLike) -> "_native.Input":
    match source:
        case Scenario():
            return source._setup
        case str() if "\n" in source:
            return {"text": source}
        case str() | PathLike():
            return {"name": source}
        case Mapping():
            return {"json": to_json(source)}
    raise TypeError(f"give a name, a file, some text or a dict, and not {source!r}")


def inputs(sources: "ScenarioLike | Sequence[ScenarioLike] | None") -> "list[_native.Input]":
    return [] if sources is None else [one_input(it) for it in each(sources)]


def place_of(side: str, sides: tuple[str, str]) -> int:
    """0 or 1, for the side of this name."""
    if side not in sides:
        raise InputError(f"there is no side `{side}`; choose `{sides[0]}` or `{sides[1]}`")
    return sides.index(side)
