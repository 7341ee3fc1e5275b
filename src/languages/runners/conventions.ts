// What the usual runners make of a file or a fixture by its name.

import { ancestors, basename, dirname } from "../../base/path.ts";
import { hasRunner } from "./commands.ts";
import { stem } from "./files.ts";

const TEST_MARK = /^tests?[_-]|[._-](?:tests?|spec|test-d|unittest)$|(?<=[a-z0-9])(?:Tests?|Spec|IT)$/;
const NOT_RUN = /(?:^|\/)_*(?:fixtures?|testdata|snapshots?|mocks?|helpers?|support|common|includes?|test_apps)_*\//;
const NOT_A_TEST = /^(?:tests?[_-])?(?:utils?|helpers?|common|macros|mod|lib|setup|support)$/;
/** Files that are tests by their folder alone, since nothing in them marks a case. */
const BY_FOLDER = /(?:^|\/)(?:tests\/[^/]+\.rs|(?:tests?|t)\/.*\.(?:sh|bash|tcl|t))$|\.bats$/;

/** Whether runners take a file for a test by its path. Helpers and fixtures are not. */
export function isTestPath(path: string): boolean {
  if (!hasRunner(path) || NOT_RUN.test(path) || NOT_A_TEST.test(stem(path))) return false;
  return TEST_MARK.test(stem(path)) || BY_FOLDER.test(path);
}

/** What a file is about, by its name: the same for `HttpClient.java`, `test_http_client.py` and `http-client/index.ts`. */
export function subjectName(path: string): string {
  const name = stem(path).replace(TEST_MARK, "");
  const general = /^(?:index|__init__|mod|lib|main|tests?)$/.test(name);
  const folder = ancestors(dirname(path)).map(basename).find((one) => !/^_*(?:src|tests?)_*$/.test(one));
  return (general && folder ? folder : name).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Whether this code runs for every test in its folder and below, without being named there. `lead` is its head. */
export function servesFolder(path: string, name: string | undefined, lead: string): boolean {
  if (path.endsWith("_test.go")) return name === "TestMain" || name === "init";
  if (basename(path) === "conftest.py") {
    return name === undefined || name.startsWith("pytest_") || /autouse\s*=\s*True/.test(lead);
  }
  return name === undefined && /^(?:(?:spec|rails|test)_helper|setupTests|(?:jest|vitest)\.setup)$/.test(stem(path));
}

/** Whether a file configures how the tests under its folder are run. */
export function configuresTests(path: string): boolean {
  return /^(?:(?:vitest|jest|playwright)\.(?:config|workspace)\.\w+|\.mocharc\.\w+|pytest\.ini|phpunit\.xml(?:\.dist)?|\.rspec)$/
    .test(basename(path));
}

/** Whether a fixture runs for the tests around it, and not only for those that ask for it. `lead` is its head. */
export function runsUnasked(lead: string): boolean {
  return !/[@[][\w.]*fixture\b/.test(lead) || /autouse\s*=\s*True/.test(lead);
}
