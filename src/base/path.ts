// Stands in for @std/path: node:path would add a third to the start-up time.
// Every path inside ripwire uses forward slashes; `slashed` converts at the host boundary.

/** Converts a path of the given system to forward slashes, with an upper-case drive letter. */
export function slashed(path: string, windows: boolean): string {
  if (!windows) return path;
  return path.replaceAll("\\", "/").replace(/^\/\/\?\/UNC\//, "//").replace(/^\/\/\?\//, "")
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

const ANCHOR = /^(?:[A-Za-z]:\/|\/\/(?=[^/])|\/)/;

/** Whether the path starts at a file system's top: `/`, `C:/` or `//server`. */
export function isAbsolute(path: string): boolean {
  return ANCHOR.test(path);
}

const UNTIDY = /(?:^|\/)\.\.?(?:\/|$)|\/(?:\/|$)/;

/** Removes `.`, `..` and doubled slashes. The current folder is the empty string. */
export function normalize(path: string): string {
  if (!UNTIDY.test(path)) return path;
  const anchor = ANCHOR.exec(path)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of path.slice(anchor.length).split("/")) {
    if (part === "" || part === ".") continue;
    if (part !== "..") parts.push(part);
    else if (parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (anchor === "") parts.push(part);
  }
  return anchor + parts.join("/");
}

/** Joins and normalizes. Empty parts are passed over. */
export function join(...parts: string[]): string {
  return normalize(parts.reduce((all, part) => all === "" || all.endsWith("/") ? all + part : `${all}/${part}`, ""));
}

/** `path` taken from `base`, unless it is absolute. */
export function resolve(base: string, path: string): string {
  return isAbsolute(path) ? normalize(path) : join(base, path);
}

/** The folder of a path: empty for a bare name, and itself for a file system's top. */
export function dirname(path: string): string {
  const slash = path.lastIndexOf("/");
  if (slash < 0) return "";
  return slash === 0 || (slash === 2 && path[1] === ":") ? path.slice(0, slash + 1) : path.slice(0, slash);
}

/** The last segment of a path. */
export function basename(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The ending of a file name with its dot, or the empty string. */
export function extname(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot) : "";
}

/** `path` as seen from `folder`, or undefined when it lies outside. Both are normalized. */
export function inside(folder: string, path: string): string | undefined {
  if (path === folder) return "";
  const prefix = folder === "" || folder.endsWith("/") ? folder : `${folder}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

/** A folder and each one above it, nearest first. */
export function ancestors(folder: string): string[] {
  const all = [folder];
  for (let up = dirname(folder); up !== all.at(-1); up = dirname(up)) all.push(up);
  return all;
}
