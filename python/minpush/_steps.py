"""Grades each step of many answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _native, _options
from ._errors import TooLargeError
from ._grading import Answer, Grader
from ._level import Level, LevelLike
from ._options import TIME_LIMIT
from ._solving import solve_many
from ._table import DistanceTable

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    # Each grid's cost, or else a lower bound, and whether it is the cost.
    Judge = Callable[[NDArray[Any]], tuple[NDArray[Any], NDArray[Any]]]

# A table that is larger takes longer than a search from each position.
TABLE_LIMIT = "16M"

COLUMNS = {
    "answer": "int64",
    "step": "int64",
    "action": "int64",
    "cost": "float32",
    "regret": "float32",
    "optimal_actions": "bool",
    "exact": "bool",
}


def grade_steps(
    levels: Iterable[LevelLike] | ArrayLike,
    answers: Iterable[Answer] | ArrayLike,
    env: str | None = None,
    extract: bool = False,
    *,
    objective: str = "moves",
    actions: str | None = None,
    lenient: bool = False,
    max_steps: int | None = None,
    room_fixed: ArrayLike | None = None,
    threads: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
) -> dict[str, NDArray[Any]]:
    """Grades every step that `grade_many` would play. The arrays have a row for each, and hold no NaN:

    - `answer`, `step`: the answer's index, and the step's number in it, from 1;
    - `action`: 0 up, 1 right, 2 down or 3 left, or -1 if it did nothing;
    - `cost`: the fewest moves or pushes from the position before it, or `inf` if that is lost;
    - `regret`: how much it adds to the best total. That is `inf` for the step that loses, and 0 after it;
    - `optimal_actions`: which of the four move, with no regret; none if the position is solved or lost;
    - `exact`: false if a limit left any of that unproven. `cost` is then a lower bound, `regret` is 0, and no
      action is marked.

    An unreadable answer has no rows, and an illegal one has none from its illegal step on. A small level
    takes one table for all its answers. On another, each position and each successor is a search within the
    limits. The arguments are as for `grade_many`.

    >>> steps = grade_steps([["S..", ".BT", "..."]], ["dudR"])
    >>> steps["cost"].tolist(), steps["regret"].tolist()
    ([2.0, 1.0, 2.0, 1.0], [0.0, 2.0, 0.0, 0.0])
    """
    import numpy as np

    by_pushes, grader = _options.by_pushes(objective), Grader(env, extract, actions, lenient, max_steps)
    starts = grader.read_levels(levels, room_fixed, keep_invalid=False)
    attempts: dict[Level, dict[int, _native.Attempt]] = {}
    for index, (level, reading) in grader.read_all(starts, answers).items():
        if not reading.fault:
            attempts.setdefault(level, {})[index] = reading.attempt
    limits = {"threads": threads, "time_limit": time_limit, "node_limit": node_limit}
    parts = {}
    for level, tried in attempts.items():
        judge = _judge(level, objective, limits)
        for index, attempt in tried.items():
            part = _graded(level, attempt, judge, by_pushes)
            parts[index] = part | {"answer": np.full(len(part["step"]), index)}
    ordered = [parts[index] for index in sorted(parts)]
    return {
        name: np.concatenate(
            [np.empty((0, 4) if name == "optimal_actions" else 0, kind), *(part[name] for part in ordered)],
            dtype=kind,
        )
        for name, kind in COLUMNS.items()
    }


def _judge(level: Level, objective: str, limits: dict[str, Any]) -> Judge:
    import numpy as np

    known: dict[bytes, tuple[float, bool]] = {}

    def search(grids: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        keys = [grid.tobytes() for grid in grids]
        new = {key: index for index, key in enumerate(keys) if key not in known}
        results = solve_many(grids[list(new.values())], objective, spare_goals=True, **limits)
        for key, result in zip(new, results, strict=True):
            is_lost = result.status == "unsolvable"
            known[key] = np.inf if is_lost else result.lower_bound or 0, is_lost or result.status == "optimal"
        costs, exact = np.array([known[key] for key in keys]).T
        return costs, exact.astype(bool)

    try:
        table = DistanceTable(level, objective, memory_limit=TABLE_LIMIT)
    except TooLargeError:
        return search
    return lambda grids: (table.costs(grids), np.ones(len(grids), bool))


def _graded(level: Level, attempt: _native.Attempt, judge: Judge, by_pushes: bool) -> dict[str, NDArray[Any]]:
    import numpy as np

    from .search import successors

    flat, action = _native.replay(level._board, attempt)
    before, rows = flat.reshape(-1, level.height, level.width, 2)[:-1], np.arange(len(action))
    if not len(action):
        before = level.to_jumanji()[None]
    children = successors(before)
    costs, exact = judge(np.concatenate([before, children["position"]]))
    cost, count = costs[: len(before)], len(before)

    # The last column is for a step that does nothing.
    totals = np.full((count, 5), np.inf)
    totals[:, 4] = cost + (not by_pushes)
    step_costs = children["box"][:, 0] >= 0 if by_pushes else 1
    totals[children["parent"], children["action"]] = costs[count:] + step_costs
    is_exact = exact[:count].copy()
    is_exact[children["parent"][~exact[count:]]] = False
    is_exact |= np.isinf(cost)

    is_open = is_exact & np.isfinite(cost)
    regrets = np.subtract(totals, cost[:, None], out=np.zeros_like(totals), where=is_open[:, None])
    return {
        "step": rows + 1,
        "action": action,
        "cost": cost[rows],
        "regret": regrets[rows, action],
        "optimal_actions": ((regrets[:, :4] == 0) & (is_open & (cost > 0))[:, None])[rows],
        "exact": is_exact[rows],
    }
