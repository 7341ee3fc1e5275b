// What the other files of this folder need to know of a repository.

import { basename, extname } from "../../base/path.ts";

/** The files of one root. */
export interface ProjectFiles {
  /** Undefined when the file is absent. */
  text(path: string): string | undefined;
  /** The names of the files in a folder. */
  names(folder: string): readonly string[];
}

/** A file's name without its ending. */
export function stem(path: string): string {
  return basename(path).slice(0, basename(path).length - extname(path).length);
}
