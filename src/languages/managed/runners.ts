// Maven, sbt and Gradle, which run the tests of every JVM language.

import { ancestors, inside, join } from "../../base/path.ts";
import { above, type Command, type ProjectFiles, type Runner, stem } from "../common/runners.ts";

/** The classes at the top level of a file, which need not be named after it. */
function classesIn(path: string, text: string): string[] {
  const names = Array.from(text.matchAll(/^(?:(?!abstract|data|private)\w+ )*class (\w+)/gm), (match) => match[1]);
  return names.length > 0 ? names : [stem(path)];
}

function maven(module: string, classes: readonly string[], files: ProjectFiles): Command {
  const top = ancestors(module).findLast((folder) => files.text(join(folder, "pom.xml"))?.includes("<module>")) ??
    module;
  const program = files.names(top).includes("mvnw") ? "./mvnw" : "mvn";
  const chosen = `-Dtest=${classes.join(",")}`;
  if (top === module) return [top, program, "test", chosen];
  // Alone, a module is built against the installed copies of its siblings. Those that `-am` adds have no such test.
  return [top, program, "test", "-pl", inside(top, module)!, "-am", "-Dsurefire.failIfNoSpecifiedTests=false", chosen];
}

/** The task for a source set, and the arguments that choose its classes. */
function gradleTask(path: string, module: string, classes: readonly string[], files: ProjectFiles): string[] {
  const script = ["build.gradle", "build.gradle.kts"].map((name) => files.text(join(module, name)) ?? "").join("\n");
  const set = /^src\/(\w*[tT]est)\//.exec(inside(module, path) ?? "")?.[1] ?? "test";
  if (set === "androidTest") {
    const space = /^package ([\w.]+)/m.exec(files.text(path) ?? "")?.[1];
    const names = classes.map((name) => space ? `${space}.${name}` : name).join(",");
    return ["connectedDebugAndroidTest", `-Pandroid.testInstrumentationRunnerArguments.class=${names}`];
  }
  const isAndroid = /^\s*android\s*\{|\bandroid\.(?:application|library)\b/m.test(script);
  const task = set === "commonTest"
    ? "jvmTest"
    : isAndroid && /^(?:test|androidUnitTest)$/.test(set)
    ? "testDebugUnitTest"
    : set;
  return [task, ...classes.flatMap((name) => ["--tests", `*${name}`])];
}

function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const classes = classesIn(path, files.text(path) ?? "");
  const pom = above(path, files, "pom.xml");
  if (pom !== undefined) return maven(pom, classes, files);
  const sbt = above(path, files, "build.sbt");
  if (sbt !== undefined) return [sbt, "sbt", `testOnly ${classes.map((name) => `*${name}`).join(" ")}`];
  const module = above(path, files, "build.gradle", "build.gradle.kts");
  if (module === undefined) return undefined;
  const wrapper = above(path, files, "gradlew");
  const project = wrapper === undefined ? "" : inside(wrapper, module) ?? "";
  const [task, ...words] = gradleTask(path, module, classes, files);
  const qualified = project ? `:${project.replaceAll("/", ":")}:${task}` : task;
  return [wrapper ?? module, wrapper === undefined ? "gradle" : "./gradlew", qualified, ...words];
}

/** The runner for JVM files with these endings. */
export function jvmRunner(endings: string): Runner {
  return {
    endings,
    file: testCommand,
    suite: (words) => words[0] === "sbt" ? ["sbt", "test"] : words.slice(0, words.includes("-am") ? 5 : 2),
  };
}
