import type * as results from "../results.ts";
import type { Loaded, Param, Verb } from "../verb.ts";

const agent = {
  type: "string",
  value: "AGENT",
  summary: "The agent; `ripwire wrap` lists them",
} as const satisfies Param;

const SCAN_DETAILS = "Each <f> is a finding: p is path:line, rule is CLASS:name, and sev is warn or critical. " +
  "The classes are INJECTION, EXFILTRATE, REMOTE-CODE, HIDDEN, SCOPE-CREEP, FRONTMATTER and UNSCANNED. " +
  "Exit 0 is clean, 1 warn, 2 critical, 3 unreadable. The scan matches known patterns: clean does not mean safe.";

export const setup = {
  wrap: {
    group: "setup",
    summary: "Print the recipe that wires ripwire into a coding agent",
    details: "Writes nothing. With no agent, lists them; an unknown one exits 2. First scans skills, .agents/skills, " +
      ".claude/skills and .mcp.json: warnings go to stderr, and a critical finding exits 1 unless forced.",
    command: "wrap",
    subject: "agent",
    params: {
      agent,
      all: { type: "boolean", flag: "all", summary: "Every agent that is installed" },
      force: { type: "boolean", flag: "force", summary: "Go on after a critical finding" },
    },
    oneRoot: true,
    load: (): Loaded<results.WrapResult> => import("../setup/wrap.ts"),
  },
  install: {
    group: "setup",
    summary: "Put ripwire's skills and advisory hooks into an agent's settings",
    details: "Each <f> is a file or skill, with its action: add, update, remove, same, or keep for a skill that you " +
      "edited. The rest of your settings is kept. The MCP server is registered by the recipe of `wrap`.",
    command: "install",
    subject: "agent",
    params: {
      agent: { ...agent, required: true },
      dry_run: { type: "boolean", flag: "dry-run", summary: "List the changes without making them" },
      uninstall: { type: "boolean", flag: "uninstall", summary: "Take them out again" },
      force: { type: "boolean", flag: "force", summary: "Replace or remove skills of ours that were edited" },
    },
    effects: ["write"],
    load: (): Loaded<results.InstallResult> => import("../setup/install.ts"),
  },
  hook: {
    group: "setup",
    summary: "Answer an agent's hook; `install` sets up the call",
    details: "Prints JSON that adds a line of advice to the agent's context, or {}. It never blocks a tool, reads " +
      "no index, and raises each topic once a session.",
    command: "hook",
    subject: "agent",
    params: {
      agent: { ...agent, required: true },
      input: { type: "input", flag: "hook-input", required: true, summary: "The event, as the agent sends it" },
    },
    load: (): Loaded<results.HookResult> => import("../setup/hook.ts"),
  },
  doctor: {
    group: "setup",
    summary: "Check this installation, and say how to repair what fails",
    details: "Each <c> is a check: ok is 1 or 0, and a failing one has a hint with the repair. Any failure exits 1. " +
      "--agent=codex adds checks of Codex's skills, hooks and MCP server. Settings are never printed.",
    flag: "doctor",
    params: { agent: { type: "string", flag: "agent", choices: ["codex"], summary: "Check this agent's set-up too" } },
    effects: ["git"],
    oneRoot: true,
    load: (): Loaded<results.DoctorResult> => import("../setup/doctor.ts"),
  },
  scan_skill: {
    group: "setup",
    summary: "Check one skill or .mcp.json for injected orders, leaks and hidden text",
    details: SCAN_DETAILS,
    flag: "scan-skill",
    subject: "target",
    params: { target: { type: "string", value: "FILE", required: true, summary: "The file to scan" } },
    oneRoot: true,
    load: (): Loaded<results.ScanReport> => import("../setup/scan_skills.ts"),
  },
  scan_skills: {
    group: "setup",
    summary: "Check a folder of skills, or the project's own",
    details: `With no folder, scans skills, .agents/skills, .claude/skills and .mcp.json. ${SCAN_DETAILS}`,
    flag: "scan-skills",
    subject: "target",
    params: { target: { type: "string", value: "DIR", summary: "The folder to scan" } },
    oneRoot: true,
    load: (): Loaded<results.ScanReport> => import("../setup/scan_skills.ts"),
  },
} as const satisfies Record<string, Verb>;
