// Checks of an agent's set-up. Its settings may hold secrets, so no row quotes them, and nothing in them is run.

import type { Host } from "../../host/host.ts";
import { type AgentName, AGENTS, type HookFormat, type ServerFormat } from "../agents.ts";
import { readUserFile } from "../change.ts";
import { findProgram, type Launch } from "../launch.ts";
import { instructionFile, layoutOf } from "../layouts.ts";
import { placedHooks } from "../place_hooks.ts";
import { hasInstructions } from "../place_instructions.ts";
import { placedServer } from "../place_server.ts";
import { listedSkills, presentSkills } from "../place_skills.ts";
import { parseSettings } from "../settings.ts";
import { shellLine, shellWords } from "../shell.ts";
import { type Check, check, type Outcome } from "./check.ts";

function skills(host: Host, folder: string, install: string): Outcome {
  const listed = listedSkills(host.reader, folder);
  if (!listed?.length) return { detail: "no manifest lists any skill", hint: install };
  const present = presentSkills(host.reader, folder);
  const missing = listed.filter((name) => !present.includes(name));
  if (missing.length > 0) return { detail: `missing: ${missing.join(", ")}`, hint: install };
  const unlisted = present.filter((name) => !listed.includes(name));
  if (unlisted.length === 0) return { detail: `${listed.length} skills` };
  const hint = `${install}, then rename or remove any that is still not listed`;
  return { detail: `not in the manifest: ${unlisted.join(", ")}`, hint };
}

function hooks(host: Host, path: string, { event }: HookFormat, hint: string): Outcome {
  const placed = placedHooks(parseSettings(path, readUserFile(host, path).text));
  const [hook] = placed.filter((one) => one.event === event);
  if (!hook || placed.length > 1) return { detail: placed.length > 0 ? "they are an older version's" : "absent", hint };
  const [program] = shellWords(hook.command).filter((word) => word !== "&");
  return findProgram(host, program) ? {} : { detail: "its command is not executable", hint };
}

function server(host: Host, path: string, format: ServerFormat, install: string): Outcome {
  const placed = placedServer(path, readUserFile(host, path).text, format);
  if (!placed) return { detail: "no ripwire server is registered", hint: install };
  if (placed.disabled) return { detail: "it is disabled", hint: `enable it in ${path}` };
  if (placed.words.length === 0) return { detail: "it is at an address, which was not tried" };
  if (!findProgram(host, placed.words[0])) {
    return { detail: "its command is not executable", hint: `${install} --force` };
  }
  return placed.words.includes("--mcp") ? {} : { detail: "its arguments lack --mcp", hint: `${install} --force` };
}

/** Whether an agent's program is on PATH. Those of desktop programs need not be. */
export async function checkProgram(host: Host, name: AgentName): Promise<Check[]> {
  const { npm } = AGENTS[name];
  const hint = `npm install -g ${npm}`;
  return npm ? [await check(`${name}-binary`, hint, () => findProgram(host, name) ? {} : { hint })] : [];
}

/** Checks what `install` does for an agent: for the user, or in the project at a real folder. */
export async function checkAgent(host: Host, name: AgentName, launch: Launch, project?: string): Promise<Check[]> {
  const install = shellLine([...launch.words, "install", name, ...project ? ["--project"] : []], host.windows);
  const layout = layoutOf(host, name, project);
  const agent = AGENTS[name];
  const checks: Check[] = [];
  const add = async (part: string, path: string | undefined, probe: (path: string) => Outcome) => {
    const title = `${name}-${project ? "project-" : ""}${part}`;
    if (path) checks.push(await check(title, `mend ${path}, then run: ${install}`, () => probe(path)));
  };
  await add("skills", layout.skills, (folder) => skills(host, folder, install));
  await add("hooks", layout.hooks, (path) => agent.hooks ? hooks(host, path, agent.hooks, install) : {});
  await add("mcp", layout.server, (path) => agent.server ? server(host, path, agent.server, install) : {});
  await add(
    "instructions",
    instructionFile(host, layout),
    (path) =>
      hasInstructions(readUserFile(host, path).text) ? {} : { detail: `${path} lacks the block`, hint: install },
  );
  return checks;
}
