import json
import subprocess
import sys

import numpy as np
import pytest

import minpush

CORNER = "#####\n#@  #\n#.$ #\n#####"
LOST = "#####\n#@.$#\n#####"
GRID = ["######", "#T####", "#..B.#", "#.##.#", "#...S#", "######"]


def command(*arguments, stdin=""):
    return subprocess.run(
        [sys.executable, "-m", "minpush", *arguments], input=stdin, capture_output=True, text=True
    )


def test_min_push_box_takes_the_problems_grids():
    cells = [list(row) for row in GRID]
    assert [minpush.min_push_box(grid) for grid in (GRID, cells, np.array(cells), "\n".join(GRID))] == [3] * 4
    assert minpush.min_push_box(["T.SB.."]) == -1


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([], "no cells"),
        (["SBT", "#"], "row 2"),
        (["SB."], "no target"),
        (["SBTé"], "outside ASCII"),
        ([["S", "BT"]], "row 1, column 2: 'BT' is not one letter"),
        ([7], "row 1 is not"),
    ],
)
def test_min_push_box_names_a_fault(grid, cause):
    with pytest.raises(minpush.Error, match=cause):
        minpush.min_push_box(grid)


def test_min_push_box_many_takes_lists_and_arrays():
    grids = [GRID, [*GRID[:4], "#..#S#", GRID[5]]] * 3
    cells = np.array([[list(row) for row in grid] for grid in grids])
    codes = cells.astype("S1").view(np.uint8)
    arrays = [
        cells,
        cells.astype("U3"),
        cells.astype(object),
        codes,
        codes.astype(int),
        np.asfortranarray(codes),
    ]
    for batch in (
        grids,
        iter(grids),
        np.array(grids),
        np.array(grids, "S"),
        ["\n".join(grid) for grid in grids],
        *arrays,
    ):
        answers = minpush.min_push_box_many(batch)
        assert (answers.dtype, answers.tolist()) == (np.int64, [3, -1] * 3)
    assert len(minpush.min_push_box_many([])) == len(minpush.min_push_box_many(cells[:0])) == 0
    for letter in (".", "\u0153"):
        cells[4, 4, 4] = letter
        for batch in (cells, cells.tolist()):
            with pytest.raises(minpush.Error, match=r"grids\[4\]"):
                minpush.min_push_box_many(batch)


def test_a_result_has_the_commands_fields(tmp_path):
    path = tmp_path / "pack.xsb"
    path.write_text(f"; Corner\n{CORNER}\n\n; Lost\n{LOST}\n")
    printed = command("solve", str(path), "--objective", "moves", "--format", "json", "--threads", "1").stdout
    results = minpush.solve_many(minpush.load(path), objective="moves")
    for line, result in zip(printed.splitlines(), results, strict=True):
        assert (
            json.loads(line).items() >= (result.to_dict() | {"seconds": json.loads(line)["seconds"]}).items()
        )
    assert (results[1].status, results[1].cells) == ("unsolvable", ((1, 3),))


def test_the_command_keeps_its_exit_status():
    assert command("solve", "--format", "count", stdin=CORNER).stdout == "1\n"
    assert command("verify", "--solution", "u", stdin=CORNER).returncode == 1
    assert command("solve", "--objective", "luck").returncode == 2


def test_actions_come_in_each_spelling():
    result = minpush.solve(CORNER, objective="moves")
    spellings = {
        "lurd": "rrdL",
        "udlr": "RRDL",
        "words": "Right || Right || Down || Left",
        "ragen": [4, 4, 2, 3],
        "gym-sokoban": [4, 4, 2, 3],
        "jumanji": [1, 1, 2, 3],
    }
    for name, expected in spellings.items():
        assert result.actions(name) == expected
        assert minpush.verify(CORNER, expected, actions=name)
    assert minpush.verify(CORNER, np.array([1, 1, 2, 3], np.int32), actions="jumanji")
    assert minpush.verify(CORNER, ["Right", "Right", "Down", "Left"], actions="words")
    with pytest.raises(minpush.Error, match="unsolvable"):
        minpush.solve(LOST).actions("udlr")


def test_a_limit_is_a_status(hard_level):
    for limit, word in [
        ({"node_limit": 10}, "node"),
        ({"time_limit": 0.05}, "time"),
        ({"memory_limit": "1M", "time_limit": None}, "memory"),
    ]:
        result = minpush.solve(hard_level, objective="moves", **limit)
        assert result.status in ("unknown", "solved")
        assert word in result.reason


@pytest.mark.parametrize(
    "options",
    [
        {"objective": "luck"},
        {"algorithm": "luck"},
        {"time_limit": -1},
        {"time_limit": float("nan")},
        {"node_limit": 1.5},
        {"memory_limit": "lots"},
        {"threads": 0},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(minpush.Error, match=next(iter(options))):
        minpush.solve(CORNER, **options)


def test_solve_many_keeps_order_for_every_kind_of_input(levels):
    expected = [minpush.solve(level, objective="moves") for level in levels]
    states, fixed = map(np.stack, zip(*(level.to_gym_sokoban() for level in levels), strict=True))
    grids = [level.to_jumanji() for level in levels]
    texts = [str(level) for level in levels]
    for batch in (levels, iter(levels), texts, np.array(texts), grids, np.stack(grids), states):
        assert minpush.solve_many(batch, objective="moves", threads=3) == expected
    assert minpush.solve_many(states, objective="moves", room_fixed=fixed) == expected
    assert len(minpush.solve_many([])) == len(minpush.solve_many(states[:0])) == 0


def test_a_hidden_goal_needs_room_fixed():
    state, fixed = minpush.Level("######\n#+$  #\n#    #\n######").to_gym_sokoban()
    with pytest.raises(minpush.Error, match="room_fixed"):
        minpush.solve_many(state[None])
    assert minpush.solve_many(np.stack([state, state]), room_fixed=fixed).pushes.tolist() == [1, 1]


def test_columns_are_arrays():
    batch = [CORNER, "#####\n#@$ #\n#####", LOST]
    with pytest.raises(minpush.Error, match=r"levels\[1\]: .*0 goals"):
        minpush.solve_many(batch)
    results = minpush.solve_many(batch, keep_invalid=True)
    assert results.status.tolist() == ["optimal", "invalid", "unsolvable"]
    assert (results.pushes.dtype, results.pushes.tolist()) == (np.int64, [1, -1, -1])
    assert list(results.columns()) == list(results[0].to_dict())
    assert results.columns()["level"].tolist() == [1, 2, 3]
    assert repr(results[1:]) == "<Results: 1 invalid, 1 unsolvable>"


def test_progress_reaches_the_total(levels, capsys):
    calls = []
    minpush.solve_many(levels, progress=lambda done, total: calls.append((done, total)))
    assert calls[-1] == (12, 12)
    minpush.solve_many(levels, progress=True)
    assert capsys.readouterr().err.endswith("12/12 levels\n")


def test_improve_shortens_or_refuses():
    assert minpush.improve(CORNER, "durrdL", objective="moves").solution == "rrdL"
    with pytest.raises(minpush.Error, match="unfinished"):
        minpush.improve(CORNER, "rr")


def test_generate_gives_the_commands_levels():
    levels = minpush.generate(size=(9, 7), boxes=2, pushes=range(8, 11), count=5, seed=11, threads=2)
    printed = command(
        "generate", "--size", "9x7", "--boxes", "2", "--pushes", "8-10", "--count", "5", "--seed", "11"
    )
    assert minpush.loads(printed.stdout) == levels
    assert all(8 <= pushes <= 10 for pushes in minpush.solve_many(levels).pushes)


def test_generate_refuses_what_it_cannot_make():
    with pytest.raises(minpush.Error, match="either pushes or moves"):
        minpush.generate()
    with pytest.raises(minpush.Error, match="size must be"):
        minpush.generate(size="big", moves=9)
    with pytest.raises(minpush.LimitError, match="found only 1 distinct level") as caught:
        minpush.generate(size="5x3", boxes=1, pushes=1, count=2)
    assert minpush.generate(size="5x3", boxes=1, pushes=1, count=2, partial=True) == caught.value.levels != []


def test_a_level_that_starts_solved_can_be_asked_for_a_push():
    room = "######\n#@*  #\n#    #\n######"
    assert minpush.solve(room).solution == ""
    assert minpush.solve(room, must_push=True).solution == "RdrruL"
    assert minpush.solve_many([room, "#@$ .#"], must_push=True).pushes.tolist() == [2, 2]


def test_improve_can_put_box_lines_first():
    result = minpush.improve(["S....", ".B...", ".....", "...T."], "dRurDldRurD", first="box-lines")
    assert (result.status, result.metrics["box_lines"]) == ("solved", 2)
    with pytest.raises(minpush.Error, match="box-changes"):
        minpush.improve("#@$.#", "R", first="lines")


def test_an_objective_with_two_counts_has_a_second_bound():
    assert minpush.solve(["T.B.", "...S"], "pushes-moves").to_dict()["second_lower_bound"] == 3
    assert minpush.solve(["T.B.", "...S"]).second_lower_bound is None
