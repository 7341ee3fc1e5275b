// From the frames of a trace to symbols. The trace may come from another machine and from another version of the code.

import { Flag, isCallable, isType } from "../base/model.ts";
import { basename } from "../base/path.ts";
import type { Frame } from "./traces.ts";
import { FileFlag, type Index, type IndexedFile, type Sym } from "../store/index.ts";
import { holderName } from "./symbols.ts";

/** Where a frame is in the repository. */
export interface Placed {
  symbol: Sym;
  /** `name` when the symbol has the frame's name, `line` when it only holds the frame's line. */
  by: "name" | "line";
  /** The frame's line; undefined when it gives none, or the symbol is elsewhere now. */
  line?: number;
}

/** `outside`: no indexed file is the frame's. The others: one may be, but the frame cannot be placed in it. */
export type Unplaced = "outside" | "ambiguous" | "past-eof";

const stemOf = (path: string) => basename(path).replace(/\.[^.]*$/, "");

function sharedSegments(a: string, b: string): number {
  const [left, right] = [a.split("/").reverse(), b.split("/").reverse()];
  const differing = left.findIndex((segment, at) => segment !== right[at]);
  return differing < 0 ? left.length : differing;
}

/** An installed file is ours only when it is a copy of our own package, which starts at the root or in a source folder. */
function isCopyOf(path: string, installed: string): boolean {
  const above = `/${path}`.endsWith(`/${installed}`) ? path.slice(0, -installed.length) : undefined;
  return above !== undefined && installed.includes("/") && /^$|(?:^|\/)(?:src|lib|packages)\/$/i.test(above);
}

function holds({ line, endLine }: Sym, at: number): boolean {
  return line <= at && at <= endLine;
}

/** Places frames in one index. */
export class FramePlacer {
  readonly #index: Index;
  readonly #byStem: Map<string, IndexedFile[]>;

  constructor(index: Index) {
    this.#index = index;
    this.#byStem = Map.groupBy(
      index.files().filter(({ flags }) => !(flags & FileFlag.Doc)),
      ({ path }) => stemOf(path),
    );
  }

  /** The definitions in a file with the frame's name: those around its line, else those in its type, else all. */
  #named(file: IndexedFile, { names, line }: Frame): Sym[] {
    const all = this.#index.named(names.at(-1) ?? "")
      .filter((one) => one.file.number === file.number && one.kind !== "module" && one.kind !== "ext");
    const distance = (one: Sym) => Math.abs(one.line - line);
    const around = all.filter((one) => holds(one, line));
    const scoped = all.filter((one) => holderName(one) === names.at(-2));
    return (around.length > 0 ? around : scoped.length > 0 ? scoped : all).sort((a, b) => distance(a) - distance(b));
  }

  #atLine(file: IndexedFile, line: number): Sym {
    const around = this.#index.symbolsIn(file.number).filter((one) => holds(one, line) && one.kind !== "package");
    return around.findLast(({ kind }) => isCallable(kind) || kind === "test") ?? around.at(-1) ??
      this.#index.symbol(file.firstSymbol);
  }

  /** The files that the path can mean, each with how well it fits. */
  #candidates(frame: Frame): { file: IndexedFile; fit: number }[] {
    const { path, installed } = frame;
    return (this.#byStem.get(stemOf(path)) ?? []).flatMap((file) => {
      const shared = sharedSegments(file.path, path);
      if (installed !== undefined && !isCopyOf(file.path, installed)) return [];
      const whole = shared === file.path.split("/").length || shared === path.split("/").length;
      const named = this.#named(file, frame);
      // With only its file's name in common, the function and its package must agree.
      const agrees = named.length > 0 && frame.names.join(".").includes(this.#index.definition(named[0].number).space);
      if (!whole && shared < 2 && !agrees) return [];
      const confirmed = named.length === 0 ? 0 : holds(named[0], frame.line) ? 2 : 1;
      return { file, fit: shared * 8 + confirmed * 2 + Number(whole) };
    }).sort((a, b) => b.fit - a.fit);
  }

  /** A frame with no path needs its type's name as well as its own, unless a linker's symbol shows that it has none. */
  #byNameAlone({ names, labels, linked, installed }: Frame): Placed | Unplaced {
    if (installed !== undefined) return "outside";
    const holder = names.at(-2) ?? (linked ? "" : undefined);
    const named = this.#index.named(names.at(-1) ?? "").filter((one) =>
      !isType(one.kind) && holderName(one) === holder && (holder !== "" || one.kind === "fn") &&
      !(one.flags & Flag.Declaration)
    );
    const labelled = named.filter(({ number }) => {
      const { parameters } = this.#index.definition(number);
      return labels?.length === parameters.length &&
        labels.every((label, at) => label === "_" || label === parameters[at].name);
    });
    const found = labelled.length > 0 ? labelled : named;
    return found.length === 1 ? { symbol: found[0], by: "name" } : found.length > 1 ? "ambiguous" : "outside";
  }

  place(frame: Frame): Placed | Unplaced {
    if (frame.path === "") return this.#byNameAlone(frame);
    const [best, second] = this.#candidates(frame);
    if (!best) return "outside";
    if (second?.fit === best.fit) return "ambiguous";
    const { file } = best;
    const [named] = this.#named(file, frame);
    // The lines of a compiled file say nothing about its source.
    const line = basename(file.path) === basename(frame.path) ? frame.line : 0;
    if (!named) {
      return line >= 1 && line <= file.lines ? { symbol: this.#atLine(file, line), by: "line", line } : "past-eof";
    }
    if (!holds(named, line)) {
      // A field does not run, so the function at the line is likelier: one stored under another name than its own.
      const running = named.kind === "field" ? this.#atLine(file, line) : undefined;
      return running && isCallable(running.kind)
        ? { symbol: running, by: "line", line }
        : { symbol: named, by: "name" };
    }
    return { symbol: isCallable(named.kind) ? named : this.#atLine(file, line), by: "name", line };
  }
}
