import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const BRACED = "if (a > 0 && b) { while (a) { if (x) g(); } } else if (c) { while (d) e(); } else { g(); } TAIL";
const BARE = "if a > 0 && b { while a { if x { g() } } } else if c { while d { e() } } else { g() }; TAIL";
const CAUGHT = "try { g(); } catch (E e) {}";

/** One function in each language, and a statement that drops an error there. */
const SAMPLES = {
  "a.ts": [`function NAME(a) { ${BRACED} }`, "g().catch(() => {});"],
  "a.cpp": [`void NAME(int a) { ${BRACED} }`, "try { g(); } catch (...) {}"],
  "a.m": [`void NAME(int a) { ${BRACED} }`, "@try { g(); } @catch (E *e) {}"],
  "a.java": [`class NAMEs { void NAME(int a) { ${BRACED} } }`, CAUGHT],
  "a.cs": [`class NAMEs { void NAME(int a) { ${BRACED} } }`, CAUGHT],
  "a.php": [`<?php function NAME($a) { ${BRACED} }`, "@unlink($a);"],
  "a.kt": [`fun NAME(a: Int) { ${BRACED.replace("TAIL", "\nTAIL")} }`, "try { g() } catch (e: E) {}"],
  "a.scala": [`def NAME(a: Int) = { ${BRACED.replace("TAIL", "\nTAIL")} }`, "try { g() } catch { case _: E => }"],
  "a.swift": [`func NAME(a: Int) { ${BARE} }`, "do { try g() } catch {}"],
  "a.rs": [`fn NAME(a: u8) { ${BARE} }`, "g().ok();"],
  "a.dart": [`void NAME(a) { ${BRACED.replaceAll("while (", "for (final y in ")} }`, "try { g(); } catch (e) {}"],
  "a.zig": [`fn NAME(a: u8) void { ${BRACED.replace("&&", "and").replace("(x)", "(x) |y|")} }`, "g() catch {};"],
  "a.go": [`package a\nfunc NAME(a int) { ${BARE.replaceAll("while", "for")} }`, "_ = err"],
  "a.py": [
    "def NAME(a):\n if a > 0 and b:\n  while a:\n   if x: g()\n elif c:\n  while d: e()\n else: g()\n TAIL",
    "with suppress(Exception): g()",
  ],
  "a.rb": [
    "def NAME(a)\nif a && b\nwhile a do g() if x end\nelsif c\nwhile d do e() end\nelse\ng()\nend\nTAIL\nend",
    "g rescue nil",
  ],
  "a.lua": [
    "function NAME(a) if a and b then while a do if x then g() end end elseif c then while d do e() end else g() end\nTAIL\nend",
    "pcall(g)",
  ],
  "a.ex": [
    "def NAME(a) do\nif a && b do\nfor y <- a do if x do g() end end\nelse if c do\nfor z <- d do e() end\nelse\ng()\nend end\nTAIL\nend",
    "try do g() rescue _ -> nil end",
  ],
  "a.sh": [
    "NAME() { if a && b; then while a; do if x; then g; fi; done; elif c; then while d; do e; done; else g; fi\nTAIL\n}",
    "g || true",
  ],
};

const written = (name, masking, prefix = "") =>
  Object.fromEntries(
    Object.entries(SAMPLES).map(([path, [text, mask]]) => [
      prefix + path,
      `${text.replaceAll("NAME", name).replace("TAIL", masking ? mask : "")}\n`,
    ]),
  );

Deno.test("every language gives the same complexity, and finds clones and dropped errors", async () => {
  using project = new Project(written("first", false)).commit();
  const paths = Object.keys(SAMPLES).sort();
  const { children } = JSON.parse((await project.ask("export", { to: "cc.json" })).text).nodes[0];
  assert.deepEqual(
    children.map(({ name, attributes }) => [name, attributes.cx, attributes.cognitive_cx]),
    paths.map((path) => [path, 7, 11]),
  );
  const found = async (wanted) =>
    (await project.ask("quality_delta")).r.filter(({ kind }) => kind === wanted).map(({ p }) => p.split(":")[0]);
  project.write(written("first", true));
  assert.deepEqual(await found("error-masking"), paths);
  project.write(written("first", false)).write(written("second", false, "copy/"));
  const { group } = await project.ask("clones");
  const cloned = group.flatMap(({ f }) => f.filter(({ n }) => n === "first").map(({ p }) => p.split(":")[0]));
  assert.deepEqual(cloned.sort(), paths);
});
