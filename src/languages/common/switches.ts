// One shape for the switches of every build system and of the environment, so that `--flags` can rank them together.

import type { Lexicon } from "./lexicon.ts";

/** A place where a switch decides whether code runs. */
export interface Guard {
  readonly name: string;
  readonly line: number;
  /** The lines that run only while it is on. */
  readonly lines: number;
}

/** The kinds of switch. */
export const SWITCH_KINDS = ["compile", "cmake", "cargo", "env"] as const;

/** A place that tests a switch, and the lines that run only while it is on. */
export interface SwitchUse {
  readonly path: string;
  readonly line: number;
  readonly lines: number;
}

/** A switch of the build or of a run. */
export interface Switch {
  readonly path: string;
  readonly line: number;
  readonly name: string;
  readonly kind: typeof SWITCH_KINDS[number];
  readonly default: string;
  /** It is off unless someone turns it on; undefined where the build decides. */
  readonly dark: boolean | undefined;
  readonly reads: SwitchUse[];
  /** The switches that follow this one, and whose reads it includes. */
  readonly aliases?: string[];
}

/** An indexed file. */
export interface SwitchFile {
  readonly path: string;
  readonly language: string;
  readonly lines: number;
  /** Undefined for prose and data. */
  readonly lexicon: Lexicon | undefined;
  /** It is neither vendored nor generated. */
  readonly own: boolean;
  /** It is the project's own code, and no test. */
  readonly product: boolean;
  readonly test: boolean;
  text(): string;
}

/** What a language may read to find the switches of its build system. */
export interface SwitchProject {
  readonly files: readonly SwitchFile[];
  fileAt(path: string): SwitchFile | undefined;
  /** The files that pass a filter and hold a word. */
  filesWith(word: string, filter: (file: SwitchFile) => boolean): SwitchFile[];
  /** The texts of the files, indexed or not, whose paths pass a filter. Vendored, test and unreadable ones are left out. */
  texts(filter: (path: string) => boolean): string[];
  /** Tells the user what was left out. */
  notice(message: string): void;
}

/** Whether a default, as written, leaves a switch off. */
export function isOff(value: string): boolean {
  return /^(?:|0+[ul]*|off|no?|false|none|null|nil|undefined|ignore|unset)$/i.test(value);
}

/** The lines that hold anything. */
export function filledLines(lines: readonly string[], from: number, to: number): number {
  let count = 0;
  for (let i = from; i < to; i++) if (lines[i].trim() !== "") count++;
  return count;
}
