// What kind of file a path holds, by the conventions that most ecosystems share.

import { basename } from "../base/path.ts";
import type { Facts } from "../ingest/outcome.ts";
import { anyOf, TESTING } from "../languages/profiles.ts";
import { languageById, OTHER } from "../languages/registry.ts";
import { FileFlag } from "./index.ts";

const TEST_FOLDER =
  /(?:^|\/)(?:(?:[\w.]+[-_.])?tests?|testsuite|testdata|test(?:ing)?(?:utils?|helpers?|support|lib|kit)|test[-_]\w+|specs?|__tests?__|__tests_\w+|__mocks__|__fixtures__|__snapshots__|fixtures|e2e|unittests?)\/|(?:^|\/)[\w.]*[a-z.]Tests?\//i;
const NOT_A_TEST_FOLDER = /(?:^|\/)\w*(?:latest|contest|pytest|attest|protest|vitest|doctest)s?\//gi;
const TEST_FILE = new RegExp(anyOf([
  /^(?:test[-_].*|test(?:utils?|helpers?)\.\w+|tests\.\w+)$|[._-](?:tests?|spec|unittest|test-d)\.\w+$/,
  ...TESTING.map(({ testName }) => testName),
]));
const VENDORED =
  /(?:^|\/)(?:_?vendor(?:ed)?|third[-_]?party|3rd[-_]?party|node_modules|Pods|subprojects)\/|^(?:deps|extern(?:al)?)\/[^/]+\//i;
const EXAMPLE =
  /(?:^|\/)_?(?:examples?|samples?|demos?|bench|benches|benchsuite|benchmarks?|playgrounds?|cookbook|tutorials?)\//i;
const PACKAGE_PATH = /\/(?:com|org|net|io)\/.*/;
const GENERATED_FOLDER = /(?:^|\/)(?:generated|__generated__|single[-_]?(?:include|header)|amalgamat(?:ed|ion))\//i;
const GENERATED_FILE = /[._](?:pb|pb2|pb2_grpc|gen|generated|designer|g)\.\w+$|amalgamat(?:ed|ion)\.[ch]\w*$/i;

function classifyFolder(folder: string): number {
  return (TEST_FOLDER.test(folder.replace(NOT_A_TEST_FOLDER, "/")) ? FileFlag.Test : 0) |
    (GENERATED_FOLDER.test(folder) ? FileFlag.Generated : 0) |
    (VENDORED.test(folder) ? FileFlag.Vendored : 0) |
    // `com/example/` is a package's name, not a folder of examples.
    (EXAMPLE.test(folder.replace(PACKAGE_PATH, "/")) ? FileFlag.Example : 0);
}

/** Files come in path order, so most share the folder of the one before. */
let last = { folder: "", flags: 0 };

/** The FileFlag bits of a file, from its path within its root. */
export function classify(path: string, { language, generated }: Facts): number {
  const content = languageById(language)?.content;
  const name = basename(path);
  const folder = path.slice(0, -name.length);
  if (folder !== last.folder) last = { folder, flags: classifyFolder(folder) };
  return last.flags | (TEST_FILE.test(name) ? FileFlag.Test : 0) |
    (generated || GENERATED_FILE.test(name) ? FileFlag.Generated : 0) |
    (language === OTHER.id ? FileFlag.Other : 0) |
    (content === "doc" ? FileFlag.Doc : content === "data" ? FileFlag.Data : 0);
}
