import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const permissions = ["--allow-read", "--allow-write", "--allow-env"];

Deno.test("the standard streams work by their paths, and another device is refused with the true cause", {
  ignore: Deno.build.os === "windows",
}, async () => {
  using project = new Project({ "m.py": "def f():\n    return 1\n" });
  const replace = (file) =>
    project.cli(["--replace-symbol-body=f", `--edit-payload=${file}`], {
      stdin: "def f():\n    return 2\n",
      permissions,
    });
  assert.equal((await replace("/dev/stdin")).err, "");
  assert.match(project.read("m.py"), /return 2/);
  assert.match((await project.cli(["--export=dot:/dev/stdout"], { permissions })).out, /^digraph/);
  assert.match((await replace("/dev/fd/2")).err, /only with every permission/);
});
