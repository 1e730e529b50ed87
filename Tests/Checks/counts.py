"""Compares every commit, file change and person of a clone with git, and follows every link of its site.

Usage: counts.py BINARY CLONE
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

from histories import git

Change = tuple[str, str | None, int | None, int | None]


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def changes_by_git(clone: Path) -> dict[str, list[Change]]:
    # Inside the git directory, today's .gitattributes cannot change old counts.
    directory = Path(git(clone, "rev-parse", "--absolute-git-dir").strip())
    fields = iter(git(directory, "log", "--numstat", "-M", "-z", "--format=%H", "--ignore-submodules=none").split("\0"))
    changes: dict[str, list[Change]] = {}
    for field in fields:
        if "\t" not in field:
            current = changes.setdefault(field, []) if field else []
            continue
        added, deleted, path = field.lstrip("\n").split("\t", 2)
        previous, path = (None, path) if path else (next(fields), next(fields))
        current.append((path, previous, None if added == "-" else int(added), None if added == "-" else int(deleted)))
    return changes


def differences(clone: Path, output: Path) -> list[str]:
    changes = changes_by_git(clone)
    # Where nothing is checked out, commitreport reads the tip's mailmap, which git does only in a bare clone.
    mailmap = [] if (clone / ".mailmap").exists() else ["-c", "mailmap.blob=HEAD:.mailmap"]
    log = git(clone, *mailmap, "log", "--date=format-local:%Y-%m-%d %H:%M:%S", "--format=%H%x00%aN%x00%aE%x00%cd")
    expected = {}
    for sha, name, email, date in (line.split("\0") for line in log.split("\n") if line):
        lines = [
            str(sum(count or 0 for count in side))
            for side in ([c[2] for c in changes[sha]], [c[3] for c in changes[sha]])
        ]
        expected[sha] = [composed(name), composed(email), date, str(len(changes[sha])), *lines]
    people: Counter[str] = Counter()
    shortlog = git(clone, *mailmap, "shortlog", "-sn", "HEAD")
    for count, name in (line.split("\t", 1) for line in shortlog.split("\n") if line):
        people[composed(name)] += int(count)

    csv.field_size_limit(sys.maxsize)
    with open(output / "commits.csv", encoding="utf-8-sig", newline="") as sheet:
        rows = [
            {key: re.sub(r"^'(?= *[-=+@])", "", cell) for key, cell in row.items()} for row in csv.DictReader(sheet)
        ]
    found = [] if sorted(row["sha"] for row in rows) == sorted(expected) else ["the sets of commits differ"]
    for row in rows:
        ours = [row[key] for key in ("author.name", "author.email", "date", "fileCount", "additions", "deletions")]
        if ours != expected.get(row["sha"]) or int(row["author.commitCount"]) != people[row["author.name"]]:
            found.append(f"{row['sha']}: {ours} is not {expected.get(row['sha'])}, or its author's count is wrong")
    with open(output / "commits.jsonl", "rb") as export:
        for commit in map(json.loads, export):
            files = [(f["path"], f["previousPath"], f["additions"], f["deletions"]) for f in commit["files"]]
            if files != changes.get(commit["sha"]):
                found.append(f"{commit['sha']}: {set(files) ^ set(changes.get(commit['sha'], []))}")
    print(f"{len(expected):,} commits, {sum(map(len, changes.values())):,} file changes, {len(people):,} people")
    return found


def broken_links(site: Path) -> list[str]:
    sizes = {str(path.relative_to(site)): path.stat().st_size for path in site.rglob("*") if path.is_file()}
    targets, links = set(sizes), {}
    for name in (name for name in sizes if name.endswith(".html")):
        page = (site / name).read_text()
        targets.update(f"{name}#{anchor}" for anchor in re.findall(r'<[^>]* id="([^"]*)"', page))
        for link in re.findall(r'<[^>]* (?:href|src)="(?!https?://)([^"]*)"', page):
            address = re.sub(r"\?[^#]*", "", link)
            links[name + address if link.startswith("#") else address.removeprefix("../" * name.count("/"))] = name
    print(
        f"{len(links):,} link targets in {len(sizes):,} files, "
        f"{sum(sizes.values()):,} bytes, largest {max(sizes.values()):,}"
    )
    return [f"{page} links to {link}" for link, page in links.items() if link not in targets]


def main() -> int:
    binary, clone = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([binary, "build", clone, "--quiet", "--format", "html,csv,jsonl"], cwd=folder, check=True)
        problems = differences(clone, Path(folder, "Output")) + broken_links(Path(folder, "Output/site"))
    print(*problems[:20], f"{len(problems)} differences", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
