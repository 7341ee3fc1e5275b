// Maven, sbt and Gradle, which run the tests of every JVM language.

import { inside } from "../../base/path.ts";
import { above, type Command, type ProjectFiles, type Runner, stem } from "../common/runners.ts";

function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const maven = above(path, files, "pom.xml");
  if (maven !== undefined) return [maven, "mvn", "test", `-Dtest=${stem(path)}`];
  const sbt = above(path, files, "build.sbt");
  if (sbt !== undefined) return [sbt, "sbt", `testOnly *${stem(path)}`];
  const module = above(path, files, "build.gradle", "build.gradle.kts");
  if (module === undefined) return undefined;
  const wrapper = above(path, files, "gradlew");
  const project = wrapper === undefined ? "" : inside(wrapper, module) ?? "";
  const task = project ? `:${project.replaceAll("/", ":")}:test` : "test";
  return [wrapper ?? module, wrapper === undefined ? "gradle" : "./gradlew", task, "--tests", `*${stem(path)}`];
}

/** The runner for JVM files with these endings. */
export function jvmRunner(endings: string): Runner {
  return { endings, file: testCommand, suite: (words) => words[0] === "sbt" ? ["sbt", "test"] : words.slice(0, 2) };
}
