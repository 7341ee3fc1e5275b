// A node or field name that a grammar lacks never matches, and nothing else would say so.

import { parseInRuntime } from "../../src/ingest/parser.ts";
import { extendVocabulary } from "../../src/facts/reshape.ts";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { assert } from "../support/assert.ts";

const FOLDER = new URL("../../src/languages/", import.meta.url);

const languages = [];
for (const { id, family, grammar, load } of LANGUAGES.filter(({ grammar }) => grammar)) {
  const { vocabulary } = await parseInRuntime(grammar, "");
  const { reshaping } = (await load()).language;
  const { types, named, fieldNames } = reshaping ? extendVocabulary(vocabulary, reshaping) : vocabulary;
  languages.push({
    id,
    family,
    entry: new URL(/"\.\.\/src\/languages\/(.*?)"/.exec(`${load}`)[1], FOLDER),
    handlers: (await load()).language,
    names: { rule: types.filter((_, i) => named[i] === 1), node: types, field: fieldNames },
  });
}

/** Every name in a language's tables, as `{ table, sort, name }`. */
function namesInTables({ syntax = {}, declare = {}, evaluate = {} }) {
  return Object.entries({ ...syntax, declare, evaluate }).flatMap(([table, rows]) => {
    const isList = Array.isArray(rows);
    const children = isList || table === "literals" || table === "flow" ? [] : Object.values(rows).flat();
    return [
      ...(isList ? rows : Object.keys(rows)).map((name) => ({ table, sort: "rule", name })),
      ...children.filter((child) => typeof child === "string").map((name) => ({ table, sort: "field", name })),
    ];
  });
}

Deno.test("every name in a language's tables is in its grammar, or in that of a relative with the same row", () => {
  const unknown = languages.flatMap(({ id, family, handlers }) =>
    namesInTables(handlers).filter(({ table, sort, name }) =>
      !languages.some((other) =>
        other.family === family && other.names[sort].includes(name) &&
        namesInTables(other.handlers).some((row) => row.table === table && row.name === name)
      )
    ).map(({ table, name }) => `${id} ${table}: ${name}`)
  );
  assert.deepEqual(unknown, []);
});

/** A module and all that it imports from src/languages. */
function modulesOf(entry) {
  const hrefs = new Set([entry.href]);
  for (const href of hrefs) {
    for (const [, path] of Deno.readTextFileSync(new URL(href)).matchAll(/ from "(\..*?)";/g)) {
      const imported = new URL(path, href).href;
      if (imported.startsWith(FOLDER.href)) hrefs.add(imported);
    }
  }
  return hrefs;
}

/** The text between a call's brackets, which may nest four deep. */
const INSIDE = [1, 2, 3, 4].reduce((inner) => String.raw`(?:[^()]|\(${inner}\))*?`, "[^()]*?");
const TYPE = String.raw`(?:tree\.type\(${INSIDE}\)|(?<![.\w])type)`;
const USES = [
  ["field", String.raw`tree\.child(?:ren)?\(${INSIDE},\s*"(\w+)",?\s*\)`],
  ["field", String.raw`tree\.fieldName\(${INSIDE}\) [!=]== "(\w+)"`],
  ["node", String.raw`tree\.(?:find|findAll|enclosing)\(${INSIDE},\s*"([^"]+)",?\s*\)`],
  ["node", String.raw`(?<!typeof )${TYPE} [!=]==\s+"([^"]+)"`],
];

/** The names that code compares with a node's type or field and that are not among `names`. */
function unknownIn(code, names) {
  const unknown = USES.flatMap(([sort, pattern]) =>
    [...code.matchAll(new RegExp(pattern, "g"))].map(([, name]) => name).filter((name) => !names[sort].includes(name))
  );
  for (const [, , cases] of code.matchAll(new RegExp(String.raw`^( +)switch \(${TYPE}\) \{([^]*?)^\1\}`, "gm"))) {
    unknown.push(
      ...[...cases.matchAll(/case "(.+)":/g)].map(([, name]) => name).filter((name) => !names.node.includes(name)),
    );
  }
  // Each word of a regular expression that is tested against a type must decide whether some type matches.
  const tested = new RegExp(String.raw`(?:/([^/\s]+)/|\b([A-Z_]+))\.test\(\s*${TYPE}\s*\)`, "g");
  for (const [, inline, constant] of code.matchAll(tested)) {
    const source = inline ?? new RegExp(String.raw`const ${constant} =\s+/(.+)/;`).exec(code)?.[1] ?? "";
    const matches = (pattern) => names.node.filter((type) => new RegExp(pattern).test(type)).length;
    for (const { 0: word, index } of source.matchAll(/(?<![\\[\w-])[a-z_]{2,}/g)) {
      const without = `${source.slice(0, index)}(?:(?!))${source.slice(index + word.length)}`;
      if (matches(without) === matches(source)) unknown.push(word);
    }
  }
  return unknown;
}

Deno.test("every name that a handler asks of a tree is in the grammar of a language that uses the handler", () => {
  const uses = languages.flatMap(({ entry, names }) => [...modulesOf(entry)].map((href) => ({ href, names })));
  const unknown = [...Map.groupBy(uses, ({ href }) => href)].flatMap(([href, users]) => {
    const [node, field] = ["node", "field"].map((sort) => [...new Set(users.flatMap(({ names }) => names[sort]))]);
    return unknownIn(Deno.readTextFileSync(new URL(href)), { node, field })
      .map((name) => `${href.slice(FOLDER.href.length)}: ${name}`);
  });
  assert.deepEqual(unknown, []);
});

Deno.test("the scan of handlers notices each way of misspelling a name", () => {
  const code = `
    tree.child(tree.child(node, "body"), "nome");
    tree.fieldName(node) === "valeu" || tree.find(tree.parent(node), "blok") || tree.type(node) !== "cal";
    switch (tree.type(node)) {
      case "call":
      case "lambada":
    }
    /^(?:call|blocc)$/.test(tree.type(node));`;
  assert.deepEqual(
    unknownIn(code, { node: ["call", "block"], field: ["body"] }).sort(),
    ["blocc", "blok", "cal", "lambada", "nome", "valeu"],
  );
});
