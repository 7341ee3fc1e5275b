// What the parts of the resolver share.

import type { Resolver, Rules } from "../../languages/rules.ts";
import type { RecordingProject } from "./project.ts";
import type { Def } from "../../facts/unit.ts";

/** Separate memo tables, so that a bare name can be the key and no string is built. The last two add a `Namespace`. */
export enum Memo {
  Plain = 0,
  OwnMembers = 1,
  InScope = 2,
  Exported = 7,
}

/** The resolver as its own parts see it. They call each other through this, since lookup and evaluation recurse. */
export interface Engine extends Resolver {
  readonly project: RecordingProject;
  /** The rules of the file being resolved. */
  readonly rules: Rules;
  /** A framework's objects pass through this code, so a value of unknown type is often not the repository's. */
  readonly inFramework: boolean;
  memo<T>(owner: object, key: string, make: () => T, sort?: number): T | undefined;
  shared<T>(subject: Def, key: string, make: () => T, sort?: number): T | undefined;
  ownMembers(type: Def, name: string): readonly Def[];
  /** Enters a step that could recurse for ever. When it gives false, the step must give up without `ascend`. */
  descend(): boolean;
  ascend(): void;
}
