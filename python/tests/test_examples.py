import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import minpush

ROOT = Path(__file__).parents[2]


def run(example, *arguments, **environment):
    command = [sys.executable, ROOT / "python" / "examples" / example, *arguments]
    return subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True, env=os.environ | environment
    ).stdout


@pytest.fixture
def offline_ray(tmp_path):
    """Settings that keep Ray on loopback.

    Without a cluster configuration in its home, Ray asks the clouds' metadata services where it
    runs, even with usage statistics off.
    """
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    return {
        "HOME": str(tmp_path),
        "RAY_ADDRESS": "local",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
    }


@pytest.fixture
def boxoban_file(tmp_path, levels):
    path = tmp_path / "000.txt"
    path.write_text("".join(f"; {number}\n{level}\n\n" for number, level in enumerate(levels)))
    return path


def check_labels(path, levels):
    rows = pq.read_table(path).sort_by("level").to_pylist()
    assert [minpush.Level(row["board"]) for row in rows] == levels
    for row, level in zip(rows, levels, strict=True):
        assert (row["status"], row["moves"]) == ("optimal", minpush.DistanceTable(level).cost(level))
        assert minpush.verify(level, row["solution"])


def test_labels_go_into_parquet(boxoban_file, levels, tmp_path):
    run("label_boxoban.py", boxoban_file, tmp_path / "labels.parquet")
    check_labels(tmp_path / "labels.parquet", levels)


def test_ray_gives_the_same_labels(boxoban_file, levels, tmp_path, offline_ray):
    run("label_with_ray.py", tmp_path / "labels", boxoban_file, **offline_ray)
    check_labels(tmp_path / "labels", levels)


def test_the_expert_takes_the_fewest_steps():
    assert len(re.findall(r"solved: True, steps: (\d+), fewest: \1\n", run("gym_sokoban_expert.py"))) == 3


def test_the_reward_ranks_answers():
    lines = run("reasoning_gym_reward.py").splitlines()
    assert len(lines) == 3
    for line in lines:
        shortest, shipped, half, prose = map(float, re.findall(r"\d\.\d\d", line))
        assert 1 == shortest >= shipped > 0.5 > half > prose == 0


def test_the_docstrings_and_the_manual_are_right():
    modules = [module for name, module in sys.modules.items() if name.split(".")[0] == "minpush"]
    results = [doctest.testmod(module) for module in modules]
    manual = (ROOT / "docs" / "python.md").read_text(encoding="utf-8").replace("```", "\n")
    results.append(
        doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(manual, {}, "manual", None, 0))
    )
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20
