// What a test runner is, and helpers for writing one. Commands are for a POSIX shell in the root.

import { ancestors, basename, dirname, extname, inside, join } from "../../base/path.ts";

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

/** A command's words, and the folder to run it in. */
export type Command = [folder: string, ...words: string[]];

/** How the tests in some files are run. */
export interface Runner {
  /** File endings without their dots, separated by spaces. */
  readonly endings: string;
  /** The command for one file; undefined when it cannot be told. */
  file(path: string, files: ProjectFiles): Command | undefined;
  /**
   * The words that run the whole suite, given those for one file; none if there is no such command.
   * By default the last word is dropped.
   */
  suite?(words: string[]): string[];
}

/** `path` as an argument of a command that runs in `folder`. */
export function from(folder: string, path: string): string {
  const relative = inside(folder, path) ?? path;
  return relative.startsWith("-") ? `./${relative}` : relative;
}

/** The nearest folder above a file that holds one of these files. */
export function above(path: string, files: ProjectFiles, ...names: string[]): string | undefined {
  return ancestors(dirname(path)).find((folder) => names.some((name) => files.names(folder).includes(name)));
}

/** A runner that takes the file's path, in the folder of its manifest. */
export function byPath(manifest: string, words: (path: string, manifest: string) => string[]): Runner["file"] {
  return (path, files) => {
    const folder = above(path, files, manifest) ?? "";
    return [folder, ...words(path, files.text(join(folder, manifest)) ?? ""), from(folder, path)];
  };
}
