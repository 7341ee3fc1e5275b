// The types that JSDoc comments give to parameters, results and variables that declare none.

import type { Lazy } from "../../facts/builders.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { operations } from "./operations.ts";

/** What may stand between a node and the comment that documents it. */
const CARRIER =
  /^(?:variable_declarator|\w+_declaration|(?:export|expression)_statement|assignment_expression|pair|\w*field_definition)$/;
const BUILT_IN =
  /^(?:string|number|boolean|symbol|bigint|String|Number|Boolean|Array|Promise|Map|Set|Record|RegExp|Date)$/;
const VAGUE = /^(?:any|unknown|object|Object|Function|function|null|undefined|void|never|this|typeof|keyof)$/;
/** A type in braces, which may hold one more pair. */
const BRACED = String.raw`\s*\{((?:[^{}]|\{[^{}]*\})*)\}`;
const PARAMETER = new RegExp(String.raw`@(?:param|arg|argument)${BRACED}\s*\[?([\w$]+)(?![\w$.[])`, "g");
const TAGS = { returns: new RegExp(`@returns?${BRACED}`), type: new RegExp(`@type${BRACED}`) };
const TYPEDEF = /@typedef\s*\{\s*(import\([^{}]*)\}\s*([\w$]+)|@import\s*\{([^{}]*)\}\s*from\s*(["'][^"']+["'])/g;

const imports = new WeakMap<Extractor, ReadonlyMap<string, string>>();

function commentOn({ tree }: Extractor, node: Node): string {
  for (let at = node; at === node || CARRIER.test(tree.type(at)); at = tree.parent(at)) {
    const above = tree.previous(at);
    if (tree.isComment(above)) return tree.source.startsWith("/**", tree.start(above)) ? tree.text(above) : "";
    if (tree.type(at) === "function_declaration" && at !== node) break;
  }
  return "";
}

/** The types that a file's comments import, by their local names. */
function importedTypes(x: Extractor): ReadonlyMap<string, string> {
  if (imports.has(x)) return imports.get(x)!;
  const types = new Map<string, string>();
  for (const [, type, name, list, source] of x.tree.source.matchAll(TYPEDEF)) {
    if (type) types.set(name, type);
    for (const item of list?.split(",") ?? []) {
      const [exported, local = exported] = item.trim().split(/\s+as\s+/);
      types.set(local, `import(${source}).${exported}`);
    }
  }
  imports.set(x, types);
  return types;
}

/** Splits at a separator that no bracket encloses. */
function split(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const char of text) {
    depth += "<({[".includes(char) ? 1 : ">)}]".includes(char) ? -1 : 0;
    if (char === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += char;
  }
  return parts;
}

function typeOf(x: Extractor, written: string, at: Node): Expr {
  const { exprs } = x;
  const text = written.trim().replace(/^(?:[?!]|\.\.\.)|[=?]$/g, "");
  if (text.includes("=>") || text.length > 200) return UNKNOWN;
  const inner = (part: string) => typeOf(x, part, at);
  const options = split(text, "|");
  if (options.length > 1) return exprs.union(options.map(inner));
  if (text.endsWith("[]")) return exprs.external("Array", [inner(text.slice(0, -2))]);
  if (/^\(.*\)$/s.test(text)) return inner(text.slice(1, -1));
  const [, specifier, path, list] =
    /^(?:import\(["']([^"']+)["']\)\.)?([\w$]+(?:\.[\w$]+)*)\.?(?:<(.*)>)?$/s.exec(text) ?? [];
  if (!path || VAGUE.test(path)) return UNKNOWN;
  const args = list ? split(list, ",").map(inner) : [];
  if (!specifier && BUILT_IN.test(path)) return exprs.external(path, args);
  const [first, ...rest] = path.split(".");
  const imported = specifier ? undefined : importedTypes(x).get(first);
  if (imported && /^import\(["'][^"']+["']\)\./.test(imported)) return inner(imported);
  const module = specifier ? exprs.module(specifier) : UNKNOWN;
  const head = !module
    ? exprs.custom(operations.documented, [x.lookup(first, at, Namespace.Type)], first)
    : first === "default"
    ? exprs.custom(operations.default, [module])
    : exprs.member(module, first);
  return exprs.instance(rest.reduce((owner, name) => exprs.member(owner, name), head), args);
}

/** The type that the comment on a node gives under a tag. */
export function documentedType(x: Extractor, node: Node, tag: keyof typeof TAGS): Lazy {
  const written = TAGS[tag].exec(commentOn(x, node))?.[1];
  return written ? () => typeOf(x, written, node) : 0;
}

/** The types that the comment on a function gives to its parameters, by name. */
export function documentedParameters(x: Extractor, node: Node): ReadonlyMap<string, Lazy> | undefined {
  const comment = commentOn(x, node);
  if (!comment.includes("{")) return undefined;
  return new Map(Array.from(comment.matchAll(PARAMETER), ([, type, name]) => [name, () => typeOf(x, type, node)]));
}
