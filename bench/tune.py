#!/usr/bin/env python3
"""Measures and tunes the search's settings, by counted work in place of time.

It builds its own copy of the command under target/tuning. There a second is 50 million steps of one
worker, and several threads are workers that take turns. So each run gives the same figures on any machine.

    tune.py PACK... --with relay=0 --with leader=2,gap=20    compare settings with the usual ones
    tune.py PACK... --threads 1 2 8 64                       simulate more workers
    tune.py PACK... --tune relay.0=4 patience=400            double and halve each while that gains

With `--minpush` and the ordinary build, seconds and threads are real. `--slices 5` then measures what it
costs to stop every five seconds, and go on from a checkpoint.

A search's setting is its prior; `relay.0` to `relay.4` are those for one kind of level. A rule or a bound is
off at 0. The score is the geometric mean of the seconds, where a level that is not settled counts as `--late`
times the limit. Tune on other levels than those that you report.
"""

import argparse
import hashlib
import json
import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from ladder import turned
from pack import Board, read_boards

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "target/tuning"
# Less than this is setting up, which no setting changes.
LEAST_SECONDS = 0.02

Answer = dict[str, Any]


def build() -> Path:
    command = ["cargo", "build", "--quiet", "--release", "-p", "minpush-cli", "--target-dir", str(TARGET)]
    command += ["--config", "target.'cfg(all())'.rustflags = ['--cfg', 'minpush_tuning']"]
    subprocess.run(command, cwd=ROOT, check=True)
    return TARGET / "release/minpush"


def solve(command: list[str], board: str, settings: str) -> Answer:
    environment = {**os.environ, "MINPUSH_SETTINGS": settings}
    done = subprocess.run(
        command, input=board, env=environment, stdout=subprocess.PIPE, text=True, check=False
    )
    return dict(json.loads(done.stdout))


@dataclass
class Trial:
    minpush: Path
    boards: list[Board]
    options: argparse.Namespace

    def __post_init__(self) -> None:
        """Answers are kept as they come, for as long as the build is the same."""
        TARGET.mkdir(parents=True, exist_ok=True)
        self.log = TARGET / f"{hashlib.sha256(self.minpush.read_bytes()).hexdigest()[:16]}.jsonl"
        self.known = dict(map(json.loads, self.log.read_text().splitlines() if self.log.exists() else []))

    def answer(self, settings: str, threads: int, board: Board, seed: int) -> Answer:
        limit, slices = self.options.time_limit, self.options.slices
        flags = f"--objective {self.options.objective} --time-limit {slices or limit}"
        flags += f" --threads {threads} --seed {seed} --memory-limit {self.options.memory_limit}"
        text = "\n".join(turned(board, seed % 8))
        key = hashlib.sha256(f"{settings} {flags} {text}{limit if slices else ''}".encode()).hexdigest()[:24]
        if key not in self.known:
            with tempfile.TemporaryDirectory() as folder:
                command = [str(self.minpush), "solve", "--format", "json", *flags.split()]
                command += ["--checkpoint", folder] if slices else []
                started, answer = time.perf_counter(), solve(command, text, settings)
                while slices and not self.is_settled(answer) and time.perf_counter() < started + limit:
                    answer = {**solve(command, text, settings), "seconds": time.perf_counter() - started}
            self.known[key] = {**answer, "solution": None}
            with self.log.open("a") as log:
                print(json.dumps([key, self.known[key]]), file=log)
        return dict(self.known[key])

    def is_settled(self, answer: Answer) -> bool:
        return answer["status"] in ("optimal", "unsolvable", "solved" * (self.options.objective == "any"))

    def score(self, settings: str, threads: int) -> float:
        """Prints a row, and gives the score, or with `--lengths` the solutions' mean."""
        runs = [(board, seed) for board in self.boards for seed in self.options.seeds]
        with ThreadPoolExecutor(self.options.jobs) as pool:
            answers = list(pool.map(lambda run: self.answer(settings, threads, *run), runs))
        late = self.options.late * self.options.time_limit
        seconds = geometric_mean(
            max(it["seconds"], LEAST_SECONDS) if self.is_settled(it) else late for it in answers
        )
        first = "moves" if self.options.objective.startswith("moves") else "pushes"
        solved = [answer for answer in answers if answer[first]]
        length = geometric_mean([answer[first] for answer in solved] or [1])
        bound = geometric_mean(answer["lower_bound"] or 1 for answer in answers)
        counts = f"{sum(map(self.is_settled, answers))} | {len(solved)}"
        print(
            f"| {settings or 'usual'} | {threads} | {counts} | {seconds:.3f} | {length:.2f} | {bound:.2f} |",
            flush=True,
        )
        return length if self.options.lengths else seconds

    def tune(self, values: dict[str, int]) -> None:
        def score(values: dict[str, int]) -> float:
            return self.score(",".join(f"{name}={value}" for name, value in values.items()), 1)

        best, untried = score(values), list(values)
        while untried:
            name = untried.pop(0)
            for value in (max(1, values[name] * 2), values[name] // 2):
                if value != values[name] and (tried := score({**values, name: value})) < best * (
                    1 - self.options.margin
                ):
                    best, values[name] = tried, value
                    untried.append(name)
                    break
        print("best:", *(f"{name}={value}" for name, value in values.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", nargs="+")
    parser.add_argument("--level", type=int, nargs="+", help="only the levels with these numbers")
    parser.add_argument("--objective", default="pushes")
    parser.add_argument("--time-limit", type=float, default=3)
    parser.add_argument("--memory-limit", default="8G")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1], help="each also turns the levels")
    parser.add_argument("--threads", type=int, nargs="+", default=[1])
    parser.add_argument("--with", dest="others", action="append", default=[], metavar="SETTINGS")
    parser.add_argument("--tune", nargs="+", metavar="NAME=VALUE")
    parser.add_argument("--lengths", action="store_true", help="tune for short solutions")
    parser.add_argument("--margin", type=float, default=0.03, help="a smaller gain is luck")
    parser.add_argument("--late", type=float, default=3, help="times the limit, for a level not settled")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--minpush", type=Path, help="a copy of that build, or an ordinary one")
    parser.add_argument(
        "--slices", type=float, metavar="SECONDS", help="for each of many runs on a checkpoint"
    )
    options = parser.parse_args()

    minpush = options.minpush or build()
    boards = enumerate(read_boards(str(minpush), options.packs), 1)
    trial = Trial(minpush, [it for number, it in boards if number in (options.level or [number])], options)
    print("| Settings | Workers | Settled | Solved | Score | Length | Bound |\n|---" + "|--:" * 6 + "|")
    if options.tune:
        trial.tune({name: int(value) for name, value in (pair.split("=") for pair in options.tune)})
    for settings in [] if options.tune else ["", *options.others]:
        for threads in options.threads:
            trial.score(settings, threads)


if __name__ == "__main__":
    main()
