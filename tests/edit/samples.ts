// One file in every programming language. Each function is named for its mark, a number that occurs nowhere else.

const each = (names, write) => names.map((n) => write(`f${n}`, `70${n}`)).join("\n");
const indented = (text) => text.replace(/^(?=.)/gm, "  ");
const block = (open, body, close = "}") => `${open}\n${indented(body)}${close}\n`;

/** A container of three members, between functions where the language has any. */
function file({ member, free = member, open, close = "}", head = "" }) {
  const inside = open ? block(open, each([2, 3, 4], member), close) : each([2, 3, 4], member);
  return head + (free ? [each([1], free), inside, each([5, 6], free)].join("\n") : inside);
}

/** A function with a nested block. Every third is on one line. */
const braced = (head, end = ";") => (name, mark) =>
  mark % 3 === 0
    ? `${head(name)} { return take(${mark})${end} }\n`
    : block(`${head(name)} {`, `${block("if (a[0] > 0) {", `take(a)${end}\n`)}return take(${mark})${end}\n`);
const ended = (head, test, give = "return ") => (name, mark) =>
  block(head(name), `${block(test, "take({}, a[0])\n", "end")}${give}take(${mark})\n`, "end");

const script = file({
  member: braced((f) => `${f}(a)`),
  free: braced((f) => `export function ${f}(a)`),
  open: "class Box {",
});
const c = braced((f) => `int ${f}(int *a)`);
const cpp = file({ member: c, open: "struct Box {", close: "};", head: "namespace n {\n\n" }) + "\n}\n";
const managed = (open) => file({ member: braced((f) => `int ${f}(int[] a)`), free: null, open });

export const SAMPLES = {
  typescript: ["a.ts", script + block("namespace N {", each([7, 8], braced((f) => `function ${f}(a)`)))],
  tsx: ["a.tsx", script],
  javascript: ["a.js", script + each([7, 8], braced((f) => `const ${f} = (a) =>`))],
  vue: ["a.vue", `<template><p/></template>\n<script>\n${script}</script>\n`],
  svelte: ["a.svelte", `<script>\n${script}</script>\n<p>hi</p>\n`],
  astro: ["a.astro", `---\n${script}---\n<p>hi</p>\n`],
  python: [
    "a.py",
    file({
      member: (f, mark) => `def ${f}(a):\n  """Doc."""\n  if a[0]:\n    take({1: [a]})\n  return take(${mark})\n`,
      open: "class Box(Base):",
      close: "",
    }),
  ],
  go: ["a.go", file({ member: braced((f) => `func ${f}(a []int) int`, ""), head: "package a\n\n" })],
  rust: ["a.rs", file({ member: braced((f) => `fn ${f}(a: &[i32]) -> i32`), open: "impl Box {" })],
  c: ["a.c", file({ member: c })],
  cpp: ["a.cpp", cpp],
  cuda: ["a.cu", cpp],
  metal: ["a.metal", cpp],
  objc: [
    "a.m",
    `${each([1, 2], c)}\n@implementation Box\n${each([3, 4, 5], braced((f) => `- (int)${f}:(int *)a`))}@end\n`,
  ],
  java: ["A.java", managed("class Box {")],
  csharp: ["A.cs", block("namespace N {", managed("class Box {")).replace(/\) \{\n( *) {2}if/g, ")\n$1{\n$1  if")],
  kotlin: ["a.kt", file({ member: braced((f) => `fun ${f}(a: IntArray): Int`, ""), open: "class Box {" })],
  scala: [
    "a.scala",
    file({ member: braced((f) => `def ${f}(a: Array[Int]): Int =`, ""), open: "class Box {" })
      .replaceAll("a[0]", "a(0)"),
  ],
  swift: ["a.swift", file({ member: braced((f) => `func ${f}(a: [Int]) -> Int`, ""), open: "class Box {" })],
  php: ["a.php", file({ member: braced((f) => `function ${f}($a)`), open: "class Box {", head: "<?php\n" })],
  ruby: ["a.rb", file({ member: ended((f) => `def ${f}(a)`, "if a"), open: "class Box", close: "end" })],
  lua: ["a.lua", file({ member: ended((f) => `function ${f}(a)`, "if a then"), open: "do", close: "end" })],
  elixir: [
    "a.ex",
    file({ member: ended((f) => `def ${f}(a) do`, "if a do", ""), free: null, open: "defmodule Box do", close: "end" }),
  ],
  dart: ["a.dart", file({ member: braced((f) => `int ${f}(List<int> a)`), open: "class Box {" })],
  zig: [
    "a.zig",
    file({ member: braced((f) => `fn ${f}(a: []u8) u32`, ";"), open: "const Box = struct {", close: "};" }),
  ],
  bash: [
    "a.sh",
    file({
      member: (f, mark) => block(`${f}() {`, `${block('if [ -n "${a}" ]; then', "b=$(use)\n", "fi")}use ${mark}\n`),
    }),
  ],
};
