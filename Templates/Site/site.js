// @ts-check
// Makes each table of the class "sortable" sort by the column whose heading is clicked, and the field "filter" hide rows.
"use strict";

const collator = new Intl.Collator("en", { numeric: true });

/** @type {(cell: HTMLElement, isNumeric: boolean) => string | number} */
function sortKey(cell, isNumeric) {
  const text = cell.dataset.sort ?? cell.textContent ?? "";
  return isNumeric ? Number(text.replace(/\D/g, "").replace(/^/, text.startsWith("−") ? "-" : "") || -1) : text;
}

/** @type {(table: HTMLTableElement, heading: HTMLTableCellElement) => void} */
function sortBy(table, heading) {
  const isNumeric = heading.matches(".number, .share, .date");
  const current = heading.getAttribute("aria-sort");
  const isDescending = current ? current === "ascending" : isNumeric;
  const body = table.tBodies[0];
  const rows = Array.from(body.rows, (row) => ({ row, key: sortKey(row.cells[heading.cellIndex], isNumeric) }));
  rows.sort((left, right) => {
    const order = isNumeric ? Number(left.key) - Number(right.key) : collator.compare(`${left.key}`, `${right.key}`);
    return isDescending ? -order : order;
  });
  body.replaceChildren(...rows.map(({ row }) => row));
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
}

for (const table of document.querySelectorAll("table")) {
  if (!table.classList.contains("sortable")) continue;
  for (const heading of table.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(table, heading));
    heading.append(button);
  }
}

const filter = document.getElementById("filter");
if (filter instanceof HTMLInputElement) {
  /** @type {(text: string) => string} */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  filter.hidden = false;
  filter.addEventListener("input", () => {
    for (const row of document.querySelector("table")?.tBodies[0].rows ?? []) {
      row.hidden = !plain(row.cells[0].textContent ?? "").includes(plain(filter.value.trim()));
    }
  });
}
