// Answers end up in prompts and logs, so credentials that lie in a repository are masked on the way out. Line counts
// are kept. Every pattern is anchored on a literal and bounded, which keeps masking linear.

import { MASK } from "../base/mask.ts";

/** Tokens that their issuers made recognizable. */
const ISSUED = new RegExp(
  "\\b(?:" + [
    /(?:AKIA|ASIA)[0-9A-Z]{16}\b/,
    /gh[pousr]_[A-Za-z0-9]{30,255}/,
    /github_pat_\w{40,255}/,
    /glpat-[\w-]{20,255}/,
    /xox[abeprs]-[A-Za-z0-9-]{10,255}/,
    /sk-(?=[\w-]{0,60}\d)[\w-]{20,255}/,
    /[sr]k_(?:live|test)_[A-Za-z0-9]{16,255}/,
    /AIza[\w-]{35}/,
    /(?:npm|hf)_[A-Za-z0-9]{34,40}\b/,
    /eyJ[\w-]{8,512}\.eyJ[\w-]{8,4096}\.[\w-]{8,1024}/,
  ].map((pattern) => pattern.source).join("|") + ")",
  "g",
);
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----)((?:[^-]|-(?!----)){0,16384})/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"'`]{0,64}:)([^\s/@"'`${}<>%]{3,128})(?=@)/g;
const BEARER = /(\b(?:Bearer|Basic) )([\w.~+/=-]{20,512})/g;
const SECRET_NAME = "(?:secret|passw(?:or)?d|token|credential|(?:api|access|private|signing|auth)[_-]?key)";
const QUOTED = new RegExp(
  `(${SECRET_NAME}\\w{0,24}["']?\\]?(?:: ?&?\\w{1,12})? {0,8}(?::=|=>|=|:) {0,8}b?["'\`])([^\\s"'\`\\\\]{8,512})(?=["'\`])`,
  "gi",
);
/** An assignment as shells and `.env` files write it. */
const BARE = /((?:SECRET|PASSWORD|TOKEN|(?:API|ACCESS|PRIVATE)_KEY)[A-Z_]{0,24}=)([\w+/=-]{8,512})(?=\s|$)/g;

/** An unquoted value, as INI, YAML and `.npmrc` files write it. Code rarely has so long a word there. */
const SETTING = new RegExp(
  `((?:${SECRET_NAME}|_auth|key-data)\\w{0,24}[ \\t]{0,8}[=:][ \\t]{0,8})([A-Za-z\\d+/=]{20,8192})(?=[ \\t]*\\r?$)`,
  "gim",
);
/** Docker keeps `user:password` in Base64 under this key. */
const DOCKER_AUTH = /("auth"\s{0,8}:\s{0,8}")[A-Za-z\d+/]{10,8192}={0,2}(?=")/g;
const NETRC = /(\b(?:machine|login)[ \t]+[\w.@+-]{1,255}\s{1,16}password[ \t]+)(\S{1,512})/g;

/** Files that exist to hold credentials. Any value of a secret's name in them is one, whatever it looks like. */
const CREDENTIAL_FILE =
  /(?:^|\/)(?:[._]netrc|\.authinfo|credentials(?:\.toml)?|\.(?:aws|kube)\/config|\.docker\/config\.json|\.dockercfg|\.s3cfg|\.my\.cnf|gh\/hosts\.yml)$/;
const NAMED_VALUE = new RegExp(
  `((?:${SECRET_NAME}|\\bauth\\b|key-data)\\w{0,24}["']?(?:[ \\t]{0,40}[=:][ \\t]{0,40}|[ \\t]{1,40}))("[^"\\n]{1,8192}"|[^\\s{[]\\S{0,8192})`,
  "gi",
);

/** Tells a secret from a name, a placeholder or a template that is assigned to a variable of that kind. */
function looksSecret(value: string): boolean {
  if (/[{}<>()]|^\$|^\.{0,2}\/|:\/\//.test(value) || value === MASK) return false;
  if (/\d/.test(value)) return /[A-Za-z]/.test(value);
  return (value.match(/[a-z][A-Z]/g)?.length ?? 0) * 5 > value.length;
}

const maskValue = (all: string, lead: string, value: string) => looksSecret(value) ? lead + MASK : all;

/** Masks the credentials in text. */
export function redactText(text: string): string {
  if (text.length < 12) return text;
  return text
    .replace(PRIVATE_KEY, (_, begin: string, key: string) => begin + key.replace(/(?<!\\)[\w+/=]{20,}/g, MASK))
    .replace(ISSUED, (token) => token.slice(0, 4) + MASK)
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(BEARER, maskValue)
    .replace(QUOTED, maskValue)
    .replace(BARE, maskValue)
    .replace(SETTING, maskValue)
    .replace(DOCKER_AUTH, `$1${MASK}`)
    .replace(NETRC, maskValue);
}

/** Whether `redactFile` masks every value of a secret's name in this file. */
export function isCredentialFile(path: string): boolean {
  return CREDENTIAL_FILE.test(path);
}

/** Masks a whole file, for a verb that shows lines of it: alone, a line may not give its credential away. */
export function redactFile(path: string, text: string): string {
  return redactText(isCredentialFile(path) ? text.replace(NAMED_VALUE, `$1${MASK}`) : text);
}

/** Keys whose values are passed back to us as selectors, and must stay as they are. */
const ADDRESSES = new Set(["path", "p", "id", "file", "handle"]);

/** A copy of an answer's data with credentials masked. */
export function redact<T>(data: T): T {
  if (typeof data === "string") return redactText(data) as T;
  if (Array.isArray(data)) return data.map(redact) as T;
  if (typeof data !== "object" || data === null) return data;
  const copy: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(data)) {
    copy[key] = typeof value === "string" && ADDRESSES.has(key) ? value : redact(value);
  }
  return copy as T;
}
