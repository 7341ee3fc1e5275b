// Extension modules that the repository builds from Rust or C++. They have no Python file, so they are known by the key
// that their source leaves in the index, and their members are followed as a library's are.

import { hashText } from "../../base/hash.ts";
import { AliasFlag, WILDCARD } from "../../facts/builders.ts";
import type { Unit } from "../../facts/unit.ts";
import { type External, external, type Project, type Resolver } from "../rules.ts";

/** The key of the files that define an extension module. */
export function extensionKey(name: string): number {
  return hashText(`python extension ${name}`);
}

/** Whether a dotted name is that of an extension module, or of a submodule of one. */
export function isExtension(project: Project, dotted: string): boolean {
  return dotted.split(".").some((name) => project.unitsWithKey(extensionKey(name)).length > 0);
}

export function extensionModule(project: Project, dotted: string): External | undefined {
  return isExtension(project, dotted) ? { ...external(dotted), named: true } : undefined;
}

/** Whether a value is a member of an extension module itself. */
export function isInExtension(project: Project, { of }: External): boolean {
  return of !== undefined && of.named === true && (isExtension(project, of.name) || isInExtension(project, of));
}

/** An instance of an extension module's class, which keeps the class's name. */
export function constructedNatively(project: Project, callee: External): External | undefined {
  return /^[A-Z]/.test(callee.name) && isInExtension(project, callee) ? external(callee.name) : undefined;
}

/** A name that a package takes from its extension module with `import *`. */
export function fromExtension(r: Resolver, units: readonly Unit[], name: string): External | undefined {
  for (const unit of units) {
    for (const expr of r.project.aliases(unit.module, WILDCARD, AliasFlag.Exported)) {
      const of = r.evaluate(unit, expr);
      if (of.is === "external" && isExtension(r.project, of.name)) return { ...external(name), of, named: true };
    }
  }
  return undefined;
}
