"""Solves a collection that is too large for one machine on Ray Data, into Parquet.

Sources are packs, folders of packs, or Parquet files with the columns `file`, `level` and `board`.
Paths may be URIs such as s3://bucket/levels; on a cluster, every node must see them. A rerun solves
only the levels whose keys the target lacks, so it carries on a run that was killed, or adds new sources.

It starts Ray on this machine. Set RAY_ADDRESS to run it on a cluster whose nodes have minpush.
"""

import argparse
import posixpath
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import ray
from pyarrow import fs

import minpush

LEVELS = pa.schema({"file": pa.string(), "level": pa.int64(), "board": pa.string(), "stored": pa.string()})
PART = "minpush-labels"


def uri(path: str) -> str:
    return path if "://" in path else str(Path(path).resolve())


def keys(table: pa.Table, objective: str) -> pa.Array:
    """A level keeps its key wherever it moves in a pack. A board that is no level has only its text."""

    def key(board: str | None) -> str:
        try:
            return minpush.Level(board or "").key(objective)
        except minpush.Error:
            return board or ""

    return pa.array(map(key, table["board"].to_pylist()), pa.string())


def finished(target: str, objective: str) -> pa.Array:
    """The keys of the levels in the target. A part that a killed run left unfinished is removed."""
    system, folder = fs.FileSystem.from_uri(target)
    found = [pa.array([], pa.string())]
    for file in system.get_file_info(fs.FileSelector(folder, allow_not_found=True)):
        if posixpath.basename(file.path).startswith(f"{PART}_") and file.extension == "parquet":
            with system.open_input_file(file.path) as part:
                is_whole = part.size() > 8 and part.read_at(4, part.size() - 4) == b"PAR1"
                if is_whole:
                    found.append(keys(pq.read_table(part, columns=["board"]), objective))
            if not is_whole:
                system.delete_file(file.path)
    return pa.concat_arrays(found)


def split(packs: pa.Table) -> pa.Table:
    rows = [
        {"file": path, "level": level.number, "board": str(level), "stored": "\n".join(level.solutions)}
        for path, contents in zip(packs["path"].to_pylist(), packs["bytes"].to_pylist(), strict=True)
        for level in minpush.loads(contents)
    ]
    return pa.Table.from_pylist(rows, LEVELS)


def conform(rows: pa.Table) -> pa.Table:
    return (
        rows.select(["file", "level", "board"]).append_column("stored", pa.repeat("", len(rows))).cast(LEVELS)
    )


def unsolved(rows: pa.Table, done: "ray.ObjectRef[pa.Array]", objective: str) -> pa.Table:
    return rows.filter(pc.invert(pc.is_in(keys(rows, objective), ray.get(done))))


def label(rows: pa.Table, **settings: Any) -> pa.Table:
    # With its stored solutions after the board, as in a SOK file, a level is never `unknown`.
    texts = [
        row["board"] and row["board"] + "".join(f"\n\nSolution\n{lurd}" for lurd in row["stored"].split())
        for row in rows.to_pylist()
    ]
    columns = minpush.solve_many(texts, threads=1, keep_invalid=True, **settings).columns(prefix="")
    rows = rows.drop_columns("stored")
    for name in ("status", "moves", "pushes", "lower_bound", "solution", "reason"):
        rows = rows.append_column(
            name, pa.array(columns[name], pa.string() if columns[name].dtype == object else None)
        )
    return rows


def read(sources: list[str]) -> ray.data.Dataset:
    tables = [source for source in sources if source.endswith(".parquet")]
    packs = [source for source in sources if source not in tables]
    parts = [ray.data.read_parquet(tables).map_batches(conform, batch_format="pyarrow")] if tables else []
    if packs:
        files = ray.data.read_binary_files(packs, include_paths=True)
        parts.append(files.map_batches(split, batch_format="pyarrow"))
    return parts[0].union(*parts[1:]) if parts[1:] else parts[0]


def memory_per_core() -> int:
    """Half of what the poorest node has for each core, so that all its tasks fit together."""
    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    return int(min((node["memory"] / node["CPU"] for node in nodes), default=2**31) / 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", type=uri)
    parser.add_argument("sources", type=uri, nargs="+")
    parser.add_argument("--objective", default="moves")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds for each level")
    parser.add_argument("--batch", type=int, default=1000, help="levels for each task; 1 for hard levels")
    options = parser.parse_args()

    ray.init()
    memory, done = memory_per_core(), ray.put(finished(options.target, options.objective))
    settings = {"objective": options.objective, "time_limit": options.time_limit, "memory_limit": memory}
    known = {"done": done, "objective": options.objective}
    levels = read(options.sources).map_batches(unsolved, batch_format="pyarrow", fn_kwargs=known)
    # Materialised, the blocks stay as small as asked, so that one large pack is spread over the cluster.
    levels = levels.repartition(target_num_rows_per_block=options.batch).materialize()
    print(f"{levels.count()} levels to solve", flush=True)
    if levels.count():
        labels = levels.map_batches(
            label, batch_format="pyarrow", batch_size=None, fn_kwargs=settings, num_cpus=1, memory=memory
        )
        labels.write_parquet(
            options.target, filename_provider=ray.data.datasource.FilenameProvider(PART, "parquet")
        )
    ray.shutdown()


if __name__ == "__main__":
    main()
