"""What a search found and proved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _columns, _native
from ._errors import Error
from ._level import Cell, Level
from ._stored import Stored

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._native import _Row

JSON_FIELDS = (
    "file", "level", "title", "objective", "status", "pushes", "moves", "solution", "lower_bound", "nodes",
    "seconds", "reason",
)  # fmt: skip
METRICS = ("box_lines", "box_changes", "pushing_sessions")


def metrics(start: Level, lurd: str | None) -> dict[str, int] | None:
    if lurd is None:
        return None
    counts = (len(lurd), sum(map(str.isupper, lurd)), *_native.metrics(start._board, lurd))
    return dict(zip(("moves", "pushes", *METRICS), counts, strict=True))


@dataclass(frozen=True, kw_only=True, slots=True, repr=False)
class Result(Stored):
    """The answer for one level, with the fields of the command's JSON.

    Results are equal if they give the same answer for the same level and objective.

    Attributes:
        file: The file that the level was loaded from.
        level: The level's number in its file, or else in the call, from 1.
        title: The level's title.
        objective: What was minimised.
        status: "optimal" and "unsolvable" are proofs. "solved" has a solution that is not proven
            best, "unknown" has none because a limit came first, and "invalid" had no level.
        pushes: The solution's pushes.
        moves: The solution's moves, pushes included.
        solution: LURD: `lurd` walks and `LURD` pushes.
        lower_bound: No solution has a lower first count of the objective.
        nodes: The positions expanded.
        seconds: The time taken.
        reason: Why the level is unsolvable or invalid, or which limit stopped the search.
        start: The level that was solved.
        cells: The cells that make the level unsolvable.
        proof: The path of the certificate, if one was asked for.
        parting: From `improve`, where the solution leaves the given one, in words.
        second_lower_bound: Under an objective with two counts, once the first is proven: no solution with
            that first count has a lower second one.
    """

    file: str | None = field(compare=False)
    level: int = field(compare=False)
    title: str | None = field(compare=False)
    objective: str
    status: str
    pushes: int | None
    moves: int | None
    solution: str | None
    lower_bound: int | None
    nodes: int = field(compare=False)
    seconds: float = field(compare=False)
    reason: str | None
    start: Level | None
    cells: tuple[Cell, ...]
    proof: str | None = field(default=None, compare=False)
    parting: str | None = field(default=None, compare=False)
    second_lower_bound: int | None = field(default=None, compare=False)

    @property
    def metrics(self) -> dict[str, int] | None:
        """The solution's five counts, as JSoko and YASC give them. `Verification` explains them."""
        return None if self.start is None else metrics(self.start, self.solution)

    @overload
    def actions(self, spelling: Literal["lurd", "udlr", "words", "nsew"] = "lurd") -> str: ...
    @overload
    def actions(self, spelling: Literal["gym-sokoban", "jumanji", "ragen"]) -> list[int]: ...
    @overload
    def actions(self, spelling: str) -> str | list[int]: ...
    def actions(self, spelling: str = "lurd") -> str | list[int]:
        """The solution for an environment.

        It is text for "lurd", "udlr" (reasoning-gym), "words" (RAGEN, VAGEN) and "nsew", and a
        list of numbers for "gym-sokoban", "jumanji" and "ragen".

        Raises:
            Error: If there is no solution.
        """
        if self.solution is None or self.start is None:
            raise Error(f"there are no actions: the status is {self.status} ({self.reason})")
        text = _native.spell(self.start._board, self.solution, spelling)
        return text if _native.action_codes(spelling) is None else [int(digit) for digit in text]

    def to_dict(self) -> dict[str, Any]:
        """The object that `minpush solve --format json` prints."""
        extras = [name for name in ("second_lower_bound", "proof") if getattr(self, name) is not None]
        return {name: getattr(self, name) for name in (*JSON_FIELDS, *extras)}

    def _summary(self) -> str:
        if self.solution is None:
            return f"{self.status}: {self.reason}"
        pushes, moves = "es" * (self.pushes != 1), "s" * (self.moves != 1)
        bound = "" if self.status == "optimal" else f" (lower bound {self.lower_bound})"
        return f"{self.status}: {self.pushes} push{pushes}, {self.moves} move{moves}{bound}"

    def __str__(self) -> str:
        return f"{self._summary()}: {self.solution}" if self.solution else self._summary()

    def __repr__(self) -> str:
        names = ("status", "objective", "pushes", "moves", "lower_bound", "solution", "reason")
        shown = {name: value for name in names if (value := getattr(self, name)) is not None}
        if self.solution is not None and len(self.solution) > 200:
            shown["solution"] = self.solution[:200] + "..."
        return f"Result({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    def _repr_svg_(self) -> str | None:
        if self.start is None:
            return None
        return self.start._board.svg(self.title or "", self._summary(), self.solution or "", list(self.cells))


FIELDS = tuple(field.name for field in fields(Result))
ROW_FIELDS = (
    "status",
    "pushes",
    "moves",
    "solution",
    "lower_bound",
    "nodes",
    "seconds",
    "reason",
    "cells",
    "proof",
    "second_lower_bound",
)


def tabulate(objective: str, starts: Sequence[Level | None], rows: Sequence[_Row | str]) -> Results:
    """Names the fields of native rows. A string in a row's place says why there was no level."""
    if not rows:
        return Results()
    whole = [
        ("invalid", None, None, None, None, 0, 0.0, row, None, None, None) if isinstance(row, str) else row
        for row in rows
    ]
    columns: dict[str, Sequence[Any]] = dict(zip(ROW_FIELDS, zip(*whole, strict=True), strict=True))
    return Results._of(
        columns
        | {
            "cells": [tuple(cells) if cells else () for cells in columns["cells"]],
            "file": [start and start._file for start in starts],
            "level": [(start and start._number) or number for number, start in enumerate(starts, 1)],
            "title": [start and start._title for start in starts],
            "objective": [objective] * len(rows),
            "start": starts,
            "parting": [None] * len(rows),
        }
    )


def result(objective: str, start: Level, row: _Row) -> Result:
    return tabulate(objective, [start], [row])[0]


class Results(Stored, Sequence[Result]):
    """The results of `solve_many`, in input order: a sequence of `Result`, with columns as arrays.

    In the columns of counts, -1 stands for no value.
    """

    # Making a `Result` for each level would take a good part of the time of solving an easy one.
    __slots__ = ("_columns",)

    def __init__(self, results: Sequence[Result] = ()) -> None:
        self._columns: dict[str, Sequence[Any]] = {
            name: [getattr(result, name) for result in results] for name in FIELDS
        }

    @classmethod
    def _of(cls, columns: dict[str, Sequence[Any]]) -> Results:
        results = object.__new__(cls)
        results._columns = columns
        return results

    def __len__(self) -> int:
        return len(self._columns["status"])

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Results: ...
    def __getitem__(self, index: int | slice) -> Result | Results:
        picked: dict[str, Any] = {name: column[index] for name, column in self._columns.items()}
        return self._of(picked) if isinstance(index, slice) else Result(**picked)

    def _column(self, name: str, dtype: str, missing: object) -> NDArray[Any]:
        return _columns.column(self._columns[name], dtype, missing)

    @property
    def status(self) -> NDArray[np.str_]:
        """Each result's status."""
        return self._column("status", "U10", None)

    @property
    def pushes(self) -> NDArray[np.int64]:
        """Each solution's pushes."""
        return self._column("pushes", "int64", -1)

    @property
    def moves(self) -> NDArray[np.int64]:
        """Each solution's moves."""
        return self._column("moves", "int64", -1)

    @property
    def solution(self) -> NDArray[np.object_]:
        """Each solution as LURD, or `None`."""
        return self._column("solution", "object", None)

    @property
    def lower_bound(self) -> NDArray[np.int64]:
        """Each proven bound on the objective's first count."""
        return self._column("lower_bound", "int64", -1)

    @property
    def nodes(self) -> NDArray[np.int64]:
        """The positions that each search expanded."""
        return self._column("nodes", "int64", -1)

    @property
    def seconds(self) -> NDArray[np.float64]:
        """The time that each search took."""
        return self._column("seconds", "float64", None)

    def columns(self, prefix: str | None = None) -> dict[str, NDArray[Any]]:
        """Every JSON field as an array, for `pandas.DataFrame`, `pyarrow.table` or Ray Data.

        With a `prefix`, which may be empty, the columns are fit to add to a data set batch by batch.
        The prefix starts each name, and every batch has the same types: text that is absent is "".
        `pushes`, `moves` and `lower_bound` are then -1 for unsolvable, -2 for unknown and -3 for invalid.
        """
        if prefix is not None:
            return {prefix + name: column for name, column in self._typed_columns().items()}
        others = {
            "level": "int64",
            "file": "object",
            "title": "object",
            "objective": "object",
            "reason": "object",
        }
        return {
            name: self._column(name, others[name], None) if name in others else getattr(self, name)
            for name in JSON_FIELDS
        } | ({"proof": self._column("proof", "object", None)} if any(self._columns["proof"]) else {})

    def _typed_columns(self) -> dict[str, NDArray[Any]]:
        why = {"unsolvable": _columns.UNSOLVABLE, "invalid": _columns.INVALID}
        gaps = [why.get(status, _columns.UNKNOWN) for status in self._columns["status"]]
        numbers = {
            name: _columns.costs(self._columns[name], gaps) for name in ("pushes", "moves", "lower_bound")
        }
        numbers |= {"level": self._column("level", "int64", -1), "nodes": self.nodes, "seconds": self.seconds}
        return {
            name: numbers[name] if name in numbers else self._column(name, "object", "")
            for name in (*JSON_FIELDS, "proof")
        }

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Results | list | tuple):
            return tuple(self) == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        counts = Counter(self._columns["status"]).most_common()
        return f"<Results: {', '.join(f'{count} {status}' for status, count in counts) or 'none'}>"

    def _fields(self) -> dict[str, Any]:
        return {"results": tuple(self)}
