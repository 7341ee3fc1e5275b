// Compares the uses that are resolved or shown with a plain text search, over generated programs in every language.

import * as fc from "fast-check";
import { selectOne } from "../../src/graph/select.ts";
import { unresolvedUses } from "../../src/graph/unresolved/mod.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const NAME = "flushAll";
const SLASHES = ["// NAME", "/* x.NAME() */"];
const DOTTED = ["outside().NAME();", "outside().inner.NAME(1);", 'call("NAME");', 'call("app.Box.NAME");'];
const ARROWS = ["outside()->NAME();", "outside()->inner->NAME(1);", 'call("NAME");'];

/** By ending: a definition of NAME, a function around BODY, statements that may use it, and statements that cannot. */
const LANGUAGES = {
  py: ["class Box:\n  def NAME(self): pass", "def f(x):\n  BODY", [...DOTTED, "x.NAME", 'f"{x.NAME()}"'], [
    "pass # NAME",
    "[NAME for NAME in x]",
  ]],
  ts: ["export class Box { NAME() {} }", "export function f(x) {\n  BODY\n}", [
    ...DOTTED,
    "x?.NAME?.();",
    "x['NAME']();",
    "{ const { NAME } = outside(); }",
    "`${x.NAME()}`;",
  ], [...SLASHES, "{ const NAME = 1; call(NAME); }"]],
  rb: ["class Box\n  def NAME; end\nend", "def f(x)\n  BODY\nend", [
    ...DOTTED,
    "x&.NAME",
    "x.map(&:NAME)",
    "x[:NAME]",
    "call(%i[a NAME])",
  ], ["# NAME", "x.each { |NAME| NAME }"]],
  php: ["<?php class Box { function NAME() {} }", "<?php function f($x) {\n  BODY\n}", [...ARROWS, "$x::NAME();"], [
    ...SLASHES,
    "$NAME = 1;",
  ]],
  go: ["package m\ntype Box struct{}\nfunc (Box) NAME() {}", "package m\nfunc f() {\n  BODY\n}", DOTTED, [
    ...SLASHES,
    "{ NAME := 1; call(NAME) }",
  ]],
  rs: ["pub struct Box;\nimpl Box { pub fn NAME(&self) {} }", "fn f() {\n  BODY\n}", [
    ...DOTTED,
    "m!(a => outside().NAME());",
  ], [
    ...SLASHES,
    "{ let NAME = 1; call(NAME); }",
  ]],
  java: ["class Box { void NAME() {} }", "class F { void f() {\n  BODY\n} }", [...DOTTED, "call(outside()::NAME);"], [
    ...SLASHES,
    "{ int NAME = 1; call(NAME); }",
  ]],
  kt: ["class Box { fun NAME() {} }", "fun f() {\n  BODY\n}", DOTTED, SLASHES],
  scala: ["class Box { def NAME() = 1 }", "def f() = {\n  BODY\n}", DOTTED, SLASHES],
  cs: ["class Box { public void NAME() {} }", "class F { void G() {\n  BODY\n} }", DOTTED, SLASHES],
  swift: ["class Box { func NAME() {} }", "func f() {\n  BODY\n}", DOTTED, SLASHES],
  cpp: ["struct Box { void NAME() {} };", "void f() {\n  BODY\n}", [...ARROWS, "\n#define M(x) x.NAME()"], SLASHES],
  c: ["void NAME(void) {}", "void f(void) {\n  BODY\n}", ["NAME();", 'dlsym(0, "NAME");', "\n#define M NAME"], SLASHES],
  lua: ["local M = {}\nfunction M.NAME() end\nreturn M", "function f(x)\n  BODY\nend", [...DOTTED, "x:NAME()"], [
    "-- NAME",
  ]],
  ex: ["defmodule Box do\n  def NAME(), do: 1\nend", "def f(x) do\n  BODY\nend", [
    "x.NAME()",
    "Box.NAME()",
    "x |> NAME()",
    "&x.NAME/0",
    "apply(x, :NAME, [])",
    '"#{x.NAME()}"',
  ], ["x # NAME", "fn NAME -> NAME end"]],
  dart: ["class Box { void NAME() {} }", "void f(x) {\n  BODY\n}", [
    ...DOTTED,
    "x?.NAME();",
    "x..NAME();",
    "'${x.NAME()}';",
  ], [
    ...SLASHES,
    "{ final NAME = 1; call(NAME); }",
  ]],
  zig: ["pub const Box = struct { pub fn NAME() void {} };", "fn f(x: anytype) void {\n  BODY\n}", [
    ...DOTTED,
    "x.?.NAME();",
    '_ = @field(x, "NAME");',
  ], ["// NAME", "{ const NAME = 1; call(NAME); }"]],
  sh: ["NAME() { :; }", "f() {\n  BODY\n}", ["NAME a", "trap NAME EXIT", 'x="$(NAME)"'], [": # NAME"]],
};

for (const [ending, [definition, around, possible, explained]] of Object.entries(LANGUAGES)) {
  Deno.test(`${ending}: what a text search finds is resolved or shown, unless it is explained`, async () => {
    const statement = fc.constantFrom(...possible, ...explained);
    const program = fc.record({
      statements: fc.array(statement, { maxLength: 6 }),
      lineEnd: fc.constantFrom("\n", "\r\n"),
      lead: fc.constantFrom("", "\ufeff"),
    });
    const every = { statements: [...possible, ...explained], lineEnd: "\n", lead: "" };
    using project = new Project({ [`box.${ending}`]: `${definition.replace("NAME", NAME)}\n` });
    const check = fc.asyncProperty(program, async ({ statements, lineEnd, lead }) => {
      // Possible uses are spelt in other letters at first, so that their offsets can be told from the rest.
      const mark = NAME.toUpperCase();
      const body = statements.map((one) => one.replaceAll("NAME", possible.includes(one) ? mark : NAME));
      const marked = `${around.replace("BODY", () => ['call("é😀");', ...body].slice(ending === "sh").join("\n  "))}\n`
        .replaceAll("\n", lineEnd);
      const wanted = [...marked.matchAll(new RegExp(mark, "g"))].map(({ index }) => index);
      project.write({ [`use.${ending}`]: new TextEncoder().encode(lead + marked.replaceAll(mark, NAME)) });
      const found = await project.request(async (workspace) => {
        const index = await workspace.index();
        const symbol = selectOne(index, `box.${ending}:${NAME}`);
        const { sites } = unresolvedUses(index, workspace, [symbol]);
        const text = marked.replaceAll(mark, NAME);
        const edges = index.edgesInto(symbol.number).map(({ offset }) => text.indexOf(NAME, offset));
        return [...new Set([...edges, ...sites.map(({ offset }) => offset)])].sort((a, b) => a - b);
      });
      assert.deepEqual(found, wanted, marked);
    });
    await fc.assert(check, { seed: 17, numRuns: 5, examples: [[every]], endOnFailure: true });
  });
}
