import * as fc from "fast-check";
import { Refusal } from "../../src/base/refusal.ts";
import { components } from "../../src/graph/components.ts";
import { parseQuery } from "../../src/graph/query.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const FILES = {
  "src/shape.ts": `export const UNIT = 2;
export interface Shape {
  area(): number;
}
export class Square implements Shape {
  area(): number {
    return scale(UNIT);
  }
}
export class Tile extends Square {}
export function scale(n: number): number {
  return n > 1 ? n * 2 : n;
}
export function lonely(): void {}
`,
  "src/sum.ts": `import { scale, type Shape } from "./shape";
export function sum(shape: Shape): number {
  return shape.area() +
    shape.area();
}
export function guess(thing): number {
  return thing.area();
}
export function all(sizes: number[]): number[] {
  return sizes.map(scale);
}
`,
  "src/main.ts": `import { sum } from "./sum";
export function main(shape): void {
  sum(shape);
}
`,
};
const names = (rows) => rows.map(({ n }) => n);

Deno.test("callers carry their sites and evidence, and guesses come last", async () => {
  using project = new Project(FILES);
  const { s, count, by_name } = await project.ask("callers", { symbol: "Square.area" });
  assert.deepEqual([count, by_name], [2, 1]);
  assert.deepEqual(s.map(({ n, p, sites, ev, via }) => [n, p, sites, ev, via]).slice(0, 1), [
    ["sum", "src/sum.ts:2", [3, 4], "type", "Shape::area"],
  ]);
  assert.deepEqual([s[1].n, s[1].ev], ["guess", "name"]);
  assert.equal((await project.ask("callers", { symbol: "scale" })).other_uses, 1);
  assert.deepEqual((await project.ask("callers", { symbol: "area" })).def.length, 2);
  assert.deepEqual(names((await project.ask("callees", { symbol: "Square" })).s), ["scale"]);
  await assert.rejects(project.ask("callers", { symbol: "scael" }), ({ retry }) => retry.includes("scale"));
});

Deno.test("the many callers in a test file share a row, until a limit is given", async () => {
  const cases = Array.from({ length: 25 }, (_, n) => `it("case ${n}", () => scale(${n}));\n`).join("");
  using project = new Project({ ...FILES, "src/shape.test.ts": `import { scale } from "./shape";\n${cases}` });
  const { s, count, folded, capped } = await project.ask("callers", { symbol: "scale" });
  assert.deepEqual([count, folded, capped, s.map(({ callers }) => callers)], [26, 25, true, [undefined, 25]]);
  assert.equal((await project.ask("callers", { symbol: "scale", limit: 50 })).s.length, 26);
});

Deno.test("uses tell roles apart, and impact goes on from any use", async () => {
  using project = new Project(FILES);
  const { u } = await project.ask("uses", { symbol: "Shape" });
  assert.deepEqual(u.map(({ role, p }) => `${role} ${p}`), [
    "extends src/shape.ts:5",
    "import src/sum.ts:1",
    "type src/sum.ts:2",
  ]);
  const { s } = await project.ask("impact", { symbol: "UNIT" });
  assert.deepEqual(s.map(({ n, d, ev }) => [n, d, ev]), [["area", 1, "scope"], ["sum", 2, "type"], [
    "main",
    3,
    "import",
  ], ["guess", 2, "name"]]);
  assert.deepEqual(names((await project.ask("impact", { symbol: "scale", depth: 1 })).s), ["area", "all"]);
});

Deno.test("a path follows dispatch, and says when it runs the other way", async () => {
  using project = new Project(FILES);
  const path = await project.ask("path", { ends: ["main", "scale"] });
  assert.deepEqual([path.hops, names(path.s), path.s[2].via], [3, ["main", "sum", "area", "scale"], "Shape::area"]);
  const back = await project.ask("path_between", { from: "scale", to: "main" });
  assert.deepEqual([back.reachable, back.reverse_hops], [false, 3]);
});

Deno.test("connect joins within its radius, and lists the rest", async () => {
  using project = new Project(FILES);
  const { g, unconnected, edges } = await project.ask("connect", { symbols: ["scale", "main", "lonely"] });
  assert.deepEqual([names(g[0].t), edges, names(unconnected.t)], [["scale", "main"], 4, ["lonely"]]);
  assert.equal(g[0].e.filter(({ dispatch }) => dispatch).length, 1);
  assert.equal((await project.ask("connect", { symbols: ["scale", "main"], radius: 2 })).groups, 0);
});

Deno.test("lego lists a contract and its implementors, however far down", async () => {
  using project = new Project(FILES);
  const [{ m, impl }] = (await project.ask("lego", { type: "Shape" })).lego.iface;
  assert.deepEqual(m.map(({ text }) => text), ["area(): number"]);
  assert.deepEqual(impl.map(({ n, through }) => [n, through]), [["Square", undefined], ["Tile", "Square"]]);
  await assert.rejects(project.ask("lego", { type: "scale" }), /is a fn, not a type/);
});

Deno.test("around keeps to its depth and says what its fan-out withheld", async () => {
  using project = new Project(FILES);
  const rows = ({ f }) => f.flatMap(({ s }) => s).map(({ n, rel }) => `${n} ${rel}`).sort();
  const near = await project.ask("around", { symbol: "sum", depth: 1 });
  assert.deepEqual(rows(near), ["area callee", "area callee", "main caller", "sum undefined"]);
  assert.ok(rows(await project.ask("around", { symbol: "sum" })).includes("scale callee"));
  const { shown, total, capped } = await project.ask("around", { symbol: "sum", depth: 1, fanout: 1 });
  assert.deepEqual([shown, total, capped], [2, 4, true]);
});

Deno.test("deps measures closures and finds cycles", async () => {
  using project = new Project(FILES);
  const chain = await project.ask("deps");
  assert.deepEqual([chain.health, chain.cycles.total], [{ ccd: 6, acd: 2, nccd: 1.2 }, 0]);
  project.write({ "src/shape.ts": `import "./main";\n${FILES["src/shape.ts"]}` });
  const loop = await project.ask("deps", { file: "sum.ts" });
  assert.equal(loop.cycles.cycle[0].size, 3);
  assert.deepEqual(loop.f.map(({ p, rel }) => `${p} ${rel}`), ["src/shape.ts imported", "src/main.ts imports"]);
});

Deno.test("two nodes share a component exactly when each reaches the other", async () => {
  await fc.assert(
    fc.property(fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { minLength: 8, maxLength: 8 }), (next) => {
      const reach = next.map((_, start) => {
        const seen = new Set([start]);
        for (const at of seen) for (const to of next[at]) seen.add(to);
        return seen;
      });
      const groups = components(next);
      const group = next.map((_, node) => groups.findIndex((members) => members.includes(node)));
      return next.every((_, a) =>
        next.every((_, b) =>
          (group[a] === group[b]) === (reach[a].has(b) && reach[b].has(a)) && (!reach[a].has(b) || group[b] <= group[a])
        )
      );
    }),
    { seed: 2 },
  );
});

Deno.test("a graph query composes sets, and a wrong one is refused with its column", async () => {
  using project = new Project(FILES);
  const query = async (expr) => (await project.ask("graph_query", { expr })).s.map(({ n, ev }) => ev ? `${n}?` : n);
  assert.deepEqual(await query('callers(name("scale"), depth=2)'), ["area", "sum", "guess?"]);
  assert.deepEqual(await query('not(kind(file(all,"shape\\.ts$"),fn), cx(all,2))'), ["lonely"]);
  assert.deepEqual(await query('or(and(fanin(all,1), callees(name("main"))), kind(all,class))'), [
    "Square",
    "Tile",
    "sum",
  ]);
  await assert.rejects(query("and(all all)"), /column 9: expected a comma/);
  await assert.rejects(query('file(all,"(")'), /column 10/);
  await assert.rejects(query('name("nothing")'), /no symbol matches/);
  await assert.rejects(query("and(".repeat(50_000)), /over 200 operators/);
});

Deno.test("fuzz: a query parses or is refused with a column", async () => {
  const piece = fc.oneof(
    fc.constantFrom("all", "and(", "kind(", "name(", "callers(", '"x"', '"', ",", ")", "fn", "2", " "),
    fc.string(),
  );
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      try {
        return typeof parseQuery(pieces.join("")).op === "string";
      } catch (error) {
        return error instanceof Refusal && /column \d+/.test(error.message);
      }
    }),
    { seed: 4, numRuns: 1000 },
  );
});

Deno.test("a type includes the methods that are defined apart from it", async () => {
  using project = new Project({
    "go.mod": "module shop\n",
    "cart.go": "package shop\n\ntype Cart struct{}\n",
    "total.go": "package shop\n\nfunc (c *Cart) Total() int { return round() }\nfunc round() int { return 1 }\n",
    "src/lib.rs": "pub struct Bag;\nimpl Bag {\n    pub fn weigh(&self) {}\n}\n",
  });
  const { o } = (await project.ask("outline", { symbols: ["Cart", "Bag"] })).outline;
  assert.match(o[0].text, /Cart struct.*\nin total.go\n3 func \(c \*Cart\) Total\(\) int$/);
  assert.match(o[1].text, /\n2-4 impl Bag\n3 {2}pub fn weigh\(&self\)$/);
  assert.deepEqual(names((await project.ask("callees", { symbol: "Cart" })).s), ["round"]);
  assert.equal((await project.ask("lego", { type: "Bag" })).lego.iface[0].methods, 1);
});

Deno.test("files of one package depend on each other without an import", async () => {
  using project = new Project({
    "shop/Cart.java": "package shop;\nclass Cart { Item first; }\n",
    "shop/Item.java": "package shop;\nclass Item {}\n",
  });
  assert.deepEqual((await project.ask("deps", { file: "Cart.java" })).f.map(({ p }) => p), ["shop/Item.java"]);
});

Deno.test("impact and paths pass through a table of handlers", async () => {
  using project = new Project({
    "a.py": 'def add(): pass\nHANDLERS = {"add": add}\ndef run(name):\n    HANDLERS[name]()\n',
  });
  assert.deepEqual(names((await project.ask("impact", { symbol: "add" })).s), ["HANDLERS", "run"]);
  assert.deepEqual((await project.ask("path", { ends: ["run", "add"] })).s.map(({ passed }) => passed), [
    undefined,
    true,
    true,
  ]);
});
