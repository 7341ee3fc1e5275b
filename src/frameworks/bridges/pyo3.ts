// PyO3: the Rust functions and methods that its attributes offer to Python.

import type { Def } from "../../facts/unit.ts";
import { extensionKey } from "../../languages/python/extensions.ts";
import type { Framework, Wiring } from "../framework.ts";
import { annotationOf, instanceTypes } from "../helpers.ts";
import { exportToPython, importFromExtensions } from "./python.ts";

/** An attribute's arguments. `name = "x"` among them gives the name that Python sees. */
const RENAME = /#\[(?:cfg_attr\([^\]]*?)?(?:pyo3|pyclass|pyfunction|pymodule)\([^\]]*?\bname\s*=\s*"(\w+)"/;
const NAME = "pyo3 name";

function nameOf(def: Def, wiring: Wiring): string {
  const given = wiring.calls(def.unit).find(({ name, site }) => name === NAME && site.from === def);
  return given?.arg(0).text ?? def.name;
}

function exportMethod(method: Def, type: Def, wiring: Wiring): void {
  const holder = nameOf(type, wiring);
  if (annotationOf(method, /^new$/, wiring)) return exportToPython(wiring, "", holder, [method]);
  const accessor = annotationOf(method, /^[gs]etter$/, wiring);
  const name = nameOf(method, wiring);
  exportToPython(wiring, holder, accessor ? accessor.arg(0).word || name.replace(/^[gs]et_/, "") : name, [method]);
}

export const framework: Framework = {
  declare: {
    attribute_item(x, node) {
      const { tree } = x;
      const text = tree.text(node);
      if (!text.includes("py")) return;
      const renamed = RENAME.exec(text)?.[1];
      if (renamed) x.writtenCalls.push({ name: NAME, offset: tree.start(node), args: [renamed] });
      if (!/\bpymodule\b/.test(text)) return;
      let item = node;
      while (tree.type(item) === "attribute_item") item = tree.next(item);
      const attributes = tree.source.slice(tree.start(node), tree.start(item));
      x.keys.push(extensionKey(RENAME.exec(attributes)?.[1] ?? tree.text(tree.child(item, "name"))));
    },
  },
  annotations: {
    "(?:\\w+::)*pyfunction"(_, def, wiring) {
      exportToPython(wiring, "", nameOf(def, wiring), [def]);
    },
    "(?:\\w+::)*pymethods"(_, block, wiring) {
      const [type] = instanceTypes(wiring.resolver.self(block));
      for (const method of type ? block.unit.allChildren(block.index) : []) exportMethod(method, type, wiring);
    },
  },
  file: importFromExtensions,
};
