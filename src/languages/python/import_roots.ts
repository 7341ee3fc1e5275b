// Folders that imports start from, beyond the usual ones: those that a project's metadata names or `sys.path` is given.

import { ancestors, dirname, join } from "../../base/path.ts";
import { CAPS } from "../../facts/caps.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import type { Unit } from "../../facts/unit.ts";
import { recordSetting, settingsOf } from "../common/settings.ts";
import type { Declarers } from "../language.ts";
import type { Project } from "../rules.ts";

const SETTING = "search path";
/** Calls that leave a path as it is, or join their arguments. */
const JOINS = /^(?:str|fspath|Path|PurePath|abspath|realpath|normpath|join|resolve|absolute|joinpath|as_posix)$/;

/** A path as its steps from the file itself, which is the empty path. Undefined when it is computed in another way. */
function stepsOf(x: Extractor, node: Node, depth = 0): string[] | undefined {
  const { tree } = x;
  const all = (parts: readonly Node[], ...more: string[]) => {
    const steps = parts.map((part) => stepsOf(x, part, depth + 1));
    return steps.length > 0 && steps.every((step) => step !== undefined) ? [...steps.flat(), ...more] : undefined;
  };
  const name = (at: Node) => tree.text(tree.child(at, "attribute") || at);
  switch (depth < CAPS.values ? tree.type(node) : "") {
    case "string":
      return tree.find(node, "interpolation") ? undefined : [tree.text(tree.find(node, "string_content"))];
    case "identifier":
      return name(node) === "__file__" ? [""] : all([x.bindingOf(name(node), node, true)?.def?.spec.body ?? 0]);
    case "attribute":
      return name(node) === "parent" ? all([node + 1], "..") : undefined;
    case "subscript": {
      const index = tree.text(tree.child(node, "subscript"));
      return name(node + 1) === "parents" && /^\d$/.test(index)
        ? all([node + 2], "../".repeat(Number(index) + 1))
        : undefined;
    }
    case "binary_operator":
    case "parenthesized_expression":
      return all(tree.children(node));
    case "call": {
      const args = tree.children(tree.child(node, "arguments"));
      const receiver = /^(?:resolve|absolute|joinpath|as_posix)$/.test(name(node + 1)) ? [node + 2] : [];
      return name(node + 1) === "dirname"
        ? all(args, "..")
        : JOINS.test(name(node + 1))
        ? all([...receiver, ...args])
        : undefined;
    }
    default:
      return undefined;
  }
}

export const searchPath: Declarers = {
  call(x, node) {
    const { tree } = x;
    if (!/^sys\.path\.(?:insert|append)\(/.test(tree.source.substr(tree.start(node), 16))) return;
    const steps = stepsOf(x, tree.child(tree.child(node, "arguments"), -1));
    if (steps) recordSetting(x, SETTING, steps);
  },
};

/** The folders that a file, or a `conftest.py` above it, puts on `sys.path`. A relative one is taken from its folder. */
export function addedFolders(project: Project, unit: Unit): string[] {
  const folder = dirname(unit.path);
  const addedBy = (file: Unit | undefined) =>
    settingsOf(project, file, SETTING).map(([first, ...rest]) =>
      join(first === "" ? file!.path : join(dirname(file!.path), first), ...rest.map((step) => step.replace(/^\//, "")))
    ).reverse();
  const shared = () => ancestors(folder).flatMap((up) => addedBy(project.unitAt(join(up, "conftest.py"))));
  return [...addedBy(unit), ...project.cached(`python conftest ${folder}`, shared)];
}

/** Packages, by the folders that the metadata in a folder maps them to. The empty name stands for all top-level ones. */
export function declaredFolders(project: Project, folder: string): readonly (readonly [name: string, path: string])[] {
  return project.cached(`python folders ${folder}`, () => {
    const text = ["pyproject.toml", "setup.cfg", "pytest.ini"].map((name) => project.read(join(folder, name)) ?? "")
      .join("\n");
    const tables = text.matchAll(/^\[tool\.setuptools\.package-dir\][^[]*|^package[-_]dir *=.*(?:\r?\n[ \t]+.*)*/gm);
    const mapped = [...tables].flatMap(([table]) =>
      Array.from(
        table.replace(/^\[.*|^package.dir *=/, "").matchAll(/([\w.]*)["']? *= *["']?([\w./-]+)/g),
        ([, name, path]) => [name, path],
      )
    );
    const lists = text.matchAll(/^(?:pythonpath|where) *= *(\[[^\]]*\]|.*)|\bfrom *= *("[^"]*")/gm);
    const roots = [...lists].flatMap(([, list, one]) => (list ?? one).match(/[\w./-]+/g) ?? []).map((
      path,
    ) => ["", path]);
    return [...mapped, ...roots].map(([name, path]) => [name, join(folder, path)] as const);
  });
}
