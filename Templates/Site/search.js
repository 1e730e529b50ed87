// @ts-check
// Loads the index shard by shard, newest first, and searches what has arrived. The state lives in the URL.
"use strict";

/** @typedef {{name: string, path: string, folded: string}} Person */
/** @typedef {{sha: string, day: string, person: Person, isMerge: boolean, subject: string, words: string}} Commit */

const pageSize = 100;
const recentDays = 30;
const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const fixPattern = /\b(bug|hot)?fix(e[sd]|ing)?\b/;

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (element("search"));
const inputs = Array.from(form.querySelectorAll("input"));
const shardPaths = (document.currentScript?.dataset.shards ?? "").split(" ").filter(Boolean);

/** @type {Commit[]} */
const commits = [];
/** @type {Map<string, Person>} */
const people = new Map();
let pendingShards = shardPaths.length;
let failedShards = 0;
let shownCount = pageSize;

/** @type {(text: string) => string} */
const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** @type {(names: [string, string][], rows: [string, string, number, number, string][]) => void} */
function searchShard(names, rows) {
  const authors = names.map(([name, path]) => {
    const person = people.get(path) ?? { name, path, folded: fold(name) };
    people.set(path, person);
    return person;
  });
  for (const [sha, day, author, isMerge, subject] of rows) {
    commits.push({ sha, day, person: authors[author], isMerge: isMerge === 1, subject, words: fold(subject) });
  }
}

/** @type {() => URLSearchParams} */
function currentQuery() {
  const chosen = inputs.filter((input) => (input.type === "checkbox" ? input.checked : input.value.trim()));
  return new URLSearchParams(chosen.map((input) => [input.name, input.type === "checkbox" ? "1" : input.value]));
}

/** @type {(query: URLSearchParams) => Commit[]} */
function matches(query) {
  const words = fold(query.get("q") ?? "").split(/\s+/).filter(Boolean);
  const typedName = (query.get("author") ?? "").trim();
  const everyone = Array.from(people.values());
  const exact = everyone.filter((person) => person.name === typedName);
  const authors = new Set(exact.length ? exact : everyone.filter((person) => person.folded.includes(fold(typedName))));
  const newest = Date.parse(commits[0]?.day) || 0;
  const earliest = new Date(newest - (recentDays - 1) * 86400000).toISOString().slice(0, 10);
  const [wantsFixes, wantsNoMerges, wantsRecent] = ["fixes", "nomerges", "recent"].map((name) => query.has(name));
  return commits.filter(
    (commit) =>
      authors.has(commit.person) &&
      !(wantsNoMerges && commit.isMerge) &&
      !(wantsRecent && (commit.day < earliest || commit.day === "undated")) &&
      !(wantsFixes && !fixPattern.test(commit.words)) &&
      words.every(
        (word) =>
          commit.words.includes(word) ||
          commit.person.folded.includes(word) ||
          (word.length >= 4 && commit.sha.startsWith(word)),
      ),
  );
}

/** @type {(commit: Commit) => Node} */
function resultLine(commit) {
  const line = document.importNode(/** @type {HTMLTemplateElement} */ (element("result")).content, true);
  const [subject, author, hash] = line.querySelectorAll("a");
  const href = `days/${commit.day}.html#${commit.sha}`;
  Object.assign(subject, { href, textContent: commit.subject || "(no message)" });
  Object.assign(author, { href: commit.person.path, textContent: commit.person.name });
  Object.assign(hash, { href, textContent: commit.sha.slice(0, 7) });
  const [year, month, day] = commit.day.split("-").map(Number);
  if (day) line.querySelector("time")?.append(`${day} ${months[month - 1]} ${year}`);
  return line;
}

function show() {
  const found = matches(currentQuery());
  element("results").replaceChildren(...found.slice(0, shownCount).map(resultLine));
  element("found").hidden = found.length === 0;
  element("more").hidden = found.length <= shownCount;
  const count = `${found.length ? found.length.toLocaleString("en") : "No"} commit${found.length === 1 ? "" : "s"}`;
  const caveat = pendingShards ? " so far…" : failedShards ? "; part of the index did not load" : "";
  element("status").textContent = count + caveat;
}

function shardEnded() {
  pendingShards -= 1;
  if (pendingShards === 0) {
    const names = Array.from(people.values(), (person) => person.name).sort();
    element("people").replaceChildren(...names.slice(0, 10000).map((name) => new Option(name)));
  }
  if (pendingShards % 4 === 0 || pendingShards === shardPaths.length - 1) show();
}

// This page's own form takes the place of the one in the masthead.
document.querySelector(".masthead form")?.remove();

const initial = new URLSearchParams(location.search);
for (const input of inputs) {
  if (input.type === "checkbox") input.checked = initial.has(input.name);
  else input.value = initial.get(input.name) ?? "";
}
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  shownCount = pageSize;
  show();
  history.replaceState(null, "", `?${currentQuery()}`);
});
element("more").addEventListener("click", () => {
  shownCount += 2 * pageSize;
  show();
});
for (const path of shardPaths) {
  const script = Object.assign(document.createElement("script"), { src: path, async: false });
  script.addEventListener("load", shardEnded);
  script.addEventListener("error", () => {
    failedShards += 1;
    shardEnded();
  });
  document.head.append(script);
}
Object.assign(window, { searchShard });
show();
