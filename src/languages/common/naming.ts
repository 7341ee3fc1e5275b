// What renaming and the search for dead code must know of a language, and the words that several languages reserve.

import { ancestors, dirname, join } from "../../base/path.ts";
import type { KeyMembers } from "./located.ts";

/** A token that is both a member's name and a variable, and how the two are written apart. */
export interface Shorthand {
  /** Matches the type of its node, or of a parent that holds no other name. */
  readonly node: RegExp;
  /** Matches the type of the long form, `key: value`. */
  readonly pair: RegExp;
  /** What follows the name in the short form. */
  readonly tail?: string;
}

/** The indexed files, as far as a rule may ask about them. */
export interface Manifests {
  /** Undefined when the file is absent. */
  text(path: string): string | undefined;
}

export interface Naming {
  /** Matches a whole name. */
  readonly identifier: RegExp;
  /** Words that cannot be names, separated by spaces. */
  readonly reserved: string;
  /** A member may have a reserved word for its name. */
  readonly reservedMembers?: boolean;
  /** Members that every object has or that the runtime looks for, separated by spaces. */
  readonly fixed?: string;
  /** Where two top-level definitions of one name meet. By default, in one file or named package. */
  readonly topLevel?: "folder" | "program";
  /** What a capital first letter makes of a definition. */
  readonly capital?: "public" | "constant";
  /** A top-level type's file must have its name, or a loader derives the one from the other. */
  readonly typeFile?: "same" | "derived";
  /** A type can stand for an interface without saying so, and the graph has no edge for that. */
  readonly structural?: boolean;
  /** Members are commonly looked up by a name that is put together at run time. */
  readonly reflective?: boolean;
  /** Which definitions no string or data file can name, short of an attribute or a format string. */
  readonly unreflected?: "all" | "private";
  /** A type fits a library's interface by the names of its methods alone, as it does wherever `reflective` holds. */
  readonly duckTyped?: boolean;
  /** An override must say that it is one. */
  readonly marksOverrides?: boolean;
  readonly shorthand?: Shorthand;
  /** Matches the text before a name in the list of what a module exports. */
  readonly exportList?: RegExp;
  /** Loads what finds the member that a literal's key stands for. */
  keyMembers?(): Promise<KeyMembers>;
  /** The rules of the languages that share this one's profile and differ here, by id. */
  readonly dialects?: Readonly<Record<string, Partial<Naming>>>;
  /** Whether other projects can import a file's public definitions. Undefined when its manifest does not say. */
  isPublished?(path: string, files: Manifests): boolean | undefined;
}

export const WITH_DOLLAR = /^[\p{L}_$][\p{L}\p{M}\p{N}_$]*$/u;
export const FLOW = "if else for while return break continue";
export const C_WORDS =
  `${FLOW} do switch case default goto const static void char short int long float double enum volatile`;
export const OBJECT_WORDS = "class new this try catch throw true false public private protected";
export const JVM_MEMBERS = "toString equals hashCode clone finalize getClass notify notifyAll wait";

/** The nearest folder above a file that holds a manifest of this name. */
export function folderWith(path: string, name: string, files: Manifests): string | undefined {
  return ancestors(dirname(path)).find((folder) => files.text(join(folder, name)) !== undefined);
}
