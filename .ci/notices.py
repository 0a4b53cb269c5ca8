#!/usr/bin/env python3
"""Prints the licence notices of all that the command, the wheel and the page link in.

After a change of dependencies: .ci/notices.py > THIRD-PARTY-NOTICES.txt
"""

import json
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "wasm32-unknown-unknown",
]
# Of this crate, only one font is linked in.
OWN_FILES = {"epaint_default_fonts": ["fonts/Hack-Regular.txt"]}
HEADER = """\
minpush is built with Rust's standard library (MIT OR Apache-2.0, by the Rust Project Contributors)
and with the crates below. Each is used under the licence that is printed after its name.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=Path(__file__).parent, text=True)


def linked() -> list[dict[str, Any]]:
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    names = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [
        crate for crate in packages if crate["source"] and (crate["name"], f"v{crate['version']}") in names
    ]


def notice_files(crate: dict[str, Any]) -> list[Path]:
    """Where there is a choice, the MIT licence is taken, with any that applies beside it."""
    folder = Path(crate["manifest_path"]).parent
    if crate["name"] in OWN_FILES:
        return [folder / name for name in OWN_FILES[crate["name"]]]
    files = sorted(file for file in folder.iterdir() if file.name.upper().startswith(("LICENSE", "NOTICE")))
    mit = [file for file in files if "MIT" in file.name.upper() or "NOTICE" in file.name.upper()]
    # The Zlib licence asks for no notice in a binary.
    if not files and "Zlib OR" not in crate["license"]:
        raise SystemExit(f"{crate['name']} has no licence file")
    if " AND " in crate["license"]:
        return [file for file in files if "APACHE" not in file.name.upper()]
    return mit or files


def main() -> None:
    notices: dict[str, set[str]] = defaultdict(set)
    for crate in linked():
        for file in notice_files(crate):
            lines = file.read_text(encoding="utf-8").strip().splitlines()
            notices["\n".join(line.rstrip() for line in lines)].add(crate["name"])
    print(HEADER, end="")
    for names, text in sorted((sorted(names), text) for text, names in notices.items()):
        print("", "=" * 80, *names, "-" * 80, text, sep="\n")


if __name__ == "__main__":
    main()
