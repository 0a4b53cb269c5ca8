#!/usr/bin/env python3
"""Runs the shell commands of the README and the manual, as written: `.ci/manual.py STEP`.

A `sh` block holds a command a line. A `console` block holds commands after `$ `, each with all that it
prints, where `...` stands for any text. A command must succeed, unless its output is shown. A comment
right above a block says who runs it:

    <!-- ci: rust -->                   that step of .ci/run; with no comment, the step `command`
    <!-- ci: not run; it needs ... -->  nobody

Each page has its own copy of the project's files, so its commands may write and change them.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^(?:<!-- ci: (.+) -->\n)?```(\w*)\n((?s:.*?))^```$", re.M)
LIKE_A_COMMAND = re.compile(r"^(\$ |(minpush|cargo|pip|npm|python|echo|bench/)\S* )", re.M)


def commands(page: Path, step: str) -> Iterator[tuple[str, str | None]]:
    for owner, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if not language and LIKE_A_COMMAND.search(text):
            sys.exit(f"{page}: mark this block as sh, console or text:\n{text}")
        if owner and not owner.startswith("not run; ") and not any(ROOT.glob(f".ci/steps/*-{owner}.sh")):
            sys.exit(f"{page}: no step is named {owner}")
        if (owner or "command") != step:
            continue
        if language == "sh":
            yield from ((line, None) for line in text.replace("\\\n", "").splitlines() if line)
        elif language == "console":
            for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
                command, _, output = example.partition("\n")
                yield command, output


def passes(command: str, shown: str | None, folder: Path) -> bool:
    print("$", command, flush=True)
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    # Cargo's own lines say only what it had to build.
    printed = re.sub(r"(?m)^ +(Blocking|Compiling|Downloa|Finished|Running|Updating).*\n", "", done.stdout)
    pattern = ".*".join(map(re.escape, (shown or "").strip().split("...")))
    is_right = bool(re.fullmatch(pattern, printed.strip(), re.S)) if shown else done.returncode == 0
    if not is_right:
        print(f"FAILED with status {done.returncode}; it printed:\n{printed}")
    return is_right


def copy_project(folder: Path) -> None:
    """File times are kept, so Cargo builds nothing again, unless the code has its own folder compiled in."""
    for name in subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, folder / name)
    (folder / "target").symlink_to(ROOT / "target")


def main(step: str) -> int:
    results = []
    (ROOT / "target").mkdir(exist_ok=True)
    # Tests have this path compiled in, so it must outlast the copies.
    os.environ.setdefault("CARGO_TARGET_DIR", str(ROOT / "target"))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CARGO_INSTALL_ROOT"] = scratch
        os.environ["PATH"] = f"{scratch}/bin{os.pathsep}{os.environ['PATH']}"
        if (ROOT.parent / "shared").is_dir():
            Path(scratch, "shared").symlink_to(ROOT.parent / "shared")
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
            if listed := list(commands(page, step)):
                copy_project(folder := Path(scratch, page.stem))
                results += [passes(command, shown, folder) for command, shown in listed]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
