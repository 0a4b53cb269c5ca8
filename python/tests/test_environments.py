"""minpush's answers, played in the real environments."""

import random

import jax
import jax.numpy as jnp
import numpy as np
import reasoning_gym
from gym_sokoban.envs import SokobanEnv
from jumanji.environments.routing.sokoban import Sokoban, State
from jumanji.environments.routing.sokoban.generator import ToyGenerator

import minpush


def gym_at(level):
    env = SokobanEnv(dim_room=(level.height, level.width), num_boxes=len(level.boxes), reset=False)
    env.room_state, env.room_fixed = level.to_gym_sokoban()
    env.player_position, env.num_env_steps = np.array(level.player), 0
    return env


def finishes_in_gym(env):
    level = minpush.Level.from_gym_sokoban(env.room_state, env.room_fixed)
    actions = minpush.solve(level, objective="moves").actions("gym-sokoban")
    steps = [env.step(action, observation_mode="tiny_rgb_array") for action in actions]
    dones = [bool(done) for _, _, done, _ in steps]
    return dones == [False] * (len(actions) - 1) + [True] and steps[-1][3]["all_boxes_on_target"]


def test_gym_sokoban_episodes_finish(levels):
    assert all(finishes_in_gym(gym_at(level)) for level in levels)
    random.seed(1)
    np.random.seed(1)
    assert all(finishes_in_gym(SokobanEnv(dim_room=(7, 7), num_boxes=2)) for _ in range(5))


def test_lenient_play_is_gym_sokobans(levels):
    chance = random.Random(2)
    for level in levels:
        env, actions = gym_at(level), chance.choices(range(9), k=60)
        for action in actions:
            env.step(action, observation_mode="tiny_rgb_array")
        position = level.after(actions, actions="gym-sokoban", lenient=True)
        assert np.array_equal(position.to_gym_sokoban()[0], env.room_state)


def test_jumanji_episodes_finish(levels):
    env = Sokoban(generator=ToyGenerator())
    step, key = jax.jit(env.step), jax.random.PRNGKey(0)
    own, timestep = env.reset(key)
    starts = [(own, minpush.Level.from_jumanji(timestep.observation.grid))]
    for level in levels:
        moving, fixed = jnp.moveaxis(jnp.asarray(level.to_jumanji()), -1, 0)
        where, count = jnp.array(level.player), jnp.array(0, jnp.int32)
        starts.append(
            (
                State(
                    key=key, fixed_grid=fixed, variable_grid=moving, agent_location=where, step_count=count
                ),
                level,
            )
        )
    for state, level in starts:
        table, actions = (
            minpush.DistanceTable(level),
            minpush.solve(level, objective="moves").actions("jumanji"),
        )
        for made, action in enumerate(actions, 1):
            state, timestep = step(state, jnp.array(action))
            assert table.cost(timestep.observation.grid) == len(actions) - made
            assert bool(timestep.last()) == (made == len(actions))
        assert timestep.extras["solved"]


def test_reasoning_gym_gives_full_marks():
    dataset = reasoning_gym.create_dataset("sokoban", size=20, seed=7, max_w=8, max_h=8, max_boxes=6)
    for entry in dataset:
        board = entry["metadata"]["gamestr"]
        result = minpush.solve(board, objective="moves")
        assert result.status == "optimal"
        assert dataset.score_answer(result.actions("udlr"), entry) == 1.0
        assert result.start.to_text("reasoning-gym").split() == board.split()
        assert (
            minpush.grade(board, entry["answer"], actions="udlr").excess
            == len(entry["answer"]) - result.moves
        )
