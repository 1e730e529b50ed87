"""Generated repositories, and running a command while measuring it."""

import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

FIRST_TIME = 1_104_537_600
WORDS = "fix add remove parser cache socket render test build handle empty header option index release".split()


@dataclass
class Commit:
    message: str
    author: str = "Ada Quill"
    files: dict[str, str] = field(default_factory=dict)


def create(path: Path, commits: Iterable[Commit], step: int = 3600) -> Path:
    """Writes a repository whose commits are `step` seconds apart."""
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", path], check=True)
    with subprocess.Popen(["git", "-C", path, "fast-import", "--quiet"], stdin=subprocess.PIPE) as importer:
        assert importer.stdin
        for number, commit in enumerate(commits):
            date = FIRST_TIME + step * number
            header = f"commit refs/heads/main\ncommitter {commit.author} <dev@example.org> {date} +0000\n"
            importer.stdin.write(header.encode() + data(commit.message))
            for name, content in commit.files.items():
                importer.stdin.write(f"M 100644 inline {name}\n".encode() + data(content))
    if importer.returncode:
        sys.exit("git fast-import failed")
    return path


def data(text: str) -> bytes:
    return b"data %d\n%s\n" % (len(text.encode()), text.encode())


def ordinary(count: int) -> Iterator[Commit]:
    """A seeded history: a few busy authors and many occasional ones, each commit editing one file."""
    chance = random.Random(count)
    files = {f"part{number % 12}/file{number}.c": [f"line {line}\n" for line in range(30)] for number in range(240)}
    names = list(files)
    for number in range(count):
        name = chance.choice(names)
        files[name][chance.randrange(30)] = f"edit {number}\n"
        subject, body = (" ".join(chance.choices(WORDS, k=length)) for length in (6, 25))
        yield Commit(
            f"{subject}\n\n{body}\n", f"Author {int(chance.paretovariate(0.6)) % 5000}", {name: "".join(files[name])}
        )


@dataclass
class Run:
    seconds: float
    # Of the process itself, without its children and the files that it maps.
    peak_megabytes: float
    status: int
    errors: str


def measure(command: Sequence[str | Path], folder: Path, timeout: float = 3600) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    peak = 0

    def watch() -> None:
        nonlocal peak
        while process.returncode is None:
            try:
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = max(peak, int(status.split("RssAnon:")[1].split()[0]))
            except (OSError, IndexError):
                return
            time.sleep(0.01)

    threading.Thread(target=watch, daemon=True).start()
    try:
        errors = process.communicate(timeout=timeout)[1]
    except subprocess.TimeoutExpired:
        process.kill()
        errors = "timed out: " + process.communicate()[1]
    return Run(time.perf_counter() - start, peak * 1024 / 1e6, process.returncode, errors)


def git(repository: Path, *arguments: str) -> str:
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "TZ": "UTC"}
    return subprocess.check_output(["git", "-C", repository, *arguments], env=environment).decode(errors="replace")
