#!/usr/bin/env python3
"""Draws the levels proven against time, from the log of one run of ladder.py, beside published figures.

It needs matplotlib.
"""

import argparse
from pathlib import Path

import matplotlib.pyplot as plt
from ladder import read_log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--title", default="")
    parser.add_argument(
        "--published", nargs=3, action="append", default=[], metavar=("NAME", "SECONDS", "COUNT")
    )
    options = parser.parse_args()

    log = read_log(options.log)
    if len({(entry.threads, entry.time_limit) for entry in log}) != 1:
        parser.error(f"{options.log} must hold one run, with one limit and one number of threads")
    plt.rcParams["svg.fonttype"] = "none"
    figure, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    start, end, threads = 0.01, log[0].time_limit, log[0].threads
    times = sorted({start, end, *(min(max(entry.result.seconds or 0, start), end) for entry in log)})
    counts = [sum(entry.is_settled(limit) for entry in log) for limit in times]
    axes.step(times, counts, where="post", label=f"minpush, {threads} thread{'s' * (threads > 1)}")
    for name, seconds, count in options.published:
        point = (float(seconds), int(count))
        axes.plot(*point, "o", color="dimgray")
        axes.annotate(name, point, xytext=(0, -14), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Seconds a level", ylabel="Levels proven", title=options.title)
    axes.set_ylim(0, len(log))
    axes.margins(x=0.1)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(options.picture, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
