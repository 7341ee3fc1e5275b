// What to run when the walk cannot tell: the tests of the project that holds a file, and of those that depend on it.

import { remember } from "../../base/collections.ts";
import { EVIDENCE } from "../../base/model.ts";
import { ancestors, dirname, inside } from "../../base/path.ts";
import type { Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { isManifest } from "../runners.ts";
import type { Blindness } from "./search.ts";
import type { TestFile } from "./suite.ts";

/** A place past which the gate cannot see. */
export interface BlindSpot {
  readonly why: "manifest" | "data" | "unindexed" | "unloaded" | "wide" | Blindness;
  readonly path: string;
  readonly symbol?: Sym;
}

/** Finds the smallest set of tests that is safe for a file. */
export class Scopes {
  readonly #corpus: Corpus;
  readonly #suite: readonly TestFile[];
  readonly #projects: Set<string>;
  readonly #tests = new Map<string, TestFile[]>();
  #dependents: Map<string, Set<string>> | undefined;

  constructor(corpus: Corpus, suite: readonly TestFile[]) {
    this.#corpus = corpus;
    this.#suite = suite;
    this.#projects = new Set(corpus.index.paths().filter(isManifest).map(dirname));
  }

  #projectOf(path: string): string {
    return ancestors(dirname(path)).find((folder) => this.#projects.has(folder)) ?? "";
  }

  /** For each project, those whose code refers to its code. */
  #readDependents(): Map<string, Set<string>> {
    const { index } = this.#corpus;
    const projects = index.files().map(({ path }) => this.#projectOf(path));
    const dependents = new Map<string, Set<string>>();
    index.eachEdge((from, to, _, evidence) => {
      const [user, used] = [projects[index.fileOf(from)], projects[index.fileOf(to)]];
      if (user !== used && EVIDENCE[evidence] !== "name") remember(dependents, used, () => new Set()).add(user);
    });
    return dependents;
  }

  testsFor(path: string): TestFile[] {
    const home = this.#projectOf(path);
    return remember(this.#tests, home, () => {
      if (home === "") return [...this.#suite];
      this.#dependents ??= this.#readDependents();
      const projects = new Set([...this.#projects].filter((folder) => inside(home, folder) !== undefined));
      for (const project of projects) for (const user of this.#dependents.get(project) ?? []) projects.add(user);
      const tests = this.#suite.filter((test) => projects.has(this.#projectOf(test.path)));
      // A project with no tests in reach may be tested from the one around it.
      return tests.length > 0 ? tests : this.testsFor(home);
    });
  }
}
