"""How each environment reads an answer, ends an episode and rewards it.

Answers become *codes*, which extend gym-sokoban's actions: 0 waits, and then each four are up, down,
left and right: 1 to 4 walk or push, 5 to 8 only walk, and 9 to 12 only push.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ._errors import Error
from ._phrases import WORDS, Step, Way

WAIT, EITHER, ONLY_WALK, ONLY_PUSH = 0, 1, 5, 9
OTHER_GAMES = re.compile("FixedTargets?|PushAndPull|TwoPlayer")
SEPARATOR = re.compile(r"\|\||[,;\n]")
ANSWER = re.compile(r"</think>\s*<answer>")
RAGEN_TOKENS = re.compile(r"</?(?:think|answer)>|<\|im_(?:start|end)\|>")


class OtherGameError(Error):
    """An input from one of gym-sokoban's other games."""


def refuse_other_games(name: str) -> None:
    if game := OTHER_GAMES.search(name):
        raise OtherGameError(f"gym-sokoban's {game[0]} is another game, whose rules minpush does not play")


def _words(reply: str, separator: str, opens_thought: bool) -> list[str]:
    """The actions between the answer tags that follow the first thought. Without those, none is played."""
    _, opened, rest = ("<think>" * opens_thought + reply).partition("<think>")
    start = ANSWER.search(rest)
    inside, closed, _ = rest[start.end() :].partition("</answer>") if start else ("", "", "")
    parts = inside.split(separator) if opened and closed else []
    return [word for part in parts if (word := part.strip().lower())]


def _ragen(reply: str) -> list[int]:
    # RAGEN's prompt ends with the tag that opens the thought.
    words = (RAGEN_TOKENS.sub("", word).strip() for word in _words(reply, "||", True))
    return _ragen_actions(list(words))


def _ragen_actions(words: list[str]) -> list[int]:
    return [EITHER + WORDS.index(word) for word in words if word in WORDS]


def _vagen(reply: str) -> list[int]:
    return _vagen_actions(_words(reply, ",", False))


def _vagen_actions(words: list[str]) -> list[int]:
    return _ragen_actions(list(takewhile(WORDS.__contains__, words)))


def _reasoning_gym(text: str) -> list[int]:
    return [EITHER + "UDLR".index(letter) for letter in re.findall("[UDLR]", text)]


LMGAME_WORDS = {"no_op": WAIT, "no operation": WAIT, "skip": WAIT} | {
    verb + word: kind + direction
    for verb, kind in (("", ONLY_WALK), ("push ", ONLY_PUSH))
    for direction, word in enumerate(WORDS)
}


def _lmgame(text: str) -> list[int]:
    """An unknown action costs a step, as a wait does."""
    words = [word for part in SEPARATOR.split(text) if (word := part.strip(" \t\r[]'\"").lower())]
    is_answer = any(word.removeprefix("move ") in LMGAME_WORDS for word in words)
    return _lmgame_actions(words) if is_answer else []


def _lmgame_actions(words: list[str]) -> list[int]:
    return [LMGAME_WORDS.get(word, WAIT) for word in words]


@dataclass(frozen=True)
class Environment:
    name: str
    # The code of each action's number.
    numbers: dict[int, int]
    max_steps: int | None
    read_text: Callable[[str], list[int]] | None = None
    # Reads actions that are given one by one, where that differs from reading them joined.
    read_words: Callable[[list[str]], list[int]] | None = None
    # Whether `read_text` takes a model's whole reply.
    reads_replies: bool = False
    ends_at_win: bool = True
    # So many steps in a row that change nothing end the episode. The first step is never one of them.
    patience: int | None = None
    # Rewards each step and each box, and not the win alone.
    is_dense: bool = True
    # gym-sokoban starts its count of boxes on goals at 0, whatever the level shows.
    counts_from_zero: bool = False

    def read(self, answer: str | list[Any]) -> list[int]:
        """The codes of an answer in this environment's own spelling."""
        if not isinstance(answer, str):
            if not any(isinstance(action, str) for action in answer):
                return self.of_steps([int(action) for action in answer])
            if self.read_words and not all(map(str.isdecimal, answer)):
                return self.read_words([action.strip().lower() for action in answer])
            answer = " || ".join(answer)
        numbers = re.split(r"[\s,;|\[\]()]+", answer.strip(" \t\r\n,[]()"))
        if self.numbers and all(word.isascii() and word.isdigit() for word in numbers):
            digits = list(numbers[0]) if len(numbers) == 1 else numbers
            return self.of_steps([int(word[:9]) for word in digits])
        # Nothing but directions is a list of actions, as `Result.actions` spells it, and no reply.
        words = [word for part in SEPARATOR.split(answer) if (word := part.strip().lower())]
        if self.read_words and set(words) <= set(WORDS):
            return self.read_words(words)
        if self.read_text is None:
            raise Error(f"{self.name} takes numbers, and the answer holds other text")
        return self.read_text(answer)

    def of_steps(self, steps: list[Step]) -> list[int]:
        return [self._code(number, step) for number, step in enumerate(steps, 1)]

    def _code(self, number: int, step: Step) -> int:
        if isinstance(step, Way):
            if self.name != "lmgame-bench" or step.pushes is None:
                return EITHER + step.direction
            return (ONLY_PUSH if step.pushes else ONLY_WALK) + step.direction
        if step in self.numbers:
            return self.numbers[step]
        if self.name == "gym-sokoban" and 9 <= step <= 16:
            raise OtherGameError(
                f"action {number} is {step}, which only gym-sokoban's PushAndPull and TwoPlayer have; "
                "those are other games, whose rules minpush does not play"
            )
        known = f"{min(self.numbers)} to {max(self.numbers)}" if self.numbers else "letters"
        raise Error(f"action {number} is {step}, but the {self.name} actions are {known}")

    def reward(self, steps: int, filled: list[int], is_solved: bool) -> float:
        """The episode's return, from the boxes on goals at the start, after one step and at the end."""
        if not self.is_dense:
            return float(is_solved)
        if steps == 0:
            return 0.0
        start, first, end = filled
        gained = min(first, 1) + end - first if self.counts_from_zero else end - start
        return (10 * gained + 100 * is_solved - steps) / 10


FOUR = {code: code for code in range(EITHER, ONLY_WALK)}
WALKS = {code: code for code in (WAIT, *range(ONLY_WALK, ONLY_PUSH))}
PUSHES = {1 + direction: ONLY_PUSH + direction for direction in range(4)}
ENVIRONMENTS = {
    environment.name: environment
    for environment in (
        Environment("gym-sokoban", FOUR | WALKS, 120, counts_from_zero=True),
        Environment("jumanji", {0: 1, 1: 4, 2: 2, 3: 3}, 120),
        Environment("reasoning-gym", {}, None, _reasoning_gym, None, True, ends_at_win=False, is_dense=False),
        Environment("ragen", FOUR, 100, _ragen, _ragen_actions, True, counts_from_zero=True),
        Environment("vagen", FOUR, None, _vagen, _vagen_actions, True, is_dense=False),
        Environment("lmgame-bench", PUSHES | WALKS, 200, _lmgame, _lmgame_actions, patience=5),
    )
}


def environment(name: str) -> Environment:
    refuse_other_games(str(name))
    if (found := ENVIRONMENTS.get(str(name).lower().replace("_", "-"))) is None:
        raise Error(f"env must be one of {', '.join(ENVIRONMENTS)}, not {name!r}")
    return found
