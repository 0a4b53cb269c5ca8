"""A Gymnasium vector environment that knows the exact cost of every position."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces, vector
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _batches, _native, _options
from ._environments import EITHER, ENVIRONMENTS
from ._errors import Error
from ._level import LevelLike
from ._phrases import WORDS

Array = NDArray[Any]
Info = dict[str, Any]


class VectorEnv(vector.VectorEnv[Array, Array, Array]):
    """Plays many levels at once.

    A blocked step counts and does nothing. Episodes take the levels in a shuffled order, each once
    before any comes again. `info` holds arrays:

    - `cost`: the fewest moves that solve the position, or `inf` if it is lost;
    - `action_costs`: for each action, that of the best solution that starts with it, itself included;
    - `lower_bound`, `upper_bound`, `deadlock`: what is proven of `cost`, and whether it is `inf`;
    - `level`: the index of the level in play;
    - `solved`: whether every box is on a goal.

    A level too large for a table gets a short search after each step. A cost that this leaves unproven is
    NaN, and false in Gymnasium's masks `_cost` and `_action_costs`.

    Args:
        levels: As for `solve_many`. Smaller ones are padded with walls, below and to the right.
        num_envs: The games that are played side by side.
        seed: For the order of the levels. `reset(seed=...)` replaces it.
        reward: "gym-sokoban" and "jumanji" are -0.1 a step, 1 for a box onto a goal, -1 for one off, and 10
            at the win. gym-sokoban's first step also pays for a box that was on a goal before it.
            "cost" is the fall in `lower_bound`, so 1 for a best step, and 0 once the game is lost.
        deadlock_penalty: What the "cost" reward takes for the step that loses.
        end_at_deadlock: Terminates an episode as soon as it is lost.
        max_steps: Truncates an episode, unless it is `None`.
        observation: "jumanji" is that environment's grid, `(rows, columns, 2)`. "room_state" is
            gym-sokoban's, `(rows, columns)`, with 6 for the player on a goal.
        actions: By default, those of the environment whose observation it is. "jumanji" is 0 up, 1 right,
            2 down and 3 left. "ragen" is 1 up, 2 down, 3 left and 4 right. "gym-sokoban" adds 5 to 8, which
            only walk, and 0, which waits. A list of the four directions numbers them from 0.
        autoreset_mode: One of Gymnasium's three.
        costs: False leaves out the costs and the bounds.
        threads: For making tables. `None` is one for each core.
        memory_limit: For making a table, and again for those that are kept between episodes. By default
            those are 1 GiB at most, and 64 MiB.

    >>> envs = VectorEnv(["#####\\n#@$.#\\n#####"], num_envs=2, reward="cost")
    >>> observations, info = envs.reset()
    >>> observations, rewards, terminated, truncated, info = envs.step([1, 0])
    >>> rewards.tolist(), info["cost"].tolist()
    ([1.0, 0.0], [0.0, 1.0])
    """

    def __init__(
        self,
        levels: Iterable[LevelLike] | ArrayLike,
        num_envs: int,
        seed: int | None = 0,
        *,
        reward: str = "gym-sokoban",
        deadlock_penalty: float = 10.0,
        end_at_deadlock: bool = False,
        max_steps: int | None = 120,
        observation: str = "jumanji",
        actions: str | Sequence[str] | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        costs: bool = True,
        threads: int | None = 1,
        memory_limit: int | str | None = None,
    ) -> None:
        self.levels = tuple(_batches.valid_levels(levels))
        self.num_envs = _options.whole("num_envs", num_envs, 1, 2**24)
        if not self.levels:
            raise Error("levels is empty")
        if reward not in ("gym-sokoban", "jumanji", "cost"):
            raise Error(f"reward must be 'gym-sokoban', 'jumanji' or 'cost', not {reward!r}")
        if observation not in ("jumanji", "room_state"):
            raise Error(f"observation must be 'jumanji' or 'room_state', not {observation!r}")
        if not costs and (reward == "cost" or end_at_deadlock):
            raise Error("reward='cost' and end_at_deadlock need costs=True")
        if not 0 <= deadlock_penalty < math.inf:
            raise Error(f"deadlock_penalty must be a number from 0 up, not {deadlock_penalty!r}")
        self._mode, self._has_costs = AutoresetMode(autoreset_mode), costs
        self.metadata = {"autoreset_mode": self._mode, "render_modes": []}

        shape = [max(level.height for level in self.levels), max(level.width for level in self.levels)]
        shape, highest = ([*shape, 2], 4) if observation == "jumanji" else (shape, 6)
        self.single_observation_space = spaces.Box(0, highest, shape, np.uint8)
        codes = _codes(actions or ("jumanji" if observation == "jumanji" else "gym-sokoban"))
        self.single_action_space = spaces.Discrete(len(codes), start=min(codes))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        steps = 2**63 if max_steps is None else _options.whole("max_steps", max_steps, 1)
        self._games = _native.Games(
            [level._board for level in self.levels],
            self.num_envs,
            shape,
            {
                "deadlock_penalty": deadlock_penalty if reward == "cost" else None,
                "counts_from_zero": reward == "gym-sokoban",
                "ends_at_deadlock": bool(end_at_deadlock),
                "max_steps": steps,
                "first_action": min(codes),
                "actions": [codes[number] for number in sorted(codes)],
            },
            _options.solver("moves", None, None, memory_limit) if costs else None,
            _options.thread_count(threads),
        )
        self._is_started = False
        self._seed(seed)

    def _seed(self, seed: int | None) -> None:
        super().reset(seed=None if seed is None else _options.whole("seed", seed, 0, 2**64 - 1))
        self._games.seed(int(self.np_random.integers(2**63)))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Starts new episodes.

        Args:
            seed: Starts the order of the levels afresh.
            options: `reset_mask` says which games start again, and `levels` gives the index of a
                level for each game.
        """
        options = dict(options or {})
        mask, levels = options.pop("reset_mask", None), options.pop("levels", None)
        if options:
            raise Error(f"the options are 'reset_mask' and 'levels', not {next(iter(options))!r}")
        games = np.arange(self.num_envs)
        if mask is not None:
            games = games[self._each("reset_mask", mask, "b")]
        if len(games) < self.num_envs and not self._is_started:
            raise ResetNeeded("the first reset must start every game")
        if levels is not None:
            chosen = self._each("levels", levels, "iu")[games]
            levels = [_options.whole("a level's index", index, 0, len(self.levels) - 1) for index in chosen]
        if seed is not None:
            self._seed(seed)
        report = self._games.reset(games.tolist(), levels)
        self._is_started = True
        return report[0], self._info(report)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        """Takes one action in each game."""
        if not self._is_started:
            raise ResetNeeded("call reset before step")
        codes = np.ascontiguousarray(self._each("actions", actions, "iu"), np.int64)
        report = self._games.step(codes, self._mode is AutoresetMode.NEXT_STEP)
        (observations, rewards, terminated, truncated), info = report[:4], self._info(report)
        if self._mode is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            last = np.full(self.num_envs, None)
            for index in np.flatnonzero(ended):
                last[index] = observations[index]
            final = {name: ended.copy() if name[0] == "_" else values for name, values in info.items()}
            observations, info = self.reset(options={"reset_mask": ended})
            info |= {"final_obs": last, "_final_obs": ended, "final_info": final, "_final_info": ended.copy()}
        return observations, rewards, terminated, truncated, info

    def _each(self, name: str, values: ArrayLike, kinds: str) -> Array:
        array = np.asarray(values)
        if array.shape != (self.num_envs,) or array.dtype.kind not in kinds:
            wanted = f"{self.num_envs} {'booleans' if kinds == 'b' else 'whole numbers'}"
            raise Error(f"{name} must be {wanted}, not {array.dtype} of the shape {array.shape}")
        return array

    def _info(self, report: tuple[Array, ...]) -> Info:
        # By Gymnasium's convention, `_name` says which games have `name`.
        every = np.ones((5, self.num_envs), bool)
        info = {"level": report[4], "_level": every[0], "solved": report[5], "_solved": every[1]}
        if self._has_costs:
            cost, action_costs, lower, upper = report[6:]
            info |= {"cost": cost, "_cost": lower == upper}
            info |= {"action_costs": action_costs, "_action_costs": ~np.isnan(action_costs[:, 0])}
            info |= {"lower_bound": lower, "_lower_bound": every[2], "upper_bound": upper}
            info |= {"_upper_bound": every[3], "deadlock": np.isinf(lower), "_deadlock": every[4]}
        return info


def _codes(actions: str | Sequence[str]) -> dict[int, int]:
    """The code of each action's number, as `_environments` has them."""
    if actions in ("jumanji", "gym-sokoban", "ragen"):
        return ENVIRONMENTS[str(actions)].numbers
    if sorted(actions) != sorted(WORDS):
        raise Error(f"actions must be 'jumanji', 'gym-sokoban', 'ragen' or a list of {', '.join(WORDS)}")
    return {number: EITHER + WORDS.index(word) for number, word in enumerate(actions)}
