"""New levels with a proven optimal cost."""

import re
from collections.abc import Iterable
from typing import Any

from . import _batches, _native, _options
from ._errors import Error, LimitError
from ._level import Level, LevelLike, as_level
from ._options import Progress, whole

LARGEST = 2**32 - 1
KEY = re.compile("[0-9a-f]{32}")

Range = int | tuple[int, int] | range


def generate(
    *,
    size: int | tuple[int, int] | str = (10, 10),
    boxes: Range = 4,
    pushes: Range | None = None,
    moves: Range | None = None,
    difficulty: Range | None = None,
    count: int = 1,
    seed: int = 0,
    exclude: Iterable[LevelLike] = (),
    partial: bool = False,
    threads: int | None = None,
    progress: Progress = False,
) -> list[Level]:
    """Makes levels whose fewest pushes or moves are proven to lie in a range.

    No level repeats, even moved, turned or mirrored. No box starts on a goal, nor does the player.

    Args:
        size: `(width, height)`, "10x8", or one number for a square, with the outer wall.
        boxes: The number of boxes, or a range as for `pushes`.
        pushes: The optimal pushes: `(least, most)`, both included, a `range`, or one number.
        moves: The optimal moves, likewise. Give this or `pushes`.
        difficulty: A range of `Level.difficulty`. With it, the optimal counts may be left open.
        count: The number of levels. A larger count starts with the same levels.
        seed: Gives the same levels in every process, and the same as `minpush generate --seed`.
        exclude: The levels of another split. None of their rooms comes again, with any start. A key
            leaves out the levels that have it.
        partial: Returns the levels found if they run out, rather than raising.
        threads: By default, one for each core. It changes only the speed.
        progress: As for `solve_many`.

    Raises:
        Error: If no level can meet the request.
        LimitError: If a few seconds' work finds no new level. Its `levels` are those found.

    >>> [len(level.boxes) for level in generate(size=8, boxes=2, moves=(20, 25), count=3, seed=1)]
    [2, 2, 2]
    """
    if (pushes is None) == (moves is None) and (pushes is not None or difficulty is None):
        raise Error("give a range of either pushes or moves, as in moves=(30, 40)")
    ranges = {"boxes": boxes, "pushes": pushes, "moves": moves, "difficulty": difficulty}
    request: dict[str, Any] = {
        **{name: None if value is None else _pair(name, value, "-") for name, value in ranges.items()},
        "size": _pair("size", size, "x"),
        "seed": whole("seed", seed, 0, 2**64 - 1),
        "excluded": _keys(exclude),
    }
    count = whole("count", count, 0)
    with _options.reporter(progress, count) as report:
        boards, shortfall = _native.generate(request, count, _options.thread_count(threads), report)
    levels = [Level._of(board, number=number) for number, board in enumerate(boards, 1)]
    if shortfall is not None and not partial:
        error = LimitError(f"{shortfall} ({len(levels)} not excluded)" if request["excluded"] else shortfall)
        error.levels = levels
        raise error
    return levels


def tricky_grids(count: int, seed: int = 0) -> list[dict[str, Any]]:
    """One-box grids that catch wrong solutions, as `minpush generate --tricky` prints them.

    Each has its `rows`, its fewest `pushes` or -1, and the `trap` that it was made for.

    >>> [grid["trap"] for grid in tricky_grids(2)]
    ['cell-twice', 'impossible']
    """
    grids = _native.tricky_grids(whole("count", count, 0), whole("seed", seed, 0, 2**64 - 1))
    return [{"rows": rows, "pushes": pushes, "trap": trap} for rows, pushes, trap in grids]


def _keys(exclude: Iterable[LevelLike]) -> set[str]:
    keys = set()
    for index, item in enumerate(_batches.listed("levels", exclude)):
        try:
            keys.add(item if isinstance(item, str) and KEY.fullmatch(item) else as_level(item).key("room"))
        except (Error, TypeError) as error:
            raise type(error)(f"exclude[{index}] is neither a key nor a level: {error}") from None
    return keys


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
