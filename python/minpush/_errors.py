"""The package's exceptions."""

import inspect
import warnings
from collections.abc import Sequence
from typing import Any


class Error(ValueError):
    """Input or options that cannot be used. The message names the place and the cause."""

    __module__ = "minpush"


class TooLargeError(Error):
    """The input is past a stated limit, or a distance table is past the memory limit."""

    __module__ = "minpush"


class LimitError(Error):
    """A limit came before there was anything to return, or the generator found too few levels.

    Attributes:
        levels: The levels that the generator did find.
    """

    __module__ = "minpush"

    levels: Sequence[Any] = ()


def warn(text: str) -> None:
    """Warns at the first line outside the package, so that Python shows it once for each such line."""
    frame, depth = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == "minpush":
        frame, depth = frame.f_back, depth + 1
    warnings.warn(text, stacklevel=depth)
