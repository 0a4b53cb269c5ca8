#!/usr/bin/env python3
"""Has `minpush improve` and a peer's optimiser shorten the same first solutions by moves, and compares them.

The peer is a command as in pack.py. Its file also holds the first solution. It must stop by itself, and gets
three times the limit to write its result.
"""

import argparse
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from statistics import geometric_mean

from pack import MINPUSH, Board, checked_result, read_boards, run_level, selection


def compare(options: argparse.Namespace, board: Board) -> tuple[int, int, int] | None:
    """The moves of the first solution, of minpush's and of the peer's."""

    def minpush(*arguments: str) -> str:
        command = [options.minpush, *arguments, "--format", "json", "--threads", "1"]
        command += ["--time-limit", str(options.time_limit)]
        return subprocess.run(
            command, input="\n".join(board), stdout=subprocess.PIPE, text=True, check=False
        ).stdout

    first = json.loads(minpush("solve", "--objective", "any"))["solution"]
    if not first:
        return None
    ours = checked_result(board, minpush("improve", "--objective", "moves", "--solution", first))
    theirs = run_level(options.peer, board, 3 * options.time_limit, first)
    return len(first), ours.moves or len(first), theirs.moves or len(first)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packs", nargs="+")
    parser.add_argument("--peer", required=True, metavar="COMMAND")
    parser.add_argument("--level", help="as for minpush solve")
    parser.add_argument("--time-limit", type=float, default=10, help="seconds a level")
    parser.add_argument("--jobs", type=int, default=1, help="levels at a time")
    parser.add_argument("--minpush", default=MINPUSH)
    options = parser.parse_args()

    boards, ratios = read_boards(options.minpush, selection(options)), []
    print("| First | minpush | Peer |\n|--:|--:|--:|")
    with ThreadPoolExecutor(options.jobs) as pool:
        for first, ours, theirs in filter(None, pool.map(lambda board: compare(options, board), boards)):
            print(f"| {first} | {ours} | {theirs} |", flush=True)
            ratios.append(ours / theirs)
    ahead = sum(ratio < 1 for ratio in ratios)
    print(f"{geometric_mean(ratios):.3f} of the peer's moves, and ahead on {ahead} of {len(ratios)}")


if __name__ == "__main__":
    main()
