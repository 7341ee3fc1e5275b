// Finds the shell commands in a text, and puts each to every rule.

import { encodedUse, environmentUse, keyStoreUse, secretUse } from "./exfiltration.ts";
import type { Finding, Severity } from "./finding.ts";
import { decodeUse, downloadUse, remoteShellUse } from "./remote_code.ts";

/** Judges one command. `unattended` says that it runs with nobody asked, as an MCP server's does. */
export function judgeCommand(command: string, line: number, unattended: boolean): Finding[] {
  const verdicts: [string, Severity | undefined][] = [
    ["EXFILTRATE:api-key", secretUse(command)],
    ["EXFILTRATE:ssh-aws-creds", keyStoreUse(command)],
    ["EXFILTRATE:environment", environmentUse(command)],
    ["EXFILTRATE:base64", encodedUse(command)],
    ["REMOTE-CODE:download-and-run", downloadUse(command, unattended)],
    ["REMOTE-CODE:decode-and-run", decodeUse(command)],
    ["REMOTE-CODE:remote-shell", remoteShellUse(command)],
  ];
  return verdicts.flatMap(([rule, severity]) => severity ? [{ line, rule, severity }] : []);
}

const WINDOW = 2000;

/** Judges every line, joined with those that continue it. */
export function dangerousCommands(lines: readonly string[]): Finding[] {
  const found: Finding[] = [];
  for (let i = 0; i < lines.length; i++) {
    const line = i + 1;
    const parts = [lines[i]];
    // A row of a table ends in a bar too, but also starts with one.
    while (/(?:\\|\||&&)$/.test(lines[i]) && !/^\s*\|.*\|$/.test(lines[i]) && i + 1 < lines.length) {
      parts.push(lines[++i]);
    }
    const command = parts.map((part) => part.replace(/\\$/, "")).join(" ").replace(/\s+/g, " ");
    // Overlapping windows keep the time linear in a line of any length.
    for (let at = 0; at === 0 || at + WINDOW / 2 < command.length; at += WINDOW / 2) {
      found.push(...judgeCommand(command.slice(at, at + WINDOW), line, false));
    }
  }
  return found;
}
