// Dart's imports, exports and parts.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { nodesIn } from "../common/nodes.ts";
import type { Declarers } from "../language.ts";
import { Directive, directiveText, partKey } from "./libraries.ts";

/** Stores a directive for each URI in a node, of which a conditional import has several. */
function direct(x: Extractor, node: Node, directive: string): string[] {
  const { tree, exprs } = x;
  const [shown, hidden] = ["show", "hide"].map((word) =>
    tree.findAll(node, "combinator").filter((list) => tree.find(list, word)).flatMap((list) => tree.children(list))
  );
  const texts = (names: Node[]) => names.map((name) => tree.text(name));
  const uris = nodesIn(tree, node, "string_literal").map((written) => {
    const uri = tree.text(written).replace(/^r?["']|["']$/g, "");
    x.refer(written, "import", () => exprs.module(uri));
    x.alias(directive, () => exprs.module(directiveText(uri, texts(shown), texts(hidden))));
    return uri;
  });
  for (const name of [...shown, ...hidden]) {
    x.refer(name, "import", () => exprs.member(exprs.module(uris[0] ?? ""), tree.text(name)));
  }
  x.skip(node);
  return uris;
}

export const directives: Declarers = {
  import_specification: (x, node) =>
    void direct(x, node, Directive.Import + x.tree.text(x.tree.find(node, "identifier"))),
  library_export: (x, node) => void direct(x, node, Directive.Export),
  part_directive: (x, node) => void x.keys.push(...direct(x, node, Directive.Part).map(partKey)),
  part_of_directive(x, node) {
    // A part that names its library has no URI.
    if (direct(x, node, Directive.PartOf).length === 0) x.alias(Directive.PartOf, () => x.exprs.module(""));
  },
};
