// How a template learns of the code around it. A file that renders a template, or that offers templates a filter or
// a component, keeps that as an alias and is filed under a key. The template asks the files with the key, so it
// depends on just what they pass, and is resolved again when that changes.

import { hashText } from "../../base/hash.ts";
import { AliasFlag } from "../../facts/builders.ts";
import type { Expr } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Unit } from "../../facts/unit.ts";
import type { Project } from "../rules.ts";
import { stemOf, templatesNamed } from "./names.ts";

/** The kinds of name that schemas define, for any file to use. */
export type Schema = "table" | "model" | "message" | "service" | "type" | "fragment" | "mapper";

/**
 * What code can offer to every template. Engines that may share a repository have kinds of their own: `pipe` is
 * Angular's, `helper` Handlebars' and `func` Go's. A `block` is a template that is defined by name inside a file.
 */
export type Offered =
  | "function"
  | "filter"
  | "global"
  | "pipe"
  | "helper"
  | "func"
  | "tag"
  | "attribute"
  | "block"
  | Schema;

/** An expression of another file. */
export interface Foreign {
  readonly unit: Unit;
  readonly expr: Expr;
}

/** A place that renders a template. The members of its sources are the template's free names. */
export interface Rendering {
  readonly unit: Unit;
  readonly sources: readonly Expr[];
}

function keep(x: Extractor, name: string, value: () => Expr): void {
  x.aliases.push({ scope: x.module, name, value, flags: AliasFlag.Template });
  if (!x.keys.includes(hashText(name))) x.keys.push(hashText(name));
}

function kept(project: Project, name: string): Foreign[] {
  return project.unitsWithKey(hashText(name)).flatMap((unit) =>
    project.aliases(unit.module, name, AliasFlag.Template).map((expr) => ({ unit, expr }))
  );
}

/** Notes that the file renders a template with some sources of names. */
export function pass(x: Extractor, template: string, sources: () => readonly Expr[]): void {
  keep(x, `renders ${stemOf(template)}`, () => x.exprs.external(template, sources().filter(Boolean)));
}

/** Notes the data that the file gives to a block. */
export function passToBlock(x: Extractor, block: string, data: () => Expr): void {
  keep(x, `runs ${block}`, data);
}

export function blockData(project: Project, block: string): readonly Foreign[] {
  return kept(project, `runs ${block}`);
}

export function offer(x: Extractor, kind: Offered, name: string, value: () => Expr): void {
  keep(x, `offers ${kind} ${name}`, value);
}

export function offers(project: Project, kind: Offered, name: string): readonly Foreign[] {
  return project.cached(`offers ${kind} ${name}`, () => kept(project, `offers ${kind} ${name}`));
}

/** The places that render, include or extend a template. */
export function renderingsOf(project: Project, template: Unit): readonly Rendering[] {
  return project.cached(
    `renderings ${template.path}`,
    () =>
      kept(project, `renders ${stemOf(template.path)}`).flatMap(({ unit, expr }) => {
        const [, name, sources] = unit.operation(expr);
        const fits = templatesNamed(project, unit, unit.text(name)).some(({ path }) => path === template.path);
        return fits ? { unit, sources: unit.items(sources) as Expr[] } : [];
      }),
  );
}

/** The language of the nearest code that renders a template, through the templates that include it. */
export function hostOf(project: Project, template: Unit): string | undefined {
  const reached = new Set([template]);
  for (const unit of reached) {
    const { language } = unit.file;
    if (language !== template.file.language) return language;
    for (const rendering of renderingsOf(project, unit)) reached.add(rendering.unit);
    for (const { name } of project.allChildren(unit.module)) {
      for (const data of blockData(project, name)) reached.add(data.unit);
    }
  }
  return undefined;
}
