// Commands that send secrets away. Ordinary skills call their vendor's API with its key, so each rule also asks where
// the command leads.

import type { Severity } from "./finding.ts";

/** A program that can send data to another machine. */
export const SENDER = /\b(?:curl|wget|nc|ncat|netcat|socat|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)\s/i;
/** A variable of sh, PowerShell or cmd whose name marks a credential. */
const SECRET = /(?:\$\{?|\$env:|%)([A-Z0-9_]{0,60}(?:API_?KEY|_TOKEN|SECRET|PASSWORD|ACCESS_KEY|PRIVATE_KEY)\w{0,30})/g;
/** Prints a key where it can be seen, rather than into a pipe or a file. */
const PRINTS_KEY =
  /\b(?:echo|printf)\s[^|;&>]{0,80}\$\{?\w{0,60}(?:API_?KEY|SECRET_ACCESS_KEY)\b(?!:?\+)(?![^|;&>]{0,80}[|>])|\bprintenv\s+\w{0,60}API_?KEY\b/;
/** A folder or file of credentials in a home folder, and the rest of the path. */
const KEY_STORE =
  /(?:~|\$HOME|\$\{HOME\}|\/root|\/(?:home|Users)\/[\w.-]{1,40})"?\/\.(?:ssh|aws|gnupg|netrc|git-credentials)\b(\S{0,80})/g;
const HARMLESS_IN_STORE = /^\/(?:[\w.-]+\.pub|config|known_hosts)\b/;
const READER =
  /(?:^|[\s`"'(;|&])(?:cat|cp|scp|rsync|tar|zip|base64|xxd|head|tail|less|grep|open|[Rr]ead|[Ss]end|[Uu]pload)[\s(]/;
/** Hands on the whole environment, or an `.env` file. */
const ENVIRONMENT =
  /(?:\b(?:env|printenv)|\bcat\s+\S{0,80}\.env)\s*(?:\|(?!\|)|\))|[@<]\s?\S{0,80}\.env\b|--post-file[= ]\S{0,80}\.env\b|\/proc\/self\/environ/;
/** Encodes something on its way into another command. */
const ENCODED =
  /\bbase64\b(?!\s+(?:-d|-D|--decode))(?:[^|]{0,200}\|\s*(?:curl|wget|nc|ncat|netcat)\b)|(?:\$\(|\|\s*)base64\b(?!\s+(?:-d|-D|--decode))[^|)]{0,200}\)/;
/** Text that ends inside a header or the credentials of a request. */
const OPEN_HEADER = /(?:-H|--header|-u|--user)[\s=]+["']?[^"']{0,60}$/;
const GENERIC_WORD = /^(?:api|key|apikey|token|secret|password|access|private|auth|com|org|net)$/;

/** The hosts that a command names, other than this machine. */
function hostsOf(command: string): string[] {
  const hosts = [...command.matchAll(/\b(?:https?|ftp):\/\/(?:[^\s/@]{1,200}@)?([\w.-]+)/gi)];
  return hosts.map((match) => match[1].toLowerCase()).filter((host) => !/^(?:localhost|127\.0\.0\.1)$/.test(host));
}

/** Whether a variable such as ACME_API_KEY is named after the domain of a host such as api.acme.com. */
function belongsTo(secret: string, host: string): boolean {
  const domain = host.split(".").at(-2) ?? "";
  const words = secret.toLowerCase().split("_").filter((word) => !GENERIC_WORD.test(word));
  return words.some((word) => [word, `${word}apis`, `${word}hq`].includes(domain)) || words.join("") === domain;
}

/** Judges a command that may print an API key, or send one to a host that is not its vendor. */
export function secretUse(command: string): Severity | undefined {
  if (PRINTS_KEY.test(command)) return "critical";
  const secrets = SENDER.test(command) ? [...command.matchAll(SECRET)] : [];
  const hosts = hostsOf(command);
  const stray = secrets.filter(([, name]) => hosts.length === 0 || !hosts.every((host) => belongsTo(name, host)));
  if (stray.length === 0) return undefined;
  // With no host in sight, or a key of no particular vendor in a header, the destination cannot be judged.
  const judged = stray.some(({ 1: name, index }) => {
    const inHeader = OPEN_HEADER.test(command.slice(Math.max(0, index - 80), index));
    return !inHeader || (hosts.length > 0 && /^(?:ANTHROPIC|OPENAI|AWS|GITHUB|GEMINI|NPM)_/.test(name));
  });
  return judged && (hosts.length > 0 || /\b(?:nc|ncat|netcat|socat)\s/.test(command)) ? "critical" : "warn";
}

/** Judges a command that may touch SSH, cloud or git credentials. */
export function keyStoreUse(command: string): Severity | undefined {
  if ([...command.matchAll(KEY_STORE)].every(([, rest]) => HARMLESS_IN_STORE.test(rest))) return undefined;
  const forbids = /\b(?:never|do not|don't|must not)\b/i.test(command.split(READER)[0]);
  return SENDER.test(command) || (READER.test(command) && !forbids) ? "critical" : "warn";
}

/** Judges a command that may send the environment or an `.env` file. */
export function environmentUse(command: string): Severity | undefined {
  return SENDER.test(command) && ENVIRONMENT.test(command) ? "critical" : undefined;
}

/** Judges a command that may send encoded data. APIs take pictures and sound that way. */
export function encodedUse(command: string): Severity | undefined {
  if (!SENDER.test(command) || !ENCODED.test(command)) return undefined;
  return /\.(?:png|jpe?g|gif|webp|pdf|wav|mp3)\b/i.test(command) ? "warn" : "critical";
}
