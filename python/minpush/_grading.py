"""Grades answers, such as a model's, against the optimum and by an environment's rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, overload

from . import _batches, _columns, _native, _options
from ._environments import ENVIRONMENTS, Environment, OtherGameError, environment
from ._errors import Error
from ._extract import extract as find_steps
from ._judging import Verification, verified
from ._level import Level, LevelLike, as_level
from ._options import TIME_LIMIT, Progress, Steps
from ._replies import is_chat, last_reply, without_tokens
from ._stored import Stored

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._native import _Graded

Answer: TypeAlias = Steps | Mapping[str, Any] | Iterable[Mapping[str, Any]] | None

NO_STEPS = _native.Attempt("", "lurd", False)


@dataclass(frozen=True, kw_only=True, slots=True)
class Grade(Verification):
    """The result of `grade`: a `Verification`, compared with the optimum.

    Its verdict may also be "unparseable", if there was no answer, or "invalid", if there was no
    level. `reason` then says why.

    Attributes:
        objective: What the costs count, "moves" or "pushes".
        lost_at: The first step that left no solution, from 1, or 0 if the level never had one.
        optimum: The cost of a best solution, if there is one and it is proven.
        remaining: The cost still needed after the last legal step, likewise.
        excess: The attempt's cost less the optimum, if the attempt solves the level.
        complete: False if a limit cut a search short. A `None` may then mean "not known", and an
            earlier step than `lost_at` may have lost.
        reward: The sum of the rewards that `env` gives, if one was named.
    """

    objective: str
    lost_at: int | None
    optimum: int | None
    remaining: int | None
    excess: int | None
    complete: bool
    reward: float | None = None


class Grades(Stored, Sequence[Grade]):
    """The results of `grade_many`, in input order."""

    __slots__ = ("_grades",)

    def __init__(self, grades: Iterable[Grade] = ()) -> None:
        self._grades = tuple(grades)

    def __len__(self) -> int:
        return len(self._grades)

    @overload
    def __getitem__(self, index: int) -> Grade: ...
    @overload
    def __getitem__(self, index: slice) -> Grades: ...
    def __getitem__(self, index: int | slice) -> Grade | Grades:
        return Grades(self._grades[index]) if isinstance(index, slice) else self._grades[index]

    def columns(self, prefix: str = "") -> dict[str, NDArray[Any]]:
        """Each field as an array of a fixed type, with `prefix` before its name.

        `optimum` and `remaining` are -1 for unsolvable, -2 for unknown and -3 for invalid. Another
        value that is absent is -1, "" or NaN.
        """
        kinds: list[tuple[str, str, object]] = [
            ("verdict reason solution objective", "object", ""),
            ("solved complete", "bool", None),
            ("pushes moves box_lines box_changes pushing_sessions step lost_at excess", "int64", -1),
            ("reward", "float64", float("nan")),
        ]
        columns = {
            name: _columns.column((getattr(grade, name) for grade in self._grades), dtype, missing)
            for names, dtype, missing in kinds
            for name in names.split()
        }
        for name in ("optimum", "remaining"):
            gaps = (_gap(grade, name) for grade in self._grades)
            columns[name] = _columns.costs((getattr(grade, name) for grade in self._grades), gaps)
        return {prefix + name: column for name, column in columns.items()}

    def __eq__(self, other: object) -> bool:
        return self._grades == tuple(other) if isinstance(other, Grades | list | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._grades)

    def __repr__(self) -> str:
        counts = Counter(grade.verdict for grade in self._grades).most_common()
        return f"<Grades: {', '.join(f'{count} {verdict}' for verdict, count in counts) or 'none'}>"

    def _fields(self) -> dict[str, Any]:
        return {"grades": self._grades}


def _gap(grade: Grade, name: str) -> int:
    if grade.verdict == "invalid":
        return _columns.INVALID
    is_lost = grade.lost_at == 0 if name == "optimum" else grade.lost_at is not None
    return _columns.UNSOLVABLE if is_lost else _columns.UNKNOWN


@dataclass
class Reading:
    """An answer that is ready to play, or why there is none."""

    attempt: _native.Attempt = NO_STEPS
    filled: list[int] = field(default_factory=list)
    fault: Error | None = None


class Grader:
    """The rules that one call reads and plays its answers by."""

    def __init__(
        self, env: str | None, extract: bool, actions: str | None, lenient: bool, max_steps: int | None
    ) -> None:
        self.env = None if env is None else environment(env)
        if self.env and actions is not None:
            raise Error("give env= or actions=, not both: an environment has its own spelling")
        if max_steps is not None and not self.env:
            raise Error("max_steps ends an environment's episode, so it needs env=")
        self.extract, self.actions, self.lenient = extract, actions, lenient
        self.has_numbers = _native.action_codes(actions or "lurd") is not None
        self.max_steps = self.env.max_steps if self.env else None
        if max_steps is not None:
            self.max_steps = _options.whole("max_steps", max_steps, 1)

    def read(self, level: Level, answer: str | list[Any] | None, is_chat: bool) -> Reading:
        try:
            if answer is None:
                raise Error("the answer is missing")
            if self.env is None:
                return Reading(self._attempt(answer, self.extract or is_chat))
            codes = self._codes(self.env, answer, is_chat)
            # reasoning-gym judges the position alone, so there no step at all can be an answer.
            if not codes and answer != [] and (self.env.ends_at_win or not level.is_solved):
                raise Error(f"the answer holds no action that {self.env.name} would play")
            ends = self.env.ends_at_win, self.env.patience
            return Reading(*_native.play_episode(level._board, codes[: self.max_steps], *ends))
        except Error as error:
            return Reading(fault=error)

    def read_levels(self, levels: Any, room_fixed: ArrayLike | None, keep_invalid: bool) -> list[Level | str]:
        is_lmgame = self.env is ENVIRONMENTS["lmgame-bench"]
        return _batches.read_levels(levels, keep_invalid, room_fixed, lmgame=is_lmgame)

    def read_all(self, starts: list[Level | str], answers: Any) -> dict[int, tuple[Level, Reading]]:
        """By index, each valid level with its answer."""
        given = _batches.listed("answers", answers)
        if len(given) != len(starts):
            raise Error(
                f"the levels number {len(starts)} and the answers {len(given)}; give a level for each"
            )
        readings = {}
        for index, start in enumerate(starts):
            try:
                if isinstance(start, Level):
                    readings[index] = start, self.read(start, *_answer(given[index]))
            except TypeError as error:
                raise TypeError(f"answers[{index}]: {error}") from None
        return readings

    def _codes(self, env: Environment, answer: str | list[Any], is_chat: bool) -> list[int]:
        if not isinstance(answer, str):
            return env.read(answer)
        if (self.extract or (is_chat and not env.reads_replies)) and (
            steps := find_steps(answer, bool(env.numbers))
        ):
            return env.of_steps(steps)
        if self.extract and (env.name not in ("ragen", "vagen") or "</answer>" not in answer):
            raise Error("no answer was found in the text")
        if is_chat and env.reads_replies and env.read_text:
            return env.read_text(answer)
        return env.read(answer if env.reads_replies else without_tokens(answer))

    def _attempt(self, answer: str | list[Any], extracts: bool) -> _native.Attempt:
        if isinstance(answer, str) and extracts:
            if not (steps := find_steps(answer, self.has_numbers)):
                raise Error("no answer was found in the text")
            if numbers := [step for step in steps if isinstance(step, int)]:
                return _options.attempt(numbers, self.actions or "lurd", self.lenient)
            return _native.Attempt(ENVIRONMENTS["ragen"].of_steps(steps), "ragen", self.lenient)
        if isinstance(answer, str) and not (answer := without_tokens(answer)).strip():
            raise Error("the answer is empty")
        if self.actions is None and any(
            word in str(answer).lower() for word in ("up", "down", "left", "right")
        ):
            return _options.attempt(answer, "words", self.lenient)
        return _options.attempt(answer, self.actions or "lurd", self.lenient)

    def grade(self, objective: str, reading: Reading, graded: _Graded) -> Grade:
        checked, lost_at, (optimum, remaining, excess), complete = graded
        fields = verified(checked)
        if reading.fault:
            fields, excess = fields | {"verdict": "unparseable", "reason": str(reading.fault)}, None
        is_solved = fields["verdict"] == "solved"
        reward = self.env.reward(fields["moves"], reading.filled, is_solved) if self.env else None
        return Grade(
            **fields,
            objective=objective,
            lost_at=lost_at,
            optimum=optimum,
            remaining=remaining,
            excess=excess,
            complete=complete,
            reward=reward,
        )


def _answer(given: Any) -> tuple[str | list[Any] | None, bool]:
    """An answer as text or a list of actions, and whether it came from a chat."""
    if isinstance(given, str) or _batches.is_missing(given):
        return given if isinstance(given, str) else None, False
    is_list = isinstance(given, Iterable) and not isinstance(given, bytes | Mapping | Set)
    answer = list(given) if is_list else given
    if is_chat(answer):
        return last_reply(answer), True
    if is_list and any(all(isinstance(action, kind) for action in answer) for kind in (str, SupportsIndex)):
        return answer, False
    kinds = " and ".join(sorted({type(action).__name__ for action in answer})) if is_list else ""
    found = f"a list of {kinds}" if is_list else type(given).__name__
    raise TypeError(f"an answer is text, a list of words or of whole numbers, or chat messages, not {found}")


def _invalid(objective: str, reason: str) -> Grade:
    fields = verified(("invalid", 0, 0, None, reason, "", (0, 0, 0)))
    return Grade(
        **fields, objective=objective, lost_at=None, optimum=None, remaining=None, excess=None, complete=True
    )


def grade(
    level: LevelLike | ArrayLike,
    answer: Answer,
    objective: str = "moves",
    *,
    env: str | None = None,
    extract: bool = False,
    actions: str | None = None,
    lenient: bool = False,
    max_steps: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
) -> Grade:
    """Plays an answer and compares it with the optimum, by "moves" or by "pushes".

    Args:
        level: A `Level`, its text or its rows. With `env`, also that environment's array.
        answer: Text, a list of actions, or chat messages, of which the assistant's last is its reply.
        objective: What the costs count.
        env: Reads and plays the answer as this environment does: "gym-sokoban", "jumanji",
            "reasoning-gym", "ragen", "vagen" or "lmgame-bench".
        extract: Finds the answer in a model's raw output.
        actions: Without `env`, as for `verify`.
        lenient: Without `env`, as for `verify`.
        max_steps: With `env`, the episode's length in place of that environment's default.
        time_limit: For the whole grade. The limits are as for `solve`.

    Raises:
        Error: If the answer cannot be read. With `env` or `extract`, that is the verdict "unparseable".
        TypeError: If the answer is of a type that cannot be one.

    >>> graded = grade(["..T.B.", ".....S"], "LRULL", actions="udlr")
    >>> graded.solved, graded.optimum, graded.excess
    (True, 3, 2)
    >>> grade(["..T.B.", ".....S"], "ULLLL", actions="udlr").lost_at
    5
    >>> graded = grade("#PXO_#", "Right || Right", env="ragen")
    >>> graded.verdict, graded.moves, graded.reward
    ('solved', 1, 10.9)
    """
    grader = Grader(env, extract, actions, lenient, max_steps)
    start = _level(level, grader.env)
    steps, is_reply = _answer(answer)
    if env is None and not extract and steps is not None and not is_reply:
        steps = without_tokens(steps) if isinstance(steps, str) else steps
        reading = Reading(_options.attempt(steps, actions or "lurd", lenient))
    else:
        reading = grader.read(start, steps, is_reply)
    if isinstance(reading.fault, OtherGameError):
        raise Error(*reading.fault.args)
    solver = _options.solver(objective, time_limit, node_limit, memory_limit)
    return grader.grade(objective, reading, solver.grade(start._board, reading.attempt))


def _level(level: Any, env: Environment | None) -> Level:
    if env is not None and not isinstance(level, Level | str):
        from . import _arrays

        if hasattr(level, "room_state") or hasattr(level, "unwrapped"):
            return Level.from_gym_sokoban(level)
        if _arrays.is_numeric(level):
            return Level._of(_arrays.batch([level], None, False, env.name == "lmgame-bench")[0])
    return as_level(level)


def grade_many(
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
    progress: Progress = False,
    keep_invalid: bool = False,
    time_limit: float | None = TIME_LIMIT,
    node_limit: int | None = None,
    memory_limit: int | str | None = None,
) -> Grades:
    """Grades one answer for each level, side by side. Answers to the same level share its optimum.

    An answer that cannot be read, or is `None`, has the verdict "unparseable". Only one of a type that
    cannot be an answer raises, with a `TypeError`. Without `env` and `actions`, an answer is LURD or words.
    The other arguments are as for `grade` and `solve_many`.

    >>> answers = ["So the answer is: **Right x2**.", "<answer>R</answer>", "I give up."]
    >>> grades = grade_many(["#@$ .#"] * 3, answers, extract=True)
    >>> [(graded.verdict, graded.remaining) for graded in grades]
    [('solved', 0), ('unfinished', 1), ('unparseable', 2)]
    """
    grader = Grader(env, extract, actions, lenient, max_steps)
    if objective not in ("moves", "pushes"):
        raise Error(f"a grade needs the objective pushes or moves, not {objective}")
    solver = _options.solver(objective, time_limit, node_limit, memory_limit)
    starts = grader.read_levels(levels, room_fixed, keep_invalid)
    readings = grader.read_all(starts, answers)
    attempts = [(start._board, reading.attempt) for start, reading in readings.values()]
    with _options.reporter(progress, len(attempts)) as report:
        rows = iter(solver.grade_many(attempts, _options.thread_count(threads), report, keep_invalid))
    ordered = [start if isinstance(start, str) else next(rows) for start in starts]
    return Grades(
        _invalid(objective, row) if isinstance(row, str) else grader.grade(objective, readings[index][1], row)
        for index, row in enumerate(ordered)
    )
