"""Exceptions and warnings."""

import warnings
from collections.abc import Iterable


class InputError(ValueError):
    """A scenario, some rules, a record or an option is wrong. The message is the command's."""

    __module__ = "sabretache"


class Refusal(InputError):
    """The rules do not allow something, for the reason that the message gives."""

    __module__ = "sabretache"


class InputWarning(UserWarning):
    """Something is allowed but may not be meant, as a rule that never comes into play."""

    __module__ = "sabretache"


class ClusterError(RuntimeError):
    """A cluster cannot fight a study's battles."""

    __module__ = "sabretache"


def warn(messages: Iterable[str], depth: int = 1) -> None:
    """Issues each at the user's own line, which is `depth` calls above the caller."""
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=2 + depth)
