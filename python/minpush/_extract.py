"""Finds the steps in a model's raw output.

A passage counts only if every word of it is a step, a count or a filler, so an answer is never read
in part. Where there are several, the last one stands.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ._phrases import FILLERS, MOTIONS, TOKEN, Step, is_step_token, read_phrase
from ._replies import without_tokens

THOUGHT = re.compile(r"<(?:think|thinking|reasoning)>", re.I)
THOUGHT_END = re.compile(r"</(?:think|thinking|reasoning)>", re.I)
TAG = re.compile(r"<(?:final_)?(?:answer|solution)>", re.I)
TAG_END = re.compile(r"</(?:final_)?(?:answer|solution)>", re.I)
ACTION = re.compile(r"<actions?>([^<]*)</actions?>", re.I)
ACTIONS = re.compile(rf"(?:{ACTION.pattern}[\s,]*)+", re.I)
# TextArena's steps. In its spelling `d` is right.
KEY = re.compile(r"\[([wasd])\]", re.I)
WAY_OF_KEY = {"w": "up", "a": "left", "s": "down", "d": "right"}
BOX = re.compile(r"\\(?:boxed|fbox)\s*\{")
FENCE = re.compile(r"```(?:(?![udlr]+\b|up\b|down\b|left\b|right\b)[a-z]+(?=[ \t]*\n))?", re.I)
EMPHASIS = re.compile(r"\*\*([^*\n]+)\*\*|`([^`\n]+)`")
LATEX = [
    (re.compile(r"\\(?:long)?(up|down|left|right)arrow|\\to\b", re.I), None),
    (re.compile(r"\\times\b"), " x"),
    (re.compile(r"\\(?:(?:text|math)[a-z]*|q?quad|left|right)\b|\\[][(),;! \\]|[${}]"), " "),
]
ARROW_OF = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
NUMBERED = re.compile(r"(?<!\S)(?:(?:step|move) )?(\d{1,4})[.):](?=\s)", re.I)
BULLET = re.compile(r"\s*[-*•+]\s+")
REMARK = re.compile(r"\((?![^()]{0,3}\d)[^()]*\)|(?:\s[-\u2013\u2014#]\s|:|\s(?:to|so)\s).*")
SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
LABEL = re.compile(
    r"(?:[:=]|\b(?:answer|solution|moves?|actions?|steps|sequence|path|plan)\b[^.]{0,40}\b(?:is|are|be))\W*$",
    re.I,
)
INTENT = re.compile(r"\b(?:I|we|let's|let me|just|simply|player|by)\b", re.I)
DOUBT = re.compile(
    r"n['\u2019]t\b|\b(?:not|no|cannot|never|unable|impossible|if|whether|either|or|maybe|fails?|tried|wrong"
    r"|valid|legal|available|possible|allowed|options|example|e\.g|your \w+ is|gave|give up|giving)\b",
    re.I,
)
CONCLUSION = re.compile(r"\b(?:so|therefore|thus|hence)\b|;", re.I)
NO_DOUBT = re.compile(r"\b(?:shortest|fewest|best|one|a) (?:possible|valid|legal)\b", re.I)
CLOSING = re.compile(
    r"\W*$|\W*\d+ (?:moves|steps|pushes)|\W*(?:which|to (?:solve|win|finish|get|put|reach)|solves?|works"
    r"|should|will|is the|does it|in \d+"
    r"|(?:the|it|that|this|we|you)\b.*\b(?:done|solved|solves|goal|target))\b",
    re.I,
)
SEQUEL = re.compile(r"\W*(?:and|then|next|finally|lastly|after)\b", re.I)
RETRACTION = re.compile(
    r"\b(?:that|this|it)(?: is|'s| was) (?:wrong|incorrect)|\b(?:that|this|it) (?:fails|does not work"
    r"|doesn't work)|\bI (?:cannot|can't|could not|couldn't) (?:solve|find)|\bI give up",
    re.I,
)
WAY = re.compile(r"\b(?:up|down|left|right)\b", re.I)


@dataclass
class Passage:
    """A sentence, a list or a fenced block, and its steps if it is an answer."""

    text: str
    steps: list[Step] | None = None
    # Set off by a label or by markup, so that prose after it does not put it in doubt.
    is_marked: bool = False
    is_bare: bool = False


def extract(text: str, numbers: bool) -> list[Step] | None:
    """The answer's steps, or `None`. With `numbers`, actions may be digits."""
    text = THOUGHT.split(THOUGHT_END.split(without_tokens(text))[-1])[0]
    if len(tagged := TAG.split(text)) > 1:
        text = TAG_END.split(tagged[-1])[0]
    if runs := [run[0] for run in ACTIONS.finditer(text)]:
        text = ", ".join(ACTION.findall(runs[-1]))
    if not re.search(r"\[[ulr]\]", text, re.I):
        text = KEY.sub(lambda key: f"[{WAY_OF_KEY[key[1].lower()]}]", text)
    if len(boxed := BOX.split(text)) > 1:
        text = _braced(boxed[-1])
    for pattern, plain in LATEX:
        text = pattern.sub(plain or (lambda arrow: ARROW_OF[(arrow[1] or "right").lower()]), text)
    return _last_answer(list(_passages(text, numbers)))


def _braced(text: str) -> str:
    """What comes before the brace that closes an open one. Without that, the text was cut off."""
    depth = 1
    for brace in re.finditer("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return text[: brace.start()]
    return ""


def _last_answer(passages: list[Passage]) -> list[Step] | None:
    answer: list[Step] | None = None
    is_marked, before = False, None
    for index, passage in enumerate(passages):
        steps, follows_steps = passage.steps, before is not None and before.steps is not None
        is_sequel = bool(SEQUEL.match(passage.text)) and not passage.is_marked
        is_continued = index + 1 < len(passages) and passages[index + 1].steps is not None
        if steps is None:
            # An answer that goes on in other words, or is taken back, is no answer.
            goes_on = WAY.search(passage.text) and (not is_marked or (follows_steps and is_sequel))
            if goes_on or RETRACTION.search(passage.text):
                answer, is_marked = None, False
        elif before and follows_steps and (is_sequel or (passage.is_bare and before.is_bare)):
            if answer is not None:
                answer += steps
        elif before and before.text.endswith(":") and DOUBT.search(NO_DOUBT.sub("", before.text)):
            passage.steps = None
        elif before and is_sequel and WAY.search(before.text):
            answer, is_marked = None, False
        elif passage.is_marked or (passage.is_bare and (len(steps) > 1 or index == len(passages) - 1)):
            answer, is_marked = steps, True
        elif not is_marked and (not passage.is_bare or len(passage.text.split()) > 1 or is_continued):
            answer, is_marked = steps, bool(before and before.text.endswith(":"))
        before = passage
    return answer


def _passages(text: str, numbers: bool) -> Iterator[Passage]:
    parts = FENCE.split(text)
    for index, part in enumerate(parts):
        if index % 2 == 0:
            yield from _blocks(part, numbers)
        else:
            is_closed = index + 1 < len(parts)
            yield Passage("", _last_answer(list(_blocks(part, numbers))) if is_closed else None, True)


def _blocks(text: str, numbers: bool) -> Iterator[Passage]:
    items: list[str] = []
    for line in [*filter(str.strip, _bulleted(text).splitlines()), ""]:
        if bullet := BULLET.match(line):
            items.append(line[bullet.end() :])
            continue
        if items:
            read = [_item(item, numbers) for item in items]
            steps = [step for item in read for step in item or ()] if all(read) else None
            yield Passage(" ".join(items), steps, steps is not None)
            items = []
        yield from (_sentence(part, numbers) for part in SENTENCE_END.split(line.strip()) if part)


def _bulleted(text: str) -> str:
    """Turns the numbers of a list, which may run on in one line, into bullets."""
    last = 0

    def bullet(marker: re.Match[str]) -> str:
        nonlocal last
        starts_line = text[max(marker.start() - 1, 0) : marker.start()] in ("", "\n")
        has_second = marker[1] == "1" and re.search(r"\s2[.):]\s", text[marker.end() : marker.end() + 99])
        if not (starts_line or has_second or int(marker[1]) == last + 1 > 1):
            return marker[0]
        last = int(marker[1])
        return "\n- "

    return NUMBERED.sub(bullet, text)


def _item(text: str, numbers: bool) -> list[Step] | None:
    text = text.replace("**", "")
    return read_phrase(text, numbers) or read_phrase(REMARK.sub("", text), numbers)


def _sentence(text: str, numbers: bool) -> Passage:
    plain = text.replace("**", "").replace("`", "").strip()
    if text.endswith("?"):
        return Passage(plain)
    if steps := read_phrase(plain, numbers):
        return Passage(plain, steps, is_bare=True)
    if (passage := _led_in(plain, numbers)).steps:
        return passage
    stressed = [steps for span in EMPHASIS.findall(text) if (steps := read_phrase("".join(span), numbers))]
    # One stressed word is more often a direction in an argument than an answer.
    if len(stressed) == 1 and len(stressed[0]) > 1 and not DOUBT.search(NO_DOUBT.sub("", plain)):
        return Passage(plain, stressed[0], True)
    return Passage(plain)


def _led_in(text: str, numbers: bool) -> Passage:
    """A sentence whose last steps stand between a lead-in and a closing remark."""
    tokens = list(TOKEN.finditer(text))
    is_part = [is_step_token(token) or token[0].lower() in FILLERS for token in tokens]
    kinds = ("word", "letters", "arrow", "number") if numbers else ("word", "letters", "arrow")
    last = next((at for at in reversed(range(len(tokens))) if tokens[at].lastgroup in kinds), None)
    if last is None:
        return Passage(text)
    first = last
    while first > 0 and is_part[first - 1]:
        first -= 1
    while last + 1 < len(tokens) and is_part[last + 1] and not CLOSING.match(text, tokens[last].end()):
        last += 1
    start, end = tokens[first].start(), tokens[last].end()
    lead, phrase, closing = text[:start], text[start:end], text[end:]
    steps = read_phrase(phrase, numbers)
    is_doubted = DOUBT.search(NO_DOUBT.sub("", f"{CONCLUSION.split(lead)[-1]} {closing}"))
    if not steps or is_doubted or not CLOSING.match(closing):
        return Passage(text)
    if LABEL.search(lead[-99:]):
        return Passage(text, steps, True)
    is_motion = any(token[0].lower() in MOTIONS for token in tokens[first:last]) and INTENT.search(lead)
    is_word = len(phrase.split()) == 1 and phrase.isalpha() and not phrase.isupper()
    is_plain = (len(steps) > 1 and not is_word) or is_motion
    is_numeric = isinstance(steps[0], int) and "," not in phrase
    return Passage(text, steps if is_plain and not is_numeric and not WAY.search(lead) else None)
