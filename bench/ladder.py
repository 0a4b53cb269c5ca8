#!/usr/bin/env python3
"""Runs packs level by level, and counts what is settled within each time.

Each result is appended to the log as it comes, so a run can be stopped and resumed. A level is skipped
if the log has it settled on as many threads or fewer, or tried on as many for as long. So a longer run
with the same log tries only what the shorter ones left. Settled means solved for `any`, and else proven.
The objective `first` is the default one, stopped at its first solution.
"""

import argparse
import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from pathlib import Path

from pack import MINPUSH, Board, Result, checked_result, read_boards, run_level

TIMES = (0.1, 1, 10, 60, 600)


@dataclass(frozen=True)
class Job:
    solver: str
    objective: str
    pack: str
    level: int
    turn: int


@dataclass
class Entry:
    job: Job
    threads: int
    time_limit: float
    result: Result

    def is_settled(self, within: float) -> bool:
        done = self.result.status in ("optimal", "unsolvable")
        done |= self.job.objective in ("any", "first") and self.result.status == "solved"
        return done and (self.result.seconds or 0) <= within

    def spares(self, threads: int, time_limit: float) -> bool:
        tried = self.threads == threads and self.time_limit >= time_limit
        return tried or (self.threads <= threads and self.is_settled(time_limit))


def read_log(log: Path) -> list[Entry]:
    lines = map(json.loads, log.read_text().splitlines() if log.exists() else [])
    return [Entry(Job(**x["job"]), x["threads"], x["time_limit"], Result(**x["result"])) for x in lines]


def turned(board: Board, turn: int) -> Board:
    """One of the eight orientations."""
    rows = [row.ljust(max(map(len, board))) for row in board]
    rows = list(map("".join, zip(*rows, strict=True))) if turn & 4 else rows
    return [row[:: -1 if turn & 1 else 1].rstrip() for row in rows[:: -1 if turn & 2 else 1]]


def run_to_first_solution(command: list[str], text: str) -> str:
    command, pipe = [*command, "--progress", "json"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as run:
        assert run.stdin and run.stdout and run.stderr
        run.stdin.write(text)
        run.stdin.close()
        if any(json.loads(line).get("pushes") is not None for line in run.stderr):
            run.send_signal(signal.SIGINT)
        return run.stdout.read()


def attempt(options: argparse.Namespace, job: Job, board: Board) -> Entry:
    if options.peer:
        result = run_level(options.peer[1], board, options.time_limit)
    else:
        command = [options.minpush, "solve", "--format", "json"]
        command += ["--threads", str(options.threads), "--time-limit", str(options.time_limit)]
        text, started = "\n".join(board), time.perf_counter()
        if options.objective == "first":
            output = run_to_first_solution(command, text)
        else:
            command += ["--objective", options.objective]
            done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=False)
            output = done.stdout
        seconds = time.perf_counter() - started
        result = checked_result(board, output)
        result.seconds = seconds
    return Entry(job, options.threads, options.time_limit, result)


def print_table(entries: list[Entry], time_limit: float) -> None:
    times = [*(limit for limit in TIMES if limit < time_limit), time_limit]
    print("| Set | Levels |", *(f"{limit:g} s |" for limit in times))
    print("|---" + "|--:" * (1 + len(times)) + "|")
    for pack in [*dict.fromkeys(entry.job.pack for entry in entries), "All"]:
        own = [entry for entry in entries if pack in (entry.job.pack, "All")]
        counts = [len({entry.job for entry in own if entry.is_settled(limit)}) for limit in times]
        print(f"| {pack} |", *(f"{count:,} |" for count in [len({entry.job for entry in own}), *counts]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("log", type=Path)
    parser.add_argument("packs", nargs="+", type=Path)
    parser.add_argument("--level", type=int, nargs="+", help="only the levels with these numbers")
    parser.add_argument("--objective", default="pushes")
    parser.add_argument("--time-limit", type=float, default=10, help="seconds a level")
    parser.add_argument("--threads", type=int, default=1, help="for each level")
    parser.add_argument("--jobs", type=int, default=1, help="levels at a time")
    parser.add_argument("--turn", type=int, choices=range(8), default=0, help="an orientation")
    parser.add_argument("--minpush", default=MINPUSH)
    parser.add_argument(
        "--peer", nargs=2, metavar=("NAME", "COMMAND"), help="in place of minpush; see pack.py"
    )
    options = parser.parse_args()

    solver = options.peer[0] if options.peer else "minpush"
    boards = {
        Job(solver, options.objective, pack.stem, number, options.turn): turned(board, options.turn)
        for pack in options.packs
        for number, board in enumerate(read_boards(options.minpush, [str(pack)]), 1)
        if options.level is None or number in options.level
    }
    spared = {
        entry.job for entry in read_log(options.log) if entry.spares(options.threads, options.time_limit)
    }
    pool = ThreadPoolExecutor(options.jobs)
    runs = [pool.submit(attempt, options, job, board) for job, board in boards.items() if job not in spared]
    try:
        for run in as_completed(runs):
            with options.log.open("a") as log:
                print(json.dumps(asdict(run.result())), file=log)
    except KeyboardInterrupt:
        sys.exit("stopped; the same command goes on from here")
    finally:
        pool.shutdown(cancel_futures=True)
    entries = [entry for entry in read_log(options.log) if entry.job in boards]
    print_table([entry for entry in entries if entry.threads <= options.threads], options.time_limit)


if __name__ == "__main__":
    main()
