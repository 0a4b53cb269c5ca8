"""minpush's answers, played in the real environments."""

import random

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import reasoning_gym
from gym_sokoban.envs import FixedTargetsSokobanEnv, PushAndPullSokobanEnv, SokobanEnv, TwoPlayerSokobanEnv
from jumanji.environments.routing.sokoban import Sokoban, State
from jumanji.environments.routing.sokoban.generator import ToyGenerator

import minpush


def gym_at(level):
    env = SokobanEnv(dim_room=(level.height, level.width), num_boxes=len(level.boxes), reset=False)
    env.room_state, env.room_fixed = level.to_gym_sokoban()
    env.player_position, env.num_env_steps = np.array(level.player), 0
    env.render = lambda mode: None
    return env


def jumanji_at(level):
    moving, fixed = jnp.moveaxis(jnp.asarray(level.to_jumanji()), -1, 0)
    where, count = jnp.array(level.player), jnp.array(0, jnp.int32)
    key = jax.random.PRNGKey(0)
    return State(key=key, fixed_grid=fixed, variable_grid=moving, agent_location=where, step_count=count)


def random_answers(levels, spelling, stray, count):
    """Levels, some with a box on a goal, and best solutions that are kept, cut, lengthened or spoilt."""
    chance = random.Random(5)
    solved = minpush.solve_many(levels, "moves")
    halves = [result.start.after(result.solution[: result.moves * 3 // 4]) for result in solved]
    solved = [*solved, *minpush.solve_many(halves, "moves")]
    for result in chance.choices(solved, k=count):
        steps = list(result.actions(spelling))
        for _ in range(chance.choice([0, 0, 1, 2])):
            at = chance.randrange(len(steps))
            steps[at:at] = chance.choices(stray, k=chance.choice([1, 1, 2])) * chance.choice([1, 1, 1, 95])
        del steps[chance.choice([999, 999, chance.randint(1, len(steps))]) :]
        yield result.start, steps + chance.choices(stray, k=chance.choice([0, 0, 3]))


def check_grades(grades, episodes):
    """Each episode is whether it was won, its steps and its return."""
    assert [
        (grade.solved, grade.moves, pytest.approx(grade.reward, abs=1e-3)) for grade in grades
    ] == episodes
    assert 0.1 < grades.columns()["solved"].mean() < 0.9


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
    step = jax.jit(env.step)
    own, timestep = env.reset(jax.random.PRNGKey(0))
    starts = [(own, minpush.Level.from_jumanji(timestep.observation.grid))]
    starts += [(jumanji_at(level), level) for level in levels]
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


@pytest.mark.parametrize(
    ("name", "stray", "max_steps"), [("gym-sokoban", range(9), 120), ("ragen", range(1, 5), 100)]
)
def test_grades_are_gym_sokobans_episodes(levels, name, stray, max_steps):
    """RAGEN steps gym-sokoban too."""
    starts, answers = zip(*random_answers(levels, "gym-sokoban", stray, 2000), strict=True)
    episodes = []
    for level, actions in zip(starts, answers, strict=True):
        env, total = gym_at(level), 0
        env.max_steps = max_steps
        for action in actions:
            _, reward, done, info = env.step(action)
            total += reward
            if done:
                break
        episodes.append((info.get("all_boxes_on_target", False), env.num_env_steps, total))
    if name == "ragen":
        answers = [
            " || ".join(["Up", "Down", "Left", "Right"][step - 1] for step in steps) for steps in answers
        ]
    check_grades(minpush.grade_many(starts, answers, name), episodes)


def test_grades_are_jumanjis_episodes(levels):
    starts, answers = zip(*random_answers(levels, "jumanji", range(4), 2000), strict=True)
    step = jax.jit(jax.vmap(Sokoban(generator=ToyGenerator()).step))
    known = {level: jumanji_at(level) for level in set(starts)}
    state = jax.tree.map(lambda *parts: np.stack(parts), *(known[level] for level in starts))
    won, steps, totals = np.zeros(2000, bool), np.zeros(2000, int), np.zeros(2000)
    is_playing = ~won
    for made in range(max(map(len, answers))):
        is_playing &= [made < len(actions) for actions in answers]
        state, timestep = step(state, np.array([actions[made % len(actions)] for actions in answers]))
        won |= is_playing & np.asarray(timestep.extras["solved"])
        steps += is_playing
        totals += is_playing * np.asarray(timestep.reward)
        is_playing &= ~np.asarray(timestep.last())
    grids = np.stack([level.to_jumanji() for level in starts])
    check_grades(minpush.grade_many(grids, answers, "jumanji"), list(zip(won, steps, totals, strict=True)))


def test_rewards_are_reasoning_gyms():
    dataset = reasoning_gym.create_dataset(
        "sokoban", size=12, seed=3, max_w=7, max_h=7, min_boxes=2, max_boxes=3
    )
    levels = [minpush.Level(entry["metadata"]["gamestr"]) for entry in dataset]
    stray = ["U", "D", "L", "R", " ", "u", "d", ", ", "Right", "OK", "2", "\n"]
    cases = [
        (level.to_text("reasoning-gym"), "".join(steps))
        for level, steps in random_answers(levels, "udlr", stray, 2000)
    ]
    cases += [(cases[0][0], None), (cases[0][0], ""), ("+ + + +\n+ * $ +\n+ + + +", "none")]
    scores = [dataset.score_answer(answer, {"metadata": {"gamestr": board}}) for board, answer in cases]
    assert (
        minpush.grade_many(*zip(*cases, strict=True), "reasoning-gym").columns()["reward"].tolist() == scores
    )
    assert 0.1 < np.mean(scores) < 0.9


def test_the_vector_environment_plays_as_gym_sokoban(levels):
    first = minpush.solve(levels[0]).solution
    positions = (levels[0].after(first[:steps]) for steps in range(len(first)))
    levels = [*levels, next(level for level in positions if len({*level.boxes} & {*level.goals}) == 2)]
    envs, theirs = minpush.VectorEnv(levels, len(levels), observation="room_state"), list(map(gym_at, levels))
    chance, (_, info) = np.random.default_rng(1), envs.reset(options={"levels": range(len(levels))})
    is_playing, wins = np.ones(len(levels), bool), 0
    for _ in range(120):
        is_best = chance.random(len(levels)) < 0.95
        actions = np.where(is_best, info["action_costs"].argmin(axis=1), chance.integers(9, size=len(levels)))
        states, rewards, terminated, truncated, info = envs.step(actions)
        for index in np.flatnonzero(is_playing):
            _, reward, done, _ = theirs[index].step(int(actions[index]))
            assert np.array_equal(np.minimum(states[index], 5), theirs[index].room_state)
            assert (rewards[index], terminated[index] or truncated[index]) == (pytest.approx(reward), done)
        wins += (terminated & is_playing).sum()
        is_playing &= ~(terminated | truncated)
    assert wins > 0 and not is_playing.any()


@pytest.mark.parametrize("game", [FixedTargetsSokobanEnv, PushAndPullSokobanEnv, TwoPlayerSokobanEnv])
def test_gym_sokobans_other_games_are_refused(game):
    with pytest.raises(minpush.Error, match="another game"):
        minpush.grade(object.__new__(game), [1], env="gym-sokoban")
