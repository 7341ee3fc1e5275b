// Asks every verb that leaves the tree alone, on real trees: none may crash, give malformed XML or JSON, or answer
// differently from a warm index than from a cold one. It needs xmllint.
//
//   deno run -A bench/every_verb.ts TREE... [--show=FOLDER]
//
// With --show, the answers are kept there to be read.

import { FileFlag, isCallable, isType, KINDS } from "../src/base/model.ts";
import { basename } from "../src/base/path.ts";
import { messageOf, Refusal } from "../src/base/refusal.ts";
import type { Host } from "../src/host/host.ts";
import { system } from "../src/host/system.ts";
import { serialize } from "../src/serialize/mod.ts";
import type { Index } from "../src/store/index.ts";
import { askByName, table } from "../src/verbs/ask.ts";
import { openSession } from "../src/workspace/session.ts";

type Args = Record<string, unknown>;

/** These need something that a tree does not supply, or write. */
const LEFT_OUT = new Set(["wrap", "hook", "doctor", "scan_skill", "scan_skills", "fetch_body", "lint_rules"]);

/** Arguments for every verb, about a much-used function, one of its callers and a much-used type. */
function argumentsFor(index: Index): { common: Args; special: Record<string, Args> } {
  const uses = new Int32Array(index.symbolCount);
  index.eachEdge((_, to) => uses[to]++);
  const kinds = index.column("kind");
  const ranked = [...uses.keys()].filter((symbol) => !(index.file(index.fileOf(symbol)).flags & ~FileFlag.Example))
    .sort((a, b) => uses[b] - uses[a] || a - b);
  const branching = (symbol: number) => isCallable(KINDS[kinds[symbol]]) && index.column("cx")[symbol] > 2;
  const fn = index.symbol(ranked.find(branching) ?? ranked[0]);
  const type = ranked.find((symbol) => isType(KINDS[kinds[symbol]]));
  const caller = index.symbol(index.edgesInto(fn.number).find(({ from }) => from !== fn.number)?.from ?? fn.number);
  const task = `fix the error when ${fn.name} is given an empty value`;
  const location = `${fn.file.path}:${fn.line + 1}`;
  const pair = [caller.id, fn.id];
  return {
    common: {
      task,
      task_description: task,
      file_path_or_area: fn.file.path,
      symbol: fn.id,
      symbols: pair,
      ends: pair,
      from: caller.id,
      to: fn.id,
      type: type && index.symbol(type).id,
      location,
      pattern: fn.name,
      expr: `callers(name(${JSON.stringify(fn.name)}), 2)`,
      trace: `/build/${location}:1: error: in ${fn.name}`,
      refs: ["HEAD~1", "HEAD~2"],
    },
    special: {
      test_gate: { files: [fn.file.path] },
      affected: { items: [fn.file.path] },
      exercises: { file: index.files().find(({ flags }) => flags & FileFlag.Test)?.path },
      regex: { pattern: RegExp.escape(fn.name) },
      situ: { files: [fn.file.path] },
      pr_context: { ref: "HEAD~1" },
      exemplar: { kind: fn.kind },
      export: { to: "mermaid" },
      batch: { queries: [{ verb: "callers", symbol: fn.id }] },
    },
  };
}

/** Each verb's answer in every format, or what it threw. */
async function askAll(host: Host, root: string): Promise<Map<string, string[] | Error>> {
  const session = openSession(host, { roots: [root] });
  const { result: { common, special } } = await session.request(async (workspace) =>
    argumentsFor(await workspace.index())
  );
  const answers = new Map<string, string[] | Error>();
  for (const [name, { params, effects }] of Object.entries(table)) {
    if (LEFT_OUT.has(name) || (effects?.includes("write") && !special[name]) || (name === "lego" && !common.type)) {
      continue;
    }
    const required = Object.keys(params).filter((key) => params[key].required).map((key) => [key, common[key]]);
    const args = { ...Object.fromEntries(required), ...special[name] };
    try {
      const { result } = await session.request((workspace) => askByName(workspace, name, args, {}));
      const xml = serialize({ ...result, document: undefined });
      answers.set(name, [serialize(result), xml, serialize(result, "json"), serialize(result, "text")]);
    } catch (error) {
      answers.set(name, error as Error);
    }
  }
  session.close();
  return answers;
}

function faultOf(cold: string[] | Error, warm: string[] | Error | undefined, scratch: string): string | undefined {
  if (cold instanceof Error) return cold instanceof Refusal ? `refused: ${cold.message}` : `crashed: ${cold.stack}`;
  if (String(cold) !== String(warm)) return "the warm answer differs";
  Deno.writeTextFileSync(`${scratch}/answer.xml`, cold[1]);
  const lint = new Deno.Command("xmllint", { args: ["--noout", `${scratch}/answer.xml`] }).outputSync();
  if (!lint.success) return `malformed XML: ${new TextDecoder().decode(lint.stderr)}`;
  try {
    JSON.parse(cold[2]);
  } catch (error) {
    return `malformed JSON: ${messageOf(error)}`;
  }
  return undefined;
}

const show = Deno.args.find((arg) => arg.startsWith("--show="))?.slice("--show=".length);
for (const tree of Deno.args.filter((arg) => !arg.startsWith("--"))) {
  const scratch = Deno.makeTempDirSync({ prefix: "ripwire-verbs-" });
  const host: Host = { ...system, env: (name) => name === "RIPWIRE_CACHE_DIR" ? scratch : system.env(name) };
  const [cold, warm] = [await askAll(host, tree), await askAll(host, tree)];
  const faults = [...cold].flatMap(([name, answer]) => {
    const fault = faultOf(answer, warm.get(name), scratch);
    return fault ? `  ${name}: ${fault}` : [];
  });
  console.log([`${basename(tree)}: ${cold.size - faults.length} of ${cold.size} verbs`, ...faults].join("\n"));
  const texts = [...cold].map(([name, answer]) =>
    `## ${name}\n${answer instanceof Error ? answer.message : answer[0]}`
  );
  if (show) Deno.writeTextFileSync(`${show}/${basename(tree)}.txt`, texts.join("\n"));
  if (faults.length > 0) Deno.exitCode = 1;
  Deno.removeSync(scratch, { recursive: true });
}
