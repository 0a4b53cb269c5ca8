"""Each call here would run for minutes. It ends only if another Python thread gets to run and
the signal that it raises is honoured."""

import signal
import subprocess
import sys
import threading

import pytest

import minpush

CALLS = {
    "solve": lambda level: minpush.solve(level, "moves", time_limit=None),
    "solve_many": lambda level: minpush.solve_many([level] * 100, "moves", time_limit=None),
    "hint": lambda level: minpush.hint(level, objective="moves", time_limit=None),
    "grade": lambda level: minpush.grade(level, "u", time_limit=None),
    "grade_many": lambda level: minpush.grade_many([level] * 9, ["u"] * 9, time_limit=None),
    "analyze": lambda level: minpush.analyze([level], time_limit=None),
    "vector": lambda _: minpush.VectorEnv(["16#|#@13-#|4(#-$.11-#|)4(#14-#|)16#"] * 99, 99).reset(),
    "table": lambda level: minpush.DistanceTable(level, memory_limit=None),
    "generate": lambda _: minpush.generate(moves=(30, 40), count=10**6),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS.keys())
def test_ctrl_c_stops_a_long_call(call, hard_level):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            call(hard_level)
    finally:
        signal.signal(signal.SIGINT, previous)


def test_an_error_in_the_progress_function_stops_the_call(hard_level):
    with pytest.raises(ZeroDivisionError):
        minpush.solve_many([hard_level], "moves", time_limit=None, progress=lambda done, total: total / done)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_the_command(hard_level, tmp_path):
    path = tmp_path / "pack.xsb"
    path.write_text(f"#####\n#@$.#\n#####\n\n{hard_level}\n")
    arguments = [sys.executable, "-m", "minpush", "solve", path, "--objective", "moves", "--format", "count"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "1\n"
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == -signal.SIGINT
