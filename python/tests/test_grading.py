import pytest

import minpush

ROOM = "#######\n#     #\n# @$. #\n#     #\n#######"
CORRIDOR = "#PX_O_#"


@pytest.mark.parametrize(
    ("env", "answer", "verdict", "moves", "reward"),
    [
        ("ragen", "Right || Right || Right", "solved", 2, 10.8),
        ("ragen", "<think>Left?</think><answer>right || jump || Up || RIGHT</answer>", "solved", 3, 10.7),
        ("ragen", [4, 4], "solved", 2, 10.8),
        ("ragen", "Right Right", "unparseable", 0, 0),
        ("vagen", "Right, Right, Right", "solved", 2, 1),
        ("ragen", ["Right", "jump", "Right"], "solved", 2, 10.8),
        ("ragen", "<think>Options: up, right, right, or down. Let me", "unparseable", 0, 0),
        ("ragen", "<think>Not <answer>Up</answer>.</think> <answer>Right</answer>", "unfinished", 1, -0.1),
        (
            "ragen",
            "The prompt opened it.</think><answer>Right || Right<|im_end|></answer>",
            "solved",
            2,
            10.8,
        ),
        ("ragen", "<answer>Right || Right</answer>", "unparseable", 0, 0),
        ("ragen", "<think></think><answer>Right, Right</answer>", "unparseable", 0, 0),
        ("ragen", "<think></think><answer>Right || Right", "unparseable", 0, 0),
        ("ragen", [{"role": "assistant", "content": "Right || Right"}], "unparseable", 0, 0),
        (
            "ragen",
            [{"role": "assistant", "content": "</think><answer>Right</answer>"}],
            "unfinished",
            1,
            -0.1,
        ),
        ("vagen", "<think></think><answer>Right, jump, Right</answer>", "unfinished", 1, 0),
        ("vagen", "<think></think><answer>Right || Right</answer>", "unparseable", 0, 0),
        ("vagen", "No tag opens it.</think><answer>Right, Right</answer>", "unparseable", 0, 0),
        ("jumanji", [{"role": "assistant", "content": "So: [1, 1]<|im_end|>"}], "solved", 2, 10.8),
        ("lmgame-bench", ["push right", "left", "move right", "push right"], "unfinished", 4, -0.4),
        ("lmgame-bench", ["up"] * 5 + ["push right"] * 2, "solved", 7, 10.3),
        ("lmgame-bench", ["up"] * 6 + ["push right"] * 2, "unfinished", 6, -0.6),
        ("lmgame-bench", ["push right"] + ["up"] * 5 + ["push right"], "unfinished", 6, -0.6),
        ("reasoning-gym", "R, then r and R", "solved", 2, 1),
        ("reasoning-gym", "RRR", "unfinished", 3, 0),
        ("reasoning-gym", "rr", "unparseable", 0, 0),
        ("gym-sokoban", "[8, 0, 4, 4, 4]", "solved", 4, 10.6),
        ("gym-sokoban", [0] * 119 + [4, 4], "unfinished", 120, -12),
        ("jumanji", "0111", "solved", 3, 10.7),
        ("jumanji", [1, 7], "unparseable", 0, 0),
        ("jumanji", [], "unfinished", 0, 0),
        ("jumanji", None, "unparseable", 0, 0),
        (
            "lmgame-bench",
            ["right", "move right", "push right", "push right", "push right"],
            "solved",
            4,
            10.6,
        ),
        ("lmgame-bench", "push right, left, push right, dance, right, push right", "solved", 6, 10.4),
        ("lmgame-bench", [4, 7, 4, 4], "unfinished", 4, -0.4),
    ],
)
def test_each_environment_has_its_own_rules(env, answer, verdict, moves, reward):
    grade = minpush.grade(CORRIDOR, answer, env=env)
    assert (grade.verdict, grade.moves, grade.reward) == (verdict, moves, reward)
    assert minpush.grade_many([CORRIDOR], [answer], env) == [grade]


def test_lmgame_benchs_boards_are_read():
    level = minpush.Level("######\n#+$ *#\n######")
    state = [[0] * 6, [0, 6, 4, 1, 3, 0], [0] * 6]
    names = {0: "Wall", 1: "Empty", 3: "Box on Dock", 4: "Box", 6: "Unknown"}
    rows = [
        f"{6 * row + column + 1:<3} | {names[code]:<12} | ({column}, {row})"
        for row, codes in enumerate(state)
        for column, code in enumerate(codes)
    ]
    table = "\n".join(["ID  | Item Type    | Position", "-" * 29, *rows])
    assert minpush.Level(table) == minpush.Level(f"Board:\n{table}\n".replace("\n", "\r\n")) == level
    assert minpush.Level(table.replace("\n", "\r").replace(" ", "\xa0")) == level
    assert minpush.Level.from_lmgame_bench(state) == level
    assert minpush.grade(state, "push right", env="lmgame-bench").solution == "R"
    for spoilt, cause in [
        (table.replace(rows[7] + "\n", ""), "17 of the 18 cells"),
        (table.replace("Empty", "Lava"), "line 12"),
        (f"{table}\n{rows[0]}", r"\(0, 0\) twice"),
        (f"{table}\n{table}", "2 tables"),
    ]:
        with pytest.raises(minpush.Error, match=cause):
            minpush.Level(spoilt)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: minpush.grade(CORRIDOR, [9], env="gym-sokoban"), "PushAndPull"),
        (lambda: minpush.grade(CORRIDOR, [1], env="FixedTarget-Sokoban-v0"), "another game"),
        (lambda: minpush.grade([[5, 4, 2, 5]], [1], env="gym-sokoban"), "TwoPlayer"),
        (lambda: minpush.grade(CORRIDOR, "R", env="chess"), "env must be one of"),
        (lambda: minpush.grade(CORRIDOR, "R", env="ragen", actions="udlr"), "not both"),
        (lambda: minpush.grade(CORRIDOR, "R", max_steps=3), "needs env="),
        (lambda: minpush.grade_many([CORRIDOR], ["R", "R"]), "a level for each"),
    ],
)
def test_a_misuse_is_named(call, cause):
    with pytest.raises(minpush.Error, match=cause):
        call()


OPEN_ROOM = minpush.Level(["." * 15] * 7 + [".......S......."] + ["." * 15] * 6 + ["BT............."])


def found(text, **options):
    grade = minpush.grade(OPEN_ROOM, text, extract=True, **options)
    return None if grade.verdict == "unparseable" else grade.solution


@pytest.mark.parametrize(
    "text",
    [
        "UULDD",
        "uuldd.",
        "Up || Up || Left || Down || Down",
        "<think>Right is blocked. <answer>R</answer>?</think>\n<answer>Up, Up, Left, Down, Down</answer>",
        "<answer>R</answer> No, wait. <answer>\nU U L D D\n</answer> Done.",
        "<answer>UULDD",
        r"Right is a dead end, so \boxed{UULDD}.",
        r"$$\boxed{\text{Up}, \text{Up}, \text{Left}, \text{Down} \times 2}$$",
        r"\boxed{\uparrow \uparrow \leftarrow \downarrow \downarrow}",
        "The board:\n```\n#####\n#@$.#\n```\nMoves:\n```text\nUULDD\n```\nThe box is right on its goal.",
        '```json\n["up", "up", "left", "down", "down"]\n```',
        "```UULDD```",
        "UULDD<|im_end|>\n<|endoftext|>",
        "<s>UULDD</s><pad>",
        "<|im_start|>user\nAnswer: R<|im_end|>\n<|im_start|>assistant\nUULDD<|im_end|>",
        "<|channel|>analysis<|message|>R<|end|><|start|>assistant<|channel|>final<|message|>UULDD<|return|>",
        "<action>Up</action><action>Up</action> <action>Left, Down, Down</action>",
        "[w] [w] [a] [s] [s]",
        "[u] [u] [l] [d] [d]",
        [{"role": "user", "content": "R"}, {"role": "assistant", "content": "<answer>UULDD</answer>"}],
        {"role": "assistant", "content": [{"type": "text", "text": "UULDD"}], "reasoning_content": "R"},
        "After some thought, **UULDD** is what I suggest.",
        "I go **Up** twice, then **Left**, then **Down** twice.",
        "**Final answer:** `UULDD`",
        "**Answer**\n\nUULDD",
        "1. Up\n2. Up\n3. Left\n4. Down\n5. Down",
        "Here it is: 1) up 2) up 3) left 4) down 5) down",
        "Step 1: Move up twice\nStep 2: Move left\nStep 3: Push down 2 times\n\nThat solves it.",
        "Moves:\n- **Up** (2)\n- Left - to get round the wall\n- Down (onto the goal)\n- Down: done",
        "Up\nUp\nLeft\nDown\nDown",
        "Up x2, Left, Down x2",
        "Up\u00d72 Left Down\u00d72",
        "2x Up, 1x Left, 2x Down",
        "2U1L2D",
        "U2 L1 D2",
        "two steps up, one left, down two",
        "↑↑←↓↓",
        "The moves are ⬆️ ⬆️ ⬅️ ⬇️ ⬇️.",
        "Up → Up → Left → Down → Down",
        "up -> up -> left -> down -> down",
        "The answer is UULDD.",
        "The box is left of the goal. The shortest possible solution is Up, Up, Left, Down, Down (5 moves).",
        "The solution is up, up, left, down and down. The last step pushes the box down.",
        "I would go up twice, then left, and finally down twice.",
        "First, move up twice. Then move left. Finally, push the box down twice.",
        "The box has to go right. Up, Up, Left, Down, Down.",
        "Answer: RRD. That is wrong. Answer: UULDD",
        "UULDD solves it.",
        "The box can't go right, so the answer is UULDD.",
        "Here is your solution: UULDD",
        "Okay, let me think.\nRight.\nSo I will play UULDD to win.",
    ],
)
def test_an_answer_is_found(text):
    assert found(text) == "uuldd"


@pytest.mark.parametrize(
    "text",
    [
        None,
        float("nan"),
        "<|channel|>analysis<|message|>The answer is UULDD.",
        [{"role": "assistant", "content": None}],
        "",
        "I give up.",
        "You are right.",
        "Your answer is right.",
        "This is dull.",
        "I'd rather not.",
        "The box is stuck on the left.",
        "There are no moves left.",
        "I have 3 moves left.",
        "Right. I do not know.",
        "Should I go up, left?",
        "Either Up, Left or Down, Right.",
        "The valid moves are: Up, Down, Left, Right.",
        "The available actions are:\n- Up\n- Down\n- Left\n- Right",
        "I cannot move up, down, left and right.",
        "The answer is not UULDD.",
        "Answer: UULDD. No, that is wrong.",
        "<think>Maybe UULDD. The answer is UULDD.",
        "<think>The answer is UULDD.</think> Sorry.",
        "UULDD. <answer>I do not know</answer>",
        "<answer>Up, Jump, Left</answer>",
        r"\boxed{UUL",
        "```\nUUL",
        "1. Up\n2. Walk round to the right side\n3. Left",
        "Move up. Then shove it to the left wall. Then down.",
        "Move up twice. Then keep to the left of it.",
        "U3R",
        "Up x999999999999",
        "The answer is 42.",
        "The **left** box is stuck.",
    ],
)
def test_nothing_is_guessed(text):
    assert found(text) is None


def test_extracted_steps_are_played_by_the_environment():
    assert (
        found("So the actions are [0, 0, 3].", env="jumanji")
        == found("<answer>003</answer>", actions="jumanji")
        == "uul"
    )
    assert found("Answer: Up x2", env="gym-sokoban") == "uu"
    assert found("</think><answer>Up || jump || Left</answer>", env="ragen") == "ul"
    assert found("Answer: up, push left, move up", env="lmgame-bench") == "uu"
    assert found("Do not know. Let us see.", env="reasoning-gym") is None


def test_a_d_in_brackets_is_textarenas():
    assert found("[d]") == "r"


def test_a_chat_or_an_end_token_needs_no_extraction():
    answers = [[{"role": "assistant", "content": "<answer>R</answer>"}], "R<|im_end|>"]
    assert [grade.solved for grade in minpush.grade_many([ROOM] * 2, answers)] == [True, True]
    assert all(minpush.grade(ROOM, answer) for answer in answers)


@pytest.mark.parametrize("answer", [7, b"R", {"answer": "R"}, [["R"]], [1, "R"], [0.5], [{"role": "user"}]])
@pytest.mark.parametrize("options", [{}, {"extract": True}, {"env": "ragen"}])
def test_what_cannot_be_an_answer_raises(answer, options):
    with pytest.raises(TypeError):
        minpush.grade(ROOM, answer, **options)
    with pytest.raises(TypeError, match=r"answers\[1\]"):
        minpush.grade_many([ROOM] * 2, ["R", answer], **options)


def test_long_hostile_output_has_no_answer():
    for piece in [
        "<answer>",
        "\\boxed{",
        "**",
        "(",
        "1. ",
        "up ?",
        "answer ",
        " ",
        "```",
        "- \n",
        "\\",
        "<action>",
        "<|",
    ]:
        assert found(piece * 30_000 + "?") is None


def test_grade_many_is_grade_for_each():
    answers = ["R", "LRR", "RRU", "LLRR", ["Left", "Right", "Right"], "huh?", None, "R", "R"]
    grades = minpush.grade_many([ROOM] * 7 + ["#@.$ #", None], answers, keep_invalid=True, threads=3)
    assert grades[:4] == [minpush.grade(ROOM, answer) for answer in answers[:4]]
    columns = {name: column.tolist() for name, column in grades.columns("g_").items()}
    assert columns["g_verdict"][4:] == ["solved", "unparseable", "unparseable", "unfinished", "invalid"]
    assert columns["g_lost_at"] == [-1, -1, 2, -1, -1, -1, -1, 0, -1]
    assert columns["g_excess"] == [0, 2, -1, -1, 2, -1, -1, -1, -1]
    assert columns["g_remaining"] == [0, 0, -1, 2, 0, 1, 1, -1, -3]


def test_a_limit_is_not_unsolvable(hard_level):
    assert minpush.grade_many([hard_level], ["u"], node_limit=10).columns()["optimum"].tolist() == [-2]
