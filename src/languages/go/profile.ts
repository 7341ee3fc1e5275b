// What is known of Go without parsing it.

import { basename, dirname, inside } from "../../base/path.ts";
import { braced, CHAR, DOUBLE, sticky } from "../common/lexicon.ts";
import { above, type Command, type ProjectFiles } from "../common/runners.ts";
import type { Profile, Results } from "../profile.ts";

/** The build tags that the toolchain sets by itself. */
const GIVEN =
  /^(?:go1\.\d+|cgo|gc|gccgo|unix|linux|darwin|windows|android|ios|js|wasm|wasip1|plan9|solaris|illumos|aix|dragonfly|\w+bsd|386|amd64|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x)$/;

function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const folder = above(path, files, "go.mod") ?? "";
  const constraint = /^\/\/(?:go:build| \+build) (.*)/m.exec(files.text(path) ?? "")?.[1] ?? "";
  const tags = constraint.replace(/!\s*(?:\([^)]*\)|[\w.]+)/g, "").match(/[\w.]+/g)?.filter((tag) => !GIVEN.test(tag));
  const flags = tags?.length ? [`-tags=${tags.join(",")}`] : [];
  return [folder, "go", "test", ...flags, `./${inside(folder, dirname(path))}`];
}

/** The offset just past the bracket that closes the one at `open`, and the commas directly between them. */
function group(text: string, open: number): { end: number; commas: number } {
  const token = /"(?:\\.|[^"\\\n])*"|`[^`]*`|'(?:\\.|[^'\\\n])*'|\/\/.*|,(?!\s*\))|[()[\]{}]/g;
  token.lastIndex = open;
  let [depth, commas] = [0, 0];
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === "," && depth === 1) commas++;
    else if ("([{".includes(match[0])) depth++;
    else if (")]}".includes(match[0]) && --depth === 0) return { end: token.lastIndex, commas };
  }
  return { end: text.length, commas };
}

/** The compiler requires a call to take as many results as its function declares. */
const results: Results = {
  declared(head) {
    const name = /^(?:func\s*(?:\([^()]*\)\s*)?)?\w+(?=[[(])/.exec(head);
    if (!name) return undefined;
    const parameters = head[name[0].length] === "[" ? group(head, name[0].length).end : name[0].length;
    const rest = head.slice(group(head, parameters).end).replace(/\/\/.*/g, "").trim();
    return rest === "" || rest === "()" ? 0 : rest[0] === "(" ? group(rest, 0).commas + 1 : 1;
  },
  taken(text, offset) {
    const before = text.slice(text.lastIndexOf("\n", offset) + 1, offset).replace(/(?:\w+\.)*$/, "").trim();
    const after = text.slice(group(text, text.indexOf("(", offset)).end).slice(0, 80);
    const isLast = /^[ \t]*(?:[;{}\r\n]|\/\/|$)/.test(after);
    // A call on another call's result starts further left than is looked at here.
    if (before.endsWith(".")) return /^[ \t]*[.[]/.test(after) ? 1 : undefined;
    if (isLast && /(?:^|[;{]|\bgo|\bdefer)$/.test(before)) return "any";
    const targets = /(?:^|[;{]|\b(?:if|for|switch|var) )([^;{()=]*[\w\]]) ?:?=$/.exec(before)?.[1];
    if (isLast && targets !== undefined) return targets.split(",").length;
    // All of a call's results can be returned, or be the arguments of another.
    const passedOn = isLast ? /\breturn$|=$/.test(before) : /(?:^|\()$/.test(before) && /^,?\s*\)/.test(after);
    return passedOn ? undefined : 1;
  },
};

/** The profile of Go. */
export const profile: Profile = {
  lexicon: {
    ...braced,
    string: sticky(DOUBLE, CHAR, /`[^`]*`?/),
    masking: [/\berr\s*!=\s*nil\s*\{\s*\}/g, /(?<![\w,] ?)_\s*=\s*(?:err\b|recover\(\))/g],
  },
  testing: {
    runners: [{ endings: "go", file: testCommand, suite: (words) => [...words.slice(0, -1), "./..."] }],
    manifests: ["go.mod"],
    buildFile: /go\.(?:sum|work)/,
    isFolderFixture: (path, name) => path.endsWith("_test.go") && (name === "TestMain" || name === "init"),
    programs: (path) => basename(path) === "main.go" ? [basename(dirname(path))] : [],
  },
  traces: {
    formats: [
      {
        name: "go",
        pattern: /^(?<path>(?:\w:)?[^:]+\.go):(?<line>\d+)(?: \+0x\w+.*)?$/,
        above: /^(?:created by )?(?<name>\S+?)(?:\([^()]*\)| in goroutine \d+)?$/,
      },
    ],
    installed: /pkg\/mod|(?:local|lib)\/go[\d.-]*\/src/,
  },
  statements: {
    results,
    binding: /import\b(?!\s*["'])|package\s/,
    protocolMethods: "String Error Unwrap MarshalJSON UnmarshalJSON ServeHTTP Read Write Close Len Less Swap",
  },
  switches: { getter: /LookupEnv/ },
  naming: {
    reserved:
      "break case chan const continue default defer else fallthrough for func go goto if import interface map " +
      "package range return select struct switch type var _",
    topLevel: "folder",
    capital: "public",
    duckTyped: true,
    unreflected: "private",
    isPublished: (path, files) => !/(?:^|\/)internal\//.test(path) && !/^package main\b/m.test(files.text(path) ?? ""),
  },
};
