"""Searches for solutions."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from . import _batches, _native, _options
from ._level import Level, LevelLike, Rows, as_level
from ._options import TIME_LIMIT, Progress, Steps
from ._results import Result, Results, result, tabulate

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ._native import _Job

Folder = str | os.PathLike[str]


def min_push_box(grid: Rows | str) -> int:
    """The fewest pushes that take the box to the target, or -1 if none do.

    Args:
        grid: Rows of `#` wall, `.` floor, `S` player, `B` box and `T` target. A row is a string or
            a list of letters.

    >>> min_push_box(["######", "#T####", "#..B.#", "#.##.#", "#...S#", "######"])
    3
    """
    return _native.min_push_box(grid)


def min_push_box_many(grids: Iterable[Rows | str] | ArrayLike) -> NDArray[np.int64]:
    """`min_push_box` for each grid.

    Args:
        grids: Grids of any sizes. Fastest is one NumPy array, `(grids, rows, columns)` of letters or
            their ASCII codes, or `(grids, rows)` of strings.

    >>> min_push_box_many([["T.B.", "...S"], ["T.SB.."]]).tolist()
    [2, -1]
    """
    import numpy as np

    from . import _arrays

    if isinstance(grids, np.ndarray):
        if (letters := _arrays.grid_letters(grids)) is not None:
            return _native.min_push_box_array(letters)
        grids = np.char.decode(grids, "latin-1").tolist() if grids.dtype.kind == "S" else grids.tolist()
    return _native.min_push_box_each(_batches.listed("grids", grids))


def _made(folder: Folder | None) -> Path | None:
    if folder is not None:
        Path(folder).mkdir(parents=True, exist_ok=True)
    return None if folder is None else Path(folder)


def _proof_place(folder: Path | None, level: Level, number: int) -> tuple[Path, str, int] | None:
    return None if folder is None else (folder, level._file or "-", level._number or number)


def _job(level: Level, objective: str, folder: Path | None, number: int) -> _Job:
    known = _native.best_game(objective, list(level._solutions)) if level._solutions else None
    return level._board, known, _proof_place(folder, level, number)


def solve(
    level: LevelLike,
    objective: str = "pushes",
    *,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    threads: int = 1,
    algorithm: str = "auto",
    spare_goals: bool = False,
    proof: Folder | None = None,
    seed: int = 0,
    checkpoint: Folder | None = None,
    must_push: bool = False,
) -> Result:
    """Searches for the best solution. A limit gives the status "solved" or "unknown", not an error.

    The search starts from the best of `level.solutions`, if there are any.

    Args:
        level: A `Level`, its text, or a list of its rows.
        objective: "pushes", "moves", "pushes-moves", "moves-pushes" or "any".
        time_limit: Seconds, or `None` for no limit.
        node_limit: Positions to expand. Unlike time, it gives the same result on every run.
        memory_limit: Bytes, or a size such as "4G". The default is the threads' share, among all
            cores, of half the memory that is available now.
        threads: The most threads that a hard level may use.
        algorithm: "auto", or the textbook "astar" or "bfs-dfs" for one box.
        spare_goals: As for `Level`, where the level is text.
        proof: A folder for a certificate of all that the result claims, which `minpush-check` checks.
        seed: Changes the searches' random choices.
        checkpoint: A folder that keeps what the run learns. A later run starts from what is there.
        must_push: Where the level starts solved, asks for a solution with a push. That has no certificate.

    >>> print(solve(["T.B.", "...S"], objective="moves"))
    optimal: 2 pushes, 3 moves: uLL
    """
    start = as_level(level, spare_goals)
    solver = _options.solver(
        objective,
        time_limit,
        node_limit,
        memory_limit,
        threads,
        algorithm,
        seed=seed,
        checkpoint=_made(checkpoint),
        must_push=must_push,
    )
    return result(objective, start, solver.solve(_job(start, objective, _made(proof), 1)))


def solve_many(
    levels: Iterable[LevelLike] | ArrayLike,
    objective: str = "pushes",
    *,
    room_fixed: ArrayLike | None = None,
    threads: int | None = None,
    progress: Progress = False,
    keep_invalid: bool = False,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    spare_goals: bool = False,
    proof: Folder | None = None,
    seed: int = 0,
    checkpoint: Folder | None = None,
    must_push: bool = False,
) -> Results:
    """Solves levels side by side, and keeps their order. A thread with no level left joins another.

    Args:
        levels: Levels or their texts, in a list or a column of pyarrow or pandas; or one array of Jumanji
            grids, `(levels, rows, columns, 2)`, or of gym-sokoban's `room_state`, `(levels, rows, columns)`.
        objective: As for `solve`.
        room_fixed: gym-sokoban's, for each level or one for all. It is needed once a box or the
            player stands on a goal.
        threads: By default, one for each core.
        progress: `True` counts on standard error. A function is called with the levels done and
            the total, about 20 times a second and at the end.
        keep_invalid: Gives a bad level, `None` or NaN the status "invalid", rather than raising.
        time_limit: For each level, as for `solve`.
        node_limit: For each level, as for `solve`.
        memory_limit: For all threads together, as for `solve`.
        spare_goals: As for `solve`.
        proof: As for `solve`.
        seed: As for `solve`.
        checkpoint: As for `solve`.
        must_push: As for `solve`.

    >>> solve_many(["#@$ .#", "#@.$ #"]).pushes.tolist()
    [2, -1]
    """
    solver = _options.solver(
        objective,
        time_limit,
        node_limit,
        memory_limit,
        seed=seed,
        checkpoint=_made(checkpoint),
        must_push=must_push,
    )
    starts, folder = _batches.read_levels(levels, keep_invalid, room_fixed, spare_goals), _made(proof)
    jobs = [
        _job(start, objective, folder, number)
        for number, start in enumerate(starts, 1)
        if isinstance(start, Level)
    ]
    with _options.reporter(progress, len(jobs)) as report:
        rows = iter(solver.solve_many(jobs, _options.thread_count(threads), report, keep_invalid))
    return tabulate(
        objective,
        [start if isinstance(start, Level) else None for start in starts],
        [next(rows) if isinstance(start, Level) else start for start in starts],
    )


def improve(
    level: LevelLike,
    solution: Steps,
    objective: str = "pushes",
    *,
    actions: str = "lurd",
    lenient: bool = False,
    first: str | None = None,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
    threads: int = 1,
    spare_goals: bool = False,
    proof: Folder | None = None,
    seed: int = 0,
    checkpoint: Folder | None = None,
    must_push: bool = False,
) -> Result:
    """Shortens a solution until it is proven best or a limit comes. The result is never worse.

    `solution`, `actions` and `lenient` are as for `verify`, and the rest as for `solve`. If the
    pushes change, the result's `parting` says where. `first` puts "box-lines" or "box-changes" before
    the objective's counts; nothing is then proven.

    Raises:
        Error: If the moves do not solve the level.

    >>> improve(["T.B.", "...S"], "lruLL", objective="moves").solution
    'uLL'
    """
    start, attempt = as_level(level, spare_goals), _options.attempt(solution, actions, lenient)
    solver = _options.solver(
        objective,
        time_limit,
        node_limit,
        memory_limit,
        threads,
        seed=seed,
        checkpoint=_made(checkpoint),
        must_push=must_push,
    )
    row, parting = solver.improve(start._board, attempt, _proof_place(_made(proof), start, 1), first)
    return replace(result(objective, start, row), parting=parting)
