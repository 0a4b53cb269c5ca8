#!/usr/bin/env python3
"""Times the one-box engines beside baseline programs, and checks that the answers agree.

A baseline reads grids on standard input, one JSON array of row strings a line. It prints an answer
a line, and the mean microseconds a grid on standard error. Ratios are to the fastest baseline.

Build first: cargo build --release --bins --examples
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "target" / "release"
COUNT = [str(RELEASE / "minpush"), "solve", "--format", "count", "--threads", "1"]
LIBRARY = [str(RELEASE / "examples" / "time_grids")]
WORKLOADS = [("open", 2000), ("far", 2000), ("open", 100_000), ("huge", 1296), ("huge", 4096)]
REPEATS = 5


@dataclass
class Run:
    answers: list[str]
    stderr: str
    seconds: float
    peak_bytes: int


def run(command: list[str], grids: Path) -> Run:
    with (
        grids.open() as stdin,
        tempfile.TemporaryFile("w+") as stdout,
        tempfile.TemporaryFile("w+") as stderr,
    ):
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        if process.returncode != 0:
            sys.exit(f"{shlex.join(command)} failed: {stderr.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Run(stdout.read().split(), stderr.read(), seconds, usage.ru_maxrss * unit)


def median_run(command: list[str], grids: Path) -> Run:
    runs = sorted((run(command, grids) for _ in range(REPEATS)), key=lambda one: one.seconds)
    return runs[REPEATS // 2]


def workload(generator: str, kind: str, size: int) -> Path:
    """A file of grids, made once and kept under target/."""
    path = ROOT / "target" / "bench" / f"{kind}-{size}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        with partial.open("w") as output:
            subprocess.run([*shlex.split(generator), kind, str(size), "1"], stdout=output, check=True)
        partial.rename(path)
    return path


def compare_library(kind: str, grids: Path, baselines: list[str]) -> float:
    """Prints the ratio for `min_push_box`, and gives the fastest baseline's microseconds."""
    ours = median_run([*LIBRARY, "100"], grids)
    times = []
    for baseline in baselines:
        theirs = run(shlex.split(baseline), grids)
        times.append(float(theirs.stderr))
        differ = sum(a != b for a, b in zip(ours.answers, theirs.answers, strict=True))
        print(f"{kind}: {baseline}: {times[-1]:.0f} µs a grid; {differ} answers differ")
    spent = float(ours.stderr)
    print(f"{kind}: min_push_box: {spent:.3f} µs a grid; {min(times) / spent:.0f} times as fast")
    return min(times)


def compare_command(grids: Path, baseline_microseconds: float) -> None:
    command = median_run(COUNT, grids)
    if command.answers != run(LIBRARY, grids).answers:
        sys.exit("the command and the library disagree")
    spent = command.seconds * 1e6 / len(command.answers)
    print(f"open: the command: {spent:.2f} µs a grid; {baseline_microseconds / spent:.0f} times as fast")


def compare_sizes(files: dict[int, Path]) -> None:
    runs = {side: median_run(COUNT, grids) for side, grids in files.items()}
    for side, one in runs.items():
        memory = f"{one.peak_bytes / side**2:.1f} bytes a cell"
        print(f"huge {side}: {one.answers[0]} pushes; {one.seconds:.3f} s; {memory}")
    small, large = min(runs), max(runs)
    ratio = runs[large].seconds / runs[small].seconds
    print(f"huge: {(large / small) ** 2:.1f} times the cells in {ratio:.1f} times the time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("baselines", nargs="*", metavar="BASELINE", help="with none, only make the grids")
    parser.add_argument(
        "--grids",
        default=shlex.quote(str(ROOT.parent / "shared" / "tools" / "grids.py")),
        metavar="COMMAND",
        help="prints grids, given KIND SIZE SEED (default: ../shared/tools/grids.py)",
    )
    arguments = parser.parse_args()
    files = {(kind, size): workload(arguments.grids, kind, size) for kind, size in WORKLOADS}
    if not arguments.baselines:
        return
    # First, because a child's peak memory starts from this process's.
    compare_sizes({size: path for (kind, size), path in files.items() if kind == "huge"})
    fastest = {
        kind: compare_library(kind, files[kind, 2000], arguments.baselines) for kind in ("open", "far")
    }
    compare_command(files["open", 100_000], fastest["open"])


if __name__ == "__main__":
    main()
