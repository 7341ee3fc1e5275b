// Vue, Svelte and Astro files: their script blocks as TypeScript, and the names that their markup uses.

import { Flag } from "../../base/model.ts";
import { blank, words } from "../common/text.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Language } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { language as typescript } from "../typescript/mod.ts";

const SCRIPT =
  /(<script\b(?:"[^"]*"?|'[^']*'?|[^>"'])*>?)([^]*?)(?:<\/script\s*>|$)|<!--[^]*?(?:-->|$)|<style\b[^]*?(?:<\/style\s*>|$)/g;
/** Astro's script, between two lines of dashes. Its groups are those of SCRIPT. */
const FRONTMATTER = /^(\s*---)([^]*?\n)[ \t]*---/;
const COMPONENT = /<([A-Z]\w*)/g;
const BRACED = /\{[^{}]*\}/g;
/** A tag inside an expression, with the prose that follows it. */
const ELEMENT = /<[A-Za-z/>][^<>]*>?(?:[^<>()?&|]*(?=<))?/g;
/** How deep Astro's expressions and markup are followed inside one another. */
const MOST_NESTED = 12;
/** A component's tag, or code: in braces, or the value of a directive. */
const MARKUP = /<([A-Z]\w*|[a-z]+(?:-[a-z]+)+)|\s(@|v-|:)[\w.:-]*="([^"]*)"|\{([^{}]*)\}/g;
/** A name that is not a member, in a string or a key, with the members that follow it. */
const NAME = /'[^']*'|"[^"]*"|(?<![\w$.#:/@])([A-Za-z_$][\w$]*)((?:\??\.[A-Za-z_$][\w$]*)*)/g;

const RESERVED = words(
  "if else in of as new typeof await async const let var for function return catch try void delete instanceof class",
  "default import export throw switch case break while do type enum interface",
);

/**
 * Keeps the scripts. In the markup it keeps, each as a statement where it stands, the components that are rendered and
 * the names that are used; `markupName` then gives them their roles.
 */
function prepare(text: string): string {
  const kept = blank(text).split("");
  const keep = (piece: string, at: number) => {
    for (let i = 0; i < piece.length; i++) kept[at + i] = piece[i];
  };
  const declared = new Set<string>();
  const takeScript = (all: string, open: string | undefined, script: string, at: number) => {
    if (open && !/\btype=["'][^"']*json/.test(open)) {
      keep(`${script};`.slice(0, all.length - open.length), at + open.length);
      for (const name of script.match(/[A-Za-z_$][\w$]*/g) ?? []) declared.add(name);
    }
    return blank(all);
  };
  const markup = text.replace(FRONTMATTER, takeScript).replace(SCRIPT, takeScript);
  const statement = (name: string, at: number, members = "") => {
    const written = name + members;
    if (declared.has(name) && !RESERVED.has(name) && !/[\r\n]/.test(text[at + written.length] ?? "\n")) {
      keep(`${written};`, at);
    }
  };
  const expression = (code: string, start: number) => {
    for (const name of code.matchAll(NAME)) if (name[1]) statement(name[1], start + name.index, name[2]);
    for (const { 0: call, index } of code.matchAll(/\bimport\((["'])[^"'\n]+\1\)(?![\r\n])/g)) {
      keep(`${call};`, start + index);
    }
  };
  const isAstro = FRONTMATTER.test(text);
  for (const match of markup.matchAll(isAstro ? COMPONENT : MARKUP)) {
    const [all, tag, , directive, braced] = match;
    if (tag) statement(tag.replace(/(?:^|-)([a-z])/g, (_, letter: string) => letter.toUpperCase()), match.index + 1);
    const code = directive ?? braced ?? "";
    expression(code, match.index + all.length - 1 - code.length);
  }
  // Astro's expressions hold markup, which holds expressions, so they are taken from the inside out.
  for (let rest = markup, depth = 0; isAstro && depth < MOST_NESTED && rest.includes("{"); depth++) {
    rest = rest.replace(BRACED, (code, at: number) => (expression(code.replace(ELEMENT, blank), at), blank(code)));
  }
  return typescript.prepare!(kept.join(""));
}

/** A name in the markup is called when it is a tag or is followed by arguments. */
function markupName(x: Extractor, statement: Node): void {
  const { tree, original } = x;
  const name = tree.child(statement, 0);
  if (tree.type(name) === "member_expression" && original[tree.end(name)] === "(") return x.mark(name, "call");
  if (tree.type(name) !== "identifier" || original[tree.end(name)] === ";") return;
  if (original[tree.start(name) - 1] !== "<" && original[tree.end(name)] !== "(") return;
  x.skip(name);
  x.refer(name, "call", () => x.lookup(tree.text(name), name, Namespace.Call));
}

export const language: Language = {
  ...typescript,
  prepare,
  declare: { ...typescript.declare, expression_statement: markupName },
  finish(x) {
    // Nothing at the top of a component is global, even when it imports nothing.
    for (const def of x.defs) {
      if (def.parent === x.module && !(def.flags & Flag.Public)) def.flags |= Flag.Private;
    }
    typescript.finish?.(x);
  },
};
