// Which files are tests and how to run them, by the conventions in the languages' profiles.

import { ancestors, basename, dirname, extname } from "../base/path.ts";
import { from, type ProjectFiles, type Runner, stem } from "../languages/common/runners.ts";
import { anyOf, TESTING } from "../languages/profiles.ts";

const TEST_MARK = /^tests?[_-]|[._-](?:tests?|spec|test-d|unittest)$|(?<=[a-z0-9])(?:Tests?|Spec|IT)$/;
const NOT_RUN = /(?:^|\/)_*(?:fixtures?|testdata|snapshots?|mocks?|includes?|test_apps)_*\//;
const SUPPORT = /(?:^|\/)_*(?:helpers?|support|common)_*\//;
const NOT_A_TEST = /^(?:tests?[_-])?(?:utils?|helpers?|common|macros|mod|lib|setup|support)$/;
const TEST_PATH = new RegExp(anyOf(TESTING.map(({ testPath }) => testPath)));
const SETUP_FILE = new RegExp(`^${anyOf(TESTING.map(({ setupFile }) => setupFile))}$`);
const CONFIG = new RegExp(`^${anyOf(TESTING.map(({ config }) => config))}$`);
const BUILD = new RegExp(`^${anyOf(TESTING.map(({ buildFile }) => buildFile))}$`);
const REQUESTS =
  /\b[cC]lient\.(?:get|post|put|patch|delete|request)\(|\b(?:get|post|put|patch|delete)(?:Json)?[ (]f?["'`]\//;
const FOLLOWS = /\bassertRedirects\b|\bfollow(?:ing)?_?[rR]edirects?\b|\bfollow\s*=\s*True/;
const BROWSES = /\bclick_(?:on|link|button)\b|\bvisit[ (]|\.goto\(|\bsubmitForm\(/;
const MANIFESTS = new Set(TESTING.flatMap(({ manifests }) => manifests));
const RUNNERS = new Map<string, Runner>(
  TESTING.flatMap(({ runners }) => runners).flatMap((runner) =>
    runner.endings.split(" ").map((ending) => [`.${ending}`, runner])
  ),
);

/** Whether runners take a file for a test by its path. Helpers and fixtures are not. */
export function isTestPath(path: string): boolean {
  if (!RUNNERS.has(extname(path)) || NOT_RUN.test(path) || NOT_A_TEST.test(stem(path))) return false;
  // Rails keeps the tests of its helpers in such a folder.
  if (SUPPORT.test(path)) return /[._](?:test|spec)$/.test(stem(path));
  return TEST_MARK.test(stem(path)) || TEST_PATH.test(path);
}

/** What a file is about, by its name: the same for `HttpClient.java`, `test_http_client.py` and `http-client/index.ts`. */
export function subjectName(path: string): string {
  const name = stem(path).replace(TEST_MARK, "");
  const general = /^(?:index|__init__|mod|lib|main|tests?)$/.test(name);
  const folder = ancestors(dirname(path)).map(basename).find((one) => !/^_*(?:src|tests?)_*$/.test(one));
  return (general && folder ? folder : name).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Whether this code runs for every test in its folder and below, without being named there. `lead` is its head. */
export function isFolderFixture(path: string, name: string | undefined, lead: string): boolean {
  return TESTING.some((one) => one.isFolderFixture?.(path, name, lead)) ||
    (name === undefined && SETUP_FILE.test(stem(path)));
}

/** Whether a fixture runs only for the tests that ask for it. `lead` is its head. */
export function isOptInFixture(lead: string): boolean {
  return TESTING.some((one) => one.isOptInFixture?.(lead));
}

/** Whether a file configures how the tests under its folder are run. */
export function configuresTests(path: string): boolean {
  return CONFIG.test(basename(path));
}

/** Whether a file says what the code under its folder is built with. */
export function isManifest(path: string): boolean {
  return MANIFESTS.has(basename(path)) || TESTING.some(({ manifestName }) => manifestName?.test(path));
}

/** Whether a change to a file can alter any test of its project: a manifest, a lock file or a build's configuration. */
export function configuresBuild(path: string): boolean {
  return isManifest(path) || BUILD.test(basename(path)) || configuresTests(path);
}

/** The name of the module that a runner replaces with this file. */
export function mockedBy(path: string): string | undefined {
  return TESTING.values().map((one) => one.mockedBy?.(path)).find(Boolean);
}

/** Whether a test with this text sends a request to the application. */
export function makesRequests(text: string): boolean {
  return REQUESTS.test(text) || BROWSES.test(text);
}

/** Whether a test with this text goes on from a response: to where it redirects, or along its links and forms. */
export function navigates(text: string, how: "redirect" | "page"): boolean {
  return BROWSES.test(text) || (how === "redirect" && FOLLOWS.test(text));
}

/** The names by which tests can start the program whose entry point is this file. */
export function programNames(path: string, files: ProjectFiles): string[] {
  const names = new Set(TESTING.flatMap((one) => one.programs?.(path, files) ?? []));
  return [...names].flatMap((name) => name ? [name, ...TESTING.flatMap((one) => one.programAlias?.(name) ?? [])] : []);
}

function quoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  // A variable's name must stay outside the quotes.
  const name = /^[A-Z_][A-Z\d_]*=/.exec(word)?.[0] ?? "";
  return `${name}'${word.slice(name.length).replaceAll("'", "'\\''")}'`;
}

/** The commands that run a test file and the suite that it is in; undefined when its runner cannot be told. */
export function testCommands(path: string, files: ProjectFiles): { file: string; suite?: string } | undefined {
  const runner = RUNNERS.get(extname(path));
  const [folder, ...words] = runner?.file(path, files) ?? [];
  if (folder === undefined) return undefined;
  const line = (all: string[]) =>
    (folder === "" ? "" : `cd ${quoted(from("", folder))} && `) + all.map(quoted).join(" ");
  const suite = runner?.suite?.(words) ?? words.slice(0, -1).filter((word) => word !== "--");
  return { file: line(words), suite: suite.length > 0 ? line(suite) : undefined };
}
