"""Python's values, as the command takes them."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ._errors import InputError


def to_json(value: object) -> str:
    """JSON, for which any mapping or sequence will do, and NumPy's numbers."""
    try:
        return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"this cannot be written in a file: {error}") from None


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    return dict(value) if isinstance(value, Mapping) else list(value)


def options(**values: object) -> list[str]:
    """`--name=value` for each that is given, or for each item of a list. True is a bare flag."""
    words = []
    for name, value in values.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words += [f"{flag}={item}" for item in each(value)]
    return words


def each(value: object) -> list[Any]:
    """The items of a list or the like, or else the one value."""
    is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return list(value) if is_many else [value]  # type: ignore[call-overload]


def varied(vary: Mapping[str, object] | None) -> list[str]:
    """Each key with its values, as `--vary` takes them."""

    def typed(value: object) -> str:
        return value if isinstance(value, str) else to_json(value)

    if not isinstance(vary, Mapping | None):
        raise TypeError(f"give each key its values, as in {{'turns': [6, 8]}}, and not {vary!r}")
    return [f"{key}={','.join(map(typed, each(values)))}" for key, values in (vary or {}).items()]
