// Names beyond the file: what its headers declare, and what the linker would join that to.

import { Flag, isType } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import { found, type Resolver, type Rules, type Value } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { contextOf, filesSeenBy, includedFile, nearest } from "./includes.ts";
import { CAPS } from "../../facts/caps.ts";

const HEADER = /\.(?:h|hh|hpp|hxx|h\+\+|cuh|inl|ipp|tpp|tcc)$/i;
/** Unless a header of the repository declares them, these are the C library's. */
const LIBRARY =
  /^(?:(?:m|c|re)alloc|free|(?:mem|str)[a-z]{2,8}|v?(?:f|s|sn|as)?(?:printf|scanf)|f?(?:open|close|read|write|puts|putc|gets|getc|flush|seek|stat|sync)|assert|abort|exit|abs|min|max|time|sleep|s?rand(?:om)?|qsort|getenv|errno|offsetof|va_\w+|NULL|true|false|bool|\w+_t|U?INT\w*_(?:MAX|MIN|C)|PRI\w+|E[A-Z]{2,12}|main)$/;

function suits({ kind, flags }: Def, namespace: Namespace): boolean {
  if (namespace === Namespace.Type) return isType(kind) || (kind === "macro" && (flags & Flag.Constant) !== 0);
  return kind !== "package" && kind !== "ext";
}

/** The definitions of a name at the top of a namespace. Of very many, only those in the files that one file sees. */
export function namesakes(r: Resolver, from: Unit, space: string, name: string): readonly Def[] {
  const all = r.project.inPackage(space, name);
  if (all.length <= CAPS.globals) return all;
  const byFile = r.project.cached(
    `namesakes ${space} ${name}`,
    () => Map.groupBy(r.project.inPackage(space, name), (def) => def.unit),
  );
  return [...filesSeenBy(r, contextOf(r, from))].flatMap((unit) => byFile.get(unit) ?? []);
}

/** Those of a name's definitions that a file sees through its includes. */
export function seenAmong(r: Resolver, from: Unit, defs: readonly Def[], namespace: Namespace): Value | undefined {
  if (defs.length === 0) return undefined;
  const files = filesSeenBy(r, contextOf(r, from));
  const seen = defs.filter((def) =>
    files.has(def.unit) && (def.unit !== r.unit || from === r.unit) && suits(def, namespace)
  );
  // `struct stat` and `stat()` share a name.
  const values = namespace === Namespace.Type ? seen : seen.filter((def) => !isType(def.kind));
  const best = values.length > 0 ? values : seen;
  return found(best, best.every((def) => def.unit === from) ? "scope" : "import");
}

/** What a name may mean that no included file declares, as in a header that leans on the file that includes it. */
export function guessAmong(from: Unit, defs: readonly Def[], namespace: Namespace): Value | undefined {
  if (defs.length === 0 || defs.length > CAPS.globals || LIBRARY.test(defs[0].name)) return undefined;
  const inHeader = HEADER.test(from.path);
  const reachable = defs.filter((def) => {
    if (!suits(def, namespace)) return false;
    if (isType(def.kind)) return inHeader || HEADER.test(def.unit.path);
    if (def.kind === "fn" && !(def.flags & Flag.Private)) return namespace === Namespace.Call || def.name.length > 8;
    return inHeader && HEADER.test(def.unit.path) && def.name.length > 4;
  });
  const near = nearest(reachable, from.path, (def) => def.unit.path);
  return near.length > CAPS.guesses ? undefined : found(near, "name");
}

/** Constants of an enumeration, and C's nested records, are known in the scope around what holds them. */
export function hoisted(r: Resolver, name: string, accept: (scope: Def) => boolean): readonly Def[] {
  return r.project.named(name, CAPS.globals).filter(({ outer, kind }) =>
    outer?.outer &&
    (outer.kind === "enum" || (isType(kind) && outer.kind === "struct" && outer.unit.file.language === "c")) &&
    accept(outer.outer)
  );
}

/** A name at the top level of some other file. */
export function globalName(r: Resolver, from: Unit, name: string, namespace: Namespace): Value | undefined {
  return r.memo(from, `${namespace} ${name}`, () => {
    const plain = namesakes(r, from, "", name);
    const declared = seenAmong(r, from, plain, namespace);
    if (declared) return declared;
    const inner = hoisted(r, name, (scope) => scope.index === 0);
    return seenAmong(r, from, inner, namespace) ?? guessAmong(from, [...plain, ...inner], namespace);
  });
}

/** Of the definitions that match a declaration, those that belong with it. */
export function linked(r: Resolver, declaration: Def, matching: readonly Def[]): readonly Def[] {
  const bodies = matching.filter((def) => !(def.flags & Flag.Declaration));
  const isPrivate = (def: Def) => (def.flags & Flag.Private) !== 0;
  const own = bodies.filter((def) => def.unit === declaration.unit && (isPrivate(declaration) || !isPrivate(def)));
  if (own.length > 0 || bodies.length > CAPS.globals) return own;
  const open = bodies.filter((def) => isPrivate(def) === isPrivate(declaration));
  if (open.length < 2 && !isPrivate(declaration)) return open;
  const including = open.filter((def) => filesSeenBy(r, def.unit).has(declaration.unit));
  const candidates = including.length > 0 || isPrivate(declaration) ? including : open;
  const stem = (def: Def) => def.unit.path.replace(/^.*\/|\.\w+$/g, "");
  const near = nearest(candidates, declaration.unit.path, (def) => def.unit.path);
  const paired = near.filter((def) => stem(def) === stem(declaration));
  return paired.length > 0 ? paired : near;
}

/** The definitions of a function, variable or record that is declared outside any class. */
export function definitionsOf(r: Resolver, declaration: Def): readonly Def[] {
  const { kind, space, name } = declaration;
  const matches = (def: Def) => kind === "type" ? isType(def.kind) && def.kind !== "type" : def.kind === kind;
  return linked(r, declaration, namesakes(r, declaration.unit, space, name).filter(matches));
}

export const rules = {
  global: (r, scope, name, namespace) => globalName(r, scope.unit, name, namespace),
  definitionsOf,
  module(r, scope, written) {
    const unit = includedFile(r.project, scope.unit, written);
    return unit && { is: "module", units: [unit] };
  },
} as const satisfies Rules;
