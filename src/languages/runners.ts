// What is known of each language's test runners: which files they take for tests, and how to run one.

export { testCommands } from "./runners/commands.ts";
export { configuresTests, isTestPath, runsUnasked, servesFolder, subjectName } from "./runners/conventions.ts";
export type { ProjectFiles } from "./runners/files.ts";
export { isManifest, programNames } from "./runners/manifests.ts";
