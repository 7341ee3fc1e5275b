// Parameters as they are written.

import type { ParameterSpec } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

/** A parameter, with its nodes and the text of its type. */
export interface Formal extends ParameterSpec {
  node: Node;
  nameNode: Node;
  written: string;
}

/** Declares parameters in the innermost scope. */
export function bindFormals(x: Extractor, formals: readonly Formal[]): void {
  for (const { nameNode, type } of formals) x.bind(nameNode, { type });
}

/** The types of parameters without their packages and type arguments, which tells overloads apart in an id. */
export function tagOf(formals: readonly Pick<Formal, "written">[]): string {
  const bare = (type: string) => type.replace(/<.*>|\[[^\]].*\]|@\w+|\s+/gs, "").replace(/\b\w+\.(?=\w)/g, "");
  return formals.map(({ written }) => bare(written)).join() || "0";
}
