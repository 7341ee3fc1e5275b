// Metal is C++ with a few more qualifiers, so C++'s grammar reads it once those are blanked.

import { Flag } from "../../base/model.ts";
import type { Patch } from "../c/mask.ts";
import { prepare } from "../c/prepare.ts";
import { grammarPatches } from "../cpp/patches.ts";
import { language as cpp } from "../cpp/mod.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Language } from "../language.ts";

const STAGES = "kernel|vertex|fragment|mesh|object|intersection|visible";
const SPACES = "device|constant|thread|threadgroup|threadgroup_imageblock|ray_data|object_data";
const QUALIFIER = new RegExp(
  String.raw`\b(?:${STAGES}|${SPACES})(?=\s+[A-Za-z_]|\s*[*&]\s*[>),])|\[\[[^\];{}]{1,200}\]\]`,
  "g",
);
const SHADER = new RegExp(String.raw`(?:^|\s|\[\[)(?:${STAGES})\b[^;}]*$`);
/** How far before a function's name its stage may be written. */
const MAX_HEAD = 200;

function qualifiers(code: string): Patch[] {
  return Array.from(code.matchAll(QUALIFIER), ({ 0: text, index }) => ({ start: index, end: index + text.length }));
}

/** Shaders are called by the host, by name. */
function markShaders({ defs, tree, original }: Extractor): void {
  for (const def of defs) {
    const { name } = def.spec;
    if (def.kind !== "fn" || typeof name !== "number") continue;
    const head = original.slice(Math.max(0, tree.start(name) - MAX_HEAD), tree.start(name));
    if (SHADER.test(head.replace(/\/\/.*|\/\*[^]*?\*\//g, ""))) def.flags |= Flag.Entry;
  }
}

/** The Metal shading language. */
export const language: Language = {
  ...cpp,
  prepare: (text) => prepare(text, (code) => [...qualifiers(code), ...grammarPatches(code)]),
  finish: markShaders,
};
