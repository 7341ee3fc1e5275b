// All the steps that put ripwire into one agent, or take it out.

import { Refusal } from "../base/refusal.ts";
import type { Host } from "../host/host.ts";
import { AGENT_NAMES, type AgentName, AGENTS } from "./agents.ts";
import { type Change, planEdits, readUserFile, type TextEdit } from "./change.ts";
import type { Launch } from "./launch.ts";
import { instructionFile, type Layout, layoutOf } from "./layouts.ts";
import { hookCommand, hooksEdit, placedHooks } from "./place_hooks.ts";
import { hasInstructions, instructionsEdit } from "./place_instructions.ts";
import { placedServer, SERVER_ARGUMENTS, serverEdit } from "./place_server.ts";
import { planSkills } from "./place_skills.ts";
import { parseSettings } from "./settings.ts";
import { shellLine } from "./shell.ts";
import { skillsFor } from "./skills.ts";

/** What to plan. */
export interface Goal {
  /** How the agent is to start ripwire; undefined takes ripwire out. */
  launch: Launch | undefined;
  /** The real folder of the project to set up, in place of the user's own settings. */
  project: string | undefined;
  /** Overrides the user's edits to our parts. */
  force: boolean;
}

/** Whether an agent's own settings hold our server or hooks. Settings that cannot be read hold neither. */
export function isSetUp(host: Host, name: AgentName, project?: string): boolean {
  try {
    const { server, hooks } = layoutOf(host, name, project);
    const format = AGENTS[name].server;
    if (hooks && placedHooks(parseSettings(hooks, readUserFile(host, hooks).text)).length > 0) return true;
    const placed = server && format ? placedServer(server, readUserFile(host, server).text, format) : undefined;
    return placed?.words.at(-1) === SERVER_ARGUMENTS.at(-1);
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Tells the skills folders and instruction files that the other agents still use. */
function sharedWithOthers(host: Host, name: AgentName, project: string | undefined): (path: string) => boolean {
  const real = (path: string) => host.reader.realPath(path) ?? path;
  const others = AGENT_NAMES.filter((other) => other !== name && isSetUp(host, other, project));
  const used = others.map((other) => layoutOf(host, other, project))
    .flatMap((layout) => [layout.skills ?? [], instructionFile(host, layout) ?? []].flat()).map(real);
  return (path) => used.includes(real(path));
}

function settingsEdits(host: Host, name: AgentName, layout: Layout, { launch, project, force }: Goal): TextEdit[] {
  const { hooks, server } = AGENTS[name];
  const words = project === undefined ? launch?.absolute : launch?.portable;
  const edits: TextEdit[] = [];
  if (hooks && layout.hooks) {
    edits.push(hooksEdit(layout.hooks, hooks, words && hookCommand(name, words, host.windows)));
  }
  if (server && layout.server) edits.push(serverEdit(layout.server, server, words, force));
  return edits;
}

/** The steps towards a goal. Skills and instructions stay for as long as any agent that shares them is set up. */
export function planAgent(host: Host, name: AgentName, goal: Goal): Change[] {
  const { launch, project, force } = goal;
  const layout = layoutOf(host, name, project);
  const { skills, formerSkills, instructions = [] } = layout;
  if (!skills) throw new Refusal("argument", `${name} loads no servers, skills or hooks; see \`ripwire wrap ${name}\``);
  const isShared = sharedWithOthers(host, name, project);
  const command = launch && shellLine(project === undefined ? launch.words : launch.portable, host.windows);
  const holdsBlock = (path: string) =>
    host.reader.stat(host.reader.realPath(path) ?? path)?.kind === "file" &&
    hasInstructions(readUserFile(host, path).text);
  const files = command
    ? [instructionFile(host, layout) ?? []].flat()
    : instructions.filter((path) => holdsBlock(path) && !isShared(path));
  // The former folder is often a link to the shared one.
  const isMoved = formerSkills && host.reader.realPath(formerSkills) !== host.reader.realPath(skills);
  const changes = [
    ...planEdits(host, [
      ...settingsEdits(host, name, layout, goal),
      ...files.map((path) => instructionsEdit(path, command, force)),
    ]),
    ...command || !isShared(skills) ? planSkills(host, skills, command ? skillsFor(command) : new Map(), force) : [],
    ...isMoved && !isShared(formerSkills) ? planSkills(host, formerSkills, new Map(), force) : [],
  ];
  return changes.filter(({ action }) => launch || action !== "same");
}
