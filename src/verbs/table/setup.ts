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
    summary: "Set up an agent: the MCP server, skills, instructions and a hook",
    details: "Each <f> is a file or skill, with its action: add, update, remove, same, or keep where you have edited " +
      "ripwire's part. The rest of your settings is kept, comments included. The agents are claude, codex, gemini, " +
      "opencode, cursor, windsurf, copilot (in VS Code) and zed. --doctor checks the result.",
    command: "install",
    subject: "agent",
    params: {
      agent: { ...agent, required: true },
      project: { type: "boolean", flag: "project", summary: "Write files in the root, for the team to commit" },
      dry_run: { type: "boolean", flag: "dry-run", summary: "List the changes without making them" },
      uninstall: { type: "boolean", flag: "uninstall", summary: "Take them out again" },
      force: { type: "boolean", flag: "force", summary: "Replace or remove parts of ours that were edited" },
    },
    effects: ["write"],
    load: (): Loaded<results.InstallResult> => import("../setup/install.ts"),
  },
  hook: {
    group: "setup",
    summary: "Answer an agent's hook; `install` sets up the call",
    details: "After an edit, prints JSON that tells the agent of the calls that it broke, and of notes and decisions " +
      "on what it touched, each once a session. Otherwise it prints {}. It never blocks a tool.",
    command: "hook",
    subject: "agent",
    params: {
      agent: { ...agent, required: true },
      input: { type: "input", flag: "hook-input", required: true, summary: "The event, as the agent sends it" },
    },
    effects: ["git"],
    load: (): Loaded<results.HookResult> => import("../setup/hook.ts"),
  },
  doctor: {
    group: "setup",
    summary: "Check this installation, and say how to repair what fails",
    details: "Each <c> is a check: ok is 1 or 0, and a failing one has a hint with the repair. Any failure exits 1. " +
      "It also checks the server, skills, instructions and hook of each agent that is set up. Settings are never printed.",
    flag: "doctor",
    params: {
      agent: { ...agent, flag: "agent", summary: "Check this agent alone, even if it is not set up" },
      project: { type: "boolean", flag: "project", summary: "Check the root's files, and not the user's" },
    },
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
