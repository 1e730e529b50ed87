"""Times every command, format, source and kind of filter beside git, and prints the ratios and peak memory.

Usage: bench.py BINARY [CLONE or NUMBER OF GENERATED COMMITS]...
"""

import itertools
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlparse

from histories import create, git, measure, ordinary

Step = Callable[[], object]


class Bench:
    def __init__(self, binary: Path, original: Path, folder: Path) -> None:
        self.binary, self.folder, self.clone = binary, folder, folder / "clone"
        self.numbers = itertools.count()
        # A clone of our own, since the nightly row moves its branch.
        subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", original, self.clone], check=True)
        self.tip = git(self.clone, "rev-parse", "HEAD").strip()
        self.baselines = {"log": self.time(["git", "-C", self.clone, "log"], 5)[0]}
        self.baselines["numstat"] = self.time(["git", "-C", self.clone, "log", "--numstat"], 1)[0]
        self.count = int(git(self.clone, "rev-list", "--count", "HEAD"))
        print(
            f"\n{original.name}: {self.count:,} commits; "
            f"git log {self.baselines['log']:.3f} s, --numstat {self.baselines['numstat']:.2f} s"
        )

    def time(self, command: Sequence[str | Path], repeats: int, prepare: Step = tuple) -> tuple[float, float]:
        runs = []
        for _ in range(repeats):
            prepare()
            runs.append(measure(command, self.folder))
            if runs[-1].status:
                sys.exit(f"{command} failed: {runs[-1].errors}")
        return statistics.median(run.seconds for run in runs), max(run.peak_megabytes for run in runs)

    def row(
        self, name: str, *arguments: str, per: str = "log", target: float = 0, prepare: Step = tuple, repeats: int = 3
    ) -> None:
        self.show(name, self.time([self.binary, *arguments], repeats, prepare), per, target)

    def show(self, name: str, result: tuple[float, float], per: str, target: float = 0) -> None:
        ratio = result[0] / self.baselines[per]
        # The targets are for large histories; on a small one, starting a program is all that git spends.
        verdict = f"  {'meets' if ratio <= target else 'MISSES'} {target}" if target and self.count >= 30_000 else ""
        print(f"  {name:<38}{result[0]:8.3f} s {ratio:6.2f} x {per:<8}{result[1]:5.0f} MB{verdict}", flush=True)

    def set_aside(self, *names: str) -> None:
        # Deleting thousands of files just before a run slows the file system down for that run.
        for name in names:
            if (self.folder / name).exists():
                (self.folder / name).rename(self.folder / f"old-{next(self.numbers)}")
        subprocess.run(["sync"], check=True)

    def last_night(self) -> None:
        """Builds for the newest earlier state that lacks at least 20 commits."""
        earlier = git(self.clone, "rev-list", "--first-parent", "--max-count=21", self.tip).split()
        old = next(
            (h for h in earlier if int(git(self.clone, "rev-list", "--count", f"{h}..{self.tip}")) >= 20), earlier[-1]
        )
        git(self.clone, "update-ref", "HEAD", old)
        subprocess.run([self.binary, "build", "clone", "--quiet"], cwd=self.folder, check=True)
        git(self.clone, "update-ref", "HEAD", self.tip)

    def run_targets(self) -> None:
        def fresh() -> None:
            self.set_aside(".commitreport", "Output")

        self.row("first csv", "build", "clone", "--format", "csv", per="numstat", target=0.17, prepare=fresh)
        self.row("blame, after a sync without it", "sync", "clone", per="numstat", repeats=1)
        self.row("first build", "build", "clone", per="numstat", target=0.40, prepare=fresh)
        self.row("nightly build", "build", "clone", target=0.75, prepare=self.last_night)
        self.row("build with nothing new", "build", "clone", target=0.25)
        self.row("site from the store", "build", "clone", target=5, prepare=lambda: self.set_aside("Output"))
        for kind, target in [("csv", 0.5), ("json", 1), ("jsonl", 1), ("markdown", 0)]:
            self.row(kind, "build", "clone", "--format", kind, target=target, prepare=lambda: self.set_aside("Output"))
        self.row("changelog", "build", "clone", "--format", "changelog")
        for rows in ["changes", "credits", "ownership"]:
            self.row(f"csv of {rows}", "build", "clone", "--format", "csv", "--rows", rows, "--output", "-")
        self.row("notes of what is next", "build", "clone", "--format", "changelog", "--release", "next", target=0.25)
        self.row("sqlite", "build", "clone", "--format", "sqlite")
        (self.folder / "who.json").write_text("{sources: ['clone']}")
        folders = git(self.clone, "ls-tree", "-d", "--name-only", "HEAD").split()
        self.row("who", "who", *folders[:1], "--config", "who.json", target=0.25)
        week = git(self.clone, "log", "-1", "--skip=200", "--date=format:%G-W%V", "--format=%cd").strip() or "2005-W01"
        people = [line.split("\t") for line in git(self.clone, "shortlog", "-sn", "HEAD").splitlines()]
        total = sum(int(count) for count, _ in people)
        occasional = next((name for count, name in people if int(count) * 200 < total), people[-1][1])
        for name, selection in [
            ("a week", ["--since", week, "--until", week]),
            ("one author", ["--where", f'author.name == "{occasional}"']),
        ]:
            for kind in ["html", "csv", "json", "markdown"]:
                self.row(
                    f"{name}, {kind}",
                    "build",
                    "clone",
                    "--format",
                    kind,
                    *selection,
                    target=0.25,
                    prepare=lambda: self.set_aside("Output"),
                )

    def run_width(self) -> None:
        (self.folder / "edited").write_text("Ada Quill <ada@example.org>\n")
        self.row("nightly build with a mailmap edit", "build", "clone", "--mailmap", "edited", prepare=self.last_night)
        self.time([self.binary, "build", "clone"], 1)
        for options in [
            ["--grep", "fix"],
            ["--path", "*.h"],
            ["--author", "a"],
            ["--no-merges", "--no-bots"],
            ["--since", "HEAD~20"],
            ["--where", "subject MATCHES[c] '.*fix.*'"],
            ["--where", "body CONTAINS[cd] 'é'"],
            ["--since", "last"],
            ["--rows", "files"],
            ["--rows", "authors"],
            ["--rows", "sections", "--group-by", "author,week"],
            ["--sort", "subject"],
            ["--timezone", "Europe/Berlin"],
        ]:
            self.row("csv " + " ".join(options)[:33], "build", "clone", "--format", "csv", "--output", "-", *options)
        for command in [
            ["log", "clone"],
            ["sync", "clone"],
            ["mailmap", "clone"],
            ["history"],
            ["hide", self.tip],
            ["unhide", self.tip],
            ["init"],
        ]:
            self.row(command[0], *command, repeats=1)
        self.row("first sync of another store", "sync", ".commitreport/store.sqlite", "--store", ":memory:", repeats=1)
        self.row(
            "first sync of a clone URL", "sync", self.clone.as_uri(), "--store", ":memory:", per="numstat", repeats=1
        )
        listing = api_listing(self.clone)
        (self.folder / "saved.json").write_text(json.dumps(listing))
        self.row("first sync of a saved response", "sync", "saved.json", "--store", ":memory:", repeats=1)
        with serve(listing) as server:
            address = f"http://127.0.0.1:{server.server_port}"
            self.row(
                "first sync of github: on loopback",
                "sync",
                "github:a/b",
                "--api-url",
                address,
                "--store",
                ":memory:",
                repeats=1,
            )
            server.shutdown()
        self.row("remove", "remove", "clone", repeats=1)

    def run_peers(self) -> None:
        """Those that are installed, each with the part of our work that it does."""
        if shutil.which("gitstats"):
            self.show("gitstats", self.time(["gitstats", self.clone, "gitstats"], 1), "numstat")
        if shutil.which("git-cliff"):
            self.set_aside(".commitreport")
            self.row("first changelog", "build", "clone", "--format", "changelog", per="numstat", repeats=1)
            self.show("git-cliff", self.time(["git-cliff", "--offline", "--repository", self.clone], 1), "numstat")
        if shutil.which("git-fame"):
            self.set_aside(".commitreport")
            self.row("first who", "who", "--config", "who.json", per="numstat", repeats=1)
            git(self.clone, "reset", "--quiet", "--hard")
            self.show("git-fame", self.time(["git-fame", "--silent-progress", self.clone], 1), "numstat")


def api_listing(clone: Path) -> list[dict[str, object]]:
    listing: list[dict[str, object]] = []
    for record in git(clone, "log", "-z", "--topo-order", "--format=%H%n%P%n%an%n%ae%n%cI%n%B").split("\0")[:-1]:
        sha, parents, name, email, date, message = record.split("\n", 5)
        person = {"name": name, "email": email, "date": date}
        content = {"message": message, "author": person, "committer": person}
        listing.append({"sha": sha, "parents": [{"sha": parent} for parent in parents.split()], "commit": content})
    return listing


def serve(listing: list[dict[str, object]]) -> ThreadingHTTPServer:
    positions = {commit["sha"]: position for position, commit in enumerate(listing)}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlparse(self.path)
            start = positions.get(parse_qs(url.query).get("sha", [""])[0], 0)
            body = json.dumps(listing[start:][:100] if url.path.endswith("commits") else []).encode()
            self.send_response(404 if "contents" in url.path else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *arguments: object) -> None:
            """Keeps the table clean."""

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def main() -> None:
    for source in sys.argv[2:] or ["500", "50000"]:
        with tempfile.TemporaryDirectory() as name:
            folder, original = Path(name), Path(source).resolve()
            if source.isdigit():
                original = create(
                    folder / "generated", ordinary(int(source)), step=min(20_000, 600_000_000 // int(source))
                )
            bench = Bench(Path(sys.argv[1]).resolve(), original, folder)
            bench.run_targets()
            bench.run_width()
            bench.run_peers()


if __name__ == "__main__":
    main()
