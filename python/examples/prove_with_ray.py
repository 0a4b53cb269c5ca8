"""Works on a few hard levels with a whole Ray cluster, in rounds.

In a round, each level that is still open gets many tasks, each with another seed. All start from the
checkpoints of the round before, and bring back their own. Those are kept in FOLDER, on this machine alone,
under each level's key. So a rerun carries on, even if the packs have been renamed, reordered or turned.

It starts Ray on this machine. Set RAY_ADDRESS to run it on a cluster whose nodes have minpush.
"""

import argparse
import json
import secrets
import tempfile
from pathlib import Path
from typing import Any

import ray

import minpush

SETTLED = ("optimal", "unsolvable")

# A checkpoint's bytes, by its path within a folder.
Files = dict[str, bytes]


def read(folder: Path, pattern: str) -> Files:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.glob(pattern)}


def write(folder: Path, files: Files) -> None:
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "unfinished").write_bytes(contents)
        (folder / "unfinished").replace(folder / name)


def attempt(level: minpush.Level, earlier: Files, **settings: Any) -> tuple[minpush.Result, Files]:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), earlier)
        return minpush.solve(level, checkpoint=folder, **settings), read(Path(folder), "*/*.checkpoint")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("packs", nargs="+")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seeds", type=int, help="for each level in a round (default: enough for all cores)")
    parser.add_argument("--time-limit", type=float, default=600, help="seconds for each round")
    options = parser.parse_args()

    ray.init()
    levels = {level.key("pushes"): level for pack in options.packs for level in minpush.load(pack)}
    for _ in range(options.rounds):
        seeds = options.seeds or max(1, int(ray.cluster_resources()["CPU"]) // max(1, len(levels)))
        earlier = {key: read(options.folder, f"{key}-pushes/*.checkpoint") for key in levels}
        tasks = {}
        for key, level in levels.items():
            start, shared = ray.remote(attempt).remote, ray.put(earlier[key])
            tasks[key] = [
                start(level, shared, seed=secrets.randbits(64), time_limit=options.time_limit)
                for _ in range(seeds)
            ]
        for key, attempts in tasks.items():
            results, learned = zip(*ray.get(attempts), strict=True)
            files = {name: contents for own in learned for name, contents in own.items()}
            write(options.folder, files)
            for name in earlier[key].keys() - files.keys():
                (options.folder / name).unlink()
            best = min(results, key=lambda it: (it.status not in SETTLED, it.solution is None, it.pushes))
            bound = max(result.lower_bound or 0 for result in results)
            line = {"key": key, "title": levels[key].title, "status": best.status, "lower_bound": bound}
            print(json.dumps({**line, "pushes": best.pushes, "solution": best.solution}), flush=True)
            if best.status in SETTLED:
                del levels[key]
    ray.shutdown()


if __name__ == "__main__":
    main()
