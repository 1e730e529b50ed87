"""Builds every format of very large inputs, under a cap on time and memory.

Usage: limits.py BINARY
"""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from histories import Commit, create, measure

SECONDS, MEGABYTES = 120, 500
HOSTILE = [
    "![[]()",
    "<!--",
    "*a **b ",
    "`a ",
    "> ",
    "- ",
    "a@",
    "http://",
    "[a](http://",
    "#1",
    "\n\n    a",
    "abcdef1 ",
    "(",
    "\n1. a",
]

CASES: dict[str, Iterable[Commit]] = {
    "a 10 MB message": [Commit("Long\n\n" + "Some words, a@example.org and <b>.\n" * 300_000)],
    "a 10 MB subject": [Commit("word " * 2_000_000)],
    "10 MB of trailers": [Commit("Long\n\nKey: value\n" + " more\n" * 500_000 + "Key: value\n" * 500_000)],
    "hostile Markdown": (
        Commit(f"{unit * size}\n\n{unit * size}") for unit in HOSTILE for size in (32_000 // len(unit), 200_000)
    ),
    "a 100,000-file commit": [Commit("Wide", files={f"d{n % 300}/f{n}": f"{n}\n" for n in range(100_000)})],
    "200,000 paths": (
        Commit("Package", files={f"packages/p{package}/d{n % 10}/f{n}": f"{package} {n}\n" for n in range(100)})
        for package in range(2000)
    ),
    "100,000 authors": (Commit("Work", f"Author {n}") for n in range(100_000)),
    "a 100 MB file": [
        Commit("Add", files={"a": "line\n" * 20_000_000}),
        Commit("Edit", files={"a": "line\n" * 20_000_001}),
    ],
}


def main() -> int:
    failures = 0
    for name, commits in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            repository = create(Path(folder), commits, step=600)
            run = measure([Path(sys.argv[1]).resolve(), "--format", "html,csv,json,markdown"], repository, SECONDS)
        is_fine = run.status == 0 and run.peak_megabytes <= MEGABYTES
        failures += not is_fine
        verdict = "ok" if is_fine else "FAILED " + run.errors[-500:]
        print(f"{name:<24}{run.seconds:7.1f} s{run.peak_megabytes:6.0f} MB  {verdict}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
