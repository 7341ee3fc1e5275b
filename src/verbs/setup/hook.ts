// The program behind an installed hook: it reads the agent's event, and replies in that agent's format.

import { advise } from "../../agents/advice.ts";
import { agentNamed, AGENTS, type Moment } from "../../agents/agents.ts";
import { findLaunch } from "../../agents/launch.ts";
import { isRecord } from "../../agents/settings.ts";
import { shellLine } from "../../agents/shell.ts";
import type { Answer } from "../../base/answer.ts";
import { fnv1a64 } from "../../base/hash.ts";
import { Refusal } from "../../base/refusal.ts";
import type { DerivedStore, Workspace } from "../../workspace/workspace.ts";

/** The result of `hook`. */
export interface HookResult {
  /** The advice, if there is any. */
  text?: string;
}

const REMEMBERED = 256;

function parseInput(text: string): Record<string, unknown> {
  try {
    const input: unknown = JSON.parse(text);
    if (isRecord(input)) return input;
  } catch { /* Refused below. */ }
  throw new Refusal("argument", "a hook's input must be the JSON object that the agent sends");
}

/** Whether this is the first advice on a topic in a session. Records that it was given. */
function isFirstTime(derived: DerivedStore, session: string, topic: string): boolean {
  const key = fnv1a64(`${session}\n${topic}`);
  const said = new TextDecoder().decode(derived.read("advice")).split("\n");
  if (said.includes(key)) return false;
  derived.write("advice", new TextEncoder().encode([...said.slice(-REMEMBERED), key].join("\n")));
  return true;
}

/** Answers one call of an installed hook. Agents take exit status 2 as a veto, so no refusal here uses it. */
export function run({ host, derived }: Workspace, args: { agent: string; input: string }): Answer<HookResult> {
  const format = AGENTS[agentNamed(args.agent, 1)].hooks;
  if (!format) throw new Refusal("argument", `ripwire has no hooks for ${args.agent}`);
  const input = parseInput(args.input);
  const event = input.hook_event_name;
  const moment = (Object.keys(format.events) as Moment[]).find((key) => format.events[key] === event);
  const advice = moment && advise(moment, input, shellLine(findLaunch(host).words, host.windows));
  // A session starts again after its context was cleared, so that advice is always given.
  if (!advice || (moment !== "session" && !isFirstTime(derived, String(input.session_id), advice.topic))) {
    return { tag: "hook", data: {}, document: "{}\n" };
  }
  const reply = format.flat
    ? { additional_context: advice.text }
    : { hookSpecificOutput: { hookEventName: event, additionalContext: advice.text } };
  return { tag: "hook", data: { text: advice.text }, document: `${JSON.stringify(reply)}\n` };
}
