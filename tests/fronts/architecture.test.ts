// The invariants of docs/architecture.md, over the module graph as Deno sees it.

import { fileURLToPath } from "node:url";
import { LANGUAGES } from "../../grammars/manifest.ts";
import { profileOf } from "../../src/languages/profiles.ts";
import { assert } from "../support/assert.ts";

const ROOT = new URL("../../", import.meta.url);
const LAYERS = [...Deno.readTextFileSync(new URL(".ripwire_layers", ROOT)).matchAll(/^layer (\w+)/gm)]
  .map(([, name]) => name);

function sourcesIn(folder) {
  return [...Deno.readDirSync(new URL(folder, ROOT))].flatMap(({ name, isDirectory }) =>
    isDirectory ? sourcesIn(`${folder}${name}/`) : name.endsWith(".ts") ? [folder + name] : []
  );
}

const sources = sourcesIn("src/");
const layerOf = (path) => path.split("/")[1];

/** For each module, what it imports: `{ to, lazy, typeOnly }`, where `to` is a path or a package. */
function moduleGraph() {
  const entry = Deno.makeTempFileSync({ suffix: ".ts" });
  Deno.writeTextFileSync(entry, ["cli.ts", ...sources].map((path) => `import "${new URL(path, ROOT)}";`).join("\n"));
  const args = ["info", "--json", "--config", fileURLToPath(new URL("deno.json", ROOT)), entry];
  const { modules } = JSON.parse(
    new TextDecoder().decode(new Deno.Command(Deno.execPath(), { args }).outputSync().stdout),
  );
  Deno.removeSync(entry);
  const short = (specifier) => specifier.replace(ROOT.href, "");
  return new Map(
    modules.filter(({ specifier }) => specifier.startsWith(ROOT.href)).map(({ specifier, dependencies = [] }) => [
      short(specifier),
      dependencies.map(({ specifier, code, type, isDynamic }) => ({
        to: short((code ?? type).specifier ?? specifier),
        lazy: isDynamic === true,
        typeOnly: !code,
      })),
    ]),
  );
}

const graph = moduleGraph();
const edges = sources.flatMap((from) => graph.get(from).map((edge) => ({ from, ...edge })));
const describe = (list) => list.map(({ from, to }) => `${from} -> ${to}`);

/** A file's code without its comments and quoted strings. */
function codeOf(path) {
  const literal = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|`(?:\\[^]|[^`\\])*`/g;
  return Deno.readTextFileSync(new URL(path, ROOT)).replace(literal, "");
}

Deno.test("imports point down the pipeline", () => {
  assert.deepEqual(sources.filter((path) => !LAYERS.includes(layerOf(path))), []);
  const rank = (path) => LAYERS.indexOf(layerOf(path));
  assert.deepEqual(describe(edges.filter(({ from, to }) => to.startsWith("src/") && rank(to) > rank(from))), []);
});

Deno.test("there is no import cycle, even through types", () => {
  const done = new Set();
  const cycles = [];
  const visit = (path, trail) => {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path].join(" -> "));
    else if (!done.has(path)) {
      for (const { to } of graph.get(path) ?? []) visit(to, [...trail, path]);
      done.add(path);
    }
  };
  for (const path of sources) visit(path, []);
  assert.deepEqual(cycles, []);
});

Deno.test("only the host touches the system, the clock or the locale", () => {
  const outside = (path) => layerOf(path) !== "host";
  assert.deepEqual(describe(edges.filter(({ from, to }) => to.startsWith("node:") && outside(from))), []);
  const impure =
    /(?<![\w.#])(?:Deno\.\w+|process\.(?:env|argv|exit|std\w+)|Date\.now|new Date\(\)|performance\.now|new Worker|console\.\w+|navigator\.\w+)|\.localeCompare\(|\.toLocale\w+/;
  assert.deepEqual(
    sources.filter(outside).flatMap((path) => codeOf(path).match(impure)?.map((use) => `${path}: ${use}`) ?? []),
    [],
  );
});

Deno.test("only src/mcp knows the protocol, and only src/serialize knows XML", () => {
  const strays = edges.filter(({ from, to }) =>
    (to.includes("@modelcontextprotocol") && layerOf(from) !== "mcp") ||
    (to === "src/serialize/xml.ts" && layerOf(from) !== "serialize")
  );
  assert.deepEqual(describe(strays), []);
});

const PROGRAMMING = LANGUAGES.filter(({ content }) => !content);
const mayNameLanguages = (path) => ["languages", "frameworks"].includes(layerOf(path));

Deno.test("no module outside src/languages imports one language", () => {
  const ofOneLanguage = /^src\/languages\/(?!common\/)\w+\//;
  assert.deepEqual(describe(edges.filter(({ from, to }) => ofOneLanguage.test(to) && !mayNameLanguages(from))), []);
});

/** The ids and file endings of programming languages that some code spells out. */
function languagesNamedIn(source) {
  const code = source.replace(/^\s*(?:\/\/|\/?\*).*|(?:from |import\(|import\.meta\.resolve\(|new URL\()"[^"]*"/gm, "");
  // A single letter is too common to be taken for a language.
  const either = (names) => names.filter((name) => /^\w\w+$/.test(name)).join("|");
  const ids = either(PROGRAMMING.flatMap(({ id, family }) => [id, family]));
  const endings = either(
    PROGRAMMING.flatMap(({ files }) => files.filter((one) => one[0] === ".").map((one) => one.slice(1))),
  );
  const forms = [
    `"(?:${ids})"`,
    String.raw`(?:language|family) [!=]== "\w+"`,
    String.raw`["\x60][\w*/-]*\.(?:${endings})["\x60]`,
    String.raw`\\\.(?:\((?:\?:)?(?:[^()|]+\|)*)?(?:${endings})\b`,
  ];
  return code.match(new RegExp(forms.join("|"), "g")) ?? [];
}

Deno.test("no module outside src/languages names a language or its file endings", () => {
  for (const code of ['id === "go"', 'family !== "c"', 'endsWith("_test.go")', "/\\.(?:md|kt)$/", "/\\.py$/"]) {
    assert.equal(languagesNamedIn(code).length, 1, code);
  }
  // These name the user's shell, or the scripts that an agent would run, and no indexed language. Nor do paths of our own source.
  const shells = /^src\/(?:cli\/(?:options|completions)|agents\/scan\/scan)\.ts: .*sh"?$/;
  const named = sources.filter((path) => !mayNameLanguages(path)).flatMap((path) =>
    languagesNamedIn(Deno.readTextFileSync(new URL(path, ROOT))).map((name) => `${path}: ${name}`)
  );
  assert.deepEqual(named.filter((one) => !shells.test(one) && !one.includes('"/src/')), []);
});

Deno.test("every programming language has a profile, with a runner for its tests", () => {
  // Components and shaders are tested from files of another language.
  const tested = PROGRAMMING.filter(({ dialectOf }) => !dialectOf);
  assert.deepEqual(PROGRAMMING.filter(({ id }) => !profileOf(id)).map(({ id }) => id), []);
  const runs = ({ id, files }) =>
    profileOf(id).testing.runners.some(({ endings }) => endings.split(" ").includes(files[0].slice(1)));
  assert.deepEqual(tested.filter((entry) => !runs(entry)).map(({ id }) => id), []);
});

Deno.test("the profiles load no syntax or lowering code", () => {
  const loaded = new Set(["src/languages/profiles.ts"]);
  for (const path of loaded) {
    for (const { to, lazy, typeOnly } of graph.get(path) ?? []) if (!lazy && !typeOnly) loaded.add(to);
  }
  const light =
    /^(?:src\/base|grammars)\/|\/(?:profiles?|registry|runners|traces|notebook\/script|common\/(?:lexicon|naming|text|unindexed))\.ts$/;
  assert.deepEqual([...loaded].filter((path) => !light.test(path)), []);
});

Deno.test("a warm read loads no package and no node: module", () => {
  const warm = ["map", "for", "callers", "callees", "expand", "impact", "uses"];
  const loaded = new Map([["cli.ts", "cli.ts"]]);
  for (const name of warm) {
    const path = sources.find((source) => new RegExp(`^src/verbs/\\w+/${name}\\.ts$`).test(source));
    assert.ok(path, name);
    loaded.set(path, path);
  }
  for (const [path, trail] of loaded) {
    for (const { to, lazy, typeOnly } of graph.get(path) ?? []) {
      if (!lazy && !typeOnly && !loaded.has(to)) loaded.set(to, `${trail} -> ${to}`);
    }
  }
  assert.deepEqual([...loaded].filter(([path]) => /^(?:npm|node|jsr):/.test(path)).map(([, trail]) => trail), []);
});
