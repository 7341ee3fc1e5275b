// Dependency keys. Resolving a file records them and an edit invalidates them, so both must compute them here.

import { hashText, mix } from "../../base/hash.ts";
import type { Def } from "../../facts/unit.ts";
import { heldKey } from "../../store/layout.ts";

const ASPECTS = { path: 1, settings: 2, name: 3, folder: 4, below: 5, literals: 6 } as const;

function holderHash(parent: Def): number {
  return (parent.kind === "package" ? parent.unit.module : parent).hash;
}

/** Memoizes the last name's hash, since one name is looked up in many scopes in a row. */
const last = { name: "", hash: hashText("") };

/** What is directly inside a definition under a name, be it a definition or an alias. */
export function insideKey(parent: Def, name: string): number {
  if (name !== last.name) last.hash = hashText(last.name = name);
  return heldKey(holderHash(parent), last.hash);
}

/** A name that no language has, for the list of everything inside a definition. */
export const EVERYTHING = " ";

/** The definitions of a sort that have the name with this hash. */
export function sortKey(name: number, sort: string): number {
  return hashText(sort, mix(name, 0x1face));
}

/** Whether more than `most` definitions are filed under a key. */
export function limitKey(key: number, most: number): number {
  return mix(mix(key, 0x6ba2d), most);
}

/** One definition, however it was reached. */
export function ownKey(def: Def): number {
  const { outer } = def;
  return outer ? heldKey(holderHash(outer), def.hash) : mix(def.hash, ASPECTS.path);
}

/** A definition's annotations, and its value as a literal. */
export function literalsKey(def: Def): number {
  return mix(ownKey(def), ASPECTS.literals);
}

/** A file's existence, settings or literals, the files of a name, those in a folder, and whether any lie below a folder. */
export function fileKey(aspect: keyof typeof ASPECTS, path: string): number {
  return mix(hashText(path), ASPECTS[aspect]);
}

/** The setting of a data file whose name has this hash. */
export function settingKey(path: string, name: number): number {
  return mix(fileKey("settings", path), name);
}

/** In place of too many keys: any change to which files there are or to a manifest, and any to what a file defines. */
export const ANY_FILE: number = fileKey("path", EVERYTHING);
export const ANY_DEFINITION: number = hashText(EVERYTHING);
