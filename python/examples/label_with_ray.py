"""The labelling job on Ray Data, for more levels than one machine can take.

Usage: python label_with_ray.py OUTPUT_FOLDER LEVELS.txt...

It starts Ray on this machine. Set RAY_ADDRESS to run it on a cluster.
"""

import sys
from pathlib import Path
from typing import Any

import ray

import minpush


def split(file: dict[str, Any]) -> list[dict[str, Any]]:
    levels = minpush.loads(file["bytes"])
    return [{"file": file["path"], "level": level.number, "board": str(level)} for level in levels]


def label(batch: dict[str, Any]) -> dict[str, Any]:
    # Ray gives each task one core.
    columns = minpush.solve_many(batch["board"], objective="moves", threads=1, memory_limit="1G").columns()
    return batch | {name: columns[name] for name in ("status", "moves", "pushes", "solution")}


def main(target: str, *sources: str) -> None:
    ray.init()
    files = ray.data.read_binary_files(
        [str(Path(source).resolve()) for source in sources], include_paths=True
    )
    files.flat_map(split).map_batches(label, batch_size=1000).write_parquet(str(Path(target).resolve()))
    ray.shutdown()


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
