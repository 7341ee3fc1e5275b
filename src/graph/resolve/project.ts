// The resolver's only access to other files. It records each lookup's key as a dependency, also when nothing is found.

import { append, remember } from "../../base/collections.ts";
import { hashText } from "../../base/hash.ts";
import { FileFlag, Flag } from "../../base/model.ts";
import { ancestors, basename, dirname } from "../../base/path.ts";
import type { Expr } from "../../facts/expr.ts";
import { settingsOf, WHOLE_TEXT } from "../../languages/manifests.ts";
import type { Project, Sort } from "../../languages/rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { heldKey, packageHolder } from "../../store/layout.ts";
import type { View } from "../../store/view.ts";
import { firstParts, NameFilter, onlyReopens, symbolsUnder } from "./name_counts.ts";
import { EVERYTHING, fileKey, insideKey, limitKey, ownKey, settingKey, sortKey } from "./keys.ts";
import { Lookups, type SharedKeys } from "./lookups.ts";
import { SORTS } from "./sorts.ts";

const NONE: readonly never[] = [];

/** Whether the code around a definition knows it by its bare name. */
function isNameable(def: Def, parent: Def): boolean {
  if (def.kind === "ext" || def.kind === "test" || def.kind === "sec" || def.owner !== 0) return false;
  if (def.kind === "method" && parent.index === 0) return false;
  return (def.flags & ~parent.flags & Flag.Local) === 0;
}

/** One for each family of languages. */
export class RecordingProject implements Project {
  /** The keys that the file being resolved has looked up. */
  lookups: Lookups = new Lookups();
  readonly #view: View;
  readonly #family: string;
  readonly #filter: NameFilter;
  readonly #read: (path: string) => string | undefined;
  readonly #cache = new Map<string, { value: unknown; keys: SharedKeys }>();
  readonly #filed = new Map<number, { holder: string | undefined; name: string; defs: readonly Def[] }>();
  readonly #counts = new Map<number, number>();
  readonly #settings = new Map<string, ReadonlyMap<string, string> | undefined>();
  readonly #units = new Map<string, Unit | undefined>();
  #layout: { byName: Map<string, string[]>; byFolder: Map<string, string[]>; folders: Set<string> } | undefined;

  constructor(view: View, family: string, read: (path: string) => string | undefined) {
    this.#view = view;
    this.#family = family;
    this.#read = read;
    this.#filter = new NameFilter(view);
  }

  /** Records a dependency on a definition that was reached without a lookup. */
  touch(def: Def): Def {
    this.lookups.definitions.add(ownKey(def));
    return def;
  }

  get #paths(): { byName: Map<string, string[]>; byFolder: Map<string, string[]>; folders: Set<string> } {
    if (this.#layout) return this.#layout;
    const byName = new Map<string, string[]>();
    const byFolder = new Map<string, string[]>();
    for (let file = 0; file < this.#view.fileCount; file++) {
      const path = this.#view.pathOf(file);
      append(byName, basename(path), path);
      append(byFolder, dirname(path), path);
    }
    return this.#layout = { byName, byFolder, folders: new Set([...byFolder.keys()].flatMap(ancestors)) };
  }

  unitAt(path: string): Unit | undefined {
    this.lookups.files.add(fileKey("path", path));
    return remember(this.#units, path, () => {
      const file = this.#view.fileAt(path);
      return file && this.#view.unit(file.number);
    });
  }

  pathsIn(folder: string): readonly string[] {
    this.lookups.files.add(fileKey("folder", folder));
    return this.#paths.byFolder.get(folder) ?? NONE;
  }

  hasFolder(folder: string): boolean {
    const found = this.#paths.folders.has(folder);
    // One file is enough for a folder to exist, so the answer depends only on that file.
    const witness = found ? this.#view.pathOf(this.#view.fileFrom(folder && `${folder}/`)) : undefined;
    this.lookups.files.add(witness === undefined ? fileKey("below", folder) : fileKey("path", witness));
    return found;
  }

  pathsNamed(name: string): readonly string[] {
    this.lookups.files.add(fileKey("name", name));
    return this.#paths.byName.get(name) ?? NONE;
  }

  /** The files that have a key among their `Unit.keys`. */
  unitsWithKey(key: number): readonly Unit[] {
    this.lookups.definitions.add(key);
    return this.#view.filesWithKey(key).map((file) => this.#view.unit(file));
  }

  read(path: string): string | undefined {
    return this.setting(path, WHOLE_TEXT);
  }

  setting(path: string, name: string): string | undefined {
    this.lookups.files.add(settingKey(path, hashText(name)));
    return remember(this.#settings, path, () => {
      const text = (this.#view.fileAt(path)?.flags ?? 0) & FileFlag.Data ? this.#read(path) : undefined;
      return text === undefined ? undefined : settingsOf(path, text);
    })?.get(name);
  }

  /** The definitions under a key that have the name. Other names, and other holders, can share a key. */
  #defs(key: number, holder: string | undefined, name: string): readonly Def[] {
    if (!this.#filter.mayHave(key)) return NONE;
    let filed = this.#filed.get(key);
    if (filed?.name !== name || filed.holder !== holder) {
      const defs = symbolsUnder(this.#view, this.#family, key).map((symbol) => this.#view.def(symbol)).filter((def) =>
        def.name === name && (holder === undefined || holder === (def.holder || `.${def.space}`)) &&
        (!holder?.startsWith(".") || isNameable(def, def.outer!))
      );
      const first = firstParts(defs);
      this.#filed.set(key, filed = { holder, name, defs: defs.filter((def) => !onlyReopens(def, () => first)) });
    }
    return filed.defs;
  }

  #isCrowded(key: number, most: number): boolean {
    if (most === Infinity) return false;
    const count = remember(this.#counts, key, () => symbolsUnder(this.#view, this.#family, key).length);
    this.lookups.definitions.add(limitKey(key, most));
    return count > most;
  }

  #filedUnder(key: number, holder: string | undefined, name: string): readonly Def[] {
    this.lookups.definitions.add(key);
    return this.#defs(key, holder, name);
  }

  named(name: string, most = Infinity, sort?: Sort): readonly Def[] {
    const key = hashText(name);
    if (this.#isCrowded(key, most)) return NONE;
    if (!sort) return this.#filedUnder(key, undefined, name);
    this.lookups.definitions.add(sortKey(key, sort));
    return this.#defs(key, undefined, name).filter(SORTS[sort]);
  }

  held(holder: string, name: string): readonly Def[] {
    return this.#filedUnder(heldKey(hashText(holder), hashText(name)), holder, name);
  }

  /** A quick test that is true only when `held` would find nothing in a type of this one's name. */
  holdsNone(type: Def, name: string): boolean {
    if (type.index === 0 || type.kind === "package") return false;
    const key = insideKey(type, name);
    this.lookups.definitions.add(key);
    return !this.#filter.mayHave(key);
  }

  inPackage(space: string, name: string): readonly Def[] {
    return this.#filedUnder(heldKey(packageHolder(space), hashText(name)), `.${space}`, name);
  }

  children(parent: Def, name: string): readonly Def[] {
    this.lookups.definitions.add(insideKey(parent, name));
    const defs = parent.unit.children(parent.index, name);
    return defs.length === 0 || defs.every((def) => isNameable(def, parent))
      ? defs
      : defs.filter((def) => isNameable(def, parent));
  }

  allChildren(parent: Def): readonly Def[] {
    this.lookups.definitions.add(insideKey(parent, EVERYTHING));
    return parent.unit.allChildren(parent.index);
  }

  aliases(scope: Def, name: string, flags: number): readonly Expr[] {
    this.lookups.definitions.add(insideKey(scope, name));
    const aliases = scope.unit.aliases.get(name);
    if (!aliases) return NONE;
    const exprs: Expr[] = [];
    for (const alias of aliases) if (alias.scope === scope.index && alias.flags & flags) exprs.push(alias.expr);
    return exprs;
  }

  cached<T>(key: string, make: () => T): T {
    let entry = this.#cache.get(key);
    if (!entry) {
      const outer = this.lookups;
      const inner = this.lookups = new Lookups();
      try {
        this.#cache.set(key, entry = { value: make(), keys: inner.shareBounded() });
      } finally {
        this.lookups = outer;
      }
    }
    this.lookups.take(entry.keys);
    return entry.value as T;
  }
}
