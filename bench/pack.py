#!/usr/bin/env python3
"""Runs a pack through minpush and through peers, checks every answer, and prints the figures.

A peer is a command for one level. In it, {file} stands for an XSB file with that level alone, in an
empty folder that is also the working directory. Its solution is the last LURD text that solves the
level, in its output or in any file that it wrote. It is stopped from outside at the time limit.

A batch peer is a command that runs once. It reads one level a line, rows joined by "/" with "-" for
floor, and prints "PUSHES MOVES" for each, or "-1 -1", or "? ?". Its counts are taken as optimal.
"""

import argparse
import contextlib
import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

Board = list[str]
MINPUSH = str(Path(__file__).parent.parent / "target/release/minpush")
STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


@dataclass
class Result:
    status: str = "unknown"
    pushes: int | None = None
    moves: int | None = None
    seconds: float | None = None
    nodes: int | None = None
    lower_bound: int | None = None

    def count(self, objective: str) -> int | None:
        return self.moves if objective.startswith("moves") else self.pushes


@dataclass
class Run:
    name: str
    results: list[Result]
    seconds: float


def replay(board: Board, lurd: str) -> tuple[int, int] | None:
    """The pushes and moves of a solution, or None if it does not solve the board."""

    def cells(letters: str) -> set[tuple[int, int]]:
        return {(r, c) for r, row in enumerate(board) for c, x in enumerate(row) if x in letters}

    floor, boxes, (player,), pushes = cells(" @+$*."), cells("$*"), cells("@+"), 0
    for letter in lurd.lower():
        down, right = STEPS[letter]
        player = (player[0] + down, player[1] + right)
        beyond = (player[0] + down, player[1] + right)
        if player not in floor or (player in boxes and (beyond not in floor or beyond in boxes)):
            return None
        if player in boxes:
            boxes ^= {player, beyond}
            pushes += 1
    return (pushes, len(lurd)) if boxes == cells(".*+") else None


def selection(options: argparse.Namespace) -> list[str]:
    return [*options.packs, *(["--level", options.level] if options.level else [])]


def read_boards(minpush: str, arguments: list[str]) -> list[Board]:
    command = [minpush, "convert", *arguments, "--to", "xsb"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    blocks = re.findall(r"(?m)(?:^ *[#*][ #@+$*.]*\n)+", text)
    return [block.splitlines() for block in blocks if re.search("[@+]", block)]


def checked_result(board: Board, line: str) -> Result:
    """A line of minpush's JSON, once its solution has been replayed."""
    fields = json.loads(line)
    result = Result(**{name: fields[name] for name in Result.__dataclass_fields__})
    if fields["solution"] is not None and replay(board, fields["solution"]) != (result.pushes, result.moves):
        sys.exit(f"minpush's solution fails its replay: {line}")
    return result


def run_minpush(options: argparse.Namespace, boards: list[Board]) -> Run:
    command = [options.minpush, "solve", *selection(options), "--format", "json"]
    command += ["--objective", options.objective, "--threads", str(options.threads)]
    command += ["--time-limit", str(options.time_limit)]
    started = time.perf_counter()
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout
    seconds = time.perf_counter() - started
    results = [checked_result(board, line) for board, line in zip(boards, output.splitlines(), strict=True)]
    return Run("minpush", results, seconds)


def run_level(command: str, board: Board, time_limit: float, given: str | None = None) -> Result:
    """With a `given` solution in its file, the peer's is the one with the fewest moves."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "level.xsb").write_text(
            "\n".join([*board, *(["", "Solution", given] if given else [])]) + "\n"
        )
        with Path(folder, "output").open("wb") as output:
            started = time.perf_counter()
            peer = subprocess.Popen(
                command.replace("{file}", "level.xsb"),
                shell=True,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            with contextlib.suppress(subprocess.TimeoutExpired):
                peer.wait(time_limit)
            seconds = time.perf_counter() - started
            with contextlib.suppress(ProcessLookupError):
                os.killpg(peer.pid, signal.SIGKILL)
            peer.wait()
        files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        text = "\n".join(path.read_text("latin-1") for path in files)
    games = (replay(board, "".join(it.split())) for it in re.findall(r"(?im)(?:^[lurd]+\n?)+$", text))
    solutions = [counts for counts in games if counts]
    if not solutions:
        return Result(seconds=seconds)
    return Result("solved", *(min(solutions, key=lambda it: it[1]) if given else solutions[-1]), seconds)


def run_peer(name: str, command: str, boards: list[Board], time_limit: float) -> Run:
    results = [run_level(command, board, time_limit) for board in boards]
    return Run(name, results, sum(result.seconds or 0 for result in results))


def run_batch_peer(name: str, command: str, boards: list[Board]) -> Run:
    lines = "".join("/".join(board).replace(" ", "-") + "\n" for board in boards)
    started = time.perf_counter()
    done = subprocess.run(command, shell=True, input=lines, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - started
    known = {"? ?": Result(), "-1 -1": Result("unsolvable")}
    results = []
    for _, line in zip(boards, done.stdout.splitlines(), strict=True):
        if line in known:
            results.append(known[line])
        else:
            pushes, moves = line.split()
            results.append(Result("optimal", int(pushes), int(moves)))
    return Run(name, results, seconds)


def contradicts(claim: Result, other: Result, objective: str) -> bool:
    """Whether the other's solution refutes this claim."""
    found = other.count(objective)
    bound = claim.count(objective) if claim.status == "optimal" else claim.lower_bound
    return found is not None and (claim.status == "unsolvable" or found < (bound or 0))


def summarise(run: Run) -> str:
    solved = [result for result in run.results if result.pushes is not None]
    proven = sum(result.status in ("optimal", "unsolvable") for result in run.results)
    text = f"{run.name}: {len(solved)} of {len(run.results)} solved, {proven} proven, {run.seconds:.3f} s"
    if times := [result.seconds for result in solved if result.seconds is not None]:
        text += f", median {statistics.median(times):.4f} s"
    if nodes := sum(result.nodes or 0 for result in run.results):
        text += f", {nodes} nodes"
    return text


def compare(ours: Run, peer: Run, objective: str) -> bool:
    """Prints how a peer compares, and tells whether the two agree."""
    pairs = list(enumerate(zip(ours.results, peer.results, strict=True), 1))
    counts = {number: (a.count(objective), b.count(objective)) for number, (a, b) in pairs}
    both = [(a, b) for a, b in counts.values() if a is not None and b is not None]
    print(f"  {peer.seconds / ours.seconds:.1f} times minpush's time")
    if theirs := sum(b for _, b in both):
        own = sum(a for a, _ in both)
        print(f"  on the {len(both)} that both solve: minpush {own}, peer {theirs} ({own / theirs - 1:+.1%})")
    print(f"  only the peer solves: {[n for n, (a, b) in counts.items() if a is None and b is not None]}")
    wrong = [n for n, (a, b) in pairs if contradicts(a, b, objective) or contradicts(b, a, objective)]
    if wrong:
        print(f"  CONTRADICTION on: {wrong}")
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", nargs="+")
    parser.add_argument("--level", help="as for minpush solve")
    parser.add_argument("--objective", default="pushes")
    parser.add_argument("--time-limit", type=float, default=10, help="seconds a level")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--minpush", default=MINPUSH)
    for flag in ("--peer", "--batch-peer"):
        parser.add_argument(flag, nargs=2, action="append", default=[], metavar=("NAME", "COMMAND"))
    options = parser.parse_args()

    boards = read_boards(options.minpush, selection(options))
    ours = run_minpush(options, boards)
    print(summarise(ours), flush=True)
    peers = [run_peer(name, command, boards, options.time_limit) for name, command in options.peer]
    peers += [run_batch_peer(name, command, boards) for name, command in options.batch_peer]
    agreed = True
    for peer in peers:
        print(summarise(peer))
        agreed &= compare(ours, peer, options.objective)
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
