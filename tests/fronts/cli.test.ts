import * as fc from "fast-check";
import { fileURLToPath } from "node:url";
import { REFERENCE, reference } from "../../scripts/reference.ts";
import { Refusal } from "../../src/base/refusal.ts";
import { VERSION } from "../../src/base/version.ts";
import { completionScript } from "../../src/cli/completions.ts";
import { help } from "../../src/cli/help.ts";
import { needsOf } from "../../src/cli/needs.ts";
import { allFlags, OPTIONS, verbOptions } from "../../src/cli/options.ts";
import { parseCommand } from "../../src/cli/parse.ts";
import { describeRefusal } from "../../src/serialize/mod.ts";
import { table } from "../../src/verbs/ask.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { SHOP, spawn } from "./clients.ts";

const parse = (line) => parseCommand(line.split(" "));

function refusalOf(line) {
  try {
    parse(line);
  } catch (error) {
    return describeRefusal(error);
  }
}

Deno.test("flags pick a verb and fill its arguments", () => {
  const asked = (line) => [parse(line).name, parse(line).args];
  assert.deepEqual(asked(". --callers=a --limit=2K"), ["callers", { symbol: "a", limit: 2000 }]);
  assert.deepEqual(asked("--callers a --top-k 3"), ["callers", { symbol: "a", limit: 3 }]);
  assert.deepEqual(asked(". --owners"), ["owners", {}]);
  assert.equal(parse(". --for=a=b --format=candidates").args.task, "a=b");
  assert.equal(parse("wrap claude").name, "wrap");
  assert.deepEqual(parse("a --exclude={x,y} --exclude=z b -- --c").workspace.roots, ["a", "b", "--c"]);
  assert.deepEqual(parse("--exclude={x,y} --exclude=z").workspace.exclude, ["{x,y}", "z"]);
  assert.deepEqual(parse("--at=a.py:1 --stable --limit=3").notices, ["--limit has no effect on --at"]);
});

Deno.test("a wrong command line gets its cause and the nearest match", () => {
  const cases = [
    ["--calers=a", /unknown flag --calers[^]*--callers/],
    ["-callers=a", /unknown flag -callers[^]*--callers/],
    ["--callers", /--callers needs a value/],
    ["--callers=a --callees=b", /separate questions/],
    ["--callers=a --callers=b", /given twice/],
    ["--callers=a --limit=x", /--limit takes a whole number/],
    ["--callers=a --limit=0", /--limit must be at least 1/],
    ["--callers=a --slice-depth=2", /does not apply to --callers; it goes with --slice/],
    ["--format=jsno", /did you mean: json/],
    ["--replace-symbol-body=a", /needs --edit-payload=FILE, or - for stdin/],
    ["--json=1", /takes no value/],
    ["--mcp --callers=a", /does not apply to a server/],
    ["--allow-remote-edits", /goes with --listen/],
  ];
  for (const [line, wanted] of cases) assert.match(refusalOf(line), wanted);
});

Deno.test("any words parse or are refused", async () => {
  const flag = fc.constantFrom(...allFlags().map(({ flag }) => `--${flag}`), "--constructor", "--__proto__");
  const value = fc.oneof(fc.string(), fc.integer().map(String));
  const word = fc.oneof(flag, value, fc.tuple(flag, value).map((pair) => pair.join("=")));
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 4 }), (words) => {
      try {
        return typeof parseCommand(words).kind === "string";
      } catch (error) {
        return error instanceof Refusal;
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("the table is consistent", () => {
  const rows = Object.values(table);
  const names = rows.flatMap(({ flag, command, mcp = [] }) => [
    ...flag === undefined ? [] : [`--${flag}`],
    ...command ? [command] : [],
    ...mcp.map((tool) => `mcp ${tool}`),
  ]);
  assert.deepEqual(names.filter((name, at) => names.indexOf(name) !== at), []);
  for (const [name, verb] of Object.entries(table)) {
    assert.ok(verb.subject === undefined || verb.subject in verb.params, name);
    assert.ok(
      !(verb.flag in OPTIONS) && verbOptions(verb).every(({ flag }) => flag === "format" || !(flag in OPTIONS)),
      name,
    );
    assert.ok(!verb.mcp || !("path" in verb.params || "paths" in verb.params), name);
    assert.ok(!verb.batchable || (verb.effects ?? []).every((effect) => effect === "git"), name);
  }
});

Deno.test("help fits a screen, and every verb has a page", () => {
  const lines = help(undefined).trimEnd().split("\n");
  assert.ok(lines.length <= 92, `${lines.length} lines`);
  assert.deepEqual(lines.filter((line) => line.length > 120), []);
  for (const [name, verb] of Object.entries(table)) assert.ok(help(verb.flag || name).includes(verb.summary), name);
  assert.throws(() => help("calers"), (error) => error.retry.includes("--help=callers"));
});

Deno.test("the command reference and the version are current", async () => {
  assert.ok(await Deno.readTextFile(REFERENCE) === await reference(), "run `deno task reference`");
  assert.equal(JSON.parse(await Deno.readTextFile(new URL("../../deno.json", import.meta.url))).version, VERSION);
});

Deno.test("a command keeps only the permissions that its verb needs", () => {
  assert.deepEqual(needsOf(parse("--at=a:1 --no-cache")), { write: false, git: false, network: false });
  assert.deepEqual(needsOf(parse("--hotspots")), { write: true, git: true, network: false });
  assert.equal(needsOf(parse("--quality-baseline --no-cache")).write, true);
  assert.deepEqual(["--mcp", "--listen=1"].map((line) => needsOf(parse(line)).network), [false, true]);
});

const COMPLETE = {
  bash: 'source ./script; COMP_WORDS=(ripwire --scan-s); COMP_CWORD=1; _ripwire; echo "${COMPREPLY[@]}"',
  fish: "source ./script; complete -C 'ripwire --scan-s'",
  // The completion system needs a terminal, which zpty provides.
  zsh: `zmodload zsh/zpty; zpty z zsh -f
    zpty -w z 'autoload compinit; compinit -uD; source ./script; unsetopt listambiguous; PS1=RE; PS1+=ADY'
    zpty -r z seen '*READY*'; zpty -wn z $'ripwire --scan-s\\t'; zpty -r z seen '*--scan-skills*'; print $seen`,
};

for (const [shell, script] of Object.entries(COMPLETE)) {
  const { success } = await new Deno.Command("sh", { args: ["-c", `command -v ${shell}`] }).output();
  Deno.test(`${shell} completes flags`, { ignore: !success }, async () => {
    using project = new Project({ script: completionScript(shell) });
    const env = { HOME: project.scratch, TERM: "xterm" };
    const options = { args: ["-c", script], cwd: project.root, env, signal: AbortSignal.timeout(60_000) };
    const said = new TextDecoder().decode((await new Deno.Command(shell, options).output()).stdout);
    assert.ok(/--scan-skill\b/.test(said) && said.includes("--scan-skills"), said);
  });
}

Deno.test("the command line", async ({ step }) => {
  const secret = "ghp_" + "a1B2".repeat(9);
  using project = new Project({ ...SHOP, "login.py": `def login():\n    return "${secret}"\n` });

  await step("answers with read access alone, as it does with all", async () => {
    const limited = await project.cli([".", "--callers=tax"], { permissions: ["--allow-read"] });
    assert.equal(limited.code, 0, limited.err);
    assert.match(limited.out, /n="total"/);
    assert.equal(limited.out, (await project.cli([".", "--callers=tax"])).out);
  });

  await step("names the permission that it lacks", async () => {
    const { code, err } = await project.cli(["."], { permissions: [] });
    assert.deepEqual([code, /--allow-read/.test(err), /\n +at /.test(err)], [1, true, false], err);
  });

  await step("masks credentials unless told not to", async () => {
    assert.ok(!(await project.cli(["--expand=login"])).out.includes(secret));
    assert.ok((await project.cli(["--expand=login", "--no-redact"])).out.includes(secret));
  });

  await step("reads a batch from stdin as editors save it", async () => {
    const stdin = "\ufeff# two\r\ncallers:tax\r\n\r\npath_between:test_total,tax";
    const { q } = JSON.parse((await project.cli(["--batch=-", "--json"], { stdin })).out);
    assert.deepEqual([q[0].callers.count, q[1].path.hops], [1, 2]);
  });

  await step("refuses a wrong root on stderr, with the nearest folder", async () => {
    const { code, out, err } = await project.cli(["shpo"]);
    assert.deepEqual([code, out], [1, ""]);
    assert.match(err, /shpo[^]*shop/);
  });

  await step("ends quietly when its reader has left", async () => {
    const child = spawn(project, ["."]);
    await Promise.all([child.stdout.cancel(), child.stdin.close()]);
    assert.deepEqual([await child.stderr.text(), (await child.status).code], ["", 0]);
  });
});

Deno.test("the library answers with data, stays fresh and refuses with a retry", async () => {
  const { open } = await import("../../mod.ts");
  using project = new Project(SHOP);
  using repository = open(project.root, { cache: false });
  const callers = async () => (await repository.ask("callers", { symbol: "tax" })).data.s.map(({ n }) => n);
  assert.deepEqual(await callers(), ["total"]);
  project.write({ "shop/cart.py": null });
  assert.deepEqual(await callers(), []);
  await assert.rejects(
    repository.ask("calers", {}),
    (error) => error instanceof Refusal && error.retry[0] === "callers",
  );
});

Deno.test("the example of docs/library.md runs with read access alone", async () => {
  const checkout = new URL("../../", import.meta.url);
  const example = /```ts\n([^]*?)```/.exec(await Deno.readTextFile(new URL("docs/library.md", checkout)))[1];
  using project = new Project({ ...SHOP, "../example.ts": example.replace("jsr:@ripwire/cli", `${checkout}mod.ts`) });
  const config = `--config=${fileURLToPath(new URL("deno.json", checkout))}`;
  const args = ["run", "-q", config, "--allow-read", `${project.scratch}/example.ts`, project.root];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.match(new TextDecoder().decode(stdout), /^total shop\/cart\.py:4\n<callers /);
});

Deno.test("a word that is no folder is refused with what it probably meant", async () => {
  using project = new Project({ "lib/a.py": "def a(): pass\n" });
  const cases = [
    ["callers a", /verbs are flags, as in --callers=SYM/],
    ["help", /write --help/],
    ["lib/a.py", /--outline=FILE/],
    ["--test-gate lib/a.py", /--test-gate=lib\/a.py/],
    ["--for add refunds", /quote a value of several words/],
    ["libs --for=refunds", /did you mean: lib/],
  ];
  for (const [line, wanted] of cases) assert.match((await project.cli(line.split(" "))).err, wanted);
});
