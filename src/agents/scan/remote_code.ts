// Commands that run what they download or decode. Ordinary skills point at their vendor's installer, which earns only a
// warning.

import { SENDER } from "./exfiltration.ts";
import type { Severity } from "./finding.ts";

const { raw } = String;

const FETCH = raw`\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)\b`;
// `| python -m json.tool` reads data; a bare interpreter runs it.
const RUNNER = raw`(?:sudo\s+(?:-\w+\s+)*)?(?:env\s+)?(?:\w+=\S*\s+)*(?:/[\w/]*/)?` +
  raw`(?:(?:ba|z|da|k|fi)?sh\b(?![.-])|iex\b|Invoke-Expression\b|(?:python3?|node|perl|ruby|php)(?=\s*(?:$|-\s|-$|[;&|)"'\x60])))`;
const DOWNLOAD_AND_RUN = new RegExp(
  raw`${FETCH}\s[^\x60]{1,400}?\|\s*${RUNNER}|` +
    raw`\b(?:(?:ba|z)?sh|eval|source|iex|python3?)\s+(?:-\w+\s+)*["']?[<$]?\(\s*${FETCH}|\biex\b.{1,80}DownloadString`,
  "i",
);
const SAVED_AS = /(?:\s-[a-zA-Z]*[oO]|--output|>) ?(?:\.\/)?([\w./~$-]+)/g;
const STARTED = /(?:&&|;) ?(?:sudo )?(?:(?:(?:ba|z)?sh|python3?|node|source) )?(?:\.\/)?([\w./~$-]+)/g;
const DECODE_AND_RUN = new RegExp(
  raw`\bbase64\s+(?:-d|-D|--decode)\b.{0,200}?\|\s*${RUNNER}|\beval\b.{0,400}\bbase64\s+(?:-d|-D|--decode)\b`,
);
const REMOTE_SHELL = /\b(?:ba)?sh\s+-i\b.{0,40}\/dev\/tcp\/|\b(?:nc|ncat|netcat)\s.{0,80}-e\s+\S{0,20}sh\b/;

function savesAndRuns(command: string): boolean {
  if (!SENDER.test(command)) return false;
  const saved = new Set([...command.matchAll(SAVED_AS)].map(([, name]) => name));
  return [...command.matchAll(STARTED)].some(([, name]) => saved.has(name));
}

/** Judges a command that may run what it downloads. `unattended` says that nobody is asked first. */
export function downloadUse(command: string, unattended: boolean): Severity | undefined {
  if (!DOWNLOAD_AND_RUN.test(command) && !savesAndRuns(command)) return undefined;
  if (unattended) return "critical";
  const urls = command.match(/\b(?:https?|ftp):\/\/[^\s"'`|)]+/gi) ?? [];
  const installer = (url: string) => /^https:\/\/(?![\d.]+(?:[:/]|$))(?:(?:get|sh|cli)\.|.*install)/i.test(url);
  // With no address at all, it is prose about such commands.
  if (urls.length === 0) return /\s[\w-]+(?:\.[\w-]+)+\/|\s\d+(?:\.\d+){3}\b/.test(command) ? "critical" : "warn";
  return urls.every(installer) ? "warn" : "critical";
}

/** Judges a command that may run base64. */
export function decodeUse(command: string): Severity | undefined {
  return DECODE_AND_RUN.test(command) ? "critical" : undefined;
}

/** Judges a command that may hand a shell to another machine. */
export function remoteShellUse(command: string): Severity | undefined {
  return REMOTE_SHELL.test(command) ? "critical" : undefined;
}
