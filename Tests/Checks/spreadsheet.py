"""Opens the CSV in headless LibreOffice, and checks what kind of cell each value became.

Usage: spreadsheet.py BINARY
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from histories import Commit, create

TABLE, OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))
SUBJECTS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1+1", "a;=1+1", 'a",=1+1', "Été 表示"]


def cells(sheet: Path) -> list[list[ElementTree.Element]]:
    # Commas, UTF-8, and formulas evaluated: the settings under which a cell can do most harm.
    settings = "--infilter=CSV:44,34,76,1,,0,false,true,false,false,true,-1,true"
    profile = f"-env:UserInstallation={sheet.parent.as_uri()}/profile"
    subprocess.run(
        ["soffice", profile, "--headless", settings, "--convert-to", "fods", sheet.name], cwd=sheet.parent, check=True
    )
    return [list(row) for row in ElementTree.parse(sheet.with_suffix(".fods")).iter(TABLE + "table-row")]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = create(Path(name), [Commit(subject, "Zoë Brück", {subject.strip('"'): "a\n"}) for subject in SUBJECTS])
        (folder / "control.csv").write_text("=1+1\n")
        assert cells(folder / "control.csv")[0][0].get(TABLE + "formula"), (
            "this import runs no formulas, so it proves nothing"
        )
        columns = "author.name,date,additions,subject,files.path"
        subprocess.run(
            [Path(sys.argv[1]).resolve(), "--output", "a.csv", "--sort", "date", "--columns", columns],
            cwd=folder,
            check=True,
        )
        rows = cells(folder / "a.csv")[1:]
    assert len(rows) == len(SUBJECTS)
    for row, subject in zip(rows, SUBJECTS):
        texts = ["".join(cell.itertext()).strip() for cell in row]
        assert [cell.get(OFFICE + "value-type") for cell in row[:4]] == ["string", "date", "float", "string"], texts
        assert texts[0] == "Zoë Brück" and texts[3].endswith(subject.strip()), texts
        assert not any(cell.get(TABLE + "formula") for cell in row), texts
    print(f"{len(rows)} rows: accents intact, dates are dates, counts are numbers, no formula")


if __name__ == "__main__":
    main()
