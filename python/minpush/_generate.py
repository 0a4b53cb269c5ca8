"""New levels with a proven optimal cost."""

from typing import Any

from . import _native, _options
from ._errors import Error
from ._level import Level
from ._options import Progress, whole

LARGEST = 2**32 - 1


def generate(
    *,
    size: int | tuple[int, int] | str = (10, 10),
    boxes: int = 4,
    pushes: int | tuple[int, int] | range | None = None,
    moves: int | tuple[int, int] | range | None = None,
    count: int = 1,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = False,
) -> list[Level]:
    """Makes levels whose fewest pushes or moves are proven to lie in a range.

    No level repeats, even moved, turned or mirrored. No box starts on a goal, nor does the player.

    Args:
        size: `(width, height)`, "10x8", or one number for a square, with the outer wall.
        boxes: The number of boxes.
        pushes: The optimal pushes: `(least, most)`, both included, a `range`, or one number.
        moves: The optimal moves, likewise. Give this or `pushes`.
        count: The number of levels. A larger count starts with the same levels.
        seed: Gives the same levels in every process, and the same as `minpush generate --seed`.
        threads: By default, one for each core. It changes only the speed.
        progress: As for `solve_many`.

    Raises:
        Error: If no level can meet the request.
        LimitError: If a few seconds' work finds no new level.

    >>> [len(level.boxes) for level in generate(size=8, boxes=2, moves=(20, 25), count=3, seed=1)]
    [2, 2, 2]
    """
    if (pushes is None) == (moves is None):
        raise Error("give a range of either pushes or moves, as in moves=(30, 40)")
    shape = (*_pair("size", size, "x"), whole("boxes", boxes, 0, LARGEST))
    cost = (False, *_pair("pushes", pushes, "-")) if moves is None else (True, *_pair("moves", moves, "-"))
    count, seed = whole("count", count, 0), whole("seed", seed, 0, 2**64 - 1)
    with _options.reporter(progress, count) as report:
        boards = _native.generate(shape, cost, count, seed, _options.thread_count(threads), report)
    return [Level._of(board, number=number) for number, board in enumerate(boards, 1)]


def _pair(name: str, value: Any, separator: str) -> tuple[int, int]:
    if isinstance(value, range) and value.step == 1:
        value = (value.start, value.stop - 1)
    if isinstance(value, str):
        parts = [int(part) if part.strip().isdecimal() else part for part in value.lower().split(separator)]
    else:
        parts = list(value) if isinstance(value, tuple | list) else [value]
    if len(parts) not in (1, 2):
        raise Error(f"{name} must be one number or two, not {value!r}")
    return whole(name, parts[0], 0, LARGEST), whole(name, parts[-1], 0, LARGEST)
