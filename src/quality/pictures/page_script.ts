// The script of the HTML page. It is text because it runs in a browser, and it only ever makes text nodes of the data.

import { CANVAS } from "./treemap.ts";

/** It reads an Atlas from the element `atlas`. */
export const SCRIPT = String.raw`
"use strict";
const $ = (id) => document.getElementById(id);
const atlas = JSON.parse($("atlas").textContent);
const { revision, historic, nodes, views, symbols, ids, notes, decisions, governed } = atlas;
const testCode = new Set(atlas.testCode);
const ROWS = 60;
const number = (n) => n.toLocaleString("en-US");
const files = nodes.map(([path, parent, lines, churn, ccx, heat, file], at) => (
  { at, path, parent, lines, churn, ccx, heat, file, name: path.slice(path.lastIndexOf("/") + 1), symbols: [] }
));
symbols.forEach((symbol, at) => files[symbol[2]].symbols.push(at));
const hottest = files[0].heat || 1;
const searchable = symbols.map(([name, kind, node]) => (kind === "module" ? files[node].path : name).toLowerCase());
const byPath = new Map(files.map((node) => [node.path, node]));
const idOf = (at) => files[symbols[at][2]].path + (symbols[at][1] === "module" ? "" : "::" + (ids[at] ?? symbols[at][0]));
let folder;

// The address holds the whole view: what is chosen, the folder that the map shows, and the search.
const view = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const hashOf = (fields) => "#" + String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)))
  .replaceAll("%2F", "/").replaceAll("%3A", ":");
const holds = (outer, node) => !outer.path || node.path.startsWith(outer.path + "/");

function make(tag, className, ...content) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...content);
  return element;
}

function link(node, id, className, ...content) {
  const zoom = !node.file ? "" : (holds(folder, node) ? folder : files[node.parent]).path || ".";
  return Object.assign(make("a", className, ...content), { href: hashOf({ at: id, in: zoom }) });
}

function facts({ lines, churn, ccx, file }) {
  const rest = "complexity " + number(ccx) + (historic ? ", " + churn + " commits in 12 months" : "");
  return number(lines) + " lines" + (file ? ", " + rest : ccx ? "; its hottest file has " + rest : "");
}

function drawMap(next) {
  if (next === folder) return;
  folder = next;
  $("map").replaceChildren();
  for (const [at, x, y, width, height, open] of views[folder.at]) {
    const node = files[at];
    const heat = Math.cbrt(node.heat / hottest);
    const label = width > 30 && height > 13 ? node.name + (node.file ? "" : "/") : "";
    const tile = link(node, node.path, "tile" + (node.file ? "" : " folder") + (open ? " open" : heat > 0.66 ? " hot" : ""), label);
    tile.dataset.node = at;
    tile.ariaLabel = node.path;
    tile.title = node.path + "\n" + facts(node);
    if (!label) tile.tabIndex = -1;
    Object.assign(tile.style, {
      left: x / ${CANVAS.width / 100} + "%",
      top: y / ${CANVAS.height / 100} + "%",
      width: width / ${CANVAS.width / 100} + "%",
      height: height / ${CANVAS.height / 100} + "%",
    });
    if (!open && heat > 0) tile.style.background = "hsl(" + (50 - 48 * heat) + " " + (90 - 15 * heat) + "% " + (88 - 50 * heat) + "%)";
    $("map").append(tile);
  }
  // Half of a folder's name would read as another name.
  const cut = [...$("map").querySelectorAll(".folder:not(.open)")]
    .filter((tile) => tile.scrollHeight > tile.clientHeight || tile.scrollWidth > tile.clientWidth);
  for (const tile of cut) tile.textContent = "";
  const trail = [];
  for (let node = folder; node; node = files[node.parent]) trail.unshift(link(node, node.path, "", node.name || "top"), " / ");
  $("trail").replaceChildren(...trail);
}

function markTile(node) {
  $("map").querySelector(".chosen")?.classList.remove("chosen");
  for (; node && node !== folder; node = files[node.parent]) {
    const tile = $("map").querySelector('[data-node="' + node.at + '"]');
    if (tile) return tile.classList.add("chosen");
  }
}

function symbolRow(stored) {
  const at = stored < 0 ? ~stored : stored;
  const [name, kind, node, line] = symbols[at];
  const where = files[node].path + (kind === "module" ? "" : ":" + line) + (stored < 0 ? " (by name alone)" : "");
  return link(files[node], idOf(at), "row", make("b", "", name), make("small", "", where));
}

function section(id, title, items, rowOf, none) {
  if (items.length === 0 && !none) return "";
  const box = Object.assign(make("section", "", make("h3", "", title + " (" + number(items.length) + ")")), { id });
  const more = make("button", "", "Show more");
  let shown = 0;
  more.onclick = () => {
    const focused = document.activeElement === more;
    const rows = items.slice(shown, shown += shown ? ROWS * 5 : id.endsWith("callers") ? 8 : ROWS).map(rowOf);
    more.remove();
    box.append(...rows);
    if (focused) rows[0].focus();
    if (shown < items.length) box.append(more);
  };
  more.onclick();
  if (items.length === 0) box.append(make("p", "dim", none));
  return box;
}

function memory(node, at) {
  const own = at === node.symbols[0];
  const said = [...notes[at] ?? [], ...own ? [] : notes[node.symbols[0]] ?? []];
  const applies = ([, , , on]) => own || on < 0 || on === at || symbols[at][0].startsWith(symbols[on][0] + "::");
  const rules = (governed[node.at] ?? []).map((one) => decisions[one]).filter(applies);
  const rule = ([scope, status, text]) => make("p", "said", text, make("small", "", status + ", for " + scope));
  return [section("notes", "Notes", said, (text) => make("p", "said", text)), section("decisions", "Decisions", rules, rule)];
}

function nodeRow(node) {
  return link(node, node.path, "row", make("b", "", node.path), make("small", "", facts(node)));
}

function describeNode(node) {
  const head = [make("h2", "", node.path || atlas.name), make("p", "dim", facts(node))];
  if (node.file) {
    const inside = node.symbols.slice(1).sort((a, b) => symbols[b][4] - symbols[a][4]);
    return [...head, ...memory(node, node.symbols[0]), section("symbols", "Definitions, most complex first", inside, symbolRow, "None.")];
  }
  const hot = files.filter((one) => one.file && one.heat > 0 && (!node.path || one.path.startsWith(node.path + "/")));
  return [...head, section("hotspots", "Hotspots", hot.sort((a, b) => b.heat - a.heat), nodeRow, "None.")];
}

function describeSymbol(at) {
  const [name, kind, node, line, ccx, callers, tests] = symbols[at];
  const inTests = (stored) => testCode.has(stored < 0 ? ~stored : stored);
  return [
    make("h2", "", name),
    make("p", "dim", kind + " in ", link(files[node], files[node].path, "", files[node].path), ":" + line + (ccx ? ", complexity " + ccx : "")),
    ...memory(files[node], at),
    section("callers", "Callers", callers.filter((one) => !inTests(one)), symbolRow, "None found outside tests. Calls through reflection leave no trace."),
    section("test-callers", "Callers in tests", callers.filter(inTests), symbolRow),
    section("tests", "Nearest tests", tests, symbolRow, "No test was found to reach it."),
  ];
}

function matches(wanted) {
  const tiers = [[], [], []];
  searchable.forEach((text, at) => {
    if (!text.includes(wanted)) return;
    tiers[text === wanted || text.endsWith("::" + wanted) ? 0 : text.startsWith(wanted) ? 1 : 2].push(at);
  });
  const order = (a, b) => testCode.has(a) - testCode.has(b) || symbols[b][5].length - symbols[a][5].length;
  return [section("results", "Matches", tiers.flatMap((tier) => tier.sort(order)), symbolRow, "Nothing has that in its name.")];
}

function show(q = view().q ?? "") {
  const { at: id = "", in: zoom } = view();
  const node = byPath.get(id) ?? byPath.get(id.split("::")[0]) ?? files[0];
  const symbol = node.path === id ? undefined : node.symbols.find((at) => idOf(at) === id);
  const asked = zoom === "." ? files[0] : byPath.get(zoom);
  drawMap(!node.file ? node : asked && holds(asked, node) ? asked : files[node.parent]);
  markTile(node);
  const gone = node.path !== id && symbol === undefined ? make("p", "said", id + " is not in this map.") : "";
  const wanted = q.trim().toLowerCase();
  if ($("search").value !== q) $("search").value = q;
  $("panel").replaceChildren(...wanted ? matches(wanted) : symbol === undefined ? [gone, ...describeNode(node)] : describeSymbol(symbol));
  $("panel").scrollTop = 0;
}

function search() {
  const q = $("search").value;
  show(q);
  // Safari throws when the address changes too often, which costs only what Back restores.
  try { history.replaceState(null, "", hashOf({ ...view(), q })); } catch {}
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const typing = target === $("search");
  const stops = [$("search"), ...$("panel").querySelectorAll("a, button")];
  if (key === "Enter" && typing) $("panel").querySelector("#results a")?.click();
  else if (key === "/" && !typing) $("search").select(), $("search").focus();
  else if (/^Arrow(?:Down|Up)$/.test(key) && (stops.includes(target) || target === $("panel"))) {
    stops[Math.max(0, stops.indexOf(target)) + (key === "ArrowDown" ? 1 : -1)]?.focus();
  } else return;
  event.preventDefault();
}

$("search").oninput = search;
addEventListener("keydown", onKey);
addEventListener("hashchange", () => {
  show();
  // The link that was followed is gone, and the keyboard must not start again from the top of the page.
  if (view().q) $("search").focus();
  else if (document.activeElement === document.body) $("panel").focus();
});
addEventListener("resize", () => (folder = undefined, show($("search").value)));
$("name").textContent = atlas.name;
$("about").textContent = [revision, number(files.filter(({ file }) => file).length) + " files"].filter(Boolean).join(", ");
$("heat").textContent = "colour: " + (historic ? "commits \u00d7 complexity" : "complexity");
show();
`;
