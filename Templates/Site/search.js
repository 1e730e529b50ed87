// @ts-check
// Loads only the parts of the index that a query needs; docs/search.md describes them. The state lives in the URL.
// Keep the next line in a copy of your own, or the built-in script is used in its place.
// Reads index format 2.
"use strict";

/**
 * @typedef {object} Segment A stretch of history. Its commits are numbered from `start`, the oldest first.
 * @property {string} version The query that keeps a browser from using older copies of its files.
 * @property {number} start
 * @property {number} count
 * @property {number} blockSize
 * @property {string} newestDay
 * @property {string[]} firstTerms One for each shard.
 * @property {string[]} types
 * @property {string[]} teams
 */
/** @typedef {{segments: Segment[], names: {version: string, bucketCount: number}, commitCount: number}} Contents */
/** @typedef {{from: string, before: string}} TermRange Both ends have been through `orderOf`. */
/**
 * @typedef {object} Condition Holds for a commit that has a term in one of the ranges.
 * @property {TermRange[]} ranges
 * @property {string} [word] The word of the query that it stands for.
 * @property {boolean} [isNegated]
 */
/** @typedef {{sha: string, day: string, name: string, path: string, subject: string}} Commit */

const pageSize = 40;
const blocksPerPage = 8;
const mostLinksOfAKind = 5;
const recentDays = 30;
const typingPause = 120;
const shortestBeginning = 3;
const shortestHash = 4;
const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

// These must agree with the program that wrote the index.
const indexedHashLength = 12;
const longestTerm = 120;
const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const base = 32;
const unspacedScripts = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff\uff66-\uff9f\u{20000}-\u{3ffff}]";
const letter = "[\\p{L}\\p{N}\\p{M}]";
const spacedWord = `(?:(?!${unspacedScripts})${letter})+`;
const unspacedRun = `(?:(?=${unspacedScripts})${letter})+`;
const termPattern = new RegExp(`(${unspacedRun})|\\p{So}|${spacedWord}(?:[-_./]${spacedWord})*`, "gu");
const unspacedPattern = new RegExp(unspacedScripts, "u");

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (element("search"));
const inputs = Array.from(form.querySelectorAll("input"));
const contentsPaths = (document.currentScript?.dataset.shards ?? "").split(" ").filter(Boolean);
const links = Object.assign(document.createElement("div"), { id: "places", className: "chips" });
const encoder = new TextEncoder();

/** @type {Map<string, Promise<any>>} */
const parts = new Map();
let shownPages = 1;
let latestSearch = 0;
let typingTimer = 0;

// Terms

/** @type {(text: string) => string} */
const fold = (text) =>
  text.normalize("NFD").toLowerCase().replace(/[\u0300-\u036f\ufe00-\ufe0f]/g, "").replace(/ς/g, "σ");

/**
 * The index is in the order of code points, but strings compare by UTF-16.
 * @type {(text: string) => string}
 */
const orderOf = (text) =>
  text.replace(/[\ud800-\uffff]/g, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < "\ue000" ? 0x2000 : -0x800)),
  );

/**
 * Each must begin a term of a commit for that to match.
 * @type {(text: string) => string[]}
 */
function termsOf(text) {
  return Array.from(fold(text).matchAll(termPattern)).flatMap(([term, unspaced]) => {
    if (!unspaced) return [term.slice(0, encoder.encodeInto(term, new Uint8Array(longestTerm)).read)];
    const characters = Array.from(unspaced);
    return characters.length === 1 ? characters : characters.slice(1).map((next, index) => characters[index] + next);
  });
}

/**
 * One or two ASCII letters begin too many words to be of use.
 * @type {(word: string) => boolean}
 */
const mustBeWhole = (word) => word.length < shortestBeginning && /^\w+$/.test(word);

/** @type {(term: string) => TermRange} */
const exactly = (term) => ({ from: orderOf(term), before: `${orderOf(term)}\0` });

/** @type {(start: string) => TermRange} */
const beginning = (start) => ({ from: orderOf(start), before: `${orderOf(start)}\uffff` });

/** @type {(word: string) => Condition} */
function wordCondition(word) {
  const joined = Array.from("-_./", (sign) => beginning(word + sign));
  if (mustBeWhole(word)) return { word, ranges: [exactly(word), ...joined] };
  const isLongHash = word.length > indexedHashLength && /^[0-9a-f]+$/.test(word);
  return { word, ranges: [beginning(word), ...(isLongHash ? [exactly(`${word.slice(0, indexedHashLength)}#`)] : [])] };
}

/**
 * The stretches of a text that a word matches, as offsets.
 * @type {(word: string, text: string) => number[][]}
 */
function placesOf(word, text) {
  let folded = "";
  const origins = [];
  let offset = 0;
  for (const character of text) {
    folded += fold(character);
    while (origins.length < folded.length) origins.push(offset);
    offset += character.length;
  }
  /** @type {(pattern: string, part: string) => boolean} */
  const has = (pattern, part) => new RegExp(pattern, "u").test(part);
  const isAnywhere = unspacedPattern.test(word) || !has(letter, word);
  const places = [];
  for (let start = folded.indexOf(word); start >= 0; start = folded.indexOf(word, start + 1)) {
    const end = start + word.length;
    if (!isAnywhere && has(`${spacedWord}$`, folded.slice(Math.max(0, start - 2), start))) continue;
    if (mustBeWhole(word) && has(`^${spacedWord}`, folded.slice(end, end + 2))) continue;
    const last = origins[end - 1];
    places.push([origins[start], origins.find((origin) => origin > last) ?? text.length]);
  }
  return places;
}

// The index

/**
 * Each file of the index calls this with what it holds.
 * @type {(content: unknown) => void}
 */
function searchPart(content) {
  document.currentScript?.dispatchEvent(new CustomEvent("part", { detail: content }));
}

/** @type {(path: string) => Promise<any>} */
function load(path) {
  const part =
    parts.get(path) ??
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: path });
      script.addEventListener("part", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
      script.onload = script.onerror = () => {
        script.remove();
        reject(new Error(`${path} did not load`));
      };
      document.head.append(script);
    });
  parts.set(path, part);
  part.catch(() => parts.delete(path));
  return part;
}

/** @type {() => Promise<Contents>} */
async function loadContents() {
  const all = await Promise.all(
    contentsPaths.map(async (path) => ({ ...(await load(path)), version: path.split("?")[1] })),
  );
  const segments = all.filter((part) => "firstTerms" in part);
  const commitCount = segments.reduce((sum, segment) => sum + segment.count, 0);
  return { segments, commitCount, names: all.find((part) => "bucketCount" in part) };
}

/**
 * What each filter can be set to.
 * @type {(contents: Contents, filter: string) => Promise<string[]>}
 */
async function loadChoices({ segments, names }, filter) {
  if (filter === "type") return [...new Set(segments.flatMap((segment) => segment.types))].sort();
  if (filter === "team") return [...new Set(segments.flatMap((segment) => segment.teams))].sort();
  const [people, releases] = await load(`search/choices.js?${names.version}`);
  return [...new Set(filter === "author" ? people : releases)];
}

/** @type {(text: string, visit: (commit: number) => void) => void} */
function forEachCommit(text, visit) {
  let commit = 0;
  let scale = 1;
  for (const character of text) {
    const digit = digits.indexOf(character);
    commit += (digit % base) * scale;
    scale = digit < base ? 1 : scale * base;
    if (digit < base) visit(commit);
  }
}

/**
 * For each commit that has a term of the condition, the shortest.
 * @type {(condition: Condition, contents: Contents) => Promise<(string | undefined)[]>}
 */
async function lookUp({ ranges, word = "" }, { segments, commitCount }) {
  /** @type {(string | undefined)[]} */
  const found = new Array(commitCount);
  /** @type {(segment: Segment, shard: number) => Promise<void>} */
  async function read({ start, version, firstTerms }, shard) {
    const [first, next] = [firstTerms[shard], firstTerms[shard + 1] ?? "\u{10ffff}"].map(orderOf);
    const within = ranges.filter(({ from, before }) => from < next && first < before);
    if (!within.length) return;
    let term = "";
    for (const entry of await load(`search/from-${start}-terms-${shard}.js?${version}`)) {
      const space = entry.indexOf(" ");
      term = term.slice(0, digits.indexOf(entry[0])) + entry.slice(space + 1);
      const key = orderOf(term);
      if (!within.some(({ from, before }) => from <= key && key < before)) continue;
      if (word && word.length < shortestHash && term.endsWith("#")) continue;
      forEachCommit(entry.slice(1, space), (commit) => {
        if (term.length < (found[start + commit]?.length ?? Infinity)) found[start + commit] = term;
      });
    }
  }
  await Promise.all(segments.flatMap((segment) => segment.firstTerms.map((_, shard) => read(segment, shard))));
  return found;
}

/** @type {(number: number, contents: Contents) => Promise<Commit>} */
async function loadCommit(number, { segments }) {
  const { blockSize, version } = /** @type {Segment} */ (segments.find((segment) => segment.start <= number));
  const [people, days, rows] = await load(`search/commits-${number - (number % blockSize)}.js?${version}`);
  const [sha, person, day, subject] = rows[number % blockSize];
  return { sha, subject, day: days[day], name: people[person][0], path: people[person][1] };
}

/**
 * The people, folders and releases that have every word.
 * @type {(words: string[], contents: Contents) => Promise<string[][]>}
 */
async function loadNames(words, { names }) {
  const [longest] = words.map((word) => encoder.encode(word)).sort((left, right) => right.length - left.length);
  if (!longest) return [];
  const bucket = longest.slice(0, 2).reduce((sum, byte) => sum * 31 + byte, 0) % names.bucketCount;
  /** @type {string[][]} */
  const entries = await load(`search/names-${bucket}.js?${names.version}`);
  const found = entries
    .filter(([, name]) => words.every((word) => fold(name).includes(word) && placesOf(word, name).length))
    .sort((left, right) => left[1].length - right[1].length);
  return ["Person", "Folder", "Release"].flatMap((kind) =>
    found.filter((entry) => entry[0] === kind).slice(0, mostLinksOfAKind),
  );
}

// The query

/** @type {() => URLSearchParams} */
function currentQuery() {
  const chosen = inputs.filter((input) => (input.type === "checkbox" ? input.checked : input.value.trim()));
  return new URLSearchParams(chosen.map((input) => [input.name, input.type === "checkbox" ? "1" : input.value]));
}

/** @type {(query: URLSearchParams, contents: Contents) => Promise<Condition[]>} */
async function filtersOf(query, contents) {
  /** @type {(name: string) => string} */
  const typed = (name) => (query.get(name) ?? "").trim();
  /** @type {(from: string, to: string) => Condition} */
  const period = (from, to) => ({ ranges: [{ from: `:day ${from}`, before: `:day ${to}\uffff` }] });
  /** @type {Condition[]} */
  const filters = [];
  for (const filter of ["author", "release", "type", "team"].filter(typed)) {
    const choices = await loadChoices(contents, filter);
    const wanted = fold(typed(filter));
    const alike = choices.filter((name) => (filter === "author" ? fold(name).includes(wanted) : fold(name) === wanted));
    const chosen = choices.includes(typed(filter)) ? [typed(filter)] : alike;
    filters.push({ ranges: chosen.map((name) => exactly(`:${filter} ${name}`)) });
  }
  const path = typed("path").replace(/^\.?\/|\/$/g, "");
  if (path) filters.push({ ranges: [exactly(`:path ${path}`), beginning(`:path ${path}/`)] });
  if (typed("from") || typed("to")) filters.push(period(typed("from"), typed("to")));
  if (query.has("recent")) {
    const newest = Date.parse(contents.segments[0]?.newestDay) || 0;
    filters.push(period(new Date(newest - (recentDays - 1) * 86400000).toISOString().slice(0, 10), ""));
  }
  if (query.has("fixes")) filters.push({ ranges: [exactly(":fix")] });
  if (query.has("nomerges")) filters.push({ ranges: [exactly(":merge")], isNegated: true });
  return filters;
}

// The page

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @type {(text: string, words: string[]) => (Node | string)[]} */
function marked(text, words) {
  const nodes = [];
  let copied = 0;
  for (const [start, end] of words.flatMap((word) => placesOf(word, text)).sort((left, right) => left[0] - right[0])) {
    if (end <= copied) continue;
    nodes.push(text.slice(copied, start), make("mark", text.slice(Math.max(start, copied), end)));
    copied = end;
  }
  return [...nodes, text.slice(copied)];
}

/**
 * `terms` has what matched each word.
 * @type {(commit: Commit, words: string[], terms: string[]) => Node}
 */
function resultLine(commit, words, terms) {
  const line = document.importNode(/** @type {HTMLTemplateElement} */ (element("result")).content, true);
  const [subject, author, hash] = line.querySelectorAll("a");
  subject.href = hash.href = `days/${commit.day}.html#${commit.sha}`;
  author.href = commit.path;
  subject.replaceChildren(...(commit.subject ? marked(commit.subject, words) : ["(no message)"]));
  author.replaceChildren(...marked(commit.name, words));
  const shortHash = commit.sha.slice(0, 7);
  hash.replaceChildren(terms.some((term) => term.endsWith("#")) ? make("mark", shortHash) : shortHash);
  const unseen = terms.filter(
    (term, index) => !term.endsWith("#") && !placesOf(words[index], `${commit.subject} ${commit.name}`).length,
  );
  if (unseen.length) subject.after(" ", make("small", ...marked(`… ${unseen.join(" … ").normalize()} …`, words)));
  const [year, month, day] = commit.day.split("-").map(Number);
  if (day) line.querySelector("time")?.append(`${day} ${months[month - 1]} ${year}`);
  return line;
}

/** @type {(entry: string[]) => Node} */
function nameLink([kind, name, href, repository]) {
  return Object.assign(make("a", repository ? `${kind} in ${repository} ` : `${kind} `, make("b", name)), { href });
}

/**
 * A page ends early if its commits lie far apart, since each block of them is another file to load.
 * @type {(found: number[], contents: Contents) => number[]}
 */
function firstPages(found, { segments }) {
  const blocks = new Set();
  return found.slice(0, shownPages * pageSize).filter((number) => {
    blocks.add(Math.floor(number / segments[0].blockSize));
    return blocks.size <= shownPages * blocksPerPage;
  });
}

/** @type {(query: URLSearchParams) => Promise<{names: Node[], lines: Node[], count: number}>} */
async function answer(query) {
  const contents = await loadContents();
  const words = [...new Set(termsOf(query.get("q") ?? ""))];
  if (query.has("q") && !words.length) return { names: [], lines: [], count: 0 };
  const conditions = [...words.map(wordCondition), ...(await filtersOf(query, contents))];
  const [names, terms] = await Promise.all([
    loadNames(words, contents),
    Promise.all(conditions.map((condition) => lookUp(condition, contents))),
  ]);
  const found = [];
  for (let number = contents.commitCount - 1; number >= 0; number -= 1) {
    if (conditions.every(({ isNegated = false }, index) => !terms[index][number] === isNegated)) found.push(number);
  }
  const lines = firstPages(found, contents).map(async (number) => {
    const matched = words.map((_, index) => terms[index][number] ?? "");
    return resultLine(await loadCommit(number, contents), words, matched);
  });
  return { names: names.map(nameLink), lines: await Promise.all(lines), count: found.length };
}

async function show() {
  const search = ++latestSearch;
  element("status").textContent = "Searching…";
  const result = await answer(currentQuery()).catch(() => null);
  if (search !== latestSearch) return;
  const { names, lines, count } = result ?? { names: [], lines: [], count: 0 };
  links.replaceChildren(...names);
  element("results").replaceChildren(...lines);
  element("found").hidden = count === 0;
  element("more").hidden = count <= lines.length;
  element("status").textContent = result
    ? `${count ? count.toLocaleString("en") : "No"} commit${count === 1 ? "" : "s"}`
    : "Part of the index did not load. Reload the page.";
}

/** @type {(input: HTMLInputElement) => Promise<void>} */
async function offerChoices(input) {
  const choices = await loadChoices(await loadContents(), input.name);
  input.list?.replaceChildren(...choices.slice(0, 10000).map((name) => new Option(name)));
}

// This page's own form takes the place of the one in the masthead.
document.querySelector(".masthead form")?.remove();
element("found").before(links);
Object.assign(window, { searchPart });

const initial = new URLSearchParams(location.search);
for (const input of inputs) {
  if (input.type === "checkbox") input.checked = initial.has(input.name);
  else input.value = initial.get(input.name) ?? "";
  if (initial.has(input.name)) input.closest("details")?.setAttribute("open", "");
  if (input.list) input.addEventListener("focus", () => offerChoices(input), { once: true });
}
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  shownPages = 1;
  latestSearch += 1;
  element("status").textContent = "Searching…";
  history.replaceState(null, "", `?${currentQuery()}`);
  clearTimeout(typingTimer);
  typingTimer = window.setTimeout(show, typingPause);
});
element("more").addEventListener("click", () => {
  shownPages *= 2;
  show();
});
show();
