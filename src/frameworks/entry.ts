// A framework's line in the registry. It is read for every file, so the framework's own code loads only when needed.

import type { Framework } from "./framework.ts";

export interface FrameworkEntry {
  readonly id: string;
  /** The ids or families of the languages whose files its rules read. */
  readonly languages: readonly string[];
  /**
   * What a file that imports it, or a manifest that depends on it, contains. Its rules run only in a repository with
   * such a file. One with no sign runs wherever another framework does. Write it with the `m` flag or with none.
   */
  readonly sign?: RegExp;
  /** In place of a sign: its rules run in a repository that has a file of each of its `languages`. */
  readonly needsAll?: boolean;
  readonly load: () => Promise<{ framework: Framework }>;
}
